//! Reduces a picture to 256 colours, which makes a map or a chart less than half the size.
//!
//! Colours are split into groups of least variance, in integer arithmetic so that every machine
//! agrees. Nothing is dithered, so areas of flat colour stay flat.

use resvg::tiny_skia::PremultipliedColorU8;

const MAX_COLOURS: usize = 256;

type Rgb = [u8; 3];

/// A picture as a list of colours, and an index into it for each pixel.
pub(crate) struct Indexed {
    pub palette: Vec<Rgb>,
    /// The opacity of the first colours. The rest are opaque.
    pub alphas: Vec<u8>,
    pub indices: Vec<u8>,
}

impl Indexed {
    /// Indexes premultiplied pixels without loss. `None` if they have more than 256 colours. Most
    /// counters have fewer, and then compress smaller and several times faster.
    pub fn lossless(pixels: &[[u8; 4]]) -> Option<Self> {
        // Marks an empty slot of the hash table. No premultiplied colour is both white and clear.
        const VACANT: u32 = u32::from_le_bytes([u8::MAX, u8::MAX, u8::MAX, 0]);
        let mut slots = [(VACANT, 0); 4 * MAX_COLOURS];
        let (mut palette, mut alphas) = (Vec::new(), Vec::new());
        let mut indices = vec![0; pixels.len()];
        // Looking each pixel up is quicker than finding where a run of them ends.
        for (&pixel, index) in pixels.iter().zip(&mut indices) {
            let colour = u32::from_le_bytes(pixel);
            let mut slot = (colour.wrapping_mul(0x9e37_79b1) >> 22) as usize;
            while slots[slot].0 != colour {
                if slots[slot].0 != VACANT {
                    slot = (slot + 1) % slots.len();
                    continue;
                }
                let [red, green, blue, alpha] = pixel;
                let own = PremultipliedColorU8::from_rgba(red, green, blue, alpha)?.demultiply();
                slots[slot] = (colour, u8::try_from(palette.len()).ok()?);
                palette.push([own.red(), own.green(), own.blue()]);
                alphas.push(alpha);
            }
            *index = slots[slot].1;
        }
        while alphas.pop_if(|alpha| *alpha == u8::MAX).is_some() {}
        Some(Self {
            palette,
            alphas,
            indices,
        })
    }

    /// Reduces pixels to at most 256 colours. Their alpha is ignored.
    pub fn quantized(pixels: &[[u8; 4]]) -> Self {
        let slot = |[red, green, blue]: Rgb| u32::from_be_bytes([0, red, green, blue]) as usize;
        let runs = || {
            let runs = pixels.chunk_by(|a, b| a == b);
            runs.map(|run| ([run[0][0], run[0][1], run[0][2]], run.len()))
        };
        // A slot for every colour is quicker than hashing, and untouched pages take no memory.
        let mut slots = vec![0_u32; 1 << 24];
        let mut colours = Vec::new();
        for (colour, length) in runs() {
            if slots[slot(colour)] == 0 {
                colours.push(colour);
            }
            slots[slot(colour)] += length as u32;
        }
        let weighed = |colour| (colour, weight(slots[slot(colour)]));
        let groups = split(colours.into_iter().map(weighed).collect());

        for (index, group) in (0..).zip(&groups) {
            for &(colour, _) in &group.colours {
                slots[slot(colour)] = index;
            }
        }
        let mut indices = Vec::with_capacity(pixels.len());
        for (colour, length) in runs() {
            indices.resize(indices.len() + length, slots[slot(colour)] as u8);
        }
        Self {
            palette: groups.iter().map(Group::mean).collect(),
            alphas: Vec::new(),
            indices,
        }
    }
}

/// A colour's weight: its pixel count to the power of three quarters, so that a small flag is not
/// lost beside a large sea.
fn weight(count: u32) -> u64 {
    let count = u64::from(count);
    (count * count.isqrt()).isqrt()
}

fn split(colours: Vec<(Rgb, u64)>) -> Vec<Group> {
    let mut groups = vec![Group::new(colours)];
    while groups.len() < MAX_COLOURS {
        let best = groups.iter_mut().max_by_key(|group| group.cut.gain);
        let Some(group) = best.filter(|group| group.cut.gain > 0) else {
            break;
        };
        let Cut { channel, last, .. } = group.cut;
        let (low, high) = (group.colours.iter()).partition(|(colour, _)| colour[channel] <= last);
        *group = Group::new(low);
        groups.push(Group::new(high));
    }
    groups
}

/// Weighted colours that will share one entry of the palette.
struct Group {
    colours: Vec<(Rgb, u64)>,
    total: Sum,
    cut: Cut,
}

/// The best place to split a group in two: after the value `last` of one channel.
#[derive(Clone, Copy, Default)]
struct Cut {
    /// How much less the squared error would be. Zero only for a group of one colour.
    gain: u128,
    channel: usize,
    last: u8,
}

/// The total weight of some colours, and the weighted sum of each channel.
#[derive(Clone, Copy, Default)]
struct Sum {
    weight: u64,
    channels: [u64; 3],
}

impl Sum {
    fn plus(self, other: Self) -> Self {
        Self {
            weight: self.weight + other.weight,
            channels: std::array::from_fn(|n| self.channels[n] + other.channels[n]),
        }
    }

    /// The fall in squared error from splitting these colours off the rest of `whole`.
    fn gain(self, whole: Self) -> u128 {
        let [own, all] = [self.weight, whole.weight].map(u128::from);
        if own == 0 || own == all {
            return 0;
        }
        let apart = |n: usize| {
            (u128::from(self.channels[n]) * all).abs_diff(u128::from(whole.channels[n]) * own)
        };
        let squares: u128 = (0..3).map(|n| apart(n).pow(2)).sum();
        squares.div_ceil(own * (all - own) * all)
    }
}

impl Group {
    fn new(colours: Vec<(Rgb, u64)>) -> Self {
        let mut slices = [[Sum::default(); 256]; 3];
        let mut total = Sum::default();
        for &(colour, weight) in &colours {
            let channels = colour.map(|value| u64::from(value) * weight);
            let sum = Sum { weight, channels };
            total = total.plus(sum);
            for (slices, value) in slices.iter_mut().zip(colour.map(usize::from)) {
                slices[value] = slices[value].plus(sum);
            }
        }
        let mut cut = Cut::default();
        for (channel, slices) in slices.iter().enumerate() {
            let mut low = Sum::default();
            for (last, &slice) in (0..=u8::MAX).zip(slices).filter(|(_, it)| it.weight > 0) {
                low = low.plus(slice);
                let gain = low.gain(total);
                if gain > cut.gain {
                    cut = Cut {
                        gain,
                        channel,
                        last,
                    };
                }
            }
        }
        Self {
            colours,
            total,
            cut,
        }
    }

    fn mean(&self) -> Rgb {
        let Sum { weight, channels } = self.total;
        channels.map(|sum| ((sum + weight / 2) / weight.max(1)) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest change to any channel of any pixel.
    fn worst_change(pixels: &[[u8; 4]]) -> u8 {
        let Indexed {
            palette, indices, ..
        } = Indexed::quantized(pixels);
        assert_eq!(indices.len(), pixels.len());
        let changes = pixels.iter().zip(indices).flat_map(|(pixel, index)| {
            let shown = palette[usize::from(index)];
            (0..3).map(move |n| pixel[n].abs_diff(shown[n]))
        });
        changes.max().unwrap()
    }

    #[test]
    fn up_to_256_colours_are_kept_exactly() {
        let pixels = Vec::from_iter((0..=255).map(|n| [n % 16, 200 + n / 16, 7, 255]));
        assert_eq!(worst_change(&pixels), 0);
        assert_eq!(worst_change(&pixels[..1]), 0);
    }

    #[test]
    fn a_picture_is_indexed_exactly_or_not_at_all() {
        let colours = (0..=255).map(|n| [n, n / 3, 255 - n, 255]);
        let mut pixels = Vec::from_iter(colours.clone().chain(colours.rev()));
        let indexed = Indexed::lossless(&pixels).unwrap();
        for (pixel, index) in pixels.iter().zip(indexed.indices) {
            assert_eq!(indexed.palette[usize::from(index)], pixel[..3]);
        }
        pixels.push([0; 4]);
        assert!(Indexed::lossless(&pixels).is_none());
    }

    #[test]
    fn a_small_patch_keeps_its_colour_beside_a_large_gradient() {
        let sea = (0..400_000_u32).map(|n| [n % 40, 120 + n / 40 % 40, 180 + n / 40_000, 255]);
        let mut pixels = Vec::from_iter(sea.map(|pixel| pixel.map(|value| value as u8)));
        pixels[..30].fill([220, 20, 20, 255]);
        assert!(worst_change(&pixels) <= 3);
    }
}

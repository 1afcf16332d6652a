//! Decodes pictures into pixels with no transparency, for printing.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

use png::{BitDepth, ColorType, Decoder};

use crate::Size;

const WHITE: [u8; 3] = [u8::MAX; 3];
/// The most pixels in a piece's picture. A larger opaque picture is a map or a chart, which keeps
/// its palette and needs no edge colour.
const MAX_PIECE_PIXELS: u64 = 1_000_000;

/// A decoded picture with no transparency.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OpaqueImage {
    /// Its size.
    pub size: Size,
    /// Red, green and blue for each colour, if `samples` are indexes.
    pub palette: Option<Vec<u8>>,
    /// The pixels, row by row. Each is a palette index, or else red, green and blue.
    pub samples: Vec<u8>,
    /// The commonest colour near its edge. It fills what was transparent, and serves as a bleed.
    pub edge_color: [u8; 3],
}

impl OpaqueImage {
    /// Decodes a [`Picture`](crate::Picture)'s bytes. `None` if they cannot be decoded.
    pub fn decode(file: &[u8]) -> Option<Self> {
        Self::with_palette(file).or_else(|| {
            let image = image::load_from_memory(file).ok()?.into_rgba8();
            let size = Size::new(image.width(), image.height());
            let pixels = image.as_chunks::<4>().0;
            let edge_color = edge_color(pixels, size);
            Some(Self {
                size,
                palette: None,
                samples: pixels
                    .iter()
                    .flat_map(|pixel| blend_over(*pixel, edge_color))
                    .collect(),
                edge_color,
            })
        })
    }

    /// Decodes a large, opaque, 8-bit indexed PNG and keeps its palette. `None` for any other file.
    fn with_palette(file: &[u8]) -> Option<Self> {
        let mut reader = Decoder::new(Cursor::new(file)).read_info().ok()?;
        let info = reader.info();
        let size = Size::new(info.width, info.height);
        if (info.color_type, info.bit_depth) != (ColorType::Indexed, BitDepth::Eight)
            || info.trns.is_some()
            || size.pixels() <= MAX_PIECE_PIXELS
        {
            return None;
        }
        let palette = Some(info.palette.as_ref()?.to_vec());
        let mut samples = vec![0; reader.output_buffer_size()?];
        reader.next_frame(&mut samples).ok()?;
        Some(Self {
            size,
            palette,
            samples,
            edge_color: WHITE,
        })
    }

    /// A copy of these columns and rows, as far as they are inside the picture.
    #[must_use]
    pub fn crop(&self, columns: Range<u32>, rows: Range<u32>) -> Self {
        let within =
            |range: Range<u32>, end: u32| range.start.min(range.end).min(end)..range.end.min(end);
        let (columns, rows) = (
            within(columns, self.size.width),
            within(rows, self.size.height),
        );
        let depth = if self.palette.is_some() { 1 } else { 3 };
        let at = |column: u32, row: u32| {
            (row as usize * self.size.width as usize + column as usize) * depth
        };
        let mut samples = Vec::new();
        for row in rows.clone() {
            samples.extend_from_slice(&self.samples[at(columns.start, row)..at(columns.end, row)]);
        }
        Self {
            size: Size::new(columns.end - columns.start, rows.end - rows.start),
            palette: self.palette.clone(),
            samples,
            edge_color: self.edge_color,
        }
    }
}

pub(crate) fn blend_over([red, green, blue, alpha]: [u8; 4], background: [u8; 3]) -> [u8; 3] {
    let mix = |top: u8, under: u8| {
        let sum = u32::from(top) * u32::from(alpha) + u32::from(under) * u32::from(u8::MAX - alpha);
        ((sum + 127) / 255) as u8
    };
    [
        mix(red, background[0]),
        mix(green, background[1]),
        mix(blue, background[2]),
    ]
}

fn edge_color(pixels: &[[u8; 4]], Size { width, height }: Size) -> [u8; 3] {
    // Sample a little inside the edge, past any outline or bevel.
    let inset = width.min(height) / 30;
    let across = (inset..width - inset).flat_map(|x| [(x, inset), (x, height - 1 - inset)]);
    let down = (inset..height - inset).flat_map(|y| [(inset, y), (width - 1 - inset, y)]);
    // The shades of a gradient count as one colour.
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (x, y) in across.chain(down) {
        let color = blend_over(pixels[y as usize * width as usize + x as usize], WHITE);
        alike
            .entry(color.map(|part| part / 32))
            .or_default()
            .push(color);
    }
    let mut commonest = alike.into_values().max_by_key(Vec::len).unwrap_or_default();
    commonest.sort_unstable();
    commonest.get(commonest.len() / 2).copied().unwrap_or(WHITE)
}

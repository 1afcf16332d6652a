//! Finds the counters or the cards on a sheet.
//!
//! Whatever differs from the paper is cut along its gutters into blocks. The distance at which the
//! print inside the blocks repeats is then the size of a counter.

use image::{Rgb, RgbImage, imageops};

use crate::Size;
use crate::map::{Point, Rect};

/// How much a channel must differ from another colour's to be told from it, out of 255.
const CONTRAST: u8 = 28;
/// The least side of a counter, in pixels.
const SMALLEST: u32 = 24;
/// The least correlation at which a block's print counts as repeating.
const MIN_REPEAT: f64 = 0.22;
/// The most pixels of a block that are compared, to find its repeat.
const MAX_COMPARED: u32 = 400_000;

/// Which pixels of a sheet are not bare paper.
struct Ink {
    width: usize,
    pixels: Vec<bool>,
}

fn differs(a: Rgb<u8>, b: Rgb<u8>) -> bool {
    (0..3).any(|channel| a[channel].abs_diff(b[channel]) > CONTRAST)
}

fn median_color(pixels: impl Iterator<Item = Rgb<u8>> + Clone) -> Rgb<u8> {
    Rgb([0, 1, 2].map(|channel| {
        let mut values = Vec::from_iter(pixels.clone().map(|it| it[channel]));
        values.sort_unstable();
        values.get(values.len() / 2).copied().unwrap_or_default()
    }))
}

/// A rectangle's start and length, across and then down.
fn spans(rect: Rect) -> [(u32, u32); 2] {
    [
        (rect.x.unsigned_abs(), rect.width),
        (rect.y.unsigned_abs(), rect.height),
    ]
}

fn with_span(rect: Rect, axis: usize, span: (u32, u32)) -> Rect {
    let mut both = spans(rect);
    both[axis] = span;
    let [(x, width), (y, height)] = both;
    Rect::new(x.cast_signed(), y.cast_signed(), width, height)
}

impl Ink {
    /// `None` if the sheet has no margin of paper.
    fn of(sheet: &RgbImage) -> Option<Self> {
        let (width, height) = sheet.dimensions();
        let level = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let edge = level.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        let edge = edge.map(|(x, y)| sheet[(x, y)]);
        let paper = median_color(edge.clone());
        let mut ink = Self {
            width: width as usize,
            pixels: sheet.pixels().map(|&it| differs(it, paper)).collect(),
        };
        ink.fill_holes();
        let marked = edge.filter(|&it| differs(it, paper)).count();
        (marked < (width + height) as usize / 2).then_some(ink)
    }

    /// Inks the paper that print encloses, as in a white counter or band. A long strip is a gutter between two cutting marks.
    fn fill_holes(&mut self) {
        let (width, height) = (self.width, self.pixels.len() / self.width);
        let mut seen = self.pixels.clone();
        for start in 0..seen.len() {
            let (mut runs, mut pending) = (Vec::new(), vec![start]);
            while let Some(at) = pending.pop().filter(|_| !seen[start] || !runs.is_empty()) {
                if seen[at] {
                    continue;
                }
                let row = at - at % width..at - at % width + width;
                let from = (row.start..at)
                    .rfind(|&it| seen[it])
                    .map_or(row.start, |it| it + 1);
                let to = (at..row.end).find(|&it| seen[it]).unwrap_or(row.end);
                seen[from..to].fill(true);
                let beside = (from..to).flat_map(|it| [it.wrapping_sub(width), it + width]);
                pending.extend(beside.filter(|&it| seen.get(it) == Some(&false)));
                runs.push(from..to);
            }
            let ends = runs.iter().flat_map(|run| [run.start, run.end - 1]);
            let hole =
                Rect::bounding(ends.map(|it| Point::new((it % width) as i32, (it / width) as i32)));
            let is_enclosed = Rect::new(1, 1, width as u32 - 3, height as u32 - 3).encloses(hole);
            if is_enclosed && hole.width.max(hole.height) <= 4 * hole.width.min(hole.height) {
                runs.into_iter().for_each(|run| self.pixels[run].fill(true));
            }
        }
    }

    /// The inked pixels in each column of a rectangle, or in each row.
    fn profile(&self, rect: Rect, axis: usize) -> Vec<u32> {
        let [(left, width), (top, height)] = spans(rect).map(|(a, b)| (a as usize, b as usize));
        let mut counts = vec![0; [width, height][axis]];
        for y in 0..height {
            for (x, &is_ink) in self.pixels[(top + y) * self.width + left..][..width]
                .iter()
                .enumerate()
            {
                counts[[x, y][axis]] += u32::from(is_ink);
            }
        }
        counts
    }

    /// The solid blocks in a rectangle, in reading order. Titles and cutting marks are too sparse or too thin to be any.
    fn blocks(&self, rect: Rect) -> Vec<Rect> {
        for axis in [1, 0] {
            let (profile, start) = (self.profile(rect, axis), spans(rect)[axis].0);
            let least = (SMALLEST / 2).max(spans(rect)[1 - axis].1 / 25);
            let (mut parts, mut at) = (Vec::new(), start);
            for run in profile.chunk_by(|a, b| (*a >= least) == (*b >= least)) {
                let length = run.len() as u32;
                if run[0] >= least && length >= SMALLEST {
                    parts.push(with_span(rect, axis, (at, length)));
                }
                at += length;
            }
            if parts != [rect] {
                return parts.into_iter().flat_map(|it| self.blocks(it)).collect();
            }
        }
        let inked: u32 = self.profile(rect, 0).iter().sum();
        Vec::from_iter((u64::from(inked) * 100 >= 55 * rect.size().pixels()).then_some(rect))
    }
}

/// How well the edges inside the blocks match themselves `shift` pixels along an axis, from -1 to 1.
fn repeat(sheet: &RgbImage, blocks: &[Rect], axis: usize, shift: u32, blur: u32) -> f64 {
    let edge = |mut at: [u32; 2]| {
        let one = sheet[(at[0], at[1])];
        at[axis] += blur;
        let other = sheet[(at[0], at[1])];
        f64::from(
            (0..3)
                .map(|it| one[it].abs_diff(other[it]))
                .fold(0, u8::max)
                .min(2 * CONTRAST),
        )
    };
    let area: u64 = blocks.iter().map(|it| it.size().pixels()).sum();
    let stride = (area / u64::from(MAX_COMPARED)) as usize + 1;
    let (mut count, mut sums) = (0.0, [0.0; 5]);
    for block in blocks {
        let [(start, length), (side, breadth)] = [axis, 1 - axis].map(|it| spans(*block)[it]);
        for across in (side + blur..side + breadth - blur).step_by(stride) {
            for along in start + blur..(start + length).saturating_sub(shift + 2 * blur) {
                let [a, b] =
                    [along, along + shift].map(|it| edge([[it, across], [across, it]][axis]));
                count += 1.0;
                sums.iter_mut()
                    .zip([a, b, a * a, b * b, a * b])
                    .for_each(|(sum, it)| *sum += it);
            }
        }
    }
    let [a, b, aa, bb, ab] = sums.map(|it| it / count);
    let correlation = (ab - a * b) / ((aa - a * a) * (bb - b * b)).sqrt();
    if correlation.is_finite() {
        correlation
    } else {
        0.0
    }
}

/// Whether cuts at this pitch run between the print, as they do between counters and not across a card.
fn cuts_cleanly(sheet: &RgbImage, blocks: &[Rect], axis: usize, pitch: f64) -> bool {
    let (mut cut, mut usual) = (0, 0);
    for block in blocks {
        let [(start, length), (side, breadth)] = [axis, 1 - axis].map(|it| spans(*block)[it]);
        let crossings = |along: u32| {
            let pixel = |across: u32| sheet[[(along, across), (across, along)][axis]];
            let line = (side..side + breadth - 3).step_by(3);
            line.filter(|&it| differs(pixel(it), pixel(it + 3))).count()
        };
        let count = (f64::from(length) / pitch).round() as u32;
        for at in (1..count).map(|nth| start + length * nth / count) {
            cut += (at - 2..=at + 2).map(crossings).min().unwrap_or_default();
            let before = (1..=8).map(|eighths| at - length / count * eighths / 8);
            usual += before.map(crossings).sum::<usize>();
        }
    }
    cut * 8 * 10 <= usual * 6
}

/// The length of a counter along an axis.
fn pitch(sheet: &RgbImage, blocks: &[Rect], axis: usize) -> f64 {
    let lengths = || blocks.iter().map(|it| f64::from(spans(*it)[axis].1));
    let longest = lengths().fold(0.0, f64::max);
    let fits = |pitch: &f64| {
        let misfits = lengths()
            .filter(|length| ((length / pitch).round() * pitch - length).abs() > pitch / 8.0);
        misfits.count() * 3 <= blocks.len()
    };
    let pitches = (2..).map(|count| longest / f64::from(count));
    let pitches = pitches.take_while(|&it| it >= SMALLEST.into()).filter(fits);
    let pitches = pitches.filter(|&it| cuts_cleanly(sheet, blocks, axis, it));
    let scored =
        Vec::from_iter(pitches.map(|it| (it, repeat(sheet, blocks, axis, it.round() as u32, 3))));
    let best = scored.iter().map(|it| it.1).fold(0.0, f64::max);
    // Every multiple of the true pitch repeats too.
    let least = scored.iter().rfind(|it| it.1 >= MIN_REPEAT.max(best * 0.6));
    let mut sorted = Vec::from_iter(lengths());
    sorted.sort_by(f64::total_cmp);
    least.map_or(sorted[sorted.len() / 2], |it| it.0)
}

/// The counters of a sheet, block by block and all of one size. That is found too, unless it is `given`.
pub(super) fn counters(sheet: &RgbImage, given: Option<Size>) -> Vec<Rect> {
    let whole = Rect::new(0, 0, sheet.width(), sheet.height());
    if whole.width.min(whole.height) < SMALLEST {
        return Vec::new();
    }
    let blocks = Ink::of(sheet).map_or_else(|| vec![whole], |ink| ink.blocks(whole));
    if blocks.is_empty() {
        return Vec::new();
    }
    let pitches = match given {
        Some(size) => [size.width, size.height].map(f64::from),
        None => [0, 1].map(|axis| pitch(sheet, &blocks, axis)),
    };
    let size = Size::new(pitches[0].round() as u32, pitches[1].round() as u32);
    let in_block = |block: Rect| {
        let [columns, rows] = [0, 1].map(|axis| {
            let (start, length) = spans(block)[axis];
            let count = (f64::from(length) / pitches[axis]).round();
            let step = f64::from(length) / count;
            // A block that no number of counters fills is something else, such as a logo.
            let count = if (step / pitches[axis] - 1.0).abs() < 0.15 {
                count as u32
            } else {
                0
            };
            let corner =
                |nth| f64::from(start) + (f64::from(nth) + 0.5) * step - pitches[axis] / 2.0;
            Vec::from_iter((0..count).map(|nth| corner(nth).round() as i32))
        });
        let rects = rows.iter().flat_map(|&y| {
            columns
                .iter()
                .map(move |&x| Rect::new(x, y, size.width, size.height))
        });
        Vec::from_iter(rects)
    };
    blocks.into_iter().flat_map(in_block).collect()
}

/// The pixels of a rectangle, which is moved as little as it takes to be on the sheet.
pub(super) fn crop(sheet: &RgbImage, rect: Rect) -> RgbImage {
    let within = |at: i32, length: u32, whole: u32| {
        at.max(0).unsigned_abs().min(whole.saturating_sub(length))
    };
    let (x, y) = (
        within(rect.x, rect.width, sheet.width()),
        within(rect.y, rect.height, sheet.height()),
    );
    imageops::crop_imm(sheet, x, y, rect.width, rect.height).to_image()
}

/// Whether a counter has nothing on it, away from its edges.
pub(super) fn is_blank(counter: &RgbImage) -> bool {
    let (width, height) = counter.dimensions();
    let inner = imageops::crop_imm(
        counter,
        width / 8,
        height / 8,
        width * 3 / 4,
        height * 3 / 4,
    )
    .to_image();
    let ground = median_color(inner.pixels().copied());
    inner.pixels().filter(|&&it| differs(it, ground)).count() * 200 < inner.pixels().len()
}

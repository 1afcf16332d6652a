//! The print on a sheet, as against its bare paper, and the blocks that it lies in.

use image::{Rgb, RgbImage};

use crate::map::{Point, Rect};

/// The least side of a counter, in pixels.
pub const SMALLEST: u32 = 24;
/// The shortest stretch of print that counts. Cutting marks, thin letters and specks are shorter.
const SHORTEST_RUN: usize = 8;

/// A start and a length, across or down.
pub type Span = (u32, u32);

/// Which pixels of a sheet are not bare paper.
pub struct Ink {
    width: usize,
    pixels: Vec<bool>,
}

/// The most that a channel differs between two colours.
pub fn difference(a: Rgb<u8>, b: Rgb<u8>) -> u8 {
    (0..3).map(|it| a[it].abs_diff(b[it])).fold(0, u8::max)
}

pub fn median_color(pixels: impl Iterator<Item = Rgb<u8>> + Clone) -> Rgb<u8> {
    Rgb([0, 1, 2].map(|channel| {
        let mut values = Vec::from_iter(pixels.clone().map(|it| it[channel]));
        values.sort_unstable();
        values.get(values.len() / 2).copied().unwrap_or_default()
    }))
}

/// A rectangle's spans, across and then down.
pub fn spans(rect: Rect) -> [Span; 2] {
    [
        (rect.x.unsigned_abs(), rect.width),
        (rect.y.unsigned_abs(), rect.height),
    ]
}

pub fn rect_of([(x, width), (y, height)]: [Span; 2]) -> Rect {
    Rect::new(x.cast_signed(), y.cast_signed(), width, height)
}

impl Ink {
    /// What differs from the paper by more than `contrast`. A sheet with no margin of paper is all print.
    pub fn of(sheet: &RgbImage, contrast: u8) -> Self {
        let (width, height) = sheet.dimensions();
        let level = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let edge = level.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        let edge = edge.map(|(x, y)| sheet[(x, y)]);
        let paper = median_color(edge.clone());
        let is_ink = |pixel| difference(pixel, paper) > contrast;
        let has_margin = edge.filter(|&it| is_ink(it)).count() < (width + height) as usize / 2;
        let mut ink = Self {
            width: width as usize,
            pixels: sheet
                .pixels()
                .map(|&it| !has_margin || is_ink(it))
                .collect(),
        };
        ink.fill_holes();
        ink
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

    /// The pixels of solid print in each column of a rectangle, or in each row.
    pub fn profile(&self, rect: Rect, axis: usize) -> Vec<u32> {
        let [(start, length), (side, breadth)] = [axis, 1 - axis].map(|it| spans(rect)[it]);
        let strides = [[1, self.width], [self.width, 1]][axis];
        let solid = |along: u32| {
            let line =
                self.pixels[along as usize * strides[0] + side as usize * strides[1]..].iter();
            let line = Vec::from_iter(line.step_by(strides[1]).take(breadth as usize));
            let runs = line.split(|is_ink| !**is_ink).map(<[_]>::len);
            runs.filter(|&it| it >= SHORTEST_RUN).sum::<usize>() as u32
        };
        (start..start + length).map(solid).collect()
    }

    pub fn amount(&self, rect: Rect) -> u64 {
        self.profile(rect, 1).into_iter().map(u64::from).sum()
    }

    /// Whether each column or row has print in any of these rectangles, which all span the same ones.
    pub fn printed_lines(&self, rects: &[Rect], axis: usize) -> Vec<bool> {
        let profiles = rects.iter().map(|&it| self.profile(it, axis));
        let sums = profiles.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect());
        let breadth: u32 = rects.iter().map(|&it| spans(it)[1 - axis].1).sum();
        let least = (SMALLEST / 2).max(breadth / 25);
        sums.unwrap_or_default()
            .into_iter()
            .map(|it| it >= least)
            .collect()
    }

    /// The stretches of those lines between the gutters. The rectangles span the whole sheet that way.
    pub fn blocks(&self, rects: &[Rect], axis: usize) -> Vec<Span> {
        let (mut blocks, mut at) = (Vec::new(), 0);
        for run in self.printed_lines(rects, axis).chunk_by(|a, b| a == b) {
            let length = run.len() as u32;
            blocks.extend((run[0] && length >= SMALLEST).then_some((at, length)));
            at += length;
        }
        blocks
    }
}

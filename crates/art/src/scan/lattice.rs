//! An endless grid, and how well it lies on a picture's lines.
//!
//! Its columns are straight. Pointy hexes are flat ones on the transposed picture.

use std::ops::Range;

use super::ridges::Ridges;

/// Where along a side it is sampled. The ends are left out, since the corners of printed hexes vary.
const SAMPLES: [f64; 5] = [0.2, 0.35, 0.5, 0.65, 0.8];
/// The most cells that are sampled while a grid is moved into place.
const MAX_SAMPLED: usize = 500;

/// A cell: its column, and how many half cells it is below the origin.
pub type Index = [i32; 2];

/// Some of a picture's columns and rows.
pub type Region = [Range<usize>; 2];

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub is_hexes: bool,
    /// The centre of a cell.
    pub origin: [f64; 2],
    /// The distance between columns, and between the cells of one.
    pub steps: [f64; 2],
    /// 1 if the lines are dark, and -1 if they are light.
    pub polarity: f32,
}

impl Lattice {
    pub fn centre(&self, [column, halves]: Index) -> [f64; 2] {
        [
            self.origin[0] + f64::from(column) * self.steps[0],
            self.origin[1] + f64::from(halves) * self.steps[1] / 2.0,
        ]
    }

    /// The cell whose centre is nearest to a point.
    pub fn nearest(&self, at: [f64; 2]) -> Index {
        let columns = (at[0] - self.origin[0]) / self.steps[0];
        let cells = [columns.floor(), columns.ceil()].map(|column| {
            let shift = if self.is_hexes {
                column.rem_euclid(2.0)
            } else {
                0.0
            };
            let row = ((at[1] - self.origin[1]) / self.steps[1] - shift / 2.0).round();
            [column as i32, (2.0 * row + shift) as i32]
        });
        let [one, other] = cells.map(|it| distance(self.centre(it), at));
        cells[usize::from(other < one)]
    }

    /// The cells whose centres are in a region.
    pub fn cells(&self, region: &Region) -> Vec<Index> {
        let span = |axis: usize, step: f64| {
            let index = |at: usize| (at as f64 - self.origin[axis]) / step;
            index(region[axis].start).ceil() as i32..=index(region[axis].end).floor() as i32
        };
        let halves = span(1, self.steps[1] / 2.0);
        let all =
            span(0, self.steps[0]).flat_map(|column| halves.clone().map(move |it| [column, it]));
        let is_cell =
            |&[column, halves]: &Index| (halves + column * i32::from(self.is_hexes)) % 2 == 0;
        all.filter(is_cell).collect()
    }

    /// The points at which each side of a cell is sampled, from its centre. Opposite sides are half the list apart.
    fn sides(&self) -> Vec<[[f64; 2]; SAMPLES.len()]> {
        let (x, y) = (self.steps[0], self.steps[1] / 2.0);
        let half = match self.is_hexes {
            true => vec![[2.0 * x / 3.0, 0.0], [x / 3.0, y], [-x / 3.0, y]],
            false => vec![[x / 2.0, -y], [x / 2.0, y]],
        };
        let corners = Vec::from_iter(
            half.iter()
                .copied()
                .chain(half.iter().map(|[x, y]| [-x, -y])),
        );
        let side = |nth: usize| {
            let (from, to) = (corners[nth], corners[(nth + 1) % corners.len()]);
            SAMPLES.map(|share| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share))
        };
        (0..corners.len()).map(side).collect()
    }

    /// For each cell, how strong the line is on each of its sides that is inside the picture. `measure` makes that of a side's samples.
    pub fn strengths(
        &self,
        ridges: &Ridges,
        cells: &[Index],
        measure: impl Fn([f32; SAMPLES.len()]) -> f32,
    ) -> Vec<Vec<Option<f32>>> {
        let sides = self.sides();
        let of_cell = |&cell: &Index| {
            let [x, y] = self.centre(cell);
            let of_side = |side: &[[f64; 2]; SAMPLES.len()]| {
                let mut samples = [0.0; SAMPLES.len()];
                for (sample, [dx, dy]) in samples.iter_mut().zip(side) {
                    *sample = ridges.at([x + dx, y + dy])? * self.polarity;
                }
                Some(measure(samples))
            };
            sides.iter().map(of_side).collect()
        };
        cells.iter().map(of_cell).collect()
    }

    /// The mean `measure` of the cells' sides, in each direction that lines run.
    pub fn by_direction(
        &self,
        ridges: &Ridges,
        cells: &[Index],
        measure: impl Fn([f32; SAMPLES.len()]) -> f32,
    ) -> Vec<f32> {
        let mut means = vec![0.0; if self.is_hexes { 3 } else { 2 }];
        let count = means.len();
        for sides in self.strengths(ridges, cells, measure) {
            for (nth, strength) in sides.into_iter().enumerate() {
                means[nth % count] += strength.unwrap_or_default() / (2 * cells.len()) as f32;
            }
        }
        means
    }

    /// The grid with these steps that lies best on a region, to the nearest pixel. Its origin is near the region's middle.
    pub fn placed(mut self, ridges: &Ridges, region: &Region, polarities: &[f32]) -> Self {
        // All the repeats of the pattern are added up, and a cell's outline is tried everywhere on the sum.
        let period = [
            self.steps[0] * if self.is_hexes { 2.0 } else { 1.0 },
            self.steps[1],
        ];
        let [width, height] = period.map(|it| it.round() as usize);
        let bin = |axis: usize, at: f64| {
            let count = [width, height][axis];
            ((at / period[axis]).rem_euclid(1.0) * count as f64) as usize % count
        };
        let columns = Vec::from_iter(region[0].clone().map(|x| bin(0, x as f64 + 0.5)));
        let mut sums = vec![0.0_f32; width * height];
        for (y, row) in ridges
            .rows()
            .enumerate()
            .take(region[1].end)
            .skip(region[1].start)
        {
            let sums = &mut sums[bin(1, y as f64 + 0.5) * width..][..width];
            for (&column, value) in columns.iter().zip(&row[region[0].clone()]) {
                sums[column] += value;
            }
        }
        let outline = self
            .sides()
            .into_iter()
            .map(|side| side.map(|[x, y]| [bin(0, x + 0.5), bin(1, y + 0.5)]));
        let outline = Vec::from_iter(outline);
        let mut best = (f32::MIN, [0, 0], 1.0);
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let at = |[dx, dy]: &[usize; 2]| sums[(y + dy) % height * width + (x + dx) % width];
            let (mut least, mut most) = (f32::MAX, f32::MIN);
            for side in &outline {
                let strength = side.iter().map(at).sum();
                (least, most) = (least.min(strength), most.max(strength));
            }
            for &polarity in polarities {
                let weakest = (least * polarity).min(most * polarity);
                if weakest > best.0 {
                    best = (weakest, [x, y], polarity);
                }
            }
        }
        self.polarity = best.2;
        self.origin = [0, 1]
            .map(|axis| (best.1[axis] as f64 + 0.5) * period[axis] / [width, height][axis] as f64);
        let middle = region.each_ref().map(|it| (it.start + it.end) as f64 / 2.0);
        self.origin = self.centre(self.nearest(middle));
        self
    }

    /// The grid, moved a little until it lies best on these cells. Its steps change too if it `may_stretch`.
    pub fn settled(mut self, ridges: &Ridges, cells: &[Index], may_stretch: bool) -> Self {
        let sampled = cells
            .iter()
            .copied()
            .step_by(cells.len().div_ceil(MAX_SAMPLED).max(1));
        let sampled = Vec::from_iter(sampled);
        let strength = |it: &Self| it.by_direction(ridges, &sampled, mean).iter().sum::<f32>();
        let reach = |axis: usize| sampled.iter().map(|it| it[axis].abs()).fold(2, i32::max);
        let reach = [f64::from(reach(0)), f64::from(reach(1)) / 2.0];
        let (mut best, mut pixels) = (strength(&self), 1.0);
        while pixels > 0.05 {
            let before = best;
            for nth in 0..if may_stretch { 8 } else { 4 } {
                let (mut tried, axis) = (self, nth / 2 % 2);
                let by = if nth % 2 == 0 { pixels } else { -pixels };
                match nth < 4 {
                    true => tried.origin[axis] += by,
                    false => tried.steps[axis] += by / reach[axis],
                }
                let found = strength(&tried);
                if found > best {
                    (self, best) = (tried, found);
                }
            }
            if best == before {
                pixels /= 2.0;
            }
        }
        self
    }
}

pub fn mean(samples: [f32; SAMPLES.len()]) -> f32 {
    samples.iter().sum::<f32>() / SAMPLES.len() as f32
}

pub fn median(mut samples: [f32; SAMPLES.len()]) -> f32 {
    samples.sort_by(f32::total_cmp);
    samples[SAMPLES.len() / 2]
}

pub fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

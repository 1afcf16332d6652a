//! Finds the grid that is printed on a map.
//!
//! The distances at which lines repeat give a few grids to try. Each is moved until it lies best on
//! the lines, and the strongest wins. The cells whose sides are printed then give its extent.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use image::RgbImage;

use super::lattice::{Index, Lattice, Region, distance, mean, median};
use super::periods;
use super::ridges::Ridges;
use crate::Size;
use crate::map::{GridLayout, GridPlan, Point, Tiling};

/// The least mean contrast of a grid's lines, in levels of 255.
const MIN_CONTRAST: f32 = 1.0;
/// The least that they must stand out from chance: that contrast, times the root of the number of cells.
const MIN_EVIDENCE: f32 = 14.0;
/// The share of the usual contrast at which a side counts as printed.
const PRINTED: f32 = 0.25;
/// The least share of the sides that must be printed from end to end. The rows of a text repeat too, but are broken.
const MIN_UNBROKEN: f32 = 0.55;
/// How many parts each way a picture is cut into, to see whether the grid holds in all.
const PARTS: usize = 5;
/// How far from its place a cell is looked for, in pixels.
const SLACK: [f64; 3] = [-1.5, 0.0, 1.5];
const FEWEST_LINES: i32 = 4;

/// The grid that is printed on a picture.
#[derive(Clone, Debug)]
pub struct PrintedGrid {
    /// Its shape, and how many cells it has.
    pub plan: GridPlan,
    /// The centres of its first and last cells.
    pub corners: [Point; 2],
    /// The most pixels by which some part of the print strays from it, as on a scan that is turned or warped.
    pub unevenness: f64,
    /// In the picture's own pixels.
    lattice: Lattice,
}

impl PrintedGrid {
    /// The grid, if the picture has one.
    pub(super) fn find(picture: &RgbImage) -> Option<Self> {
        let upright = Ridges::of(picture);
        let turned = upright.transposed();
        let (down, across) = (
            periods::of_level_lines(&upright),
            periods::of_level_lines(&turned),
        );
        let mut tries = Vec::new();
        for (tiling, ridges, halves) in [
            (Tiling::FlatHexes, &upright, &down),
            (Tiling::PointyHexes, &turned, &across),
        ] {
            let steps = halves.iter().filter_map(|half| {
                Some([periods::of_hex_columns(ridges, 2.0 * half)?, 2.0 * half])
            });
            tries.extend(steps.map(|steps| (tiling, ridges, steps)));
        }
        let squares = across
            .iter()
            .flat_map(|&x| down.iter().map(move |&y| [x, y]));
        let squares = squares.filter(|[x, y]| (0.8..=1.25).contains(&(x / y)));
        tries.extend(squares.map(|steps| (Tiling::Squares, &upright, steps)));

        let tried = tries.into_iter().map(|(tiling, ridges, steps)| {
            let (is_hexes, whole) = (tiling.is_hexes(), [0..ridges.width, 0..ridges.height]);
            let lattice = Lattice {
                is_hexes,
                origin: [0.0; 2],
                steps,
                polarity: 1.0,
            };
            let lattice = lattice.placed(ridges, &whole, &[1.0, -1.0]);
            let cells = lattice.cells(&whole);
            let lattice = lattice.settled(ridges, &cells, true);
            let (contrast, root) = (
                contrast(&lattice, ridges, &cells),
                (cells.len() as f32).sqrt(),
            );
            // By this score, a grid of half the true size and one of twice it fall equally short.
            (
                contrast * root.sqrt(),
                contrast * root,
                tiling,
                ridges,
                lattice,
                whole,
            )
        });
        let (_, evidence, tiling, ridges, lattice, whole) =
            tried.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let printed = printed_cells(&lattice, ridges, &lattice.cells(&whole));
        let usual = contrast(&lattice, ridges, &printed);
        if evidence < MIN_EVIDENCE || usual < MIN_CONTRAST {
            return None;
        }
        let mut lattice = lattice.settled(ridges, &printed, true);
        let unbroken = lattice.by_direction(ridges, &printed, |samples| {
            f32::from(samples.iter().all(|&it| it > usual * PRINTED))
        });
        if unbroken.iter().any(|&it| it < MIN_UNBROKEN) {
            return None;
        }
        let unevenness = centre(&mut lattice, ridges, usual) * ridges.scale;
        let [origin, steps] =
            [lattice.origin, lattice.steps].map(|pair| pair.map(|it| it * ridges.scale));
        let size = Size::new(picture.width(), picture.height());
        Self::over(
            Lattice {
                origin,
                steps,
                ..lattice
            },
            tiling,
            &printed,
            unevenness,
            size,
        )
    }

    /// The grid that spans the `printed` cells.
    fn over(
        lattice: Lattice,
        tiling: Tiling,
        printed: &[Index],
        unevenness: f64,
        size: Size,
    ) -> Option<Self> {
        let [lines, halves] = [0, 1].map(|axis| extent(printed.iter().map(|it| it[axis])));
        let ((first, last), (top, bottom)) = (lines?.into_inner(), halves?.into_inner());
        let (count, length) = (last - first + 1, (bottom - top) / 2 + 1);
        if count.min(length) < FEWEST_LINES || (printed.len() as i32) * 2 < count * length {
            return None;
        }
        let is_off =
            |line: i32, halves: i32| i32::from(lattice.is_hexes && (line + halves) % 2 != 0);
        let ends = [
            [first, top + is_off(first, top)],
            [last, bottom - is_off(last, bottom)],
        ];
        let (columns, rows) = transposed(tiling, [count, length])
            .map(i32::unsigned_abs)
            .into();
        let mut plan = GridPlan::new(tiling, columns, rows, 100);
        plan.odd_shifted = is_off(first, top) == 1;
        plan.shifted_are_short = lattice.is_hexes && (bottom - top) % 2 == 0;
        let mut grid = Self {
            plan,
            corners: [Point::default(); 2],
            unevenness,
            lattice,
        };

        // Vassal rounds every centre down, so the nearest pixels may not be the best corners.
        let [[left, top], [right, bottom]] =
            ends.map(|it| transposed(tiling, lattice.centre(it)).map(|it| it as i32));
        let nudged = (0..16).map(|bits: i32| {
            let nudge = |nth: i32| bits >> nth & 1;
            [
                Point::new(left + nudge(0), top + nudge(1)),
                Point::new(right + nudge(2), bottom + nudge(3)),
            ]
        });
        let drifts = nudged.filter_map(|corners| {
            Some((
                grid.drift(&plan.lay_over(size, corners, &[]).ok()?, [1.0; 2]),
                corners,
            ))
        });
        (_, grid.corners) = drifts.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(grid)
    }

    /// The same print as the crossings of its lines, if it is of squares.
    pub fn as_intersections(mut self) -> Option<Self> {
        let half = self.lattice.steps.map(|it| it / 2.0);
        self.lattice.origin = [0, 1].map(|axis| self.lattice.origin[axis] + half[axis]);
        for (corner, sign) in self.corners.iter_mut().zip([-1.0, 1.0]) {
            let [x, y] = half.map(|it| (sign * it).round() as i32);
            *corner = Point::new(corner.x + x, corner.y + y);
        }
        let is_squares = self.plan.tiling == Tiling::Squares;
        self.plan = GridPlan::new(
            Tiling::Intersections,
            self.plan.columns + 1,
            self.plan.rows + 1,
            self.plan.cell_size,
        );
        is_squares.then_some(self)
    }

    /// The most pixels by which a cell of `layout` is off the nearest printed one, on the picture enlarged by `scale`.
    pub fn drift(&self, layout: &GridLayout, scale: [f64; 2]) -> f64 {
        let (tiling, lattice) = (self.plan.tiling, &self.lattice);
        let drifts = layout.cells().map(|cell| {
            let Point { x, y } = layout.centre(cell);
            let declared = [x, y].map(f64::from);
            let unscaled = transposed(tiling, [0, 1].map(|axis| declared[axis] / scale[axis]));
            let printed = transposed(tiling, lattice.centre(lattice.nearest(unscaled)));
            distance(declared, [0, 1].map(|axis| printed[axis] * scale[axis]))
        });
        drifts.fold(0.0, f64::max)
    }
}

fn transposed<T>(tiling: Tiling, [a, b]: [T; 2]) -> [T; 2] {
    match tiling {
        Tiling::PointyHexes => [b, a],
        _ => [a, b],
    }
}

/// The mean contrast of the cells' lines, in the direction in which it is least.
fn contrast(lattice: &Lattice, ridges: &Ridges, cells: &[Index]) -> f32 {
    let means = lattice.by_direction(ridges, cells, mean).into_iter();
    means.fold(f32::MAX, f32::min)
}

/// The cells that have all their sides printed, or all but one if they are whole. A cell just outside a grid has at most half.
fn printed_cells(lattice: &Lattice, ridges: &Ridges, cells: &[Index]) -> Vec<Index> {
    // Each cell is looked for a little around its place, since a scan may be warped.
    let total = |sides: &Vec<Option<f32>>| sides.iter().flatten().sum::<f32>();
    let mut strengths = lattice.strengths(ridges, cells, median);
    for [x, y] in SLACK.iter().flat_map(|&x| SLACK.map(|y| [x, y])) {
        let origin = [lattice.origin[0] + x, lattice.origin[1] + y];
        let moved = Lattice { origin, ..*lattice }.strengths(ridges, cells, median);
        for (best, moved) in strengths.iter_mut().zip(moved) {
            if total(&moved) > total(best) {
                *best = moved;
            }
        }
    }
    let mut all = Vec::from_iter(strengths.iter().flatten().flatten().copied());
    all.sort_by(f32::total_cmp);
    let least = all
        .get(all.len() * 3 / 4)
        .map_or(0.0, |usual| usual * PRINTED);
    let is_printed = |sides: &[Option<f32>]| {
        let seen = sides.iter().flatten();
        let excused = usize::from(seen.clone().count() == sides.len());
        seen.clone().count() * 2 > sides.len() && seen.filter(|&&it| it <= least).count() <= excused
    };
    let printed = cells
        .iter()
        .zip(&strengths)
        .filter(|(_, sides)| is_printed(sides));
    printed.map(|(cell, _)| *cell).collect()
}

/// From the first line to the last that has enough printed cells not to be chance. `lines` has each cell's.
fn extent(lines: impl Iterator<Item = i32>) -> Option<RangeInclusive<i32>> {
    let mut counts = BTreeMap::<i32, usize>::new();
    lines.for_each(|line| *counts.entry(line).or_default() += 1);
    let most = *counts.values().max()?;
    counts.retain(|_, count| *count * 3 > most);
    Some(*counts.first_key_value()?.0..=*counts.last_key_value()?.0)
}

/// Puts the grid midway between where each part of the picture would have it. Gives how far the worst part is then off.
fn centre(lattice: &mut Lattice, ridges: &Ridges, usual: f32) -> f64 {
    let cut = |length: usize, step: f64| {
        let count = ((length as f64 / step / 4.0) as usize).clamp(1, PARTS);
        (0..count).map(move |nth| length * nth / count..length * (nth + 1) / count)
    };
    let regions = cut(ridges.width, lattice.steps[0])
        .flat_map(|x| cut(ridges.height, lattice.steps[1]).map(move |y| [x.clone(), y]));
    let strays = regions.filter_map(|region: Region| {
        let own = lattice.placed(ridges, &region, &[lattice.polarity]);
        let cells = own.cells(&region);
        let own = own.settled(ridges, &cells, false);
        let has_grid = contrast(&own, ridges, &cells) > usual / 2.0;
        let expected = lattice.centre(lattice.nearest(own.origin));
        has_grid.then(|| [0, 1].map(|axis| own.origin[axis] - expected[axis]))
    });
    let strays = Vec::from_iter(strays);
    let middle = [0, 1].map(|axis| {
        let all = || strays.iter().map(|it| it[axis]);
        let ends = [all().reduce(f64::min), all().reduce(f64::max)];
        ends.iter().flatten().sum::<f64>() / 2.0
    });
    lattice.origin = [0, 1].map(|axis| lattice.origin[axis] + middle[axis]);
    let distances = strays.into_iter().map(|it| distance(it, middle));
    distances.fold(0.0, f64::max)
}

//! A picture reduced to its thin lines.

use image::RgbImage;

/// The longest side that is worked on. A larger picture is shrunk by a whole factor.
const LONGEST_SIDE: usize = 3600;
/// How far around a pixel its surroundings reach.
const RADIUS: usize = 5;
/// The most that one pixel counts, so that bold lettering does not outweigh a faint grid.
const MAX_CONTRAST: f32 = 24.0;

/// How much darker each pixel is than its surroundings. A light line is below zero.
pub struct Ridges {
    pub width: usize,
    pub height: usize,
    /// How many of the picture's pixels make one of these, each way.
    pub scale: f64,
    values: Vec<f32>,
}

impl Ridges {
    pub fn of(picture: &RgbImage) -> Self {
        let [across, down] = [picture.width(), picture.height()].map(|it| it as usize);
        let scale = across
            .max(down)
            .div_ceil(LONGEST_SIDE)
            .min(across.min(down))
            .max(1);
        let (width, height) = (across / scale, down / scale);
        let mut values = vec![0.0; width * height];
        let rows = picture.as_raw().chunks_exact(3 * across.max(1));
        for (y, row) in rows.take(height * scale).enumerate() {
            let cells = values[y / scale * width..][..width].iter_mut();
            for (cell, pixels) in cells.zip(row.chunks_exact(3 * scale)) {
                let sum: u32 = pixels.iter().map(|&it| u32::from(it)).sum();
                *cell += sum as f32 / (3 * scale * scale) as f32;
            }
        }
        let scale = scale as f64;
        let grey = Self {
            width,
            height,
            scale,
            values,
        };
        let mut ridges = grey.blurred();
        for (around, own) in ridges.values.iter_mut().zip(&grey.values) {
            *around = (*around - own).clamp(-MAX_CONTRAST, MAX_CONTRAST);
        }
        // Clipping leaves busy ground light on average, which any fine grid would seem to fit.
        let mean = ridges.blurred();
        ridges
            .values
            .iter_mut()
            .zip(&mean.values)
            .for_each(|(own, mean)| *own -= mean);
        ridges
    }

    fn blurred(&self) -> Self {
        self.blurred_rows().transposed().blurred_rows().transposed()
    }

    fn blurred_rows(&self) -> Self {
        let mut values = Vec::with_capacity(self.values.len());
        for row in self.rows() {
            let mut sums = vec![0.0_f64; row.len() + 1];
            for (x, value) in row.iter().enumerate() {
                sums[x + 1] = sums[x] + f64::from(*value);
            }
            values.extend((0..row.len()).map(|x| {
                let (from, to) = (x.saturating_sub(RADIUS), (x + RADIUS + 1).min(row.len()));
                ((sums[to] - sums[from]) / (to - from) as f64) as f32
            }));
        }
        Self { values, ..*self }
    }

    pub fn transposed(&self) -> Self {
        let column = |x: usize| self.values[x..].iter().step_by(self.width).copied();
        Self {
            width: self.height,
            height: self.width,
            scale: self.scale,
            values: (0..self.width).flat_map(column).collect(),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.width.max(1))
    }

    /// The value at a point, or `None` outside the picture. It is a spline of the nine nearest pixels,
    /// so that a line between two of them has its peak there.
    pub fn at(&self, [x, y]: [f64; 2]) -> Option<f32> {
        let (column, row) = (x as usize, y as usize);
        if column < 1 || row < 1 || column + 1 >= self.width || row + 1 >= self.height {
            return None;
        }
        let spline = |at: f64, [a, b, c]: [f32; 3]| {
            let share = at.fract() as f32;
            b + ((a - b) * (1.0 - share) * (1.0 - share) + (c - b) * share * share) / 2.0
        };
        let along = |row: usize| {
            let at = row * self.width + column;
            spline(x, [at - 1, at, at + 1].map(|it| self.values[it]))
        };
        Some(spline(y, [row - 1, row, row + 1].map(along)))
    }
}

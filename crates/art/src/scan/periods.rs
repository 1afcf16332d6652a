//! Finds the distances at which a picture's lines repeat.

use std::f64::consts::PI;

use super::ridges::Ridges;

/// The least distance between two lines.
const SHORTEST: f64 = 9.0;
/// The fewest times that a line must repeat.
const FEWEST_REPEATS: f64 = 4.0;
/// How many periods are worth trying, by each of two measures.
const CANDIDATES: usize = 3;
/// How far hexes may be squashed or stretched, as a factor.
const MAX_SQUASH: f64 = 1.2;
/// How many rows of a strip are searched for the step between columns.
const TELLING_ROWS: usize = 6;

/// Periods from `least` to `most`, so close together that none slips a pixel from the last over `length`.
fn periods(least: f64, most: f64, length: usize) -> impl Iterator<Item = f64> {
    let next = move |period: &f64| Some(period * (1.0 + 1.0 / length as f64));
    std::iter::successors(Some(least), next).take_while(move |&it| it <= most)
}

/// The likeliest distances between level lines, best first.
pub fn of_level_lines(ridges: &Ridges) -> Vec<f64> {
    let mut sums = Vec::from_iter(ridges.rows().map(|row| row.iter().sum::<f32>()));
    // A frame is far stronger than any line of the grid.
    let mut sizes = Vec::from_iter(sums.iter().map(|it| it.abs()));
    sizes.sort_by(f32::total_cmp);
    let most = sizes
        .get(sizes.len() * 97 / 100)
        .copied()
        .unwrap_or_default();
    sums.iter_mut().for_each(|it| *it = it.clamp(-most, most));

    let strength = |period: f64| {
        let mut folded = vec![0.0_f32; period as usize + 1];
        let mut phase = 0.0;
        for sum in &sums {
            folded[phase as usize] += sum;
            phase += if phase + 1.0 < period {
                1.0
            } else {
                1.0 - period
            };
        }
        let peak = folded.windows(2).map(|it| (it[0] + it[1]).abs());
        peak.fold(0.0, f32::max)
    };
    let all = periods(SHORTEST, sums.len() as f64 / FEWEST_REPEATS, sums.len());
    let mut all = Vec::from_iter(all.map(|period| (f64::from(strength(period)), period)));
    let mut best = Vec::<f64>::new();
    // A short period adds up more noise, which its root makes up for. But that favours multiples of the true one.
    for weight in [f64::sqrt, |_| 1.0] {
        all.sort_by(|a, b| (b.0 * weight(b.1)).total_cmp(&(a.0 * weight(a.1))));
        let enough = best.len() + CANDIDATES;
        for &(_, period) in &all {
            if best.len() < enough && best.iter().all(|it| (it / period - 1.0).abs() > 0.03) {
                best.push(period);
            }
        }
    }
    best
}

/// The distance between the columns of hexes of this height.
pub fn of_hex_columns(ridges: &Ridges, height: f64) -> Option<f64> {
    // Neighbouring columns are half a hex apart, so rows half a hex apart differ in a wave of two columns.
    let half = height / 2.0;
    let mut strip = vec![vec![0.0_f32; ridges.width]; half as usize + 1];
    for (y, row) in ridges.rows().enumerate() {
        let sign = if y as f64 % height < half { 1.0 } else { -1.0 };
        let sums = strip[(y as f64 % half) as usize].iter_mut();
        sums.zip(row).for_each(|(sum, value)| *sum += sign * value);
    }
    let span = (height / 4.0) as usize + 1;
    let energy = |row: &Vec<f32>| {
        let sums = row.chunks(span).map(|it| it.iter().sum::<f32>());
        sums.map(|it| it * it).sum::<f32>() as u64
    };
    strip.sort_by_cached_key(|row| std::cmp::Reverse(energy(row)));
    strip.truncate(TELLING_ROWS);

    let power = |step: f64| {
        let (turn_sin, turn_cos) = libm::sincos(PI / step);
        let wave = |row: &Vec<f32>| {
            let (mut real, mut imaginary) = (0.0, 0.0);
            for &value in row {
                (real, imaginary) = (
                    real * turn_cos - imaginary * turn_sin + f64::from(value),
                    real * turn_sin + imaginary * turn_cos,
                );
            }
            real * real + imaginary * imaginary
        };
        strip.iter().map(wave).sum::<f64>()
    };
    let regular = height * 3_f64.sqrt() / 2.0;
    let steps = periods(regular / MAX_SQUASH, regular * MAX_SQUASH, ridges.width / 2);
    let best = steps
        .map(|step| (power(step), step))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, step)| step)
}

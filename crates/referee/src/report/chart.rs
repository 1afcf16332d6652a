//! The report's line charts: one quantity over time, with a line for each side.

use liege_rules::{Statistic, say};
use serde::Serialize;

use super::{ReportInput, Side};

/// The plot's edges, in the picture that the template draws.
const LEFT: f64 = 44.0;
const RIGHT: f64 = 316.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 180.0;
/// The height of a line of small text.
const LINE_HEIGHT: f64 = 12.0;

#[derive(Serialize)]
pub struct Chart {
    name: String,
    /// The value and y coordinate of each level on the vertical axis.
    levels: Vec<(i64, f64)>,
    /// The label and x coordinate of the first and last periods, and in a longer game of the middle
    /// one.
    ticks: Vec<(String, f64)>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    side: Side,
    points: Vec<Point>,
    /// The y coordinate of the last value's label, moved so as not to overlap the others.
    label_y: f64,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
    period: String,
    value: i64,
}

pub fn charts(input: &ReportInput<'_>) -> Vec<Chart> {
    if input.verdict.periods.len() < 2 || input.active_sides().next().is_none() {
        return Vec::new();
    }
    let figures = input.survey.statistics.iter();
    figures.map(|figure| chart(input, figure)).collect()
}

/// The name of the period with this index.
pub fn period_label(input: &ReportInput<'_>, index: usize) -> String {
    match (&input.verdict.periods[index].name, index) {
        (Some(name), _) => input.localize(name),
        (None, 0) => input.localize(&say!("Start", "Inicio")),
        (None, _) => index.to_string(),
    }
}

fn chart(input: &ReportInput<'_>, figure: &Statistic) -> Chart {
    let periods = &input.verdict.periods;
    let series = |side: &Side| -> Vec<i64> {
        let surveys = periods.iter().map(|period| &period.standings.statistics);
        let figures = surveys.map(|figures| figures.iter().find(|it| it.name == figure.name));
        figures
            .map(|it| it.map_or(0, |it| it.of_side(&side.id)))
            .collect()
    };
    let levels = levels(input.active_sides().flat_map(series));
    let (low, high) = (levels[0] as f64, levels[levels.len() - 1] as f64);
    let tenths = |length: f64| (length * 10.0).round() / 10.0;
    let y = |value: i64| tenths(BOTTOM - (value as f64 - low) / (high - low) * (BOTTOM - TOP));
    let last = periods.len() - 1;
    let x = |index: usize| tenths(LEFT + index as f64 / last as f64 * (RIGHT - LEFT));
    let line = |side: &Side| {
        let values = series(side);
        let points = values.iter().enumerate().map(|(index, &value)| Point {
            x: x(index),
            y: y(value),
            period: period_label(input, index),
            value,
        });
        Line {
            side: side.clone(),
            points: points.collect(),
            label_y: y(values[last]),
        }
    };
    let mut lines: Vec<_> = input.active_sides().map(line).collect();
    spread_labels(lines.iter_mut().map(|line| &mut line.label_y).collect());
    let middle = (last >= 4).then_some(last / 2);
    let ticks = [0].into_iter().chain(middle).chain([last]);
    Chart {
        name: input.localize(&figure.name),
        levels: levels.iter().map(|&level| (level, y(level))).collect(),
        ticks: ticks.map(|at| (period_label(input, at), x(at))).collect(),
        lines,
    }
}

/// Chooses the levels of the vertical axis: two to six round numbers that span zero and every
/// value.
fn levels(values: impl Iterator<Item = i64>) -> Vec<i64> {
    let (low, high) = values.fold((0, 1), |(low, high), it| (it.min(low), it.max(high)));
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
    let span = |step: i64| low.div_euclid(step)..=-(-high).div_euclid(step);
    let step = steps.find(|&step| span(step).end() - span(step).start() <= 5);
    let step = step.unwrap_or(i64::MAX);
    span(step).map(|level| level.saturating_mul(step)).collect()
}

/// Moves labels down until none covers another, and then up until they are all in the plot.
fn spread_labels(mut heights: Vec<&mut f64>) {
    heights.sort_by(|a, b| a.total_cmp(b));
    let mut free = TOP;
    for height in &mut heights {
        **height = height.max(free);
        free = **height + LINE_HEIGHT;
    }
    let mut free = BOTTOM;
    for height in heights.into_iter().rev() {
        *height = height.min(free);
        free = *height - LINE_HEIGHT;
    }
}

#[cfg(test)]
mod tests {
    use super::levels;

    #[test]
    fn levels_are_round_and_take_in_every_value() {
        assert_eq!(levels([0].into_iter()), [0, 1]);
        assert_eq!(levels([3, 230].into_iter()), [0, 50, 100, 150, 200, 250]);
        assert_eq!(levels([-12, 31].into_iter()), [-20, 0, 20, 40]);
    }
}

//! Formats lists of points as SVG path data.

use super::vector::Vector;

/// A line through some points.
pub(super) fn open<P: Into<Vector>>(points: impl IntoIterator<Item = P>) -> String {
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let step = |(index, point): (usize, P)| {
        let Vector { x, y } = point.into();
        format!(
            "{}{} {}",
            if index == 0 { 'M' } else { ' ' },
            tenths(x),
            tenths(y)
        )
    };
    points.into_iter().enumerate().map(step).collect()
}

/// A line through some points and back to the first.
pub(super) fn closed<P: Into<Vector>>(points: impl IntoIterator<Item = P>) -> String {
    open(points) + "Z"
}

//! Writes a printed grid as the line of source that declares it.

use liege_art::PrintedGrid;
use liege_art::map::Tiling;

/// The line for a map's section, such as `hexes = { columns = 30, … }`.
pub fn grid_source(
    PrintedGrid {
        plan,
        corners: [first, last],
        ..
    }: &PrintedGrid,
) -> String {
    let key = match plan.tiling {
        Tiling::Squares => "squares",
        Tiling::Intersections => "intersections",
        _ => "hexes",
    };
    let options = [
        (plan.tiling == Tiling::PointyHexes, "pointy = true, "),
        (plan.odd_shifted, "shifted = \"odd\", "),
        (plan.shifted_are_short, "short = true, "),
    ];
    let options = String::from_iter(options.iter().filter(|it| it.0).map(|it| it.1));
    format!(
        "{key} = {{ columns = {}, rows = {}, {options}top_left = [{}, {}], bottom_right = [{}, {}] }}",
        plan.columns, plan.rows, first.x, first.y, last.x, last.y
    )
}

//! Draws a board: its image or its colour, and any grid that Vassal draws over it.

use std::fmt::Write;

use liege_vassal::module::{DrawnGrid, PlacedBoard};

use crate::{Color, Font, Mark, Picture, Rect};

/// The most cells whose names are drawn. More could not be read, and would fill a report.
const MAX_NAMED_CELLS: usize = 10_000;

impl Picture {
    /// A board, as measured from its top left corner.
    pub fn of_board(laid: &PlacedBoard<'_>) -> Self {
        let [width, height] = [laid.size.width, laid.size.height].map(|it| it as f32);
        let bounds = Rect::new(0.0, 0.0, width, height);
        let color = laid.board.color.as_deref().and_then(Color::of_setting);
        let mut marks = Vec::from_iter(match &laid.board.image {
            Some(image) => Some(Mark::Image(image.clone(), bounds)),
            None => color.map(|color| Mark::fill(bounds, color)),
        });
        for grid in laid.board.drawn_grids(laid.size) {
            marks.extend(lines(&grid));
            marks.extend(names(&grid).into_iter().flatten());
        }
        if laid.reversed {
            marks = vec![Mark::group(marks, 1.0, 180.0, [width, height])];
        }
        Self::of(marks, bounds)
    }
}

fn lines(grid: &DrawnGrid<'_>) -> Option<Mark> {
    let color = Color::of_setting(grid.style.lines.as_ref()?)?;
    let mut data = String::new();
    for (centre, _) in &grid.cells {
        data.push('M');
        for [x, y] in &grid.corners {
            let (x, y) = (f64::from(centre.x) + x, f64::from(centre.y) + y);
            _ = write!(data, "{x:.0} {y:.0} ");
        }
        data.push('z');
    }
    Some(Mark::line(data, color, 1.0))
}

/// Each cell's name, under its top edge.
fn names(grid: &DrawnGrid<'_>) -> Option<Vec<Mark>> {
    let (color, size) = grid.style.names.as_ref()?;
    let (color, font) = (Color::of_setting(color)?, Font::of_java("", 0, *size));
    let top = grid
        .corners
        .iter()
        .map(|[_, y]| *y as f32)
        .fold(0.0, f32::min);
    let names = grid.cells.iter().filter_map(|(centre, name)| {
        Some(Mark::Text {
            text: name.clone()?,
            at: [
                centre.x as f32,
                (centre.y as f32 + top + font.ascent()).round(),
            ],
            font,
            color,
        })
    });
    (grid.cells.len() <= MAX_NAMED_CELLS).then(|| names.collect())
}

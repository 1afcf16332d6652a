//! Tests of grid layout, and of roads and rivers on a grid.

use geo::{Area, Polygon, Validation};

use super::*;
use crate::map::Rect;

#[test]
fn even_columns_of_flat_hexes_sit_lower() {
    let layout = GridPlan::new(Tiling::FlatHexes, 4, 3, 88)
        .lay_out(&[])
        .unwrap();
    let first = layout.centre([1, 1].into());
    assert_eq!(first, layout.lattice().origin);
    assert_eq!(
        layout.centre([2, 1].into()),
        Point::new(first.x + 76, first.y + 44)
    );
    assert_eq!(
        layout.centre([3, 2].into()),
        Point::new(first.x + 152, first.y + 88)
    );
}

#[test]
fn even_rows_of_pointy_hexes_sit_to_the_right() {
    let layout = GridPlan::new(Tiling::PointyHexes, 4, 3, 87)
        .lay_out(&[])
        .unwrap();
    let first = layout.centre([1, 1].into());
    assert_eq!(Point::new(first.y, first.x), layout.lattice().origin);
    assert_eq!(
        layout.centre([1, 2].into()),
        Point::new(first.x + 44, first.y + 76)
    );
    assert_eq!(
        layout.centre([4, 1].into()),
        Point::new(first.x + 264, first.y)
    );
}

/// Every tiling, with the area of its cells of 90 pixels.
fn plans(columns: u32, rows: u32) -> impl Iterator<Item = (GridPlan, u32)> {
    let tilings = [
        (Tiling::FlatHexes, 78),
        (Tiling::PointyHexes, 78),
        (Tiling::Squares, 90),
    ];
    tilings.into_iter().flat_map(move |(tiling, step)| {
        let plan = GridPlan::new(tiling, columns, rows, 90);
        let odd = GridPlan {
            odd_shifted: tiling.is_hexes(),
            ..plan
        };
        [(plan, 90 * step), (odd, 90 * step)]
    })
}

#[test]
fn a_grid_on_a_picture_passes_through_its_corners() {
    for (plan, _) in plans(10, 6).chain(plans(9, 7)) {
        let corners = [Point::new(78, 72), Point::new(742, 538)];
        let layout = plan.lay_over(Size::new(900, 700), corners, &[]).unwrap();
        let cells = [
            layout.cells().next().unwrap(),
            layout.cells().last().unwrap(),
        ];
        for (cell, corner) in cells.into_iter().zip(corners) {
            let miss = Vector::from(layout.centre(cell)).distance(corner.into());
            assert!(miss < 2.5, "{plan:?} misses {corner:?} by {miss}");
        }
    }
}

#[test]
fn roads_and_rivers_are_unbroken() {
    for (plan, _) in plans(7, 6) {
        let layout = plan.lay_out(&[]).unwrap();
        let from = Cell::from([2, 5]);
        for to in layout.cells() {
            let road = [vec![from], layout.road(from, to)].concat();
            assert_eq!(road.last(), Some(&to));
            assert!(
                road.windows(2)
                    .all(|it| layout.side_between([it[0], it[1]]).is_some())
            );
            for (_, other) in layout
                .borders(to)
                .filter(|&(_, other)| from != to && from != other)
            {
                let sides = [[from, Cell::from([3, 5])], [to, other]];
                let (course, parted) = layout.river(&layout.side_network(), &sides);
                assert_eq!([parted[0], parted[parted.len() - 1]], sides);
                assert_eq!(course.len(), parted.len() + 1);
                for (ends, cells) in course.windows(2).zip(parted) {
                    let side = layout.side_between(cells).unwrap();
                    assert!(
                        side.iter().all(|end| ends.contains(end)),
                        "{plan:?} {sides:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_outline_goes_round_exactly_the_cells() {
    for (columns, rows) in [(1, 1), (1, 4), (4, 1), (2, 2), (7, 6), (6, 7)] {
        for (plan, area) in plans(columns, rows) {
            let layout = plan.lay_out(&[]).unwrap();
            let outline = layout.outline();
            assert!(
                outline
                    .iter()
                    .all(|&p| Rect::of(layout.size()).grown(-FRAME).contains(p))
            );
            let ring = outline
                .iter()
                .map(|p| (f64::from(p.x), f64::from(p.y)))
                .collect();
            let shape = Polygon::new(ring, vec![]);
            assert!(shape.is_valid());
            assert_eq!(shape.unsigned_area(), f64::from(columns * rows * area));
        }
    }
}

#[test]
fn impossible_fields_are_refused() {
    let error_of = |columns, rows, size| {
        GridPlan::new(Tiling::FlatHexes, columns, rows, size)
            .lay_out(&[])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error_of(0, 5, 80),
        "the number of columns must be from 1 to 400, not 0"
    );
    assert!(error_of(5, 5, u32::MAX).starts_with("the size of a cell must be from 24 to 600"));
    assert!(error_of(400, 400, 600).contains("each side must be from 1 to 16384"));
}

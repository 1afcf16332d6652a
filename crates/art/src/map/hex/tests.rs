use geo::{Area, Polygon, Validation};

use super::*;
use crate::map::Rect;

#[test]
fn even_columns_of_flat_hexes_sit_lower() {
    let layout = HexLayout::new(4, 3, 88, Orientation::Flat).unwrap();
    let first = layout.centre(1, 1).unwrap();
    assert_eq!(first, layout.lattice().origin);
    assert_eq!(
        layout.centre(2, 1),
        Some(Point::new(first.x + 76, first.y + 44))
    );
    assert_eq!(
        layout.centre(3, 2),
        Some(Point::new(first.x + 152, first.y + 88))
    );
}

#[test]
fn even_rows_of_pointy_hexes_sit_to_the_right() {
    let layout = HexLayout::new(4, 3, 87, Orientation::Pointy).unwrap();
    let first = layout.centre(1, 1).unwrap();
    assert_eq!(Point::new(first.y, first.x), layout.lattice().origin);
    assert_eq!(
        layout.centre(1, 2),
        Some(Point::new(first.x + 44, first.y + 76))
    );
    assert_eq!(
        layout.centre(4, 1),
        Some(Point::new(first.x + 264, first.y))
    );
}

#[test]
fn names_are_column_then_row() {
    let layout = HexLayout::new(12, 3, 40, Orientation::Pointy).unwrap();
    assert_eq!(layout.name(12, 3), "1203");
    assert_eq!(layout.find("1203"), Some((12, 3)));
    for name in ["", "0000", "1204", "1303", "+101", "01001", "0é1"] {
        assert_eq!(layout.find(name), None, "{name}");
    }
    let wide = HexLayout::new(120, 3, 40, Orientation::Flat).unwrap();
    assert_eq!(wide.name(7, 2), "007002");
}

#[test]
fn the_outline_goes_round_exactly_the_hexes() {
    for orientation in [Orientation::Flat, Orientation::Pointy] {
        for (columns, rows) in [(1, 1), (1, 4), (4, 1), (2, 2), (7, 6), (6, 7)] {
            let layout = HexLayout::new(columns, rows, 90, orientation).unwrap();
            let outline = layout.outline();
            assert!(
                outline
                    .iter()
                    .all(|&p| Rect::of(layout.size()).grown(-FRAME).holds(p))
            );
            let ring = outline
                .iter()
                .map(|p| (f64::from(p.x), f64::from(p.y)))
                .collect();
            let shape = Polygon::new(ring, vec![]);
            assert!(shape.is_valid());
            assert_eq!(shape.unsigned_area(), f64::from(columns * rows * 90 * 78));
        }
    }
}

#[test]
fn impossible_fields_are_refused() {
    let fault = |columns, rows, size| {
        HexLayout::new(columns, rows, size, Orientation::Flat)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        fault(0, 5, 80),
        "the number of columns must be from 1 to 400, not 0"
    );
    assert!(fault(5, 5, u32::MAX).starts_with("the size of a hex must be from 24 to 600"));
    assert!(fault(400, 400, 600).contains("each side must be from 1 to 10000"));
}

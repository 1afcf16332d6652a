//! Compares Vassal's zones with the areas that were drawn.

use liege_art::map::{AreaPlan, Point, Site, Size};

use crate::hexes::playing;
use crate::project::Project;
use crate::vassal::Spot;

#[test]
fn areas_end_where_their_borders_are_drawn() {
    let points = [(330, 320), (680, 300), (500, 620), (860, 610)];
    let mut plan = AreaPlan::new(Size::new(1200, 950));
    let mut rows = String::new();
    for (id, (x, y)) in ["a", "b", "c", "d"].into_iter().zip(points) {
        plan.areas.push(Site::new(id, Point::new(x, y)));
        rows += &format!("{{ id = '{id}', x = {x}, y = {y} }},");
    }
    let source = format!(
        "[tables.land]\nfields = {{ x = 'number', y = 'number' }}\nrows = [{rows}]\n\
         [maps.island]\nareas = 'land'\nsize = [1200, 950]\n"
    );
    let project = Project::empty();
    let mut engine = playing(&project, &source);

    let layout = plan.lay_out().unwrap();
    let corners = layout.areas().iter().flat_map(|area| &area.outline);
    let mut seen = std::collections::BTreeSet::new();
    for (corner, [dx, dy]) in corners
        .step_by(3)
        .zip([[2, 1], [-2, -1], [-1, 2], [1, -2]].iter().cycle())
    {
        let point = Point::new(corner.x + dx, corner.y + dy);
        let sides = Vec::from_iter(layout.areas().iter().map(|it| side(&it.outline, point)));
        if sides.contains(&None) {
            continue;
        }
        let inside = sides.iter().position(|&side| side == Some(true));
        let expected = inside.map(|index| layout.areas()[index].id.as_str());
        let name = engine.locate(&Spot::new("island", point.x, point.y)).name;
        let area = name.filter(|name| plan.areas.iter().any(|site| site.id == *name));
        assert_eq!(area.as_deref(), expected, "at {point:?}");
        seen.insert(expected);
    }
    assert_eq!(seen.len(), 5, "every area and the sea were tried");
}

/// Whether a point is inside an outline. `None` if it is in line with a side, and so may be on it.
fn side(outline: &[Point], p: Point) -> Option<bool> {
    let mut inside = false;
    for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let turn = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        if turn == 0 && (a.y.min(b.y)..=a.y.max(b.y)).contains(&p.y) {
            return None;
        }
        inside ^= (a.y > p.y) != (b.y > p.y) && (turn > 0) == (b.y > a.y);
    }
    Some(inside)
}

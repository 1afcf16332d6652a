//! Tests of area layout. The shapes are checked with `geo`, which shares no code with what made
//! them.

use std::collections::BTreeSet;

use geo::{Area as _, BooleanOps, Contains, Distance, Euclidean, Polygon, Validation};
use proptest::prelude::*;

use super::*;
use crate::map::random::Rng;
use crate::map::vector::{Segment, Vector};

fn plan_of(size: (u32, u32), points: &[(i32, i32)]) -> AreaPlan {
    let mut plan = AreaPlan::new(Size::new(size.0, size.1));
    let site = |(n, &(x, y)): (usize, &(i32, i32))| Site::new(format!("a{n}"), Point::new(x, y));
    plan.areas = points.iter().enumerate().map(site).collect();
    plan
}

/// A plan of random points, as far apart as the error's hint advises. Some are water.
fn scattered(seed: u64) -> AreaPlan {
    let mut rng = Rng::new(seed);
    let (width, height) = (rng.between(1200.0, 2600.0), rng.between(1000.0, 2000.0));
    let mut plan = AreaPlan::new(Size::new(width as u32, height as u32));
    plan.seed = seed;
    let mut taken: Vec<Vector> = Vec::new();
    for n in 0..120 {
        let x = rng.between(260.0, width - 260.0);
        let point = Vector::new(x, rng.between(260.0, height - 260.0));
        if taken.iter().all(|other| other.distance(point) > 300.0) {
            let wet = taken.len() > 2 && rng.between(0.0, 1.0) < 0.15;
            let sites = if wet {
                &mut plan.waters
            } else {
                &mut plan.areas
            };
            sites.push(Site::new(format!("a{n}"), point.rounded()));
            taken.push(point);
        }
    }
    plan
}

fn polygon(outline: &[Point]) -> Polygon {
    Polygon::new(
        outline
            .iter()
            .map(|p| (f64::from(p.x), f64::from(p.y)))
            .collect(),
        vec![],
    )
}

fn rectangle(r: Rect) -> Polygon {
    let corners = [
        (r.x, r.y),
        (r.right(), r.y),
        (r.right(), r.bottom()),
        (r.x, r.bottom()),
    ];
    polygon(&corners.map(|(x, y)| Point::new(x, y)))
}

/// The length of the sides that one outline has forwards and the other backwards.
fn shared_length(a: &Area, b: &Area) -> f64 {
    let ends = |side: Segment| (side.0.rounded(), side.1.rounded());
    let theirs: BTreeSet<_> = Segment::around(&b.outline).map(ends).collect();
    let shared = |side: &Segment| theirs.contains(&ends(Segment(side.1, side.0)));
    Segment::around(&a.outline)
        .filter(shared)
        .map(Segment::length)
        .sum()
}

fn assert_sound(plan: &AreaPlan, layout: &AreaLayout) {
    let areas = layout.areas();
    let shapes: Vec<_> = areas.iter().map(|area| polygon(&area.outline)).collect();
    for (index, (area, shape)) in areas.iter().zip(&shapes).enumerate() {
        let id = &area.id;
        assert!(
            shape.is_valid() && shape.signed_area() > 0.0,
            "{id} is not simple"
        );
        assert!(
            area.outline.iter().all(|&p| layout.field.contains(p)),
            "{id} leaves the field"
        );
        let site = plan.areas[index].point;
        assert!(shape.contains(&geo::Point::new(f64::from(site.x), f64::from(site.y))));

        let counter = Size::new(plan.counter, plan.counter);
        let mut things = vec![area.label, Rect::around(area.marker, plan.marker)];
        things.extend(area.spots.iter().map(|&spot| Rect::around(spot, counter)));
        assert!(area.spots.len() >= 2);
        assert_eq!(
            things[1].y,
            area.label.bottom(),
            "the marker of {id} is under its name"
        );
        for (n, &thing) in things.iter().enumerate() {
            assert!(
                shape.contains(&rectangle(thing)),
                "{thing:?} sticks out of {id}"
            );
            assert!(
                things[..n].iter().all(|other| !other.overlaps(thing)),
                "crowding in {id}"
            );
        }

        for (other, theirs) in areas.iter().zip(&shapes).take(index) {
            let pair = format!("{id} and {}", other.id);
            let neighbours = area.neighbours.contains(&other.id);
            assert_eq!(neighbours, other.neighbours.contains(id), "{pair}");
            if neighbours {
                assert!(shared_length(area, other) >= 40.0, "{pair} barely touch");
                assert!(
                    shape.intersection(theirs).unsigned_area() < 0.01,
                    "{pair} overlap"
                );
            } else {
                assert!(
                    Euclidean.distance(shape, theirs) >= 30.0,
                    "{pair} nearly touch"
                );
            }
        }
    }
    // The only holes in the land are the lakes that the plan asks for.
    let land = geo::unary_union(&shapes);
    for hole in land.iter().flat_map(|piece| piece.interiors()) {
        let hole = Polygon::new(hole.clone(), vec![]);
        let mut waters = plan.waters.iter().map(|site| Vector::from(site.point));
        assert!(
            waters.any(|p| hole.contains(&geo::Point::new(p.x, p.y))),
            "a gap in the land"
        );
    }
}

#[test]
fn well_spaced_points_give_sound_maps() {
    let mut refused = Vec::new();
    for seed in 0..150 {
        let plan = scattered(seed);
        match plan.lay_out() {
            Ok(layout) => assert_sound(&plan, &layout),
            Err(error) => refused.push((seed, error)),
        }
    }
    assert!(refused.is_empty(), "{refused:?}");
}

#[test]
fn a_square_grid_has_no_four_way_corners() {
    let points: Vec<_> = (0..16)
        .map(|n| (300 + n % 4 * 330, 300 + n / 4 * 330))
        .collect();
    let plan = plan_of((1600, 1600), &points);
    let layout = plan.lay_out().unwrap();
    assert_sound(&plan, &layout);
    let borders: usize = layout
        .areas()
        .iter()
        .map(|area| area.neighbours.len())
        .sum();
    assert_eq!(
        borders / 2,
        24 + 9,
        "every side, and one diagonal of every square"
    );
}

#[test]
fn points_in_a_line_make_a_chain() {
    let plan = plan_of(
        (1800, 800),
        &[(350, 400), (700, 400), (1050, 400), (1400, 400)],
    );
    let layout = plan.lay_out().unwrap();
    assert_sound(&plan, &layout);
    assert_eq!(layout.areas()[0].neighbours, ["a1"]);
    assert_eq!(layout.areas()[2].neighbours, ["a1", "a3"]);
}

#[test]
fn water_between_two_areas_parts_them() {
    let mut plan = plan_of((1600, 900), &[(450, 450), (1150, 450)]);
    assert_eq!(plan.lay_out().unwrap().areas()[0].neighbours, ["a1"]);
    plan.waters.push(Site::new("strait", Point::new(800, 450)));
    assert!(plan.lay_out().unwrap().areas()[0].neighbours.is_empty());
}

#[test]
fn the_seed_changes_the_borders_but_not_the_neighbours() {
    let mut plan = scattered(7);
    let first = plan.lay_out().unwrap();
    assert_eq!(first.areas(), plan.lay_out().unwrap().areas());
    plan.seed += 1;
    for (a, b) in first.areas().iter().zip(plan.lay_out().unwrap().areas()) {
        assert_ne!(a.outline, b.outline);
        assert_eq!(a.neighbours, b.neighbours);
    }
}

#[test]
fn the_order_of_the_areas_changes_no_shape() {
    for seed in 0..10 {
        let mut plan = scattered(seed);
        let first = plan.lay_out().unwrap();
        plan.areas.reverse();
        let second = plan.lay_out().unwrap();
        for (a, b) in first.areas().iter().zip(second.areas().iter().rev()) {
            assert_eq!(
                BTreeSet::from_iter(&a.outline),
                BTreeSet::from_iter(&b.outline)
            );
            assert_eq!((a.marker, &a.spots), (b.marker, &b.spots));
        }
    }
}

#[test]
fn boxes_keep_the_land_off_their_side() {
    let mut plan = plan_of((1500, 900), &[(400, 450), (750, 450)]);
    plan.boxes
        .push(HoldingBox::new("pool", Rect::new(1000, 100, 300, 200)));
    let layout = plan.lay_out().unwrap();
    assert_sound(&plan, &layout);
    assert!(layout.areas()[1].outline.iter().all(|p| p.x < 976));
}

#[test]
fn faults_name_their_places() {
    let error_of = |change: &dyn Fn(&mut AreaPlan)| {
        let mut plan = plan_of((1500, 900), &[(400, 450), (750, 450)]);
        change(&mut plan);
        plan.lay_out().unwrap_err().to_string()
    };
    let boxed = |rects: &[Rect]| {
        let holder = |(n, &rect): (usize, &Rect)| HoldingBox::new(format!("b{n}"), rect);
        error_of(&|plan| plan.boxes = rects.iter().enumerate().map(holder).collect())
    };
    let pool = Rect::new(1000, 100, 300, 200);
    let cases = [
        (
            error_of(&|plan| plan.areas.truncate(1)),
            "the number of areas must be from 2 to 1000, not 1",
        ),
        (
            error_of(&|plan| plan.size.width = 0),
            "the map would be 0 by 900 pixels",
        ),
        (
            error_of(&|plan| plan.areas[1].id = "a0".into()),
            "two places with the id `a0`",
        ),
        (
            error_of(&|plan| plan.areas[1].point.x = 400),
            "`a0` and `a1` are less than 40 pixels",
        ),
        (
            error_of(&|plan| plan.areas[1].point.y = i32::MIN),
            "x must be from 154 to 1346",
        ),
        (
            error_of(&|plan| plan.marker.width = 900),
            "the area `a0` is too small",
        ),
        (
            boxed(&[Rect::new(i32::MAX, 0, u32::MAX, 90)]),
            "the box `b0` must be",
        ),
        (boxed(&[pool, pool]), "the boxes `b0` and `b1` overlap"),
        (
            boxed(&[Rect::new(500, 400, 100, 100)]),
            "`b0` is not to one side",
        ),
    ];
    for (message, expected) in cases {
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// A coarse grid makes many points coincide, line up or lie on one circle.
    #[test]
    fn any_points_give_a_sound_map_or_name_a_place(
        cells in prop::collection::vec((1..12, 1..10, prop::bool::weighted(0.2)), 0..10),
        seed: u64,
    ) {
        let mut plan = AreaPlan::new(Size::new(2000, 1700));
        plan.seed = seed;
        for (n, (x, y, wet)) in cells.into_iter().enumerate() {
            let sites = if wet { &mut plan.waters } else { &mut plan.areas };
            sites.push(Site::new(format!("a{n}"), Point::new(x * 160, y * 160)));
        }
        match plan.lay_out() {
            Ok(layout) => assert_sound(&plan, &layout),
            Err(error) => prop_assert!(plan.areas.len() < 2 || !error.places().is_empty()),
        }
    }
}

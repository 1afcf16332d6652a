//! Finds room in an area for its name, its marker and some stacks.

use super::AreaPlan;
use crate::map::free_space::FreeSpace;
use crate::map::vector::{Vector, centroid};
use crate::map::{Point, Rect, Size};

const LABEL_HEIGHT: u32 = 42;
/// The widths tried for a name, best first.
const LABEL_WIDTHS: [u32; 3] = [200, 170, 130];
const WIDEST_LABEL: u32 = 270;
/// The space between two things in an area.
const GAP: i32 = 3;
const MIN_SPOTS: usize = 2;
/// The number of spots for stacks at which the search stops moving the name away from the middle.
const ENOUGH_SPOTS: usize = 4;
const MAX_SPOTS: usize = 6;

/// The positions of an area's name, marker and stacks.
pub(super) struct AreaPlacement {
    pub label: Rect,
    pub marker: Point,
    pub spots: Vec<Point>,
}

/// Positions the name, the marker and the stacks inside an outline. `None` if the area is too
/// small.
pub(super) fn place_contents(outline: &[Point], plan: &AreaPlan) -> Option<AreaPlacement> {
    let space = FreeSpace::inside(outline, 3);
    let points = space.points_near(centroid(outline));
    LABEL_WIDTHS.into_iter().find_map(|width| {
        let mut tried: Vec<Vector> = Vec::new();
        let mut best: Option<AreaPlacement> = None;
        for &centre in &points {
            let (label, marker) = name_over_marker(centre, width, plan.marker);
            let fresh = tried
                .iter()
                .all(|other| other.distance(centre.into()) >= 14.0);
            if !fresh || !space.fits(label.grown(GAP)) || !space.fits(marker) {
                continue;
            }
            tried.push(centre.into());
            let placement = add_spots(space.clone(), label, marker, plan.counter);
            let found = placement.spots.len();
            if found > best.as_ref().map_or(MIN_SPOTS - 1, |best| best.spots.len()) {
                best = Some(placement);
            }
            if found >= ENOUGH_SPOTS || tried.len() >= 24 {
                break;
            }
        }
        best
    })
}

/// The name and the marker as one block around `centre`.
fn name_over_marker(centre: Point, width: u32, marker: Size) -> (Rect, Rect) {
    let block = Rect::around(centre, Size::new(width, LABEL_HEIGHT + marker.height));
    let label = Rect {
        height: LABEL_HEIGHT,
        ..block
    };
    let marker = Rect {
        y: label.bottom(),
        ..Rect::around(centre, marker)
    };
    (label, marker)
}

fn add_spots(mut space: FreeSpace, mut label: Rect, marker: Rect, counter: u32) -> AreaPlacement {
    let bare = space.clone();
    space.take(label);
    space.take(marker.grown(GAP));
    // Stacks gather under the marker, where they hide least.
    let target = Vector::from(marker.centre()) + Vector::new(0.0, 20.0);
    let mut stacks: Vec<Rect> = Vec::new();
    for centre in space.points_near(target) {
        let stack = Rect::around(centre, Size::new(counter, counter));
        if space.fits(stack) {
            space.take(stack.grown(GAP));
            stacks.push(stack);
            if stacks.len() == MAX_SPOTS {
                break;
            }
        }
    }
    // A long name may use whatever room is left beside it.
    while label.width < WIDEST_LABEL {
        let wider = Rect {
            x: label.x - 5,
            width: label.width + 10,
            ..label
        };
        if !bare.fits(wider.grown(GAP)) || stacks.iter().any(|stack| stack.overlaps(wider)) {
            break;
        }
        label = wider;
    }
    AreaPlacement {
        label,
        marker: marker.centre(),
        spots: stacks.into_iter().map(Rect::centre).collect(),
    }
}

//! The ways across a map that explain findings, as the points that the viewer draws.

use std::collections::HashMap;

use liege_rules::{Finding, Path};
use liege_vassal::module::Module;
use serde::Serialize;

use crate::places::locate;
use crate::position::Position;
use crate::timeline::Spot;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Way<'a> {
    frame: usize,
    spot: Spot,
    map: &'a str,
    points: Vec<[i32; 2]>,
    blocked_at: Option<usize>,
    is_sight: bool,
}

/// The ways of the findings that `lead_to` a frame and a spot. The boards are laid as in `end`.
pub fn of<'a>(
    findings: &'a [Finding],
    module: &'a Module,
    end: &Position,
    lead_to: impl Fn(&Finding) -> (Option<usize>, Option<Spot>),
) -> Vec<Way<'a>> {
    let mut known = HashMap::new();
    let mut way = |path: &'a Path, (frame, spot): (Option<usize>, Option<Spot>)| {
        let map = module.maps().iter().find(|it| path.map.matches(&it.name))?;
        let layout = end.layout(module, map);
        let points = path.places.iter().map(|place| {
            let find = || {
                place
                    .languages()
                    .into_iter()
                    .find_map(|it| locate(&layout, place.get(it)))
            };
            known
                .entry((&map.name, place))
                .or_insert_with(find)
                .map(|it| [it.x, it.y])
        });
        Some(Way {
            frame: frame?,
            spot: spot?,
            map: &map.name,
            points: points.collect::<Option<_>>()?,
            blocked_at: path.obstacle.as_ref().map(|it| it.at),
            is_sight: path.cost.is_none(),
        })
    };
    let paths = findings
        .iter()
        .flat_map(|finding| finding.paths.iter().map(move |it| (it, finding)));
    paths
        .filter_map(|(path, finding)| way(path, lead_to(finding)))
        .collect()
}

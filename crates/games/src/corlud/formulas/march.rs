//! Movement from county to county.

use pathfinding::prelude::dijkstra;

use crate::corlud::catalog::schema;
use crate::corlud::law::{Constant, Event, Law};
use crate::corlud::realm::{Area, County, Realm, Unit};

/// Where a march may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Through its side's counties and allies, in this season's weather.
    Friendly,
    /// Through any county, when it is not known who held which.
    Anywhere,
}

impl Law<'_> {
    /// The points that a unit pays to cross one border, unless a storm closes it.
    fn crossing(&self, unit: &Unit, from: &County, to: &County, in_storm: bool) -> Option<i64> {
        let entry = to.terrain.entry.value;
        let is_mountain = entry > self[Constant::MovementPoints].value;
        if in_storm && is_mountain {
            None
        } else if !in_storm && from.has(schema::ROAD) && to.has(schema::ROAD) {
            Some(self[Constant::RoadCost].value)
        } else if is_mountain && unit.id.culture.is_mountaineer {
            Some(self[Constant::MountaineerCost].value)
        } else {
            Some(entry)
        }
    }

    /// The fewest points in which a unit gets from one county to another, if it can.
    pub fn march(
        &self,
        realm: &Realm,
        unit: &Unit,
        [from, to]: [&Area; 2],
        route: Route,
    ) -> Option<i64> {
        let in_storm = route == Route::Friendly && realm.has_event(&unit.owner, Event::STORMS);
        let crossings = |&id: &&str| {
            let here = realm.counties.get(id).filter(|here| {
                route == Route::Anywhere || id == from.id || here.is_open_to(&unit.owner)
            });
            here.into_iter().flat_map(move |here| {
                realm.neighbours(&here.id).filter_map(move |next| {
                    let cost = self.crossing(unit, here, next, in_storm)?;
                    Some((next.id.id.as_str(), cost.max(0)))
                })
            })
        };
        // A county with no marker of its own ends the search, since its cost is unknown.
        let is_end = |&id: &&str| id == to.id || !realm.counties.contains_key(id);
        let (path, cost) = dijkstra(&from.id.as_str(), crossings, is_end)?;
        (*path.last()? == to.id).then_some(cost)
    }
}

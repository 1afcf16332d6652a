//! Movement from county to county.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Constant, Event, Law};
use crate::corlud::figures::schema;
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
        let mut open = BinaryHeap::from([Reverse((0, from.id.as_str()))]);
        let mut done = HashSet::new();
        while let Some(Reverse((spent, id))) = open.pop() {
            if id == to.id {
                return Some(spent);
            }
            let here = realm.counties.get(id)?;
            let may_pass =
                route == Route::Anywhere || id == from.id || here.is_open_to(&unit.owner);
            if done.insert(id) && may_pass {
                open.extend(realm.neighbours(&here.id).filter_map(|next| {
                    let cost = self.crossing(unit, here, next, in_storm)?;
                    Some(Reverse((spent + cost.max(0), next.id.id.as_str())))
                }));
            }
        }
        None
    }
}

//! A game of Corlud that can be carried forward, step by step.
//!
//! A [`Campaign`](super::campaign::Campaign) borrows one state and keeps its flaws for the rules to
//! name. A `Realm` owns its values and holds only what can be read.

mod clock;
mod kind;
mod pieces;
mod stored;

use std::collections::HashSet;

use indexmap::IndexMap;

pub use clock::{Clock, Phase};
pub use kind::{Difference, Kind, Token};
pub use pieces::{Agent, County, KINDS, Leader, Standing, Treasury, Unit, Wizard};
pub use stored::{Shown, Word};

use super::catalog::{self, Ref};
use super::law::Event;

/// A county's place on the map.
pub type Area = Ref<catalog::County>;
pub type Side = Ref<catalog::Side>;

/// Each kind's pieces, by serial.
#[derive(Clone, Debug, Default)]
pub struct Realm {
    pub clock: Clock,
    pub counties: IndexMap<String, County>,
    pub treasuries: IndexMap<String, Treasury>,
    pub units: IndexMap<String, Unit>,
    pub leaders: IndexMap<String, Leader>,
    pub wizards: IndexMap<String, Wizard>,
    pub agents: IndexMap<String, Agent>,
}

/// Runs a block once for each kind, with the pieces of that kind in each of some realms.
macro_rules! for_each_kind {
    ($pieces:tt $block:block) => {
        for_each_kind!(@all [counties treasuries units leaders wizards agents] $pieces $block)
    };
    (@all [$($kind:ident)*] $pieces:tt $block:block) => {{
        $(for_each_kind!(@one $kind $pieces $block);)*
    }};
    (@one $kind:ident ($($name:ident in $realm:expr),*) $block:block) => {{
        $(let $crate::corlud::realm::Realm { $kind: $name, .. } = $realm;)*
        $block
    }};
}
pub(super) use for_each_kind;

impl Realm {
    pub fn county(&self, area: &Area) -> Option<&County> {
        self.counties.get(&area.id)
    }

    pub fn county_mut(&mut self, area: &Area) -> Option<&mut County> {
        self.counties.get_mut(&area.id)
    }

    /// The county in which a piece stands.
    pub fn county_of(&self, token: &Token) -> Option<&County> {
        self.county(token.at.as_ref()?)
    }

    pub fn treasury(&self, side: &Side) -> Option<&Treasury> {
        self.treasuries.values().find(|it| it.owner == *side)
    }

    pub fn treasury_mut(&mut self, side: &Side) -> Option<&mut Treasury> {
        self.treasuries.values_mut().find(|it| it.owner == *side)
    }

    /// The treasuries of the sides that stand so.
    pub fn standing(&self, standing: Standing) -> impl Iterator<Item = &Treasury> {
        self.treasuries
            .values()
            .filter(move |it| it.standing == standing)
    }

    pub fn stands(&self, side: &Side, standing: Standing) -> bool {
        self.standing(standing).any(|it| it.owner == *side)
    }

    pub fn has_event(&self, side: &Side, event: &str) -> bool {
        let rolled: Option<&Ref<Event>> = self.treasury(side).and_then(|it| it.event.as_ref());
        rolled.is_some_and(|rolled| rolled.id == event)
    }

    /// Any piece, with its owner.
    pub fn piece(&self, serial: &str) -> Option<(&Token, &Side)> {
        for_each_kind!((pieces in self) {
            if let Some(piece) = pieces.get(serial) {
                return Some((&piece.token, &piece.owner));
            }
        });
        None
    }

    pub fn live_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.values().filter(|unit| !unit.token.is_fallen)
    }

    pub fn units_in<'a>(&'a self, area: &'a Area) -> impl Iterator<Item = &'a Unit> {
        self.live_units().filter(move |unit| unit.token.is_in(area))
    }

    /// A side's units, without its garrison and levies.
    pub fn field_army<'a>(&'a self, side: &'a Side) -> impl Iterator<Item = &'a Unit> {
        self.live_units()
            .filter(move |unit| unit.owner == *side && !unit.garrison && !unit.levy)
    }

    pub fn counties_of<'a>(&'a self, side: &'a Side) -> impl Iterator<Item = &'a County> {
        self.counties
            .values()
            .filter(move |county| county.owner == *side)
    }

    pub fn neighbours<'a>(&'a self, area: &'a Area) -> impl Iterator<Item = &'a County> {
        area.neighbours
            .iter()
            .filter_map(|id| self.counties.get(id))
    }

    pub fn borders(&self, area: &Area, side: &Side) -> bool {
        self.neighbours(area).any(|county| county.owner == *side)
    }

    /// A side's home county, unless it has lost it.
    pub fn home<'a>(&'a self, side: &'a Side) -> Option<&'a County> {
        self.counties_of(side).find(|county| county.is_home())
    }

    /// Whether no chain of its owner's counties joins it to their home.
    pub fn is_isolated(&self, county: &County) -> bool {
        let mut reached = HashSet::from([&county.id.id]);
        let mut open = vec![county];
        while let Some(next) = open.pop() {
            if next.is_home() {
                return false;
            }
            let own = self
                .neighbours(&next.id)
                .filter(|it| it.owner == county.owner);
            open.extend(own.filter(|it| reached.insert(&it.id.id)));
        }
        true
    }

    /// Whether one of a side's leaders in a county has this ability.
    pub fn has_leader(&self, side: &Side, area: &Area, ability: &str) -> bool {
        let mut present = self
            .leaders
            .values()
            .filter(|leader| leader.owner == *side && leader.token.is_in(area));
        present.any(|leader| leader.abilities().any(|it| it.id == ability))
    }
}

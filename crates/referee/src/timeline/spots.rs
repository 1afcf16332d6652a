//! Finds the point of a map to which a finding or a headline leads.

use std::collections::HashMap;

use liege_rules::{Finding, GameData, Lang, Text};
use liege_vassal::module::Module;
use serde::Serialize;

use super::{Pile, Timeline};
use crate::places::locate;
use crate::position::{OFFBOARD, Piece, Position};

/// A point of a map.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Spot {
    pub map: String,
    pub at: [i32; 2],
}

/// An index of a game's places.
pub struct Spots<'a> {
    timeline: &'a Timeline,
    /// Where a pile first lay in each place, by the place's name.
    places: HashMap<&'a str, Spot>,
    /// The names of the areas and boxes among those places.
    named: Vec<(&'a Text, Spot)>,
}

impl Spot {
    pub fn of_piece(piece: &Piece) -> Option<Self> {
        let (map, at) = (piece.map.clone()?, [piece.x, piece.y]);
        Some(Self { map, at })
    }

    fn of_pile(pile: &Pile) -> Self {
        let (map, at) = (pile.map.clone(), [pile.at.x, pile.at.y]);
        Self { map, at }
    }
}

impl<'a> Spots<'a> {
    pub fn new(timeline: &'a Timeline, data: Option<&'a GameData>) -> Self {
        let mut places = HashMap::new();
        for pile in timeline.spans.iter().map(|it| &it.pile) {
            if let Some(name) = pile.location.as_deref().filter(|&it| it != OFFBOARD) {
                places.entry(name).or_insert_with(|| Spot::of_pile(pile));
            }
        }
        let named = data.into_iter().flat_map(|data| {
            let names = data.maps.keys().flat_map(|map| data.places(map));
            names.filter_map(|(_, name)| Some((name, places.get(name.get(data.language))?.clone())))
        });
        Self {
            timeline,
            named: named.collect(),
            places,
        }
    }

    /// The area or box that a line names last.
    pub fn in_line(&self, line: &str, lang: Lang) -> Option<Spot> {
        let found = self.named.iter().filter_map(|(name, spot)| {
            let (at, name) = line.rmatch_indices(name.get(lang)).next()?;
            let is_word = !line[at + name.len()..].starts_with(char::is_alphanumeric);
            is_word.then_some(((at + name.len(), name.len()), spot))
        });
        found
            .max_by_key(|(end, _)| *end)
            .map(|(_, spot)| spot.clone())
    }

    /// The finding's place, or else where one of its pieces is in `frame` or was just before it.
    pub fn of_finding(
        &self,
        finding: &Finding,
        frame: usize,
        module: &Module,
        end: &Position,
    ) -> Option<Spot> {
        let around = [frame, frame.saturating_sub(1)].map(|it| self.timeline.piles_at(it));
        let piles = around.into_iter().flatten().map(|it| &*it.pile);
        let has_piece = |pile: &&Pile| pile.pieces().any(|it| finding.pieces.contains(&it.id));
        let own = Vec::from_iter(piles.filter(has_piece));
        let named = finding.location.as_deref().and_then(|place| {
            let there = own.iter().find(|it| it.location == finding.location);
            let on_a_grid = || {
                let mut maps = module.maps().iter().filter(|it| it.visible_to.is_none());
                maps.find_map(|map| {
                    let at = locate(&end.layout(module, map), place)?;
                    Some(Spot {
                        map: map.name.clone(),
                        at: [at.x, at.y],
                    })
                })
            };
            let known = there.map(|it| Spot::of_pile(it));
            known
                .or_else(|| self.places.get(place).cloned())
                .or_else(on_a_grid)
        });
        named.or_else(|| Some(Spot::of_pile(own.first()?)))
    }
}

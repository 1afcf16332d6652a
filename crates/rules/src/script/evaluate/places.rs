//! Evaluates what places have, and finds the pieces in and around them.

use super::Evaluator;
use crate::Piece;
use crate::map::{Graph, Node};
use crate::script::RunError;
use crate::script::ast::{Expr, Near, PlaceAttribute, Scalar};
use crate::script::state_access;

/// A map, by its id, with its places.
#[derive(Clone, Copy)]
pub struct OnMap<'a> {
    pub id: &'a str,
    pub graph: &'a Graph,
}

impl<'a> Evaluator<'a> {
    /// The map that has a cell, an area or a point, and its number there.
    pub(super) fn locate(&self, place: &str) -> Option<(OnMap<'a>, Node)> {
        let maps = &self.data.maps;
        let preferred = maps.iter().filter(|(id, _)| Some(id.as_str()) == self.map);
        preferred.chain(maps).find_map(|(id, map)| {
            let graph = map.graph();
            Some((OnMap { id, graph }, graph.node(place)?))
        })
    }

    /// Two places, if one map has both.
    pub(super) fn on_one_map(
        &self,
        [a, b]: &[Expr; 2],
        locals: &mut [Scalar],
    ) -> Result<Option<(OnMap<'a>, [Node; 2])>, RunError> {
        let (a, b) = (self.word(a, locals)?, self.word(b, locals)?);
        Ok(self
            .locate(&a)
            .and_then(|(map, a)| Some((map, [a, map.graph.node(&b)?]))))
    }

    pub(super) fn steps(&self, pair: &[Expr; 2], locals: &mut [Scalar]) -> Result<i32, RunError> {
        let places = self
            .on_one_map(pair, locals)?
            .map_or([None; 2], |(map, pair)| {
                pair.map(|it| Some((map.id, map.graph.id(it))))
            });
        let (steps, searched) = state_access::distance(self.data, places);
        self.spend(searched).map(|()| steps)
    }

    pub(super) fn place_attribute(&self, what: PlaceAttribute, place: &str) -> Scalar {
        match self.locate(place) {
            Some((map, _)) => what.of(&self.data.maps[map.id], place),
            None => what.of_nowhere(),
        }
    }

    /// The pieces in a place or a box, or in a place's neighbours.
    pub(super) fn pieces_near(&self, near: Near, place: &str) -> Vec<&Piece> {
        let (data, located) = (self.data, self.locate(place));
        let ids = match (near, located) {
            (Near::At, _) => vec![place],
            (Near::Around, None) => Vec::new(),
            (Near::Around, Some((map, node))) => map
                .graph
                .neighbours(node)
                .iter()
                .map(|&it| map.graph.id(it))
                .collect(),
        };
        let map = located.map(|(map, _)| map.id);
        let mut pieces: Vec<_> = match (self.pieces, map) {
            (Some(index), Some(map)) if data.maps[map].areas.is_none() => {
                ids.iter().flat_map(|id| index.at(id)).collect()
            }
            _ => self.state.pieces.iter().collect(),
        };
        pieces.retain(|piece| {
            let own = data.place_of(piece);
            own.is_some_and(|(on, id)| ids.contains(&id) && map.is_none_or(|it| it == on))
        });
        pieces
    }
}

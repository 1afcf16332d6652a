//! A game's pieces, read as stones on intersections.

use indexmap::IndexMap;
use liege_rules::{Finding, GameData, Grid, Piece, State};

use super::{Colour, Point, rules};
use crate::row_ref::RowRef;

/// A stone that lies on an intersection.
#[derive(Clone, Debug)]
pub struct Stone {
    /// Vassal's id of the instance.
    pub id: String,
    pub colour: Colour,
    pub point: Point,
}

impl Stone {
    pub fn of(data: &GameData, piece: &Piece) -> Option<Self> {
        let side = RowRef::of_piece(data, piece, "stone")?.one_of("side")?;
        let location = piece.location.as_deref()?;
        Some(Self {
            id: piece.id.clone(),
            colour: Colour::from_id(side.id)?,
            point: grid_under(data, piece)?.find(location)?,
        })
    }
}

fn grid_under<'d>(data: &'d GameData, piece: &Piece) -> Option<&'d Grid> {
    data.map_of(piece)?.1.grid.as_ref()
}

/// The board that the game is played on.
pub fn grid<'d>(data: &'d GameData, state: &State) -> Option<&'d Grid> {
    let laid = state.pieces.iter().filter_map(|it| grid_under(data, it));
    laid.chain(data.maps.values().flat_map(|map| &map.grid))
        .next()
}

pub fn crowded_points(data: &GameData, state: &State) -> Vec<Finding> {
    let mut points = IndexMap::<Point, Vec<&Piece>>::new();
    for piece in &state.pieces {
        if let Some(stone) = Stone::of(data, piece) {
            points.entry(stone.point).or_default().push(piece);
        }
    }
    let crowded = points.values().filter(|stones| stones.len() > 1);
    crowded.map(|stones| rules::occupied(stones)).collect()
}

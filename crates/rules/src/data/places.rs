//! Look-ups of a game's places, and of where a piece is.

use super::GameData;
use crate::{Grid, MapData, Piece, Text};

impl GameData {
    /// The ids and names of a map's areas, points and boxes: all its places but the cells of a grid.
    pub fn places(&self, map: &str) -> impl Iterator<Item = (&str, &Text)> + use<'_> {
        let map = self.maps.get(map);
        let areas = map.and_then(|map| self.tables.get(map.areas.as_ref()?));
        let areas = areas
            .into_iter()
            .flat_map(|table| &table.rows)
            .map(|(id, row)| (id, &row.name));
        areas
            .chain(map.into_iter().flat_map(|map| &map.boxes))
            .map(|(id, name)| (id.as_str(), name))
    }

    /// The id of every place on a map.
    pub fn place_ids(&self, map: &str) -> Vec<String> {
        let grid = self.maps.get(map).and_then(|map| map.grid.as_ref());
        let named = self.places(map).map(|(id, _)| id.to_owned());
        grid.into_iter()
            .flat_map(Grid::names)
            .chain(named)
            .collect()
    }

    /// What players call a place, if the map has it.
    pub fn place_name(&self, map: &str, id: &str) -> Option<Text> {
        let named = self.places(map).find(|(place, _)| *place == id);
        let cell = || self.maps.get(map)?.has_cell(id).then(|| id.into());
        named.map(|(_, name)| name.clone()).or_else(cell)
    }

    /// The id of the first map that has a place.
    pub fn map_with(&self, place: &str) -> Option<&str> {
        let mut maps = self.maps.iter();
        let (id, _) = maps
            .find(|(_, map)| map.boxes.contains_key(place) || map.graph().node(place).is_some())?;
        Some(id)
    }

    /// The number or the row of each space of a track, with the space's id.
    pub fn spaces(&self, track: &str) -> impl Iterator<Item = (&str, &str)> {
        let shared = self.maps.values().filter(|map| map.copy_of.is_none());
        let ids = shared.flat_map(|map| map.boxes.keys());
        ids.filter_map(move |id| Some((id.strip_prefix(track)?.strip_prefix('-')?, id.as_str())))
    }

    /// The map that a piece is on, and its id.
    pub fn map_of(&self, piece: &Piece) -> Option<(&str, &MapData)> {
        let name = piece.map.as_ref()?;
        let laid = piece.board.iter();
        let laid = laid.filter_map(|board| self.maps.get_key_value(board));
        let is_there = |map: &MapData| {
            map.boards.is_empty()
                || piece
                    .board
                    .as_ref()
                    .is_some_and(|it| map.boards.contains(it))
                    && piece.location.as_deref().is_some_and(|it| map.has_cell(it))
        };
        let (id, map) = laid
            .chain(&self.maps)
            .find(|(_, map)| map.name.matches(name) && is_there(map))?;
        Some((id, map))
    }

    /// The ids of the map and the place where a piece is.
    pub fn place_of<'a>(&'a self, piece: &'a Piece) -> Option<(&'a str, &'a str)> {
        let ((id, map), location) = (self.map_of(piece)?, piece.location.as_deref()?);
        let named = self.places(id).find(|(_, name)| name.matches(location));
        let cell = || map.has_cell(location).then_some(location);
        Some((id, named.map(|(place, _)| place).or_else(cell)?))
    }
}

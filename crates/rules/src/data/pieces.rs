//! Look-ups of a piece's name, side and area in a game's tables.

use super::{FieldType, GameData, SIDES, TYPED_NAME};
use crate::{Piece, Text};

impl GameData {
    /// The id of a piece's side: its field `owner` or `side`, or else its first that holds a side.
    pub fn side_of<'p>(&self, piece: &'p Piece) -> Option<&'p str> {
        let fields = &self.tables.get(piece.kind()?)?.fields;
        let sided = fields
            .iter()
            .filter(|(_, field)| matches!(&field.holds, FieldType::OneOf(table) if table == SIDES));
        let (field, _) = sided.min_by_key(|(id, _)| !["owner", "side"].contains(&id.as_str()))?;
        piece.property(field).filter(|side| !side.is_empty())
    }

    /// A piece's name in each language: the one that a player typed, or its row's, or else the one
    /// that the save gives it.
    pub fn piece_name(&self, piece: &Piece) -> Text {
        let kind = piece.kind().and_then(|id| self.tables.get(id));
        let typed = piece.property(TYPED_NAME).filter(|it| !it.is_empty());
        if let Some(typed) = typed.filter(|_| kind.is_some_and(|it| it.renames)) {
            return typed.into();
        }
        let row = kind.and_then(|kind| kind.rows.get(piece.property("id")?));
        row.map_or_else(|| piece.name.as_str().into(), |row| row.name.clone())
    }

    /// A piece's name, with its number if it has one.
    pub fn numbered_name(&self, piece: &Piece) -> Text {
        let kind = piece.kind().and_then(|id| self.tables.get(id));
        let name = self.piece_name(piece);
        match kind.and_then(|it| piece.property(it.numbered_by.as_ref()?)) {
            None | Some("" | "0") => name,
            Some(number) => Text::each(|lang| format!("{} {number}", name.get(lang))),
        }
    }

    /// A piece's name, with its number and its side if there can be several like it.
    pub fn piece_title(&self, piece: &Piece) -> Text {
        let kind = piece.kind().and_then(|id| self.tables.get(id));
        let side = self
            .side_of(piece)
            .filter(|_| !kind.is_some_and(|it| it.is_unique));
        let name = self.numbered_name(piece);
        match side.map(|side| self.side_name(side)) {
            Some(side) => Text::each(|lang| format!("{} ({})", name.get(lang), side.get(lang))),
            None => name,
        }
    }

    /// A side's name in each language, or its id if the game has no such side.
    pub fn side_name(&self, id: &str) -> Text {
        let row = self.tables.get(SIDES).and_then(|sides| sides.rows.get(id));
        row.map_or_else(|| id.into(), |row| row.name.clone())
    }

    /// The id of the area that a piece stands for, if it is the marker of one.
    pub fn area_of<'p>(&self, piece: &'p Piece) -> Option<&'p str> {
        let kind = piece.kind()?;
        let mut maps = self.maps.values();
        maps.any(|map| map.areas.as_deref() == Some(kind))
            .then(|| piece.property("id"))?
    }
}

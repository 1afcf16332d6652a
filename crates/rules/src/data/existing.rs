//! How the rules recognise the pieces of a module that was made in Vassal's editor.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{FieldType, GameData};
use crate::Piece;
use crate::properties::SERIAL;

/// A kind whose pieces are the module's own, and so have no `kind` or `id` property.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExistingKind {
    /// The id of each piece's row, by the id of the piece's slot.
    pub rows_by_gpid: IndexMap<String, String>,
    /// The same by the piece's name, for one whose slot has no id, or has changed it.
    pub rows_by_name: IndexMap<String, String>,
    /// For each field that is read from the piece, a property's name or an expression in braces.
    pub sources: IndexMap<String, String>,
}

impl GameData {
    /// Gives a piece of an existing kind the properties that a generated one has: its `kind`, its `id`
    /// and its fields. `evaluate` works out an expression of Vassal's on the piece.
    pub fn recognise(
        &self,
        piece: &mut Piece,
        gpid: &str,
        zone: Option<&str>,
        evaluate: impl Fn(&str, &Piece) -> Option<String>,
    ) {
        // A zone that no map has may give a piece the name of a place that one does have.
        let mut maps = self
            .maps
            .values()
            .filter(|it| {
                piece
                    .board
                    .as_ref()
                    .is_some_and(|board| it.boards.contains(board))
            })
            .peekable();
        if maps.peek().is_some()
            && zone.is_some_and(|zone| {
                maps.all(|it| !it.zones.is_empty() && it.zones.iter().all(|it| it != zone))
            })
        {
            piece.board = Some(String::new());
        }
        let kinds = || self.existing.iter();
        let by_gpid = kinds().find_map(|(id, kind)| Some((id, kind, kind.rows_by_gpid.get(gpid)?)));
        let found = by_gpid.or_else(|| {
            kinds().find_map(|(id, kind)| Some((id, kind, kind.rows_by_name.get(&piece.name)?)))
        });
        let Some((id, kind, row_id)) = found else {
            // The module may have a property of its own that is called `kind`.
            if piece
                .kind()
                .is_some_and(|it| self.existing.contains_key(it))
            {
                piece.properties.remove("kind");
            }
            return;
        };
        let Some((table, row)) = self
            .tables
            .get(id)
            .and_then(|it| Some((it, it.rows.get(row_id)?)))
        else {
            return;
        };
        let values = table.fields.iter().map(|(name, field)| {
            let read = kind
                .sources
                .get(name)
                .and_then(|source| match source.starts_with('{') {
                    true => evaluate(source, piece),
                    false => piece.property(source).map(str::to_owned),
                });
            let read = read.and_then(|it| self.as_value_of(&field.holds, it.trim()));
            (
                name.clone(),
                read.or_else(|| Some(row.values.get(name)?.to_string()))
                    .unwrap_or_default(),
            )
        });
        let values = Vec::from_iter(values);
        piece.properties.remove(SERIAL);
        piece.properties.extend(values);
        piece.properties.extend([
            ("kind".to_owned(), id.clone()),
            ("id".to_owned(), row_id.clone()),
        ]);
    }

    /// A property's text as a field of this type holds it, if it can.
    pub fn as_value_of(&self, holds: &FieldType, text: &str) -> Option<String> {
        match holds {
            FieldType::Number { .. } => Some(text.parse::<i32>().ok()?.to_string()),
            FieldType::Flag => Some((!matches!(text, "" | "false" | "0")).to_string()),
            FieldType::OneOf(table) => {
                let mut rows = self.tables.get(table)?.rows.iter();
                Some(
                    rows.find(|(id, row)| *id == text || row.name.matches(text))?
                        .0
                        .clone(),
                )
            }
            _ => Some(text.to_owned()),
        }
    }
}

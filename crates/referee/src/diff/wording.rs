//! Names pieces, places and values in the game's own words.

use liege_rules::{FieldType, GameData, Table, Text, say};
use liege_vassal::plain_text;

use super::outline::transition;
use crate::change::{Place, ValueChange};
use crate::places::source_places;
use crate::position::Piece;

/// The source of names for a diff. With no `data`, as for a module that Liege did not build,
/// Vassal's names are used.
pub struct Wording<'a> {
    pub data: Option<&'a GameData>,
    /// The map whose name is left out of place names.
    pub main_map: Option<&'a String>,
}

impl Wording<'_> {
    fn kind_of(&self, piece: &Piece) -> Option<&Table> {
        self.data?.tables.get(piece.properties.get("kind")?)
    }

    /// The piece's name, and its side if the game says which field holds that.
    pub fn piece(&self, piece: &Piece) -> Text {
        let side = self.data.and_then(|data| {
            let mut rules_piece = liege_rules::Piece::default();
            rules_piece.properties.clone_from(&piece.properties);
            let side = data.side_of(&rules_piece)?.to_owned();
            Some(self.value(
                &FieldType::OneOf(liege_rules::SIDES.to_owned()),
                Some(&side),
            ))
        });
        let name = self.name(piece);
        match side {
            Some(side) => Text::each(|lang| format!("{} ({})", name.get(lang), side.get(lang))),
            None => name,
        }
    }

    /// The piece and where it is, unless it is the marker of that very place.
    pub fn piece_and_place(&self, piece: &Piece) -> Text {
        if piece.location.as_ref() == Some(&piece.name) {
            return self.piece(piece);
        }
        say!(
            "{piece} at {place}",
            "{piece} en {place}",
            piece = self.piece(piece),
            place = self.place(&Place::of(piece))
        )
    }

    fn name(&self, piece: &Piece) -> Text {
        let row = self
            .kind_of(piece)
            .and_then(|kind| kind.rows.get(piece.properties.get("id")?));
        match row
            .map(|row| &row.name)
            .filter(|name| name.matches(&piece.name))
        {
            Some(name) => name.clone(),
            None if piece.concealed => say!("a hidden piece", "una ficha oculta"),
            None => piece.title(),
        }
    }

    pub fn place(&self, place: &Place) -> Text {
        let Some(map) = &place.map else {
            return say!("no map", "ningún mapa");
        };
        let spot = place.label();
        let source = self
            .data
            .and_then(|data| Some((data, data.maps.values().find(|it| it.name.matches(map))?)));
        let name = source.and_then(|(data, source)| {
            source_places(data, source).find(|(_, name)| name.matches(&spot))
        });
        let spot = name.map_or_else(|| spot.into(), |(_, name)| name.clone());
        if Some(map) == self.main_map {
            return spot;
        }
        let map = source.map_or_else(|| map.as_str().into(), |(_, source)| source.name.clone());
        say!("{spot} on {map}", "{spot} en {map}", spot = spot, map = map)
    }

    /// Describes the changes to a piece's properties, leaving out redundant ones.
    pub fn changes(&self, piece: &Piece, changes: &[ValueChange]) -> Vec<Text> {
        let Some(kind) = self.kind_of(piece) else {
            return changes
                .iter()
                .filter(|change| !is_redundant(&change.name, changes))
                .map(raw_change)
                .collect();
        };
        let worded = changes.iter().filter_map(|change| {
            let field = kind.fields.get(&change.name)?;
            let [before, after] = [&change.before, &change.after]
                .map(|value| self.value(&field.holds, value.as_deref()));
            Some(transition(&field.name, &before, &after))
        });
        let others = changes.iter().filter(|change| {
            !kind.fields.contains_key(&change.name) && !is_redundant(&change.name, changes)
        });
        worded.chain(others.map(raw_change)).collect()
    }

    fn value(&self, holds: &FieldType, value: Option<&str>) -> Text {
        let value = value.unwrap_or_default();
        let row = |table| self.data?.tables.get(table)?.rows.get(value);
        match (holds, value) {
            (FieldType::Flag, "true") => say!("yes", "sí"),
            (FieldType::Flag, "false") => say!("no", "no"),
            (FieldType::OneOf(table), _) => {
                row(table).map_or_else(|| value.into(), |row| row.name.clone())
            }
            _ => value.into(),
        }
    }
}

/// Describes a change by Vassal's own property name and values.
pub fn raw_change(change: &ValueChange) -> Text {
    let values = [&change.before, &change.after].map(|it| it.as_deref().unwrap_or_default());
    let [before, after] = match values.map(plain_text) {
        // A label may change in its colour alone.
        [before, after] if before == after => values.map(|value| Text::from(value.trim())),
        words => words.map(|words| Text::from(&*words)),
    };
    transition(&change.name.as_str().into(), &before, &after)
}

/// Whether another of the `changes` already describes this property's. A layer or rotation has
/// several properties that change together, and only the plainest is shown.
fn is_redundant(name: &str, changes: &[ValueChange]) -> bool {
    const PLAINEST_FIRST: [&str; 6] = ["Name", "Active", "Level", "Image", "Facing", "Degrees"];
    if name == "PieceName" {
        return changes.len() > 1;
    }
    let Some((stem, suffix)) = name
        .rsplit_once('_')
        .filter(|(_, suffix)| PLAINEST_FIRST.contains(suffix))
    else {
        return false;
    };
    let mut plainer = PLAINEST_FIRST
        .iter()
        .take_while(|plainer| **plainer != suffix);
    plainer.any(|plainer| {
        changes
            .iter()
            .any(|change| change.name == format!("{stem}_{plainer}"))
    })
}

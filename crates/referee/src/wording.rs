//! Names pieces, places and values in the game's own words.

use std::collections::BTreeMap;

use liege_picture::Color;
use liege_rules::{Field, FieldType, GameData, SIDES, Table, Text, Value, say};
use liege_vassal::plain_text;

use crate::change::Place;
use crate::places::source_places;
use crate::position::Piece;

/// The source of names for a diff, a digest or a replay. With no `data`, as for a module that Liege did not build,
/// Vassal's names are used.
pub struct Wording<'a> {
    pub data: Option<&'a GameData>,
    /// The map whose name is left out of place names.
    pub main_map: Option<&'a String>,
}

impl Wording<'_> {
    pub fn kind_of(&self, piece: &Piece) -> Option<&Table> {
        self.data?.tables.get(piece.properties.get("kind")?)
    }

    /// The piece's name, and its side if the game says which field holds that.
    pub fn piece(&self, piece: &Piece) -> Text {
        let side = self
            .data
            .and_then(|data| Some(data.side_name(data.side_of(&piece.for_tables())?)));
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

    pub fn name(&self, piece: &Piece) -> Text {
        let data = self.data.filter(|_| self.kind_of(piece).is_some());
        let name = data.map(|data| data.numbered_name(&piece.for_tables()));
        match name.filter(|name| name.matches(&piece.name) && !piece.name.is_empty()) {
            Some(name) => name,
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

    /// The piece's values with their names, for a player who asks about it.
    pub fn fields(&self, piece: &Piece) -> Vec<[Text; 2]> {
        let Some(kind) = self.kind_of(piece) else {
            let all = piece
                .properties
                .iter()
                .filter(|(name, _)| !name.ends_with("_Image"));
            // A value that is meant for the chat has tags, but none to say that it is HTML.
            let all = all.map(|(name, value)| match value.contains("</") {
                true => (name, plain_text(&format!("<html>{value}")).into_owned()),
                false => (name, plain_text(value).into_owned()),
            });
            let shown = all.filter(|(_, value)| !value.is_empty());
            return shown
                .map(|(name, value)| [name.as_str().into(), (&*value).into()])
                .collect();
        };
        let row = piece.properties.get("id").and_then(|id| kind.rows.get(id));
        let shown = players_fields(kind).filter_map(|(id, field)| {
            let printed = row.and_then(|row| row.values.get(id));
            let held = piece.properties.get(id).cloned();
            let value = match (&field.holds, printed) {
                (FieldType::Color | FieldType::Image, _) => return None,
                (_, Some(Value::Text(text))) if !field.changes => text.clone(),
                (holds, _) => {
                    let value = held.or(printed.map(Value::to_string));
                    self.value(
                        holds,
                        Some(&value.filter(|it| !matches!(&**it, "" | "false"))?),
                    )
                }
            };
            Some([field.name.clone(), value])
        });
        shown.collect()
    }

    pub fn value(&self, holds: &FieldType, value: Option<&str>) -> Text {
        let value = value.unwrap_or_default();
        let row = |table| self.data?.tables.get(table)?.rows.get(value);
        match (holds, value) {
            (FieldType::Flag, "true") => say!("yes", "sí"),
            (FieldType::Flag, "false") => say!("no", "no"),
            (FieldType::OneOf(table), _) => {
                row(table).map_or_else(|| value.into(), |row| row.name.clone())
            }
            (FieldType::AnyOf(table), _) => {
                let one = FieldType::OneOf(table.clone());
                joined(value.split(' ').map(|id| self.value(&one, Some(id))), ", ")
            }
            _ => value.into(),
        }
    }
}

/// A kind's fields, less its scripts' bookkeeping: those that change and have no name, where others have one.
pub fn players_fields(kind: &Table) -> impl Iterator<Item = (&String, &Field)> {
    let is_unnamed = |(id, field): &(&String, &Field)| field.name == id.as_str().into();
    let mut changing = kind.fields.iter().filter(|(_, field)| field.changes);
    let has_names = changing.any(|it| !is_unnamed(&it));
    let fields = kind.fields.iter();
    fields.filter(move |it| !(has_names && it.1.changes && is_unnamed(it)))
}

/// The colour of the side with this id, or grey if there is none.
pub fn side_color(data: &GameData, side: Option<&str>) -> Color {
    let row = side.and_then(|id| data.tables.get(SIDES)?.rows.get(id));
    let color = row.and_then(|row| Color::of_html(row.values.get("color")?.word()?));
    color.unwrap_or(Color([0x6f, 0x6a, 0x60, u8::MAX]))
}

/// Texts in a row, with `separator` between them.
pub fn joined(texts: impl IntoIterator<Item = Text>, separator: &str) -> Text {
    let texts = Vec::from_iter(texts);
    Text::each(|lang| Vec::from_iter(texts.iter().map(|it| it.get(lang))).join(separator))
}

/// The map with the most pieces.
pub fn busiest_map<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Option<&'a String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for map in pieces.filter_map(|piece| piece.map.as_ref()) {
        *counts.entry(map).or_default() += 1;
    }
    Some(counts.into_iter().max_by_key(|&(_, count)| count)?.0)
}

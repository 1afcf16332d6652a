//! Reads and changes a game's state for scripts: pieces by serial, and places and turns by id.

use std::cell::RefCell;
use std::collections::BTreeMap;

use foldhash::HashMap;
use smol_str::SmolStr;

use super::ast::{Audited, PieceAttribute, PlaceAttribute, Scalar, Type};
use crate::{FieldType, GameData, Piece, State, Value};

/// The id by which a rule refers to a piece. For a piece with `start_at` that is its row's id, even
/// where no script gave it a serial.
pub fn handle<'p>(data: &GameData, piece: &'p Piece) -> &'p str {
    let kind = piece.kind().and_then(|id| data.tables.get(id));
    let row = piece
        .property("id")
        .filter(|_| kind.is_some_and(|kind| kind.is_unique));
    row.unwrap_or(piece.serial())
}

/// The number in a piece's serial.
pub fn number(piece: &Piece) -> Option<i32> {
    piece.serial().strip_prefix('#')?.parse().ok()
}

/// A piece's place in the order in which `for` and `first` take the pieces of its kind.
pub fn rank(kind: &crate::Table, piece: &Piece) -> Option<usize> {
    if kind.is_unique {
        kind.rows.get_index_of(piece.property("id")?)
    } else {
        number(piece)?.try_into().ok()
    }
}

/// The index of the piece with this serial. Scripts read pieces far more often than they add or remove
/// them, so the last index of each is cached. A cached index is always checked, so any state may use
/// the cache.
pub fn position(state: &State, wanted: &str) -> Option<usize> {
    thread_local!(static GUESSES: RefCell<HashMap<SmolStr, usize>> = RefCell::default());
    if wanted.is_empty() {
        return None;
    }
    let is_wanted = |piece: &Piece| piece.serial() == wanted;
    GUESSES.with_borrow_mut(|guesses| {
        let guess = guesses.get(wanted).copied();
        guess
            .filter(|&at| state.pieces.get(at).is_some_and(is_wanted))
            .or_else(|| {
                let at = state.pieces.iter().position(is_wanted)?;
                guesses.insert(wanted.into(), at);
                Some(at)
            })
    })
}

pub fn find<'s>(state: &'s State, wanted: &str) -> Option<&'s Piece> {
    state.pieces.get(position(state, wanted)?)
}

pub fn read(data: &GameData, kind: &str, piece: Option<&Piece>, what: &PieceAttribute) -> Scalar {
    let property = |name| {
        piece
            .and_then(|piece| piece.property(name))
            .unwrap_or_default()
    };
    let word = |word: Option<&str>| Scalar::Word(word.unwrap_or_default().into());
    match what {
        PieceAttribute::Field(field) => {
            let holds = &data.tables[kind].fields[field].holds;
            match (holds, piece.and_then(|it| it.properties.shared(field))) {
                (FieldType::OneOf(_), Some(id)) => Scalar::Word(id.clone()),
                (_, text) => Scalar::of_property(holds, text.map_or("", |it| it)),
            }
        }
        // The evaluator has looked in the audit's memory already.
        PieceAttribute::Audited(Audited::Remembered(name)) => {
            Scalar::empty(&data.audit.kinds[kind].remembers[name].holds)
        }
        PieceAttribute::Audited(Audited::Column) => {
            let place = piece.and_then(|piece| data.place_of(piece));
            let cell = place.map(|(map, place)| PlaceAttribute::Column.of(&data.maps[map], place));
            cell.unwrap_or(Scalar::Number(0))
        }
        PieceAttribute::Number => Scalar::Number(piece.and_then(number).unwrap_or_default()),
        PieceAttribute::Terrain => word(
            piece
                .and_then(|piece| data.place_of(piece))
                .and_then(|(map, place)| data.maps[map].terrain(place)),
        ),
        PieceAttribute::Hidden => Scalar::Flag(property(crate::HIDDEN) == "true"),
        PieceAttribute::Row => word(Some(property("id"))),
        PieceAttribute::Map => word(piece.and_then(|piece| Some(data.map_of(piece)?.0))),
        PieceAttribute::X => Scalar::Number(piece.map_or(0, |piece| piece.x)),
        PieceAttribute::Y => Scalar::Number(piece.map_or(0, |piece| piece.y)),
        PieceAttribute::Place => word(
            piece
                .and_then(|piece| data.place_of(piece))
                .map(|(_, id)| id),
        ),
    }
}

/// A piece with its row's values, off every map and with no serial yet.
pub fn new_piece(data: &GameData, kind: &str, id: &str) -> Option<Piece> {
    let table = data.tables.get(kind)?;
    let row = table.rows.get(id)?;
    let name = row.name.get(data.language);
    let fields = table.fields.keys().map(|field| {
        (
            field.clone(),
            row.values
                .get(field)
                .map(Value::to_string)
                .unwrap_or_default(),
        )
    });
    let own = [("kind", kind), ("id", id), ("name", name)]
        .map(|(key, value)| (key.to_owned(), value.to_owned()));
    Some(Piece {
        name: name.to_owned(),
        properties: fields.chain(own).collect(),
        ..Piece::default()
    })
}

pub fn turn(data: &GameData, properties: &BTreeMap<String, String>, level: &str) -> Scalar {
    let value = properties.get(level).map_or("", String::as_str);
    match &data.turn[level] {
        None => Scalar::Number(value.parse().unwrap_or(1)),
        Some(table) => {
            let rows = &data.tables[table].rows;
            let row = rows
                .iter()
                .find(|(id, row)| *id == value || row.name.matches(value))
                .or(rows.first());
            Scalar::Word(row.map(|(id, _)| id.into()).unwrap_or_default())
        }
    }
}

pub fn advance(data: &GameData, properties: &mut BTreeMap<String, String>) {
    let mut carry = true;
    for (level, steps) in data.turn.iter().rev() {
        let value = match (turn(data, properties, level), steps) {
            (Scalar::Word(id), Some(table)) => {
                let rows = &data.tables[table].rows;
                let next = rows.get_index_of(&*id).unwrap_or_default() + usize::from(carry);
                carry = next == rows.len();
                rows.get_index(if carry { 0 } else { next })
                    .map_or("", |(_, row)| row.name.get(data.language))
                    .to_owned()
            }
            (Scalar::Number(number), _) => number
                .saturating_add(std::mem::take(&mut carry).into())
                .to_string(),
            _ => continue,
        };
        properties.insert(level.clone(), value);
    }
}

/// The distance, or the cost, between two places that no path joins.
pub const UNREACHABLE: i32 = 9999;

/// The steps between two places, each with its map, and about how many were searched to find that.
pub fn distance(data: &GameData, places: [Option<(&str, &str)>; 2]) -> (i32, usize) {
    match places {
        [Some((map, from)), Some((other, to))] if map == other => {
            let map = &data.maps[map];
            let steps = map.distance(from, to).map_or(UNREACHABLE, u32::cast_signed);
            let area = (steps.unsigned_abs() as usize).saturating_pow(2);
            (steps, area.min(map.links.len()))
        }
        _ => (UNREACHABLE, 0),
    }
}

/// Whether a piece is on this map, or on any side's copy of it.
pub fn is_on(data: &GameData, piece: &Piece, map: &str) -> bool {
    data.map_of(piece)
        .is_some_and(|(id, own)| id == map || own.copy_of.as_deref() == Some(map))
}

/// The type of this map's places in a rule.
pub fn place_type(data: &GameData, map: &str) -> Type {
    data.maps
        .get(map)
        .and_then(|map| map.areas.clone())
        .map_or(Type::Word, Type::Row)
}

/// The type of this map's terrain in a rule. With no map, that of the first map with a table of
/// terrains.
pub fn terrain_type(data: &GameData, map: Option<&str>) -> Type {
    let mut maps = data
        .maps
        .iter()
        .filter(|(id, _)| map.is_none_or(|map| map == *id));
    maps.find_map(|(_, map)| map.terrains.clone())
        .map_or(Type::Word, Type::Row)
}

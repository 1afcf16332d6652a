//! The record that `disclose` writes. It makes a hidden piece public, so that anyone can replay the
//! step that reads a secret order.

use super::{SERIAL, state_access};
use crate::{GameData, Piece, Record};

pub(super) const RECORD: &str = "disclose";
/// The record's first keys. Those of the piece's fields follow.
pub(super) const KEYS: [&str; 5] = ["piece", "kind", "row", "map", "place"];
const FIELD_PREFIX: &str = "field.";

pub(super) fn field_key(field: &str) -> String {
    format!("{FIELD_PREFIX}{field}")
}

/// The serial of the piece that a record discloses, if it is such a record.
pub fn serial(record: &Record) -> Option<&str> {
    let is_one = record.what == RECORD && record.values.keys().take(KEYS.len()).eq(KEYS);
    record.get("piece").filter(|_| is_one)
}

/// The piece as the record describes it.
pub(crate) fn piece(data: &GameData, record: &Record) -> Option<Piece> {
    let serial = serial(record)?;
    let mut piece = state_access::new_piece(data, record.get("kind")?, record.get("row")?)?;
    serial.clone_into(&mut piece.id);
    piece.properties.insert(SERIAL, serial);
    for (key, value) in &record.values {
        let field = key.strip_prefix(FIELD_PREFIX);
        (piece.properties).extend(field.map(|field| (field.to_owned(), value.clone())));
    }
    let (id, map) = data.maps.get_key_value(record.get("map")?)?;
    let place = record.get("place");
    let named = data.places(id).find(|(id, _)| Some(*id) == place);
    let named = named.map(|(_, name)| name.get(data.language));
    piece.map = Some(map.name.get(data.language).to_owned());
    piece.board = Some(id.clone());
    piece.location = named.or(place).map(str::to_owned);
    Some(piece)
}

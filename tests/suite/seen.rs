//! A snapshot of a game in the real Vassal engine's memory, against which exports are checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The part of an export that the engine can confirm.
#[derive(Debug, Serialize, Deserialize)]
pub struct Seen {
    pub properties: BTreeMap<String, String>,
    pub pieces: Vec<VisiblePiece>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VisiblePiece {
    pub id: String,
    pub name: String,
    pub map: Option<String>,
    pub x: i32,
    pub y: i32,
    pub location: Option<String>,
    pub properties: BTreeMap<String, String>,
}

/// Asserts that the export has exactly these pieces, and agrees on every property in the snapshot.
#[track_caller]
pub fn assert_exported(export: &serde_json::Value, seen: &Seen) {
    let mut export = Seen::deserialize(export).expect("an export");
    assert!(!seen.pieces.is_empty());
    assert_eq!(export.pieces.len(), seen.pieces.len(), "pieces");
    for piece in &seen.pieces {
        let exported = export
            .pieces
            .iter_mut()
            .find(|exported| exported.id == piece.id);
        let exported = exported.unwrap_or_else(|| panic!("the export lacks {piece:?}"));
        exported
            .properties
            .retain(|name, _| piece.properties.contains_key(name));
        assert_eq!(exported, piece, "the export, then Vassal");
    }
    export
        .properties
        .retain(|name, _| seen.properties.contains_key(name));
    assert_eq!(
        export.properties, seen.properties,
        "the export, then Vassal"
    );
}

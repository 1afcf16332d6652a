//! Reads how a scenario opens: its briefing, its first view, and the sides that take part.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, IdEntry, Node, Reader, Section};
use liege_rules::say;
use liege_rules::suggest::suggest;

use super::maps;
use super::origins::Origins;
use crate::game::{Game, Opening};

/// Reads the keys that a scenario and each of its sides share.
pub fn read(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    board: Option<&str>,
    game: &Game,
    origins: &Origins,
) -> Opening {
    let at = section.get("opens_at");
    let place = at.and_then(|at| maps::place_on_main_map(reader, at, board, game, origins));
    Opening {
        briefing: section.text(reader, "briefing"),
        centre: place.map(|place| place.anchor),
    }
}

/// Reads a scenario's `sides`.
pub fn of_sides(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    board: Option<&str>,
    game: &Game,
    origins: &Origins,
) -> IndexMap<String, Opening> {
    let playable = Vec::from_iter(game.playable_sides().map(|(id, _)| id));
    let mut sides = IndexMap::new();
    for IdEntry { id, key, node } in reader.named(node) {
        if !playable.contains(&id) {
            let message = say!(
                "`{id}` is not a side that a player takes",
                "`{id}` no es un bando que lleve un jugador"
            );
            let hint = suggest(id, playable.iter().copied());
            reader.error(ErrorCode::DanglingReference, key, message, hint);
        } else if let Some(section) = reader.section(node, &["briefing", "opens_at"]) {
            sides.insert(id.to_owned(), read(reader, &section, board, game, origins));
        }
    }
    sides
}

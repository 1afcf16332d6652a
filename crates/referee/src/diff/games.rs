//! Compares two positions of a game: moves, changes, arrivals and losses.

use std::collections::BTreeSet;

use liege_rules::{GameData, Player, Text, say};

use super::outline::{Outline, OutlineEntry, transition};
use super::pairing::Pairing;
use super::values::{piece_changes, raw_change};
use crate::change::{PieceChange, Place, value_changes};
use crate::position::{Board, Piece, Position, Properties};
use crate::wording::{Wording, busiest_map};

/// Lists the differences between two positions. `data`, if there is any, supplies the game's own
/// names for pieces, places and values.
pub fn between_games(old: &Position, new: &Position, data: Option<&GameData>) -> Outline {
    let wording = Wording {
        data,
        main_map: busiest_map(old.pieces.iter().chain(&new.pieces)),
    };
    let piece_and_place = |piece: &Piece| wording.piece_and_place(piece);
    let pieces = pair(old, new);
    let (mut moves, mut changes) = (Vec::new(), Vec::new());
    for &(before, after) in &pieces.kept {
        let (from, to) = (Place::of(before), Place::of(after));
        // Nudging a piece within its hex or area is no move.
        if from.map != to.map || from.label() != to.label() {
            moves.push(transition(
                &wording.piece(after),
                &wording.place(&from),
                &wording.place(&to),
            ));
        }
        let Some(change) = PieceChange::between(Some(before), Some(after)) else {
            continue;
        };
        let renamed = change
            .was
            .map(|was| transition(&say!("name", "nombre"), &was.into(), &change.name.into()));
        let details: Vec<_> = renamed
            .into_iter()
            .chain(piece_changes(&wording, after, &change.properties))
            .collect();
        changes.extend((!details.is_empty()).then(|| OutlineEntry {
            line: piece_and_place(after),
            details,
        }));
    }

    let mut outline = Outline::default();
    outline.section(say!("Game", "Partida"), other_changes(old, new));
    outline.section(say!("Moves", "Movimientos"), moves);
    outline.section(say!("Changes", "Cambios"), changes);
    outline.section(
        say!("Arrivals", "Llegadas"),
        pieces.added.into_iter().map(piece_and_place),
    );
    outline.section(
        say!("Losses", "Bajas"),
        pieces.removed.into_iter().map(piece_and_place),
    );
    outline.section(
        say!("Properties", "Propiedades"),
        value_changes(&globals(old), &globals(new))
            .iter()
            .map(raw_change),
    );
    if outline.is_empty() {
        outline.paragraph(say!("No differences.", "No hay diferencias."));
    }
    if old.withheld || new.withheld {
        outline.paragraph(say!(
            "Hidden things were not compared: a piece that was hidden or shown counts as a loss or an arrival. See them with --side or --reveal.",
            "Lo oculto no se comparó: una ficha que se ocultó o se mostró cuenta como baja o llegada. Se ve con --side o --reveal.",
        ));
    }
    outline
}

/// Matches the old pieces with the new. Ids are tried first but are not enough, since Refresh
/// Counters gives every piece a new one.
pub fn pair<'a>(old: &'a Position, new: &'a Position) -> Pairing<&'a Piece> {
    let kind = |piece: &'a Piece| (&piece.gpid, &piece.name);
    let place = |piece: &'a Piece| (&piece.map, piece.x, piece.y);
    let pairing = Pairing::new(&old.pieces, &new.pieces)
        .by(|&piece| (!piece.concealed).then_some((&piece.id, kind(piece))))
        .by(|&piece| {
            piece
                .properties
                .get("UniqueID")
                .filter(|id| !id.is_empty())
                .map(|id| (id, kind(piece)))
        });
    let ids_are_new = pairing.kept.is_empty();
    let pairing = pairing
        .by(|&piece| Some((kind(piece), place(piece), &piece.properties)))
        .by(|&piece| Some((kind(piece), place(piece))))
        .by(|&piece| (!piece.concealed).then_some(&piece.id));
    // If the ids were kept, a similar piece elsewhere is a different piece, not one that moved.
    pairing.by(|&piece| (ids_are_new && !piece.concealed).then(|| kind(piece)))
}

/// The changes to everything but pieces and properties: module version, turns, deck sizes, players,
/// boards and notes.
fn other_changes(old: &Position, new: &Position) -> Vec<Text> {
    let mut lines = Vec::new();
    let mut compare = |name: Text, before: &str, after: &str| {
        lines.extend((before != after).then(|| transition(&name, &before.into(), &after.into())));
    };
    compare(
        say!("Module version", "Versión del módulo"),
        &old.module.version,
        &new.module.version,
    );
    for (before, after) in Pairing::new(&old.turns, &new.turns)
        .by(|&turn| Some(&turn.tracker))
        .kept
    {
        let name = if after.tracker.is_empty() {
            say!("Turn", "Turno")
        } else {
            after.tracker.as_str().into()
        };
        compare(
            name,
            before.text.as_deref().unwrap_or_default(),
            after.text.as_deref().unwrap_or_default(),
        );
    }
    for (before, after) in Pairing::new(&old.decks, &new.decks)
        .by(|&deck| Some((&deck.map, &deck.name)))
        .kept
    {
        let name = &after.name;
        compare(
            say!("Pieces in {name}", "Fichas en {name}"),
            &before.size.to_string(),
            &after.size.to_string(),
        );
    }

    let players =
        Pairing::new(&old.players, &new.players).by(|&player| Some((&player.name, &player.side)));
    for Player { name, side } in players.removed {
        lines.push(say!(
            "{name} no longer plays {side}",
            "{name} ya no juega con {side}"
        ));
    }
    for Player { name, side } in players.added {
        lines.push(say!(
            "{name} now plays {side}",
            "{name} juega ahora con {side}"
        ));
    }
    let boards = Pairing::new(&old.boards, &new.boards).by(|&board| Some(board));
    for Board { map, name, .. } in boards.removed {
        lines.push(say!(
            "The board {name} was taken off {map}",
            "Se quitó el tablero {name} de {map}"
        ));
    }
    for Board { map, name, .. } in boards.added {
        lines.push(say!(
            "The board {name} was laid on {map}",
            "Se puso el tablero {name} en {map}"
        ));
    }
    let notes = Pairing::new(&old.notes, &new.notes)
        .by(|&note| Some((&note.kind, &note.title, &note.text)));
    let notes = notes
        .removed
        .iter()
        .chain(&notes.added)
        .map(|note| (&note.kind, &note.title));
    for (kind, title) in notes.collect::<BTreeSet<_>>() {
        let note = format!("{kind} {title}");
        let note = note.trim_end();
        lines.push(say!("Notes changed ({note})", "Notas cambiadas ({note})"));
    }
    lines
}

/// Every global property, with those of maps and zones under longer names.
fn globals(position: &Position) -> Properties {
    let mut all = position.properties.clone();
    for local in &position.local_properties {
        let owner = local.zone.as_ref().map_or_else(
            || local.map.clone(),
            |zone| format!("{}, {zone}", local.map),
        );
        all.extend(
            local
                .properties
                .iter()
                .map(|(name, value)| (format!("{name} ({owner})"), value.clone())),
        );
    }
    all
}

//! Recognises the positions from which a module's games start, which need no trust.

use std::collections::BTreeSet;

use liege_rules::{GameData, PILE, Piece, Record, State, Turn, Value};
use liege_vassal::save::Recording;

use crate::game_view::GameView;

/// Whether `state` is the start of one of the module's scenarios, or of a game with nothing set up, as
/// the viewer of `game` would see it.
pub(super) fn is_a_start(state: &State, data: &GameData, game: &GameView) -> bool {
    let Some(loaded) = game
        .loaded_module
        .as_ref()
        .filter(|_| Record::count(state) == 0)
    else {
        return false;
    };
    let (archive, own) = (loaded.module.archive(), outline(data, state));
    let mut scenarios = archive.names().filter(|name| name.ends_with(".vsav"));
    is_bare(data, state)
        || scenarios.any(|name| {
            let Ok(scenario) = archive.read(&name).and_then(Recording::open) else {
                return false;
            };
            let start = game
                .position_of(&scenario, &scenario.start(Some(&loaded.module)))
                .state(data);
            Turn::of(data, &start) == Turn::of(data, state) && outline(data, &start) == own
        })
}

/// The values of the fields of a piece that change in play.
fn values<'a>(data: &'a GameData, piece: &'a Piece) -> impl Iterator<Item = (&'a str, &'a str)> {
    let kind = piece.kind().and_then(|id| data.tables.get(id));
    let fields = kind.into_iter().flat_map(|kind| &kind.fields);
    let changing = fields.filter(|(_, field)| field.changes);
    changing.map(|(id, _)| (id.as_str(), piece.property(id).unwrap_or_default()))
}

/// What the rules can tell of each piece outside the decks, whose order is left to chance.
fn outline(data: &GameData, state: &State) -> BTreeSet<String> {
    let line = |piece: &Piece| {
        let names = ["serial", "id"].map(|name| piece.property(name));
        let values = Vec::from_iter(values(data, piece));
        format!("{names:?} {:?} {:?} {values:?}", piece.map, piece.location)
    };
    in_play(state).map(line).collect()
}

fn in_play(state: &State) -> impl Iterator<Item = &Piece> {
    let pieces = state.pieces.iter();
    pieces.filter(|piece| piece.property(PILE).is_none_or(str::is_empty))
}

/// Whether it is the first turn, and the only pieces are those with `start_at`, as their rows have them.
fn is_bare(data: &GameData, state: &State) -> bool {
    let is_fresh = |piece: &Piece| {
        let kind = piece.kind().and_then(|id| data.tables.get(id));
        let row = kind
            .filter(|it| it.is_unique)
            .and_then(|it| it.rows.get(piece.property("id")?));
        row.is_some_and(|row| {
            let written = |id| row.values.get(id).map(Value::to_string).unwrap_or_default();
            values(data, piece).all(|(id, value)| written(id) == value)
        })
    };
    Turn::of(data, state).is_none_or(|turn| turn.index == 0) && in_play(state).all(is_fresh)
}

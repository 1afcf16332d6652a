//! The new-game menu, whose scenarios are real saved games.

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use liege_rules::{Text, say};
use liege_vassal::save::{BoardSetup, SaveWriter, TurnLevelState};
use liege_vassal::{Metadata, Point};

use super::Entries;
use super::component::Component;
use super::pieces::Pieces;
use crate::game::{Game, Scenario, TurnSteps};

pub fn all(
    game: &Game,
    pieces: &Pieces<'_>,
    module: &Metadata,
    entries: &mut Entries<'_>,
) -> Result<Vec<Component>> {
    let entry = |name: Text| {
        Component::new("module.PredefinedSetup")
            .named_by("name")
            .saying("name", name)
            .with("isMenu", false)
    };
    let mut menu = Vec::new();
    for (id, scenario) in &game.scenarios {
        let file = format!("{id}.vsav");
        entries.insert(
            file.clone(),
            save(game, pieces, scenario)?
                .finish(module, scenario.name.get(game.language()))?
                .into(),
        );
        menu.push(
            entry(scenario.name.clone())
                .with("useFile", true)
                .with("file", file),
        );
    }
    // Any scenario takes the place of Vassal's own New Game.
    if !menu.is_empty() {
        menu.push(
            entry(say!(
                "New game, with nothing set up",
                "Partida nueva, sin desplegar"
            ))
            .with("useFile", false),
        );
    }
    Ok(menu)
}

fn save(game: &Game, pieces: &Pieces<'_>, scenario: &Scenario) -> Result<SaveWriter> {
    let map_name = |id: &str| game.maps[id].name.get(game.language());
    let mut save = SaveWriter::new();
    for id in game.maps.keys() {
        save.boards(map_name(id), &[BoardSetup::single(id)])?;
    }
    if !game.turn.is_empty() {
        let first = game.turn.iter().map(|level| match &level.steps {
            TurnSteps::CountFrom(value) => TurnLevelState::Counter {
                value: *value,
                loop_limit: None,
            },
            TurnSteps::RowsOf(table) => TurnLevelState::List {
                index: 0,
                length: game.table(table).rows.len(),
            },
        });
        save.turn(0, &first.collect::<Vec<_>>())?;
    }

    // Each kind in a place has a stack of its own, while the place has room.
    let mut kinds_in: IndexMap<_, IndexSet<&str>> = IndexMap::new();
    let mut stacks: IndexMap<_, Vec<_>> = IndexMap::new();
    for placement in &scenario.pieces {
        let (place, piece) = (
            &placement.place,
            pieces.in_play(&placement.kind, &placement.piece, &placement.values)?,
        );
        if game.kinds[&placement.kind].movable {
            let (index, _) = kinds_in
                .entry((&place.map, &place.id))
                .or_default()
                .insert_full(&placement.kind);
            stacks
                .entry((&place.map, place.spots[index % place.spots.len()]))
                .or_default()
                .push(piece);
        } else {
            save.piece(
                map_name(&place.map),
                Point::new(place.anchor.x, place.anchor.y),
                piece,
            )?;
        }
    }
    for ((map, at), stack) in stacks {
        save.stack(map_name(map), Point::new(at.x, at.y), stack)?;
    }
    Ok(save)
}

//! Generates the new-game menu, and a saved game for each scenario.

use super::error::Result;
use indexmap::IndexMap;
use liege_rules::script::SERIALS;
use liege_rules::{SCENARIO, Text, Value, say};
use liege_vassal::save::{BoardSetup, SaveWriter, Scope, TurnLevelState};
use liege_vassal::{Metadata, Point};

use super::ArchiveEntries;
use super::component::Component;
use super::factory::FACTORY;
use super::opening;
use super::pieces::Pieces;
use super::storage::{self, Storage};
use crate::game::{Game, Placement, Scenario, TurnSteps};
use crate::native::{Native, Setup};

pub fn all(
    game: &Game,
    native: &Native,
    pieces: &Pieces<'_>,
    module: &Metadata,
    entries: &mut ArchiveEntries<'_>,
) -> Result<Vec<Component>> {
    let entry = |name: Text| {
        Component::new("module.PredefinedSetup")
            .named_by("name")
            .with_translated("name", name)
            .with("isMenu", false)
    };
    let mut menu = Vec::new();
    for (id, scenario) in &game.scenarios {
        let file = format!("{id}.vsav");
        let bytes = match native.existing.setups.get(id) {
            Some(Setup::Saved(bytes)) => bytes.clone(),
            setup => save(game, pieces, id, scenario, setup)?
                .finish(module, scenario.name.get(game.language()))?,
        };
        entries.insert(file.clone(), bytes.into());
        menu.push(
            entry(scenario.name.clone())
                .with("useFile", true)
                .with("file", file),
        );
    }
    // Vassal drops its own New Game entry once there is a scenario, so add one back.
    let own = native.root.iter().flat_map(|it| &it.parts);
    let has_own = native.is_whole_module()
        && own
            .clone()
            .any(|it| it.element.class() == "PredefinedSetup");
    if !menu.is_empty() && !has_own {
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

fn save(
    game: &Game,
    pieces: &Pieces<'_>,
    id: &str,
    scenario: &Scenario,
    setup: Option<&Setup>,
) -> Result<SaveWriter> {
    let map_name = |id: &str| game.maps[id].name.get(game.language());
    let mut save = SaveWriter::new();
    setup.iter().try_for_each(|it| it.lay_out(&mut save))?;
    if opening::is_remembered(scenario) {
        save.property(&Scope::Module, SCENARIO, &opening::stored_id(id))?;
    }
    for (side, name) in game.playable_sides() {
        if scenario.leaves_out(side) {
            save.close_seat(name.get(game.language()))?;
        }
    }
    for (id, _) in game.active_maps(scenario.board.as_deref()) {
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

    if let Some(factory) = pieces.factory() {
        save.boards(FACTORY, &[BoardSetup::single(FACTORY)])?;
        save.piece(FACTORY, Point::default(), factory)?;
    }
    let mut stacks: IndexMap<_, Vec<_>> = IndexMap::new();
    let mut serials = 0;
    let initial: IndexMap<_, _> = game
        .starting_pieces()
        .map(|it| (it.piece, it.values))
        .collect();
    super::decks::save(game, pieces, &scenario.pieces, &mut save)?;
    for placement in scenario
        .pieces
        .iter()
        .filter(|it| !super::decks::is_in_pile(game, it))
    {
        let Placement {
            kind,
            piece: id,
            place,
            values,
            ..
        } = placement;
        let is_unique = game.kinds[kind].starts.is_some();
        serials += u32::from(!is_unique);
        let (piece, at) = (
            pieces.in_play(placement, &format!("#{serials}"))?,
            game.piece_position(place, kind),
        );
        if game.kinds[kind].movable {
            stacks.entry((&place.map, at)).or_default().push(piece);
        } else {
            save.piece(map_name(&place.map), Point::new(at.x, at.y), piece)?;
        }
        // Vassal gives each global property its initial value as a game begins.
        let is_global = Storage::of(game, kind) == Storage::Global;
        for field in game.kinds[kind].changes.keys().filter(|_| is_global) {
            let value = values.get(field);
            if value != initial[id.as_str()].get(field) {
                let value = value.map(Value::to_string).unwrap_or_default();
                save.change_property(&Scope::Module, &storage::global_name(id, field), &value)?;
            }
        }
    }
    if game.has_scripts() {
        save.property(&Scope::Module, SERIALS, &serials.to_string())?;
    }
    for ((map, at), stack) in stacks {
        save.stack(map_name(map), Point::new(at.x, at.y), stack)?;
    }
    Ok(save)
}

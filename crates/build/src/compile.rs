//! Turns a checked game and its artwork into a Vassal module.

mod beanshell;
mod common_traits;
mod compact;
mod component;
mod decks;
mod dice;
mod error;
mod factory;
mod help;
mod key_barriers;
mod keys;
mod machine;
mod maps;
mod menu;
mod native;
mod opening;
mod packing;
mod palette;
mod picture;
mod pieces;
mod program;
mod properties;
mod requests;
mod roles;
mod scenarios;
mod script_traits;
mod state_traits;
mod storage;
mod toolbar;
mod translations;
mod turn;

use std::collections::{BTreeMap, HashSet};

use bytes::Bytes;
use liege_reader::ErrorCode;
use liege_rules::rule_data::{BUILD_FILE, RULE_DATA, RuleData};
use liege_rules::{Finding, SCENARIO, say};
use liege_vassal::traits::{DataType, PropertyCommand};
use liege_vassal::{ArchiveEntry, Element, Key, Metadata, Piece, VASSAL_VERSION};

use crate::drawing::Artwork;
use crate::game::Game;
use crate::native::Native;
use crate::source::PieceIds;
use component::Component;
use error::{Refusal, Result};
use machine::Machine;
use pieces::Pieces;
use translations::Translations;

pub use error::CompileError;
pub use packing::{Boards, Compiled};

/// The files of the module's archive, by name.
type ArchiveEntries<'a> = BTreeMap<String, std::borrow::Cow<'a, [u8]>>;

/// Compiles the game into all of a `.vmod` but its images, of which `artwork` needs only the
/// boards and the overlays.
pub fn module(game: &Game, ids: &PieceIds, native: &Native, artwork: &Artwork) -> Result<Compiled> {
    let boards = Boards::new(artwork.boards(game))?;
    let lang = game.language();
    let metadata = Metadata::new(&game.name, &game.version, game.description.get(lang));
    let mut translations = Translations::new(game);
    let mut machine = Machine::default();
    machine.declare(properties::NEXT, "");
    machine.declare(properties::FIELD, "");
    roles::declare(game, &mut translations);
    let is_imported = native.is_whole_module();
    let program = program::compile(game, ids, is_imported, &mut translations, &mut machine)?;
    let pieces = Pieces::new(game, ids, native, artwork, &program, &mut translations)?;
    let mut entries = ArchiveEntries::new();

    let mut root = Component::new("GameModule")
        .with("name", &game.name)
        .with("version", &game.version)
        .with("description", game.description.get(lang))
        .with("VassalVersion", VASSAL_VERSION)
        .with("nextPieceSlotId", factory::FIRST_FREE_NUMBER);
    root.push(Component::new("module.BasicCommandEncoder"));
    root.push(help::pages(game, &mut entries));
    root.push(roles::roster(game)?);
    let own_windows = maps::own_windows::buttons(game, &mut machine);
    if game.scenarios.values().any(opening::is_remembered) {
        machine.declare(SCENARIO, "");
    }
    let machine = machine.finish();
    let mut properties = storage::global_properties(game, machine.globals);
    let (mut options, mut prototypes) = (toolbar::options(game), pieces.prototypes());
    // Vassal looks through all the module's own components for its maps whenever a property changes,
    // so the many hidden buttons are kept a level down.
    properties.extend(machine.buttons);
    match native.root {
        None => toolbar::keep_off(machine.blocks, &mut prototypes, &mut options),
        // Its own buttons might not expect their keys to work while they are out of sight.
        Some(_) => properties.extend(machine.blocks),
    }
    root.push(options);
    root.push(Component::new("module.Chatter"));
    root.push(Component::new("module.KeyNamer"));
    root.push(prototypes);
    let dice = dice::buttons(game, &mut translations, &mut properties);
    // The turn tracker reads its properties as it is built.
    let docks_turn = !is_imported || !game.turn.is_empty();
    root.push(properties.with_children(docks_turn.then(turn::docked)));
    root.extend(turn::tracker(game)?);
    root.extend(program.buttons);
    root.extend(toolbar::reinforcements(game, &mut translations));
    root.extend(own_windows);
    let (palette, scenarios) = rayon::join(
        || palette::window(game, &pieces),
        || scenarios::all(game, native, &pieces, &metadata, &mut entries),
    );
    root.extend(palette?);
    root.extend(pieces.stock());
    root.extend(maps::all(game, &pieces, &boards.names)?);
    root.extend(pieces.factory().map(factory::map));
    root.extend(toolbar::charts(game));
    root.extend(dice);
    root.extend(toolbar::sheets(game, &program.sheets));
    root.extend([toolbar::inventory(game), toolbar::notes()]);
    root.extend(compact::menus(game));
    root.extend(toolbar::upgrade_check(game, &mut translations));
    root.extend(opening::components(game, &mut translations));
    root.extend(scenarios?);
    root.extend([translations.messages(), translations.languages()]);

    check_names(&translations)?;
    for (name, text) in translations.bundles(&root) {
        entries.insert(name, text.into_bytes().into());
    }
    let root = root.into_element(lang);
    check_named_keys(&root)?;
    let mut root = native::merge(game, native, root)?;
    if pieces.watch_moves() {
        maps::announce_moves(&mut root);
    }
    let data = native.existing.added_to(&game.data);
    let build_file = root.to_xml()?;
    let icons = packing::icons_in(&build_file);
    let has_images = !is_imported || !native::adds_nothing(game);
    let has_rules = has_images || game.ruleset.is_some() || !data.existing.is_empty();
    entries.retain(|name, _| has_images || name.ends_with(".vsav"));
    native::add_files(native, &mut entries)?;
    let name = match is_imported {
        true => native::update_metadata(native, &root, &mut entries)?,
        false => BUILD_FILE,
    };
    entries.remove(name);

    let build_file = Bytes::from(build_file);
    let (packed, rule_data) = rayon::join(
        || ArchiveEntry::new(name.to_owned(), build_file.clone()),
        || {
            drop(root);
            serde_json::to_vec(&RuleData::new(&*data, game.ruleset, &build_file))
        },
    );
    let mut first = vec![packed];
    if !is_imported {
        let metadata = metadata.to_xml()?.into();
        first.push(ArchiveEntry::new("moduledata".into(), metadata));
        first.push(ArchiveEntry::new(RULE_DATA.into(), rule_data?.into()));
    } else if has_rules {
        entries.insert(RULE_DATA.into(), rule_data?.into());
    }
    Compiled::new(boards, first, entries, has_images, &icons)
}

/// Fails if the module would take one side, place or step of the turn for another.
fn check_names(translations: &Translations<'_>) -> Result<(), Refusal> {
    let Some([one, other]) = &translations.confused else {
        return Ok(());
    };
    let message = say!(
        "Vassal reads the names `{one}` and `{other}` as the same number, so the module could not tell them apart",
        "Vassal lee los nombres `{one}` y `{other}` como un mismo número, así que el módulo no podría distinguirlos"
    );
    let hint = say!(
        "change one of them, or add a word to it",
        "cambia uno de los dos, o añádele una palabra"
    );
    Err(Refusal(Box::new(
        Finding::error(ErrorCode::Conflict.rule(), message).hint(hint),
    )))
}

/// Fails if the module has too many named keys. Vassal gives each a code from a limited range.
fn check_named_keys(build_file: &Element) -> Result<(), Refusal> {
    const MAX_KEYS: usize = 6398;
    let mut keys = HashSet::new();
    for element in build_file.descendants() {
        keys.extend(
            ["hotkey", "buttonHotkey"]
                .iter()
                .filter_map(|name| element.get(name))
                .map(Key::decode),
        );
        for part in (element.class() == "PrototypeDefinition")
            .then(|| Piece::decode(&element.text))
            .iter()
            .flatten()
            .flat_map(Piece::traits)
        {
            for (field, text) in part.fields() {
                match field.data_type {
                    DataType::Key | DataType::KeyList => keys.extend(part.keys(field)),
                    DataType::PropertyCommands => keys.extend(
                        PropertyCommand::decode_list(&text)
                            .into_iter()
                            .map(|command| command.key),
                    ),
                    _ => {}
                }
            }
        }
    }
    let count = keys.len();
    if count <= MAX_KEYS {
        return Ok(());
    }
    let message = say!(
        "the menus and scripts need {count} named commands, and Vassal has room for {MAX_KEYS}",
        "los menús y los guiones necesitan {count} órdenes con nombre, y Vassal admite {MAX_KEYS}"
    );
    let hint = say!(
        "move repeated lines into a routine, or offer fewer choices",
        "lleva las líneas repetidas a una rutina, u ofrece menos opciones"
    );
    Err(Refusal(Box::new(
        Finding::error(ErrorCode::Script.rule(), message).hint(hint),
    )))
}

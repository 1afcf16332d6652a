//! Rewrites a game's last position as a save for another version of its module.
//!
//! Every piece is made again from the new module's own slot, and takes the old piece's state by
//! name. Nothing here depends on how either version compiles its menus or its scripts.

mod cards;
mod changes;
mod error;
mod fields;
mod fixtures;
mod foreign;
mod maps;
mod pieces;
mod places;
mod properties;
mod script_effects;
mod sides;
mod turn;
mod version;

use std::sync::Arc;

use liege_vassal::save::SavedGame;
use liege_vassal::{Archive, Metadata};

use crate::diff::Outline;
use crate::game_file::GameFile;
use crate::game_view::{GameView, ViewOptions};
use crate::loaded_module::LoadedModule;
use changes::Changes;
use maps::MapNames;
use sides::SideNames;
use version::{Version, Versions};

pub use error::UpgradeError;

/// The comment on an upgraded save.
const DESCRIPTION: &str = "Upgraded by Liege";

/// A game that has been upgraded.
pub struct Upgraded {
    /// The bytes of the new save, which has every secret that the old one had.
    pub save: Vec<u8>,
    /// What was lost, changed and added, as far as the viewer may know it.
    pub changes: Outline,
}

/// Upgrades the last position of `file` to the module `new`. `old` is the module that it was played
/// with. Only that says which place a point was in, and which id a side or a turn's step had.
pub fn upgrade(
    file: GameFile,
    new: &Arc<LoadedModule>,
    old: Option<&Arc<LoadedModule>>,
    options: &ViewOptions,
) -> Result<Upgraded, UpgradeError> {
    let not_recorded = UpgradeError::Exported(file.path.clone());
    let Some(recording) = file.recording() else {
        return Err(not_recorded);
    };
    let versions = Versions {
        new: Version::of(new, &file)?,
        old: old.map(|old| Version::played(old, &file)).transpose()?,
    };
    let maps = MapNames::new(recording, &versions.new);
    let reader = old.cloned().unwrap_or_else(|| maps.with_old_names(new));
    let viewer = GameView::new(file, Some(Arc::clone(&reader)), options)?;
    let recording = viewer.file.recording().ok_or(not_recorded)?;
    let game = recording.end(Some(&reader.module));
    let mut saved = game.to_saved()?;
    versions.new.check_knows(&saved, viewer.path())?;

    let mut changes = Changes::new(&game, &viewer.view, &versions);
    changes.skip_unread(recording);
    let turn = match versions.new.is_foreign() {
        true => foreign::convert(&mut saved, &versions, &maps, &mut changes).map(|()| None)?,
        false => convert(&mut saved, &versions, &maps, &mut changes)?,
    };
    let own = || Metadata::new(new.module.name(), new.module.version(), "");
    Ok(Upgraded {
        save: saved.write(&new.module.metadata().unwrap_or_else(own), DESCRIPTION)?,
        changes: changes.outline(turn),
    })
}

/// Changes `saved` to fit the new module, and gives the name of its turn.
fn convert(
    saved: &mut SavedGame,
    versions: &Versions<'_>,
    maps: &MapNames,
    changes: &mut Changes<'_>,
) -> Result<Option<liege_rules::Text>, UpgradeError> {
    let boards = maps.boards(&saved.boards, &versions.new, changes);
    let old_boards = std::mem::replace(&mut saved.boards, boards);
    let properties = properties::carry(&saved.properties, maps, &versions.new, changes);
    let old_properties = std::mem::replace(&mut saved.properties, properties);

    let sides = SideNames(versions);
    sides.carry_seats(&mut saved.seats, changes);
    pieces::rebuild(saved, &old_properties, versions, &sides, changes)?;

    let start = versions.new.at_start(&saved.boards)?;
    let mapless = places::carry(saved, &start, &old_boards, maps, versions, changes)?;
    let mapless = cards::carry(saved, mapless, &start, &old_boards, versions, changes)?;
    pieces::add_starting(saved, mapless, &start, versions, changes);
    properties::give_serials(saved)?;
    Ok(turn::carry(&mut saved.turns, versions, changes)?)
}

/// Whether `bytes` are a save just as [`upgrade`] wrote it. Vassal dates every save that it writes.
pub fn is_upgraded_save(bytes: &[u8]) -> bool {
    let entry = Archive::open(bytes.to_vec()).and_then(|save| save.read("savedata"));
    entry.is_ok_and(|entry| {
        let version = Metadata::parse(&entry).unwrap_or_default().version;
        let ours = Metadata::new("", &version, DESCRIPTION).to_xml();
        ours.is_ok_and(|ours| ours.as_bytes() == entry)
    })
}

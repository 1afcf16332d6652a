//! Finds the pieces that can only be where they start, such as the marker of an area.
//!
//! Players cannot drag such a piece, so it must follow its place even without the old module.

use std::collections::HashMap;

use liege_vassal::Point;
use liege_vassal::module::StartingGroup;
use liege_vassal::save::{Recording, SavedGame};

use super::script_effects::Effects;
use super::version::{Version, copy_key};

/// The map and the point of each piece that no player, script or scenario puts anywhere else, by
/// its [`copy_key`].
pub fn homes(
    start: &[StartingGroup],
    new: &Version<'_>,
) -> HashMap<String, (Option<String>, Point)> {
    let effects = Effects::of(new.data);
    let mut homes = HashMap::new();
    for StartingGroup { group, .. } in start.iter().filter(|it| it.is_on_laid_board) {
        let pieces = group.pieces.iter();
        let fixed =
            pieces.filter(|it| new.is_unique(it) && !it.can_stack() && !effects.can_move(it));
        homes.extend(fixed.map(|it| (copy_key(it), (group.map.clone(), group.at))));
    }
    for group in scenarios(new).flat_map(|scenario| scenario.groups) {
        for key in group.pieces.iter().map(copy_key) {
            if homes
                .get(&key)
                .is_some_and(|(map, at)| (map, *at) != (&group.map, group.at))
            {
                homes.remove(&key);
            }
        }
    }
    homes
}

/// The module's scenarios that can be read.
fn scenarios(version: &Version<'_>) -> impl Iterator<Item = SavedGame> {
    let (module, archive) = (version.module, version.module.archive());
    let files = archive.names().filter(|name| name.ends_with(".vsav"));
    files.filter_map(move |name| {
        let scenario = Recording::open(archive.read(&name).ok()?).ok()?;
        scenario.start(Some(module)).to_saved().ok()
    })
}

//! Carries a game's global properties, and gives serials to the pieces that now need one.

use liege_rules::script::{SERIAL, SERIALS};
use liege_rules::{Record, SCENARIO, Seat, is_internal, say, side_fields};
use liege_vassal::EncodeError;
use liege_vassal::save::{SavedGame, Scope};
use liege_vassal::traits::{TraitKind, dynamic_property};

use super::changes::{Changes, Section};
use super::maps::MapNames;
use super::version::{Globals, Version};

/// The start of the name of each seat's claim to the actions that one player runs at a time.
const CLAIMS: &str = "liege_claims";
/// The start of the properties by which a module sets its turn tracker up. Play never changes them.
const TRACKER_SETTINGS: &str = "TurnTracker.";

/// The designer's own properties, the scenario, and each seat's counts and claims. The rest of
/// Liege's own hold pieces' fields, which go with their pieces, or mean nothing between two
/// steps.
pub fn carry(
    old: &Globals,
    maps: &MapNames,
    new: &Version<'_>,
    changes: &mut Changes<'_>,
) -> Globals {
    let is_designers = |name: &str| !is_internal(name) && !name.starts_with(TRACKER_SETTINGS);
    let mut carried = Globals::new();
    for ((scope, name), value) in old {
        let key = rescope(scope, maps).map(|scope| (scope, name.clone()));
        let lasts = Seat::is_serials_property(name)
            || Seat::is_records_property(name)
            || name.starts_with(CLAIMS)
            || name == SCENARIO;
        match key.filter(|key| new.globals.contains_key(key)) {
            Some(key) if lasts || is_designers(name) => _ = carried.insert(key, value.clone()),
            None if is_designers(name) && !new.module.is_in_custom_code(name) => {
                let heading = say!(
                    "Global properties that are gone:",
                    "Propiedades globales que ya no están:"
                );
                changes.public(Section::Lost, heading, name.as_str());
            }
            _ => {}
        }
    }
    for (key @ (_, name), value) in &new.globals {
        if is_designers(name) && !side_fields::is_property(name) && !carried.contains_key(key) {
            let heading = say!("New global properties:", "Propiedades globales nuevas:");
            changes.public(Section::Added, heading, format!("{name}: {value}"));
        }
    }
    keep_totals(old, &mut carried, new);
    carried
}

/// Passes the counts of a side that is gone to the seat of no side, so that no serial is given twice
/// and no record goes missing.
fn keep_totals(old: &Globals, carried: &mut Globals, new: &Version<'_>) {
    let records = |globals| counts(globals, Seat::is_records_property).sum::<u64>();
    let own = |name| counts(carried, move |it| it == name).sum::<u64>();
    let serials = match highest_serial(old) {
        highest if highest > highest_serial(carried) => highest,
        _ => own(SERIALS),
    };
    let records = own(Record::COUNT_PROPERTY) + records(old) - records(carried);
    for (name, count) in [(SERIALS, serials), (Record::COUNT_PROPERTY, records)] {
        if new.globals.contains_key(&global(name)) {
            carried.insert(global(name), count.to_string());
        }
    }
}

/// Numbers the pieces in play that lack a serial, oldest first, as when a module gains its first
/// script. A card in a deck gets one when it is drawn.
pub fn give_serials(saved: &mut SavedGame) -> Result<(), EncodeError> {
    let mut last = highest_serial(&saved.properties);
    let in_play = saved.groups.iter_mut().filter(|it| it.deck.is_none());
    let mut pieces: Vec<_> = in_play.flat_map(|it| &mut it.pieces).collect();
    pieces.sort_by_cached_key(|piece| piece.id().and_then(|id| id.parse::<u64>().ok()));
    for each in pieces.into_iter().flat_map(|piece| piece.traits_mut()) {
        let is_serial =
            each.kind() == TraitKind::DynamicProperty && each.get(dynamic_property::NAME) == SERIAL;
        if is_serial
            && each.get(dynamic_property::VALUE).is_empty()
            && saved.properties.contains_key(&global(SERIALS))
        {
            last += 1;
            each.set(dynamic_property::VALUE, format!("#{last}"))?;
            saved.properties.insert(global(SERIALS), last.to_string());
        }
    }
    Ok(())
}

fn global(name: &str) -> (Scope, String) {
    (Scope::Module, name.to_owned())
}

fn highest_serial(globals: &Globals) -> u64 {
    counts(globals, Seat::is_serials_property)
        .max()
        .unwrap_or(0)
}

/// The values of the counts whose names pass `test`.
fn counts(globals: &Globals, test: impl Fn(&str) -> bool) -> impl Iterator<Item = u64> {
    let own = globals.iter().filter(move |((_, name), _)| test(name));
    own.filter_map(|(_, value)| value.parse::<u32>().ok().map(u64::from))
}

/// The scope with its map's new name, unless the map is gone.
fn rescope(scope: &Scope, maps: &MapNames) -> Option<Scope> {
    Some(match scope {
        Scope::Module => Scope::Module,
        Scope::Map(map) => Scope::Map(maps.get(map)?.into()),
        Scope::Zone { map, zone } => Scope::Zone {
            map: maps.get(map)?.into(),
            zone: zone.clone(),
        },
    })
}

//! Speeds up pieces by stopping each key command after the last trait that needs it.
//!
//! A key passes through a piece from its outermost trait inwards. Even if the key is not theirs,
//! every Dynamic Property and Layer on the way encodes the whole piece twice, and every Report
//! calculates the piece's name. On a piece with many fields that takes far longer than a script's
//! own work. A Restrict Commands trait with no condition blocks the keys that it lists, so it
//! serves as a barrier.

use std::collections::HashSet;

use indexmap::IndexSet;
use liege_rules::script::SERIAL;
use liege_vassal::traits::{
    PropertyCommand, Trait, TraitKind, report, restrict_commands, set_global_property, trigger,
};
use liege_vassal::{Key, Piece};

use super::common_traits;
use super::keys::key;
use crate::game::Kind;

/// How many fields share a barrier. Each barrier also makes the piece a little slower to encode.
const FIELDS_PER_BARRIER: usize = 6;

fn barrier(keys: impl IntoIterator<Item = Key>) -> Trait {
    Trait::new(TraitKind::RestrictCommands)
        .with(restrict_commands::ACTION, "Hide")
        .with(restrict_commands::KEYS, Vec::from_iter(keys))
}

/// The name of the prototype that holds a kind's reports. The space keeps it from clashing with a
/// kind's id.
pub fn reports_prototype_name(kind: &str) -> String {
    format!("{kind} reports")
}

/// Splits a kind's prototype in two: the traits that go outside its fields, and the reports, which
/// go inside.
pub fn split_prototype(prototype: &Piece, kind: &Kind) -> [Piece; 2] {
    let traits = prototype.traits().iter().skip(1).cloned();
    let (reports, menu): (Vec<_>, Vec<_>) = traits.partition(|it| it.kind() == TraitKind::Report);
    let fields = kind.changes.keys().map(String::as_str).chain([SERIAL]);
    let needed: HashSet<_> = reports
        .iter()
        .flat_map(|it| it.keys(report::KEYS))
        .chain(fields.map(|field| key("store", field)))
        .collect();
    let entries = prototype
        .traits_of(TraitKind::Trigger)
        .flat_map(|it| it.keys(trigger::KEY));
    let settings = prototype
        .traits_of(TraitKind::SetGlobalProperty)
        .flat_map(|it| PropertyCommand::decode_list(&it.get(set_global_property::COMMANDS)));
    let handled: IndexSet<_> = entries
        .chain(settings.map(|command| command.key))
        .chain([key("move", "piece"), key("call", "the machine")])
        .filter(|key| !needed.contains(key))
        .collect();
    let outer = [barrier(handled)].into_iter().chain(menu).collect();
    [outer, reports]
        .map(|traits: Vec<_>| traits.into_iter().fold(Piece::basic("", ""), Piece::with))
}

/// The traits that store these fields, innermost first, with barriers between. The last are the quickest to change.
pub fn storage_traits(fields: &[(String, String)]) -> Vec<Trait> {
    let group = |fields: &[(String, String)]| {
        let keys = fields.iter().map(|(field, _)| key("store", field));
        let stores = fields
            .iter()
            .map(|(field, value)| common_traits::store(field, value));
        [barrier(keys)]
            .into_iter()
            .chain(stores)
            .collect::<Vec<_>>()
    };
    fields
        .rchunks(FIELDS_PER_BARRIER)
        .rev()
        .flat_map(group)
        .collect()
}

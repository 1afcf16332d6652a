//! Carries the fields that change in play.
//!
//! A module keeps such a field in a Dynamic Property of its own, packed with the others in one, or in
//! a global property named for the piece's row. Each side of an upgrade may use any of these.

use indexmap::IndexMap;
use liege_rules::script::SERIAL;
use liege_rules::{Field, FieldType, GameData, Text, is_internal, say};
use liege_vassal::game::{
    ENTRY, GLOBAL_FIELDS, PACKED_FIELDS, STARTING_FIELDS, pack_fields, unpack_fields,
};
use liege_vassal::save::Scope;
use liege_vassal::traits::{TraitKind, dynamic_property};
use liege_vassal::{EncodeError, Piece};

use super::changes::{Changes, Section};
use super::version::{Globals, Version, fixed_value, row_id};

/// The values of a piece's changing fields, by name.
pub struct Fields(IndexMap<String, String>);

impl Fields {
    pub fn read(piece: &Piece, globals: &Globals) -> Self {
        let mut values = IndexMap::new();
        if let Some(prefix) = global_prefix(piece) {
            let after = globals.range((Scope::Module, prefix.clone())..);
            values.extend(after.map_while(|((scope, name), value)| {
                let field = name
                    .strip_prefix(&prefix)
                    .filter(|_| *scope == Scope::Module)?;
                Some((field.to_owned(), value.clone()))
            }));
        }
        for each in piece.traits_of(TraitKind::DynamicProperty) {
            let (name, value) = (
                each.get(dynamic_property::NAME),
                each.get(dynamic_property::VALUE),
            );
            values.insert(name.into(), value.into());
        }
        let start = fixed_value(piece, STARTING_FIELDS).unwrap_or_default();
        let packed = values.shift_remove(PACKED_FIELDS).unwrap_or_default();
        for (name, first) in unpack_fields(&start) {
            let now = unpack_fields(&packed).filter(|(it, _)| *it == name).last();
            values.insert(name.into(), now.map_or(first, |(_, now)| now).into());
        }
        Self(values)
    }

    /// Stores the values in `piece`, and in the global properties that `new` declares for it.
    pub fn write(
        &self,
        piece: &mut Piece,
        globals: &mut Globals,
        new: &Version<'_>,
    ) -> Result<(), EncodeError> {
        if let Some(prefix) = global_prefix(piece) {
            let all = self
                .0
                .iter()
                .map(|(field, value)| ((Scope::Module, format!("{prefix}{field}")), value.clone()));
            globals.extend(all.filter(|(key, _)| new.globals.contains_key(key)));
        }
        let start = fixed_value(piece, STARTING_FIELDS).unwrap_or_default();
        let packed = unpack_fields(&start)
            .map(|(name, first)| (name, self.0.get(name).map_or(first, String::as_str)));
        let packed = pack_fields(packed);
        let traits = piece.traits_mut().iter_mut();
        for each in traits.filter(|it| it.kind() == TraitKind::DynamicProperty) {
            let value = match &*each.get(dynamic_property::NAME) {
                PACKED_FIELDS => Some(&packed),
                name => self.0.get(name),
            };
            if let Some(value) = value {
                each.set(dynamic_property::VALUE, value)?;
            }
        }
        Ok(())
    }

    /// The fields of `slot`, with these values of the piece `old` wherever they still fit.
    pub fn carry(
        &self,
        old: &Piece,
        slot: &Piece,
        new: &Version<'_>,
        changes: &mut Changes<'_>,
    ) -> Self {
        let definition = |name: &str| new.kind_of(slot)?.fields.get(name);
        let mut now = Self::read(slot, &new.globals).0;
        let fits = |name: &str, value: &str| match definition(name) {
            Some(field) => can_hold(field, value, new.data),
            None => name != ENTRY || can_enter_at(value, new.data),
        };
        for (name, value) in &mut now {
            if let Some(was) = self.0.get(name).filter(|was| fits(name, was)) {
                value.clone_from(was);
            }
        }
        for (name, field) in new.kind_of(slot).into_iter().flat_map(|it| &it.fields) {
            let follows = field.follows.as_ref();
            let row = follows.and_then(|it| Some(it.row_for(now.get(&it.field)?.parse().ok()?)));
            if let (Some(row), Some(value)) = (row, now.get_mut(name)) {
                row.clone_into(value);
            }
        }

        let title = |name: &str| definition(name).map_or_else(|| name.into(), |it| it.name.clone());
        for (name, value) in &now {
            let was = self.0.get(name);
            if name == ENTRY && was.is_some_and(|was| was != value) {
                let heading = say!(
                    "The place where these reinforcements enter, which is gone:",
                    "El lugar por donde entran estos refuerzos, que ya no está:"
                );
                changes.piece(Section::Lost, heading, old);
            } else if !is_bookkeeping(name) && was != Some(value) {
                let (section, heading) = why_set(&title(name), was.map(|was| fits(name, was)));
                changes.value(section, heading, old, (name, Some(value)));
            }
        }
        for (name, was) in self.0.iter().filter(|(name, _)| !now.contains_key(*name)) {
            let fixed = fixed_value(slot, name);
            if !is_bookkeeping(name) && fixed.as_ref() != Some(was) {
                let heading = say!(
                    "The field {field}, which is gone or no longer changes in play:",
                    "El campo {field}, que ya no está o ya no cambia en la partida:",
                    field = title(name),
                );
                changes.value(Section::Lost, heading, old, (name, fixed.as_deref()));
            }
        }
        Self(now)
    }
}

/// The start of the names of the global properties that may hold a piece's fields.
fn global_prefix(piece: &Piece) -> Option<String> {
    Some(format!("{GLOBAL_FIELDS}.{}.", row_id(piece)?))
}

/// Whether the module keeps this property for itself, so that players never hear of it.
fn is_bookkeeping(name: &str) -> bool {
    name == SERIAL || is_internal(name)
}

/// Whether a value is of the field's type. A number past the field's limits is, since players and
/// scripts may set one.
fn can_hold(field: &Field, value: &str, data: &GameData) -> bool {
    match &field.holds {
        FieldType::OneOf(table) => {
            value.is_empty()
                || data
                    .tables
                    .get(table)
                    .is_some_and(|it| it.rows.contains_key(value))
        }
        _ if value.is_empty() => field.optional,
        FieldType::Number { .. } => value.parse::<i32>().is_ok(),
        FieldType::Flag => value.parse::<bool>().is_ok(),
        _ => true,
    }
}

fn can_enter_at(entry: &str, data: &GameData) -> bool {
    entry
        .split_once('.')
        .is_none_or(|(map, place)| data.place_name(map, place).is_some())
}

/// Why a field has a value that it did not have. `did_fit` says whether the old value would do, if
/// there was one.
fn why_set(field: &Text, did_fit: Option<bool>) -> (Section, Text) {
    match did_fit {
        None => (
            Section::Added,
            say!(
                "The field {field}, at its starting value:",
                "El campo {field}, con su valor inicial:",
                field = field
            ),
        ),
        Some(false) => (
            Section::Lost,
            say!(
                "Values that {field} can no longer have:",
                "Valores que {field} ya no puede tener:",
                field = field
            ),
        ),
        Some(true) => (
            Section::Changed,
            say!(
                "{field}, to follow its number:",
                "{field}, para seguir a su número:",
                field = field
            ),
        ),
    }
}

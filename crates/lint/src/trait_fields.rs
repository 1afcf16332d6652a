//! Finds the fields of a trait by their data type, so that a rule need not list each kind of trait.

use std::borrow::Cow;

use liege_vassal::traits::{DataType, Field, PropertyCommand, Section, Trait};

/// A trait's fields that have one of these data types, each with its text.
pub(crate) fn fields_of<'a>(
    item: &'a Trait,
    data_types: &'a [DataType],
) -> impl Iterator<Item = (Field, Cow<'a, str>)> {
    let fields = item
        .kind()
        .all_fields()
        .filter(|field| data_types.contains(&field.data_type));
    fields.map(|field| (field, item.get(field)))
}

/// The piece that a Place Marker or Replace With Other trait makes: a definition, or the path to
/// one.
pub(crate) fn marker_of(item: &Trait) -> Option<Cow<'_, str>> {
    let field = item
        .kind()
        .fields(Section::Type)
        .iter()
        .find(|field| field.data_type == DataType::Piece)?;
    Some(item.get(*field))
}

/// The commands with which a trait changes a property.
pub(crate) fn property_commands(item: &Trait) -> impl Iterator<Item = PropertyCommand> {
    fields_of(item, &[DataType::PropertyCommands])
        .flat_map(|(_, text)| PropertyCommand::decode_list(&text))
}

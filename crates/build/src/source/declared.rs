//! A table or a kind as the source declares it, and queries on its fields.

use indexmap::IndexMap;
use liege_reader::Section;
use liege_rules::{Field, FieldType, Text, say};

use super::fields::DeclaredField;

/// A table or a kind as the source declares it, before its rows are read.
pub struct DeclaredTable<'n> {
    pub id: &'n str,
    pub is_kind: bool,
    pub section: Section<'n>,
    pub fields: IndexMap<String, DeclaredField<'n>>,
}

/// The ids of a table's fields that pass `test`, and of those that could not be read.
pub fn fields_where<'n>(
    kind: &'n DeclaredTable<'_>,
    test: impl Fn(&Field) -> bool,
) -> Vec<&'n str> {
    kind.fields
        .iter()
        .filter(|(_, field)| field.field.as_ref().is_none_or(&test))
        .map(|(id, _)| id.as_str())
        .collect()
}

pub fn is_changing_number(field: &Field) -> bool {
    field.changes && matches!(field.holds, FieldType::Number { .. })
}

/// The description, for error messages, of a field that passes [`is_changing_number`].
pub fn expected_changing_number() -> Text {
    say!(
        "a number of this kind with `change = true`",
        "un número de este tipo de ficha con `change = true`"
    )
}

//! Reads which of a piece's properties give the fields of its kind, and checks their values.

use std::collections::BTreeSet;

use liege_reader::{ErrorCode, Node, Reader, Span};
use liege_rules::suggest::suggest;
use liege_rules::{ExistingKind, FieldType, GameData, SIDES, Table, say};
use liege_vassal::expression::{self, Script};

use super::report_conflict;
use crate::names::id_from;
use crate::native::Candidate;
use crate::source::declared::DeclaredTable;
use crate::source::fields::DeclaredField;

/// The field that the key `side` adds.
const SIDE: &str = "side";

/// Reads `side`, and the `from` of each field.
pub fn read_sources(
    reader: &mut Reader<'_>,
    declared: &mut DeclaredTable<'_>,
    members: &[&Candidate],
    kind: &mut ExistingKind,
) {
    let side = declared.section.get(SIDE);
    if side.is_some() {
        declared.fields.insert(
            SIDE.into(),
            DeclaredField::implicit(say!("Side", "Bando"), FieldType::OneOf(SIDES.into())),
        );
    }
    for (
        id,
        DeclaredField {
            field,
            section,
            implicit,
            ..
        },
    ) in &mut declared.fields
    {
        let node = if *implicit {
            side
        } else {
            section.as_ref().and_then(|it| it.get("from"))
        };
        let Some((node, field)) = node.zip(field.as_mut()) else {
            continue;
        };
        if !matches!(
            field.holds,
            FieldType::Number { .. } | FieldType::Flag | FieldType::Text | FieldType::OneOf(_)
        ) {
            let needs = say!(
                "a number, a flag, a text or a `one_of`",
                "un número, un indicador, un texto o un `one_of`"
            );
            section
                .iter()
                .for_each(|it| it.forbid(reader, &["from"], &needs));
        }
        (field.changes, field.optional) = (true, true);
        kind.sources
            .extend(source(reader, node, members).map(|it| (id.clone(), it)));
    }
}

/// Checks that each field's source gives values of its type. Rules compare words and not texts, so a text
/// becomes a row of a table of the values that the pieces have. Returns those tables.
pub fn read_values(
    reader: &mut Reader<'_>,
    declared: &mut DeclaredTable<'_>,
    members: &[&Candidate],
    kind: &ExistingKind,
    data: &GameData,
) -> Vec<(String, Table)> {
    let mut tables = Vec::new();
    for (id, source) in &kind.sources {
        let DeclaredField {
            field: Some(field),
            section,
            ..
        } = &mut declared.fields[id]
        else {
            continue;
        };
        let values = members
            .iter()
            .filter_map(|it| match source.starts_with('{') {
                true => expression::evaluate_on(source, |name| Some(it.seen.properties.get(name)?)),
                false => it.seen.properties.get(source).cloned(),
            });
        let values = BTreeSet::from_iter(
            values
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty()),
        );
        if field.holds == FieldType::Text {
            let (name, mut table) = (format!("{}.{id}", declared.id), Table::default());
            for value in values {
                let is_id = value
                    .chars()
                    .all(|it| it.is_ascii_alphanumeric() || it == '-' || it == '_');
                let id = id_from(&value)
                    .filter(|_| !is_id)
                    .unwrap_or_else(|| value.clone());
                table.rows.entry(id).or_default().name = value.into();
            }
            field.holds = FieldType::OneOf(name.clone());
            tables.push((name, table));
        } else if !values.is_empty()
            && values
                .iter()
                .all(|it| data.as_value_of(&field.holds, it).is_none())
        {
            let listed = |all: &mut dyn Iterator<Item = &str>| {
                Vec::from_iter(all.take(8).map(|it| format!("`{it}`"))).join(", ")
            };
            let found = listed(&mut values.iter().map(String::as_str));
            let message = say!(
                "`{source}` gives {found}, and `{id}` can hold none of those",
                "`{source}` da {found}, y `{id}` no admite ninguno de esos valores"
            );
            let hint = match &field.holds {
                FieldType::OneOf(table) => {
                    let names = listed(
                        &mut data.tables[table]
                            .rows
                            .values()
                            .map(|it| it.name.get(data.language)),
                    );
                    say!(
                        "it takes {names}; an expression can translate, as in '{{A == \"x\" ? \"y\" : \"z\"}}'",
                        "admite {names}; una expresión puede traducirlos, como '{{A == \"x\" ? \"y\" : \"z\"}}'"
                    )
                }
                _ => say!(
                    "give it the type \"text\", or read another property",
                    "dale el tipo \"text\", o lee otra propiedad"
                ),
            };
            let span = section
                .as_ref()
                .map_or(declared.section.span_of(SIDE), |it| it.span_of("from"));
            report_conflict::<()>(reader, span, message, hint);
        }
    }
    tables
}

/// Reads the name of a property, or an expression in braces.
fn source(reader: &mut Reader<'_>, node: &Node, members: &[&Candidate]) -> Option<String> {
    let text = reader.string(node)?.trim();
    let Some(code) = expression::beanshell_body(text) else {
        let name = expression::without_dollars(text);
        return is_property_of(reader, name, node.span, members).then(|| name.to_owned());
    };
    let script = Script::parse(code).ok();
    if !script
        .iter()
        .flat_map(Script::properties)
        .all(|name| is_property_of(reader, name, node.span, members))
    {
        return None;
    }
    if script.is_none()
        || members.iter().any(|it| {
            expression::evaluate_on(text, |name| Some(it.seen.properties.get(name)?)).is_none()
        })
    {
        let message = say!(
            "Liege cannot work out this expression from a piece's own properties",
            "Liege no puede calcular esta expresión con las propiedades de la propia ficha"
        );
        let hint = say!(
            "write it as in Vassal, with no chance, no Java and no other piece",
            "escríbela como en Vassal, sin azar, sin Java y sin otras fichas"
        );
        return report_conflict(reader, node.span, message, hint);
    }
    Some(text.to_owned())
}

/// Whether some of these pieces have the property, and its value depends on nothing else.
pub fn is_property_of(
    reader: &mut Reader<'_>,
    name: &str,
    span: Span,
    pieces: &[&Candidate],
) -> bool {
    let is_unsteady = |it: &&Candidate| {
        it.seen
            .unevaluated
            .iter()
            .chain(&it.seen.indirect)
            .any(|it| it == name)
    };
    let (message, hint) = if let Some(Candidate { name: piece, .. }) =
        pieces.iter().copied().find(is_unsteady)
    {
        (
            say!(
                "on `{piece}`, `{name}` depends on more than the piece itself, so rules cannot follow it",
                "en `{piece}`, `{name}` depende de algo más que la propia ficha, así que las reglas no pueden seguirla"
            ),
            say!(
                "read the properties that it is worked out from",
                "lee las propiedades con las que se calcula"
            ),
        )
    } else if pieces
        .iter()
        .any(|it| it.seen.properties.contains_key(name))
    {
        return true;
    } else {
        let known = BTreeSet::from_iter(
            pieces
                .iter()
                .flat_map(|it| it.seen.properties.keys().map(String::as_str)),
        );
        (
            say!(
                "none of these pieces has the property `{name}`",
                "ninguna de estas fichas tiene la propiedad `{name}`"
            ),
            suggest(name, known),
        )
    };
    reader.error(ErrorCode::DanglingReference, span, message, hint);
    false
}

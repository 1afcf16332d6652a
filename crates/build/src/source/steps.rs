//! Reads a kind's steps of strength, and the values that a piece has on each.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, RawValue, Reader, Section};
use liege_rules::{FieldType, STEP, Table, Value, say};

use super::declared::DeclaredTable;
use super::fields::DeclaredField;
use super::origins::Origins;
use crate::game::Steps;

/// The keys that steps add to a field of a kind.
pub const FIELD_KEYS: &[&str] = &["reduced"];
const MAX_STEPS: u16 = 8;

/// The ways to calculate a value on a later step, where its column is empty.
const REDUCTIONS: [&str; 3] = ["half", "one less", "same"];

/// The most steps that a piece of this kind has. If `steps` is invalid this is a guess, so that the
/// columns for later steps can still be read.
pub fn max_steps(
    reader: &mut Reader<'_>,
    kind: &Section<'_>,
    fields: &IndexMap<String, DeclaredField<'_>>,
) -> Option<u32> {
    let Some(node) = kind.get("steps") else {
        return kind.is_misspelt("steps").then_some(MAX_STEPS.into());
    };
    let most = if matches!(node.raw, RawValue::String(_)) {
        let limit = |declared: &DeclaredField<'_>| {
            let field = declared
                .field
                .as_ref()
                .filter(|field| !field.changes && !field.optional)?;
            match field.holds {
                FieldType::Number { max: Some(max), .. }
                    if (2..=MAX_STEPS.into()).contains(&max) =>
                {
                    u32::try_from(max).ok()
                }
                _ => None,
            }
        };
        let what = say!(
            "a number that every row has, with a `max` from 2 to {MAX_STEPS}",
            "un número que tengan todas las filas, con un `max` de 2 a {MAX_STEPS}"
        );
        let numbers = fields.iter().filter(|(_, field)| limit(field).is_some());
        reader
            .choice(node, &what, numbers.map(|(id, _)| id.as_str()))
            .and_then(|id| limit(&fields[id]))
    } else {
        reader.count(node, 2, MAX_STEPS)
    };
    Some(most.unwrap_or(MAX_STEPS.into()))
}

/// The fields for later steps (`attack_2` and so on) of each field that is `reduced`.
pub fn reduced_fields<'n>(
    reader: &mut Reader<'_>,
    kind: &Section<'_>,
    fields: &mut IndexMap<String, DeclaredField<'n>>,
    most: Option<u32>,
) -> Vec<(String, DeclaredField<'n>)> {
    let mut later = Vec::new();
    for (id, declared) in fields {
        let (Some(field), Some(section)) = (&mut declared.field, &declared.section) else {
            continue;
        };
        if section.get("reduced").is_none() && !section.is_misspelt("reduced") {
            continue;
        }
        if most.is_none()
            || field.changes
            || kind
                .get("steps")
                .is_some_and(|node| matches!(&node.raw, RawValue::String(steps) if steps == id))
        {
            let needs = say!(
                "a kind with `steps`, and a field that does not `change`",
                "un tipo de ficha con `steps`, y un campo sin `change`"
            );
            section.forbid(reader, &["reduced"], &needs);
            continue;
        }
        for step in 2..=most.unwrap_or_default() {
            let name = field.name.map(|name| format!("{name} ({step})"));
            field.reduced.push(format!("{id}_{step}"));
            later.push((
                format!("{id}_{step}"),
                DeclaredField::implicit(name, field.holds.clone()),
            ));
        }
    }
    later
}

/// Reads a kind's steps, and fills in the later steps' values that the rows leave out.
pub fn read(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    table: &mut Table,
    origins: &Origins,
) -> Option<Steps> {
    let FieldType::Number {
        max: Some(most), ..
    } = table.fields.get(STEP)?.holds
    else {
        return None;
    };
    let field = match &kind.section.get("steps")?.raw {
        RawValue::String(id) => table
            .fields
            .keys()
            .find(|field| field.eq_ignore_ascii_case(id))
            .cloned(),
        _ => None,
    };
    let steps = Steps { most, field };
    for (id, field) in table
        .fields
        .iter()
        .filter(|(_, field)| !field.reduced.is_empty())
    {
        let (ways, least) = match field.holds {
            FieldType::Number { min, .. } => (&REDUCTIONS[..], min.unwrap_or(0)),
            _ => (&REDUCTIONS[2..], 0),
        };
        let what = say!("a way to reduce `{id}`", "una forma de reducir `{id}`");
        let node = kind.fields[id.as_str()]
            .section
            .as_ref()
            .and_then(|section| section.get("reduced"));
        let way = node.and_then(|node| reader.choice(node, &what, ways.iter().copied()));
        for row in table.rows.values_mut() {
            let mut last = row.values.get(id).cloned();
            for later in &field.reduced {
                last = row.values.get(later).cloned().or(match (last, way) {
                    (Some(Value::Number(n)), Some("half")) => {
                        Some(Value::Number((n - n / 2).max(least.min(n))))
                    }
                    (Some(Value::Number(n)), Some("one less")) => {
                        Some(Value::Number((n - 1).max(least.min(n))))
                    }
                    (last, _) => last,
                });
                row.values
                    .extend(last.clone().map(|value| (later.clone(), value)));
            }
        }
    }
    for (id, row) in &table.rows {
        let (step, has) = (
            row.values.get(STEP).and_then(Value::number),
            steps.of(&row.values),
        );
        if let Some(span) = origins
            .span(kind.id, Some(id), steps.field.as_deref())
            .filter(|_| step > Some(has))
        {
            let step = step.unwrap_or_default();
            let message = say!(
                "`{id}` has {has} steps, and starts on step {step}",
                "`{id}` tiene {has} pasos, y empieza en el paso {step}"
            );
            let hint = say!(
                "give it more steps; full strength is step 1",
                "dale más pasos; el paso 1 es el de fuerza completa"
            );
            reader.error(ErrorCode::OutOfRange, span, message, hint);
        }
    }
    Some(steps)
}

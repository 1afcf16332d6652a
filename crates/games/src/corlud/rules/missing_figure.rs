//! The rule `corlud/missing-figure`: The data has every table, row and field that the rules use.

use liege_rules::{FieldType, Finding, GameData, Table, Text, Value, say};

use super::Rule;
use crate::corlud::catalog::Catalog;
use crate::corlud::catalog::schema::{self, RequiredType};

pub const RULE: Rule = Rule::new("corlud/missing-figure", page).data(check);

fn page() -> [Text; 2] {
    [
        say!(
            "The data has every table, row and field that the rules use.",
            "Los datos tienen todas las tablas, filas y campos que usan las reglas."
        ),
        say!(
            "You may change any value, but the rules find each one by the ids of its table, row and field. \
             Some tables follow another: add a culture, and CT2, CT10 and the rebel armies each need a row for it.\n\n\
             Example: The row `battle` of the table `experience` is renamed `fight`.",
            "Puedes cambiar cualquier cifra, pero las reglas la buscan por los ids de su tabla, fila y campo. \
             Algunas tablas siguen a otra: si añades una cultura, la CT2, la CT10 y los ejércitos rebeldes necesitan una fila para ella.\n\n\
             Ejemplo: La fila `battle` de la tabla `experience` pasa a llamarse `fight`."
        ),
    ]
}

pub fn check(catalog: &Catalog<'_>) -> Vec<Finding> {
    let data = catalog.data;
    let rows_of = |table: &str| {
        data.tables
            .get(table)
            .into_iter()
            .flat_map(|table| table.rows.keys())
            .map(String::as_str)
    };

    let tables = || schema::FIELDS.iter();
    let named = tables()
        .map(|(table, _)| table)
        .chain(schema::ROW_FOR_EACH.iter().map(|(table, _)| table));
    // A piece's value can be read only with the table that its field chooses from.
    let kinds = data.tables.values().filter(|table| table.is_kind);
    let chosen_from = kinds
        .flat_map(|kind| kind.fields.values())
        .filter_map(|field| match &field.holds {
            FieldType::OneOf(table) if !data.tables.contains_key(table) => Some(table.as_str()),
            _ => None,
        });
    let named: indexmap::IndexSet<_> = named.copied().chain(chosen_from).collect();
    let mut findings: Vec<_> = named
        .into_iter()
        .filter(|table| rows_of(table).next().is_none())
        .map(no_table)
        .collect();

    let fields = tables().flat_map(|&(table, fields)| {
        fields
            .iter()
            .map(move |&(field, shape)| (table, field, shape))
    });
    let columns = schema::FIELD_FOR_EACH
        .iter()
        .flat_map(|&(table, other, shape)| rows_of(other).map(move |field| (table, field, shape)));
    let mut checked = std::collections::HashSet::new();
    for (id, field, shape) in fields.chain(columns) {
        if let Some(table) = data.tables.get(id).filter(|_| checked.insert((id, field))) {
            findings.extend(column(data, id, table, field, shape));
        }
    }

    let followed = schema::ROW_FOR_EACH
        .iter()
        .flat_map(|&(table, other)| rows_of(other).map(move |row| (table, row)));
    let known = schema::ROWS.iter().copied();
    for (table, row) in known.chain(followed).collect::<indexmap::IndexSet<_>>() {
        if rows_of(table).next().is_some() && !rows_of(table).any(|id| id == row) {
            let message = say!(
                "the rules need a row `{row}` in `{table}`",
                "las reglas necesitan una fila `{row}` en `{table}`"
            );
            let hint = say!("add a row with that id", "añade una fila con ese id");
            findings.push(RULE.error(message).hint(hint).cell(table, Some(row), None));
        }
    }
    findings
}

fn no_table(table: &str) -> Finding {
    RULE.error(say!(
        "the rules need a table `{table}` with rows",
        "las reglas necesitan una tabla `{table}` con filas"
    ))
    .hint(say!(
        "check that `include` reaches its file",
        "comprueba que `include` llega a su archivo"
    ))
    .cell(table, None, None)
}

fn column(
    data: &GameData,
    id: &str,
    table: &Table,
    field: &str,
    shape: RequiredType,
) -> Vec<Finding> {
    let hint = say!(
        "it must hold {shape}",
        "debe contener {shape}",
        shape = describe(shape)
    );
    if !table.fields.get(field).is_some_and(|field| {
        shape.fits(&field.holds)
            && (!field.optional || matches!(shape, RequiredType::MaybeOneOf(_)))
    }) {
        let message = say!(
            "the rules need a field `{field}` in `{id}` that holds {shape}",
            "las reglas necesitan en `{id}` un campo `{field}` que contenga {shape}",
            shape = describe(shape),
        );
        return vec![
            RULE.error(message)
                .hint(say!("declare it under `fields`", "decláralo en `fields`"))
                .cell(id, None, Some(field)),
        ];
    }
    let unusable = table
        .rows
        .iter()
        .filter(|(_, row)| !is_usable(data, row.values.get(field), shape));
    let finding = |(row, _): (&String, _)| {
        let message = say!(
            "the rules cannot use the `{field}` of `{row}` in `{id}`",
            "las reglas no pueden usar el `{field}` de `{row}` en `{id}`"
        );
        RULE.error(message)
            .hint(hint.clone())
            .cell(id, Some(row), Some(field))
    };
    unusable.map(finding).collect()
}

fn is_usable(data: &GameData, value: Option<&Value>, shape: RequiredType) -> bool {
    match (shape, value) {
        (RequiredType::Number, Some(Value::Number(number))) => i32::try_from(*number).is_ok(),
        (RequiredType::Divisor, Some(Value::Number(number))) => {
            i32::try_from(*number).is_ok_and(i32::is_positive)
        }
        // A table that is missing or empty has a finding of its own.
        (RequiredType::OneOf(table) | RequiredType::MaybeOneOf(table), Some(Value::Word(row))) => {
            data.tables
                .get(table)
                .is_none_or(|table| table.rows.is_empty() || table.rows.contains_key(row))
        }
        (RequiredType::Flag, Some(Value::Flag(_)))
        | (RequiredType::MaybeOneOf(_), None)
        | (RequiredType::AnyOf(_), Some(Value::Words(_))) => true,
        _ => false,
    }
}

fn describe(shape: RequiredType) -> Text {
    match shape {
        RequiredType::Number => say!("a number", "un número"),
        RequiredType::Divisor => say!("a number above 0", "un número mayor que 0"),
        RequiredType::Flag => say!("yes or no", "sí o no"),
        RequiredType::OneOf(table) | RequiredType::MaybeOneOf(table) => {
            say!("a row of `{table}`", "una fila de `{table}`")
        }
        RequiredType::AnyOf(table) => say!(
            "a list of rows of `{table}`",
            "una lista de filas de `{table}`"
        ),
    }
}

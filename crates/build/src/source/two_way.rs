//! Reads two-way tables, which are dice tables with a column for each odds ratio, band of numbers
//! or row of another table. Also adds the buttons that roll on tables.

use indexmap::IndexMap;
use liege_reader::{ANY_NUMBER, ErrorCode, Node, RawValue, Reader, Section};
use liege_rules::{Band, Columns, FieldType, GameData, Table, Text, Value, say};

use super::declared::DeclaredTable;
use super::fields::{self, DeclaredField};
use super::generated_scripts::{self, GeneratedButton};
use super::origins::Origins;
use super::symbols;
use crate::game::Game;

pub const KEYS: &[&str] = &["odds", "columns", "cells", "shifts", "button", "shortcut"];

/// A table's columns, and a field for each. `ids_of` gives the ids of another table's rows.
pub fn columns<'n>(
    reader: &mut Reader<'_>,
    section: &Section<'n>,
    tables: &[&str],
    ids_of: impl Fn(&str) -> Option<Vec<String>>,
) -> Option<(Columns, IndexMap<String, DeclaredField<'n>>)> {
    let (columns, ids) = match (section.get("odds"), section.get("columns")) {
        (Some(node), _) => {
            section.forbid(
                reader,
                &["columns"],
                &say!("a table with no `odds`", "una tabla sin `odds`"),
            );
            odds(reader, node)?
        }
        (_, Some(node)) if matches!(node.raw, RawValue::String(_)) => {
            let what = say!("a table with rows", "una tabla con filas");
            let others = tables
                .iter()
                .copied()
                .filter(|table| ids_of(table).is_some());
            let table = reader.choice(node, &what, others)?;
            (Columns::RowsOf(table.to_owned()), ids_of(table)?)
        }
        (_, node) => bands(reader, node?)?,
    };
    section.forbid(
        reader,
        &["fields"],
        &say!(
            "a table with no columns; `cells` says what they hold",
            "una tabla sin columnas; `cells` dice qué contienen"
        ),
    );
    if section.get("dice").is_none() && !section.is_misspelt("dice") {
        section.require(reader, "dice");
    }
    let mut cell = match section.get("cells") {
        Some(node) => fields::read_one(reader, "", node, &[], tables),
        None => DeclaredField::implicit(Text::default(), FieldType::Text),
    };
    if let Some(field) = &mut cell.field {
        field.optional &= !cell.implicit;
        if !matches!(
            field.holds,
            FieldType::Text | FieldType::Number { .. } | FieldType::OneOf(_)
        ) {
            section.forbid(
                reader,
                &["cells"],
                &say!(
                    "\"text\", \"number\" or `one_of`",
                    "\"text\", \"number\" o `one_of`"
                ),
            );
        }
    }
    let fields = ids.into_iter().map(|id| {
        let mut column = cell.clone();
        column.field.iter_mut().for_each(|field| {
            field.name = id
                .strip_prefix("..")
                .map_or(id.clone(), |most| format!("≤ {most}"))
                .into()
        });
        (id, column)
    });
    Some((columns, fields.collect()))
}

/// Reads a non-empty list of column headings, which must be in order. Returns their values and
/// their texts.
fn headings<T>(
    reader: &mut Reader<'_>,
    node: &Node,
    read: impl Fn(&mut Reader<'_>, &Node) -> Option<T>,
    follows: impl Fn(&T, &T) -> bool,
    order: &Text,
) -> Option<(Vec<T>, Vec<String>)> {
    let errors = reader.error_count();
    let (mut values, mut ids) = (Vec::new(), Vec::new());
    for item in reader.list(Some(node)) {
        let Some((value, id)) =
            read(reader, item).and_then(|value| Some((value, reader.word(item)?)))
        else {
            continue;
        };
        if let Some(last) = ids.last().filter(|_| {
            reader.error_count() == errors
                && values.last().is_some_and(|last| !follows(last, &value))
        }) {
            let message = say!(
                "`{id}` cannot come after `{last}`",
                "`{id}` no puede ir después de `{last}`"
            );
            reader.error(ErrorCode::Conflict, item.span, message, order.clone());
        }
        values.push(value);
        ids.push(id);
    }
    if ids.is_empty() && reader.error_count() == errors {
        reader.error(
            ErrorCode::MissingKey,
            node.span,
            say!("the table has no columns", "la tabla no tiene columnas"),
            order.clone(),
        );
    }
    (reader.error_count() == errors).then_some((values, ids))
}

fn odds(reader: &mut Reader<'_>, node: &Node) -> Option<(Columns, Vec<String>)> {
    let read = |reader: &mut Reader<'_>, node: &Node| {
        let text = reader.word(node)?;
        let part = |part: &str| part.trim().parse().ok().filter(|n| (1..=999).contains(n));
        let pair = text
            .split_once([':', '-', '/'])
            .and_then(|(a, b)| Some([part(a)?, part(b)?]));
        pair.or_else(|| {
            reader.wrong_type(
                node,
                say!("odds in whole numbers", "una proporción de enteros"),
                "\"3:2\"",
            )
        })
    };
    let order = say!(
        "list the odds from worst to best: [\"1:2\", \"1:1\", \"2:1\"]",
        "ordena las proporciones de peor a mejor: [\"1:2\", \"1:1\", \"2:1\"]"
    );
    let (odds, ids) = headings(
        reader,
        node,
        read,
        |&[a, b]: &[i32; 2], &[c, d]| a * d < c * b,
        &order,
    )?;
    Some((Columns::Odds(odds), ids))
}

fn bands(reader: &mut Reader<'_>, node: &Node) -> Option<(Columns, Vec<String>)> {
    let follows =
        |last: &Band, next: &Band| last.high().is_some_and(|high| next.low() == Some(high + 1));
    let order = say!(
        "each column starts where the last one ends: [\"..0\", \"1-2\", \"3+\"]",
        "cada columna empieza donde acaba la anterior: [\"..0\", \"1-2\", \"3+\"]"
    );
    let (bands, ids) = headings(
        reader,
        node,
        |reader, node| reader.dice(node),
        follows,
        &order,
    )?;
    Some((Columns::Bands(bands), ids))
}

/// Adds tables of a table's headings and of the texts in its two-way cells, so that scripts can
/// store and print them.
pub fn add_lookup_tables(id: &str, data: &mut GameData) {
    let mut table = data.tables[id].clone();
    if let Some(Columns::RowsOf(other)) = &table.columns {
        for (column, field) in &mut table.fields {
            field.name = data.tables[other]
                .rows
                .get(column)
                .map(|row| row.name.clone())
                .unwrap_or_default();
        }
    }
    if table.columns.is_some()
        && table
            .fields
            .values()
            .all(|field| field.holds == FieldType::Text)
    {
        let cells = Table::cells_of(id);
        let mut texts: Vec<Text> = Vec::new();
        let word = |index: usize, text: &Text| {
            let own = text.get(data.language);
            let is_word = own.starts_with(|c: char| c.is_ascii_uppercase())
                && own.chars().all(|c| c.is_ascii_alphanumeric());
            if is_word {
                own.to_owned()
            } else {
                format!("cell-{index}")
            }
        };
        for value in table
            .rows
            .values_mut()
            .flat_map(|row| row.values.values_mut())
        {
            if let Value::Text(text) = value {
                let index = texts
                    .iter()
                    .position(|other| other == text)
                    .unwrap_or(texts.len());
                let id = word(index, text);
                if index == texts.len() {
                    texts.push(text.clone());
                }
                *value = Value::Word(id);
            }
        }
        let rows = texts
            .iter()
            .enumerate()
            .map(|(index, text)| (word(index, text), text.clone()));
        let made = symbols::named_rows(table.name.clone(), rows);
        table
            .fields
            .values_mut()
            .for_each(|field| field.holds = FieldType::OneOf(cells.clone()));
        data.tables.insert(cells, made);
    }
    let columns = (1..).zip(&table.fields).map(|(number, (id, field))| {
        let id = if table.columns.is_some() {
            format!("column-{number}")
        } else {
            format!("field_{id}")
        };
        (id, field.name.clone())
    });
    let headings = columns.chain([("title".to_owned(), table.name.clone())]);
    data.tables.insert(
        Table::headings_of(id),
        symbols::named_rows(table.name.clone(), headings),
    );
    data.tables[id] = table;
}

/// Adds a button for each table that has `button`. It asks for the inputs, rolls, and prints the
/// result.
pub fn buttons(
    reader: &mut Reader<'_>,
    declared: &[DeclaredTable<'_>],
    game: &mut Game,
    origins: &Origins,
) {
    for DeclaredTable { id, section, .. } in declared.iter().filter(|table| !table.is_kind) {
        if section.get("odds").or(section.get("columns")).is_none()
            && !section.is_misspelt("odds")
            && !section.is_misspelt("columns")
        {
            section.forbid(
                reader,
                &["cells", "shifts"],
                &say!("`odds` or `columns`", "`odds` o `columns`"),
            );
        }
        let shifts = section.flag(reader, "shifts").unwrap_or_default();
        if section.flag(reader, "button") != Some(true) {
            if section.get("button").is_none() && !section.is_misspelt("button") {
                section.forbid(reader, &["shortcut"], &"button = true".into());
            }
            continue;
        }
        if section.get("dice").is_none() && !section.is_misspelt("dice") {
            section.forbid(reader, &["button"], &"`dice`".into());
        }
        let table = game.table(id);
        let mut choose = None;
        if let Some(Columns::RowsOf(columns)) = &table.columns {
            section.forbid(
                reader,
                &["shortcut"],
                &say!(
                    "a button that has no list of columns",
                    "un botón sin lista de columnas"
                ),
            );
            choose = Some(columns.clone());
        }
        let shortcut = reader.shortcut(section.get("shortcut"), None);
        if table.dice.is_none() || origins.has_broken_definitions() {
            continue;
        }
        let modifiers = section
            .get("modifiers")
            .and_then(|node| reader.pair(node, ANY_NUMBER));
        let script = generated_scripts::table_script(id, table, shifts, modifiers);
        let button = GeneratedButton {
            id: format!("table.{id}"),
            name: table.name.clone(),
            script,
            choose,
            shortcut,
            icon: "table",
        };
        button.add(
            reader,
            section.get("button").map_or(section.span, |node| node.span),
            game,
        );
    }
}

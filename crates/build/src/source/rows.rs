//! Reads the rows of a table or a kind, and their values.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use liege_reader::{ANY_NUMBER, ErrorCode, Node, RawValue, Reader, Span};
use liege_rules::{ById, Field, FieldType, GameData, Row, Text, Value, say};

use super::declared::DeclaredTable;
use super::origins::Origins;
use super::spreadsheet;

/// A table's rows as they were written, by id.
pub type WrittenRows = ById<WrittenRow>;

pub struct WrittenRow {
    pub id: Span,
    node: Node,
}

impl WrittenRow {
    /// A row that gives no value, and whose errors point at `span`.
    pub fn blank(span: Span) -> Self {
        Self {
            id: span,
            node: Node {
                span,
                raw: RawValue::Table(Default::default()),
            },
        }
    }
}

/// The ids of every table's rows.
#[derive(Default)]
pub struct RowIds(HashMap<String, IndexSet<String, RandomState>>);

impl RowIds {
    pub fn of(data: &GameData) -> Self {
        Self(
            data.tables
                .iter()
                .map(|(id, table)| (id.clone(), table.rows.keys().cloned().collect()))
                .collect(),
        )
    }

    pub fn add(&mut self, table: &str, rows: impl Iterator<Item = String>) {
        self.0.insert(table.to_owned(), rows.collect());
    }

    /// The row ids of one table, if it has any.
    pub fn ids(&self, table: &str) -> Option<Vec<String>> {
        Some(
            self.0
                .get(table)
                .filter(|ids| !ids.is_empty())?
                .iter()
                .cloned()
                .collect(),
        )
    }

    /// The row of `table` that `node` names.
    fn row(
        &self,
        reader: &mut Reader<'_>,
        node: &Node,
        table: &str,
        origins: &Origins,
    ) -> Option<String> {
        let rows = self
            .0
            .get(table)
            .filter(|_| !origins.is_broken(table, None, None))?;
        let word = reader.word(node)?;
        if rows.contains(&word) {
            return Some(word);
        }
        let what = say!("a row of `{table}`", "una fila de `{table}`");
        reader
            .choice(node, &what, rows.iter().map(String::as_str))
            .map(str::to_owned)
    }

    /// Reads `node` as a value of `field`.
    pub fn value(
        &self,
        reader: &mut Reader<'_>,
        node: &Node,
        field: &Field,
        origins: &Origins,
    ) -> Option<Value> {
        Some(match &field.holds {
            FieldType::Number { min, max } | FieldType::Fraction { min, max } => {
                let limit = |limit: Option<i64>, or: i32| {
                    limit.and_then(|limit| limit.try_into().ok()).unwrap_or(or)
                };
                let range = limit(*min, *ANY_NUMBER.start())..=limit(*max, *ANY_NUMBER.end());
                match field.holds {
                    FieldType::Fraction { .. } => reader.fraction(node, range)?.into(),
                    _ => Value::Number(reader.whole_value(node, range, field)?.into()),
                }
            }
            FieldType::Flag => Value::Flag(reader.flag(node)?),
            FieldType::Paragraph => Value::Text(reader.paragraph(node)?),
            FieldType::Color => Value::Word(reader.color(node)?),
            FieldType::Image => Value::Word(reader.path(node)?),
            FieldType::OneOf(table) => Value::Word(self.row(reader, node, table, origins)?),
            FieldType::AnyOf(table) => {
                let items = match &node.raw {
                    RawValue::Cell { text, .. } => {
                        words(text, node.span, reader.files.slice(node.span))
                    }
                    RawValue::Broken => return None,
                    _ => reader.list(Some(node)).to_vec(),
                };
                let rows: Vec<_> = items
                    .iter()
                    .map(|item| self.row(reader, item, table, origins))
                    .collect();
                Value::Words(
                    rows.into_iter()
                        .collect::<Option<IndexSet<_>>>()?
                        .into_iter()
                        .collect(),
                )
            }
            _ => Value::Text(reader.text(node)?),
        })
    }
}

/// Splits a cell into ids, each with its own span in the cell's `raw` text.
fn words(cell: &str, span: Span, raw: &str) -> Vec<Node> {
    let mut from = 0;
    let words = cell
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty());
    words
        .map(|word| {
            let span = raw[from..].find(word).map_or(span, |at| {
                from += at + word.len();
                span.part(from - word.len()..from)
            });
            Node {
                span,
                raw: RawValue::cell(word),
            }
        })
        .collect()
}

impl DeclaredTable<'_> {
    fn has_dice(&self) -> bool {
        self.section.get("dice").is_some() || self.section.is_misspelt("dice")
    }

    fn row_keys(&self) -> Vec<&str> {
        let own = ["id", "name", "provisional"]
            .into_iter()
            .chain(self.has_dice().then_some("roll"));
        own.chain(self.fields.keys().map(String::as_str)).collect()
    }

    fn required_keys(&self) -> Vec<&str> {
        let fields = self
            .fields
            .iter()
            .filter(|(_, field)| field.is_required())
            .map(|(id, _)| id.as_str());
        std::iter::once(if self.has_dice() { "roll" } else { "id" })
            .chain(fields)
            .collect()
    }
}

/// Finds a table's rows and their ids.
pub fn load(
    reader: &mut Reader<'_>,
    table: &DeclaredTable<'_>,
    origins: &mut Origins,
) -> WrittenRows {
    let Some(nodes) = nodes(reader, table, origins) else {
        origins.mark_broken(table.id, None, None);
        return WrittenRows::default();
    };
    let mut rows = WrittenRows::default();
    rows.reserve(nodes.len());
    for (number, node) in (1_usize..).zip(nodes) {
        let Some(entries) = reader.entries(&node) else {
            continue;
        };
        let (id, span) = match entries.get("id").filter(|entry| !entry.node.is_blank()) {
            Some(entry) => (reader.id(&entry.node), entry.node.span),
            None if table.has_dice() => (Some(number.to_string()), node.span),
            None => {
                if let Some(section) = reader.section(&node, &table.row_keys()) {
                    section.require(reader, "id");
                }
                continue;
            }
        };
        match id.map(|id| rows.entry(id)) {
            Some(indexmap::map::Entry::Occupied(first)) => {
                reader.duplicate(first.key(), span, first.get().id)
            }
            Some(indexmap::map::Entry::Vacant(free)) => {
                free.insert(WrittenRow { id: span, node });
            }
            None => {}
        }
    }
    rows
}

fn nodes(
    reader: &mut Reader<'_>,
    table: &DeclaredTable<'_>,
    origins: &mut Origins,
) -> Option<Vec<Node>> {
    let node = table.section.require(reader, "rows")?;
    match &node.raw {
        RawValue::List(rows) => Some(rows.clone()),
        RawValue::String(_) => {
            let required = table.required_keys();
            let sheet = spreadsheet::read(reader, node, &table.row_keys(), &required)?;
            for column in &sheet.missing_columns {
                origins.mark_broken(table.id, None, Some(column));
            }
            // Without its ids, or its rolls, no row can be told from another.
            (!sheet
                .missing_columns
                .iter()
                .any(|column| column == required[0]))
            .then_some(sheet.rows)
        }
        _ => reader.wrong_type(
            node,
            say!(
                "a list of rows or a spreadsheet",
                "una lista de filas o una hoja de cálculo"
            ),
            "\"units.csv\"",
        ),
    }
}

/// Reads the values of the rows that [`load`] found.
pub fn read(
    reader: &mut Reader<'_>,
    table: &DeclaredTable<'_>,
    written: &WrittenRows,
    row_ids: &RowIds,
    origins: &mut Origins,
) -> ById<Row> {
    let defaults = defaults(reader, table, row_ids, origins);
    let keys = table.row_keys();
    let mut rows = ById::default();
    rows.reserve(written.len());
    for (id, WrittenRow { id: id_span, node }) in written {
        let Some(section) = reader.section(node, &keys) else {
            continue;
        };
        let values = reader.entries(node).into_iter().flatten();
        let values = values.map(|(key, entry)| (Some(key.as_str()), entry.node.span));
        origins.record_all(table.id, Some(id), values.chain([(None, *id_span)]));

        let mut row = Row::default();
        let unnamed = if section.get("id").is_some() {
            id.as_str().into()
        } else {
            Text::default()
        };
        row.name = section.text(reader, "name").unwrap_or(unnamed);
        row.values.reserve_exact(table.fields.len());
        row.provisional = section.flag(reader, "provisional").unwrap_or_default();
        if table.has_dice() {
            row.roll = section
                .require(reader, "roll")
                .and_then(|node| reader.dice(node));
        }
        for (key, declared) in &table.fields {
            let key = key.as_str();
            let Some(field) = &declared.field else {
                continue;
            };
            // A number format can hide a value, most often a zero.
            let is_text = matches!(field.holds, FieldType::Text | FieldType::Paragraph);
            let is_hidden = |node: &Node| is_text && node.shown() == Some("");
            let value = match section.get_non_blank(key).filter(|node| !is_hidden(node)) {
                Some(node) => row_ids.value(reader, node, field, origins),
                None if origins.is_broken(table.id, None, Some(key)) => None,
                None if declared.is_required() => {
                    if !section.is_misspelt(key) {
                        let message = say!("`{id}` has no `{key}`", "a `{id}` le falta `{key}`");
                        let hint = say!(
                            "fill it in, or give the field a `default`",
                            "rellénalo o da al campo un `default`"
                        );
                        reader.error(ErrorCode::MissingKey, section.span_of(key), message, hint);
                    }
                    None
                }
                None => {
                    row.values.extend(
                        defaults
                            .get(key)
                            .map(|value| (key.to_owned(), value.clone())),
                    );
                    continue;
                }
            };
            match value {
                Some(value) => drop(row.values.insert(key.to_owned(), value)),
                None => origins.mark_broken(table.id, Some(id), Some(key)),
            }
        }
        rows.insert(id.clone(), row);
    }
    rows
}

fn defaults<'n>(
    reader: &mut Reader<'_>,
    table: &'n DeclaredTable<'_>,
    row_ids: &RowIds,
    origins: &mut Origins,
) -> HashMap<&'n str, Value> {
    let mut defaults = HashMap::new();
    for (key, declared) in &table.fields {
        let key = key.as_str();
        let Some(field) = &declared.field else {
            continue;
        };
        let value = match (declared.default(), &field.holds) {
            (Some(node), _) => row_ids.value(reader, node, field, origins),
            (None, _) if declared.implicit_default.is_some() => declared.implicit_default.clone(),
            (None, FieldType::Flag) => Some(Value::Flag(false)),
            (None, FieldType::AnyOf(_)) => Some(Value::Words(Vec::new())),
            (None, _) if field.optional || declared.is_required() => continue,
            (None, _) => None,
        };
        match value {
            Some(value) => drop(defaults.insert(key, value)),
            None => origins.mark_broken(table.id, None, Some(key)),
        }
    }
    defaults
}

//! The tree of source values, in which each part has the span where it was written, in TOML or a
//! sheet.

use liege_rules::{ById, Text, say};
use toml::de::{DeTable, DeValue};

use crate::source_files::{FileId, Span};

/// A value in a source file, with its span.
#[derive(Clone, Debug)]
pub struct Node {
    /// The place where the value is written.
    pub span: Span,
    /// The value, not yet checked against the type that its key takes.
    pub raw: RawValue,
}

/// A value as TOML or a sheet gives it.
#[derive(Clone, Debug)]
pub enum RawValue {
    /// A TOML string.
    String(String),
    /// A TOML integer. It is wider than any field, so that a huge number is reported as out of
    /// range and not as the wrong type.
    Integer(i128),
    /// `true` or `false`.
    Flag(bool),
    /// The text of a decimal, a date, or an integer too large to hold.
    Other(String),
    /// A sheet's cell, which is read as whichever type its column takes.
    Cell {
        /// The cell's value, without its number format.
        text: String,
        /// The value as its number format shows it, such as `+2`. Used when the cell is read as
        /// text.
        shown: Option<String>,
    },
    /// A cell whose error has already been reported.
    Broken,
    /// A TOML array.
    List(Vec<Node>),
    /// A table of keys and values.
    Table(TableEntries),
}

impl RawValue {
    /// A cell with no number format.
    pub fn cell(text: impl Into<String>) -> Self {
        Self::Cell {
            text: text.into(),
            shown: None,
        }
    }
}

/// The entries of a table by key, in the order in which they were written.
pub type TableEntries = ById<TableEntry>;

/// The value of one key in a table.
#[derive(Clone, Debug)]
pub struct TableEntry {
    /// The span of the key.
    pub key: Span,
    /// The value.
    pub node: Node,
}

impl Node {
    /// Parses a TOML file into a tree, or returns its syntax errors.
    pub fn parse(file: FileId, text: &str) -> Result<TableEntries, Vec<(Span, String)>> {
        let (table, errors) = DeTable::parse_recoverable(text);
        if errors.is_empty() {
            return Ok(entries(file, table.get_ref()));
        }
        let place = |error: &toml::de::Error| file.span(error.span().unwrap_or_default());
        Err(errors
            .iter()
            .map(|error| (place(error), error.message().to_owned()))
            .collect())
    }

    /// Whether it is a sheet's cell with nothing in it.
    pub fn is_blank(&self) -> bool {
        matches!(&self.raw, RawValue::Cell { text, .. } if text.is_empty())
    }

    /// The formatted text, if this is a workbook's cell with a number format.
    pub fn shown(&self) -> Option<&str> {
        match &self.raw {
            RawValue::Cell { shown, .. } => shown.as_deref(),
            _ => None,
        }
    }

    /// Describes the value, to finish "expected a number, found ...".
    pub fn describe(&self) -> Text {
        match &self.raw {
            RawValue::String(text) => say!("the text \"{text}\"", "el texto \"{text}\""),
            RawValue::Integer(number) => say!("the number {number}", "el número {number}"),
            RawValue::Flag(flag) => format!("`{flag}`").into(),
            RawValue::Other(text) | RawValue::Cell { text, .. } => format!("`{text}`").into(),
            RawValue::Broken => say!("a faulty cell", "una celda errónea"),
            RawValue::List(_) => say!("a list", "una lista"),
            RawValue::Table(_) => say!("a table", "una tabla"),
        }
    }
}

fn entries(file: FileId, table: &DeTable<'_>) -> TableEntries {
    let mut entries: TableEntries = table
        .iter()
        .map(|(key, value)| {
            let entry = TableEntry {
                key: file.span(key.span()),
                node: node(file, value),
            };
            (key.get_ref().to_string(), entry)
        })
        .collect();
    // Restore the written order, which menus, palettes and maps follow. The parser moves a table that
    // is opened late.
    entries.sort_by(|_, a, _, b| a.key.cmp(&b.key));
    entries
}

fn node(file: FileId, value: &toml::Spanned<DeValue<'_>>) -> Node {
    let raw = match value.get_ref() {
        DeValue::String(text) => RawValue::String(text.to_string()),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| RawValue::Other(number.to_string()), RawValue::Integer),
        DeValue::Boolean(flag) => RawValue::Flag(*flag),
        DeValue::Float(number) => RawValue::Other(number.to_string()),
        DeValue::Datetime(date) => RawValue::Other(date.to_string()),
        DeValue::Array(items) => {
            RawValue::List(items.iter().map(|item| node(file, item)).collect())
        }
        DeValue::Table(table) => RawValue::Table(entries(file, table)),
    };
    Node {
        span: file.span(value.span()),
        raw,
    }
}

/// A key that two files both set.
pub struct Clash {
    /// The key, without those of the tables around it.
    pub key: String,
    /// Its span in the earlier file.
    pub first: Span,
    /// Its span in the later file.
    pub second: Span,
}

/// Adds another file's entries to a document. Tables with the same key are merged. Any other
/// repeated key keeps its first value, and is added to `clashes`.
pub fn merge(into: &mut TableEntries, from: TableEntries, clashes: &mut Vec<Clash>) {
    for (key, entry) in from {
        let Some(first) = into.get_mut(&key) else {
            into.insert(key, entry);
            continue;
        };
        match (&mut first.node.raw, entry.node.raw) {
            (RawValue::Table(into), RawValue::Table(from)) => merge(into, from, clashes),
            _ => clashes.push(Clash {
                key,
                first: first.key,
                second: entry.key,
            }),
        }
    }
}

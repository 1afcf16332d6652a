//! Source as a tree that remembers where each part was written, whether in TOML or in a sheet.

use indexmap::IndexMap;
use liege_rules::{Text, say};
use toml::de::{DeTable, DeValue};

use crate::files::{FileId, Span};

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub raw: Raw,
}

#[derive(Clone, Debug)]
pub enum Raw {
    String(String),
    /// Wider than any number that a field takes, so that too big is not mistaken for not a number.
    Integer(i128),
    Flag(bool),
    /// A decimal or a date.
    Other(String),
    /// A sheet's cell, which is of whichever type its column wants.
    Cell {
        text: String,
        /// What its number format makes of it, such as `+2`. This is what it says as text.
        shown: Option<String>,
    },
    /// A cell whose fault has been reported.
    Broken,
    List(Vec<Node>),
    Table(Entries),
}

impl Raw {
    /// A cell with no number format.
    pub fn cell(text: impl Into<String>) -> Self {
        Self::Cell {
            text: text.into(),
            shown: None,
        }
    }
}

pub type Entries = IndexMap<String, Entry>;

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Span,
    pub node: Node,
}

impl Node {
    /// The tree of a TOML file, or its syntax errors.
    pub fn parse(file: FileId, text: &str) -> Result<Entries, Vec<(Span, String)>> {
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
        matches!(&self.raw, Raw::Cell { text, .. } if text.is_empty())
    }

    /// What it shows, if it is a workbook's cell with a number format.
    pub fn shown(&self) -> Option<&str> {
        match &self.raw {
            Raw::Cell { shown, .. } => shown.as_deref(),
            _ => None,
        }
    }

    /// What this is, to finish "expected a number, found ...".
    pub fn describe(&self) -> Text {
        match &self.raw {
            Raw::String(text) => say!("the text \"{text}\"", "el texto \"{text}\""),
            Raw::Integer(number) => say!("the number {number}", "el número {number}"),
            Raw::Flag(flag) => format!("`{flag}`").into(),
            Raw::Other(text) | Raw::Cell { text, .. } => format!("`{text}`").into(),
            Raw::Broken => say!("a faulty cell", "una celda errónea"),
            Raw::List(_) => say!("a list", "una lista"),
            Raw::Table(_) => say!("a table", "una tabla"),
        }
    }
}

fn entries(file: FileId, table: &DeTable<'_>) -> Entries {
    let mut entries: Entries = table
        .iter()
        .map(|(key, value)| {
            let entry = Entry {
                key: file.span(key.span()),
                node: node(file, value),
            };
            (key.get_ref().to_string(), entry)
        })
        .collect();
    // Order is meaning (menus, palettes, maps), and the parser moves a table that is opened late.
    entries.sort_by(|_, a, _, b| a.key.cmp(&b.key));
    entries
}

fn node(file: FileId, value: &toml::Spanned<DeValue<'_>>) -> Node {
    let raw = match value.get_ref() {
        DeValue::String(text) => Raw::String(text.to_string()),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| Raw::Other(number.to_string()), Raw::Integer),
        DeValue::Boolean(flag) => Raw::Flag(*flag),
        DeValue::Float(number) => Raw::Other(number.to_string()),
        DeValue::Datetime(date) => Raw::Other(date.to_string()),
        DeValue::Array(items) => Raw::List(items.iter().map(|item| node(file, item)).collect()),
        DeValue::Table(table) => Raw::Table(entries(file, table)),
    };
    Node {
        span: file.span(value.span()),
        raw,
    }
}

/// A key that two files both set.
pub struct Clash {
    pub key: String,
    pub first: Span,
    pub second: Span,
}

/// Adds another file's entries to a document.
pub fn merge(into: &mut Entries, from: Entries, clashes: &mut Vec<Clash>) {
    for (key, entry) in from {
        let Some(first) = into.get_mut(&key) else {
            into.insert(key, entry);
            continue;
        };
        match (&mut first.node.raw, entry.node.raw) {
            (Raw::Table(into), Raw::Table(from)) => merge(into, from, clashes),
            _ => clashes.push(Clash {
                key,
                first: first.key,
                second: entry.key,
            }),
        }
    }
}

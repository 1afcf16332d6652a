//! Reads a kind in Vassal's own terms: a template piece with placeholders, and a spreadsheet whose
//! rows fill them in.

use std::collections::BTreeSet;

use liege_reader::{ErrorCode, Node, RawValue, Section, TableEntry};
use liege_rules::say;
use liege_rules::suggest::suggest;

use super::NativeReader;
use crate::native::{NativeComponent, PLACE};
use crate::source::spreadsheet;

/// The pieces made by filling in one template from each row of its spreadsheet.
pub struct KindTemplate {
    rows: Vec<Row>,
    /// The places that components have asked for.
    places: BTreeSet<String>,
}

struct Row {
    place: String,
    cell: liege_reader::Span,
    piece: NativeComponent,
}

impl NativeReader<'_, '_> {
    /// Reads a `Pieces` entry, and returns the kind's pieces that have its `place`.
    pub fn pieces(&mut self, node: &Node) -> Option<Vec<NativeComponent>> {
        let section = self.reader.section(node, &["kind", PLACE])?;
        let [file, place] = ["kind", PLACE].map(|key| section.require(self.reader, key));
        let (path, place) = (self.reader.string(file?)?, self.text(place?)?);
        if !self.kinds.contains_key(path) {
            // Marked first, or a kind that contains its own pieces would recurse for ever.
            self.kinds.insert(path.to_owned(), None);
            self.kinds[path] = self.kind(file?);
        }
        let kind = self.kinds[path].as_mut()?;
        let rows = kind.rows.iter().filter(|row| row.place == place);
        let pieces = rows.map(|row| row.piece.clone()).collect();
        kind.places.insert(place);
        Some(pieces)
    }

    fn kind(&mut self, path: &Node) -> Option<KindTemplate> {
        let (entries, span) = self.file(path)?;
        let template = Node {
            span,
            raw: RawValue::Table(entries),
        };
        let rows = Section::of(&template)?.require(self.reader, "rows")?;
        let mut columns = vec![PLACE];
        find_columns(&template, &mut columns);
        let sheet = spreadsheet::read_texts(self.reader, rows, &columns, &columns)?;
        let rows = sheet
            .rows
            .iter()
            .filter(|_| sheet.missing_columns.is_empty())
            .filter_map(|row| {
                let cells = Section::of(row)?;
                let place = cells.require(self.reader, PLACE)?;
                let mut filled = fill(&template, &cells)?;
                filled.span = row.span;
                Some(Row {
                    place: self.text(place)?,
                    cell: place.span,
                    piece: self.component(&filled, None, &["rows"], 0)?,
                })
            });
        Some(KindTemplate {
            rows: rows.collect(),
            places: BTreeSet::new(),
        })
    }

    /// Reports the rows that no component has taken.
    pub fn check_places(&mut self) {
        // The component that takes them may be one that could not be read.
        if self.reader.error_count() > 0 {
            return;
        }
        for KindTemplate { rows, places } in self.kinds.values().flatten() {
            for Row { place, cell, .. } in rows.iter().filter(|row| !places.contains(&row.place)) {
                let message = say!(
                    "no palette, deck or stack takes this kind's pieces of the place `{place}`",
                    "ninguna paleta, mazo ni pila recoge las fichas de este tipo del lugar `{place}`"
                );
                let hint = suggest(place, places.iter().map(String::as_str));
                self.reader
                    .error(ErrorCode::DanglingReference, *cell, message, hint);
            }
        }
    }
}

/// The column that `{ column = "image" }` stands for.
fn column(node: &Node) -> Option<&str> {
    match &Section::of(node)?.get("column")?.raw {
        RawValue::String(name) if matches!(&node.raw, RawValue::Table(all) if all.len() == 1) => {
            Some(name)
        }
        _ => None,
    }
}

fn find_columns<'n>(node: &'n Node, found: &mut Vec<&'n str>) {
    match (column(node), &node.raw) {
        (Some(name), _) if !found.contains(&name) => found.push(name),
        (None, RawValue::List(items)) => items.iter().for_each(|item| find_columns(item, found)),
        (None, RawValue::Table(entries)) => entries
            .values()
            .for_each(|it| find_columns(&it.node, found)),
        _ => {}
    }
}

/// Copies `node`, replacing its placeholders with a row's cells. An empty cell leaves its key out.
fn fill(node: &Node, row: &Section<'_>) -> Option<Node> {
    if let Some(name) = column(node) {
        return row.get_non_blank(name).cloned();
    }
    let raw = match &node.raw {
        RawValue::List(items) => {
            let empty = || Node {
                span: node.span,
                raw: RawValue::String(String::new()),
            };
            RawValue::List(
                items
                    .iter()
                    .filter(|item| !is_blank_prototype(item, row))
                    .map(|item| fill(item, row).unwrap_or_else(empty))
                    .collect(),
            )
        }
        RawValue::Table(entries) => RawValue::Table(
            entries
                .iter()
                .filter_map(|(name, TableEntry { key, node })| {
                    Some((
                        name.clone(),
                        TableEntry {
                            key: *key,
                            node: fill(node, row)?,
                        },
                    ))
                })
                .collect(),
        ),
        other => other.clone(),
    };
    Some(Node {
        span: node.span,
        raw,
    })
}

/// Whether `node` is a Prototype trait whose name is a column that the row leaves empty.
fn is_blank_prototype(node: &Node, row: &Section<'_>) -> bool {
    let get = |key| Section::of(node)?.get(key);
    matches!(get("trait"), Some(Node { raw: RawValue::String(kind), .. }) if kind == "prototype")
        && get("name")
            .and_then(column)
            .is_some_and(|it| row.get_non_blank(it).is_none())
}

//! Groups pieces that differ only in their names, images, values, prototypes and ids into one kind with a
//! spreadsheet.

mod prototype_runs;
mod sheets;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_vassal::module::Slot;

use super::component::DecodedComponent;
use super::document::{Section, Table, Value, table};
use super::names::UsedNames;
use crate::names::slug;
use crate::native::PLACE;
use crate::source::spreadsheet;
use sheets::Found;

/// By trait, the fields that may differ within a kind, and the column of each. In a column's name, `*`
/// stands for what the trait is called.
const VARYING: &[(&str, &[(&str, &str)])] = &[
    ("basic", &[("name", "basic_name"), ("image", "image")]),
    ("basic_name", &[("name", "basic_name")]),
    ("layer", &[("images", "*_image"), ("level_names", "*_name")]),
    ("old_layer", &[("levels", "*_level")]),
    (
        "mask",
        &[
            ("image", "mask_image"),
            ("style", "mask_style"),
            ("masked_name", "masked_name"),
        ],
    ),
    ("mark_moved", &[("image", "moved_image")]),
    ("dynamic_property", &[("value", "*")]),
    ("label", &[("text", "*")]),
    ("place_marker", &[("gpid", "marker_gpid")]),
    ("replace", &[("gpid", "replacement_gpid")]),
];
/// The state that Vassal's editor leaves in a Basic Piece. These columns come last.
const EDITOR_FIELDS: &[(&str, &str)] = &[
    ("x", "x"),
    ("y", "y"),
    ("gpid", "basic_gpid"),
    ("property_count", "property_count"),
    ("properties", "properties"),
    ("last_state", "last_state"),
];

pub struct Kinds(Vec<Kind>);

struct Kind {
    /// The path of its files, with no extension.
    path: String,
    class: String,
    /// Each piece, with its place.
    rows: Vec<(String, Table)>,
    places: UsedNames,
}

impl Kinds {
    /// Marks each piece that is like another with its kind.
    pub fn gather(root: &mut DecodedComponent<'_>) -> Self {
        let mut alike = IndexMap::<_, Vec<_>>::new();
        let mut pending = vec![(root, Vec::new())];
        let mut numbers = 0..;
        while let Some((component, mut holders)) = pending.pop() {
            let element = component.element;
            if Slot::of(element).is_some()
                && component.children.is_empty()
                && component.settings.contains_key("traits")
            {
                let mut shape = component.settings.clone();
                prototype_runs::shorten(&mut shape);
                for_each_varying_value(&mut shape, &mut |_, cell, value| {
                    if cell.is_some() { None } else { value }
                });
                alike
                    .entry((&element.name, Value::Table(shape).render(0)))
                    .or_default()
                    .push(Found { component, holders });
            } else {
                holders.extend(
                    numbers
                        .next()
                        .map(|it| (it, element.editor_name().into_owned())),
                );
                pending.extend(
                    component
                        .children
                        .iter_mut()
                        .rev()
                        .map(|child| (child, holders.clone())),
                );
            }
        }
        let mut sheets = Vec::from_iter(alike.into_values().flat_map(sheets::split));
        let paths = sheets::paths(&sheets);
        let kinds = sheets
            .iter_mut()
            .zip(paths)
            .enumerate()
            .map(|(index, (sheet, path))| {
                sheet
                    .pieces
                    .iter_mut()
                    .for_each(|it| it.component.kind = Some(index));
                let class = sheet.pieces[0].component.element.name.clone();
                Kind {
                    path,
                    class,
                    rows: Vec::new(),
                    places: UsedNames::default(),
                }
            });
        Self(kinds.collect())
    }

    /// Adds pieces that are consecutive in `holder`. Returns the kind's file, and the name of their
    /// place.
    pub fn add_rows(&mut self, kind: usize, holder: &str, pieces: Vec<Table>) -> (String, String) {
        let kind = &mut self.0[kind];
        // A spreadsheet would take `3-may` for a date, and `3-2` too.
        let prefix = if holder.starts_with(char::is_alphabetic) {
            ""
        } else {
            "at-"
        };
        let place = kind.places.claim(&format!("{prefix}{holder}"), '-');
        kind.rows
            .extend(pieces.into_iter().map(|piece| (place.clone(), piece)));
        (format!("{}.toml", kind.path), place)
    }

    pub fn write(self, sources: &mut BTreeMap<String, String>) {
        for mut kind in self.0 {
            prototype_runs::even_out(kind.rows.iter_mut().map(|(_, piece)| piece).collect());
            let sheet = format!("{}.csv", kind.path);
            let (piece, rows) = kind.split_common_and_varying();
            let mut settings = table([
                ("class", kind.class.as_str().into()),
                ("rows", sheet.as_str().into()),
            ]);
            settings.extend(piece);
            sources.insert(
                format!("{}.toml", kind.path),
                Section::from(settings).render(),
            );
            sources.insert(sheet, rows.iter().map(|row| line(row)).collect());
        }
    }
}

impl Kind {
    /// The template that its pieces share, and the spreadsheet of the values that differ.
    fn split_common_and_varying(&self) -> (Table, Vec<Vec<String>>) {
        let cells = self.rows.iter().map(|(_, piece)| {
            let mut cells = Vec::new();
            for_each_varying_value(&mut piece.clone(), &mut |_, cell, value| {
                cells.push(cell.unwrap_or_default());
                value
            });
            cells
        });
        let cells: Vec<_> = cells.collect();

        let mut names = UsedNames::default();
        let mut header = vec![names.claim(PLACE, '_')];
        let mut rows: Vec<_> = self
            .rows
            .iter()
            .map(|(place, _)| vec![place.clone()])
            .collect();
        let (mut piece, mut indices) = (self.rows[0].1.clone(), 0..);
        for_each_varying_value(&mut piece, &mut |name, _, value| {
            let at = indices.next()?;
            if cells.iter().all(|row| row[at] == cells[0][at]) {
                return value;
            }
            let name = names.claim(&column_name(name), '_');
            rows.iter_mut()
                .zip(&cells)
                .for_each(|(row, cells)| row.push(cells[at].clone()));
            header.push(name.clone());
            Some(Value::Table(table([("column", Value::Text(name))])))
        });
        rows.insert(0, header);
        (piece, rows)
    }
}

/// A visitor. It takes a column's name, the value as a cell if a cell can hold it, and the value
/// itself, and returns the replacement.
type Fill<'a> = dyn FnMut(&str, Option<String>, Option<Value>) -> Option<Value> + 'a;

/// Visits every value of a piece that may differ within a kind, in the order of the sheet's columns.
fn for_each_varying_value(piece: &mut Table, fill: &mut Fill<'_>) {
    visit_key(piece, "entryName", "name", fill);
    visit_key(piece, "gpid", "gpid", fill);
    for fields in traits(piece) {
        let kind = text(fields, "trait").unwrap_or_default().to_owned();
        let called = ["name", "description", "trait"]
            .iter()
            .find_map(|key| text(fields, key));
        let called = called.unwrap_or_default().to_owned();
        let varying = VARYING.iter().filter(|(name, _)| *name == kind);
        for (field, column) in varying.flat_map(|(_, fields)| *fields) {
            visit_key(fields, field, &column.replace('*', &called), fill);
        }
        if let Some(name) = prototype_runs::plain_name(fields).map(String::from) {
            let cell = if name == prototype_runs::NONE {
                String::new()
            } else {
                name.clone()
            };
            fields.insert(
                "name".into(),
                fill("prototype", Some(cell), Some(Value::Text(name))).unwrap_or("".into()),
            );
        }
        if kind == "marker" {
            visit_marker(fields, fill);
        }
    }
    visit_key(piece, "width", "width", fill);
    visit_key(piece, "height", "height", fill);
    for basic in traits(piece).filter(|fields| text(fields, "trait") == Some("basic")) {
        EDITOR_FIELDS
            .iter()
            .for_each(|(field, column)| visit_key(basic, field, column, fill));
    }
}

/// Visits each value of a Marker, under the name of its property.
fn visit_marker(fields: &mut Table, fill: &mut Fill<'_>) {
    let Some(Value::List(names)) = fields.get("names").cloned() else {
        return;
    };
    // To Vassal, no values and one empty value are the same.
    if !fields.contains_key("values") && !fields.contains_key("last_state") {
        fields.insert("values".into(), Value::List(vec!["".into()]));
    }
    if let Some(Value::List(values)) = fields.get_mut("values") {
        for (name, value) in names.iter().zip(values) {
            visit_item(
                value,
                if let Value::Text(name) = name {
                    name
                } else {
                    ""
                },
                fill,
            );
        }
    }
}

fn visit_key(fields: &mut Table, key: &str, column: &str, fill: &mut Fill<'_>) {
    let cell = match fields.get_mut(key) {
        Some(list @ Value::List(_)) => return visit_item(list, column, fill),
        // An empty cell leaves the key out, which is not the same as stating that it is empty.
        Some(value) => cell(value).filter(|text| !text.is_empty()),
        None => Some(String::new()),
    };
    match fill(column, cell, fields.get(key).cloned()) {
        Some(value) => fields.insert(key.into(), value),
        None => fields.shift_remove(key),
    };
}

fn visit_item(value: &mut Value, column: &str, fill: &mut Fill<'_>) {
    match value {
        Value::List(items) if items.len() == 1 => visit_item(&mut items[0], column, fill),
        Value::List(items) => {
            (1..)
                .zip(items)
                .for_each(|(number, each)| visit_item(each, &format!("{column}_{number}"), fill));
        }
        _ => *value = fill(column, cell(value), Some(value.clone())).unwrap_or("".into()),
    }
}

fn cell(value: &Value) -> Option<String> {
    match value {
        Value::Text(text) | Value::Bare(text) if spreadsheet::round_trips(text) => {
            Some(text.clone())
        }
        _ => None,
    }
}

fn traits(piece: &mut Table) -> impl Iterator<Item = &mut Table> {
    let traits = match piece.get_mut("traits") {
        Some(Value::List(traits)) => traits.as_mut_slice(),
        _ => &mut [],
    };
    traits.iter_mut().filter_map(|each| match each {
        Value::Table(fields) => Some(fields),
        _ => None,
    })
}

fn text<'a>(fields: &'a Table, key: &str) -> Option<&'a str> {
    match fields.get(key)? {
        Value::Text(text) => Some(text),
        _ => None,
    }
}

/// A column name in lower-case ASCII that starts with a letter, which a header must be to be
/// recognised when it is read back.
fn column_name(name: &str) -> String {
    let slug = slug(name);
    let words: Vec<_> = slug
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let starts_well = words
        .first()
        .is_some_and(|word| word.starts_with(char::is_alphabetic));
    let prefix = (!starts_well).then_some("value");
    prefix
        .into_iter()
        .chain(words)
        .collect::<Vec<_>>()
        .join("_")
}

fn line(cells: &[String]) -> String {
    let quoted = |cell: &String| match cell.contains([',', '"']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    cells.iter().map(quoted).collect::<Vec<_>>().join(",") + "\n"
}

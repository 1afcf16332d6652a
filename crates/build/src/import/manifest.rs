//! Writes `module.toml`, `imported.toml` and the folder's git settings.

use std::collections::{BTreeMap, BTreeSet};

use liege_lint::FaultsByRule;
use liege_reader::MANIFEST;
use liege_vassal::Element;

use super::document::{Section, Table, Value, table};
use super::files::{CopiedFile, FOLDER};
use crate::native::{Dialect, Original};

const IMPORTED: &str = "imported.toml";

const MANIFEST_NOTE: &str = "\
#:schema ./liege.schema.json
# A module that `liege import` wrote out. `liege build` turns this folder back into it.
# Each table under `vassal` is a line of the tree in Vassal's editor, in the same order.
";
const IMPORTED_NOTE: &str = "\
# What `liege import` noted, so that a build gives the same module.
#   dialect    how the Vassal that saved it wrote settings and traits
#   renamed    files whose names in the module are not safe on every disk
#   inherited  faults that it already had, which a build only counts
#   original   fingerprints of its pieces and boards, by which a build knows what you have changed
";
/// The files that keep git from ignoring the copied files or changing their line endings.
const FOR_GIT: [(&str, &str); 2] = [
    (".gitattributes", "/files/** -text\n"),
    (".gitignore", "/dist\n!/files/**\n.DS_Store\n"),
];

/// Adds these files to `sources`. `module` is the section of `root`.
pub fn write(
    root: &Element,
    mut module: Section,
    dialect: &Dialect,
    original: &Original,
    files: &[CopiedFile],
    faults: &FaultsByRule,
    sources: &mut BTreeMap<String, String>,
) {
    let mut top = table([("format", Value::Bare("1".into()))]);
    for (key, setting) in crate::native::manifest_keys(root) {
        top.extend(
            module
                .settings
                .shift_remove(setting)
                .map(|value| (key.to_owned(), value)),
        );
    }
    module
        .settings
        .shift_insert(0, "class".into(), root.name.as_str().into());
    if !files.is_empty() {
        module.settings.insert("files".into(), FOLDER.into());
    }

    let renamed = files.iter().filter(|file| file.is_renamed());
    let renamed = texts(renamed.map(|file| (&file.name, &file.entry)));
    let notes = without_empty_parts([
        ("dialect", dialect_section(dialect)),
        ("renamed", renamed),
        ("inherited", lists(faults)),
        (
            "original",
            Section {
                settings: table([("pieces", original.pieces.as_str().into())]),
                ..without_empty_parts([("boards", texts(&original.boards))])
            },
        ),
    ]);
    top.insert("include".into(), Value::List(vec![IMPORTED.into()]));
    let text = without_empty_parts([("vassal", notes)]).render();
    sources.insert(IMPORTED.into(), format!("{IMPORTED_NOTE}\n{text}"));
    let manifest = Section {
        settings: top,
        ..without_empty_parts([("vassal", module)])
    };
    sources.insert(
        MANIFEST.into(),
        format!("{MANIFEST_NOTE}{}", manifest.render()),
    );
    // `liege init` writes these two too.
    let schema = liege_templates::read("templates/liege.schema.json").map(liege_text::decode);
    sources.extend(schema.map(|it| ("liege.schema.json".into(), it.into_owned())));
    sources.insert(
        liege_templates::WORKFLOW.into(),
        liege_templates::workflow(),
    );
    sources.extend(FOR_GIT.map(|(path, text)| (path.into(), text.into())));
}

fn dialect_section(dialect: &Dialect) -> Section {
    let ends = dialect.ends.iter().map(|(key, ends)| (*key, texts(ends)));
    let defaults = Dialect::LEGACY_FIELDS.iter().filter_map(|field| {
        Some((
            field.name.to_owned(),
            dialect.legacy_defaults.get(field)?.as_str().into(),
        ))
    });
    let others = [
        ("defaults", defaults.collect::<Table>().into()),
        ("unwritten", lists(&dialect.unwritten)),
        ("stale_metadata", texts(&dialect.stale_metadata)),
    ];
    let mut section = without_empty_parts(others.into_iter().chain(ends));
    let build_file = dialect.build_file.as_deref();
    section
        .settings
        .extend(build_file.map(|name| ("build_file".into(), name.into())));
    section
}

/// A section of those `parts` that have something in them.
fn without_empty_parts<'a>(parts: impl IntoIterator<Item = (&'a str, Section)>) -> Section {
    let parts = parts
        .into_iter()
        .filter(|(_, part)| !part.settings.is_empty() || !part.parts.is_empty());
    Section {
        settings: Table::new(),
        parts: parts.map(|(key, part)| (key.to_owned(), part)).collect(),
    }
}

fn texts<'a>(entries: impl IntoIterator<Item = (&'a String, &'a String)>) -> Section {
    let entries = entries
        .into_iter()
        .map(|(key, text)| (key.clone(), text.as_str().into()));
    entries.collect::<Table>().into()
}

fn lists(entries: &BTreeMap<String, BTreeSet<String>>) -> Section {
    let list =
        |texts: &BTreeSet<String>| Value::List(texts.iter().map(|it| it.as_str().into()).collect());
    entries
        .iter()
        .map(|(key, texts)| (key.clone(), list(texts)))
        .collect::<Table>()
        .into()
}

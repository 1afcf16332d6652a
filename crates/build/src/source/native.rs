//! Reads `[vassal]` and a kind's `traits`: the parts of a source that are written in Vassal's own
//! terms.

mod components;
mod dialect;
mod kinds;
mod original;
mod pieces;
mod values;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::DerefMut;

use indexmap::IndexMap;
use liege_lint::FaultsByRule;
use liege_reader::{ErrorCode, Node, RawValue, Reader, Section, TableEntries};
use liege_rules::say;
use unicode_normalization::UnicodeNormalization;

use super::ids_lock::PieceIds;
use crate::native::{Dialect, Native};

/// A [`Reader`], with the extra state needed to read components and traits.
struct NativeReader<'r, 'f> {
    reader: &'r mut Reader<'f>,
    dialect: Dialect,
    /// The files that components have been read from.
    sources: HashSet<String>,
    /// The kinds read so far, by the path of their file. `None` for one that could not be read.
    kinds: IndexMap<String, Option<kinds::KindTemplate>>,
}

/// Whether `[vassal]` is a whole module, as an imported one is, and not an addition to a generated one.
pub fn is_whole_module(top: &Section<'_>) -> bool {
    let vassal = top.get("vassal").and_then(Section::of);
    vassal.is_some_and(|vassal| vassal.get("class").is_some())
}

pub fn read(
    reader: &mut Reader<'_>,
    document: &Node,
    ids: &mut impl DerefMut<Target = PieceIds>,
) -> Native {
    let mut native = Native::default();
    let Some(top) = Section::of(document) else {
        return native;
    };
    let vassal = top.get("vassal");
    let get = |key| vassal.and_then(Section::of)?.get(key);
    native.inherited.faults = inherited(reader, get("inherited"));
    native.inherited.is_imported = is_whole_module(&top);
    native.files = files(reader, get("files"), get("renamed"));

    let mut native_reader = NativeReader {
        dialect: dialect::read(reader, get("dialect")),
        reader,
        sources: HashSet::new(),
        kinds: IndexMap::new(),
    };
    native.root = vassal.and_then(|node| native_reader.module(node));
    native_reader.check_places();
    if let Some(root) = native.root.as_mut().filter(|root| root.extends.is_none()) {
        for (key, setting) in crate::native::manifest_keys(&root.element) {
            if let Some(text) = top.get(key).and_then(|node| native_reader.text(node)) {
                root.element.set(setting, text);
            }
        }
    }
    // Whatever else is wrong with the kinds is reported where they are read.
    if let Some(RawValue::Table(kinds)) = top.get("kinds").map(|node| &node.raw) {
        for (id, kind) in kinds {
            let listed = Section::of(&kind.node).and_then(|kind| kind.get("traits"));
            let traits = listed.and_then(|node| native_reader.traits(node, None));
            native
                .traits
                .extend(traits.map(|traits| (id.clone(), traits)));
        }
    }
    native.dialect = native_reader.dialect;
    if let Some(node) = get("original") {
        original::follow_changes(reader, node, &mut native, ids);
    }
    native
}

/// The entries of an optional table.
fn entries<'n>(
    reader: &mut Reader<'_>,
    node: Option<&'n Node>,
) -> indexmap::map::Iter<'n, String, liege_reader::TableEntry> {
    let entries = node.and_then(|node| reader.entries(node));
    entries.map(TableEntries::iter).unwrap_or_default()
}

fn inherited(reader: &mut Reader<'_>, node: Option<&Node>) -> FaultsByRule {
    let rules: Vec<_> = liege_lint::Rule::ALL.iter().map(|rule| rule.id).collect();
    let mut faults = FaultsByRule::new();
    for (rule, entry) in entries(reader, node) {
        let names = reader.list(Some(&entry.node)).iter();
        let names = names.filter_map(|name| reader.string(name).map(str::to_owned));
        faults.insert(rule.clone(), names.collect());
    }
    if let Some(node) = node.filter(|_| !faults.is_empty()) {
        reader.section(node, &rules);
    }
    faults
}

/// Reads the files in the folder that `node` names, keyed by their names in the module.
fn files(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    renamed: Option<&Node>,
) -> BTreeMap<String, Vec<u8>> {
    let mut names = HashMap::new();
    for (path, entry) in entries(reader, renamed) {
        names.extend(
            reader
                .string(&entry.node)
                .map(|name| (path.nfc().collect::<String>(), (name, entry.key))),
        );
    }
    let mut files = BTreeMap::new();
    let Some((node, folder)) = node.and_then(|node| Some((node, reader.written_path(node)?)))
    else {
        return files;
    };
    let folder = folder.trim_start_matches("./").trim_end_matches('/');
    let listed = reader.folder.files(folder);
    let listed = listed.map_err(|error| reader.missing_file(node.span, folder, &error));
    for path in listed.unwrap_or_default() {
        let inside = path
            .strip_prefix(folder)
            .and_then(|rest| rest.strip_prefix('/'));
        let inside = inside.unwrap_or(&path);
        let (name, span) = names.remove(inside).unwrap_or((inside, node.span));
        match reader
            .folder
            .read(&path)
            .map(|bytes| files.insert(name.to_owned(), bytes))
        {
            Ok(None) => {}
            Ok(Some(_)) => reader.error(
                ErrorCode::Conflict,
                span,
                say!(
                    "two files would be `{name}` in the module",
                    "dos archivos serían `{name}` en el módulo"
                ),
                say!(
                    "remove one, or its line in `renamed`",
                    "quita uno, o su línea de `renamed`"
                ),
            ),
            Err(error) => reader.missing_file(span, &path, &error),
        }
    }
    for (path, (_, span)) in names {
        let missing = liege_reader::ReadError::Missing;
        reader.missing_file(span, &format!("{folder}/{path}"), &missing);
    }
    files
}

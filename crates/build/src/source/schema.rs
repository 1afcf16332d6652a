//! Tests that the loader, the JSON Schema and the format reference have the same keys.
//!
//! Every module in the repository is loaded, and walked beside the schema. At each table, the keys
//! that the loader allowed must be those that the schema lists.

#![expect(clippy::disallowed_methods, reason = "the test reads the repository")]

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use liege_reader::{Folder, MANIFEST, Node, RawValue, Reader, Span};
use serde_json::Value;

use super::{Origins, manifest, read_game};
use crate::game::Game;

/// The pages that make up the format reference.
const REFERENCE: &[&str] = &[
    "source-format",
    "maps",
    "pieces",
    "scripts",
    "rules",
    "turns",
    "existing",
];
/// The JSON Schema keywords that this test understands. Any other would go unchecked.
const KEYWORDS: &str = "$schema title description definitions $ref type enum anyOf properties \
                        additionalProperties items minItems maxItems format pattern";

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn in_memory(path: &Path) -> Folder {
    let entries = walkdir::WalkDir::new(path).into_iter().flatten();
    let files = entries.filter(|it| it.file_type().is_file()).map(|it| {
        let name = it.path().strip_prefix(path).unwrap().to_str().unwrap();
        (name.replace('\\', "/"), std::fs::read(it.path()).unwrap())
    });
    let name = path.file_name().unwrap().display().to_string();
    Folder::new(name, path.into(), BTreeMap::from_iter(files))
}

fn schema() -> Value {
    serde_json::from_slice(&std::fs::read(repository("templates/liege.schema.json")).unwrap())
        .unwrap()
}

/// Every part of the schema, by its JSON pointer.
fn parts(schema: &Value) -> BTreeMap<String, &Value> {
    let (mut all, mut pending) = (BTreeMap::new(), vec![(String::new(), schema)]);
    while let Some((at, part)) = pending.pop() {
        for (keyword, inner) in part.as_object().into_iter().flatten() {
            assert!(
                KEYWORDS.split(' ').any(|it| it == keyword),
                "{at}: {keyword}"
            );
            let at = format!("{at}/{keyword}");
            match (keyword.as_str(), inner) {
                ("properties" | "definitions", Value::Object(named)) => {
                    pending.extend(named.iter().map(|(key, it)| (format!("{at}/{key}"), it)));
                }
                ("anyOf", Value::Array(each)) => {
                    pending.extend(
                        (0..)
                            .zip(each)
                            .map(|(index, it)| (format!("{at}/{index}"), it)),
                    );
                }
                ("items" | "additionalProperties", Value::Object(_)) => pending.push((at, inner)),
                _ => {}
            }
        }
        all.insert(at, part);
    }
    all
}

fn keys(part: &Value) -> BTreeSet<String> {
    let properties = part["properties"].as_object().into_iter().flatten();
    properties.map(|(key, _)| key.clone()).collect()
}

struct SchemaChecker<'a> {
    schema: &'a Value,
    allowed: &'a [(Span, Vec<String>)],
    /// The game's own fields, which are keys of rows and of scenarios' entries.
    fields: HashSet<&'a str>,
}

#[derive(Default)]
struct Comparison {
    /// Where the source is not what the schema describes.
    invalid: Vec<String>,
    /// Where the loader allows other keys than the schema does.
    differences: BTreeSet<String>,
    /// The parts of the schema that were compared with the loader.
    compared: BTreeSet<String>,
}

impl Comparison {
    fn add(&mut self, other: Self) {
        self.invalid.extend(other.invalid);
        self.differences.extend(other.differences);
        self.compared.extend(other.compared);
    }
}

impl SchemaChecker<'_> {
    fn check(&self, node: &Node, at: &str, path: &str) -> Comparison {
        let part = self.schema.pointer(at).unwrap_or_else(|| panic!("no {at}"));
        if let Some(target) = part["$ref"].as_str() {
            return self.check(node, &target[1..], path);
        }
        if let Some(each) = part["anyOf"].as_array() {
            let tries =
                (0..each.len()).map(|index| self.check(node, &format!("{at}/anyOf/{index}"), path));
            return tries.min_by_key(|it| it.invalid.len()).unwrap();
        }
        let mut comparison = Comparison::default();
        if !fits(node, part) {
            comparison.invalid.push(format!("{path} does not fit {at}"));
            return comparison;
        }
        match &node.raw {
            RawValue::List(items) if part["items"].is_object() => {
                for item in items {
                    comparison.add(self.check(item, &format!("{at}/items"), &format!("{path}[]")));
                }
            }
            RawValue::Table(entries) => {
                for (key, entry) in entries {
                    let (node, path) = (&entry.node, format!("{path}.{key}"));
                    match (part["properties"].get(key), &part["additionalProperties"]) {
                        (Some(_), _) => comparison.add(self.check(
                            node,
                            &format!("{at}/properties/{key}"),
                            &path,
                        )),
                        (None, Value::Object(_)) => comparison.add(self.check(
                            node,
                            &format!("{at}/additionalProperties"),
                            &path,
                        )),
                        (None, Value::Bool(false)) => {
                            comparison.invalid.push(format!("{path} is not in {at}"))
                        }
                        (None, _) => {}
                    }
                }
                self.compare(node, part, at, &mut comparison);
            }
            _ => {}
        }
        comparison
    }

    fn compare(&self, node: &Node, part: &Value, at: &str, comparison: &mut Comparison) {
        let mut allowed = self
            .allowed
            .iter()
            .filter(|(span, _)| *span == node.span)
            .peekable();
        // Where the schema lists no key, they are all the designer's own.
        if allowed.peek().is_none() || part["properties"].is_null() {
            return;
        }
        let allowed: BTreeSet<_> = allowed.flat_map(|(_, keys)| keys).cloned().collect();
        let (listed, is_closed) = (keys(part), part["additionalProperties"] == false);
        for key in allowed.difference(&listed) {
            if is_closed || !self.fields.contains(key.as_str()) {
                comparison
                    .differences
                    .insert(format!("the schema lacks `{key}` in {at}"));
            }
        }
        for key in &listed {
            // A row's keys depend on its table, so one module that allows the key is enough.
            if allowed.contains(key) {
                comparison.compared.insert(format!("{at}/properties/{key}"));
            } else if is_closed {
                comparison
                    .differences
                    .insert(format!("the loader refuses `{key}` in {at}"));
            }
        }
    }
}

/// Whether the node matches this part of the schema, ignoring its children.
fn fits(node: &Node, part: &Value) -> bool {
    let (kind, value, length): (_, Value, _) = match &node.raw {
        RawValue::String(text) => ("string", text.as_str().into(), 0),
        RawValue::Integer(number) => ("integer", i64::try_from(*number).unwrap().into(), 0),
        RawValue::Flag(flag) => ("boolean", (*flag).into(), 0),
        RawValue::List(items) => ("array", Value::Null, items.len() as u64),
        RawValue::Table(_) => ("object", Value::Null, 0),
        _ => ("number", Value::Null, 0),
    };
    let is_among = |choices: &Value, value: &Value| match choices {
        Value::Array(choices) => choices.contains(value),
        one => one.is_null() || one == value,
    };
    // The one pattern in the schema.
    let is_color = |text: &str| text.parse::<liege_art::Color>().is_ok() && text.len() == 7;
    is_among(&part["type"], &kind.into())
        && is_among(&part["enum"], &value)
        && part["minItems"]
            .as_u64()
            .is_none_or(|least| length >= least)
        && part["maxItems"].as_u64().is_none_or(|most| length <= most)
        && (part["pattern"].is_null() || value.as_str().is_some_and(is_color))
}

fn compare_all_modules(schema: &Value) -> Comparison {
    let trees =
        ["module-src", "templates", "tests"].map(|it| walkdir::WalkDir::new(repository(it)));
    let manifests = trees
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.file_name() == MANIFEST);
    let mut comparison = Comparison::default();
    for path in manifests.map(walkdir::DirEntry::into_path) {
        let folder = in_memory(path.parent().unwrap());
        let (mut reader, mut game) = (Reader::new(&folder), Game::default());
        reader.allowed_keys = Some(Vec::new());
        let file = reader.load(MANIFEST).unwrap();
        let document = manifest::document(&mut reader, file).unwrap();
        let native = super::native::read(&mut reader, &document, &mut &mut Default::default());
        let existing = read_game(
            &mut reader,
            &document,
            liege_games::RULESETS,
            &mut game,
            &mut Origins::default(),
            &native,
        );
        let tables = game
            .data
            .tables
            .values()
            .chain(existing.data.tables.values());
        let checker = SchemaChecker {
            schema,
            allowed: reader.allowed_keys.as_ref().unwrap(),
            fields: tables
                .flat_map(|table| table.fields.keys())
                .map(String::as_str)
                .collect(),
        };
        comparison.add(checker.check(&document, "", folder.name()));
    }
    comparison
}

#[test]
fn every_module_fits_the_schema_and_the_loader_allows_the_same_keys() {
    let schema = schema();
    let comparison = compare_all_modules(&schema);
    let mut faults = comparison.invalid;
    faults.extend(comparison.differences);
    for (at, part) in parts(&schema) {
        for key in keys(part) {
            let at = format!("{at}/properties/{key}");
            let is_language =
                liege_rules::Lang::from_code(&key).is_some_and(liege_rules::Lang::is_built_in);
            if !is_language && !comparison.compared.contains(&at) {
                faults.push(format!(
                    "no module in the repository has a table that allows {at}"
                ));
            }
            if !part["properties"][&key]["description"].is_string() {
                faults.push(format!("{at} has no description"));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "mend templates/liege.schema.json:\n{}",
        faults.join("\n")
    );
}

#[test]
fn a_schema_that_is_wrong_is_caught() {
    let mut schema = schema();
    let table = schema.pointer_mut("/definitions/table/properties").unwrap();
    table["flavour"] = table.as_object_mut().unwrap().remove("note").unwrap();
    schema["properties"]["version"]["type"] = "integer".into();
    let comparison = compare_all_modules(&schema);
    assert!(
        comparison
            .differences
            .contains("the schema lacks `note` in /definitions/table")
    );
    assert!(
        comparison
            .differences
            .contains("the loader refuses `flavour` in /definitions/table")
    );
    assert!(
        comparison
            .invalid
            .iter()
            .any(|it| it == "corlud.version does not fit /properties/version")
    );
}

#[test]
fn the_reference_has_every_key_and_no_other() {
    let schema = schema();
    let known: BTreeSet<_> = parts(&schema).into_values().flat_map(keys).collect();
    let (mut mentioned, mut tabled) = (BTreeSet::new(), BTreeSet::new());
    let words = |code: &str| {
        let words = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.map(str::to_owned).collect::<Vec<_>>()
    };
    let in_code = |text: &str| {
        text.split('`')
            .skip(1)
            .step_by(2)
            .flat_map(words)
            .collect::<Vec<_>>()
    };
    for page in REFERENCE {
        let text =
            std::fs::read_to_string(repository(&format!("docs/designers/{page}.md"))).unwrap();
        let (mut is_example, mut is_table_of_keys) = (false, false);
        for line in text.lines() {
            is_example ^= line.starts_with("```");
            mentioned.extend(if is_example {
                words(line)
            } else {
                in_code(line)
            });
            is_table_of_keys =
                line.starts_with("| Key |") || is_table_of_keys && line.starts_with('|');
            if is_table_of_keys {
                tabled.extend(in_code(line.split('|').nth(1).unwrap()));
            }
        }
    }
    let unlisted: Vec<_> = known.difference(&mentioned).collect();
    assert!(unlisted.is_empty(), "the reference lacks {unlisted:?}");
    // `[sides.ID]` and the like.
    let unknown: Vec<_> = tabled
        .difference(&known)
        .filter(|it| !matches!(it.as_str(), "" | "ID"))
        .collect();
    assert!(
        unknown.is_empty(),
        "the reference has {unknown:?}, which are not keys"
    );
}

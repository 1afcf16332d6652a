//! Reads a module's source to know what players should get. It is independent of the compiler, so
//! as not to share its mistakes.

use std::fs;
use std::path::Path;

use indexmap::IndexMap;
use liege_rules::{Lang, Text};
use serde::Deserialize;
use toml::{Table, Value};
use walkdir::WalkDir;

#[derive(Deserialize)]
pub struct Source {
    #[serde(default = "english")]
    pub languages: Vec<Lang>,
    #[serde(default)]
    pub kinds: IndexMap<String, Kind>,
    pub maps: IndexMap<String, Map>,
    #[serde(default)]
    pub turn: Vec<TurnLevel>,
    #[serde(default)]
    pub dice: IndexMap<String, DiceButton>,
    #[serde(default)]
    pub charts: IndexMap<String, Named>,
    #[serde(default)]
    pub buttons: IndexMap<String, Named>,
    #[serde(default)]
    pub sheets: IndexMap<String, Named>,
    #[serde(default)]
    pub help: IndexMap<String, HelpPage>,
    #[serde(default)]
    pub scenarios: IndexMap<String, Scenario>,
}

fn english() -> Vec<Lang> {
    vec![Lang::En]
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Words {
    Same(String),
    Each(Text),
}

impl Words {
    pub fn get(&self, lang: Lang) -> &str {
        match self {
            Self::Same(text) => text,
            Self::Each(text) => text.get(lang),
        }
    }
}

/// An optional name in this language, or the id if there is no name.
pub fn name_or<'a>(name: &'a Option<Words>, id: &'a str, lang: Lang) -> &'a str {
    name.as_ref().map_or(id, |name| name.get(lang))
}

#[derive(Deserialize)]
pub struct Named {
    pub name: Option<Words>,
}

#[derive(Deserialize)]
pub struct Kind {
    #[serde(default)]
    pub can: Vec<String>,
    pub facings: Option<u32>,
    pub steps: Option<Value>,
    pub range: Option<Value>,
    #[serde(default)]
    pub hidden: bool,
    #[serde(default)]
    pub moved_mark: bool,
    #[serde(default)]
    pub trail: bool,
    pub eliminate_to: Option<BySide>,
    pub wait_in: Option<BySide>,
    #[serde(default)]
    menu: Table,
    pub movable: Option<bool>,
    pub start_at: Option<String>,
    #[serde(default)]
    fields: IndexMap<String, Value>,
    #[serde(default)]
    pub actions: IndexMap<String, Action>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum BySide {
    All(String),
    Each(IndexMap<String, String>),
}

impl BySide {
    /// The place of a piece with these properties, one of which is its side.
    pub fn of(&self, properties: &std::collections::BTreeMap<String, String>) -> &str {
        match self {
            Self::All(place) => place,
            Self::Each(places) => properties
                .values()
                .find_map(|side| places.get(side))
                .expect("a side"),
        }
    }
}

impl Kind {
    /// The label of the built-in menu entry `key`.
    pub fn label(&self, key: &str, usual: &Text, lang: Lang) -> String {
        let own = self.menu.get(key).and_then(|entry| {
            if entry.is_str() {
                Some(entry)
            } else {
                entry.get("name")
            }
        });
        let own: Option<Words> = own.map(|name| name.clone().try_into().expect("a text"));
        own.as_ref()
            .map_or(usual.get(lang), |own| own.get(lang))
            .to_owned()
    }

    /// The fields that change in play.
    pub fn changes(&self) -> impl Iterator<Item = (&str, Change)> {
        self.fields
            .iter()
            .filter(|(_, field)| field.get("change") == Some(&Value::Boolean(true)))
            .map(|(id, field)| (id.as_str(), field.clone().try_into().expect("a field")))
    }
}

#[derive(Deserialize)]
pub struct Change {
    pub steps: Option<Vec<i64>>,
    pub on: Option<Words>,
    pub off: Option<Words>,
    pub group_by: Option<String>,
    pub menu: Option<Words>,
    pub follows: Option<Follows>,
    pub starts_as: Option<String>,
    pub shortcut: Option<Value>,
}

impl Change {
    pub fn has_shortcut(&self) -> bool {
        self.shortcut.is_some()
    }
}

#[derive(Deserialize)]
pub struct Follows {
    pub field: String,
    pub from: String,
}

#[derive(Deserialize)]
pub struct Action {
    pub name: Option<Words>,
    pub menu: Option<Words>,
    #[serde(default)]
    pub set: IndexMap<String, liege_rules::Value>,
    #[serde(default)]
    pub add: IndexMap<String, i64>,
    pub send_to: Option<String>,
    #[serde(rename = "do")]
    script: Option<String>,
    when: Option<String>,
}

impl Action {
    pub fn is_scripted(&self) -> bool {
        self.script.is_some() || self.when.is_some()
    }
}

#[derive(Deserialize)]
pub struct Map {
    pub hexes: Option<Hexes>,
}

#[derive(Deserialize)]
pub struct Hexes {
    pub columns: u32,
    pub rows: u32,
}

#[derive(Deserialize)]
pub struct TurnLevel {
    pub id: String,
    pub name: Option<Words>,
    pub from: Option<i64>,
    pub steps: Option<String>,
}

#[derive(Deserialize)]
pub struct DiceButton {
    pub name: Option<Words>,
    /// The dice to roll. `None` for custom dice, which have faces instead.
    pub roll: Option<liege_rules::Dice>,
}

#[derive(Deserialize)]
pub struct HelpPage {
    pub name: Option<Words>,
    pub file: Words,
}

#[derive(Deserialize)]
pub struct Scenario {
    pub name: Option<Words>,
    pub pieces: Vec<Placement>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum At {
    Place(String),
    Point([i32; 2]),
}

#[derive(Deserialize)]
pub struct Placement {
    pub piece: String,
    pub at: Option<At>,
    pub map: Option<String>,
    #[serde(rename = "facing")]
    _facing: Option<u32>,
    pub count: Option<usize>,
    #[serde(flatten)]
    pub values: IndexMap<String, liege_rules::Value>,
}

impl Source {
    pub fn read(folder: &Path) -> Self {
        let mut document = parse(&folder.join("module.toml"));
        let includes = document
            .remove("include")
            .map(Value::try_into::<Vec<String>>);
        for include in includes.into_iter().flat_map(|list| list.expect("paths")) {
            for entry in WalkDir::new(folder.join(include)).sort_by_file_name() {
                let file = entry.expect("an included path").into_path();
                if file
                    .extension()
                    .is_some_and(|extension| extension == "toml")
                {
                    merge(&mut document, parse(&file));
                }
            }
        }
        let scenarios = document.get_mut("scenarios").and_then(Value::as_table_mut);
        for (_, scenario) in scenarios.into_iter().flatten() {
            if let Some(sheet) = scenario["pieces"].as_str() {
                scenario["pieces"] = rows(&folder.join(sheet));
            }
        }
        document.try_into().expect("a module's source")
    }

    /// The texts of menus and buttons that are not in the module's tables.
    pub fn words(&self) -> Vec<Text> {
        let text = |words: &Words| Text::each(|lang| words.get(lang).to_owned());
        let mut texts = Vec::new();
        for kind in self.kinds.values() {
            for (_, change) in kind.changes() {
                texts.extend(
                    [change.on, change.off, change.menu]
                        .iter()
                        .flatten()
                        .map(text),
                );
            }
            texts.extend(
                kind.actions
                    .values()
                    .flat_map(|action| [&action.name, &action.menu])
                    .flatten()
                    .map(text),
            );
        }
        let dice = self.dice.values().map(|button| &button.name);
        let scenarios = self.scenarios.values().map(|scenario| &scenario.name);
        let others = self
            .buttons
            .values()
            .chain(self.sheets.values())
            .map(|named| &named.name);
        texts.extend(dice.chain(scenarios).chain(others).flatten().map(text));
        texts
    }
}

fn parse(file: &Path) -> Table {
    let text = fs::read_to_string(file).expect("a source file");
    text.parse().expect("TOML")
}

fn merge(into: &mut Table, from: Table) {
    for (key, value) in from {
        match (into.get_mut(&key), value) {
            (Some(Value::Table(into)), Value::Table(from)) => merge(into, from),
            (_, value) => drop(into.insert(key, value)),
        }
    }
}

/// The rows of a CSV file that has no quotes, with every value as a text.
fn rows(file: &Path) -> Value {
    let sheet = fs::read_to_string(file).expect("a sheet");
    let (header, rows) = sheet.split_once('\n').expect("a header");
    let row = |line: &str| {
        let cells = header.split(',').zip(line.split(','));
        let filled = cells.filter(|(_, cell)| !cell.is_empty());
        Value::Table(
            filled
                .map(|(key, cell)| (key.into(), cell.into()))
                .collect(),
        )
    };
    Value::Array(rows.lines().map(row).collect())
}

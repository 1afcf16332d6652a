//! The properties that a module's components give to every expression.

use std::collections::HashMap;

use super::{Module, declared_properties};
use crate::scope::Scope;
use crate::traits::TraitKind;

/// The properties of a module that depend on the player, or on what their screen shows.
#[rustfmt::skip]
const PLAYER_PROPERTIES: [&str; 12] = [
    "PlayerSide", "playerSide", "PlayerName", "playerName", "PlayerId", "playerId", "CurrentLanguage",
    "CurrentLanguageName", "VassalVersionRunning", "ModuleGameFileName", "UiPieceCount", "UiPieceIndex",
];

/// A property that no save holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum UnsavedProperty {
    /// One that keeps this value. A preference has its default, unless the module itself sets it.
    Fixed(String),
    /// One that only the steps of a log set, such as the result of a dice button. It starts empty.
    Transient,
    /// One that depends on the player or their screen.
    Personal,
}

impl Module {
    /// Every global property with its scope and the value that it starts with.
    pub fn initial_properties(&self) -> Vec<(Scope, String, String)> {
        let mut all = Vec::new();
        let mut add = |scope: Scope, properties: &[(String, String)]| {
            let scoped = properties
                .iter()
                .cloned()
                .map(|(name, value)| (scope.clone(), name, value));
            all.extend(scoped);
        };
        add(Scope::Module, &declared_properties(&self.build_file));
        for map in &self.maps {
            add(Scope::Map(map.name.clone()), &map.properties);
            for zone in map.boards.iter().flat_map(super::Board::zones) {
                add(
                    Scope::Zone {
                        map: map.name.clone(),
                        zone: zone.name.clone(),
                    },
                    &zone.properties,
                );
            }
        }
        all
    }

    /// The module's properties that no save holds, by name.
    pub fn unsaved_properties(&self) -> &HashMap<String, UnsavedProperty> {
        self.unsaved_properties.get_or_init(|| {
            use UnsavedProperty::{Fixed, Personal, Transient};

            let root = &self.build_file;
            let mut all = HashMap::from_iter(PLAYER_PROPERTIES.map(|it| (it.to_owned(), Personal)));
            for (name, value) in [
                ("ModuleName", self.name()),
                ("ModuleVersion", self.version()),
                ("ModuleDescription", root.get_or_empty("description")),
                ("ModuleOther1", root.get_or_empty("ModuleOther1")),
                ("ModuleOther2", root.get_or_empty("ModuleOther2")),
                ("VassalVersionCreated", root.get_or_empty("VassalVersion")),
                ("DrawingMouseover", "false"),
                ("DrawingMouseoverIndex", "1"),
            ] {
                all.insert(name.into(), Fixed(value.into()));
            }
            for map in &self.maps {
                let names = [map.name.clone(), map.name.replace(' ', "_")];
                all.extend(names.map(|name| (name + "_isVisible", Personal)));
            }
            // Authors use preferences as variables of each player's own.
            let is_set = |name: &str| {
                let setter = format!("{}{name};", TraitKind::SetGlobalProperty.id());
                root.descendants().any(|it| it.text.contains(&setter))
            };
            all.extend(root.descendants().flat_map(|element| {
                let name = element.get_or_empty("name");
                let suffixed = |suffixes: &[&str], kind: UnsavedProperty| {
                    Vec::from_iter(
                        suffixes
                            .iter()
                            .map(|it| (format!("{name}{it}"), kind.clone())),
                    )
                };
                let fixed =
                    |attribute| suffixed(&[""], Fixed(element.get_or_empty(attribute).into()));
                match element.class() {
                    "GlobalTranslatableMessage" => fixed("initialValue"),
                    class if class.ends_with("Preference") && is_set(name) => {
                        suffixed(&[""], Personal)
                    }
                    class if class.ends_with("Preference") => fixed("default"),
                    "DiceButton" | "InternetDiceButton" | "RandomTextButton" => {
                        suffixed(&["_result", "_total", "_keep", "_summary"], Transient)
                    }
                    "SpecialDiceButton" => suffixed(&["_result"], Transient),
                    "TurnTracker" => suffixed(&["_value", "_command"], Personal),
                    "DoActionButton" if element.flag_or("index", false) => {
                        vec![(element.get_or_empty("indexProperty").into(), Personal)]
                    }
                    _ => Vec::new(),
                }
            }));
            all
        })
    }

    /// Whether numbers with leading zeros, such as `0101`, are kept as text.
    pub fn keeps_zeros(&self) -> bool {
        let mut options = self.build_file.children_of("GlobalOptions");
        options.any(|it| it.flag_or("storeLeadingZeroIntegersAsStrings", false))
    }

    /// Whether the module's own Java classes, or their settings, hold this name. If so, they may do
    /// anything with the key or property that has it.
    pub fn is_in_custom_code(&self, name: &str) -> bool {
        let classes = self.classes.get_or_init(|| {
            let entries = self.archives.iter().flat_map(|archive| {
                let classes = archive.names().filter(|it| it.ends_with(".class"));
                classes.flat_map(|it| archive.read(&it).unwrap_or_default())
            });
            let custom = self.build_file.descendants().filter(|it| it.is_custom());
            let settings = custom.flat_map(|it| {
                it.attributes
                    .iter()
                    .map(|(_, value)| value)
                    .chain([&it.text])
            });
            // A setting may be a key, which has its name after a comma.
            let settings = settings.flat_map(|it| it.split([',', ';']));
            entries
                .chain(settings.flat_map(|it| java_constant(it.trim_end_matches('\\'))))
                .collect()
        });
        memchr::memmem::find(classes, &java_constant(name)).is_some()
    }
}

/// A text as a Java class holds it: a tag, its length, and its bytes.
fn java_constant(text: &str) -> Vec<u8> {
    [
        &[1],
        &(text.len() as u16).to_be_bytes()[..],
        text.as_bytes(),
    ]
    .concat()
}

//! How the Vassal that saved a module differs from the latest.
//!
//! Each version of Vassal adds settings and fields, and may guess at a missing one from the others.
//! So a build leaves out what the original did, and the folder says so once instead of at every use.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use liege_vassal::traits::{Field, basic, layer};

#[derive(Debug, Default)]
pub struct Dialect {
    /// The name of the build file, if it is not the one that goes with the module's version of Vassal.
    pub build_file: Option<String>,
    /// By class, the settings that are written only where they are stated.
    pub unwritten: BTreeMap<String, BTreeSet<String>>,
    /// The last field that is written, by `last_field` or `last_state` and then by trait.
    pub ends: BTreeMap<&'static str, BTreeMap<String, String>>,
    /// The value that this version puts in each of the [`LEGACY_FIELDS`](Self::LEGACY_FIELDS).
    pub legacy_defaults: HashMap<Field, String>,
    /// The values of the build file that the metadata disagreed with.
    pub stale_metadata: BTreeMap<String, String>,
}

impl Dialect {
    /// Fields from early versions, which each later one has filled in its own way.
    pub const LEGACY_FIELDS: [Field; 5] = [
        basic::CLONE_KEY,
        basic::DELETE_KEY,
        layer::ACTIVATE_MODIFIERS,
        layer::INCREASE_MODIFIERS,
        layer::DECREASE_MODIFIERS,
    ];

    pub fn writes(&self, class: &str, setting: &str) -> bool {
        let unwritten = self.unwritten.get(class);
        !unwritten.is_some_and(|settings| settings.contains(setting))
    }
}

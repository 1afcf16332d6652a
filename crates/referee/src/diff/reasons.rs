//! Collects the reasons for the verdict on a module update.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use liege_rules::Text;

use super::outline::OutlineEntry;

/// Each reason, with the names of the things that it applies to.
#[derive(Default)]
pub struct Reasons(IndexMap<Text, BTreeSet<String>>);

impl Reasons {
    pub fn add(&mut self, reason: Text, subject: impl Into<String>) {
        self.0.entry(reason).or_default().insert(subject.into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn entries(self) -> impl Iterator<Item = OutlineEntry> {
        self.0.into_iter().map(|(line, subjects)| OutlineEntry {
            line,
            details: subjects.into_iter().map(Text::from).collect(),
        })
    }
}

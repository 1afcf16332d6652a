//! Gathers one rule's findings. A fault that stands in several places is one finding.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Display;

use indexmap::IndexMap;
use liege_rules::{Finding, Severity, Text, say};
use liege_vassal::editor::{LONGEST_NAME, shorten};

/// Something wrong, apart from where it is.
pub(crate) struct Fault {
    severity: Severity,
    /// The name at fault, which stands for the finding in a summary.
    name: String,
    message: Text,
    hint: Option<Text>,
}

impl Fault {
    pub fn new(severity: Severity, name: &str, message: Text) -> Self {
        Self {
            severity,
            name: name.into(),
            message,
            hint: None,
        }
    }

    pub fn hint(self, hint: Text) -> Self {
        Self {
            hint: Some(hint),
            ..self
        }
    }

    /// Suggests the `known` name most like the faulty one, or else gives `hint`.
    pub fn suggest<'a>(self, known: impl IntoIterator<Item = &'a str>, hint: Text) -> Self {
        let hint = match nearest(&self.name, known) {
            Some(name) => say!("did you mean `{name}`?", "¿querías decir `{name}`?"),
            None => hint,
        };
        self.hint(hint)
    }
}

/// Where a fault is. It displays as a path in the editor's tree.
pub(crate) trait Place: Display {
    /// Why no game can run into a fault here, if none can.
    fn dormancy(&self) -> Option<Text> {
        None
    }
}

impl Place for String {}

pub(crate) struct Report {
    rule: &'static str,
    /// By severity, whether dormant, and message.
    entries: IndexMap<(Severity, bool, Text), Entry>,
}

struct Entry {
    fault: Fault,
    first_place: String,
    dormancy: Option<Text>,
    repeats: usize,
}

impl Report {
    pub fn new(rule: &'static str) -> Self {
        Self {
            rule,
            entries: IndexMap::new(),
        }
    }

    /// Records a fault. Where no game can run into it, an error is only a warning.
    pub fn add(&mut self, place: &impl Place, mut fault: Fault) {
        let dormancy = place.dormancy();
        if dormancy.is_some() {
            fault.severity = fault.severity.min(Severity::Warning);
        }
        self.entries
            .entry((fault.severity, dormancy.is_some(), fault.message.clone()))
            .and_modify(|entry| entry.repeats += 1)
            .or_insert_with(|| Entry {
                fault,
                first_place: place.to_string(),
                dormancy,
                repeats: 0,
            });
    }

    /// The name at fault in each error.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        let faults = self.entries.values().map(|entry| &entry.fault);
        faults
            .filter(|fault| fault.severity == Severity::Error)
            .map(|fault| fault.name.as_str())
    }

    /// Makes warnings of the errors in these names.
    pub fn excuse(&mut self, names: &BTreeSet<String>) {
        for Entry { fault, .. } in self.entries.values_mut() {
            if names.contains(&fault.name) {
                fault.severity = fault.severity.min(Severity::Warning);
            }
        }
    }

    pub fn finish(self) -> Vec<Finding> {
        let mut entries: Vec<_> = self.entries.into_values().collect();
        let rank = |entry: &Entry| (Reverse(entry.fault.severity), entry.dormancy.is_some());
        entries.sort_by_key(rank);
        entries.iter().map(|it| it.finding(self.rule)).collect()
    }
}

impl Entry {
    fn finding(&self, rule: &str) -> Finding {
        let repeats = match self.repeats {
            0 => None,
            1 => Some(say!("also in 1 other place", "también en otro lugar")),
            count => Some(say!(
                "also in {count} other places",
                "también en otros {count} lugares"
            )),
        };
        let message = Text::each(|lang| {
            let asides: Vec<_> = self
                .dormancy
                .iter()
                .chain(&repeats)
                .map(|aside| aside.get(lang))
                .collect();
            let message = self.fault.message.get(lang);
            if asides.is_empty() {
                message.to_owned()
            } else {
                format!("{message} ({})", asides.join("; "))
            }
        });
        let mut finding = Finding::new(self.fault.severity, rule, message).at(&self.first_place);
        finding.hint.clone_from(&self.fault.hint);
        finding.subject = Some(shorten(&self.fault.name));
        finding.cause = self.dormancy.as_ref().map(|_| "dormant".to_owned());
        finding
    }
}

/// The names, in backquotes.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> Text {
    let quoted = names.into_iter().map(|name| format!("`{}`", shorten(name)));
    quoted.collect::<Vec<_>>().join(", ").into()
}

/// A name that differs by a slip of the fingers. One that differs in a number is another thing:
/// `card12.png` is no misspelling of `card13.png`.
fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    fn digits(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_digit)
    }
    fn stem(name: &str) -> String {
        let suffixed = name
            .rsplit_once('.')
            .filter(|(_, suffix)| matches!(suffix.len(), 3 | 4));
        suffixed
            .map_or(name, |(stem, _)| stem)
            .trim()
            .to_lowercase()
    }
    let wanted = stem(name);
    let slips = match wanted.len() {
        0..4 => 0,
        4..12 => 1,
        12..=LONGEST_NAME => 2,
        _ => return None,
    };
    let close = known.into_iter().filter(|other| {
        *other != name && other.len().abs_diff(name.len()) <= 6 && digits(other).eq(digits(name))
    });
    let stems = close.map(|other| (stem(other), other));
    // A changed letter or two is as often a sibling, such as a counter's front and back.
    let distances = stems.map(|(stem, other)| {
        let swapped = strsim::osa_distance(&wanted, &stem);
        let is_sibling =
            stem.len() == wanted.len() && strsim::hamming(&wanted, &stem) == Ok(swapped);
        (swapped + usize::from(is_sibling && swapped > 0), other)
    });
    distances
        .min()
        .filter(|(distance, _)| *distance <= slips)
        .map(|(_, other)| other)
}

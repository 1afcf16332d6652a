//! Collects one rule's findings. The same problem in several places becomes one finding.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt::Display;

use indexmap::IndexMap;
use liege_rules::{Finding, Severity, Text, say};
use liege_vassal::editor::{LONGEST_NAME, shorten};

/// A problem that a rule found, without its place.
pub(crate) struct Problem {
    severity: Severity,
    /// The name that is wrong, such as that of a missing image. A summary lists the finding by it.
    name: String,
    message: Text,
    hint: Option<Text>,
}

impl Problem {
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

    /// Sets the hint to suggest the `known` name most like the wrong one, or to `hint` if none is
    /// close.
    pub fn suggest<'a>(self, known: impl IntoIterator<Item = &'a str>, hint: Text) -> Self {
        let hint = match nearest(&self.name, known) {
            Some(name) => say!("did you mean `{name}`?", "¿querías decir `{name}`?"),
            None => hint,
        };
        self.hint(hint)
    }
}

/// The place of a problem. It displays as a path in the editor's tree.
pub(crate) trait Place: Display {
    /// The reason that a problem here is dormant, so that no game can run into it. `None` if one
    /// can.
    fn dormant_reason(&self) -> Option<Text> {
        None
    }
}

impl Place for String {}

/// The problems that one rule has found.
pub(crate) struct Report {
    rule: &'static str,
    /// The key is the severity, whether the problem is dormant, and the message.
    groups: IndexMap<(Severity, bool, Text), ProblemGroup>,
}

/// A problem, with the first place where it was found and a count of the others.
struct ProblemGroup {
    problem: Problem,
    first_place: String,
    dormant_reason: Option<Text>,
    repeats: usize,
}

impl Report {
    pub fn new(rule: &'static str) -> Self {
        Self {
            rule,
            groups: IndexMap::new(),
        }
    }

    /// Records a problem. A dormant error becomes a warning.
    pub fn add(&mut self, place: &impl Place, mut problem: Problem) {
        let dormant_reason = place.dormant_reason();
        if dormant_reason.is_some() {
            problem.severity = problem.severity.min(Severity::Warning);
        }
        self.groups
            .entry((
                problem.severity,
                dormant_reason.is_some(),
                problem.message.clone(),
            ))
            .and_modify(|group| group.repeats += 1)
            .or_insert_with(|| ProblemGroup {
                problem,
                first_place: place.to_string(),
                dormant_reason,
                repeats: 0,
            });
    }

    /// The name that each error or warning is about.
    pub fn fault_names(&self) -> impl Iterator<Item = &str> {
        let problems = self.groups.values().map(|group| &group.problem);
        let faults = problems.filter(|problem| problem.severity > Severity::Note);
        faults.map(|problem| problem.name.as_str())
    }

    /// Drops the problems about these names, and gives their number.
    pub fn drop_faults(&mut self, names: &BTreeSet<String>) -> usize {
        let before = self.groups.len();
        self.groups
            .retain(|_, group| !names.contains(&group.problem.name));
        before - self.groups.len()
    }

    pub fn turn_errors_into_warnings(&mut self) {
        for ProblemGroup { problem, .. } in self.groups.values_mut() {
            problem.severity = problem.severity.min(Severity::Warning);
        }
    }

    /// The findings, most severe first, and dormant ones last within each severity.
    pub fn finish(self) -> Vec<Finding> {
        let mut groups: Vec<_> = self.groups.into_values().collect();
        let rank = |group: &ProblemGroup| {
            (
                Reverse(group.problem.severity),
                group.dormant_reason.is_some(),
            )
        };
        groups.sort_by_key(rank);
        groups.iter().map(|it| it.finding(self.rule)).collect()
    }
}

impl ProblemGroup {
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
            let notes: Vec<_> = self
                .dormant_reason
                .iter()
                .chain(&repeats)
                .map(|note| note.get(lang))
                .collect();
            let message = self.problem.message.get(lang);
            if notes.is_empty() {
                message.to_owned()
            } else {
                format!("{message} ({})", notes.join("; "))
            }
        });
        let mut finding = Finding::new(self.problem.severity, rule, message).at(&self.first_place);
        finding.hint.clone_from(&self.problem.hint);
        finding.subject = Some(shorten(&self.problem.name));
        finding.cause = self.dormant_reason.as_ref().map(|_| "dormant".to_owned());
        finding
    }
}

/// The names in backquotes, separated by commas.
pub(crate) fn quoted_list<'a>(names: impl IntoIterator<Item = &'a str>) -> Text {
    let quoted = names.into_iter().map(|name| format!("`{}`", shorten(name)));
    quoted.collect::<Vec<_>>().join(", ").into()
}

/// The known name of which `name` is probably a misspelling. Names with different digits never
/// match: `card12.png` is no misspelling of `card13.png`.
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
    let max_distance = match wanted.len() {
        0..4 => 0,
        4..12 => 1,
        12..=LONGEST_NAME => 2,
        _ => return None,
    };
    let close = known.into_iter().filter(|other| {
        *other != name && other.len().abs_diff(name.len()) <= 6 && digits(other).eq(digits(name))
    });
    let stems = close.map(|other| (stem(other), other));
    // A name with only some letters replaced counts as one edit further away. It is as likely to be
    // a related name, such as a counter's back for its front, as a typo.
    let distances = stems.map(|(stem, other)| {
        let distance = strsim::osa_distance(&wanted, &stem);
        let is_sibling =
            stem.len() == wanted.len() && strsim::hamming(&wanted, &stem) == Ok(distance);
        (distance + usize::from(is_sibling && distance > 0), other)
    });
    distances
        .min()
        .filter(|(distance, _)| *distance <= max_distance)
        .map(|(_, other)| other)
}

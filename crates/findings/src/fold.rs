//! Shortens findings and lines for people, so that what is printed does not grow with the input.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use liege_rules::{Finding, Text, say};

/// Up to this many findings with the same cause are all shown in full.
const MAX_REPEATS: usize = 4;
/// How many findings of one rule and severity are shown in full.
const MAX_PER_RULE: usize = 10;
/// How many items a list shows.
const MAX_LIST_ITEMS: usize = 8;
/// How many characters a line shows.
const MAX_LINE_LENGTH: usize = 500;

/// A finding that is shown, and the findings that are folded into it.
pub struct FoldedFinding<'a> {
    /// The finding that is shown in full.
    pub finding: &'a Finding,
    /// The other findings with the same cause.
    pub repeats: Vec<&'a Finding>,
    /// The remaining findings of the same rule, once too many have been shown.
    pub overflow: Vec<&'a Finding>,
}

impl<'a> From<&'a Finding> for FoldedFinding<'a> {
    fn from(finding: &'a Finding) -> Self {
        Self {
            finding,
            repeats: Vec::new(),
            overflow: Vec::new(),
        }
    }
}

/// Folds repeated findings, and returns those to show, in their original order.
pub fn fold(findings: &[Finding]) -> Vec<FoldedFinding<'_>> {
    let rule = |it: &'_ Finding| (it.rule.clone(), it.severity, it.waived.is_some());
    let mut by_cause = IndexMap::<_, Vec<usize>>::new();
    for (index, it) in findings.iter().enumerate() {
        let wording = [Some(&it.message), it.expected.as_ref(), it.found.as_ref()];
        let cause = it.cause.as_ref().ok_or(wording);
        let key = (rule(it), &it.side, &it.waived, cause);
        by_cause.entry(key).or_default().push(index);
    }
    let mut groups: Vec<_> = (by_cause.values())
        .flat_map(|same| match same.len() {
            ..=MAX_REPEATS => same.chunks(1),
            all => same.chunks(all),
        })
        .collect();
    groups.sort();

    let mut shown = Vec::<FoldedFinding<'_>>::new();
    let mut by_rule = HashMap::<_, Vec<usize>>::new();
    for group in groups {
        let first = &findings[group[0]];
        let members = group.iter().map(|&index| &findings[index]);
        let places = by_rule.entry(rule(first)).or_default();
        if let Some(&last) = places.get(MAX_PER_RULE - 1) {
            shown[last].overflow.extend(members);
        } else {
            places.push(shown.len());
            shown.push(FoldedFinding {
                repeats: members.skip(1).collect(),
                ..first.into()
            });
        }
    }
    shown
}

impl FoldedFinding<'_> {
    /// Labelled lines that say which findings were left out.
    pub fn omissions(&self) -> Vec<(Text, Text)> {
        let mut lines = Vec::new();
        if !self.repeats.is_empty() {
            let (count, list) = (self.repeats.len(), self.list(&self.repeats));
            let line = say!(
                "{count} more with the same cause{list}",
                "{count} más con la misma causa{list}",
                list = list
            );
            lines.push((say!("also", "además"), line));
        }
        if !self.overflow.is_empty() {
            let (count, list) = (self.overflow.len(), self.list(&self.overflow));
            let line = say!(
                "{count} more of this rule{list}",
                "{count} más de esta regla{list}",
                list = list
            );
            lines.push((say!("not shown", "sin mostrar"), line));
        }
        lines
    }

    fn list(&self, others: &[&Finding]) -> Text {
        let labels: IndexSet<_> = others.iter().filter_map(|it| self.label(it)).collect();
        match labels.is_empty() {
            true => Text::default(),
            false => say!(": {list}", ": {list}", list = list(labels.clone())),
        }
    }

    /// A short label that tells `other` from the finding that is shown: its subject, or where it
    /// occurred.
    fn label(&self, other: &Finding) -> Option<Text> {
        if let Some(subject) = &other.subject {
            return Some(format!("`{subject}`").into());
        }
        let place = match (&other.position, other.step) {
            (Some(position), _) => Some(match (&position.cell, position.line) {
                (Some(cell), _) => cell.as_str().into(),
                (None, line) => say!("line {line}", "línea {line}"),
            }),
            (None, Some(step)) => Some(say!("step {step}", "paso {step}")),
            (None, None) => other.location.as_deref().map(Text::from),
        };
        let file = other
            .file
            .as_ref()
            .filter(|_| other.file != self.finding.file);
        let file = file.and_then(|file| Path::new(file).file_name()?.to_str());
        match (place, file) {
            (Some(place), Some(file)) => Some(say!(
                "{place} of {file}",
                "{place} de {file}",
                place = place
            )),
            (place, file) => place.or(file.map(Text::from)),
        }
    }
}

/// The first few items, and a count of the rest.
pub fn list(items: impl IntoIterator<Item = impl Into<Text>>) -> Text {
    let mut items = items.into_iter();
    let first: Vec<Text> = items
        .by_ref()
        .take(MAX_LIST_ITEMS)
        .map(Into::into)
        .collect();
    let first = Text::each(|lang| {
        let words: Vec<_> = first.iter().map(|item| item.get(lang)).collect();
        words.join(", ")
    });
    match items.count() {
        0 => first,
        more => say!(
            "{first} and {more} more",
            "{first} y {more} más",
            first = first
        ),
    }
}

/// Removes the middle of a line that is too long. A list is cut between items, and the end is kept
/// because a sentence often goes on after the list.
pub fn shorten_line(line: &str) -> Cow<'_, str> {
    let starts: Vec<_> = line.char_indices().map(|(at, _)| at).collect();
    if starts.len() <= MAX_LINE_LENGTH {
        return line.into();
    }
    let head = &line[..starts[MAX_LINE_LENGTH / 2]];
    let tail = &line[starts[starts.len() - MAX_LINE_LENGTH / 4]..];
    let head = head.rfind(", ").map_or(head, |at| &head[..at + 2]);
    let tail = tail.find(", ").map_or(tail, |at| &tail[at..]);
    format!("{head}…{tail}").into()
}

#[cfg(test)]
mod tests {
    use liege_rules::Lang;

    use super::*;

    fn at_step(rule: &str, message: &str, step: usize) -> Finding {
        let mut finding = Finding::warning(rule, message.into());
        finding.step = Some(step);
        finding
    }

    fn lines(findings: &[Finding]) -> Vec<String> {
        let line = |folded: &FoldedFinding<'_>| {
            let omissions = folded.omissions().into_iter().map(|(_, line)| line);
            let parts = [folded.finding.message.clone()]
                .into_iter()
                .chain(omissions);
            let parts: Vec<_> = parts.map(|it| it.get(Lang::En).to_owned()).collect();
            parts.join(" | ")
        };
        fold(findings).iter().map(line).collect()
    }

    #[test]
    fn many_repeats_are_folded_and_a_few_keep_their_order() {
        let mut findings: Vec<_> = (1..=12).map(|step| at_step("a", "often", step)).collect();
        findings.insert(1, at_step("a", "twice", 1));
        findings.extend([at_step("b", "often", 12), at_step("a", "twice", 12)]);
        assert_eq!(
            lines(&findings),
            [
                "often | 11 more with the same cause: step 2, step 3, step 4, step 5, step 6, \
                 step 7, step 8, step 9 and 3 more",
                "twice",
                "often",
                "twice"
            ]
        );
    }

    #[test]
    fn one_sides_faults_are_not_folded_into_anothers() {
        let by = |side| (1..=5).map(move |step| at_step("a", "m", step).side(side));
        let findings: Vec<_> = by("red").chain(by("blue")).collect();
        assert_eq!(lines(&findings).len(), 2);
    }

    #[test]
    fn a_rule_with_many_causes_leaves_room_for_the_others() {
        let distinct = (1..=12).map(|step| at_step("a", &format!("m{step}"), step));
        let findings: Vec<_> = distinct.chain([at_step("b", "rare", 30)]).collect();
        assert_eq!(
            lines(&findings)[8..],
            ["m9", "m10 | 2 more of this rule: step 11, step 12", "rare"]
        );
    }

    #[test]
    fn a_long_list_is_cut_between_items_and_its_sentence_ends() {
        let items: Vec<_> = (0..900).map(|number| format!("ñ{number}")).collect();
        let line = format!("It has {}, so nothing was written", items.join(", "));
        let short = shorten_line(&line);
        assert!(short.chars().count() < MAX_LINE_LENGTH, "{short}");
        assert!(short.contains("ñ49, …, ñ884"), "{short}");
        assert!(short.ends_with("ñ899, so nothing was written"));
    }
}

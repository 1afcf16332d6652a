//! Lines under headings.

use indexmap::IndexMap;
use liege_rules::{Lang, Text, say};

use crate::output::printable;

/// The most of a value that is shown; a zone's outline or a script can run to pages.
const LONGEST_VALUE: usize = 70;
/// How much of what two long values have in common is shown before they part.
const LEAD_IN: usize = 20;

/// A line, and the lines indented under it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Entry {
    pub line: Text,
    pub details: Vec<Text>,
}

impl From<Text> for Entry {
    fn from(line: Text) -> Self {
        Self {
            line,
            details: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Outline {
    /// Each heading, with its entries and how many times each was given.
    blocks: Vec<(Text, IndexMap<Entry, usize>)>,
}

impl Outline {
    /// Adds a heading with its entries, unless there are none.
    pub fn section(&mut self, heading: Text, entries: impl IntoIterator<Item = impl Into<Entry>>) {
        let mut counted = IndexMap::new();
        for entry in entries {
            *counted.entry(entry.into()).or_default() += 1;
        }
        if !counted.is_empty() {
            self.blocks.push((heading, counted));
        }
    }

    pub fn paragraph(&mut self, text: Text) {
        self.blocks.push((text, IndexMap::new()));
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn render(&self, lang: Lang) -> String {
        let line = |indent: &str, text: &Text| format!("{indent}{}\n", printable(text.get(lang)));
        let blocks = self.blocks.iter().map(|(heading, entries)| {
            let mut block = line("", heading);
            for (entry, &count) in entries {
                let indent = if count > 1 {
                    format!("  {count} × ")
                } else {
                    "  ".into()
                };
                block += &line(&indent, &entry.line);
                block.extend(entry.details.iter().map(|detail| line("      ", detail)));
            }
            block
        });
        blocks.collect::<Vec<_>>().join("\n")
    }
}

pub fn added(what: &str) -> Text {
    format!("+ {what}").into()
}

pub fn removed(what: &str) -> Text {
    format!("- {what}").into()
}

pub fn changed(what: &str) -> Text {
    format!("~ {what}").into()
}

/// `name: before → after`.
pub fn transition(name: &Text, before: &Text, after: &Text) -> Text {
    let nothing = say!("(none)", "(nada)");
    Text::each(|lang| {
        let [before, after] = excerpts(before.get(lang), after.get(lang));
        let [before, after] = [&before, &after].map(|value| {
            if value.is_empty() {
                nothing.get(lang)
            } else {
                value
            }
        });
        format!("{}: {before} → {after}", name.get(lang))
    })
}

/// Two values, each cut down to where they differ if it is long.
fn excerpts(before: &str, after: &str) -> [String; 2] {
    let shared = before
        .chars()
        .zip(after.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let is_long = [before, after]
        .iter()
        .any(|value| value.chars().count() > LONGEST_VALUE);
    let start = if is_long {
        shared.saturating_sub(LEAD_IN)
    } else {
        0
    };
    [before, after].map(|value| {
        let mut rest = value.chars().skip(start);
        let shown: String = rest.by_ref().take(LONGEST_VALUE).collect();
        let dots = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", dots(start > 0), dots(rest.next().is_some()))
    })
}

#[cfg(test)]
mod tests {
    use super::excerpts;

    #[test]
    fn long_values_are_shown_where_they_differ() {
        let [before, after] = excerpts(
            &format!("{}1", "ñ".repeat(200)),
            &format!("{}2", "ñ".repeat(200)),
        );
        assert_eq!(before, format!("…{}1", "ñ".repeat(20)));
        assert_eq!(after, format!("…{}2", "ñ".repeat(20)));
    }
}

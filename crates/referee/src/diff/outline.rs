//! Lines under headings.

use indexmap::IndexMap;
use liege_findings::{Style, how_to_list_all, list};
use liege_rules::{Text, say};

/// How many entries a section shows.
const MOST_ENTRIES: usize = 50;
/// How many lines an entry shows under its own.
const MOST_DETAILS: usize = 20;
/// Up to this many entries with the same details are all shown, even in a long section.
const MOST_REPEATS: usize = 4;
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

    pub fn render(&self, style: Style) -> String {
        let line = |indent: &str, text: &Text| format!("{indent}{}\n", style.line(text));
        let (mut blocks, mut is_folded) = (Vec::new(), false);
        for (heading, counted) in &self.blocks {
            let all: Vec<_> = counted.iter().map(|(it, &count)| it.times(count)).collect();
            let shown = match style.lists_all {
                true => all.clone(),
                false => folded(&all),
            };
            is_folded |= shown != all;
            let mut block = line("", heading);
            for entry in &shown {
                block += &line("  ", &entry.line);
                block.extend(entry.details.iter().map(|detail| line("      ", detail)));
            }
            blocks.push(block);
        }
        // The last block is the verdict, which keeps the last word.
        if is_folded {
            let at =
                blocks.len() - usize::from(self.blocks.last().is_some_and(|it| it.1.is_empty()));
            blocks.insert(at, line("", &how_to_list_all()));
        }
        blocks.join("\n")
    }
}

impl Entry {
    fn times(&self, count: usize) -> Self {
        let mut entry = self.clone();
        if count > 1 {
            entry.line = say!("{count} × {line}", "{count} × {line}", line = self.line);
        }
        entry
    }
}

/// A section cut down to size. In a long one, entries with the same details become one.
fn folded(entries: &[Entry]) -> Vec<Entry> {
    let mut by_details = IndexMap::<_, Vec<_>>::new();
    for entry in entries {
        by_details.entry(&entry.details).or_default().push(entry);
    }
    let is_long = entries.len() > MOST_ENTRIES;
    let shown = entries.iter().filter_map(|entry| {
        let same = &by_details[&entry.details];
        let mut shown = entry.clone();
        shown.details = cut(shown.details, MOST_DETAILS);
        if is_long && !entry.details.is_empty() && same.len() > MOST_REPEATS {
            if same[0] != entry {
                return None;
            }
            let count = same.len() - 1;
            shown.details.push(say!(
                "the same in {count} more: {others}",
                "lo mismo en {count} más: {others}",
                others = list(same[1..].iter().map(|it| it.line.clone()))
            ));
        }
        Some(shown)
    });
    cut(shown.collect(), MOST_ENTRIES)
}

/// The first `most` lines, and one that counts the rest.
fn cut<T: From<Text>>(mut lines: Vec<T>, most: usize) -> Vec<T> {
    if lines.len() > most + 1 {
        let more = lines.drain(most..).count();
        lines.push(say!("and {more} more", "y {more} más").into());
    }
    lines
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

//! The output of a diff: sections of lines under headings, shortened when they are long.

use indexmap::IndexMap;
use liege_findings::{Style, how_to_list_all, list};
use liege_rules::{Text, say};

/// How many entries a section shows.
const MAX_ENTRIES: usize = 50;
/// How many lines an entry shows under its own.
const MAX_DETAILS: usize = 20;
/// Up to this many entries with the same details are all shown, even in a long section.
const MAX_REPEATS: usize = 4;
/// How many characters of a value are shown. A zone's outline or a script can run to pages.
const MAX_VALUE_LENGTH: usize = 70;
/// How many shared characters of two long values are shown before their first difference.
const CONTEXT_LENGTH: usize = 20;

/// A line, and the lines indented under it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OutlineEntry {
    /// The line.
    pub line: Text,
    /// The lines under it.
    pub details: Vec<Text>,
}

impl From<Text> for OutlineEntry {
    fn from(line: Text) -> Self {
        Self {
            line,
            details: Vec::new(),
        }
    }
}

/// A list of differences, in sections.
#[derive(Default)]
pub struct Outline {
    /// Each heading, with its entries and how many times each was added.
    blocks: Vec<(Text, IndexMap<OutlineEntry, usize>)>,
}

impl Outline {
    /// Adds a heading with its entries, unless there are none.
    pub fn section(
        &mut self,
        heading: Text,
        entries: impl IntoIterator<Item = impl Into<OutlineEntry>>,
    ) {
        let mut counted = IndexMap::new();
        for entry in entries {
            *counted.entry(entry.into()).or_default() += 1;
        }
        if !counted.is_empty() {
            self.blocks.push((heading, counted));
        }
    }

    /// Adds a line that has no entries under it.
    pub fn paragraph(&mut self, text: Text) {
        self.blocks.push((text, IndexMap::new()));
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Lays the outline out as text. Long sections are folded unless `style` lists everything.
    pub fn render(&self, style: Style) -> String {
        let line = |indent: &str, text: &Text| format!("{indent}{}\n", style.line(text));
        let (mut blocks, mut is_folded) = (Vec::new(), false);
        for (heading, counted) in &self.blocks {
            let all: Vec<_> = counted
                .iter()
                .map(|(it, &count)| it.with_count(count))
                .collect();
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
        // A closing paragraph is the verdict, which stays last.
        if is_folded {
            let at =
                blocks.len() - usize::from(self.blocks.last().is_some_and(|it| it.1.is_empty()));
            blocks.insert(at, line("", &how_to_list_all()));
        }
        blocks.join("\n")
    }
}

impl OutlineEntry {
    fn with_count(&self, count: usize) -> Self {
        let mut entry = self.clone();
        if count > 1 {
            entry.line = say!("{count} × {line}", "{count} × {line}", line = self.line);
        }
        entry
    }
}

/// Shortens a section. In a long one, entries with the same details are merged.
fn folded(entries: &[OutlineEntry]) -> Vec<OutlineEntry> {
    let mut by_details = IndexMap::<_, Vec<_>>::new();
    for entry in entries {
        by_details.entry(&entry.details).or_default().push(entry);
    }
    let is_long = entries.len() > MAX_ENTRIES;
    let shown = entries.iter().filter_map(|entry| {
        let same = &by_details[&entry.details];
        let mut shown = entry.clone();
        shown.details = truncate(shown.details, MAX_DETAILS);
        if is_long && !entry.details.is_empty() && same.len() > MAX_REPEATS {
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
    truncate(shown.collect(), MAX_ENTRIES)
}

/// The first `most` lines, and one that counts the rest.
fn truncate<T: From<Text>>(mut lines: Vec<T>, max: usize) -> Vec<T> {
    if lines.len() > max + 1 {
        let more = lines.drain(max..).count();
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

/// Formats a change as `name: before → after`.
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
        .any(|value| value.chars().count() > MAX_VALUE_LENGTH);
    let start = if is_long {
        shared.saturating_sub(CONTEXT_LENGTH)
    } else {
        0
    };
    [before, after].map(|value| {
        let mut rest = value.chars().skip(start);
        let shown: String = rest.by_ref().take(MAX_VALUE_LENGTH).collect();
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

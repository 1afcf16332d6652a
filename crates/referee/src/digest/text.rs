//! Writes a digest as plain text, to paste into an email.

use liege_findings::how_to_list_all;
use liege_rules::say;

use super::entries::{Heading, Section};
use super::{Digest, FileDigest};

/// How many entries a section shows. Rolls and undos are never left out.
const MAX_ENTRIES: usize = 50;

impl Digest {
    /// The files since the reader's last log, or all of them if the style lists everything.
    pub fn to_text(&self) -> String {
        let (style, turn) = (self.style, self.turn.iter().map(|it| format!(": {it}")));
        let mut lines = vec![self.module.clone() + &String::from_iter(turn)];
        lines.extend(self.waiting.iter().cloned());
        let (shown, earlier): (Vec<_>, Vec<_>) = self
            .files
            .iter()
            .partition(|it| it.is_new || style.lists_all);
        if !earlier.is_empty() {
            let name = &earlier[earlier.len() - 1].name;
            lines.push(style.line(&say!("Since {name}:", "Desde {name}:")));
        }
        for file in &shown {
            self.add_file(file, &mut lines);
        }
        if self.withheld {
            let note = say!("Hidden things are left out.", "Lo oculto se omite.");
            lines.extend([String::new(), style.line(&note)]);
        }
        let mut sections = shown
            .iter()
            .flat_map(|it| &it.periods)
            .flat_map(|it| &it.sections);
        if sections.any(|it| self.count_shown(it) < it.entries.len()) {
            lines.push(style.line(&how_to_list_all()));
        }
        lines.join("\n") + "\n"
    }

    fn add_file(&self, file: &FileDigest, lines: &mut Vec<String>) {
        let title = match &*file.players {
            "" => file.name.clone(),
            players => format!("{} · {players}", file.name),
        };
        let rule = "=".repeat(title.chars().count().min(72));
        lines.extend([String::new(), title, rule]);
        lines.extend(file.totals.iter().cloned());
        if file.periods.is_empty() {
            lines.push(file.when_empty.clone());
        }
        for period in &file.periods {
            lines.push(String::new());
            lines.extend(period.name.clone());
            for section in &period.sections {
                let (shown, rest) = section.entries.split_at(self.count_shown(section));
                lines.push(format!("  {}", section.heading));
                lines.extend(shown.iter().map(|it| format!("  - {}", it.text)));
                if let more @ 1.. = rest.len() {
                    lines.push(
                        self.style
                            .line(&say!("  - and {more} more", "  - y {more} más")),
                    );
                }
            }
        }
    }

    fn count_shown(&self, section: &Section) -> usize {
        match self.style.lists_all || matches!(section.kind, Heading::Rolls | Heading::Undone) {
            true => section.entries.len(),
            false => section.entries.len().min(MAX_ENTRIES),
        }
    }
}

//! A text table of outcomes and their chances, with a bar for each.

use std::fmt;

use liege_rules::Chance;
use liege_text::printable;

const LONGEST_BAR: f64 = 24.0;
const LONGEST_LABEL: usize = 48;

pub struct OddsTable {
    headings: [String; 3],
    lines: Vec<([String; 2], Chance)>,
    /// Whether the labels are numbers, which line up on the right.
    has_numeric_labels: bool,
}

impl OddsTable {
    pub fn new([first, second]: [String; 2], chance: String) -> Self {
        Self {
            headings: [first, second, chance],
            lines: Vec::new(),
            has_numeric_labels: false,
        }
    }

    pub fn with_numeric_labels(self) -> Self {
        Self {
            has_numeric_labels: true,
            ..self
        }
    }

    pub fn add(&mut self, labels: [String; 2], chance: Chance) {
        let shown = |label: String| {
            let label = printable(&label);
            match label.char_indices().nth(LONGEST_LABEL) {
                Some((end, _)) => format!("{}…", &label[..end]),
                None => label.into_owned(),
            }
        };
        self.lines.push((labels.map(shown), chance));
    }
}

/// A chance as a percentage, never rounded to 0% or to 100%.
pub fn percent(chance: Chance) -> String {
    match format!("{:.2}%", 100.0 * chance.share()) {
        text if text == "0.00%" && chance != Chance::NONE => "<0.01%".into(),
        text if text == "100.00%" && chance != Chance::CERTAIN => ">99.99%".into(),
        text => text,
    }
}

impl fmt::Display for OddsTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let likeliest = self
            .lines
            .iter()
            .map(|(_, chance)| chance.share())
            .fold(f64::MIN_POSITIVE, f64::max);
        let [first, second, chance] = self.headings.clone();
        let mut rows = vec![[first, second, chance, String::new(), String::new()]];
        rows.extend(self.lines.iter().cloned().map(|([first, second], chance)| {
            let bar = "█".repeat((LONGEST_BAR * chance.share() / likeliest).round() as usize);
            [first, second, chance.to_string(), percent(chance), bar]
        }));
        let [a, b, c, d] = [0, 1, 2, 3].map(|column| {
            rows.iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
        });
        for [first, second, fraction, percent, bar] in &rows {
            let line = if self.has_numeric_labels {
                format!("{first:>a$}  {fraction:>c$}  {percent:>d$}  {second:>b$}  {bar}")
            } else {
                format!("{first:<a$}  {second:<b$}  {fraction:>c$}  {percent:>d$}  {bar}")
            };
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

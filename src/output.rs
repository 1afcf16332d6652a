//! Everything that a command prints. Results go to standard output, the rest to standard error.

mod fold;
mod github;
mod json;
mod progress;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

use annotate_snippets::renderer::{AnsiColor, Style};
use anyhow::{Context, Result};
use liege_rules::{Finding, Lang, Severity, Text, say};

pub use fold::{Folded, list};
pub use progress::Progress;
pub use text::{grade, tally};

/// What a command that could run found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    Faulty,
}

#[derive(Debug)]
pub struct Console {
    pub lang: Lang,
    /// Whether to leave findings unfolded, and lines whole.
    pub lists_all: bool,
}

impl Console {
    /// The findings that people are shown.
    pub fn fold<'a>(&self, findings: &'a [Finding]) -> Vec<Folded<'a>> {
        match self.lists_all {
            true => findings.iter().map(Folded::from).collect(),
            false => fold::fold(findings),
        }
    }

    /// `text` as one line for people, in their language.
    pub fn line(&self, text: &Text) -> String {
        let text = text.get(self.lang);
        match self.lists_all {
            true => printable(text).into_owned(),
            false => printable(&fold::abridge(text)).into_owned(),
        }
    }

    /// Writes results, as they are. A reader that has seen enough, such as `head`, is no failure.
    pub fn print(&self, text: &str) -> Result<()> {
        finish(io::stdout().lock(), text)
    }

    /// Writes results whose colours are dropped unless the terminal wants them.
    pub fn print_styled(&self, text: &str) -> Result<()> {
        finish(anstream::stdout().lock(), text)
    }

    /// Writes a line of progress.
    pub fn progress(&self, line: &Text) {
        // With standard error gone, there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "{}", self.line(line));
    }

    /// Says why a command could not run.
    pub fn failure(&self, error: &anyhow::Error) {
        let red: Style = AnsiColor::BrightRed.on_default().bold();
        let reason = format!("{error:#}");
        let _ = writeln!(
            anstream::stderr(),
            "{red}error{red:#}: {}",
            self.line(&reason.into())
        );
    }
}

fn finish(mut stream: impl Write, text: &str) -> Result<()> {
    match stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Indented JSON, with an escape too for each command that JSON itself would let through.
pub fn json_text(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string_pretty(value)? + "\n";
    let needs_escape = |c| c != '\n' && is_command(c);
    if !json.contains(needs_escape) {
        return Ok(json);
    }
    let mut text = String::new();
    for c in json.chars() {
        if needs_escape(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    Ok(text)
}

/// `text` on one line, with nothing that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_command(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// What people are told of a finding besides its message, each with its label.
pub fn details(folded: &Folded<'_>) -> impl Iterator<Item = (Text, Text)> {
    let finding = folded.finding;
    let plain = |text: &Option<String>| text.as_deref().map(Text::from);
    let pieces = (!finding.pieces.is_empty()).then(|| finding.pieces.join(", "));
    let cell = finding.position.as_ref().and_then(|position| {
        let cell = position.cell.as_ref()?;
        Some(match &position.sheet {
            Some(sheet) => say!(
                "{cell} of the sheet `{sheet}`",
                "{cell} de la hoja `{sheet}`"
            ),
            None => cell.as_str().into(),
        })
    });
    let details = [
        (say!("cell", "celda"), cell),
        (
            say!("turn", "turno"),
            finding.turn.as_ref().map(|turn| turn.name.clone()),
        ),
        (
            say!("step", "paso"),
            plain(&finding.step.map(|step| step.to_string())),
        ),
        (
            say!("side", "bando"),
            finding.side.as_ref().map(|side| side.name.clone()),
        ),
        (say!("where", "lugar"), plain(&finding.location)),
        (say!("expected", "se esperaba"), finding.expected.clone()),
        (say!("found", "se encontró"), finding.found.clone()),
        (say!("piece ids", "ids de ficha"), plain(&pieces)),
        (
            say!("hint", "consejo"),
            finding.hint.clone().filter(|_| finding.waived.is_none()),
        ),
        (say!("reason", "motivo"), plain(&finding.waived)),
    ];
    details
        .into_iter()
        .filter_map(|(label, detail)| Some((label, detail?)))
        .chain(folded.omissions())
}

/// What to say under text from which something was left out.
pub fn how_to_list_all() -> Text {
    say!(
        "Repeats are folded; --all lists each one.",
        "Las repeticiones se agrupan; --all las lista todas."
    )
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// The flags of a command that prints findings.
#[derive(Debug, Default, clap::Args)]
pub struct Reporting {
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl Reporting {
    /// Whether these findings fail the command.
    pub fn outcome(&self, findings: &[Finding]) -> Outcome {
        let least = if self.deny_warnings {
            Severity::Warning
        } else {
            Severity::Error
        };
        if findings.iter().any(|finding| finding.weight() >= least) {
            Outcome::Faulty
        } else {
            Outcome::Clean
        }
    }

    /// Prints the findings, and for people their count.
    pub fn report(&self, findings: &[Finding], console: &Console) -> Result<Outcome> {
        match self.format {
            Format::Text => console.print_styled(&text::render(findings, console))?,
            Format::Json => console.print(&json::render(findings, console.lang)?)?,
            Format::Github => console.print(&github::render(findings, console))?,
        }
        Ok(self.outcome(findings))
    }
}

#[cfg(test)]
mod tests {
    use super::{json_text, printable};

    #[test]
    fn text_cannot_command_the_terminal() {
        assert_eq!(printable("a\x1b[2J\nb\u{202e}"), r"a\u{1b}[2J\nb\u{202e}");
        assert_eq!(json_text(&"\u{9b}2J\n").unwrap(), "\"\\u009b2J\\n\"\n");
        assert_eq!(printable("Nórdicos \"A\\B\""), "Nórdicos \"A\\B\"");
    }
}

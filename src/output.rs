//! Everything that a command prints. Results go to standard output, the rest to standard error.

use std::io::{self, Write};

use annotate_snippets::renderer::AnsiColor;
use anyhow::{Context, Result};
use liege_findings::{Style, github, json, text};
use liege_rules::{Finding, Severity, Text};

/// The result of a command that was able to run, which sets the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    ErrorsFound,
}

/// Standard output and standard error.
#[derive(Debug)]
pub struct Console {
    pub style: Style,
}

impl Console {
    /// Writes results unchanged. A pipe that is closed early, as by `head`, is not an error.
    pub fn print(&self, text: &str) -> Result<()> {
        write_and_flush(io::stdout().lock(), text)
    }

    /// Writes results whose colours are dropped unless the terminal wants them.
    pub fn print_styled(&self, text: &str) -> Result<()> {
        write_and_flush(anstream::stdout().lock(), text)
    }

    /// Writes a line of progress.
    pub fn progress(&self, line: &Text) {
        // With standard error gone, there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "{}", self.style.line(line));
    }

    /// Says why a command could not run.
    pub fn failure(&self, error: &anyhow::Error) {
        let red = AnsiColor::BrightRed.on_default().bold();
        let reason = format!("{error:#}");
        let _ = writeln!(
            anstream::stderr(),
            "{red}error{red:#}: {}",
            self.style.line(&reason.into())
        );
    }
}

fn write_and_flush(mut stream: impl Write, text: &str) -> Result<()> {
    match stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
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
pub struct FindingsArgs {
    /// How to print findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl FindingsArgs {
    /// Whether these findings fail the command.
    pub fn outcome(&self, findings: &[Finding]) -> Outcome {
        let threshold = if self.deny_warnings {
            Severity::Warning
        } else {
            Severity::Error
        };
        if findings
            .iter()
            .any(|finding| finding.effective_severity() >= threshold)
        {
            Outcome::ErrorsFound
        } else {
            Outcome::Clean
        }
    }

    /// Prints the findings, and for people their count.
    pub fn report(&self, findings: &[Finding], console: &Console) -> Result<Outcome> {
        match self.format {
            Format::Text => console.print_styled(&text::render(findings, console.style))?,
            Format::Json => console.print(&json::render(findings, console.style.lang)?)?,
            Format::Github => console.print(&github::render(findings, console.style))?,
        }
        Ok(self.outcome(findings))
    }
}

//! Findings for people, laid out as the Rust compiler does.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use liege_rules::{Finding, Severity, Text, say};

use super::{Console, Folded, details, how_to_list_all, printable};

pub fn render(findings: &[Finding], console: &Console) -> String {
    let (renderer, shown) = (Renderer::styled(), console.fold(findings));
    let mut text = String::new();
    for folded in &shown {
        text += &renderer.render(&[group(folded, console)]);
        text += "\n\n";
    }
    if shown.len() < findings.len() {
        text += &(console.line(&how_to_list_all()) + "\n");
    }
    text + &console.line(&tally(findings)) + "\n"
}

fn group<'a>(folded: &Folded<'a>, console: &Console) -> Group<'a> {
    let (finding, shown) = (folded.finding, |text: &Text| console.line(text));
    let level = match finding.weight() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level
        .with_name(shown(&grade(finding)))
        .primary_title(shown(&finding.message));
    let mut group = Group::with_title(title.id(&finding.rule));
    if let Some(file) = finding.file.as_deref().map(printable) {
        group = match &finding.position {
            Some(position) => group.element(
                Snippet::source(&position.source_line)
                    .line_start(position.line)
                    .path(file)
                    .annotation(AnnotationKind::Primary.span(position.underline.clone())),
            ),
            None => group.element(Origin::path(file)),
        };
    }
    group.elements(
        details(folded)
            .map(|(label, detail)| Level::NOTE.with_name(shown(&label)).message(shown(&detail))),
    )
}

/// What a finding is called.
pub fn grade(finding: &Finding) -> Text {
    match finding.severity {
        _ if finding.waived.is_some() => say!("waived", "dispensado"),
        Severity::Error => say!("error", "error"),
        Severity::Warning => say!("warning", "aviso"),
        Severity::Note => say!("note", "nota"),
    }
}

pub fn tally(findings: &[Finding]) -> Text {
    let count = |severity| {
        findings
            .iter()
            .filter(|finding| finding.weight() == severity)
            .count()
    };
    let errors = match count(Severity::Error) {
        0 => say!("No errors", "Ningún error"),
        1 => say!("1 error", "1 error"),
        count => say!("{count} errors", "{count} errores"),
    };
    let warnings = match count(Severity::Warning) {
        0 => say!("no warnings", "ningún aviso"),
        1 => say!("1 warning", "1 aviso"),
        count => say!("{count} warnings", "{count} avisos"),
    };
    let waived = match findings.iter().filter(|it| it.waived.is_some()).count() {
        0 => Text::default(),
        1 => say!(", 1 waived", ", 1 dispensado"),
        count => say!(", {count} waived", ", {count} dispensados"),
    };
    Text::each(|lang| {
        format!(
            "{}, {}{}.",
            errors.get(lang),
            warnings.get(lang),
            waived.get(lang)
        )
    })
}

//! Findings for people, laid out as the Rust compiler does.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use liege_rules::{Finding, Lang, Severity, Text, say};

use super::printable;

pub fn render(findings: &[Finding], lang: Lang) -> String {
    let renderer = Renderer::styled();
    let mut text = String::new();
    for finding in findings {
        text += &renderer.render(&[group(finding, lang)]);
        text += "\n\n";
    }
    text + tally(findings).get(lang) + "\n"
}

fn group(finding: &Finding, lang: Lang) -> Group<'_> {
    let shown = |text: &Text| printable(text.get(lang)).into_owned();
    let (level, name) = match finding.severity {
        Severity::Error => (Level::ERROR, say!("error", "error")),
        Severity::Warning => (Level::WARNING, say!("warning", "aviso")),
        Severity::Note => (Level::NOTE, say!("note", "nota")),
    };
    let title = level
        .with_name(shown(&name))
        .primary_title(shown(&finding.message));
    let mut group = Group::with_title(title.id(&finding.rule));
    if let Some(file) = finding.file.as_deref().map(printable) {
        group = match &finding.position {
            Some(position) => {
                let snippet = Snippet::source(&position.source_line)
                    .line_start(position.line)
                    .annotation(AnnotationKind::Primary.span(position.underline.clone()));
                match &position.sheet {
                    // A workbook has no lines or characters to count.
                    Some(sheet) => {
                        let cell = position.cell.as_deref().unwrap_or("A1");
                        let place = say!(
                            "{file}, sheet `{sheet}`, cell {cell}",
                            "{file}, hoja `{sheet}`, celda {cell}"
                        );
                        group.element(Origin::path(shown(&place))).element(snippet)
                    }
                    None => group.element(snippet.path(file)),
                }
            }
            None => group.element(Origin::path(file)),
        };
    }
    let pieces = (!finding.pieces.is_empty()).then(|| finding.pieces.join(", ").into());
    let in_text_file = finding.position.as_ref().filter(|it| it.sheet.is_none());
    let details = [
        (
            say!("cell", "celda"),
            in_text_file.and_then(|it| it.cell.as_deref().map(Text::from)),
        ),
        (
            say!("step", "paso"),
            finding.step.map(|step| step.to_string().into()),
        ),
        (
            say!("where", "lugar"),
            finding.location.as_deref().map(Text::from),
        ),
        (say!("expected", "se esperaba"), finding.expected.clone()),
        (say!("found", "se encontró"), finding.found.clone()),
        (say!("piece ids", "ids de ficha"), pieces),
        (say!("hint", "consejo"), finding.hint.clone()),
    ];
    group.elements(details.into_iter().filter_map(|(label, detail)| {
        Some(
            Level::NOTE
                .with_name(shown(&label))
                .message(shown(&detail?)),
        )
    }))
}

fn tally(findings: &[Finding]) -> Text {
    let count = |severity| {
        findings
            .iter()
            .filter(|finding| finding.severity == severity)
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
    Text::each(|lang| format!("{}, {}.", errors.get(lang), warnings.get(lang)))
}

//! Renders findings for people, laid out as the Rust compiler does.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use liege_rules::{Finding, Severity, Text};
use liege_text::printable;

use crate::fold::FoldedFinding;
use crate::style::Style;
use crate::wording::{count_summary, details, how_to_list_all, severity_label};

/// The findings and their count, with ANSI colours.
pub fn render(findings: &[Finding], style: Style) -> String {
    let (renderer, shown) = (Renderer::styled(), style.fold(findings));
    let mut text = String::new();
    for folded in &shown {
        text += &renderer.render(&[group(folded, style)]);
        text += "\n\n";
    }
    if shown.len() < findings.len() {
        text += &(style.line(&how_to_list_all()) + "\n");
    }
    text + &style.line(&count_summary(findings)) + "\n"
}

fn group<'a>(folded: &FoldedFinding<'a>, style: Style) -> Group<'a> {
    let (finding, shown) = (folded.finding, |text: &Text| style.line(text));
    let level = match finding.effective_severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level
        .with_name(shown(&severity_label(finding)))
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

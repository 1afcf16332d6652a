//! Renders findings as the workflow commands that GitHub Actions turns into annotations.

use liege_rules::{Finding, Severity, say};
use liege_text::printable;

use crate::fold::FoldedFinding;
use crate::style::Style;
use crate::wording::details;

/// One workflow command for each finding that is shown.
pub fn render(findings: &[Finding], style: Style) -> String {
    let shown = style.fold(findings);
    shown.iter().map(|it| annotation(it, style)).collect()
}

fn annotation(folded: &FoldedFinding<'_>, style: Style) -> String {
    let finding = folded.finding;
    let command = match finding.effective_severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let mut properties = Vec::new();
    properties.extend(
        finding
            .file
            .as_ref()
            .map(|file| format!("file={}", escape_property(file))),
    );
    if let Some(position) = &finding.position {
        properties.push(format!("line={},col={}", position.line, position.column));
    }
    properties.push(format!("title={}", escape_property(&finding.rule)));

    let cell = finding.position.as_ref().and_then(|position| {
        let (sheet, cell) = position.sheet.as_ref().zip(position.cell.as_ref())?;
        Some(say!(
            "sheet `{sheet}`, cell {cell}",
            "hoja `{sheet}`, celda {cell}"
        ))
    });
    let details = details(folded)
        .map(|(label, text)| format!("{}: {}", style.line(&label), style.line(&text)));
    let lines = [&finding.message]
        .into_iter()
        .chain(&cell)
        .map(|text| style.line(text))
        .chain(details);
    let lines: Vec<_> = lines.map(|line| escape_data(&line)).collect();
    format!(
        "::{command} {}::{}\n",
        properties.join(","),
        lines.join("%0A")
    )
}

fn escape_data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_start_a_command_of_its_own() {
        let mut finding = Finding::warning("a/b", "100%\n::error::x".into()).hint("h".into());
        finding.file = Some("c:,d".into());
        let style = Style {
            lang: liege_rules::Lang::En,
            lists_all: false,
        };
        assert_eq!(
            render(&[finding], style),
            "::warning file=c%3A%2Cd,title=a/b::100%25\\n::error::x%0Ahint: h\n"
        );
    }
}

//! Findings as the workflow commands that GitHub Actions turns into annotations.

use liege_rules::{Finding, Lang, Severity, Text, say};

use super::printable;

pub fn render(findings: &[Finding], lang: Lang) -> String {
    findings
        .iter()
        .map(|finding| annotation(finding, lang))
        .collect()
}

fn annotation(finding: &Finding, lang: Lang) -> String {
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let mut properties = Vec::new();
    properties.extend(
        finding
            .file
            .as_ref()
            .map(|file| format!("file={}", property(file))),
    );
    if let Some(position) = &finding.position {
        properties.push(format!("line={},col={}", position.line, position.column));
    }
    properties.push(format!("title={}", property(&finding.rule)));

    let lines = [
        Some(finding.message.clone()),
        finding.position.as_ref().and_then(|position| {
            let (sheet, cell) = position.sheet.as_ref().zip(position.cell.as_ref())?;
            Some(say!(
                "sheet `{sheet}`, cell {cell}",
                "hoja `{sheet}`, celda {cell}"
            ))
        }),
        finding
            .step
            .map(|step| say!("step: {step}", "paso: {step}")),
        finding
            .location
            .as_ref()
            .map(|place| say!("where: {place}", "lugar: {place}")),
        finding
            .expected
            .as_ref()
            .map(|text| say!("expected: {text}", "se esperaba: {text}", text = text)),
        finding
            .found
            .as_ref()
            .map(|text| say!("found: {text}", "se encontró: {text}", text = text)),
        finding
            .hint
            .as_ref()
            .map(|text| say!("hint: {text}", "consejo: {text}", text = text)),
    ];
    let lines: Vec<_> = lines
        .iter()
        .flatten()
        .map(|line: &Text| data(line.get(lang)))
        .collect();
    format!(
        "::{command} {}::{}\n",
        properties.join(","),
        lines.join("%0A")
    )
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_start_a_command_of_its_own() {
        let mut finding = Finding::warning("a/b", "100%\n::error::x".into()).hint("h".into());
        finding.file = Some("c:,d".into());
        assert_eq!(
            render(&[finding], Lang::En),
            "::warning file=c%3A%2Cd,title=a/b::100%25\\n::error::x%0Ahint: h\n"
        );
    }
}

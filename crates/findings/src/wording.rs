//! The words that every format puts around findings: labels, details and counts.

use liege_rules::{Finding, Severity, Text, say};

use crate::fold::FoldedFinding;

/// The details shown under a finding's message, each with its label.
pub fn details(folded: &FoldedFinding<'_>) -> impl Iterator<Item = (Text, Text)> {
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
    ];
    let paths = finding
        .paths
        .iter()
        .map(|it| (it.label(), Some(it.describe())));
    let last = [
        (say!("piece ids", "ids de ficha"), plain(&pieces)),
        (
            say!("hint", "consejo"),
            finding.hint.clone().filter(|_| finding.waived.is_none()),
        ),
        (say!("reason", "motivo"), plain(&finding.waived)),
    ];
    details
        .into_iter()
        .chain(Vec::from_iter(paths))
        .chain(last)
        .filter_map(|(label, detail)| Some((label, detail?)))
        .chain(folded.omissions())
}

/// The line printed under output from which repeats were left out.
pub fn how_to_list_all() -> Text {
    say!(
        "Repeats are folded; --all lists each one.",
        "Las repeticiones se agrupan; --all las lista todas."
    )
}

/// The word that introduces a finding: its severity, or "waived".
pub fn severity_label(finding: &Finding) -> Text {
    match finding.severity {
        _ if finding.waived.is_some() => say!("waived", "dispensado"),
        Severity::Error => say!("error", "error"),
        Severity::Warning => say!("warning", "aviso"),
        Severity::Note => say!("note", "nota"),
    }
}

/// The count of errors, warnings and waived findings, as a sentence.
pub fn count_summary(findings: &[Finding]) -> Text {
    let count = |severity| {
        findings
            .iter()
            .filter(|finding| finding.effective_severity() == severity)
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

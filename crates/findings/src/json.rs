//! Renders findings as JSON, for programs.

use liege_rules::{Finding, Fraction, Lang, Path, Severity, Text};
use liege_text::is_control;
use serde::Serialize;

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct JsonReport<'a> {
    format: u32,
    findings: Vec<JsonFinding<'a>>,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    rule: &'a str,
    severity: Severity,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pieces: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    paths: Vec<JsonPath<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waived: Option<Waived<'a>>,
}

#[derive(Serialize)]
struct JsonPath<'a> {
    places: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    /// The first place that it cannot enter.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked_at: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    because: Option<&'a str>,
}

impl<'a> JsonPath<'a> {
    fn new(path: &'a Path, lang: Lang) -> Self {
        let obstacle = path.obstacle.as_ref();
        Self {
            places: path.places.iter().map(|it| it.get(lang)).collect(),
            cost: path.cost.map(Fraction::to_f64),
            blocked_at: obstacle.map(|it| path.places[it.at].get(lang)),
            because: obstacle.and_then(|it| Some(it.because.as_ref()?.get(lang))),
        }
    }
}

/// The original severity of a waived finding, and the reason for the waiver. The finding itself is
/// given as a note, so that a program that knows nothing of waivers does not count it.
#[derive(Serialize)]
struct Waived<'a> {
    severity: Severity,
    reason: &'a str,
}

impl<'a> JsonFinding<'a> {
    fn new(finding: &'a Finding, lang: Lang) -> Self {
        let localized = |text: &'a Option<Text>| text.as_ref().map(|text| text.get(lang));
        Self {
            rule: &finding.rule,
            severity: finding.effective_severity(),
            message: finding.message.get(lang),
            hint: localized(&finding.hint),
            expected: localized(&finding.expected),
            found: localized(&finding.found),
            file: finding.file.as_deref(),
            line: finding.position.as_ref().map(|position| position.line),
            column: finding.position.as_ref().map(|position| position.column),
            sheet: finding.position.as_ref().and_then(|it| it.sheet.as_deref()),
            cell: finding.position.as_ref().and_then(|it| it.cell.as_deref()),
            pieces: &finding.pieces,
            location: finding.location.as_deref(),
            paths: finding
                .paths
                .iter()
                .map(|it| JsonPath::new(it, lang))
                .collect(),
            step: finding.step,
            turn: finding.turn.as_ref().map(|turn| turn.name.get(lang)),
            side: finding.side.as_ref().map(|side| side.id.as_str()),
            waived: finding.waived.as_deref().map(|reason| Waived {
                severity: finding.severity,
                reason,
            }),
        }
    }
}

/// The findings as one JSON document.
pub fn render(findings: &[Finding], lang: Lang) -> serde_json::Result<String> {
    let findings = findings
        .iter()
        .map(|finding| JsonFinding::new(finding, lang))
        .collect();
    json_text(&JsonReport {
        format: FORMAT,
        findings,
    })
}

/// Serializes a value as indented JSON, and also escapes the control characters that JSON allows
/// unescaped.
pub fn json_text(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string_pretty(value)? + "\n";
    let needs_escape = |c| c != '\n' && is_control(c);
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

#[cfg(test)]
mod tests {
    use liege_text::printable;

    use super::json_text;

    #[test]
    fn text_cannot_command_the_terminal() {
        assert_eq!(printable("a\x1b[2J\nb\u{202e}"), r"a\u{1b}[2J\nb\u{202e}");
        assert_eq!(json_text(&"\u{9b}2J\n").unwrap(), "\"\\u009b2J\\n\"\n");
        assert_eq!(printable("Nórdicos \"A\\B\""), "Nórdicos \"A\\B\"");
    }
}

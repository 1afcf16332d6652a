//! The report's findings, each with its explanation, its waiver and the step that it leads to.

use liege_findings::{FoldedFinding, Style, count_summary, details, manual, severity_label};
use liege_rules::{Finding, GameData, Severity, Text, say};
use liege_text::printable;
use serde::Serialize;

use super::{file_name, place_name};
use crate::timeline::Spot;
use crate::validate::{NO_RULES, Waivers};

#[derive(Serialize)]
pub struct FindingCards {
    tally: String,
    worst: Severity,
    /// Whether the module has no rules, so that no errors means little.
    is_unjudged: bool,
    /// How many errors and warnings there are.
    count: usize,
    pub cards: Vec<FindingCard>,
}

/// One finding. Its number is also on its pin on the map.
#[derive(Serialize)]
pub struct FindingCard {
    pub number: usize,
    rule: String,
    pub weight: Severity,
    grade: String,
    pub message: String,
    file: Option<String>,
    /// A line of source, as the parts before, at and after the fault.
    source: Option<[String; 3]>,
    details: Vec<(String, String)>,
    /// The findings that are folded into this one.
    folded: Vec<FoldedLine>,
    /// The paragraphs of the rule's page in the manual.
    explanation: Vec<String>,
    waiver: Option<String>,
    pub frame: Option<usize>,
    pub spot: Option<Spot>,
}

#[derive(Serialize)]
struct FoldedLine {
    text: String,
    frame: Option<usize>,
    spot: Option<Spot>,
}

impl FindingCards {
    /// `locate` gives the frame and the spot that a finding leads to.
    pub fn new(
        findings: &[Finding],
        data: Option<&GameData>,
        style: Style,
        locate: impl Fn(&Finding) -> (Option<usize>, Option<Spot>),
    ) -> Self {
        let words = |text: &Text| printable(text.get(style.lang)).into_owned();
        let pages = if findings.is_empty() {
            Vec::new()
        } else {
            manual::pages(data)
        };
        let line = |other: &&Finding| {
            let step = other
                .step
                .map(|step| words(&say!("step {step}", "paso {step}")));
            let parts = [origin(other), step, Some(words(&other.message))];
            let (text, (frame, spot)) = (
                Vec::from_iter(parts.into_iter().flatten()).join(" · "),
                locate(other),
            );
            FoldedLine { text, frame, spot }
        };
        let card = |(number, folded): (usize, FoldedFinding<'_>)| {
            let (finding, (frame, spot)) = (folded.finding, locate(folded.finding));
            let page = pages.iter().find(|page| page.id == finding.rule);
            // Instance ids mean nothing on a page, where the pin shows the place.
            let mut shown = finding.clone();
            shown.pieces.clear();
            if let Some((data, place)) = data.zip(shown.location.as_mut()) {
                *place = words(&place_name(data, place));
            }
            FindingCard {
                number,
                rule: finding.rule.clone(),
                weight: finding.effective_severity(),
                grade: words(&severity_label(finding)),
                message: words(&finding.message),
                file: origin(finding),
                source: source(finding),
                details: details(&FoldedFinding::from(&shown))
                    .map(|(label, text)| (words(&label), words(&text)))
                    .collect(),
                folded: folded
                    .repeats
                    .iter()
                    .chain(&folded.overflow)
                    .map(line)
                    .collect(),
                explanation: page.map(|it| it.paragraphs(style.lang)).unwrap_or_default(),
                waiver: Waivers::text_for(finding, style.lang),
                frame,
                spot,
            }
        };
        let weights = || findings.iter().map(Finding::effective_severity);
        Self {
            tally: words(&count_summary(findings)),
            worst: weights().max().unwrap_or(Severity::Note),
            is_unjudged: findings.iter().any(|it| it.rule == NO_RULES),
            count: weights().filter(|&it| it != Severity::Note).count(),
            cards: (1..).zip(style.fold(findings)).map(card).collect(),
        }
    }
}

/// The finding's file, and its line if it has one. Only a source file keeps its folders, since the
/// page is sent to others, who have no use for the writer's.
fn origin(finding: &Finding) -> Option<String> {
    let file = finding.file.as_deref()?;
    Some(match &finding.position {
        Some(at) if finding.rule.starts_with("source/") && !file.ends_with(Waivers::FILE) => {
            format!("{file}:{}", at.line)
        }
        Some(at) => format!("{}:{}", file_name(file.as_ref()), at.line),
        None => file_name(file.as_ref()),
    })
}

fn source(finding: &Finding) -> Option<[String; 3]> {
    let at = finding.position.as_ref()?;
    let (line, fault) = (&at.source_line, at.underline.clone());
    let parts = [
        line.get(..fault.start)?,
        line.get(fault.clone())?,
        line.get(fault.end..)?,
    ];
    Some(parts.map(|it| printable(it).into_owned()))
}

//! `liege check` on modules and extensions: each rule on a module that has its fault, and on the
//! nearest one that does not.

mod cli;
mod commands;
mod contents;
mod corpus;
mod logic;
mod places;
mod xml;

use std::path::Path;

use liege_lint::Companions;
use liege_rules::{Finding, Lang, Severity};

use crate::sample::Sample;

fn findings(sample: Sample) -> Vec<Finding> {
    liege_lint::check_bytes(
        Path::new("sample.vmod"),
        sample.bytes(),
        Companions::default(),
    )
    .expect("a module")
}

#[track_caller]
fn passes(sample: Sample) {
    let mut found = findings(sample);
    found.retain(|finding| finding.rule != "vassal/custom-code");
    assert_eq!(found, []);
}

/// The sample's one finding, which must be of this rule and say `words`, in English and Spanish.
#[track_caller]
fn only(sample: Sample, severity: Severity, rule: &str, words: &str) -> Finding {
    let [finding] = <[_; 1]>::try_from(findings(sample)).unwrap_or_else(|all| panic!("{all:#?}"));
    assert_eq!(
        (finding.severity, &*finding.rule),
        (severity, &*format!("vassal/{rule}")),
        "{finding:#?}"
    );
    assert!(
        finding.message.get(Lang::En).contains(words),
        "{finding:#?}"
    );
    assert_ne!(finding.message.get(Lang::En), finding.message.get(Lang::Es));
    finding
}

#[track_caller]
fn error(sample: Sample, rule: &str, words: &str) -> Finding {
    only(sample, Severity::Error, rule, words)
}

#[track_caller]
fn warning(sample: Sample, rule: &str, words: &str) -> Finding {
    only(sample, Severity::Warning, rule, words)
}

fn hint(finding: &Finding) -> &str {
    finding.hint.as_ref().map_or("", |hint| hint.get(Lang::En))
}

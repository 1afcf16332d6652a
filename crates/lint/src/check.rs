//! Runs every rule on a module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use liege_rules::Finding;
use liege_vassal::module::Module;

use crate::companions::Companions;
use crate::context::LintContext;
use crate::report::Report;
use crate::rule::Rule;
use crate::rules;

/// Checks the bytes of a `.vmod` or `.vmdx`. `path` is used only as the file's name: nothing is
/// read.
pub fn check_bytes(
    path: &Path,
    bytes: Vec<u8>,
    companions: Companions,
) -> Result<Vec<Finding>, liege_vassal::Error> {
    check_bytes_with(path, bytes, |_| companions)
}

/// Like [`check_bytes`], but calls `companions` to find them once the module is open. If the build
/// file is too malformed to read, that is the only finding.
pub fn check_bytes_with(
    path: &Path,
    bytes: Vec<u8>,
    companions: impl FnOnce(&Module) -> Companions,
) -> Result<Vec<Finding>, liege_vassal::Error> {
    match Module::open(bytes) {
        Ok(module) => {
            let companions = companions(&module);
            Ok(run(path, module, companions, |_, _| {}))
        }
        Err(liege_vassal::Error::BuildFile(malformed)) => {
            let mut report = Report::new(rules::xml::MALFORMED.id);
            rules::xml::add(&malformed, &mut report);
            Ok(in_file(path, report.finish()))
        }
        Err(error) => Err(error),
    }
}

/// For each rule's id, the names (of images, prototypes and so on) that its errors are about.
pub type ErrorsByRule = BTreeMap<String, BTreeSet<String>>;

/// Checks a module without its companions, and lists its errors.
pub fn errors_by_rule(path: &Path, module: Module) -> ErrorsByRule {
    let mut errors = ErrorsByRule::new();
    run(path, module, Companions::default(), |rule, report| {
        for name in report.error_names() {
            errors.entry(rule.into()).or_default().insert(name.into());
        }
    });
    errors
}

/// Checks a module that was just built. Errors `inherited` from the imported original become
/// warnings.
pub fn check_built(path: &Path, module: Module, inherited: &ErrorsByRule) -> Vec<Finding> {
    run(path, module, Companions::default(), |rule, report| {
        inherited
            .get(rule)
            .into_iter()
            .for_each(|names| report.downgrade_errors(names));
    })
}

/// Runs every rule. `review` may read or change each rule's report before it becomes findings.
fn run(
    path: &Path,
    module: Module,
    companions: Companions,
    mut review: impl FnMut(&str, &mut Report),
) -> Vec<Finding> {
    let merged = companions.merge_with(module);
    let context = LintContext::new(path, &merged);
    let mut findings = Vec::new();
    for rule in Rule::ALL {
        let mut report = Report::new(rule.id);
        (rule.check)(&context, &mut report);
        review(rule.id, &mut report);
        findings.extend(report.finish());
    }
    in_file(path, findings)
}

/// Sets the file of each finding.
fn in_file(path: &Path, mut findings: Vec<Finding>) -> Vec<Finding> {
    for finding in &mut findings {
        finding.file = Some(path.display().to_string());
    }
    findings
}

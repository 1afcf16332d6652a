//! Runs every rule on a module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use liege_rules::Finding;
use liege_vassal::module::Module;

use crate::companions::Companions;
use crate::report::Report;
use crate::rule::Rule;
use crate::rules;
use crate::subject::Subject;

/// Checks the bytes of a `.vmod` or `.vmdx`. `path` only names it: nothing is read.
pub fn check_bytes(
    path: &Path,
    bytes: Vec<u8>,
    companions: Companions,
) -> Result<Vec<Finding>, liege_vassal::Error> {
    check_bytes_with(path, bytes, |_| companions)
}

/// As [`check_bytes`], with companions that are looked for once the module is open. A build file
/// that is too malformed to be read is the only finding.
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

/// The names at fault, by the id of the rule that they break.
pub type Faults = BTreeMap<String, BTreeSet<String>>;

/// Every error in a module on its own.
pub fn errors(path: &Path, module: Module) -> Faults {
    let mut faults = Faults::new();
    run(path, module, Companions::default(), |rule, report| {
        for name in report.errors() {
            faults.entry(rule.into()).or_default().insert(name.into());
        }
    });
    faults
}

/// Checks a module that was just built. The errors that it `inherited` are only warnings.
pub fn check_built(path: &Path, module: Module, inherited: &Faults) -> Vec<Finding> {
    run(path, module, Companions::default(), |rule, report| {
        inherited
            .get(rule)
            .into_iter()
            .for_each(|names| report.excuse(names));
    })
}

/// `review` sees each rule's report before its findings are worded.
fn run(
    path: &Path,
    module: Module,
    companions: Companions,
    mut review: impl FnMut(&str, &mut Report),
) -> Vec<Finding> {
    let assembly = companions.assemble(module);
    let subject = Subject::new(path, &assembly);
    let mut findings = Vec::new();
    for rule in Rule::ALL {
        let mut report = Report::new(rule.id);
        (rule.check)(&subject, &mut report);
        review(rule.id, &mut report);
        findings.extend(report.finish());
    }
    in_file(path, findings)
}

fn in_file(path: &Path, mut findings: Vec<Finding>) -> Vec<Finding> {
    for finding in &mut findings {
        finding.file = Some(path.display().to_string());
    }
    findings
}

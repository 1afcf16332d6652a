//! Checks anyone's module or extension for faults that Vassal opens in silence.

mod atlas;
mod companions;
pub(crate) mod editor;
mod files;
mod report;
mod rules;
mod scenario;
mod script;
mod subject;
mod wiring;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Context;
use liege_rules::{Finding, Text};
use liege_vassal::module::Module;

use report::Report;
use subject::Subject;

/// One kind of fault.
#[derive(Debug)]
pub struct Rule {
    /// Its id, such as `vassal/missing-image`.
    pub id: &'static str,
    explanation: fn() -> Text,
    check: fn(&Subject, &mut Report),
}

impl Rule {
    /// Every rule, in the order in which findings are reported.
    pub const ALL: &[Self] = rules::ALL;

    /// What the rule looks for, and why that matters.
    pub fn explanation(&self) -> Text {
        (self.explanation)()
    }
}

/// The files that Vassal would load together with the one being checked.
#[derive(Debug, Default)]
pub struct Companions {
    /// For an extension, the module that it extends.
    pub module: Option<Module>,
    /// The module's other active extensions.
    pub extensions: Vec<Module>,
}

/// Checks the `.vmod` or `.vmdx` at `path`, with the companions that lie around it.
pub fn check(path: &Path) -> anyhow::Result<Vec<Finding>> {
    let failed = || format!("cannot open `{}`", path.display());
    let bytes = fs::read(path).with_context(failed)?;
    open_and_run(path, bytes, |module| Companions::find(path, module)).with_context(failed)
}

/// Checks the bytes of a `.vmod` or `.vmdx`. `path` only names it: nothing is read.
pub fn check_bytes(
    path: &Path,
    bytes: Vec<u8>,
    companions: Companions,
) -> Result<Vec<Finding>, liege_vassal::Error> {
    open_and_run(path, bytes, |_| companions)
}

/// A build file that is too malformed to be read is the only finding.
fn open_and_run(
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
pub(crate) type Faults = BTreeMap<String, BTreeSet<String>>;

/// Every error in a module on its own.
pub(crate) fn errors(path: &Path, module: Module) -> Faults {
    let mut faults = Faults::new();
    run(path, module, Companions::default(), |rule, report| {
        for name in report.errors() {
            faults.entry(rule.into()).or_default().insert(name.into());
        }
    });
    faults
}

/// Checks a module that was just built. The errors that it `inherited` are only warnings.
pub(crate) fn check_built(path: &Path, module: Module, inherited: &Faults) -> Vec<Finding> {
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

//! Runs every rule on a module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use liege_rules::{Finding, say};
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

/// For each rule's id, the names (of images, prototypes and so on) that its findings are about.
pub type FaultsByRule = BTreeMap<String, BTreeSet<String>>;

/// The faults that a module had when it was imported.
#[derive(Debug, Default)]
pub struct Inherited {
    /// The faults that were recorded.
    pub faults: FaultsByRule,
    /// Whether the module was imported at all.
    pub is_imported: bool,
}

/// The id of the note that counts a built module's inherited faults.
const INHERITED: &str = "vassal/inherited-faults";

/// Checks a module without its companions, and lists its errors and warnings.
pub fn faults_by_rule(path: &Path, module: Module) -> FaultsByRule {
    // An empty list shows that the rule was run.
    let mut faults =
        FaultsByRule::from_iter(Rule::LATER.iter().map(|it| (it.id.into(), BTreeSet::new())));
    run(path, module, Companions::default(), |rule, report| {
        for name in report.fault_names() {
            faults.entry(rule.into()).or_default().insert(name.into());
        }
    });
    faults
}

/// Checks a module that was just built. The faults that it `inherited` are only counted.
pub fn check_built(path: &Path, module: Module, inherited: &Inherited) -> Vec<Finding> {
    let mut count = 0;
    let mut findings = run(path, module, Companions::default(), |rule, report| {
        count += inherited
            .faults
            .get(rule)
            .map_or(0, |names| report.drop_faults(names));
        let is_unrecorded = inherited.is_imported && !inherited.faults.contains_key(rule);
        if is_unrecorded && Rule::LATER.iter().any(|it| it.id == rule) {
            report.turn_errors_into_warnings();
        }
    });
    let (name, faults) = (
        path.display(),
        match count {
            0 => return findings,
            1 => say!("1 fault", "1 fallo"),
            _ => say!("{count} faults", "{count} fallos"),
        },
    );
    let message = say!(
        "the module still has {faults} from before it was imported; `liege check` on the built {name} lists them",
        "el módulo conserva {faults} de antes de importarlo; `liege check` sobre el {name} creado los enumera",
        faults = faults
    );
    findings.push(Finding::note(INHERITED, message));
    findings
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

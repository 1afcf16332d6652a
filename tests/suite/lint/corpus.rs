//! Real modules, from the folder that `LIEGE_CORPUS` names. Each error here was seen in the engine.

use std::collections::BTreeSet;

use crate::corpus::corpus;
use crate::project::Project;

/// The rules that report on a file with this severity.
fn rules(file: &str, severity: &str) -> Vec<String> {
    let path = corpus().join(file);
    let run = Project::empty().run(["check", &path.to_string_lossy(), "--format", "json"]);
    assert!(!run.stdout.contains("seat-secret") && !run.stderr.contains("seat-secret"));
    let findings = run.findings();
    let found = findings
        .iter()
        .filter(|finding| finding["severity"] == severity);
    let rules: BTreeSet<_> = found
        .filter_map(|finding| finding["rule"].as_str()?.strip_prefix("vassal/"))
        .collect();
    rules.into_iter().map(String::from).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn each_faulty_module_gets_its_fault_and_no_other() {
    for (name, errors, warnings) in [
        ("clean", "", ""),
        ("bad-location", "unknown-start-location", ""),
        ("duplicate-gpid", "duplicate-piece-id", ""),
        ("missing-image", "missing-image", ""),
        ("self-prototype", "prototype-cycle", ""),
        ("unknown-prototype", "unknown-prototype", ""),
        ("version-1-0", "", "library-version"),
        ("wrong-board", "unknown-start-board", ""),
    ] {
        let found = |severity| rules(&format!("faulty/{name}.vmod"), severity).join(" ");
        assert_eq!(
            [found("error"), found("warning")],
            [errors, warnings],
            "{name}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn real_modules_get_only_the_errors_that_they_have() {
    for (file, errors) in [
        (
            "bushido.vmod",
            "missing-image unknown-deck unknown-start-board",
        ),
        (
            "ccn-4.2.0a60.vmod",
            "invalid-expression missing-image missing-scenario missing-sound undefined-property unknown-destination unknown-prototype",
        ),
        ("hex-n-counters-1.2.vmod", "missing-image unknown-prototype"),
        ("ragnarok-1.2.vmod", "missing-image"),
        ("test-predefined-setups.vmod", ""),
        ("tour-1.3.vmod", ""),
        ("vasl-6.4.4.vmod", "missing-image unknown-prototype"),
        ("vasl-ffs.vmdx", "missing-image unknown-prototype"),
        ("yyz-sample.vmod", ""),
    ] {
        assert_eq!(rules(file, "error").join(" "), errors, "{file}");
    }
}

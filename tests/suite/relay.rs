//! How the files of one game by email follow one another. The engine tests play them afresh, and
//! the suite reads a recording of them.
//!
//! | File | Holds |
//! |---|---|
//! | `start.vsav`, `1.vsav`, `2.vsav` | The game at its start, and after each turn |
//! | `1.vlog` | The first turn, with a recruit, a move and an end of turn that are undone |
//! | `1-redone.vlog` | Another first turn, in which an undo is undone |
//! | `2.vlog` | The second turn |
//! | `2-appended.vlog` | The first turn again, and then the second |
//! | `2-tampered.vlog` | The second turn, after a move that is in no log |
//! | `3-refreshed.vlog` | The third, with Refresh Counters before it and in its middle |

use serde_json::Value;

use crate::project::Project;

/// The findings about the files themselves. All others are dropped, since they change with the module.
pub fn faults(project: &Project, args: &str) -> Vec<Value> {
    let args = ["validate", "--format", "json"]
        .into_iter()
        .chain(args.split(' '));
    let mut findings = project.run(args).findings();
    let rules = [
        "broken-log",
        "out-of-order",
        "missing-records",
        "unused-waiver",
    ];
    findings.retain(|it| {
        rules
            .iter()
            .any(|rule| it["rule"] == format!("game/{rule}"))
    });
    findings
}

pub fn check(project: &Project) {
    let broken = |file| vec![("game/broken-log", file)];
    let cases = [
        ("1.vlog", vec![]),
        ("1-redone.vlog", vec![]),
        (
            "start.vsav 1.vlog 1.vsav 2.vlog 2.vsav 3-refreshed.vlog",
            vec![],
        ),
        ("1.vlog 2-appended.vlog 3-refreshed.vlog", vec![]),
        ("1.vlog 2.vlog 2-appended.vlog 2-appended.vlog", vec![]),
        ("1.vsav 2-appended.vlog", vec![]),
        ("start.vsav 2.vsav", vec![]),
        ("1.vlog 2-tampered.vlog", broken("2-tampered.vlog")),
        ("1.vlog 1.vsav 2-tampered.vlog", broken("2-tampered.vlog")),
        ("1.vlog 3-refreshed.vlog", broken("3-refreshed.vlog")),
        ("1.vlog 1-redone.vlog", broken("1-redone.vlog")),
        ("2.vsav 1.vsav", vec![("game/out-of-order", "1.vsav")]),
        (
            "2-appended.vlog 1.vlog 3-refreshed.vlog",
            vec![("game/out-of-order", "1.vlog")],
        ),
    ];
    for (files, expected) in cases {
        let findings = faults(project, files);
        let found = findings
            .iter()
            .map(|it| (it["rule"].as_str(), it["file"].as_str()));
        let expected = expected
            .into_iter()
            .map(|(rule, file)| (Some(rule), Some(file)));
        assert!(found.eq(expected), "{files}: {findings:#?}");
    }
}

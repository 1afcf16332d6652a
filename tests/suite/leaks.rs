//! A search of every output for the secrets in two games of `tests/modules/intrigue`.
//!
//! `tests/engine/privacy.rs` plays them. Both start from `start.vsav`, and differ only in Red's
//! secrets, so the output for anyone else must be the same for both.

use std::fs;

use crate::project::Project;

const PASSWORD: &str = "open-sesame";
/// The secrets in `one.vlog` that only Red knows.
const SECRETS: [&str; 6] = [
    "poison",
    "ambuscade",
    "7351",
    "pikemen",
    "assassin",
    "piece=oakham",
];
/// One is in Red's hand, and the other in the deck.
const CARDS: [&str; 2] = ["eclipse", "famine"];
const STEPS: usize = 11;

/// Each command that reads a game, and all that it prints and writes.
fn outputs(project: &Project, game: &str, flags: &str) -> Vec<(String, String)> {
    // Copy either game to the same name, in a folder that has no module.
    project.write("turn/game.vlog", project.read(game));
    project.write("turn/start.vsav", project.read("start.vsav"));
    let commands = [
        "export turn/game.vlog --format csv",
        "export turn/game.vlog --history",
        "export turn/game.vlog --history --format csv",
        "validate turn/start.vsav turn/game.vlog",
        "validate turn/game.vlog --format json",
        "validate turn/game.vlog --format github",
        "diff turn/start.vsav turn/game.vlog",
        "digest turn/start.vsav turn/game.vlog --all",
        "report turn/game.vlog --out report.html",
    ];
    let steps = (0..=STEPS).map(|step| format!("export turn/game.vlog --step {step}"));
    let output = |command: String| {
        let command = format!("{command} {flags}");
        let run = project.run(command.split_whitespace());
        let is_read = flags.contains("--module")
            || command.starts_with("export")
            || command.starts_with("diff");
        assert_eq!(run.code < 2, is_read, "{command}: {run:?}");
        let page = fs::read_to_string(project.path("report.html"));
        let page = page.inspect(|_| fs::remove_file(project.path("report.html")).unwrap());
        let all = run.stdout + &run.stderr + &page.unwrap_or_default();
        assert!(!all.contains(PASSWORD), "{command}:\n{all}");
        (command, all)
    };
    commands
        .map(String::from)
        .into_iter()
        .chain(steps)
        .map(output)
        .collect()
}

pub fn assert_none(project: &Project) {
    for module in ["--module intrigue.vmod", ""] {
        for viewer in ["", "--side Blue"] {
            let flags = format!("{module} {viewer}");
            let [one, other] = ["one.vlog", "other.vlog"].map(|it| outputs(project, it, &flags));
            for ((command, one), (_, other)) in one.iter().zip(&other) {
                for secret in SECRETS.iter().chain(&CARDS) {
                    let is_told = one.to_lowercase().contains(secret);
                    assert!(!is_told, "{command} tells `{secret}`:\n{one}");
                }
                let difference = one.lines().zip(other.lines()).find(|(a, b)| a != b);
                assert!(
                    one == other,
                    "{command} tells the games apart: {difference:?}"
                );
            }
        }
    }

    // Check that the search does find the secrets where they may be shown.
    for viewer in ["--side Red", "--reveal"] {
        let told = outputs(
            project,
            "one.vlog",
            &format!("--module intrigue.vmod {viewer}"),
        );
        let told: String = told.iter().map(|(_, all)| all.to_lowercase()).collect();
        for secret in SECRETS {
            assert!(told.contains(secret), "{viewer} is not told `{secret}`");
        }
        let cards = CARDS.iter().filter(|card| told.contains(*card)).count();
        assert_eq!(cards, if viewer == "--reveal" { 2 } else { 1 });
    }
    let all = project.run(["export", "one.vlog", "--reveal"]).json();
    assert_eq!(all["steps"], STEPS);
}

//! Combate avanzado, played by the module's scripts.

mod fights;
mod rules;
mod wars;

use std::sync::LazyLock;

use crate::project::Project;
use crate::tabletop::{Shipped, Tabletop};

const ID: &str = "combate-avanzado";

static COMBATE: LazyLock<Shipped> = LazyLock::new(|| Shipped::build(ID, &["port-sable"]));

/// The scenario, with these optional rules and no others.
fn game(options: &[&str]) -> Tabletop<'static> {
    let mut game = COMBATE.start("port-sable");
    for option in COMBATE.data.tables["card"].fields.keys() {
        game.put(
            "chosen",
            option,
            &options.contains(&option.as_str()).to_string(),
        );
    }
    game
}

/// The same, with this piece as the target.
fn against(id: &str, options: &[&str]) -> Tabletop<'static> {
    let mut game = game(options);
    game.with(id, "target", &[]);
    game
}

#[test]
fn it_is_sound_as_shipped() {
    COMBATE.assert_sound("formations");
}

#[test]
fn the_fumble_and_stray_fire_tables_are_refused_as_they_were_printed() {
    let project = Project::empty();
    project
        .copy("module-src/combate-avanzado", ".")
        .edit("tables/fumbles.csv", "\n16-20,", "\n15-20,")
        .edit("tables/mishaps.toml", "\"3-6\"", "\"3-5\"")
        .edit("tables/mishaps.toml", "\"5-12\"", "\"5-10\"");
    let findings = project
        .run(["check", "--format", "json"])
        .exits(1)
        .findings();
    let said = Vec::from_iter(findings.iter().map(|it| it["message"].as_str().unwrap()));
    assert_eq!(
        said,
        [
            "`fumbles` has two rows for a roll of 15",
            "`stray-d10` has no row for a roll of 6",
            "`stray-d20` has no row for a roll of 11 to 12"
        ]
    );
}

#[test]
fn the_mended_stray_fire_tables_have_the_same_odds() {
    let project = Project::empty();
    project.copy("module-src/combate-avanzado", ".");
    for table in ["stray-d10", "stray-d20"] {
        let odds = project.run(["roll", table, "--odds"]).exits(0).stdout;
        let far = odds.lines().find(|line| line.contains("Far off"));
        assert!(far.is_some_and(|line| line.contains("2/5")), "{odds}");
    }
}

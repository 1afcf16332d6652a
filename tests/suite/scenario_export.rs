//! `export --format scenario` gives source that builds the same position again.

use liege_vassal::Archive;
use serde_json::Value;

use crate::project::Project;

/// What the rules can tell of each piece outside the decks.
fn pieces(project: &Project, scenario: &str) -> Vec<String> {
    let module = Archive::open(project.read("dist/game.vmod")).unwrap();
    project.write(scenario, module.read(scenario).unwrap());
    let position = project
        .run(["export", scenario, "--reveal"])
        .exits(0)
        .json();
    let line = |piece: &Value| {
        let mut properties = piece["properties"].clone();
        properties["serial"].take();
        format!(
            "{} {} {properties} {}",
            piece["map"], piece["location"], piece["unnamed"]
        )
    };
    let mut lines = Vec::from_iter(
        position["pieces"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["deck"].is_null())
            .map(line),
    );
    lines.sort();
    lines
}

#[test]
fn every_scenario_comes_back_the_same() {
    for source in [
        "tests/modules/intrigue",
        "templates/starter",
        "module-src/confrontation",
        "module-src/skirmish",
    ] {
        let project = Project::empty();
        project.copy(source, "game").run(["build", "game"]).exits(0);
        let module = Archive::open(project.read("dist/game.vmod")).unwrap();
        let scenario = module.names().find(|it| it.ends_with(".vsav")).unwrap();
        let original = pieces(&project, &scenario);
        project.write("Set up again.vsav", project.read(&scenario));
        let text = project
            .run([
                "export",
                "Set up again.vsav",
                "--format",
                "scenario",
                "--reveal",
            ])
            .exits(0)
            .stdout;
        project.write(
            "game/module.toml",
            project.text("game/module.toml") + "\n" + &text,
        );
        project.run(["build", "game"]).exits(0);
        assert!(!original.is_empty());
        assert_eq!(pieces(&project, "set-up-again.vsav"), original, "{text}");
    }
}

#[test]
fn hidden_pieces_are_neither_shown_nor_dropped_unasked() {
    let project = Project::empty();
    project
        .copy("tests/modules/intrigue", "game")
        .run(["build", "game"])
        .exits(0);
    let module = Archive::open(project.read("dist/game.vmod")).unwrap();
    project.write(
        "start.vsav",
        module
            .read(&module.names().find(|it| it.ends_with(".vsav")).unwrap())
            .unwrap(),
    );
    project
        .run(["export", "start.vsav", "--format", "scenario"])
        .fails_with("add --reveal");
}

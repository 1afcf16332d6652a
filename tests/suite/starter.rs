//! `init`, the game that it writes, and the tutorials.

use serde_json::{Value, json};

use crate::project::Project;
use crate::tutorial;

pub fn starter() -> Project {
    let project = Project::empty();
    project.run(["init", "clash"]).exits(0);
    project
}

#[test]
fn the_starter_builds_with_no_finding_and_keeps_its_contract() {
    let project = starter();
    assert!(
        project
            .text("clash/units.csv")
            .starts_with("id,name,side,attack,defense,move\n")
    );
    project
        .run(["build", "clash", "--locked", "--deny-warnings"])
        .exits(0);
    assert_eq!(
        project
            .run(["check", "dist/clash.vmod", "--format", "json"])
            .exits(0)
            .rules(),
        [""; 0]
    );
}

#[test]
fn init_never_overwrites() {
    let project = Project::empty();
    project
        .write("game/units.csv", "mine")
        .run(["init", "game"])
        .fails_with("already has units.csv");
    assert_eq!(project.text("game/units.csv"), "mine");
    assert!(!project.path("game/module.toml").exists());

    project
        .write("repo/.gitignore", "mine")
        .run(["init", "repo"])
        .exits(0);
    assert_eq!(project.text("repo/.gitignore"), "mine");
}

#[test]
fn the_tutorial_works_as_written() {
    let project = Project::empty();
    tutorial::follow(&project, &tutorial::page("tutorial"));
    assert!(project.text("clash/ids.lock").contains("red-hussars"));
}

#[test]
fn the_tutorial_on_scanned_art_works_as_written_in_under_sixty_lines() {
    let (project, printed) = tutorial::ridge();
    let source = project.text("ridge/module.toml");
    let commands = tutorial::page("scans-tutorial").matches("```sh").count();
    assert!(source.lines().filter(|it| !it.is_empty()).count() + commands < 60);
    let kind = &printed[printed.find("[kinds.unit]").unwrap()..];
    assert!(source.contains(&String::from_iter(kind.split_inclusive('\n').take(5))));
    let args = ["build", "ridge", "--locked", "--deny-warnings"];
    project.run(args).exits(0);
}

/// Writes a position with each of these units in a hex or a box, during `active`'s part of this turn.
pub fn position(
    project: &Project,
    file: &str,
    (turn, active): (u32, &str),
    units: &[(&str, &str)],
) {
    let piece = |(number, (id, at)): (usize, &(&str, &str))| {
        let side = if id.starts_with("red") { "Red" } else { "Blue" };
        let properties = json!({ "kind": "unit", "id": id, "side": side, "step": "1" });
        json!({ "id": number.to_string(), "name": id, "map": "The Ashby valley", "location": at, "properties": properties })
    };
    let pieces: Vec<_> = units.iter().enumerate().map(piece).collect();
    let module = json!({ "name": "Border Clash", "version": "0.1.0" });
    let game = json!({ "format": 1, "module": module, "properties": { "turn": turn.to_string(), "active": active }, "pieces": pieces });
    project.write(file, game.to_string());
}

pub fn broken(project: &Project, files: &[&str]) -> Vec<Value> {
    let findings = project
        .run([&["validate", "--format", "json"], files].concat())
        .findings();
    findings
        .into_iter()
        .filter(|finding| {
            finding["rule"]
                .as_str()
                .is_some_and(|rule| rule.starts_with("house/"))
        })
        .collect()
}

pub fn messages(findings: &[Value]) -> Vec<&str> {
    findings
        .iter()
        .filter_map(|finding| finding["message"].as_str())
        .collect()
}

#[test]
fn rules_about_pieces_locations_and_sides_pass_and_fail() {
    let project = starter();
    let more = r#"
[rules.unique]
each = "unit"
holds = "count(u in unit where u.id == this.id) == 1"
message = "{this} is in play twice."

[rules.together]
each = "side"
severity = "warning"
holds = "most(a in unit where a.side == this and a.terrain != none: most(b in unit where b.side == this and b.terrain != none: distance(a, b))) <= 5"
message = "{this} is strung out."
"#;
    project
        .write(
            "clash/module.toml",
            project.text("clash/module.toml") + more,
        )
        .run(["build", "clash"])
        .exits(0);
    let dead = ["blue-rangers", "blue-reserve", "blue-fusiliers"].map(|id| (id, "Eliminated"));
    position(
        &project,
        "legal.json",
        (1, "Red"),
        &[
            &[
                ("red-guards", "0101"),
                ("red-line", "0101"),
                ("red-rifles", "0106"),
            ],
            &dead[..],
        ]
        .concat(),
    );
    assert_eq!(messages(&broken(&project, &["legal.json"])), [""; 0]);

    position(
        &project,
        "wrong.json",
        (1, "Red"),
        &[
            ("red-guards", "0101"),
            ("red-line", "0101"),
            ("red-line", "0101"),
            ("red-rifles", "0107"),
        ],
    );
    let found = broken(&project, &["wrong.json"]);
    assert_eq!(
        messages(&found),
        [
            "3 units are stacked in 0101, and the limit is 2.",
            "Rifles is in the lake.",
            "2nd Line is in play twice.",
            "Red is strung out."
        ]
    );
    assert_eq!(
        (&found[0]["location"], &found[0]["pieces"]),
        (&json!("0101"), &json!(["0", "1", "2"]))
    );
    assert_eq!(
        (&found[2]["pieces"], &found[3]["severity"]),
        (&json!(["1", "2"]), &json!("warning"))
    );
}

#[test]
fn a_move_costs_the_cheapest_way_over_terrain_roads_and_rivers() {
    let project = starter();
    project.run(["build", "clash"]).exits(0);
    let moved = |from: &str, to: &str, then: (u32, &str)| {
        position(&project, "a.json", (1, "Red"), &[("red-militia", from)]);
        position(&project, "b.json", then, &[("red-militia", to)]);
        messages(&broken(&project, &["a.json", "b.json"])).join(" ")
    };
    let too_far = |from, to, cost| {
        format!("Militia moved from {from} to {to}, which costs {cost}, and it has 3 points.")
    };
    assert_eq!(moved("0101", "0104", (1, "Blue")), "");
    assert_eq!(
        moved("0101", "0105", (1, "Blue")),
        too_far("0101", "0105", 4)
    );
    assert_eq!(
        moved("0201", "0401", (1, "Red")),
        too_far("0201", "0401", 4)
    );
    assert_eq!(moved("0608", "0708", (1, "Red")), "");
    assert_eq!(
        moved("0608", "0808", (1, "Red")),
        too_far("0608", "0808", 4)
    );
    assert_eq!(moved("0101", "Eliminated", (1, "Red")), "");
    assert!(moved("0101", "1208", (3, "Red")).starts_with("Moves were not checked"));
}

#[test]
fn a_rule_that_would_run_for_ever_is_reported_as_not_checked() {
    let project = starter();
    // The innermost sum reads every variable, so no result can be reused.
    let each = String::from_iter((0..11).map(|level| format!(" and u11 != u{level}")));
    let innermost = format!("count(u11 in unit where true{each})");
    let nested = (0..11).fold(innermost, |inner, level| {
        format!("sum(u{level} in unit: {inner})")
    });
    let rule =
        format!("[rules.slow]\neach = \"side\"\nholds = \"{nested} > 0\"\nmessage = \"?\"\n");
    let run = project
        .write(
            "clash/module.toml",
            project.text("clash/module.toml") + &rule,
        )
        .run(["check", "clash"])
        .exits(1);
    assert!(
        run.stdout
            .contains("This rule was not checked: it takes more than"),
        "{}",
        run.stdout
    );
}

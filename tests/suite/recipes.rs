//! The recipes for hex wargames, on the positions of the module `hexwar`.

use serde_json::{Value, json};

use crate::project::{Project, repository};
use crate::starter::{broken, messages};

/// Pieces, each with its place.
type Position<'p> = [(&'p str, &'p str)];

fn manual() -> String {
    std::fs::read_to_string(repository("docs/designers/recipes.md")).unwrap()
}

fn hexwar() -> Project {
    let project = Project::empty();
    project.copy("tests/modules/hexwar", "hexwar");
    project
        .run(["build", "hexwar", "--locked", "--deny-warnings"])
        .exits(0);
    project
}

fn write(project: &Project, file: &str, turn: u32, pieces: &Position<'_>) {
    let piece = |(number, (id, at)): (usize, &(&str, &str))| {
        let (side, what) = id.split_once('-').unwrap();
        let kind = if ["depot", "marker"].contains(&what) {
            what
        } else {
            "unit"
        };
        let mut properties = json!({ "kind": kind, "id": id, "side": side });
        if *at == "Reinforcements" {
            properties["arrives"] = json!("2");
            properties[liege_rules::ENTRY] = json!("field.0103");
        }
        json!({ "id": number.to_string(), "name": id, "map": "Field", "location": at, "properties": properties })
    };
    let pieces = Vec::from_iter(pieces.iter().enumerate().map(piece));
    let module = json!({ "name": "Hex war", "version": "1.0.0" });
    let turn = json!({ "turn": turn.to_string(), "active": "red" });
    let game = json!({ "format": 1, "module": module, "properties": turn, "pieces": pieces });
    project.write(file, game.to_string());
}

/// The findings of one rule, when a piece goes through these places in one turn and the `others` stand still.
fn walk(
    project: &Project,
    rule: &str,
    turn: u32,
    id: &str,
    places: &str,
    others: &Position<'_>,
) -> Vec<Value> {
    let save = |(nth, at)| {
        let file = format!("{nth}.json");
        write(project, &file, turn, &[&[(id, at)], others].concat());
        file
    };
    let files = Vec::from_iter(places.split(' ').enumerate().map(save));
    let mut found = broken(project, &Vec::from_iter(files.iter().map(String::as_str)));
    found.retain(|it| it["rule"] == format!("house/{rule}"));
    found
}

#[test]
fn every_recipe_is_in_the_sample_module() {
    let project = Project::empty();
    project.copy("tests/modules/hexwar", ".");
    let source = project.text("module.toml") + &project.text("rules.liege");
    let manual = manual();
    let blocks = manual.split("```").skip(1).step_by(2);
    let recipes = blocks.map(|it| it.split_once('\n').unwrap().1);
    let recipes = Vec::from_iter(recipes.filter(|it| !it.starts_with("error[")));
    assert_eq!(recipes.len(), 8);
    for recipe in recipes {
        assert!(source.contains(recipe.trim()), "{recipe}");
    }
}

#[test]
fn zones_of_control_stop_a_unit_and_cost_it_points() {
    let project = hexwar();
    let moved = |places, others: &Position<'_>| {
        messages(&walk(&project, "movement", 1, "red-foot", places, others)).join(" ")
    };
    let blocked =
        |from, to| format!("Red foot moved from {from} to {to}, and every way there is blocked.");
    let ring = ["0202", "0204", "0103", "0104", "0303", "0304"].map(|it| ("blue-foot", it));
    assert_eq!(moved("0203 0201", &[]), "");
    assert_eq!(moved("0203 0201", &ring), blocked("0203", "0201"));

    let foe = [("blue-foot", "0804")];
    assert_eq!(moved("0604 0704", &foe), "");
    assert_eq!(moved("0604 0804", &foe), blocked("0604", "0804"));
    assert_eq!(moved("0704 0504", &foe), "");
    assert_eq!(
        moved("0704 0705", &foe),
        "",
        "it leaves the zone for 3, and enters it again for 1"
    );
    assert_eq!(
        moved("0704 0904", &foe),
        "Red foot moved from 0704 to 0904, which costs 6 of its 4 points."
    );
}

#[test]
fn a_finding_shows_the_cheapest_way_and_what_blocks_a_cheaper_one() {
    let project = hexwar();
    let found = walk(
        &project,
        "movement",
        1,
        "red-foot",
        "0503 0803",
        &[("blue-foot", "0703")],
    );
    assert_eq!(
        found[0]["paths"],
        json!([
            { "places": ["0503", "0504", "0604", "0705", "0804", "0803"], "cost": 5.0 },
            { "places": ["0503", "0603", "0703", "0803"], "cost": 3.5, "blocked_at": "0703", "because": "a unit stops in an enemy zone" },
        ])
    );
    project.run(["report", "0.json", "1.json", "--out", "page.html"]);
    let page = project.text("page.html");
    assert!(page.contains(r#""blockedAt":null"#) && page.contains(r#""blockedAt":2"#));
    let text = project
        .run(["validate", "0.json", "1.json"])
        .exits(1)
        .stdout;
    let manual = manual();
    let (_, sample) = manual.split_once("```text\nerror[").unwrap();
    for line in sample.lines().take_while(|it| *it != "```") {
        assert!(text.contains(line), "no {line:?} in:\n{text}");
    }
}

#[test]
fn supply_runs_round_enemies_and_along_a_railway() {
    let project = hexwar();
    let is_cut_off = |at, others: &Position<'_>| {
        let others = [&[("blue-depot", "0903")], others].concat();
        let found = walk(&project, "supply", 1, "blue-foot", at, &others);
        messages(&found).contains(&"Blue foot is marked wrongly. In supply: no.")
    };
    assert!(!is_cut_off("0905", &[]));
    assert!(!is_cut_off("0303", &[]), "five hexes to the railway");
    assert!(is_cut_off("0107", &[]));
    let siege = [("red-foot", "1106"), ("red-horse", "0907")];
    assert!(is_cut_off("1107", &siege));
    assert!(!is_cut_off(
        "1107",
        &[
            &siege[..],
            &[
                ("blue-horse", "1006"),
                ("blue-horse", "0905"),
                ("blue-horse", "1005")
            ]
        ]
        .concat()
    ));
}

#[test]
fn a_unit_enters_on_its_turn_and_hex_and_cannot_jump_by_way_of_a_box() {
    let project = hexwar();
    let found = |rule, turn, places| {
        messages(&walk(&project, rule, turn, "red-guns", places, &[])).join(" ")
    };
    assert_eq!(found("reinforcements", 2, "Reinforcements 0103"), "");
    assert_eq!(
        found("reinforcements", 1, "Reinforcements 0103"),
        "Red guns entered at 0103 on turn 1, from `waiting`. It is due on turn 2."
    );
    assert_ne!(found("reinforcements", 2, "Reinforcements 0104"), "");
    assert_ne!(found("reinforcements", 2, "Eliminated 0103"), "");
    assert_eq!(found("movement", 2, "Reinforcements 0103 0203"), "");
    assert!(found("movement", 2, "Reinforcements 0103 1101").contains("from 0103 to 1101"));
    assert!(found("movement", 2, "0203 Eliminated 1101").contains("from 0203 to 1101"));
}

#[test]
fn the_turn_marker_must_be_on_its_space() {
    let project = hexwar();
    let found = |at| walk(&project, "turn-marker", 2, "turn-marker", at, &[]);
    write(&project, "right.json", 2, &[("turn-marker", "Turn 2")]);
    assert_eq!(broken(&project, &["right.json"]).len(), 0);
    assert_eq!(
        messages(&found("0203")),
        ["It is turn 2, and the marker is not on that space."]
    );
}

//! The map data that a built module gives the rules.

use liege_rules::GameData;
use liege_vassal::Archive;

use crate::project::{Project, repository};

/// Builds the folder `game`, which must give a module with no finding.
#[track_caller]
fn built(project: &Project) -> GameData {
    project.run(["build", "game"]).exits(0);
    let check = project.run(["check", "dist/game.vmod", "--format", "json"]);
    assert_eq!(check.exits(0).rules(), [""; 0]);
    let archive = Archive::open(project.read("dist/game.vmod")).expect("a zip");
    let json: serde_json::Value =
        serde_json::from_slice(&archive.read("liege/rules.json").expect("rule data"))
            .expect("JSON");
    serde_json::from_value(json["data"].clone()).expect("game data")
}

fn game(source: &str) -> Project {
    let project = Project::empty();
    let head = "format = 1\nname = 'Maps'\nversion = '1.0.0'\nsides.red.color = '#b3261e'\n";
    project.write("game/module.toml", format!("{head}{source}"));
    project
}

#[test]
fn every_kind_of_map_has_places_terrain_neighbours_and_ways() {
    let data = built(Project::empty().copy("tests/modules/boards", "game"));

    let valley = &data.maps["valley"];
    assert_eq!(data.place_ids("valley").len(), 14 * 8 + 8 + 1);
    assert_eq!(valley.terrains.as_deref(), Some("terrain"));
    let terrain = ["0304", "0503", "0406", "dead"].map(|place| valley.terrain(place));
    assert_eq!(terrain, [Some("town"), Some("woods"), Some("heath"), None]);
    assert_eq!(valley.neighbours("0101"), ["0201", "0102"]);
    assert_eq!(
        valley.neighbours("0202"),
        ["0201", "0102", "0302", "0103", "0203", "0303"]
    );
    assert!(valley.has_way("road", "0705", "0604") && !valley.has_way("road", "0705", "0704"));
    assert!(valley.has_way("river", "0602", "0503") && !valley.has_way("river", "0502", "0503"));
    assert_eq!(valley.distance("0101", "1408"), Some(14));
    assert_eq!(valley.distance("0101", "dead"), None);

    assert_eq!(data.maps["coast"].terrain("C2"), Some("town"));
    assert_eq!(data.maps["coast"].neighbours("E1"), ["E2", "D1", "D2"]);
    assert_eq!(data.maps["chess"].neighbours("a1"), ["a2", "b2", "b1"]);
    assert_eq!(data.maps["goban"].neighbours("H1"), ["H2", "G1", "J1"]);
    assert_eq!(data.maps["skirmish"].scale, Some(30));
    assert_eq!(
        data.place_ids("skirmish"),
        ["phase-move", "phase-fight", "skirmish"]
    );

    let marches = &data.maps["marches"];
    assert_eq!(marches.neighbours("arden"), ["ember", "brook"]);
    assert_eq!(marches.terrain("gale"), Some("mountain"));
    assert!(
        marches.has_way("road", "brook", "arden") && !marches.has_way("road", "arden", "ember")
    );
    assert!(marches.has_way("river", "corby", "ember"));
    assert_eq!(marches.distance("arden", "heath"), Some(3));

    let island = &data.maps["island"];
    assert_eq!(island.neighbours("south"), ["west", "north"]);
    assert!(island.has_way("road", "north", "west") && island.has_way("river", "south", "north"));
}

#[test]
fn each_side_has_its_own_copy_and_the_main_window_is_public() {
    let data = built(Project::empty().copy("tests/modules/secrets", "game"));
    let maps = data
        .maps
        .iter()
        .map(|(id, map)| (id.as_str(), map.private_to.join(" ")));
    let expected = [
        ("table", ""),
        ("orders-red", "red"),
        ("orders-blue", "blue"),
        ("orders-green", "green"),
        ("pact", "red green"),
    ];
    assert_eq!(
        Vec::from_iter(maps),
        expected.map(|(id, sides)| (id, sides.to_owned()))
    );
}

#[test]
fn areas_that_only_meet_at_a_corner_are_not_neighbours() {
    let project = game(
        "maps.m = { image = 'map.svg', size = [400, 400], areas = 'quarters' }
        [tables.quarters]
        fields = { x = 'number', y = 'number' }
        rows = [
          { id = 'nw', x = 100, y = 100 }, { id = 'ne', x = 300, y = 100 },
          { id = 'sw', x = 100, y = 300 }, { id = 'se', x = 300, y = 300 },
        ]",
    );
    project.write(
        "game/map.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'/>",
    );
    assert_eq!(built(&project).maps["m"].neighbours("nw"), ["ne", "sw"]);
}

#[test]
fn a_scenario_may_put_a_piece_at_any_point_of_a_table() {
    let project = game(
        "maps.field = {}
        kinds.unit.rows = [{ id = 'scout' }]
        scenarios.start.pieces = [{ piece = 'scout', at = [300, 450] }]",
    );
    built(&project);
    let archive = Archive::open(project.read("dist/game.vmod")).unwrap();
    project.write("start.vsav", archive.read("start.vsav").unwrap());
    let piece = &project.run(["export", "start.vsav"]).exits(0).json()["pieces"][0];
    let at = serde_json::json!([piece["location"], piece["x"], piece["y"]]);
    assert_eq!(at, serde_json::json!(["field", 300, 450]));
}

#[test]
fn a_terrain_file_may_be_saved_by_any_spreadsheet() {
    let project = game(
        "maps.m = { squares = { columns = 2, rows = 2 }, key = { F = 'forest', '·' = 'plains' }, terrain = 'm.csv' }",
    );
    let files: [&[u8]; 4] = [
        "F,·\n·,·\n".as_bytes(),
        "\u{feff}\"F\";\"·\";\r\n\"·\";\"·\";\r\n;;\r\n".as_bytes(),
        b"F\t\xb7\r\xb7\t\xb7",
        "sep=;\nF;·\n·;·\n".as_bytes(),
    ];
    for file in files {
        let data = built(project.write("game/m.csv", file));
        assert_eq!(
            Vec::from_iter(data.maps["m"].terrain.values()),
            ["forest", "plains", "plains", "plains"]
        );
    }
}

#[test]
fn the_examples_in_the_manual_build() {
    let manual = std::fs::read_to_string(repository("docs/designers/maps.md")).unwrap();
    let examples = manual
        .split("```toml")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    assert_eq!(
        Vec::from_iter(examples.map(|example| built(&game(example)))).len(),
        9
    );
}

//! Rules and scenarios on a module's own pieces and boards, in its source or in a file beside it.

use liege_vassal::Archive;
use liege_vassal::module::Module;
use serde_json::json;

use crate::patrol::{self, Unit};
use crate::project::Project;
use crate::save_text;

fn heath() -> Project {
    let project = Project::empty();
    project.copy("tests/modules/existing", "game");
    project
}

/// Each piece of a scenario: its name, its place, its hits and whether it is worn.
fn scenario(project: &Project, file: &str) -> Vec<String> {
    project.run(["build", "game"]).exits(0);
    project.write(
        "start.vsav",
        Archive::open(project.read("dist/game.vmod"))
            .unwrap()
            .read(file)
            .unwrap(),
    );
    let position = project.run(["export", "start.vsav"]).exits(0).json();
    let pieces = position["pieces"].as_array().unwrap().iter();
    pieces
        .map(|it| {
            json!([
                it["name"],
                it["location"],
                it["properties"]["Hits"],
                it["properties"]["Worn_Active"]
            ])
            .to_string()
            .replace(['"', '[', ']'], "")
        })
        .collect()
}

#[test]
fn a_scenario_takes_pieces_from_the_at_start_stacks_and_the_palette() {
    let pieces = scenario(&heath(), "ambush.vsav");
    assert_eq!(
        pieces,
        [
            "Bows,Camp,0,false",
            "Pikes,0303,2,true",
            "Lancers,0505,0,false",
            "Lancers,0505,0,false",
            "Wolves,0206,0,false"
        ]
    );
}

#[test]
fn rules_and_scenarios_add_nothing_else_to_the_module() {
    let project = heath();
    project.run(["build", "game", "--deny-warnings"]).exits(0);
    let module = Module::open(project.read("dist/game.vmod")).unwrap();
    let classes = Vec::from_iter(
        module
            .build_file()
            .children
            .iter()
            .skip(8)
            .map(|it| it.class()),
    );
    assert_eq!(classes, ["PredefinedSetup"; 2]);
    assert_eq!(
        Vec::from_iter(module.archive().names()),
        [
            "buildFile.xml",
            "ambush.vsav",
            "liege/rules.json",
            "moduledata"
        ]
    );
}

#[test]
fn a_save_is_a_scenario_without_its_players() {
    let project = heath();
    let pieces = scenario(&project, "ambush.vsav");
    let save = save_text::with_commands(
        &project.read("start.vsav"),
        &["PLAYER\topen sesame\tAnn\tWild"],
    );
    project.write("game/mine.vsav", save).edit(
        "game/module.toml",
        "[vassal]",
        "[scenarios.mine]\nsave = 'mine.vsav'\n[vassal]",
    );
    project.edit("game/module.toml", "\"Hit\"", "\"Wound\"");
    assert_eq!(
        project
            .run(["check", "game", "--format", "json"])
            .exits(0)
            .rules(),
        ["source/password"]
    );
    assert_eq!(scenario(&project, "mine.vsav"), pieces);
    let text = save_text::commands(&project.read("start.vsav")).concat();
    assert!(text.contains("Wound") && !text.contains("PLAYER") && !text.contains("sesame"));
}

#[test]
fn each_mistake_is_one_error_that_names_its_cause() {
    for (file, old, new, words) in [
        (
            "rules",
            "prototype = \"Unit\"",
            "prototype = \"Unti\"",
            "did you mean `Unit`",
        ),
        (
            "rules",
            "prototype = \"Unit\"",
            "with.Armie = 'Wild'",
            "did you mean `Army`",
        ),
        (
            "rules",
            "prototype = \"Unit\"",
            "named = 'P*'\nwith.Army = 'Wild'",
            "no piece of the module is left",
        ),
        (
            "rules",
            "from = \"Hits\"",
            "from = \"hit\"",
            "has the property `hit`",
        ),
        (
            "rules",
            "Stats.substring(2)",
            "Random(6)",
            "cannot work out",
        ),
        (
            "rules",
            "id = \"pikes\"",
            "id = \"pike\"",
            "did you mean `pikes`",
        ),
        (
            "rules",
            "board = \"Heath\"",
            "board = \"Heat\"",
            "did you mean `Heath`",
        ),
        (
            "rules",
            "zones = \"Field\"",
            "zones = \"Feld\"",
            "did you mean `Field`",
        ),
        ("rules", "\"0404\"", "\"4040\"", "`4040` is not a place"),
        (
            "rules",
            "[\"0303\", \"0403\"]",
            "[\"0303\", \"0503\"]",
            "not neighbours",
        ),
        (
            "rules",
            "side = \"Army\"",
            "side = \"Stats\"",
            "it takes `The King`, `Wild`",
        ),
        (
            "rules",
            "from = \"Hits\"",
            "from = \"Army\"",
            "can hold none of those",
        ),
        ("rules", "u.size", "u.sise", "sise"),
        ("module", "count = 2", "count = 4", "0505 is overstacked"),
        ("module", "hits = 2", "speed = 2", "cannot be set"),
        (
            "module",
            "at = \"0505\"",
            "at = \"Camp\"",
            "`Camp` is not a place",
        ),
        (
            "module",
            "piece = \"wolves\"",
            "piece = \"wolfes\"",
            "did you mean `wolves`",
        ),
    ] {
        let project = heath();
        project.edit(&format!("game/{file}.toml"), old, new);
        let findings = project
            .run(["check", "game", "--format", "json"])
            .exits(1)
            .findings();
        let is_right = findings[0].to_string().contains(words)
            && findings[0]["file"]
                .as_str()
                .unwrap()
                .ends_with(&format!("{file}.toml"));
        assert!(findings.len() == 1 && is_right, "{new}: {findings:#?}");
    }
}

const PATROL_RULES: &str = r#"
[existing.kinds.unit]
prototype = "unit"
fields.hits = { type = "number", from = "hits" }
[existing.maps.field]
board = "Plain"
[rules.speed]
each = "move"
kind = "unit"
holds = "steps <= 2 - this.hits"
message = "{this} went from {from} to {to}."
[rules.alone]
each = "location"
holds = "count(u in unit) < 2"
message = "{this} is crowded."
"#;

/// The messages of the house rules about a log of Patrol.
fn judged(project: &Project, start: &[Unit], steps: &[String], more: &[&str]) -> Vec<String> {
    let steps = Vec::from_iter(steps.iter().map(std::slice::from_ref));
    project.write("patrol.vmod", patrol::module(&[])).write(
        "turn.vlog",
        patrol::game(start.iter().map(Unit::added), &steps),
    );
    let findings = project
        .run([&["validate", "turn.vlog", "--format", "json"], more].concat())
        .findings();
    let broken = findings
        .iter()
        .filter(|it| it["rule"].as_str().unwrap().starts_with("house/"));
    broken
        .map(|it| it["message"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn rules_beside_a_module_judge_its_games() {
    let (project, tank, spy) = (
        Project::empty(),
        Unit::new("Tank", 50, 50),
        Unit::new("Spy", 150, 50),
    );
    let (start, far) = (
        [tank.clone(), spy.clone()],
        [tank.moved_to(250, 150), tank.moved_to(350, 150)],
    );
    assert_eq!(judged(&project, &start, &far, &[]), [""; 0]);
    project.write("club.toml", PATROL_RULES);
    assert_eq!(
        judged(&project, &start, &far, &["--rules", "club.toml"]),
        ["Tank went from A1 to D2."]
    );

    project
        .write("patrol.rules.toml", PATROL_RULES)
        .run(["check", "patrol.rules.toml", "--deny-warnings"])
        .exits(0);
    assert_eq!(judged(&project, &start, &far[..1], &[]), [""; 0]);
    assert_eq!(
        judged(
            &project,
            &[Unit {
                hits: 1,
                ..tank.clone()
            }],
            &far[..1],
            &[]
        ),
        ["Tank went from A1 to C2."]
    );
    assert_eq!(
        judged(&project, &start, &[spy.moved_to(50, 50)], &[]),
        ["A1 is crowded."]
    );
    let next_turn = "TURNTurnTracker0\t0|1;0;0;true,true".to_owned();
    assert_eq!(
        judged(
            &project,
            &start,
            &[far[0].clone(), next_turn, far[1].clone()],
            &[]
        ),
        [""; 0]
    );
}

#[test]
fn zones_of_control_supply_and_sight_work_on_an_existing_map() {
    let rules = r#"
[existing.kinds.unit]
prototype = "unit"
[existing.maps.field]
board = "Plain"
hexsides.wall = [["A2", "B2"]]
[rules.zones]
each = "move"
kind = "unit"
holds = "steps < 9"
message = "{this} is too slow."
limits = [{ stop = "any(u in unit around entered where u.id == 'spy')" }]
[rules.supply]
each = "unit"
holds = "this.id == 'spy' or can_trace(this, to place == 'A1', blocked by any(u in unit at place), within 2)"
message = "{this} is cut off."
[rules.sight]
each = "unit"
holds = "this.id == 'spy' or in_sight(this, 'A2', not across wall)"
message = "{this} is out of sight."
"#;
    let project = Project::empty();
    project.write("patrol.rules.toml", rules);
    let (tank, spy) = (Unit::new("Tank", 50, 50), Unit::new("Spy", 250, 150));
    let after = |x, y| {
        judged(
            &project,
            &[tank.clone(), spy.clone()],
            &[tank.moved_to(x, y)],
            &[],
        )
        .join(" ")
    };
    assert_eq!(after(50, 250), "");
    assert_eq!(after(150, 150), "Tank is out of sight.");
    assert_eq!(
        after(350, 150),
        "Tank moved from A1 to D2, and every way there is blocked. Tank is cut off. Tank is out of sight."
    );
}

#[test]
fn a_file_of_rules_with_an_error_judges_nothing() {
    let project = Project::empty();
    project
        .write("patrol.vmod", patrol::module(&[]))
        .write("game.vsav", patrol::save(&[]));
    project.write("patrol.rules.toml", PATROL_RULES.replace("Plain", "Plane"));
    let run = project
        .run(["validate", "game.vsav"])
        .fails_with("has errors, so the game was not judged");
    assert!(
        run.stdout.contains("patrol.rules.toml:6:") && run.stdout.contains("did you mean `Plain`"),
        "{run:?}"
    );
}

#[test]
fn a_text_is_compared_as_a_word() {
    let project = heath();
    project.edit(
        "game/rules.toml",
        "fields.size",
        "fields.stats = { type = 'text', from = 'Stats' }\nfields.size",
    );
    let rule = "[rules.tame]\neach = 'unit'\nholds = \"this.stats != '1-5'\"\nmessage = '{this} is {this.stats}.'";
    project.write("game/rules.toml", project.text("game/rules.toml") + rule);
    assert_eq!(
        project
            .run(["check", "game", "--format", "json"])
            .exits(1)
            .findings()[0]["message"],
        "Wolves is 1-5."
    );
}

#[test]
fn a_rule_says_so_when_the_game_is_on_another_board() {
    let project = Project::empty();
    let boards = [(
        "<VASSAL.build.module.map.boardPicker.Board ",
        "<VASSAL.build.module.map.boardPicker.Board name=\"Deluxe\"><VASSAL.build.module.map.boardPicker.board.RegionGrid><VASSAL.build.module.map.boardPicker.board.Region name=\"Fort\" originx=\"9\" originy=\"9\"/></VASSAL.build.module.map.boardPicker.board.RegionGrid></VASSAL.build.module.map.boardPicker.Board><VASSAL.build.module.map.boardPicker.Board ",
    )];
    project.write("patrol.vmod", patrol::module(&boards)).write(
        "game.vsav",
        patrol::save(&[Unit::new("Tank", 50, 50), Unit::new("Spy", 50, 50)]),
    );
    let said = |boards| {
        project.write(
            "patrol.rules.toml",
            PATROL_RULES.replace("\"Plain\"", boards),
        );
        project.run(["validate", "game.vsav"]).stdout
    };
    assert!(
        said("'Deluxe'")
            .contains("This rule was not checked: the game is played on the board `Plain`")
    );
    assert!(said("['Deluxe', 'Plain']").contains("A1 is crowded."));
}

#[test]
fn places_of_one_name_in_two_zones_are_kept_apart() {
    let project = heath();
    let track = r#"[vassal.Map.BoardPicker.Board.ZonedGrid.Zone-track]
name = "Track"
path = "0,0;130,0;130,130;0,130"
locationFormat = "$gridLocation$"
SquareGrid = { SquareGridNumbering = { hOff = 5, vOff = 5 } }
[vassal.Map.BoardPicker.Board.ZonedGrid]"#;
    project.edit(
        "game/module.toml",
        "[vassal.Map.BoardPicker.Board.ZonedGrid]",
        track,
    );
    // Two more pieces in the track's 0505 would overstack the hex of that name.
    project.edit(
        "game/module.toml",
        "at = [80, 400]",
        "at = [24, 24], count = 2",
    );
    project.run(["check", "game"]).exits(0);
    project.edit("game/rules.toml", "zones = \"Field\"\n", "");
    assert!(
        project
            .run(["check", "game"])
            .exits(1)
            .stdout
            .contains("in the zone `Track` and another outside it")
    );
}

//! `liege export`

use liege_vassal::Piece;
use liege_vassal::traits::Trait;
use serde_json::json;

use crate::games::table;
use crate::patrol::{self, Unit};
use crate::project::Project;

/// A project with a log in which the tank moves and is hit, and the hit is undone as the turn goes on.
fn with_log() -> Project {
    let project = table();
    let tank = Unit::new("Tank", 50, 50);
    let hit = Unit {
        hits: 1,
        ..tank.clone()
    };
    let steps: [&[String]; 4] = [
        &[tank.moved_to(150, 250)],
        &[
            tank.changed_to(&hit),
            "CHAT* Tank is hit".into(),
            "MutableProperty\tscore\t0\t-2\tModule".into(),
        ],
        &["UNDO\ttrue".into(), hit.changed_to(&tank)],
        &["TURNTurnTracker0\t0|1;0;0;true,true".into()],
    ];
    project.write("game.vlog", patrol::game([tank.added()], &steps));
    project
}

#[test]
fn a_save_is_exported_in_the_documented_form() {
    let export = table().run(["export", "game.vsav"]).exits(0).json();
    let expected = json!({
        "format": 1,
        "module": {"name": "Patrol", "version": "1.0.0"},
        "withheld": true,
        "players": [{"name": "Ann", "side": "Red"}],
        "turns": [{"tracker": "Turn", "text": "Spring"}],
        "properties": {"score": "0", "season": "Spring"},
        "pieces": [
            {
                "id": "id-Tank", "name": "Tank", "map": "Field", "x": 50, "y": 50, "location": "A1",
                "board": "Plain", "gpid": "1",
                "properties": {
                    "BasicName": "Tank", "PieceName": "Tank full", "hits": "0", "ObscuredToOthers": "false",
                    "Step_Active": "true", "Step_Image": "", "Step_Level": "1", "Step_Name": " full",
                },
            },
            {
                "id": "concealed-1", "name": "?", "map": "Field", "x": 250, "y": 150, "location": "C2",
                "board": "Plain", "concealed": true, "properties": {},
            },
        ],
        "stacks": [],
        "decks": [],
        "boards": [{"map": "Field", "name": "Plain", "column": 0, "row": 0, "reversed": false}],
    });
    assert_eq!(export, expected);
}

#[test]
fn an_export_of_an_export_is_the_same() {
    let project = table();
    let first = project.run(["export", "game.vsav"]).stdout;
    project.write("game.json", &first);
    assert_eq!(project.run(["export", "game.json"]).exits(0).stdout, first);
}

#[test]
fn a_log_stops_at_the_step_asked_for() {
    let project = with_log();
    for (step, location, hits) in [
        ("0", "A1", "0"),
        ("1", "B3", "0"),
        ("2", "B3", "1"),
        ("3", "B3", "0"),
    ] {
        let tank = &project
            .run(["export", "game.vlog", "--step", step])
            .exits(0)
            .json()["pieces"][0];
        assert_eq!(
            (&tank["location"], &tank["properties"]["hits"]),
            (&json!(location), &json!(hits)),
            "step {step}"
        );
    }
    assert_eq!(
        project.run(["export", "game.vlog"]).json()["properties"]["season"],
        "Autumn"
    );
    project
        .run(["export", "game.vlog", "--step", "5"])
        .fails_with("ends at step 4");
    project
        .run(["export", "game.vsav", "--step", "1"])
        .fails_with("has no steps");
}

#[test]
fn the_history_lists_each_change_and_the_chat() {
    let project = with_log();
    assert_eq!(
        project
            .run(["export", "game.vlog", "--history", "--format", "csv"])
            .exits(0)
            .stdout,
        "step,undo,player,change,id,name,property,before,after\n\
         1,false,Ann,moved,id-Tank,Tank,,Field: A1,Field: B3\n\
         2,false,,chat,,,,,* Tank is hit\n\
         2,false,,set,id-Tank,Tank,hits,0,1\n\
         2,false,,set,,,score,0,-2\n\
         3,true,,set,id-Tank,Tank,hits,1,0\n\
         4,false,,set,,,season,Spring,Autumn\n\
         4,false,,turn,,Turn,,,Autumn\n"
    );
    let history = &project
        .run(["export", "game.vlog", "--history", "--step", "2"])
        .json()["history"];
    assert_eq!(history.as_array().unwrap().len(), 2);
    assert_eq!(
        history[1]["pieces"][0]["properties"],
        json!([{"name": "hits", "before": "0", "after": "1"}])
    );
}

#[test]
fn a_name_is_no_formula_in_csv() {
    let sheet = table()
        .run(["export", "game.vsav", "--reveal", "--format", "csv"])
        .exits(0)
        .stdout;
    assert!(
        sheet.starts_with("id,name,map,x,y,location,BasicName,"),
        "{sheet}"
    );
    assert!(
        sheet.contains("\nid-=Ace,'=Ace,Tent,10,10,") && !sheet.contains(",=Ace"),
        "{sheet}"
    );
}

#[test]
fn a_calculated_value_is_given_unless_it_needs_chance() {
    let project = table();
    let calculated =
        |name: &str, code: &str| Trait::from_text(format!("calcProp;{name};{code}"), "");
    let mut tank = Piece::basic("Tank", "")
        .with(Trait::marker("hits", "3"))
        .with(calculated("power", "{hits*2}"))
        .with(calculated("luck", "{Random(6)}"));
    tank.set_id("1".into());
    project.write("game.vsav", patrol::game([tank.encode().unwrap()], &[]));
    let tank = &project.run(["export", "game.vsav"]).exits(0).json()["pieces"][0];
    assert_eq!(
        tank["properties"],
        json!({"BasicName": "Tank", "hits": "3", "power": "6"})
    );
    assert_eq!(tank["unevaluated"], json!(["luck"]));
}

#[test]
fn a_layer_or_rotation_with_no_name_is_still_exported() {
    let project = table();
    let piece =
        "+/1/rotate;4\temb;;;F;Flip;;;0;0;a.png,;b.png,\\\tpiece;;;;Tank/1\t2\\\tField;50;50;1";
    project.write("game.vsav", patrol::game([piece.into()], &[]));
    let tank = &project.run(["export", "game.vsav"]).exits(0).json()["pieces"][0];
    assert_eq!(
        tank["unnamed"],
        json!({"layer 1": "b.png", "rotation 1": "90"})
    );
}

//! What `validate` says of fair and unfair games of `tests/modules/duel`. The engine tests play them
//! afresh, and the suite reads a recording of them.
//!
//! Ana plays Red and Ben plays Blue. Ben's logs all begin from `start.vsav`.
//!
//! | File | Holds |
//! |---|---|
//! | `alone.vsav`, `start.vsav` | The game with Ana's secret order, before and after Ben joins |
//! | `blank.vsav` | The same after Cai joins with no password |
//! | `dice.vlog`, `dice-appended.vlog` | Ben undoes three rolls; Ana repeats that log and rolls |
//! | `rolled.vlog`, `robbed.vlog` | Ben rolls well; Ana repeats that log and undoes his roll |
//! | `secrets.vlog` | Ben undoes a draw, the reading of the orders, and a secret roll |
//! | `pieces.vlog`, `deleted.vlog` | Ben handles Red's pieces |
//! | `seats.vlog` | Ben sits as Green, and goes back |
//! | `honest.vlog`, `honest-appended.vlog` | Slips that are put right, and other things that are no fault |
//! | `hot-seat.vlog` | Ana plays for both sides, before Ben joins |

use serde_json::{Value, json};

use crate::project::Project;

pub const SOURCE: &str = "tests/modules/duel";
pub const FOLDER: &str = "tests/saves/duel";
/// Each takes a folder with the games and their module.
pub const CHECKS: [fn(&Project); 6] = [
    undone_rolls,
    undone_secrets,
    other_sides_pieces,
    blank_password,
    honest_play,
    dice_as_data,
];
/// The same for the logs with a change of seats, which only Vassal 3.7.7 and later write.
pub const SEAT_CHECKS: [fn(&Project); 2] = [seat_change, hot_seat];

/// Each error and warning, as `STEP SIDE RULE: MESSAGE`.
pub fn faults(project: &Project, args: &str) -> Vec<String> {
    let command = format!("validate --format json {args}");
    let findings = project.run(command.split(' ')).findings();
    let line = |it: &Value| {
        let [side, rule, message] =
            [&it["side"], &it["rule"], &it["message"]].map(|it| it.as_str().unwrap_or("nobody"));
        format!("{} {side} {rule}: {message}", it["step"])
    };
    let faults = findings.iter().filter(|it| it["severity"] != "note");
    faults.map(line).collect()
}

/// Asserts that there is one fault for each of `starts`, and that it starts so.
#[track_caller]
pub fn assert_faults(project: &Project, args: &str, starts: &[&str]) {
    let found = faults(project, args);
    let fits = found
        .iter()
        .zip(starts)
        .all(|(it, start)| it.starts_with(start));
    assert!(fits && found.len() == starts.len(), "{args}: {found:#?}");
}

pub fn undone_rolls(project: &Project) {
    let expected = [
        "1 Blue game/undone-roll: Ben (Blue) rolled 1 in “Plunder”, and step 2 undid it; the next such roll, at step 3, gave 5",
        "4 Blue game/undone-roll: Ben (Blue) rolled “Rolled Pair: 1,2 (+1) = 4 (Ben)”, and step 5 undid it; the next such roll, at step 6, gave “Rolled Pair: 6,5",
        "7 Blue game/undone-roll: Ben (Blue) rolled “Rolled Fate: 97 + 12 = 109 (Ben)”, and step 8 undid it; this log shows no second try",
    ];
    assert_faults(project, "dice.vlog", &expected);
    assert_faults(project, "dice.vlog dice-appended.vlog", &expected);
    let robbed = "1 nobody game/undone-roll: Ben (Blue) rolled 6";
    assert_faults(project, "robbed.vlog", &[robbed]);
}

pub fn undone_secrets(project: &Project) {
    let mut expected = [
        "1 Blue game/undone-draw: Ben (Blue) drew a card",
        "3 Blue game/undone-roll: Ben (Blue) rolled 17 in “Read the orders”, and step 4 undid it; the next such roll, at step 6, gave 4",
        "3 Blue game/undone-reveal: Ben (Blue) was shown something secret in “Read the orders”, and step 4 undid",
        "7 Blue game/undone-roll: Ben (Blue) rolled a secret result, and step 8 undid it",
    ];
    assert_faults(project, "secrets.vlog", &expected);
    let all = faults(project, "secrets.vlog").concat().to_lowercase();
    for secret in ["eclipse", "famine", "ambush", "retreat", "plot"] {
        assert!(!all.contains(secret), "{all}");
    }
    let dice = project.run(["export", "secrets.vlog", "--dice"]).json();
    assert_eq!(dice["dice"]["withheld"], true);
    assert!(!dice["dice"].to_string().contains("d8"), "{dice}");
    expected[3] = "7 Blue game/undone-roll: Ben (Blue) rolled 7 in “Plot”";
    assert_faults(project, "secrets.vlog --reveal", &expected);
}

pub fn other_sides_pieces(project: &Project) {
    let handles = |step, deed| {
        format!("{step} Blue game/not-yours: Ben (Blue) handles a piece that belongs to Red{deed}")
    };
    let expected = [
        handles(1, ": moves Knight from West to Ford"),
        handles(2, ": changes “Tax” of Oakham"),
        handles(3, ": uses “Feast” on Oakham"),
        "3 Blue house/overdrawn: Oakham cannot pay for a feast".into(),
        handles(4, ""),
        "1 Blue house/flooded: Knight cannot stand in the ford".into(),
    ];
    assert_eq!(faults(project, "pieces.vlog"), expected);
    let removed = handles(2, ": removes Knight");
    assert_eq!(faults(project, "deleted.vlog"), [removed]);
}

pub fn seat_change(project: &Project) {
    let change = "1 Blue game/seat-change: Ben (Blue) takes the seat of Green";
    assert_faults(project, "seats.vlog", &[change]);
    assert_faults(project, "seats.vlog seats.vlog", &[change]);
    let export = project.run(["export", "seats.vlog", "--history"]).json();
    let seats = json!([{ "name": "Ben", "from": "Blue", "to": "Green" }]);
    assert_eq!(export["history"][0]["seats"], seats);
}

pub fn blank_password(project: &Project) {
    let blank = "null Green game/blank-password: Cai (Green) has a blank password";
    assert_faults(project, "start.vsav blank.vsav blank.vsav", &[blank]);
}

pub fn honest_play(project: &Project) {
    for files in [
        "alone.vsav start.vsav honest.vlog",
        "honest-appended.vlog",
        "honest.vlog honest-appended.vlog --reveal",
    ] {
        assert_faults(project, files, &[]);
    }
}

pub fn hot_seat(project: &Project) {
    assert_faults(project, "hot-seat.vlog", &["2 Red game/hot-seat"]);
    let expected = ["2 Red game/seat-change", "1 Red game/not-yours"];
    assert_faults(project, "hot-seat.vlog --side Blue", &expected);
}

pub fn dice_as_data(project: &Project) {
    let export = project
        .run(["export", "dice-appended.vlog", "--dice"])
        .json();
    let rows = export["dice"]["rows"].as_array().unwrap();
    let outline = |row: &Value| json!([row["player"], row["dice"], row["results"], row["undone"]]);
    let expected = json!([
        ["Ana", "d6", { "3": 2 }, 0],
        ["Ben", "d6", { "5": 2, "6": 1 }, 3],
        ["Ben", "d100", {}, 2],
    ]);
    assert_eq!(Value::from_iter(rows.iter().map(outline)), expected);
    // Three dice add up to 16 or more, or to 5 or less, in 20 ways of 216.
    assert_eq!(rows[1]["mean_chance"], 0.092593);
    assert_eq!(rows[1]["luck"], "too-few");
}

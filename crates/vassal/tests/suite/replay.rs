//! Tests of replaying logs step by step, and of the information that each viewer gets.

use liege_vassal::Point;
use liege_vassal::game::{Snapshot, View};
use liege_vassal::save::Recording;

use crate::log;

const ANN: &str = "PLAYER\tann-s3cret\tAnn\tRed";
const BOB: &str = "PLAYER\tbob-s3cret\tBob\tBlue";
const BOARDS: &str = "FrontBoardPicker";
const TANK: &str = "+/1/PROP;hits\tpiece;;;;Tank/0\tFront;10;10;";
const MOVE: &str = "M/1/Front/50/60/null/Front/10/10/null/ann-s3cret";
const MASKED: &str =
    "+/2/obs;;back.png;Mask;I;Unknown;player:\tpiece;;;;Spy/ann-s3cret;\tFront;5;5;";
const INVISIBLE: &str = "+/3/hide;;Hide;;side:\tpiece;;;;Mine/Blue\tFront;7;7;";

fn end(recording: &Recording, view: View) -> Snapshot {
    recording.end(None).snapshot(&view)
}

fn names(seen: &Snapshot) -> Vec<&str> {
    seen.pieces
        .iter()
        .map(|piece| piece.name.as_str())
        .collect()
}

/// A log with most kinds of command, for tests that damage it.
pub fn sample_log() -> String {
    let start = [
        ANN,
        BOB,
        TANK,
        MASKED,
        INVISIBLE,
        "+/4/emb2;;128;;;128;;;128;;;;1;false;0;0;a.png,b.png;,+ b;true;step;;;true;hits;1\tlabel;76,130;;10;;;t;0;c;0;b;c;$pieceName$ $label$\\\trotate;6\\\\\tpiece;;;;Gun/2\t$CurrentZone$ $LocationName$\\\t4\\\\\tFront;90;90;9;1;k;v",
        "+/5/stack/Front;10;10;1;2",
        "+/6/deck;true;0,0,0;40;40;Always;Always;true;true;true;;;;Pile/Front;70;70;true;3",
        "FrontBoardPicker\tHexes\t0\t0\tZones/rev\t1\t0",
        "GlobalProperty\t;gold;5;Module",
        "TURNTurnTracker0\t0|2;0;false;-1;1\\;0\\;0\\;true,true",
        "PNOTE\tann-s3cret\tplans",
    ];
    let change = ["CHAT* hit", "D/1/1\tFront;50;60;/0\tFront;50;60;"];
    crate::log_text(
        &start,
        &[
            &[MOVE],
            &change,
            &["D/5/Front;1;1;2;4/Front;10;10;2"],
            &["-/4"],
        ],
    )
}

#[test]
fn a_log_is_played_one_step_at_a_time_and_an_undo_is_a_step() {
    let hit = ["CHAT* Tank is hit", "D/1/1\tFront;50;60;/0\tFront;50;60;"];
    let undo = [
        "UNDO\ttrue",
        "D/1/0\tFront;50;60;/1\tFront;50;60;",
        "UNDO\tfalse",
    ];
    let recording = log(&[ANN, TANK, BOARDS], &[&[MOVE], &hit, &undo, &["-/1"]]);
    let steps: Vec<_> = recording.start(None).history(View::Observer).collect();

    let after = |step: usize| steps[step].pieces[0].after.as_ref();
    assert_eq!(after(0).unwrap().at, Point::new(50, 60));
    assert_eq!(steps[0].player.as_ref().unwrap().name, "Ann");
    assert_eq!(
        (&*after(1).unwrap().properties["hits"], &*steps[1].chat[0]),
        ("1", "* Tank is hit")
    );
    assert_eq!(
        (&*after(2).unwrap().properties["hits"], steps[2].is_undo),
        ("0", true)
    );
    assert_eq!((after(3), steps.len()), (None, 4));
}

#[test]
fn a_piece_in_a_stack_is_where_the_stack_is() {
    let recording = log(
        &["+/1/piece;;;;Tank/null;0;0;", "+/2/stack/Front;30;40;1"],
        &[],
    );
    let tank = &end(&recording, View::Observer).pieces[0];
    assert_eq!(
        (tank.map.as_deref(), tank.at),
        (Some("Front"), Point::new(30, 40))
    );
}

#[test]
fn each_side_sees_only_its_own_secrets() {
    let recording = log(
        &[
            ANN,
            BOB,
            MASKED,
            INVISIBLE,
            TANK,
            BOARDS,
            "PNOTE\tann-s3cret\tplans",
        ],
        &[],
    );
    let onlooker = end(&recording, View::Observer);
    assert_eq!(names(&onlooker), ["Tank", "Unknown"]);
    assert_eq!(
        (&*onlooker.pieces[1].id, onlooker.pieces[1].properties.len()),
        ("concealed-1", 0)
    );
    assert!(onlooker.withheld && onlooker.notes.is_empty());

    let red = end(&recording, View::Side("Red".into()));
    assert_eq!(
        (names(&red), &*red.notes[0].text),
        (vec!["Spy", "Tank"], "plans")
    );
    assert_eq!(
        names(&end(&recording, View::Side("Blue".into()))),
        ["Mine", "Tank", "Unknown"]
    );
    assert!(!end(&recording, View::Everything).withheld);
}

#[test]
fn a_face_down_deck_shows_only_its_size() {
    let deck = "+/2/deck;true;0,0,0;40;40;Always;Always;true;true;true;;;;Pile/Front;70;70;true;1";
    let seen = end(&log(&[TANK, deck], &[]), View::Observer);
    assert_eq!(
        (seen.pieces.len(), &*seen.decks[0].name, seen.decks[0].size),
        (0, "Pile", 1)
    );
}

#[test]
fn a_password_stays_out_even_where_a_player_typed_it() {
    let label = "+/4/label;76,130\tpiece;;;;Sign/I am ann-s3cret\tFront;1;1;";
    let recording = log(
        &[ANN, MASKED, label, "PNOTES\tann-s3cret"],
        &[&["CHAT<Ann> - ann-s3cret"], &[MOVE]],
    );
    let steps: Vec<_> = recording.start(None).history(View::Everything).collect();
    let all = format!(
        "{:?} {steps:?} {:?}",
        end(&recording, View::Everything),
        recording.pieces().next()
    );
    assert!(
        all.contains("I am (password)") && !all.contains("s3cret"),
        "{all}"
    );
}

#[test]
fn unknown_commands_and_traits_are_counted() {
    let recording = log(
        &[
            "WEATHER\train",
            "WEATHER\tsun",
            "+/1/turret;a\tpiece;;;;Tank/1\tFront;1;1;",
        ],
        &[],
    );
    assert_eq!(recording.unknown_commands()["WEATHER"], 2);
    assert_eq!(recording.unknown_traits()["turret"], 1);
}

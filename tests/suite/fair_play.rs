//! The rules of fair play, on logs that Vassal wrote and on logs that are made here.

use std::fs;
use std::sync::LazyLock;

use liege_vassal::{Archive, ArchiveWriter};

use crate::fair_games::{self, assert_faults, faults};
use crate::project::{Project, repository};
use crate::save_text;

static MODULE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let project = Project::empty();
    project.copy(fair_games::SOURCE, "duel");
    project.run(["build", "duel", "--out", "."]).exits(0);
    project.read("duel.vmod")
});

/// The recorded games, with their module.
pub fn games() -> Project {
    let project = Project::empty();
    project.copy(fair_games::FOLDER, ".");
    project.write("duel.vmod", &*MODULE);
    project
}

/// The same, with the module as if Liege had not built it.
fn foreign_games() -> Project {
    let (project, old) = (games(), Archive::open(MODULE.clone()).unwrap());
    let mut new = ArchiveWriter::new();
    for name in old.names().filter(|name| !name.starts_with("liege/")) {
        new.add(&name, old.read(&name).unwrap()).unwrap();
    }
    project.write("duel.vmod", new.to_vec());
    project
}

/// Writes `game.vlog`: the save `start`, with more players and these steps. `|` joins a step's commands.
fn write_log(project: &Project, start: &str, players: &[&str], steps: &[&str]) {
    let save = save_text::with_commands(&project.read(start), players);
    let steps = steps
        .iter()
        .map(|it| format!("LOG\t{}", it.replace('|', "\\\x1b")));
    let commands = Vec::from_iter(save_text::commands(&save).into_iter().chain(steps));
    let mut log = ArchiveWriter::new();
    log.add("savedGame", commands.join("\x1b")).unwrap();
    let metadata = Archive::open(save).unwrap().read("moduledata");
    log.add("moduledata", metadata.unwrap()).unwrap();
    project.write("game.vlog", log.to_vec());
}

/// The command by which `player` drags a piece of the save `start` to a point of its map.
fn drag(project: &Project, start: &str, player: &str, name: &str, [x, y]: [i32; 2]) -> String {
    let export = project.run(["export", start]).exits(0).json();
    let mut pieces = export["pieces"].as_array().unwrap().iter();
    let piece = pieces.find(|it| it["name"] == name).unwrap();
    let [id, map] = ["id", "map"].map(|key| piece[key].as_str().unwrap());
    format!("M/{id}/{map}/{x}/{y}/null/{map}/0/0/null/{player}-s3cret")
}

const EAST: [i32; 2] = [300, 150];
/// Sets the tax of Red's town, as its menu does.
const SET_TAX: &str = "MutableProperty\tliege_of.oakham.tax\t1\t9\tModule";

/// A press of the button that rolls two dice.
fn pair(player: &str, faces: &str) -> String {
    format!(
        "CHAT* Rolled Pair: {faces} ({player})|MutableProperty\tliege_roll_pair_result\t\t{faces}\tModule"
    )
}

#[test]
fn recorded_games_get_their_findings() {
    let project = games();
    let checks = fair_games::CHECKS.iter().chain(&fair_games::SEAT_CHECKS);
    checks.for_each(|check| check(&project));
}

#[test]
fn findings_are_in_spanish_too_and_can_be_waived() {
    let project = games();
    let spanish = "1 Blue game/seat-change: Ben (Blue) ocupa el asiento de Green";
    assert_faults(&project, "seats.vlog --lang es", &[spanish]);
    let waiver = "rule = \"game/undone-roll\"\nside = \"Blue\"\nstep = 4\nreason = \"A slip\"";
    project.write("waivers.toml", format!("format = 1\n[[waive]]\n{waiver}\n"));
    assert_faults(&project, "dice.vlog", &["1 Blue", "7 Blue"]);
}

#[test]
fn an_edit_is_put_down_to_nobody_if_two_players_act_in_its_log() {
    let project = games();
    let bens = drag(&project, "start.vsav", "Ben", "Archer", [550, 150]);
    write_log(&project, "start.vsav", &[], &[&bens, SET_TAX]);
    assert_faults(&project, "game.vlog", &["2 Blue game/not-yours"]);
    let remark = "CHAT&lt;Ana&gt; - hello";
    write_log(&project, "start.vsav", &[], &[&bens, SET_TAX, remark]);
    assert_faults(&project, "game.vlog", &[]);
    let signed = format!("CHAT* Changed Oakham (Ben)|{SET_TAX}");
    write_log(&project, "start.vsav", &[], &[&bens, &signed, remark]);
    assert_faults(&project, "game.vlog", &["2 Blue game/not-yours"]);
}

#[test]
fn a_referee_may_handle_anything_and_an_observer_nothing() {
    let project = games();
    let step = drag(&project, "start.vsav", "Eve", "Knight", EAST);
    write_log(
        &project,
        "start.vsav",
        &["PLAYER\tEve-s3cret\tEve\tReferee"],
        &[&step],
    );
    assert_faults(&project, "game.vlog", &[]);
    write_log(
        &project,
        "start.vsav",
        &["PLAYER\tEve-s3cret\tEve\t<observer>"],
        &[&step],
    );
    assert_faults(
        &project,
        "game.vlog",
        &["1 nobody game/not-yours: Eve (observer)"],
    );
}

#[test]
fn a_seat_is_followed_through_retiring_renaming_and_gaps() {
    let project = games();
    let sit = |name, side| format!("PYREMOVE\tBen-s3cret|PLAYER\tBen-s3cret\t{name}\t{side}");
    let change = |step| format!("{step} Blue game/seat-change: Ben (Blue)");
    let retired = sit("Ben", "<observer>");
    write_log(
        &project,
        "start.vsav",
        &[],
        &[&retired, &sit("Ben", "Blue")],
    );
    assert_faults(&project, "game.vlog", &[]);
    write_log(
        &project,
        "start.vsav",
        &[],
        &[&retired, &sit("Ben", "Green")],
    );
    assert_faults(&project, "game.vlog", &[&change("2")]);
    write_log(&project, "start.vsav", &[], &[&sit("Zed", "Referee")]);
    assert_faults(&project, "game.vlog", &[&change("1")]);
    write_log(
        &project,
        "start.vsav",
        &["PLAYER\tBen-s3cret\tBen\tGreen"],
        &[],
    );
    assert_faults(&project, "start.vsav game.vlog", &[&change("null")]);
}

#[test]
fn a_lone_player_is_warned_once_of_taking_a_seat_only_to_look() {
    let project = games();
    let [there, back] = ["Blue", "Red"].map(|side| format!("PLAYER\tAna-s3cret\tAna\t{side}"));
    write_log(&project, "alone.vsav", &[], &[&there, &back, &there, &back]);
    let warning =
        "1 Red game/hot-seat: The only player with a seat also plays for other sides. Times: 2.";
    assert_faults(&project, "game.vlog", &[warning]);
}

#[test]
fn a_drag_across_an_open_table_counts() {
    let project = Project::empty();
    let source = r##"format = 1
name = "Plain"
version = "1.0.0"
sides = { Red = { color = "#b3261e" }, Blue = { color = "#1f5fa8" } }
maps.table = { name = "Table", size = [900, 600], scale = { unit = "cm", pixels = 10 } }
kinds.unit = { fields.side = { one_of = "sides" }, rows = [{ id = "ox", name = "Ox", side = "Red" }] }
scenarios.start = { name = "Start", pieces = [{ piece = "ox", at = [10, 10] }] }
"##;
    project.write("plain/module.toml", source);
    project.run(["build", "plain", "--out", "."]).exits(0);
    let module = Archive::open(project.read("plain.vmod")).unwrap();
    project.write("start.vsav", module.read("start.vsav").unwrap());
    let players = [
        "PLAYER\tAna-s3cret\tAna\tRed",
        "PLAYER\tBen-s3cret\tBen\tBlue",
    ];
    let step = drag(&project, "start.vsav", "Ben", "Ox", EAST);
    write_log(&project, "start.vsav", &players, &[&step]);
    assert_faults(&project, "game.vlog", &["1 Blue game/not-yours"]);
}

#[test]
fn a_module_that_liege_did_not_build_is_read_by_its_buttons_and_markers() {
    let project = foreign_games();
    let found = faults(&project, "dice.vlog").concat();
    assert!(
        found.contains("4 Blue game/undone-roll: Ben (Blue) rolled “Rolled Pair: 1,2"),
        "{found}"
    );
    let dragged =
        "1 Blue game/not-yours: Ben (Blue) handles a piece that belongs to Red: moves Knight";
    assert!(
        faults(&project, "pieces.vlog")
            .iter()
            .any(|it| it.starts_with(dragged))
    );

    // Vassal 3.6 marks an undo only in the chat.
    let java = "*** (Rally DR) 6,5 *** <Ben>";
    let steps =
        [java, "* Ben scores 2 hits"].map(|it| [format!("CHAT{it}"), format!("CHAT* UNDO: {it}")]);
    write_log(
        &project,
        "start.vsav",
        &[],
        &Vec::from_iter(steps.iter().flatten().map(String::as_str)),
    );
    let rolled = "1 Blue game/undone-roll: Ben (Blue) rolled “(Rally DR) 6,5";
    assert_faults(&project, "game.vlog", &[rolled]);
    let said = project.run(["validate", "game.vlog"]).stdout;
    assert!(
        said.contains("note[game/unread-undo]") && said.contains("“Ben scores 2 hits”"),
        "{said}"
    );
}

#[test]
fn the_report_says_how_unusual_each_players_dice_are() {
    let project = games();
    let even = ["1,4", "2,5", "3,6"].map(|faces| pair("Ana", faces));
    let high = ["6,6", "5,6", "6,5"].map(|faces| pair("Ben", faces));
    let steps = even.iter().chain(&high).map(String::as_str).cycle();
    write_log(&project, "start.vsav", &[], &Vec::from_iter(steps.take(24)));
    let csv = project.run(["export", "game.vlog", "--dice", "--format", "csv"]);
    let rows = Vec::from_iter(csv.stdout.lines().skip(1));
    assert_eq!(
        rows[0],
        "Ana,Red,d6,24,0,3.5,3.5,1.707825,1.707825,1,1,ordinary"
    );
    assert!(rows[1].starts_with("Ben,Blue,d6,24,0,5.666667,") && rows[1].ends_with("very-unusual"));

    // The second log repeats the first, whose dice count once.
    project
        .run(["report", "game.vlog", "game.vlog", "--out", "page.html"])
        .exits(0);
    let page = project.text("page.html");
    for cell in [
        "<td>24</td>",
        "5.67 (3.50)",
        "&lt; 0.01%",
        "Very unusual",
        "Ordinary",
    ] {
        assert!(page.contains(cell), "no {cell}");
    }
}

#[test]
fn a_log_of_the_first_release_is_watched_too() {
    let project = Project::empty();
    for file in ["clash.vmod", "legal.vsav"] {
        project.write(
            file,
            fs::read(repository("tests/formats/1").join(file)).unwrap(),
        );
    }
    let players = [
        "PLAYER\tAna-s3cret\tAna\tRed",
        "PLAYER\tBen-s3cret\tBen\tBlue",
    ];
    let step = drag(&project, "legal.vsav", "Ben", "Guards", EAST);
    write_log(&project, "legal.vsav", &players, &[&step]);
    let found = faults(&project, "game.vlog");
    assert!(
        found
            .iter()
            .any(|it| it.starts_with("1 Blue game/not-yours")),
        "{found:#?}"
    );
    assert!(
        found.iter().all(|it| !it.starts_with("1 Red")),
        "{found:#?}"
    );
}

//! Output for people stays short however large the input is, and output for programs is complete.

use crate::games::table;
use crate::patrol::{self, Unit};
use crate::project::Project;

const MANY: usize = 600;

#[track_caller]
fn assert_short(text: &str) {
    assert!(text.lines().count() < 100, "{text}");
    assert!(text.lines().all(|line| line.len() < 600), "{text}");
}

fn crowd(unit: impl Fn(usize) -> Unit) -> Vec<u8> {
    let numbered = |number| Unit {
        id: format!("id-{number}"),
        ..unit(number)
    };
    patrol::save(&(0..MANY).map(numbered).collect::<Vec<_>>())
}

#[test]
fn one_edit_to_a_prototype_is_one_warning() {
    let project = table();
    let tank = Unit::new("Tank", 50, 50).added();
    let named = |n| tank.replace("Tank", &format!("Tank {n}"));
    let slots: String = (0..MANY)
        .map(|n| format!("<VASSAL.build.widget.PieceSlot gpid='{}'>+/null/prototype;unit\tpiece;;;;Tank {n}/\tnull;0;0;</VASSAL.build.widget.PieceSlot>", 100 + n))
        .collect();
    let end = "</VASSAL.build.widget.ListWidget>";
    let edits = [("Flip", "Turn over"), (end, &format!("{slots}{end}"))];
    project.write("patrol.vmod", patrol::module(&edits));
    let pieces = (0..MANY).map(|n| format!("{}{}", named(n).trim_end_matches('1'), 100 + n));
    project.write("game.vsav", patrol::game(pieces, &[]));

    let validate = |flags: &[&str]| project.run([&["validate", "game.vsav"], flags].concat());
    let count = |flags: &[&str]| validate(flags).stdout.matches("game/changed-piece").count();
    assert_eq!(count(&[]), 1);
    assert_eq!(count(&["--format", "github"]), 1);
    assert_eq!(count(&["--format", "json"]), MANY);
    assert_eq!(count(&["--all"]), MANY);
    let text = validate(&[]).stdout;
    assert!(
        text.contains("599 more with the same cause: `Tank 1`, `Tank 2`, "),
        "{text}"
    );
    assert!(
        text.ends_with("--all lists each one.\nNo errors, 600 warnings.\n"),
        "{text}"
    );

    project
        .run(["report", "game.vsav", "--out", "r.html"])
        .exits(0);
    let page = project.text("r.html");
    assert_eq!(page.matches("<code>game&#x2f;changed-piece").count(), 1);
    assert!(page.contains("has changed Tank 599 since"));
}

#[test]
fn the_ids_of_many_pieces_make_no_long_line() {
    let project = table();
    project.write("game.vsav", crowd(|_| Unit::new("Tank", 900, 900)));
    assert_short(&project.run(["validate", "game.vsav"]).stdout);
    let found = project.run(["validate", "game.vsav", "--format", "json"]);
    assert_eq!(
        found.findings()[0]["pieces"].as_array().unwrap().len(),
        MANY
    );
}

#[test]
fn a_long_diff_is_cut_unless_all_is_asked_for() {
    let project = table();
    let at = |number: usize, y| Unit::new("Tank", 500 + i32::try_from(number).unwrap(), y);
    project.write("a.vsav", crowd(|number| at(number, 0)));
    project.write(
        "b.vsav",
        crowd(|number| Unit {
            hits: 1,
            ..at(number, 9)
        }),
    );
    let text = project.run(["diff", "a.vsav", "b.vsav"]).exits(0).stdout;
    assert_short(&text);
    assert!(text.contains("\n  and 550 more\n"), "{text}");
    assert!(
        text.contains("hits: 0 → 1\n      the same in 599 more: "),
        "{text}"
    );
    let all = project.run(["diff", "a.vsav", "b.vsav", "--all"]).stdout;
    assert_eq!(all.matches("hits: 0 → 1").count(), MANY);
}

#[test]
fn a_mistake_in_every_row_of_a_sheet_is_short_to_read() {
    let project = Project::empty();
    let manifest = "format = 1\nname = 'G'\nversion = '1.0.0'\n[maps.m]\n\
        [kinds.unit]\nrows = 'units.csv'\nfields.attack = 'number'\n";
    let rows: String = (0..MANY).map(|n| format!("u{n},x{n}\n")).collect();
    project.write("module.toml", manifest);
    project.write("units.csv", format!("id,attack\n{rows}"));
    for command in ["check", "build", "preview --out g.html"] {
        let text = project.run(command.split(' ')).exits(1).stdout;
        assert_short(&text);
        assert!(text.contains("590 more of this rule: B12, B13, "), "{text}");
    }
    assert_eq!(
        project.run(["check", "--format", "json"]).findings().len(),
        MANY
    );
}

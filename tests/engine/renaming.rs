//! A name that a player types reaches the counter, the chat, exports and findings, and is never evaluated.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Answer, Engine, Piece};

/// What is typed, and the name that comes of it.
const NAMES: [(&str, &str); 8] = [
    ("$PlayerName$", "PlayerName"),
    ("{1+1}", "(1+1)"),
    ("<html><b>Bold", "(html)(b)Bold"),
    ("HQ; hits=9", "HQ, hits9"),
    ("007", "#007"),
    ("!\"Red\" \\", "'Red'"),
    (
        "A name that goes on and on, well past the limit",
        "A name that goes on and on, well past th",
    ),
    ("1/506 PIR, Ñandú & Co.", "1/506 PIR, Ñandú & Co."),
];
const LAST: &str = NAMES[7].1;

const SOURCE: &str = r##"
format = 1
name = "Names"
version = "1.0.0"
sides.red.color = "#b3261e"
sides.blue.color = "#1f5fa8"
maps.field.hexes = { columns = 4, rows = 4 }
rules.hurt = { each = "unit", holds = "this.hits < 1", message = "{this} is hurt" }
scenarios.start.pieces = [
  { piece = "foot", at = "0202" },
  { piece = "horse", at = "0303", typed_name = "Old; $x$" },
]

[kinds.unit]
can = ["rename", "hide"]
rows = [{ id = "foot", name = "Foot", side = "red" }, { id = "horse", name = "Horse", side = "red" }]
fields.side = { one_of = "sides" }
fields.hits = { type = "number", name = "Hits", default = 0, change = true }
"##;

const SCRIPT: &str = r#"
actions.hail = { name = "Hail", do = """
let it = this
ask times "How often?"
say "Hail, {it}: {times}"
""" }
"#;

fn rename(engine: &mut Engine, piece: &Piece, answer: Answer) -> Piece {
    engine.fire_answering(piece, &["Rename…"], &[answer]);
    engine.reread(piece)
}

/// Types every name, and leaves the piece with the last. The log is still open.
fn type_names(module: &Module, project: &Project) -> (Engine, Piece) {
    let mut engine = module.open(Lang::En);
    engine.start("start");
    engine.take_side("red");
    assert_eq!(engine.piece("horse").shown, "Old, x");
    engine.begin_log(&project.path("game.vlog"));
    let foot = engine.piece("foot");
    let unnamed = engine.draw(&foot);
    let mut before = "Foot";
    engine.chat();
    for (typed, name) in NAMES {
        let now = rename(&mut engine, &foot, Answer::Give(typed));
        assert_eq!([&now.shown, now.get("hits")], [name, "0"]);
        assert_ne!(engine.draw(&foot), unnamed);
        let chat = engine.chat().concat();
        assert!(
            chat.contains(before) && chat.ends_with(&format!("→ {name} (Tester)")),
            "{chat}"
        );
        before = name;
    }
    assert_eq!(rename(&mut engine, &foot, Answer::Cancel).shown, LAST);
    assert_eq!(engine.chat(), [""; 0]);
    assert_eq!(rename(&mut engine, &foot, Answer::Give(" ")).shown, "Foot");
    assert_eq!(engine.draw(&foot), unnamed);
    engine.undo();
    engine.chat();
    let spot = engine.spot("field", "0102");
    engine.drag(&foot, &spot);
    assert_eq!(engine.chat(), [format!("* Moved {LAST}: 0202 → 0102")]);
    (engine, foot)
}

fn exported_names(module: &Module, project: &Project, file: &str) -> Vec<String> {
    let game = module.run(project, &["export", file]).exits(0).json();
    let pieces = game["pieces"].as_array().expect("pieces").iter();
    let mut names = Vec::from_iter(pieces.map(|it| it["name"].as_str().unwrap().to_owned()));
    names.sort();
    names
}

#[test]
fn a_typed_name_shows_in_a_module_with_no_scripts_and_outlives_gaining_them() {
    let project = Project::empty();
    project.write("old/module.toml", SOURCE);
    let module = Module::build(&project, "old");
    let (mut engine, foot) = type_names(&module, &project);
    engine.screenshot("renaming");
    engine.fire(&foot, &["Hits", "+1"]);
    engine.end_log();
    drop(engine);
    assert_eq!(
        exported_names(&module, &project, "game.vlog"),
        [LAST, "Old, x"]
    );
    let verdict = module.run(&project, &["validate", "game.vlog"]).exits(1);
    assert!(
        verdict.stdout.contains(&format!("{LAST} is hurt")),
        "{}",
        verdict.stdout
    );

    project.write("new/module.toml", SOURCE.replace("1.0.0", "1.1.0") + SCRIPT);
    project.write("new/ids.lock", project.read("old/ids.lock"));
    let new = Module::build(&project, "new");
    new.run(&project, &["upgrade", "game.vlog", "--out", "new.vsav"])
        .exits(0);
    let mut engine = new.open(Lang::En);
    engine.load(&project.path("new.vsav"));
    assert_eq!(engine.piece("foot").shown, LAST);
}

#[test]
fn a_script_says_a_typed_name_unless_its_piece_is_hidden() {
    let project = Project::empty();
    project.write("names/module.toml", SOURCE.to_owned() + SCRIPT);
    let module = Module::build(&project, "names");
    let (mut engine, foot) = type_names(&module, &project);
    let hail = |engine: &mut Engine| {
        engine.chat();
        engine.fire_answering(&foot, &["Hail"], &[Answer::Give("2")]);
        engine.chat()
    };
    assert_eq!(hail(&mut engine), [format!("* › Hail, {LAST}: 2")]);
    engine.fire(&foot, &["Hide or reveal"]);
    assert_eq!(hail(&mut engine), ["* › Hail, hidden piece: 2"]);
    rename(&mut engine, &foot, Answer::Give("Secret"));
    let spot = engine.spot("field", "0101");
    engine.drag(&foot, &spot);
    let chat = engine.chat().concat();
    assert!(
        chat.contains("hidden piece") && !chat.contains("Secret"),
        "{chat}"
    );
    engine.end_log();

    assert_eq!(
        exported_names(&module, &project, "game.vlog"),
        ["Old, x", "hidden piece"]
    );
    let verdict = module.run(
        &project,
        &["validate", "game.vlog", "--reveal", "--format", "json"],
    );
    assert_eq!(verdict.exits(0).rules(), [""; 0]);
    engine.take_side("blue");
    assert_eq!(engine.reread(&foot).shown, "hidden piece");
}

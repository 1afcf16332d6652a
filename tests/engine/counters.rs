//! Steps, hiding, reinforcements and tables, played in `tests/modules/counters`.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Answer, Engine, MenuEntry, Piece};

const FOLDER: &str = "tests/modules/counters";

fn labels(engine: &mut Engine, piece: &Piece) -> Vec<String> {
    MenuEntry::paths(&engine.menu(piece))
        .iter()
        .map(|path| path.join("/"))
        .collect()
}

fn place_of(engine: &mut Engine, id: &str) -> String {
    engine.piece(id).location.expect("a place")
}

#[test]
fn a_turn_of_a_wargame() {
    let module = Module::of(FOLDER);
    let mut engine = module.open(Lang::En);
    engine.start("Meeting");
    module.take_side(&mut engine, "red");
    engine.chat();
    reinforcements(&mut engine);
    tables(&mut engine);
    shortcuts(&mut engine);
    secrets(module, &mut engine);
}

fn reinforcements(engine: &mut Engine) {
    engine.press(&["toolbar", "Reinforcements"]);
    assert_eq!(
        place_of(engine, "tanks"),
        "Reserves",
        "they are not due yet"
    );
    let next = engine.vassal_text("TurnTracker.next_turn");
    engine.press_starting(&next);
    engine.press(&["toolbar", "Reinforcements"]);
    assert_eq!(place_of(engine, "tanks"), "0102");
    assert_eq!(
        place_of(engine, "paras"),
        "Reserves",
        "they are the other side's"
    );
    assert!(
        engine
            .chat()
            .contains(&"* Brought in 5th Tank (0102)".to_owned())
    );

    let (paras, spot) = (engine.piece("paras"), engine.spot("The field", "0801"));
    assert_eq!(engine.drag(&paras, &spot).get("arrives"), "0");
    engine.fire(&paras, &["Eliminate"]);
    assert_eq!(place_of(engine, "paras"), "Blue losses");
    engine.chat();
}

fn tables(engine: &mut Engine) {
    /// The button, what is typed, the faces, and what is reported.
    type Roll<'a> = (&'a [&'a str], &'a [&'a str], &'a [u32], &'a str);
    let rolls: [Roll<'_>; 6] = [
        (
            &["Combat"],
            &["7", "4", "0"],
            &[3],
            "Combat: 7 against 4, shift +0, column 3:2, rolled 3 → Exchange",
        ),
        (
            &["Combat"],
            &["50", "2", "-1"],
            &[6],
            "column 2:1, rolled 6 → Defender eliminated",
        ),
        (
            &["Combat"],
            &["1", "9", "-3"],
            &[2],
            "column 1:2, rolled 2 → Attacker eliminated",
        ),
        (
            &["Fire"],
            &["6", "9"],
            &[2, 3],
            "column 6+, rolled 2, 3 (+2) = 7 → K {all}",
        ),
        (
            &["Fire"],
            &["2", "0"],
            &[2, 3],
            "column ≤ 2, rolled 2, 3 (+0) = 5 → –",
        ),
        (
            &["Weather"],
            &[],
            &[5],
            "Weather: rolled 5 → Mud; Extra cost 2",
        ),
    ];
    for (path, answers, faces, ending) in rolls {
        let answers: Vec<_> = answers.iter().map(|answer| Answer::Give(answer)).collect();
        engine.with_dice(faces, |engine| {
            engine.press_answering(&[&["toolbar"], path].concat(), &answers)
        });
        let said = engine.chat();
        assert!(said.len() == 1 && said[0].ends_with(ending), "{said:?}");
    }

    // Attack 6 against 2, and then 3 against 2.
    let guards = engine.piece("guards");
    engine.with_dice(&[1], |engine| engine.fire(&guards, &["Probe"]));
    engine.fire(&guards, &["Flip"]);
    engine.with_dice(&[1], |engine| engine.fire(&guards, &["Probe"]));
    assert_eq!(
        engine.chat(),
        [
            "* › Guards probes at 3:1: Exchange",
            "* Flipped Guards (0203): reduced",
            "* › Guards probes at 3:2: Attacker retreats"
        ]
    );
}

fn shortcuts(engine: &mut Engine) {
    let guards = engine.piece("guards");
    let at = engine.centre(&guards.spot());
    engine.click(at, 1);
    engine.xdotool("key ctrl+f ctrl+u ctrl+Up");
    engine.wait_for("three shortcuts", |engine| {
        let now = engine.reread(&guards);
        (["step", "disrupted", "ammo"].map(|field| now.get(field)) == ["1", "true", "3"])
            .then_some(())
    });
    engine.screenshot("counters");
    engine.chat();
}

fn secrets(module: &Module, engine: &mut Engine) {
    let (guns, knights) = (engine.piece("guns"), engine.piece("knights"));
    let own_view = engine.draw(&guns);
    engine.fire(&guns, &["Flip"]);
    engine.fire(&guns, &["Probe"]);
    engine.fire(&knights, &["Lose a step"]);
    let spot = engine.spot("The field", "0305");
    engine.drag(&guns, &spot);
    engine.fire(&guns, &["Mark or unmark as moved"]);
    let said = engine.chat();
    assert_eq!(said.len(), 4, "{said:?}");
    assert!(
        said.iter().all(|line| line.contains("hidden piece")
            && !line.contains("reduced")
            && !line.contains("lost")),
        "{said:?}"
    );

    let scratch = Project::empty();
    engine.save(&scratch.path("game.vsav"));
    let export = module
        .run(&scratch, &["export", "game.vsav"])
        .exits(0)
        .stdout;
    assert!(export.contains("Guards"));
    for secret in ["guns", "artillery", "Knights", "knights", "Archers"] {
        assert!(!export.contains(secret), "the export gives away `{secret}`");
    }

    module.take_side(engine, "blue");
    assert_eq!(engine.menu(&guns), []);
    assert_eq!(engine.reread(&guns).shown, "hidden piece");
    assert_ne!(engine.draw(&guns).digest, own_view.digest);
    let guards = engine.piece("guards");
    assert!(!labels(engine, &guards).contains(&"Hide or reveal".to_owned()));
    engine.press(&["toolbar", "Inventory"]);
    engine.expand_trees();
    let windows = engine.windows();
    let inventory = windows
        .iter()
        .find(|window| window.title.contains("Inventory"))
        .expect("the inventory");
    assert!(
        inventory.says("Archers") && !inventory.says("Heavy guns") && !inventory.says("Knights"),
        "{inventory:?}"
    );

    let archers = engine.piece("archers");
    engine.chat();
    engine.fire(&archers, &["Hide or reveal"]);
    assert_eq!(engine.chat(), ["* Revealed Archers (0605)"]);
}

#[test]
fn refresh_counters_keeps_state_when_entries_are_renamed() {
    let project = Project::empty();
    let old = Module::build(project.copy(FOLDER, "game"), "game");
    let mut engine = old.open(Lang::En);
    engine.start("Meeting");
    old.take_side(&mut engine, "red");
    let (guards, knights) = (engine.piece("guards"), engine.piece("knights"));
    for entry in [
        "Flip",
        "Disrupted",
        "Mark or unmark as moved",
        "Hide or reveal",
    ] {
        engine.fire(&guards, &[entry]);
    }
    engine.fire(&knights, &["Turn right"]);
    let state = |engine: &mut Engine| {
        let (guards, knights, tanks) = (
            engine.piece("guards"),
            engine.piece("knights"),
            engine.piece("tanks"),
        );
        let of_guards = ["step", "disrupted", "Moved", "ObscuredToOthers"]
            .map(|name| guards.get(name).to_owned());
        [
            &of_guards[..],
            &[
                knights.get("_Facing").to_owned(),
                tanks.get("liege_entry").to_owned(),
            ],
        ]
        .concat()
    };
    let expected = ["2", "true", "true", "true", "3", "field.0102"];
    assert_eq!(state(&mut engine), expected);
    engine.save(&project.path("game.vsav"));
    drop(engine);

    let renamed = "menu.flip = { name = \"Wear\", shortcut = \"F9\" }\nmenu.hide = \"Conceal\"\nmenu.moved = \"Done\"\nmenu.delete =";
    let source = project
        .text("game/module.toml")
        .replace("menu.delete =", renamed);
    project.write(
        "game/module.toml",
        source.replace("facings = 6", "facings = 6\nmenu.turn_right = \"Wheel\""),
    );
    let new = Module::build(&project, "game");
    let mut engine = new.open(Lang::En);
    engine.load(&project.path("game.vsav"));
    if engine.about().side.as_deref() != Some("Red") {
        new.take_side(&mut engine, "red");
    }
    engine.refresh_counters();
    assert_eq!(state(&mut engine), expected);
    let guards = engine.piece("guards");
    engine.fire(&guards, &["Wear"]);
    assert_eq!(engine.reread(&guards).get("step"), "1");
}

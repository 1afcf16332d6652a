//! Games that `liege upgrade` has rewritten are the same games in Vassal, and play on.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use liege_rules::{Lang, side_fields};
use serde_json::Value;

use crate::module::Module;
use crate::project::{Project, repository};
use crate::released::released;
use crate::save_text::{self, NOTES, position};
use crate::vassal::{Answer, Drawing, Engine, MenuEntry, Piece};

const PASSWORD: &str = "open-sesame";
/// The properties in which Vassal itself shows a piece's state.
const STATE: [&str; 5] = [
    "DeckName",
    "InvisibleToOthers",
    "Moved",
    "ObscuredToOthers",
    "StackPos",
];

/// What the player at the controls finds in the game: their side, the turn, and every piece by its id.
fn seen(module: &Module, engine: &mut Engine) -> BTreeMap<String, String> {
    seen_as(module, engine, |piece, picture| {
        Some((module.properties_of(piece), picture))
    })
}

/// As [`seen`], with the values and the picture that `view` gives of each piece, unless it skips it.
fn seen_as(
    module: &Module,
    engine: &mut Engine,
    view: impl Fn(&Piece, Drawing) -> Option<(BTreeMap<String, String>, Drawing)>,
) -> BTreeMap<String, String> {
    let mut all = BTreeMap::from([("side".into(), format!("{:?}", engine.about().side))]);
    for level in module.data.turn.keys() {
        all.insert(level.clone(), engine.global(level).unwrap());
    }
    for piece in engine.pieces() {
        let state = STATE.map(|name| piece.properties.get(name));
        let Some((values, picture)) = view(&piece, engine.draw(&piece)) else {
            continue;
        };
        let Piece {
            shown,
            map,
            x,
            y,
            location,
            ..
        } = &piece;
        all.insert(
            piece.id.clone(),
            format!("{shown} {map:?} {x} {y} {location:?} {values:?} {state:?} {picture:?}"),
        );
    }
    all
}

#[track_caller]
fn assert_same(before: &BTreeMap<String, String>, after: &BTreeMap<String, String>) {
    assert_eq!(Vec::from_iter(after.keys()), Vec::from_iter(before.keys()));
    for (key, value) in before {
        assert_eq!(&after[key], value, "{key}");
    }
}

/// Upgrades `game`, and opens the result as Ana. Vassal must then save the position that `game` has.
#[track_caller]
fn upgraded(project: &Project, game: &str, old: &Path, new: &Module) -> Engine {
    let (engine, report, [before, after]) = upgrade(project, game, old, new);
    assert!(
        report.starts_with("Everything was carried over."),
        "{report}"
    );
    assert_eq!(after, before);
    engine
}

/// The same, but returns the report and both positions to be checked.
#[track_caller]
fn upgrade(
    project: &Project,
    game: &str,
    old: &Path,
    new: &Module,
) -> (Engine, String, [Value; 2]) {
    let run = new
        .run(project, &["upgrade", game, "--out", "up.vsav", "--reveal"])
        .exits(0);
    let mut engine = new.open(Lang::En);
    engine.identify("Ana", PASSWORD);
    engine.load(&project.path("up.vsav"));
    assert!(!engine.chat().concat().contains("liege upgrade"));
    engine.save(&project.path("again.vsav"));
    let [old, new] = [old, &new.file].map(|file| file.to_str().unwrap());
    let positions = [
        position(project, game, old),
        position(project, "again.vsav", new),
    ];
    (engine, run.stdout, positions)
}

/// Gives the open game a note of each kind.
fn add_notes(project: &Project, engine: &mut Engine) {
    engine.save(&project.path("plain.vsav"));
    project.write(
        "noted.vsav",
        save_text::with_commands(&project.read("plain.vsav"), &NOTES),
    );
    engine.load(&project.path("noted.vsav"));
}

#[track_caller]
fn assert_has_notes(project: &Project, game: &str) {
    let commands = save_text::commands(&project.read(game));
    for note in NOTES {
        assert!(commands.iter().any(|it| it == note), "{note:?} is missing");
    }
}

#[track_caller]
fn assert_valid(module: &Module, project: &Project, games: &[&str]) {
    module
        .run(
            project,
            &[&["validate", "--reveal", "--deny-warnings"], games].concat(),
        )
        .exits(0);
}

/// Clicks the entry of a piece's menu whose labels end with `ending`.
#[track_caller]
fn click(engine: &mut Engine, piece: &Piece, ending: &str) {
    let menu = engine.menu(piece);
    let paths = MenuEntry::paths(&menu);
    let path = paths.iter().find(|path| path.join(": ").ends_with(ending));
    engine.fire(
        piece,
        path.unwrap_or_else(|| panic!("no {ending:?} in {paths:?}")),
    );
}

fn on_map(engine: &mut Engine, map: &str) -> Vec<Piece> {
    let mut pieces = engine.pieces();
    pieces.retain(|piece| piece.map.as_deref() == Some(map));
    pieces
}

#[test]
fn a_released_game_keeps_its_secrets_and_plays_on() {
    let (new, project) = (Module::of("tests/modules/intrigue"), Project::empty());
    let old = repository("tests/formats/1/intrigue/intrigue.vmod");
    let mut engine = Engine::open(&old, Lang::En);
    engine.identify("Bea", "second key");
    engine.start("Start");
    new.take_side(&mut engine, "blue");
    engine.save(&project.path("blue.vsav"));
    engine.identify("Ana", PASSWORD);
    engine.load(&project.path("blue.vsav"));
    new.take_side(&mut engine, "red");
    add_notes(&project, &mut engine);

    engine.begin_log(&project.path("turn.vlog"));
    let [spy, courier, block, town] =
        ["assassin", "courier", "pikemen", "oakham"].map(|id| engine.piece(id));
    engine.fire(&spy, &["Vanish"]);
    engine.fire(&courier, &["Secret order", "Poison"]);
    engine.fire(&town, &["Send my orders here"]);
    engine.fire_answering(
        &block,
        &["Strength", "Type a number…"],
        &[Answer::Give("73")],
    );
    engine.press(&["toolbar", "Muster"]);
    engine.press(&["toolbar", "Draw"]);
    engine.drag(&courier, &block.spot());
    engine.end_log();
    engine.save(&project.path("turn.vsav"));
    let as_red = seen(new, &mut engine);
    engine.identify("Bea", "second key");
    engine.load(&project.path("turn.vsav"));
    let as_blue = seen(new, &mut engine);
    drop(engine);

    let mut engine = upgraded(&project, "turn.vlog", &old, new);
    assert_same(&as_red, &seen(new, &mut engine));
    assert_has_notes(&project, "again.vsav");

    // A player who opens the old game in the new module is told to save it and upgrade that.
    engine.load(&project.path("turn.vsav"));
    assert!(engine.chat().concat().contains("liege upgrade"));
    engine.save(&project.path("opened.vsav"));
    new.run(&project, &["upgrade", "opened.vsav", "--out", "late.vsav"])
        .exits(0);
    engine.load(&project.path("late.vsav"));
    assert_same(&as_red, &seen(new, &mut engine));

    engine.identify("Bea", "second key");
    engine.load(&project.path("up.vsav"));
    assert_same(&as_blue, &seen(new, &mut engine));
    assert_eq!(engine.about().side.as_deref(), Some("Blue"));
    assert_eq!(engine.reread(&block).shown, "hidden piece");
    engine.press(&["toolbar", "Draw"]);
    assert_eq!(on_map(&mut engine, "hand (Blue)").len(), 1);

    engine.identify("Ana", PASSWORD);
    engine.load(&project.path("up.vsav"));
    engine.begin_log(&project.path("next.vlog"));
    click(&mut engine, &courier, "Secret order: Arson");
    let orders = on_map(&mut engine, "orders (Red)");
    let mut serials: Vec<_> = engine
        .pieces()
        .iter()
        .map(|it| it.get("serial").to_owned())
        .collect();
    serials.sort();
    assert!(
        orders.len() == 2 && serials.windows(2).all(|it| it[0] != it[1]),
        "{serials:?}"
    );
    engine.press(&["toolbar", "Burn my orders"]);
    assert_eq!(on_map(&mut engine, "orders (Red)"), []);
    engine.fire(&spy, &["Vanish"]);
    assert_eq!(engine.reread(&spy).get("InvisibleToOthers"), "false");
    engine.end_log();
    new.run(&project, &["validate", "next.vlog", "--reveal"])
        .exits(0);
}

#[test]
fn a_game_outlives_a_first_script_a_new_town_and_a_redrawn_map() {
    let project = Project::empty();
    project.copy("tests/modules/marches", "marches");
    // A deck with hands has a Draw button, which is a script.
    project.edit("marches/module.toml", "hand = \"hand\"", "# hands");
    let old = Module::build(&project, "marches");
    fs::copy(&old.file, project.path("old.vmod")).unwrap();
    let mut engine = old.open(Lang::En);
    engine.identify("Ana", PASSWORD);
    engine.start("Start");
    old.take_side(&mut engine, "red");
    let [pikes, scouts, raiders] = ["pikes", "scouts", "raiders"].map(|id| engine.piece(id));
    engine.drag(&pikes, &raiders.spot());
    engine.drag(&scouts, &raiders.spot());
    click(&mut engine, &pikes, "Hits: +1");
    let next = engine.vassal_text("TurnTracker.next_turn");
    for _ in 0..4 {
        engine.press_starting(&next);
    }
    engine.save(&project.path("game.vsav"));
    let state = |engine: &mut Engine| {
        let pieces = [&pikes, &scouts, &raiders].map(|piece| engine.reread(piece));
        let state = pieces.map(|it| {
            (
                STATE.map(|name| it.properties.get(name).cloned()),
                old.values_of(&it),
                engine.draw(&it),
                it.location,
            )
        });
        (state, ["year", "season"].map(|level| engine.global(level)))
    };
    let before = state(&mut engine);
    assert_eq!(
        [
            engine.reread(&pikes).get("Moved"),
            &engine.global("season").unwrap()
        ],
        ["true", "Summer"]
    );
    drop(engine);

    let button = "[buttons.tax]\nname = \"Tax\"\ndo = '''\nfor t in town: t.gold = t.gold + 1\nfor u in unit: u.xp = u.xp + 2\n'''\n[scenarios.start]";
    for (was, now) in [
        ("[scenarios.start]", button),
        ("# hands", "hand = \"hand\""),
        ("Redland", "Crimson"),
        ("\"Field\"", "\"Meadow\""),
        ("at = [450, 80]", "at = [30, 330]"),
        ("at = [660, 80]", "at = [450, 330]"),
        (
            "[{ id = \"spring\"",
            "[{ id = \"thaw\" }, { id = \"spring\"",
        ),
        (
            "site = \"west\" }",
            "site = \"west\" }, { id = \"elmstead\", site = \"east\" }",
        ),
        ("copies = 3", "copies = 4"),
    ] {
        project.edit("marches/module.toml", was, now);
    }
    let new = Module::build(&project, "marches");
    new.run(
        &project,
        &[
            "upgrade",
            "game.vsav",
            "--from",
            "old.vmod",
            "--out",
            "up.vsav",
        ],
    )
    .exits(0);
    let mut engine = new.open(Lang::En);
    engine.identify("Ana", PASSWORD);
    engine.load(&project.path("up.vsav"));
    assert_eq!(engine.about().side.as_deref(), Some("Crimson"));
    assert_eq!(state(&mut engine), before);

    engine.begin_log(&project.path("next.vlog"));
    engine.press(&["toolbar", "Tax"]);
    let gold = ["oakham", "elmstead"].map(|id| engine.piece(id).get("gold").to_owned());
    assert_eq!(gold, ["10", "4"]);
    assert_eq!(engine.reread(&pikes).get("rank"), "veteran");
    click(&mut engine, &raiders, "Hide or reveal");
    assert_eq!(engine.reread(&raiders).get("ObscuredToOthers"), "false");
    for _ in 0..4 {
        engine.press(&["toolbar", "Draw"]);
    }
    assert_eq!(on_map(&mut engine, "Hand (Crimson)").len(), 5);
    let eclipse = engine.piece("eclipse");
    click(&mut engine, &eclipse, "Discard");
    assert_eq!(engine.reread(&eclipse).get("DeckName"), "omens.discards");
    engine.end_log();
    assert_valid(&new, &project, &["up.vsav", "next.vlog"]);
}

/// Ends phases until this one begins. The dice bring each side a caravan.
#[track_caller]
fn play_until(engine: &mut Engine, phase: &str) {
    for _ in 0..20 {
        let is_events = engine.global("phase").unwrap() == "Events";
        engine.roll(
            &["toolbar", "Next phase"],
            if is_events { &[84, 84] } else { &[] },
        );
        if engine.global("phase").unwrap() == phase {
            return;
        }
    }
    panic!("the phase {phase} does not come");
}

/// The fields that Corlud's pieces have gained and lost since the first release.
const NEW_FIELDS: [&str; 13] = [
    "attacking",
    "bearer",
    "beaten_at",
    "bound",
    "camp",
    "deed",
    "duty",
    "gifts",
    "spell",
    "tag",
    "too_far",
    "victim",
    "work",
];
const GONE_FIELDS: [&str; 2] = ["spare", "tally"];
/// The piece that has moved, to the middle of a wider battlefield.
const BANNER: &str = "battle";
/// The height of the box for orders with no destination, in the first release and now.
const DRAFTS_Y: [i32; 2] = [394, 338];

fn without_corluds_changes(mut position: Value) -> Value {
    let is_kept = |name: &String, _: &mut Value| {
        let is_changed = NEW_FIELDS.iter().chain(&GONE_FIELDS).any(|it| it == name);
        !is_changed && !side_fields::is_property(name)
    };
    position["properties"]
        .as_object_mut()
        .unwrap()
        .retain(is_kept);
    let pieces = position["pieces"].as_array_mut().unwrap();
    pieces.retain(|it| it["properties"]["id"] != BANNER);
    for piece in pieces {
        piece["properties"].as_object_mut().unwrap().retain(is_kept);
    }
    position
}

fn with_serial(engine: &mut Engine, serial: &str) -> Piece {
    let mut pieces = engine.pieces().into_iter();
    pieces.find(|it| it.get("serial") == serial).unwrap()
}

#[test]
fn a_season_of_the_released_corlud_goes_on() {
    let (old, new) = (released("corlud"), Module::of("module-src/corlud"));
    let project = Project::empty();
    let mut engine = Engine::open(&old, Lang::En);
    engine.identify("Ana", PASSWORD);
    engine.start("Two Crowns (2 players)");
    new.take_side(&mut engine, "red");
    add_notes(&project, &mut engine);
    engine.begin_log(&project.path("spring.vlog"));
    play_until(&mut engine, "Agents");
    let (envoy, brenna) = (with_serial(&mut engine, "#8"), engine.piece("brenna"));
    engine.drag(&envoy, &brenna.spot());
    play_until(&mut engine, "Administration");
    let valmarca = engine.piece("valmarca");
    engine.use_choice(&valmarca.id, "Recruit novices", "Human Spearmen");
    play_until(&mut engine, "Events");
    play_until(&mut engine, "Orders");
    let spearmen = with_serial(&mut engine, "#3");
    click(&mut engine, &spearmen, "Secret order: march");
    engine.end_log();
    let outline = |piece: &Piece, picture| {
        let names = new.properties(piece.get("id")).into_keys();
        let kept = names.filter(|it| !NEW_FIELDS.contains(&it.as_str()));
        let values = kept.map(|name| (name.clone(), piece.get(&name).to_owned()));
        // The first release smoothed the edges of symbols otherwise, so its pixels differ.
        let picture = Drawing {
            digest: 0,
            ..picture
        };
        (piece.get("id") != BANNER).then(|| (values.collect(), picture))
    };
    let mut before = seen_as(new, &mut engine, outline);
    let [old_y, new_y] = DRAFTS_Y.map(|y| format!(" {y} Some(\"No destination yet"));
    before
        .values_mut()
        .for_each(|it| *it = it.replace(&old_y, &new_y));
    assert_eq!(before["season"], "Summer");
    drop(engine);

    let (mut engine, report, positions) = upgrade(&project, "spring.vlog", &old, new);
    assert_eq!(
        report.matches("which is gone").count(),
        GONE_FIELDS.len(),
        "{report}"
    );
    let [mut was, is] = positions.map(without_corluds_changes);
    for list in ["pieces", "stacks"] {
        let mut all = was[list].as_array_mut().unwrap().iter_mut();
        all.find(|it| it["map"] == "Orders (Red)").unwrap()["y"] = DRAFTS_Y[1].into();
    }
    assert_eq!(is, was);
    assert_eq!(engine.piece(BANNER).location.as_deref(), Some("2401"));
    assert_same(&before, &seen_as(new, &mut engine, outline));
    assert_has_notes(&project, "again.vsav");
    engine.screenshot("corlud-upgraded");
    engine.begin_log(&project.path("summer.vlog"));
    let tikkith = engine.piece("tikkith");
    click(&mut engine, &tikkith, "Send my secret orders here");
    engine.end_log();
    engine.take_side("Referee");
    engine.begin_log(&project.path("autumn.vlog"));
    engine.chat();
    play_until(&mut engine, "Armies");
    let said = engine.chat().join("\n");
    assert!(
        said.contains("Human Spearmen (Red) marches from Valmarca to Tikkith."),
        "{said}"
    );
    engine.use_entry("Tikkith", "Set up a battle");
    engine.use_entry("Tikkith", "Call the battle off");
    play_until(&mut engine, "Administration");
    let count = engine.pieces().len();
    engine.use_choice(&valmarca.id, "Recruit novices", "Human Spearmen");
    assert_eq!(engine.pieces().len(), count + 1);
    play_until(&mut engine, "Events");
    assert_eq!(engine.global("season").unwrap(), "Autumn");
    // Blue started with 120, and each season brought it 28 and a caravan of 30.
    assert_eq!(engine.piece("treasury-blue").get("gold"), "236");
    engine.end_log();
    assert_valid(new, &project, &["up.vsav", "summer.vlog"]);
    assert_valid(new, &project, &["autumn.vlog"]);
}

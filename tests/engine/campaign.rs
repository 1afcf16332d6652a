//! Games of Corlud at War played through the engine, and judged by `validate`.

use std::{env, fs};

use liege_rules::Lang;

use crate::module::Module;
use crate::project::{Project, repository};
use crate::seen;
use crate::source::name_or;
use crate::twin::{REFEREE, Step, Twin};
use crate::vassal::{Engine, Piece};

fn corlud() -> &'static Module {
    Module::of("module-src/corlud")
}

/// A player who has just taken a side in the two-player scenario.
fn two_crowns(lang: Lang, side: &str) -> Engine {
    let mut engine = corlud().open(lang);
    engine.start(name_or(
        &corlud().source.scenarios["two-crowns"].name,
        "",
        lang,
    ));
    corlud().take_side(&mut engine, side);
    engine
}

fn march(engine: &mut Engine, id: &str, to: &str) -> Piece {
    let spot = corlud().spot(engine, &corlud().place(to, None));
    let piece = engine.piece(id);
    engine.drag(&piece, &spot)
}

/// Goes through a piece's menu, and any lists that it opens.
fn order(engine: &mut Engine, id: &str, path: &[&str]) -> Piece {
    let piece = engine.piece(id);
    engine.choose(&piece, path);
    piece
}

fn next_turn(engine: &mut Engine) {
    let label = engine.vassal_text("TurnTracker.next_turn");
    engine.press_starting(&label);
}

/// Red marches on Brenna in the first spring, and the log ends in the middle of the battle.
fn invade_brenna(twin: &mut Twin) {
    let play = |twin: &mut Twin, step| {
        let step = twin.improvise(step);
        twin.act(step);
    };
    let wound = |unit, percent| {
        let step = Step::on(unit, "take-casualties");
        step.answering(Some(percent)).answering(Some(100))
    };
    play(twin, Step::button("done.mark"));
    twin.order(&["#2", "#3", "#4", "#6"], "order", "brenna");
    play(twin, Step::button("done.mark"));
    play(twin, Step::on("brenna", "battle").rolling(&[9, 7]));
    march(&mut twin.engine, "human-leader", "0510");
    twin.engine.undo();
    twin.catch_up();
    play(twin, Step::on("brenna", "battle-turn"));
    let (militia, spearmen) = ("#2", "#3");
    play(twin, wound(spearmen, 10));
    play(twin, wound(militia, 100));
}

#[test]
fn a_legal_game_is_clean_and_an_illegal_one_is_caught() {
    let project = Project::empty();
    let mut twin = Twin::start(corlud(), Lang::En, "two-crowns", REFEREE);
    invade_brenna(&mut twin);
    fs::copy(twin.finish(), project.path("legal.vlog")).unwrap();
    let engine = &mut twin.engine;
    engine.save(&project.path("legal.vsav"));
    let legal = corlud().seen(engine);
    for game in ["legal.vsav", "legal.vlog"] {
        seen::assert_exported(
            &corlud().run(&project, &["export", game]).exits(0).json(),
            &legal,
        );
        corlud()
            .run(&project, &["validate", "--deny-warnings", game])
            .exits(0);
    }

    let dwarves = order(engine, "dur-kazrin", &["Correct", "Population", "Dense"]);
    let explorer = corlud().bring(engine, "human-explorer", "brenna");
    let archers = order(
        engine,
        "human-archers",
        &["Correct", "Casualties, %", "120"],
    );
    order(engine, "human-spearmen", &["Correct", "Experience", "6"]);
    let spearmen = order(engine, "human-spearmen", &["Correct", "Level", "Novice"]);
    engine.save(&project.path("illegal.vsav"));

    let findings = corlud()
        .run(&project, &["validate", "--format", "json", "illegal.vsav"])
        .exits(1)
        .findings();
    let broken = [
        ("corlud/density-cap", dwarves),
        ("corlud/agent-limit", explorer),
        ("corlud/out-of-range", archers),
        ("corlud/level-mismatch", spearmen),
    ];
    assert_eq!(findings.len(), broken.len(), "{findings:#?}");
    for (rule, piece) in broken {
        let finding = findings
            .iter()
            .find(|finding| finding["rule"] == rule)
            .expect(rule);
        assert!(
            finding["pieces"].to_string().contains(&piece.id),
            "{finding:#}"
        );
    }

    if env::var_os("LIEGE_RECORD").is_some() {
        let folder = repository("tests/saves");
        for game in ["legal.vsav", "legal.vlog", "illegal.vsav"] {
            fs::copy(project.path(game), folder.join(game)).unwrap();
        }
        // One piece a line, so that a new recording has a readable diff.
        let json = serde_json::to_string(&legal)
            .unwrap()
            .replace(r#"{"id":"#, "\n{\"id\":");
        fs::write(folder.join("legal.json"), json + "\n").unwrap();
    }
}

#[test]
fn a_spanish_and_an_english_player_share_one_game() {
    let project = Project::empty();
    let (there, back) = (project.path("there.vlog"), project.path("back.vsav"));
    let ana = &mut two_crowns(Lang::Es, "blue");
    ana.begin_log(&there);
    next_turn(ana);
    march(ana, "orc-archers", "0510");
    order(ana, "orc-archers", &["Corregir", "Experiencia", "6"]);
    order(ana, "orc-infantry", &["Eliminar"]);
    order(ana, "gorzug", &["Nivel de impuestos", "Altos"]);
    let recruits = corlud().bring(ana, "orc-militia", "gorzug");
    assert_eq!(
        (recruits.get("owner"), recruits.get("origin")),
        ("blue", "gorzug")
    );
    ana.end_log();

    let bob = &mut corlud().open(Lang::En);
    bob.identify("Bob", "another-password");
    bob.load(&there);
    corlud().take_side(bob, "red");
    while bob.step() {}
    assert_eq!(corlud().seen(bob).pieces, corlud().seen(ana).pieces);
    assert_eq!(bob.piece("orc-archers").shown, "Orc Archers");
    assert_eq!(
        bob.piece("orc-infantry").location.as_deref(),
        Some("The Fallen")
    );
    assert_eq!(bob.global("phase").as_deref(), Some("Orders"));

    next_turn(bob);
    order(bob, "human-archers", &["Correct", "Experience", "6"]);
    bob.save(&back);
    ana.load(&back);
    assert_eq!(ana.about().side.as_deref(), Some("Blue"));
    assert_eq!(corlud().seen(ana).pieces, corlud().seen(bob).pieces);
    assert_eq!(ana.piece("human-archers").shown, "Arqueros humanos");
    assert_eq!(ana.global("phase").as_deref(), Some("Agentes"));
    corlud()
        .run(&project, &["validate", "--deny-warnings", "back.vsav"])
        .exits(0);
}

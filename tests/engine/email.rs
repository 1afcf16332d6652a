//! Seasons of Corlud's Two Crowns played by email, with the logs counted.

use liege_rules::Lang;

use crate::module::Module;
use crate::project::{Project, repository};
use crate::two_crowns::{DONE, SCENARIO};
use crate::vassal::Engine;

const SEND: &str = "Send my secret orders here";
const SIDES: [&str; 2] = ["Red", "Blue"];

fn corlud() -> &'static Module {
    Module::of("module-src/corlud")
}

/// What a side does in the Orders phase.
type Orders = fn(&mut Engine, &str);

fn is_awaited(engine: &mut Engine, side: &str) -> bool {
    let property = format!("side.{}.awaited", side.to_lowercase());
    engine.global(&property).as_deref() == Some("true")
}

/// Does what the module asks of the player, and presses Done.
fn do_my_part(engine: &mut Engine, side: &str, orders: Orders) {
    match engine.global("phase").as_deref() {
        Some("Orders") => orders(engine, side),
        Some("Armies") => {
            engine.seed_dice(3);
            engine.use_entry("Tikkith", "Set up a battle");
            engine.use_entry("Tikkith", "Resolve quickly (provisional)");
        }
        _ if side == "Red" => engine.use_choice("Valmarca", "Recruit novices", "Human Spearmen"),
        _ => engine.use_choice("Gorzug", "Recruit novices", "Orc Archers"),
    }
    engine.seed_dice(3);
    engine.use_button(DONE);
}

/// Plays the spring. Each player plays for as long as it is their move, and then sends the log. Returns
/// how many were sent, and the last player's Vassal.
fn play_spring(project: &Project, orders: Orders) -> (usize, Engine) {
    let mut players = SIDES.map(|side| {
        let mut engine = corlud().open(Lang::En);
        engine.identify(
            if side == "Red" { "Ana" } else { "Ben" },
            &format!("word-of-{side}"),
        );
        engine.set_repainting(false);
        engine
    });
    let mut logs: Vec<String> = Vec::new();
    let is_spring = |engine: &mut Engine| engine.global("season").as_deref() == Some("Spring");
    for seat in [0, 1].into_iter().cycle() {
        let (engine, side) = (&mut players[seat], SIDES[seat]);
        match logs.last() {
            Some(log) => engine.load(&project.path(log)),
            None => engine.start(SCENARIO),
        }
        while engine.step() {}
        if logs.len() < SIDES.len() {
            engine.take_side(side);
        }
        let log = logs.push_mut(format!("{}.vlog", logs.len() + 1));
        engine.begin_log(&project.path(log));
        if logs.len() == 1 {
            engine.seed_dice(3);
            engine.use_button(DONE);
        }
        assert!(is_awaited(engine, side), "{:#?}", engine.chat());
        while is_awaited(engine, side) && is_spring(engine) {
            do_my_part(engine, side, orders);
        }
        engine.end_log();
        let chat = engine.chat().join("\n");
        assert!(
            !chat.contains("Warning") && !chat.contains("Baton"),
            "{chat}"
        );
        if !is_spring(engine) {
            break;
        }
    }
    let mut args = vec!["validate", "--deny-warnings"];
    args.extend(logs.iter().map(String::as_str));
    let verdict = corlud().run(project, &args).exits(0);
    assert!(!verdict.stdout.contains("game/unjudged"), "{verdict:?}");
    let last = players.into_iter().nth((logs.len() - 1) % SIDES.len());
    (logs.len(), last.expect("a player"))
}

#[test]
fn a_quiet_season_takes_three_logs() {
    let (logs, mut last) = play_spring(&Project::empty(), |engine, side| {
        let [diplomat, county] = match side {
            "Red" => ["Human Diplomat", "Brenna"],
            _ => ["Orc Diplomat", "Urgrash"],
        };
        engine.use_entry(diplomat, "Secret order: offer an alliance");
        engine.use_entry(county, SEND);
    });
    assert_eq!(logs, 3);
    assert_eq!(
        last.instance("Orc Diplomat").location.as_deref(),
        Some("Urgrash")
    );
}

#[test]
fn a_season_with_a_battle_takes_four() {
    let project = Project::empty();
    let (logs, mut last) = play_spring(&project, |engine, side| {
        if side == "Red" {
            engine.use_button("After a victory: conquer");
            for piece in ["Militia", "Spearmen", "Archers", "Outriders", "Leader"] {
                engine.use_entry(&format!("Human {piece}"), "Secret order: march");
            }
            engine.use_entry("Tikkith", SEND);
        } else {
            engine.use_entry("Orc Diplomat", "Secret order: offer an alliance");
            engine.use_entry("Urgrash", SEND);
        }
    });
    assert_eq!(logs, 4);
    assert_eq!(last.instance("Tikkith").get("owner"), "red");

    // These logs are also the web page's sample game.
    if std::env::var_os("LIEGE_RECORD").is_some() {
        for log in (1..=logs).map(|it| format!("{it}.vlog")) {
            let kept = repository("tests/saves/season").join(format!("turn{log}"));
            std::fs::copy(project.path(&log), kept).unwrap();
        }
    }
}

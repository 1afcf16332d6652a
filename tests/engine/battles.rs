//! Corlud's battles, fought both ways through the module's menus.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{REFEREE, Step, Twin};

fn corlud() -> &'static Module {
    Module::of("module-src/corlud")
}

fn drag(twin: &mut Twin, serial: &str, place: &str) {
    let piece = twin.piece(serial);
    let spot = corlud().spot(&mut twin.engine, &corlud().place(place, None));
    twin.engine.drag(&piece, &spot);
    twin.catch_up();
}

/// Plays a step with any dice that it needs, and returns its messages in English.
fn play(twin: &mut Twin, step: Step<'_>) -> String {
    let step = twin.improvise(step);
    let said = twin.act(step).said;
    Vec::from_iter(said.iter().map(|line| line.get(Lang::En))).join("\n")
}

#[test]
fn one_battle_is_resolved_quickly_and_one_hex_by_hex() {
    let mut twin = Twin::start(corlud(), Lang::Es, "two-crowns", REFEREE);
    play(&mut twin, Step::button("next-phase"));
    let (militia, spearmen, archers, outriders, leader) = ("#2", "#3", "#4", "#5", "#6");
    twin.order(&[militia, archers, outriders, leader], "order", "tikkith");
    twin.order(&[spearmen], "order", "brenna");
    play(&mut twin, Step::button("done.mark"));

    // 9 + 1 for the leader − 5 unscouted, against 7 − 2 in the plains.
    twin.act(Step::on("tikkith", "battle").rolling(&[9, 7]));
    assert_eq!(twin.piece("battle").get("opening"), "even");
    let said = play(&mut twin, Step::on("tikkith", "quick-battle"));
    assert!(
        said.contains("Volley") && said.contains("wins the battle of Tikkith"),
        "{said}"
    );
    assert!(said.lines().count() <= 20, "{said}");
    assert_ne!(twin.piece(outriders).get("xp"), "1");

    twin.act(Step::on("brenna", "battle").rolling(&[8, 1]));
    assert_eq!(twin.piece("battle").get("opening"), "attacker-ambush");
    drag(&mut twin, spearmen, "2904");
    twin.act(Step::on("battle", "battle-turn"));
    twin.act(Step::on(spearmen, "battle-figures"));
    twin.act(
        Step::on(spearmen, "take-casualties")
            .answering(Some(12))
            .answering(Some(60)),
    );
    let pieces = twin.state.pieces.iter();
    let mut levies = pieces
        .filter(|it| it.property("owner") == Some("neutral") && it.property("slot") == Some("1"));
    let levy = levies.next().expect("a levy").serial().to_owned();
    twin.act(Step::on(&levy, "eliminate"));
    twin.act(Step::on(spearmen, "credit-alone"));
    twin.act(Step::on("battle", "end-battle").choosing("attacker"));
    let victor = twin.piece(spearmen);
    assert_eq!([victor.get("xp"), victor.get("casualties")], ["4", "20"]);
    twin.act(Step::on("brenna", "conquer"));
    assert_eq!(twin.piece("brenna").get("owner"), "red");

    twin.finish();
    corlud()
        .run(&twin.project, &["validate", "game.vlog", "--deny-warnings"])
        .exits(0);
}

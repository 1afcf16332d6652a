//! `liege digest`

use crate::games::table;
use crate::patrol::{self, Unit};
use crate::project::Project;
use crate::recorded::recordings;
use crate::{fair_play, logs};

fn digest(project: &Project, args: &str) -> String {
    project
        .run(format!("digest {args}").split(' '))
        .exits(0)
        .stdout
}

/// The digest of the first `count` logs of a season of Corlud.
fn season(count: usize, flags: &str) -> String {
    let logs = (1..=count).map(|it| format!(" season/turn{it}.vlog"));
    let args = format!("--module corlud.vmod{}{flags}", String::from_iter(logs));
    digest(&recordings(), &args)
}

#[track_caller]
fn has_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let found = rest.split_once(part);
        rest = found
            .unwrap_or_else(|| panic!("no {part:?} at its place in:\n{text}"))
            .1;
    }
}

#[test]
fn corlud_tells_its_battles_and_gains_in_its_own_words() {
    let text = season(3, "");
    has_in_order(
        &text,
        &[
            "Corlud at War: Year 1, Spring, Administration\nWaiting for Blue: ",
            "Since turn2.vlog:",
            "turn3.vlog · Ana (Red)",
            "Counties 2 (+1)",
            "  Battles\n  - Battle of Tikkith",
            "  Gains\n  - Tikkith passes from Neutral to Red",
            "  Losses\n",
            "  Rolls\n",
            "1d10: 1, 2, 9, 3, 10, 5",
        ],
    );
    assert!(!text.contains("levied") && !text.contains('→'), "{text}");
}

#[test]
fn a_log_that_was_played_in_english_is_told_in_spanish() {
    has_in_order(
        &season(3, " --lang es"),
        &[
            "Le toca a Azul",
            "Batalla de Tikkith: Rojo ataca con 4 y Neutral defiende con 2.",
            "Tikkith pasa de Neutral a Rojo",
        ],
    );
}

#[test]
fn it_starts_after_the_readers_last_log() {
    let files = |flags| {
        let text = season(4, flags);
        Vec::from_iter((1..=4).filter(|it| text.contains(&format!("turn{it}.vlog · "))))
    };
    assert_eq!(files(" --side Red"), [4]);
    assert_eq!(files(" --all"), [1, 2, 3, 4]);
    has_in_order(
        &season(2, " --side Red"),
        &[
            "Since turn1.vlog",
            "Orders, and what came of them",
            "Tikkith",
        ],
    );
}

#[test]
fn every_undone_roll_is_told() {
    has_in_order(
        &digest(&fair_play::games(), "dice.vlog"),
        &[
            "  Rolls\n  - Ben (Blue) · Plunder · 1d6: 5\n",
            "  Undone\n  - Step 1 · Ben (Blue) · Plunder · 1d6: 1\n",
            "Step 4",
            "Step 7",
        ],
    );
}

#[test]
fn two_saves_give_the_values_that_changed() {
    has_in_order(
        &digest(&logs::game(), "1.vsav 2.vsav"),
        &["2.vsav", "Horse (Blue): xp is now 14 (was 8)"],
    );
    let text = digest(
        &recordings(),
        "season/turn1.vlog legal.vsav --module corlud.vmod",
    );
    assert!(
        text.contains(" is now ") && !text.contains("levied"),
        "{text}"
    );
}

#[test]
fn anyones_module_gets_its_moves_arrivals_and_removals() {
    let project = table();
    let [tank, scout, spy] =
        [("Tank", 50), ("Scout", 150), ("Spy", 250)].map(|(name, x)| Unit::new(name, x, 50));
    let steps = [
        tank.moved_to(150, 150),
        tank.moved_to(350, 250),
        scout.added(),
        "-/id-Spy".to_owned(),
    ];
    let steps = steps.each_ref().map(std::slice::from_ref);
    project.write(
        "game.vlog",
        patrol::game([tank.added(), spy.added()], &steps),
    );
    has_in_order(
        &digest(&project, "game.vlog"),
        &[
            "  Moves\n  - Tank: from A1 to D3\n",
            "  Arrivals\n  - Scout: at B1\n",
            "  Removals\n  - Spy: from C1\n",
        ],
    );
}

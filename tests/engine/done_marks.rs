//! Done marks, standing choices and secret orders, in a game that has little else.

use liege_rules::Lang;

use crate::module::Module;
use crate::twin::{Step, Twin};

const DONE: &str = "done.mark";

fn couriers() -> &'static Module {
    Module::of("tests/modules/couriers")
}

fn said(twin: &mut Twin, step: Step<'_>) -> Vec<String> {
    let lines = twin.act(step).said.into_iter();
    lines.map(|it| it.get(Lang::En).to_owned()).collect()
}

#[test]
fn the_last_side_to_be_done_has_the_orders_carried_out_and_anyone_can_judge_that() {
    let mut red = Twin::start(couriers(), Lang::En, "start", "red");
    red.act(Step::button("standing.choices").choosing("pace-run"));
    let list = Step::button("standing.choices").choosing("list");
    assert_eq!(said(&mut red, list), ["Red · Pace: run"]);
    red.act(Step::on("#1", "send").answering(Some(5)));
    assert_eq!(
        said(&mut red, Step::button(DONE)),
        ["Red is done.", "Waiting for Blue <$x$>: Orders"]
    );
    let first = red.finish();

    let mut blue = Twin::resume(couriers(), Lang::Es, &first, "blue");
    blue.act(Step::on("#2", "send").answering(Some(3)));
    assert_eq!(
        said(&mut blue, Step::button(DONE).rolling(&[3, 97, 4, 96, 20]))[1..],
        [
            "Ann rolls 3 − 97 − 4 + 50, pace +10 = -38.",
            "Warning: Ann rides to column 5.",
            "Bo rolls 96 + 20 + 50 = 166.",
            "Waiting for Red: Orders",
            "Waiting for Blue <$x$>: Orders",
        ]
    );
    assert_eq!(blue.state.properties["week"], "2");
    let second = blue.finish();

    let logs = [&first, &second].map(|it| it.to_str().unwrap());
    let args = ["validate", "--format", "json", logs[0], logs[1]];
    let mut findings = couriers().run(&blue.project, &args).exits(1).findings();
    findings.retain(|it| it["rule"] != "game/hidden");
    let found = Vec::from_iter(findings.iter().map(|it| [&it["rule"], &it["side"]]));
    assert_eq!(found, [["house/too-far", "red"]], "{findings:#?}");
    let export = couriers().run(&blue.project, &["export", "--history", logs[1]]);
    let export = export.exits(0).json();
    let last = export["history"].as_array().unwrap().last().unwrap();
    assert!(last["records"].to_string().contains("3,97,4"), "{last:#}");
    assert_eq!(export["properties"]["side.red.pace"], "run");
}

#[test]
fn the_chat_warns_whoever_moves_the_tracker_by_hand() {
    let mut twin = Twin::start(couriers(), Lang::En, "start", "red");
    let next = twin.engine.vassal_text("TurnTracker.next_turn");
    twin.engine.press_starting(&next);
    let chat = twin.engine.chat().join("\n");
    assert!(chat.contains("Undo it, and press Done."), "{chat}");
}

#[test]
fn the_toolbar_shows_whose_move_it_is_in_3_7() {
    let mut twin = Twin::start(couriers(), Lang::En, "start", "red");
    let label = |twin: &mut Twin| {
        let controls = twin.engine.controls();
        let labels = crate::vassal::MenuEntry::paths(&controls)
            .into_iter()
            .flatten();
        let mut labels = labels.filter(|it| it.starts_with("Whose move"));
        labels.next().expect("the button").replace('\u{a0}', " ")
    };
    twin.act(Step::button("done.who"));
    assert_eq!(label(&mut twin), "Whose move · Red · Blue <$x$>");
    twin.act(Step::button(DONE));
    assert_eq!(label(&mut twin), "Whose move · Blue <$x$>");
}

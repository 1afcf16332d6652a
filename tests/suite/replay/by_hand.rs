//! Changes by hand.

use std::sync::LazyLock;

use liege_rules::GameData;
use liege_vassal::Archive;

use super::{Log, MARKET, Played, State, market, piece, play, set};

fn gold(amount: i32) -> impl FnOnce(&mut State) {
    move |state| set(state, "west", "gold", amount)
}

#[test]
fn a_field_may_be_changed_by_hand_unless_its_source_says_otherwise() {
    let mut log = Log::new();
    log.by_hand("red", |it| set(it, "west", "mood", 3));
    // An action with `set` is a change by hand, even of a field that has no entries of its own.
    log.by_hand("red", |it| set(it, "#1", "rested", true));
    log.by_hand("red", |it| piece(it, "#1").location = Some("0101".into()));
    assert_eq!(log.verdict(), [""; 0]);
    assert_eq!(
        log.by_hand("red", |it| set(it, "#1", "health", 12))
            .verdict(),
        ["game/by-hand: Pikes shows “Health: 12”, but what has happened in play gives 9"]
    );
}

#[test]
fn a_number_is_reported_with_its_sum_its_rule_and_its_step() {
    let mut log = Log::new();
    log.act("west", "spend", &[3]).act("west", "spend", &[2]);
    log.by_hand("blue", gold(9))
        .act("#1", "hurt", &[1, 1])
        .act("", "end-day", &[]);
    // To give it back is no second fault.
    let findings = log.by_hand("blue", gold(5)).findings();
    let [finding] = &findings[..] else {
        panic!("{findings:#?}")
    };
    assert_eq!(
        finding.message.get(super::Lang::En),
        "West shows “Gold: 9”, but the sum is: brought forward +10; Spend -3; Spend -2 = 5"
    );
    assert_eq!(
        (finding.rule.as_str(), finding.step),
        ("house/books", Some(3))
    );
    assert_eq!(finding.side.as_ref().unwrap().id, "blue");
    assert!(finding.hint.as_ref().unwrap().matches("use Spend"));
}

#[test]
fn a_slip_may_be_put_right_until_a_script_uses_it() {
    let mut log = Log::new();
    log.by_hand("red", gold(50))
        .act("east", "spend", &[1])
        .by_hand("red", gold(10));
    assert_eq!(log.verdict(), [""; 0]);
    log.by_hand("red", gold(50))
        .act("west", "spend", &[20])
        .by_hand("red", gold(-10));
    assert_eq!(
        log.verdict(),
        [
            "house/books: West shows “Gold: 50”, but what has happened in play gives 10",
            "house/overdrawn: West spends 20 of its 10"
        ]
    );
}

#[test]
fn pieces_and_the_tracker_are_judged_too() {
    let day = |day: &'static str| {
        move |state: &mut State| drop(state.properties.insert("day".into(), day.into()))
    };

    let mut log = Log::new();
    log.by_hand("red", bring).by_hand("red", delete("#9"));
    log.by_hand("red", day("2")).by_hand("red", day("1"));
    log.act("#2", "hurt", &[6, 6]).by_hand("red", delete("#2"));
    assert_eq!(log.verdict(), [""; 0]);

    log.by_hand("red", bring)
        .by_hand("red", delete("#1"))
        .by_hand("red", day("2"));
    assert_eq!(
        log.verdict(),
        [
            "game/by-hand: Pikes is brought into play by hand",
            "game/by-hand: Pikes is deleted by hand",
            "game/by-hand: the turn tracker is moved by hand"
        ]
    );
}

#[test]
fn two_saves_differ_by_hand_only_if_no_script_ran_between_them() {
    for (records, faults) in [("0", 1), ("2", 0)] {
        let mut log = Log::new();
        gold(3)(&mut log.state);
        log.state
            .properties
            .insert("liege_records.red".into(), records.into());
        log.auditor.skip_to(log.state.clone());
        assert_eq!(log.verdict().len(), faults);
    }
}

/// Brings a copy of the first unit, with the serial `#9`.
fn bring(state: &mut State) {
    let mut copy = piece(state, "#1").clone();
    copy.id = "copy".into();
    copy.properties.insert("serial", "#9");
    state.pieces.push(copy);
}

fn delete(serial: &str) -> impl FnOnce(&mut State) {
    move |state| state.pieces.retain(|it| it.serial() != serial)
}

#[test]
fn a_piece_that_a_script_has_used_cannot_be_taken_back() {
    let mut log = Log::new();
    log.by_hand("red", bring)
        .act("#9", "hurt", &[1, 1])
        .by_hand("red", delete("#9"));
    let [finding] = &log.findings()[..] else {
        panic!("one finding was due")
    };
    assert_eq!(
        (finding.rule.as_str(), finding.step),
        ("game/by-hand", Some(1))
    );
}

#[test]
fn a_piece_is_judged_as_it_was_brought_and_not_as_scripts_left_it() {
    static DATA: LazyLock<GameData> = LazyLock::new(|| {
        let project = market();
        let hook = "placed_by_hand.do = 'this.health = 9'";
        let field = "default = 9, change = true, by_hand = 'books'";
        project
            .edit("market/module.toml", "placed_by_hand = false", hook)
            .edit(
                "market/module.toml",
                "default = 9, change = \"scripts\"",
                field,
            );
        project.run(["build", "market", "--out", "."]).exits(0);
        let module = Archive::open(project.read("market.vmod")).unwrap();
        liege_referee::rule_data::read(&module)
            .unwrap()
            .unwrap()
            .data
    });
    let health = |health: i32| move |state: &mut State| set(state, "#9", "health", health);
    let verdict = |before: i32, after: i32| {
        let mut log = Log::of(&DATA, MARKET.1.clone());
        log.by_hand("red", bring)
            .by_hand("red", health(before))
            .act("#9", "hurt", &[1, 1])
            .by_hand("red", health(after));
        log.verdict()
    };
    assert_eq!(verdict(9, 7), [""; 0]);
    assert_eq!(
        verdict(12, 10),
        ["house/books: Pikes shows “Health: 12”, but what has happened in play gives 9"]
    );
    assert_eq!(
        verdict(9, 9),
        ["house/books: Pikes shows “Health: 9”, but the sum is: brought forward +9; Hurt -2 = 7"]
    );
}

#[test]
fn a_drop_that_runs_a_script_is_still_a_change_by_hand() {
    let mut log = Log::new();
    let before = log.state.clone();
    let mut brought = before.clone();
    bring(&mut brought);
    let step = Played {
        before,
        ..play(&brought, "red", "#9", "land", &[])
    };
    let [finding] = &log.receive(&step).findings()[..] else {
        panic!("one finding was due")
    };
    assert_eq!(finding.rule, "game/by-hand");
}

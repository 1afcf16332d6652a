//! Steps that crossed online, as each end's log has them.

use super::{Lang, Log, MARKET, Played, piece, play, set};

/// The log of each end, after two players took these steps at once.
fn ends(red: &[Played], blue: &[Played]) -> [Log; 2] {
    [[red, blue], [blue, red]].map(|order| {
        let mut log = Log::new();
        order.concat().iter().for_each(|step| _ = log.receive(step));
        log
    })
}

fn at_start(side: &'static str, piece: &str, action: &str, given: &[u32]) -> Played {
    play(&MARKET.1, side, piece, action, given)
}

#[test]
fn steps_that_do_not_conflict_are_replayed_as_their_players_saw_them() {
    // Each counts the units, and neither has seen the other's.
    let first = at_start("red", "west", "recruit:pikes", &[]);
    let second = play(&first.after, "red", "#1", "hurt", &[1, 1]);
    let blue = at_start("blue", "east", "recruit:bows", &[]);
    for mut log in ends(&[first, second], &[blue]) {
        assert_eq!(log.act("west", "recruit:bows", &[]).verdict(), [""; 0]);
    }
    // Two fields of one town.
    let red = at_start("red", "west", "recruit:pikes", &[]);
    for mut log in ends(&[red], &[at_start("blue", "west", "spend", &[1])]) {
        assert_eq!(log.verdict(), [""; 0]);
    }
}

#[test]
fn a_crossed_step_is_still_held_to_the_rules() {
    let red = at_start("red", "west", "recruit:pikes", &[]);
    for mut log in ends(&[red], &[at_start("blue", "east", "spend", &[11])]) {
        assert_eq!(log.verdict(), ["house/overdrawn: East spends 11 of its 10"]);
    }
}

#[test]
fn a_step_that_arrives_while_a_prompt_is_open_is_no_conflict() {
    let blue = at_start("blue", "west", "spend", &[2]);
    let mut red = play(&blue.after, "red", "west", "spend", &[3]);
    red.records[0].values["seen"] = "0".into();
    assert_eq!(Log::new().receive(&blue).receive(&red).verdict(), [""; 0]);
}

#[test]
fn a_step_may_cross_a_change_by_hand() {
    let mut log = Log::new();
    log.act("#2", "hurt", &[6, 6]);
    let red = play(&log.state, "red", "west", "recruit:pikes", &[]);
    log.by_hand("blue", |it| it.pieces.retain(|it| it.serial() != "#2"));
    assert_eq!(log.receive(&red).verdict(), [""; 0]);
}

#[test]
fn steps_that_conflict_give_one_warning_and_blame_nobody() {
    let cases: [(_, _, &[u32]); 4] = [
        (["west", "spend"], ["west", "spend"], &[4]),
        (["#1", "hurt"], ["#1", "hurt"], &[2, 2]),
        (["", "end-day"], ["", "end-day"], &[]),
        (["", "end-day"], ["east", "recruit:bows"], &[]),
    ];
    for ([piece, action], [other, other_action], given) in cases {
        let red = at_start("red", piece, action, &[1, 2]);
        let blue = at_start("blue", other, other_action, given);
        let [mut log, other_end] = ends(&[red], &[blue]);
        // The other end plays on from a position of its own.
        log.receive(&play(&other_end.state, "blue", "west", "spend", &[1]));
        for mut log in [log, other_end] {
            let mut findings = log.findings();
            findings.retain(|it| it.rule != "game/unjudged");
            let [finding] = &findings[..] else {
                panic!("{action}: {findings:#?}")
            };
            assert_eq!(
                (finding.rule.as_str(), &finding.side),
                ("game/crossed-steps", &None)
            );
            let message = finding.message.get(Lang::En);
            let names = ["Steps 1 (“", ") and 2 (“", "Red", "Blue"];
            assert!(names.iter().all(|it| message.contains(it)), "{message}");
            assert!(
                finding
                    .hint
                    .as_ref()
                    .unwrap()
                    .get(Lang::En)
                    .contains("Synchronize")
            );
        }
    }
}

#[test]
fn the_game_that_the_players_agree_on_is_taken_on_trust_and_then_judged() {
    let [red, blue] =
        [("red", 1), ("blue", 4)].map(|(side, cost)| at_start(side, "west", "spend", &[cost]));
    let [mut log, other_end] = ends(&[red], &[blue]);
    log.state = other_end.state;
    piece(&mut log.state, "#1").location = Some("0101".into());
    assert!(
        log.auditor
            .skip_to(log.state.clone())
            .unwrap()
            .follows_conflict
    );
    assert_eq!(log.verdict().len(), 1);
    log.forge("west", "spend", &[1], |it| {
        set(&mut it.after, "west", "gold", 99)
    });
    assert!(log.verdict()[0].starts_with("house/books"));
}

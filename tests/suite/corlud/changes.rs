//! The rules about what changes, and how the audit treats slips, lasting faults and gaps.

pub mod agents;
pub mod armies;
pub mod counties;
pub mod realms;

use liege_rules::Lang;

use super::play::{HOME, PURSE, TOWN, start, summary};

#[test]
fn a_slip_put_right_within_the_phase_is_no_fault() {
    let mut play = start();
    let spears = play.during("armies").spears();
    play.wind("phase", "county-state");
    play.wind("phase", "armies");
    play.set(PURSE, "gold", 500);
    play.set(HOME, "castle", true);
    play.drag(&[&spears], "gorzug");
    play.menu(&spears, "eliminate", "");
    play.set(PURSE, "gold", 115);
    play.set(HOME, "castle", false);
    play.drag(&[&spears], HOME);
    play.end_phases(3).is_clean();
}

#[test]
fn a_value_borrowed_for_one_action_is_found_out() {
    let mut play = start();
    play.during("administration")
        .given(TOWN, &[("owner", "red"), ("state", "revolt")]);
    play.set(TOWN, "state", "calm");
    play.menu(TOWN, "collect", "");
    play.set(TOWN, "state", "revolt");
    assert_eq!(
        summary(&play.auditor.finish()),
        [
            "Error corlud/wrong-state: Aldemar shows “State: Calm”, but what has happened in play gives Revolt",
            "Error corlud/wrong-tax: Aldemar pays taxes, but its state is Revolt"
        ]
    );
}

#[test]
fn a_lasting_fault_is_reported_once_with_its_step_turn_and_side() {
    let mut play = start();
    play.end_phases(1).player = "blue".into();
    play.set("treasury-blue", "gold", 220);
    play.player = "red".into();
    play.end_phases(5);
    // Nor is it a second fault to give the gold back.
    play.set(
        "treasury-blue",
        "gold",
        play.number("treasury-blue", "gold") - 100,
    );
    let findings = play.end_phases(1).auditor.finish();
    let [finding] = &findings[..] else {
        panic!("{:#?}", summary(&findings))
    };
    assert_eq!(finding.step, Some(2));
    assert_eq!(finding.side.as_ref().unwrap().id, "blue");
    assert!(
        finding
            .turn
            .as_ref()
            .unwrap()
            .name
            .get(Lang::En)
            .contains("Orders")
    );
}

#[test]
fn a_fault_is_reported_with_the_file_that_has_it() {
    let mut play = start();
    play.set(PURSE, "gold", 116);
    play.auditor.check_state();
    assert_eq!(play.auditor.take().len(), 1);
    play.end_phases(1).is_clean();
}

#[test]
fn two_saves_of_one_phase_are_judged_as_changes_by_hand() {
    let mut play = start();
    play.unlogged(|play| play.set(PURSE, "gold", 116));
    let rules: Vec<_> = play
        .auditor
        .finish()
        .into_iter()
        .map(|it| it.rule)
        .collect();
    assert_eq!(rules, ["corlud/unbalanced-gold"]);
}

#[test]
fn anything_may_be_set_by_hand_until_a_realm_is_founded() {
    let mut play = start();
    for purse in [PURSE, "treasury-blue"] {
        play.given(purse, &[("standing", "absent")]);
    }
    play.set(TOWN, "owner", "red");
    play.set(PURSE, "gold", 500);
    play.set(PURSE, "standing", "playing");
    play.end_phases(6).is_clean();
}

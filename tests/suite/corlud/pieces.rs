//! The rules that any piece must keep.

use super::trial::{self, Cases, Trial};

pub const CASES: Cases = &[
    ("unknown-piece", unknown_piece),
    ("invalid-value", invalid_value),
    ("out-of-range", out_of_range),
    ("altered-piece", altered_piece),
    ("misplaced-piece", misplaced_piece),
    ("marker-count", marker_count),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    trial::on_state(CASES);
}

fn unknown_piece(trial: &mut Trial) {
    trial.legal(|game| _ = game.add("elf-archers"));
    trial
        .error(|game| _ = game.add("elf-archers").set("id", "dragon"))
        .says("Elf Archers (Red) in Valmarca")
        .says("`dragon`");
    // Red's leader needs this unit, and the garrison needs this county: neither is blamed for them.
    trial.error(|game| _ = game.piece("human-archers").set("kind", "cultures"));
    trial.error(|game| _ = game.piece("valmarca").unset("kind"));
}

fn invalid_value(trial: &mut Trial) {
    trial.legal(|game| _ = game.piece("human-archers").set("xp", " 2 ").unset("cost"));
    trial
        .error(|game| _ = game.piece("human-archers").set("xp", "many"))
        .expects("a whole number", "`many`")
        .blames(1, "Valmarca");
    trial
        .error(|game| _ = game.piece("human-archers").set("xp", "9".repeat(30)))
        .says("more digits");
    trial
        .error(|game| _ = game.piece("human-archers").unset("morale"))
        .says("`morale` has no value");
    trial
        .error(|game| _ = game.garrison("red").set("garrison", "yes"))
        .expects("`true` or `false`", "`yes`");
    trial
        .error(|game| _ = game.piece("valmarca").set("density", "Densa"))
        .expects("`sparse`, `moderate` or `dense`", "`Densa`");

    trial.legal(|game| {
        _ = game
            .state
            .properties
            .insert("season".into(), "Invierno".into())
    });
    trial.error(|game| {
        _ = game
            .state
            .properties
            .insert("season".into(), "monsoon".into())
    });
    trial.error(|game| _ = game.state.properties.insert("year".into(), "0".into()));
}

fn out_of_range(trial: &mut Trial) {
    trial.legal(|game| {
        _ = game
            .piece("human-archers")
            .set("casualties", 99)
            .set("morale", 15)
    });
    trial.legal(|game| _ = game.piece("treasury-red").set("gold", 0));
    trial
        .error(|game| _ = game.piece("human-archers").set("casualties", 101))
        .expects("at most 100", "101")
        .is_certain();
    trial
        .error(|game| _ = game.piece("human-archers").set("xp", 0))
        .expects("at least 1", "0");
    trial
        .error(|game| _ = game.piece("human-archers").set("morale", -1))
        .is_certain();
    trial
        .error(|game| _ = game.piece("human-archers").set("morale", 16))
        .says("provisional figure");
    trial
        .error(|game| _ = game.piece("orc-explorer").set("subversion_xp", 0))
        .blames(1, "Gorzug");
    trial
        .error(|game| _ = game.piece("treasury-red").set("gold", i32::MIN))
        .says("Red Treasury");
}

fn altered_piece(trial: &mut Trial) {
    trial.legal(|game| _ = game.piece("brenna").set("culture", "orc"));
    trial
        .warning(|game| _ = game.piece("brenna").set("terrain", "plains"))
        .expects("`forest`", "`plains`");
    trial.warning(|game| _ = game.piece("human-archers").set("cost", 1));
}

fn misplaced_piece(trial: &mut Trial) {
    trial.legal(|game| _ = game.piece("human-archers").on(None, Some("caer ithel")));
    trial.legal(|game| {
        _ = game
            .piece("human-archers")
            .on(Some("Campo de batalla"), Some("offboard"))
    });
    trial.warning(|game| _ = game.piece("human-archers").at("offboard"));
    trial.warning(|game| _ = game.piece("human-archers").on(None, None));
    trial.warning(|game| _ = game.piece("human-archers").at("Red Treasury"));
    trial
        .error(|game| _ = game.piece("human-archers").at("Atlantis"))
        .blames(1, "Atlantis");
    trial.error(|game| _ = game.piece("human-archers").in_hex("Valmarca"));
    trial
        .error(|game| _ = game.piece("human-archers").on(Some("Moon"), None))
        .expects("Corlud or Battlefield", "`Moon`");
    trial
        .error(|game| _ = game.piece("brenna").at("Aldemar"))
        .expects("Brenna", "`Aldemar`");
}

fn marker_count(trial: &mut Trial) {
    trial.legal(|_| {});
    trial
        .warning(|game| game.remove("brenna"))
        .says("no marker for Brenna");
    trial
        .error(|game| _ = game.add("brenna").set("owner", "blue").at("Brenna"))
        .blames(2, "Brenna");
}

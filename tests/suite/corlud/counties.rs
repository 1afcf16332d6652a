//! The rules on counties, homes and garrisons.

use super::game::Game;
use super::trial::{self, Cases, Trial};

pub const CASES: Cases = &[
    ("density-cap", density_cap),
    ("duplicate-work", duplicate_work),
    ("work-time", work_time),
    ("home-county", home_county),
    ("garrison", garrison),
];

#[test]
fn each_rule_tells_legal_from_illegal() {
    trial::on_state(CASES);
}

fn density_cap(trial: &mut Trial) {
    trial.legal(|game| _ = game.piece("keiros").set("density", "dense"));
    trial.legal(|game| {
        _ = game
            .piece("aldemar")
            .set("culture", "dwarf")
            .set("density", "moderate")
    });
    for culture in ["dwarf", "elf", "troll"] {
        trial
            .error(|game| _ = game.piece("aldemar").set("culture", culture))
            .expects("at most Moderate", "Dense")
            .blames(1, "Aldemar")
            .is_certain();
    }
    trial
        .error(|game| _ = game.piece("grimdal").set("density", "dense"))
        .says("Grimdal tiene población Densa, pero en un condado de Enanos");
}

fn build(game: &mut Game, county: &str, work: &str, turns: i32) {
    game.piece(county)
        .set("building", work)
        .set("turns_left", turns);
}

fn duplicate_work(trial: &mut Trial) {
    let with_tower = |work| {
        move |game: &mut Game| {
            game.piece("valmarca").set("tower", true);
            build(game, "valmarca", work, 1);
        }
    };
    trial.legal(with_tower("castle"));
    trial
        .error(with_tower("tower"))
        .says("Tower")
        .says("our reading")
        .blames(1, "Valmarca");
}

fn work_time(trial: &mut Trial) {
    for (county, work, turns) in [
        ("brenna", "road", 8),    // sparse human forest
        ("grimdal", "road", 4),   // moderate dwarf mountain
        ("urgrash", "smithy", 1), // dense orc
        ("brenna", "castle", 10), // terrain slows only roads
    ] {
        trial.legal(|game| build(game, county, work, turns));
        trial
            .error(|game| build(game, county, work, turns + 1))
            .says(&format!("takes {turns} turn"));
    }
    trial
        .error(|game| build(game, "brenna", "road", i32::MAX))
        .is_certain();
    trial
        .error(|game| build(game, "grimdal", "road", 5))
        .expects("at most 4 turns", "5 turns")
        .says("our reading");
    trial.warning(|game| build(game, "urgrash", "smithy", 0));
    trial.warning(|game| build(game, "urgrash", "", 2));
}

fn home_county(trial: &mut Trial) {
    trial.warning(|game| _ = game.piece("brenna").set("home", "neutral"));
    trial.legal(|game| {
        game.piece("gorzug").set("owner", "red");
        game.garrison("blue").eliminate();
    });
    trial
        .error(|game| _ = game.piece("brenna").set("home", "red"))
        .says("Valmarca and Brenna");
    trial
        .warning(|game| _ = game.piece("brenna").set("owner", "green"))
        .says("Green holds Brenna");
    trial
        .warning(|game| _ = game.piece("treasury-red").set("culture", "elf"))
        .expects("Elves", "Humans");
}

fn replace_garrison(game: &mut Game, unit: &str) {
    game.garrison("red").eliminate();
    game.add(unit)
        .set("garrison", true)
        .set("xp", 16)
        .set("level", "veteran");
}

fn garrison(trial: &mut Trial) {
    trial.legal(|game| _ = game.garrison("red").in_hex("0101"));
    trial.legal(|game| _ = game.garrison("red").eliminate());
    trial
        .error(|game| _ = game.garrison("red").at("Brenna"))
        .expects("Valmarca", "Brenna")
        .blames(1, "Brenna");
    trial
        .error(|game| _ = game.piece("valmarca").set("owner", "blue"))
        .says("Blue holds Valmarca");
    trial
        .error(|game| _ = game.add("human-militia").set("garrison", true))
        .says("Red has 2 garrisons");
    trial
        .error(|game| _ = game.garrison("red").set("xp", 17))
        .expects("16", "17")
        .says("our reading");
    trial
        .error(|game| _ = game.garrison("red").set("xp", 1).set("level", "novice"))
        .is_certain();
    trial
        .error(|game| {
            _ = game
                .add("human-militia")
                .set("owner", "green")
                .set("garrison", true)
                .set("xp", 16)
                .set("level", "veteran")
        })
        .says("no home county");
    trial
        .warning(|game| _ = game.garrison("red").set("garrison", false))
        .blames(1, "Valmarca");

    trial.legal(|game| replace_garrison(game, "human-archers"));
    trial
        .error(|game| replace_garrison(game, "elf-archers"))
        .expects("Humans", "Elves");

    let war_trolls_in = |density| {
        move |game: &mut Game| {
            game.piece("treasury-red").set("culture", "troll");
            game.piece("valmarca")
                .set("culture", "troll")
                .set("density", density);
            replace_garrison(game, "troll-war-trolls");
        }
    };
    trial.legal(war_trolls_in("moderate"));
    trial.error(war_trolls_in("sparse"));
}

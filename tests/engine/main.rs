//! Tests that play modules in the real Vassal engine. Start them with `tests/engine/run`.

#![allow(
    clippy::unwrap_used,
    reason = "a helper that panics fails its test, as it should"
)]

mod alarms;
mod any_module;
mod areas;
mod battles;
mod campaign;
mod cards;
mod combate;
mod confrontation;
mod corlud_campaign;
mod counters;
mod done_marks;
mod email;
mod existing;
mod expressions;
#[path = "../suite/fair_games.rs"]
mod fair_games;
mod fair_play;
mod games;
mod go;
mod grids;
mod hexes;
mod hexwar;
mod import;
#[path = "../suite/leaks.rs"]
mod leaks;
mod lint;
mod lists;
mod logs;
mod long_logs;
mod module;
mod mouse;
mod online;
mod opening;
mod own_art;
mod own_games;
#[allow(dead_code, reason = "shared with the suite, which uses the rest")]
#[path = "../suite/patrol.rs"]
mod patrol;
mod pictures;
mod poniente;
mod privacy;
#[allow(dead_code, reason = "shared with the suite, which uses the rest")]
#[path = "../suite/project.rs"]
mod project;
mod refresh;
#[path = "../suite/relay.rs"]
mod relay;
mod released;
mod renaming;
#[allow(dead_code, reason = "shared with the suite, which uses the rest")]
#[path = "../suite/sample.rs"]
mod sample;
#[path = "../suite/save_text.rs"]
mod save_text;
mod script_limits;
mod scripts;
mod seats;
#[path = "../suite/seen.rs"]
mod seen;
mod skirmish;
mod source;
mod speed;
mod starter;
mod tour;
mod traits;
#[path = "../suite/tutorial.rs"]
mod tutorial;
mod twin;
mod two_crowns;
mod updates;
mod upgrade;
mod vassal;
mod wizard;

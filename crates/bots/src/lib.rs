//! Seeded random bots that play a module's scripts with no Vassal, and report what goes wrong.
//!
//! A `scenario` gives the first position and the maps. In a `game`, the `bot` proposes one `step` after
//! another, and the `table` plays those that the module does not warn of. `invariants` looks for a
//! `fault` in each, and the `report` turns the faults of all the games into findings.

mod bot;
mod chance;
mod error;
mod fault;
mod game;
mod invariants;
mod report;
mod scenario;
mod step;
mod table;

use std::sync::Arc;

use liege_referee::{LoadedModule, rule_data};
use liege_rules::Ruleset;
use liege_rules::script::Program;
use rayon::prelude::*;

pub use error::Error;
pub use report::Report;

use game::Game;
use scenario::Scenario;

/// What to play.
#[derive(Clone, Debug)]
pub struct Options {
    /// The seed of each scenario's first game. Each further game takes the next number.
    pub seed: u64,
    /// How many games of each scenario to play.
    pub games: u32,
    /// The number of steps after which a game stops, once its turn moves on.
    pub steps: u32,
    /// The id of the only scenario to play.
    pub scenario: Option<String>,
    /// Whether to keep every step and chat line.
    pub keeps_transcript: bool,
}

/// Lets the bots play a module. The same module and options always give the same report.
pub fn simulate(module: LoadedModule, options: &Options) -> Result<Report, Error> {
    let module = Arc::new(module);
    let rules = rule_data::read(module.module.archive())?.ok_or(Error::Foreign)?;
    let ruleset = match &rules.ruleset {
        Some(id) => liege_games::ruleset(&id.name).ok_or(Error::Ruleset(id.name.clone()))?,
        None => Ruleset::HOUSE,
    };
    let (data, program) = (&rules.data, Program::new(&rules.data)?);
    let scenarios = Scenario::all(&module, data, options.scenario.as_deref())?;
    let mut report = report::Builder::new(data, options);
    for scenario in &scenarios {
        let games = (0..options.games).into_par_iter().map(|nth| {
            let seed = options.seed.wrapping_add(nth.into());
            Game::new(&program, ruleset, scenario, seed, options).play()
        });
        for game in games.collect::<Vec<_>>() {
            report.add(&scenario.id, game);
        }
    }
    Ok(report.finish())
}

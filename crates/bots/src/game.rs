//! One game, from its scenario until it ends, sticks or has run long enough.
//!
//! Random bots can fail to find a legal way on where a person would not. So before they call a position
//! a dead end, they also play the steps that the module warns of.

use std::collections::{HashSet, VecDeque};

use indexmap::IndexMap;
use liege_rules::script::Program;
use liege_rules::{Ruleset, Text, Turn};

use crate::Options;
use crate::bot::Bot;
use crate::chance::Chance;
use crate::fault::{Fault, key_of};
use crate::scenario::Scenario;
use crate::step::Step;
use crate::table::{Attempt, Table};

/// The records with which a script says that the game is over.
const LAST_RECORDS: [&str; 2] = ["game_over", "win"];
/// The tries without progress after which the bots end the turn in spite of warnings.
const PATIENCE: u32 = 500;
/// The tries without progress after which they heed no warning at all.
const DESPAIR: u32 = 1000;
/// The tries without progress that make a dead end.
const DEAD_END: u32 = 3000;
/// The tries that follow the end of a game, for the scripts that tidy up.
const EPILOGUE: u32 = 40;
/// How many steps a finding shows.
const TRAIL: usize = 5;

/// What happened in one game.
#[derive(Default)]
pub struct Played<'d> {
    pub seed: u64,
    pub steps: usize,
    /// How many times the turn tracker moved.
    pub turns: usize,
    pub has_ended: bool,
    /// Whether the bots played a step in spite of a warning.
    pub has_insisted: bool,
    /// The first sighting of each fault, by its cause.
    pub sightings: IndexMap<String, Sighting<'d>>,
    /// The keys of the actions that were used.
    pub used: HashSet<String>,
    /// The first objection to each action, by its key.
    pub objections: IndexMap<String, Text>,
    pub transcript: Vec<Text>,
}

/// A fault, and how the bots came to it.
pub struct Sighting<'d> {
    pub fault: Fault<'d>,
    pub turn: Option<Turn>,
    /// The number of the last step of `trail`.
    pub step: usize,
    /// The last steps that changed the game, and then the one at fault.
    pub trail: Vec<Text>,
}

/// A game that is being played.
pub struct Game<'d> {
    options: &'d Options,
    table: Table<'d>,
    bot: Bot<'d>,
    played: Played<'d>,
    turn: Option<Turn>,
    /// The last steps that changed the game, each with its number.
    trail: VecDeque<(usize, Text)>,
    /// The tries since the turn moved or, in a game with no tracker, since a script ran.
    stalled: u32,
}

impl<'d> Game<'d> {
    pub fn new(
        program: &'d Program<'d>,
        rules: &'d Ruleset,
        scenario: &'d Scenario<'d>,
        seed: u64,
        options: &'d Options,
    ) -> Self {
        let mut chance = Chance::new(seed);
        Self {
            options,
            table: Table::new(program, rules, scenario, chance.fork()),
            bot: Bot::new(scenario.data, program, chance),
            played: Played {
                seed,
                ..Played::default()
            },
            turn: Turn::of(scenario.data, &scenario.start),
            trail: VecDeque::new(),
            stalled: 0,
        }
    }

    pub fn play(mut self) -> Played<'d> {
        while !self.played.has_ended {
            let has_run_enough = self.played.steps >= self.options.steps as usize;
            if has_run_enough && self.stalled == 0 || !self.try_a_step() {
                return self.played;
            }
            if self.stalled == DEAD_END {
                self.report_dead_end();
                return self.played;
            }
        }
        self.stalled = 0;
        for _ in 0..EPILOGUE {
            if !self.try_a_step() {
                break;
            }
        }
        self.played
    }

    /// Tries one step, and says whether the game can go on: it cannot once a script has failed.
    fn try_a_step(&mut self) -> bool {
        self.stalled += 1;
        if self.stalled.is_multiple_of(PATIENCE / 5) {
            self.bot.forget_drags();
        }
        let Some(step) = self.bot.propose(&mut self.table) else {
            return true;
        };
        let insists =
            self.stalled > DESPAIR || self.stalled > PATIENCE && self.bot.is_closer(&step);
        let mut attempt = self.table.attempt(&step, insists);
        let has_failed = (attempt.faults.iter()).any(|it| matches!(it, Fault::Failed(..)));
        for action in &attempt.actions {
            if attempt.is_played || has_failed {
                self.played.used.insert(key_of(action));
            } else if let Some(why) = &attempt.objection {
                let entry = self.played.objections.entry(key_of(action));
                entry.or_insert_with(|| why.clone());
            }
        }
        if attempt.is_played || has_failed {
            self.played.steps += 1;
            self.played.has_insisted |= attempt.is_played && attempt.objection.is_some();
            self.write_down(&attempt);
            for fault in std::mem::take(&mut attempt.faults) {
                self.report(fault, &attempt.description);
            }
        }
        if attempt.is_played {
            self.follow(&step, attempt);
        }
        !has_failed
    }

    /// Takes note of what a step has done to the game.
    fn follow(&mut self, step: &Step<'d>, attempt: Attempt<'d>) {
        self.bot.note(step);
        let turn = Turn::of(self.table.scenario.data, &self.table.state);
        let is_new_turn = turn != self.turn;
        if is_new_turn || turn.is_none() && !attempt.actions.is_empty() {
            self.stalled = 0;
        }
        if is_new_turn {
            self.played.turns += 1;
            self.bot.begin_turn();
        }
        self.turn = turn;
        let mut records = attempt.records.iter();
        self.played.has_ended |= records.any(|it| LAST_RECORDS.contains(&it.what.as_str()));
        // Once the game has stalled, the steps that led there matter more than the bots' struggles.
        if (is_new_turn || attempt.changes_pieces) && self.stalled <= PATIENCE {
            (self.trail).push_back((self.played.steps, attempt.description));
            if self.trail.len() > TRAIL {
                self.trail.pop_front();
            }
        }
    }

    fn write_down(&mut self, attempt: &Attempt<'d>) {
        if self.options.keeps_transcript {
            let (number, step) = (self.played.steps, &attempt.description);
            let step = Text::each(|lang| format!("{number}. {}", step.get(lang)));
            let said = attempt.said.iter();
            let said = said.map(|line| Text::each(|lang| format!("    {}", line.get(lang))));
            self.played
                .transcript
                .extend([step].into_iter().chain(said));
        }
    }

    fn report(&mut self, fault: Fault<'d>, step: &Text) {
        // After a step that was warned of, the module cannot be blamed for the state of the game.
        let is_about_state = matches!(fault, Fault::OutOfRange(..) | Fault::BrokenPosition(..));
        if !(is_about_state && self.played.has_insisted) {
            let skipped = usize::from(self.trail.len() == TRAIL);
            let earlier = self.trail.iter().skip(skipped).map(|(_, it)| it);
            let trail = earlier.chain([step]).cloned().collect();
            self.sight(fault, self.played.steps, trail);
        }
    }

    fn report_dead_end(&mut self) {
        let has_scripts = !self.table.scenario.data.scripts.actions.is_empty();
        let fault = match self.turn {
            Some(_) if self.bot.scripts_advance => Fault::StuckTurn(DEAD_END),
            None if has_scripts => Fault::NothingOnOffer(DEAD_END),
            _ => return,
        };
        let step = self.trail.back().map_or(0, |(number, _)| *number);
        let trail = self.trail.drain(..).map(|(_, it)| it).collect();
        self.sight(fault, step, trail);
    }

    fn sight(&mut self, fault: Fault<'d>, step: usize, trail: Vec<Text>) {
        let sighting = self.played.sightings.entry(fault.cause());
        sighting.or_insert(Sighting {
            fault,
            turn: self.turn.clone(),
            step,
            trail,
        });
    }
}

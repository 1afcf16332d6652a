//! The findings and the totals of all the games of a module.

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_rules::{Finding, GameData, Severity, Text, is_internal, say};

use crate::Options;
use crate::fault::{self, key_of};
use crate::game::{Played, Sighting};

/// What the bots found in a module.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The first sighting of each fault, and then a note for each action that was never used.
    pub findings: Vec<Finding>,
    /// How much was played, in one line.
    pub summary: Text,
    /// Every step and chat line, if [`Options::keeps_transcript`] is set.
    pub transcript: Vec<Text>,
}

/// A report to which games are being added.
pub struct Builder<'d> {
    data: &'d GameData,
    options: &'d Options,
    /// A finding for each cause.
    findings: IndexMap<String, Finding>,
    used: HashSet<String>,
    objections: IndexMap<String, Text>,
    transcript: Vec<Text>,
    totals: Totals,
}

#[derive(Default)]
struct Totals {
    games: usize,
    ended: usize,
    /// The games in which the bots played a step in spite of a warning.
    forced: usize,
    steps: usize,
    turns: usize,
}

impl<'d> Builder<'d> {
    pub fn new(data: &'d GameData, options: &'d Options) -> Self {
        Self {
            data,
            options,
            findings: IndexMap::new(),
            used: HashSet::new(),
            objections: IndexMap::new(),
            transcript: Vec::new(),
            totals: Totals::default(),
        }
    }

    pub fn add(&mut self, scenario: &str, game: Played<'_>) {
        let seed = game.seed;
        let title = say!(
            "scenario `{scenario}`, seed {seed}",
            "escenario `{scenario}`, semilla {seed}"
        );
        for (cause, sighting) in game.sightings {
            let entry = self.findings.entry(cause);
            entry.or_insert_with(|| finding(self.data, &title, sighting));
        }
        if self.options.keeps_transcript {
            self.transcript.push(title);
            self.transcript.extend(game.transcript);
        }
        self.used.extend(game.used);
        for (action, why) in game.objections {
            self.objections.entry(action).or_insert(why);
        }
        let totals = &mut self.totals;
        totals.games += 1;
        totals.ended += usize::from(game.has_ended);
        totals.forced += usize::from(game.has_insisted);
        totals.steps += game.steps;
        totals.turns += game.turns;
    }

    pub fn finish(self) -> Report {
        let actions = self.data.scripts.actions.iter();
        let actions = Vec::from_iter(actions.filter(|it| !is_internal(&it.id)));
        let unused = actions.iter().filter(|it| !self.used.contains(&key_of(it)));
        let notes = unused.map(|it| fault::unreached(it, self.objections.get(&key_of(it))));
        let is_cut_short = self
            .findings
            .values()
            .any(|it| it.severity == Severity::Error);
        let notes = notes.map(|note| match is_cut_short {
            true => note.hint(say!(
                "an error ends a game early, so mend the errors first",
                "un error acaba antes la partida, así que corrige primero los errores"
            )),
            false => note,
        });
        let notes = Vec::from_iter(notes);
        let (all, used) = (actions.len(), actions.len() - notes.len());
        let Totals {
            games,
            ended,
            forced,
            steps,
            turns,
        } = self.totals;
        Report {
            findings: self.findings.into_values().chain(notes).collect(),
            summary: say!(
                "games {games} (ended {ended}, forced past a warning {forced}), steps {steps}, moves of the turn {turns}, actions used {used} of {all}",
                "partidas {games} (terminadas {ended}, forzadas pese a un aviso {forced}), pasos {steps}, avances del turno {turns}, acciones usadas {used} de {all}"
            ),
            transcript: self.transcript,
        }
    }
}

/// The finding for a fault in the game with this `title`.
fn finding(data: &GameData, title: &Text, sighting: Sighting<'_>) -> Finding {
    let steps = Text::each(|lang| {
        let steps = Vec::from_iter(sighting.trail.iter().map(|it| it.get(lang)));
        steps.join("; ")
    });
    let mut finding = sighting.fault.finding(data);
    finding.found = Some(match sighting.trail.is_empty() {
        true => say!(
            "in {title}, from the start",
            "en el {title}, desde el principio",
            title = title
        ),
        false => say!(
            "in {title}, after: {steps}",
            "en el {title}, tras: {steps}",
            title = title,
            steps = steps
        ),
    });
    (finding.step, finding.turn) = (Some(sighting.step).filter(|&it| it > 0), sighting.turn);
    finding
}

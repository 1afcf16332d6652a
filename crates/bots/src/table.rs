//! A game in progress, which plays the steps that the module has nothing against.
//!
//! A step's scripts are first rehearsed, which shows every `warn`. The step is then played on a copy of
//! the game and shown to an auditor, which knows the rules about moves and changes by hand.

use liege_rules::audit::StateCheck;
use liege_rules::auditor::Auditor;
use liege_rules::script::{ActionSource, Call, Host, Program, Remembered};
use liege_rules::{Finding, Lang, Piece, Record, Ruleset, Severity, State, Text};

use crate::chance::Chance;
use crate::fault::Fault;
use crate::invariants;
use crate::scenario::Scenario;
use crate::step::{Deed, Step};

/// A game in progress.
pub struct Table<'d> {
    pub program: &'d Program<'d>,
    pub scenario: &'d Scenario<'d>,
    pub state: State,
    remembered: Remembered,
    auditor: Auditor<'d>,
    check_position: StateCheck<'d>,
    /// The warnings and errors about the present position.
    broken: Vec<Finding>,
    dice: Chance,
}

/// What came of a try.
#[derive(Default)]
pub struct Attempt<'d> {
    /// Whether the step was played, and not dropped.
    pub is_played: bool,
    /// The step in words, if it was played or has a fault.
    pub description: Text,
    /// The actions that it set off.
    pub actions: Vec<&'d ActionSource>,
    /// The module's first reason against it.
    pub objection: Option<Text>,
    pub faults: Vec<Fault<'d>>,
    pub records: Vec<Record>,
    pub said: Vec<Text>,
    /// Whether it changed any piece.
    pub changes_pieces: bool,
}

/// The player of one try, who rolls its dice and types its answers.
#[derive(Clone)]
struct Player<'d> {
    scenario: &'d Scenario<'d>,
    chance: Chance,
    answers: Vec<Option<i32>>,
}

impl Host for Player<'_> {
    fn die(&mut self, sides: u32) -> u32 {
        let sides = i32::try_from(sides).unwrap_or(i32::MAX);
        self.chance.between(1, sides).cast_unsigned()
    }

    /// Mostly a small number. A question gives no range, so none is negative or huge.
    fn answer(&mut self, _: &Text) -> Option<i32> {
        let answer = match self.chance.between(1, 20) {
            1 => None,
            2..=15 => Some(self.chance.between(1, 6)),
            _ => Some(self.chance.between(0, 20)),
        };
        *self.answers.push_mut(answer)
    }

    fn locate(&mut self, piece: &mut Piece) {
        self.scenario.locate(piece);
    }
}

/// A try that is being played on a copy of the game.
struct Trial<'d> {
    attempt: Attempt<'d>,
    state: State,
    player: Player<'d>,
    remembered: Remembered,
    /// Whether a script gave any `warn`, even as a note.
    has_warned: bool,
}

impl<'d> Table<'d> {
    pub fn new(
        program: &'d Program<'d>,
        rules: &'d Ruleset,
        scenario: &'d Scenario<'d>,
        dice: Chance,
    ) -> Self {
        let (data, state) = (scenario.data, scenario.start.clone());
        let check_position = rules.prepare_state_check(data);
        Self {
            program,
            scenario,
            remembered: Remembered::default(),
            auditor: Auditor::new(data, Some(rules), state.clone()),
            broken: serious(check_position(&state)),
            check_position,
            state,
            dice,
        }
    }

    /// Whether an entry is on offer. One whose `when` fails is, so that a try of it shows the fault.
    pub fn offers(&mut self, call: Call<'_>) -> bool {
        let mut player = self.player();
        self.program.offers(call, &mut self.state, &mut player) != Ok(false)
    }

    /// Tries a step. One that the module objects to is played only if the bot `insists`.
    pub fn attempt(&mut self, step: &Step<'d>, insists: bool) -> Attempt<'d> {
        let mut trial = Trial {
            attempt: Attempt::default(),
            state: self.state.clone(),
            player: self.player(),
            remembered: Remembered::default(),
            has_warned: false,
        };
        let has_run = self.run(step, &mut trial, insists).is_some();
        let broken = has_run.then(|| self.judge(step, &mut trial, insists));
        let mut attempt = trial.attempt;
        attempt.is_played = has_run && (insists || attempt.objection.is_none());
        if attempt.is_played || !attempt.faults.is_empty() {
            let answers = &trial.player.answers;
            attempt.description = step.describe(self.scenario.data, &self.state, answers);
        }
        if let Some(broken) = broken.filter(|_| attempt.is_played) {
            attempt.changes_pieces = trial.state.pieces != self.state.pieces;
            (self.state, self.broken) = (trial.state, broken);
            self.remembered.keep(trial.remembered);
        }
        attempt
    }

    fn player(&mut self) -> Player<'d> {
        Player {
            scenario: self.scenario,
            chance: self.dice.fork(),
            answers: Vec::new(),
        }
    }

    /// Makes the step's change by hand, and runs its scripts. `None` if it cannot be played.
    fn run(&self, step: &Step<'d>, trial: &mut Trial<'d>, insists: bool) -> Option<()> {
        let (state, side) = (&mut trial.state, step.side);
        let dropped = match &step.deed {
            Deed::Use {
                action,
                piece,
                choice,
            } => return self.run_action(action, [piece, choice, side], trial, insists),
            Deed::MoveTracker => {
                self.program.advance_by_hand(state);
                return Some(());
            }
            Deed::Set {
                piece,
                field,
                value,
            } => {
                let piece = state.pieces.iter_mut().find(|it| it.serial() == piece)?;
                piece.properties.insert(field, value);
                return Some(());
            }
            Deed::Drag { piece, to } => {
                let piece = state.pieces.iter_mut().find(|it| it.serial() == piece)?;
                self.scenario.put(piece, to);
                piece
            }
            Deed::Bring { kind, row, to } => {
                let properties = &mut state.properties;
                let mut piece = (self.program).piece_from_palette(kind, row, side, properties)?;
                let table = &self.scenario.data.tables[*kind];
                let own = table.side_field().filter(|it| table.fields[*it].changes);
                let own = own.filter(|_| !side.is_empty());
                (piece.properties).extend(own.map(|field| (field.to_owned(), side.to_owned())));
                self.scenario.put(&mut piece, to);
                state.pieces.push_mut(piece)
            }
        };
        let (serial, kind) = (dropped.serial().to_owned(), dropped.kind());
        let actions = self.scenario.data.scripts.actions.iter();
        let actions = actions.filter(|it| it.on_drop && it.kind.as_deref() == kind);
        for action in Vec::from_iter(actions) {
            // An earlier script may have removed the piece.
            if trial.state.pieces.iter().any(|it| it.serial() == serial) {
                self.run_action(action, [&serial, "", side], trial, insists)?;
            }
        }
        Some(())
    }

    /// Runs an action if it is on offer. `None` if it fails, or is dropped for a warning.
    fn run_action(
        &self,
        action: &'d ActionSource,
        [piece, choice, player]: [&str; 3],
        trial: &mut Trial<'d>,
        insists: bool,
    ) -> Option<()> {
        let call = Call {
            action: &action.id,
            piece,
            choice,
            player,
        };
        let (program, state, attempt) = (self.program, &mut trial.state, &mut trial.attempt);
        // The copy rolls and types what the player then will.
        let mut double = trial.player.clone();
        let rehearsal = match program.offers(call, state, &mut double) {
            Ok(false) => return Some(()),
            Ok(true) => program.rehearse(call, state, &mut double, &self.remembered),
            Err(error) => Err(error),
        };
        attempt.actions.push(action);
        let outcome = rehearsal.and_then(|rehearsal| {
            trial.has_warned |= !rehearsal.warnings.is_empty();
            trial.remembered.keep(rehearsal.remembered);
            attempt.object_with(serious(rehearsal.warnings).first());
            let goes_on = insists || attempt.objection.is_none();
            let run = goes_on.then(|| program.run(call, state, &mut trial.player));
            run.transpose()
        });
        let outcome = outcome.unwrap_or_else(|error| {
            attempt.faults.push(Fault::Failed(action, error));
            trial.player = double;
            None
        })?;
        (attempt.faults).extend(invariants::faults_of_run(action, &outcome));
        let warning = outcome.said.iter().find(|line| is_warning(line));
        attempt.objection = attempt.objection.take().or(warning.cloned());
        attempt.records.extend(outcome.records);
        attempt.said.extend(outcome.said);
        (insists || attempt.objection.is_none()).then_some(())
    }

    /// Looks for objections to a step that has run, and for its faults. Gives what is wrong with the
    /// position after it.
    fn judge(&mut self, step: &Step<'d>, trial: &mut Trial<'d>, insists: bool) -> Vec<Finding> {
        let (attempt, after) = (&mut trial.attempt, &trial.state);
        let is_by_hand = !matches!(step.deed, Deed::Use { .. });
        let broken = match after.pieces == self.state.pieces && !self.moves_turn(after) {
            true => self.broken.clone(),
            false => serious((self.check_position)(after)),
        };
        let newly_broken = invariants::newly_broken(&self.broken, &broken);
        if is_by_hand || trial.has_warned {
            attempt.object_with(newly_broken.first().copied());
        }
        if attempt.objection.is_some() && !insists {
            return broken;
        }

        (self.auditor).step_by(Some(step.side), after, attempt.records.clone());
        // A change by hand is otherwise judged only when the turn ends.
        let found = serious(match is_by_hand {
            true => self.auditor.finish(),
            false => self.auditor.take(),
        });
        let is_about_step = |it: &&Finding| broken.iter().all(|known| known.rule != it.rule);
        attempt.object_with(found.iter().find(is_about_step));
        if attempt.objection.is_some() && !insists {
            self.auditor.skip_to(self.state.clone());
            self.auditor.finish();
        }

        let is_silent = attempt.objection.is_none() && !trial.has_warned;
        if let Some(&action) = attempt.actions.last().filter(|_| is_silent) {
            let wrong = invariants::wrong_values(self.scenario.data, &self.state, after);
            // A rule about the position may find the same value. One that gives only a warning may be
            // about something that the player has yet to do.
            let rules = newly_broken
                .into_iter()
                .filter(|it| wrong.is_empty() && it.severity == Severity::Error);
            let rules = rules.map(|it| Fault::BrokenPosition(action, Box::new(it.clone())));
            attempt.faults.extend(rules);
            let wrong = wrong.into_iter().map(|it| Fault::OutOfRange(action, it));
            attempt.faults.extend(wrong);
        }
        broken
    }

    fn moves_turn(&self, after: &State) -> bool {
        let mut levels = self.scenario.data.turn.keys();
        levels.any(|it| after.properties.get(it) != self.state.properties.get(it))
    }
}

impl Attempt<'_> {
    /// Takes a finding as the objection, unless there is one already.
    fn object_with(&mut self, finding: Option<&Finding>) {
        if self.objection.is_none() {
            self.objection = finding.map(|it| it.message.clone());
        }
    }
}

/// Whether a chat line is a warning, which a script may also give with a plain `say`.
fn is_warning(line: &Text) -> bool {
    Lang::ALL.iter().any(|&lang| {
        let words = line
            .get(lang)
            .trim_start_matches(|it: char| !it.is_alphanumeric());
        ["Warning:", "Aviso:", "Atención:"]
            .iter()
            .any(|label| words.starts_with(label))
    })
}

/// The warnings and errors among `findings`.
fn serious(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.retain(|it| it.severity > Severity::Note);
    findings
}

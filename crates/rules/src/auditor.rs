//! Runs a game's rules over its steps, and collects their findings.
//!
//! ```
//! use liege_rules::audit::{Audit, Step};
//! use liege_rules::auditor::Auditor;
//! use liege_rules::{Finding, GameData, Piece, State};
//!
//! struct NoArrivals;
//!
//! impl Audit for NoArrivals {
//!     fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
//!         let arrivals = step.changes.iter().filter(|change| change.before.is_none());
//!         arrivals.map(|_| Finding::error("house/arrival", "A piece arrived.".into())).collect()
//!     }
//! }
//!
//! let (data, mut state) = (GameData::default(), State::default());
//! let mut auditor = Auditor::new(&data, None, state.clone());
//! auditor.add(NoArrivals);
//! state.pieces.push(Piece::default());
//! auditor.step_to(&state, Vec::new());
//! assert_eq!(auditor.finish()[0].step, Some(1));
//! ```

mod indexed_state;

use std::collections::{HashMap, HashSet};
use std::fmt;

pub use indexed_state::Update;

use crate::audit::{Audit, Gap, StateCheck, Step};
use crate::replay::{Moment, PlayedStep, Replay, wording};
use crate::statistics::{Period, PeriodRecorder, Statistic};
use crate::{Finding, GameData, Record, Ruleset, SIDES, Side, State, Text, Turn};
use indexed_state::IndexedState;

/// A summary of the difference between two states that no known steps join.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GapSummary {
    /// The turn of the first state.
    pub from: Option<Turn>,
    /// The turn of the second state.
    pub to: Option<Turn>,
    /// How many more records the second state has.
    pub records: i64,
    /// How many pieces differ.
    pub pieces: usize,
    /// Whether conflicting steps crossed before the first state, so that the players had to choose
    /// between their games.
    pub follows_conflict: bool,
}

impl GapSummary {
    /// Whether the second state is the earlier.
    pub fn is_backwards(&self) -> bool {
        let index = |turn: &Option<Turn>| turn.as_ref().map(|turn| turn.index);
        match (index(&self.from), index(&self.to)) {
            (Some(from), Some(to)) if from != to => to < from,
            _ => self.records < 0,
        }
    }
}

/// Follows one game from a known state.
///
/// The rules about a state are applied as each turn ends and when [`check_state`](Self::check_state) is
/// called, so a mistake that a player corrects within a turn is not reported. One that lasts is
/// reported once.
pub struct Auditor<'d> {
    data: &'d GameData,
    rules: Option<&'d Ruleset>,
    state_check: Option<StateCheck<'d>>,
    audits: Vec<Box<dyn Audit + 'd>>,
    replay: Option<Replay<'d>>,
    recorder: Option<PeriodRecorder<'d>>,
    current: IndexedState,
    /// The number of the last step, unless a gap followed it.
    step: Option<usize>,
    findings: Vec<Finding>,
    /// The findings of the last state checked, with serials in place of instance ids.
    reported: HashSet<Finding>,
    is_checked: bool,
    /// For each piece that has changed since then, by instance id, the last step and its side.
    touched: HashMap<String, (usize, Option<Side>)>,
}

impl<'d> Auditor<'d> {
    /// Starts from `state`, which is trusted until it is checked.
    pub fn new(data: &'d GameData, rules: Option<&'d Ruleset>, mut state: State) -> Self {
        let audits = rules.map(|rules| (rules.audits)(data, &state));
        Self {
            data,
            rules,
            state_check: rules.map(|rules| rules.prepare_state_check(data)),
            audits: audits
                .into_iter()
                .flatten()
                .chain(crate::house::audits(data))
                .collect(),
            replay: rules.map(|_| Replay::new(data, &mut state)),
            recorder: None,
            current: IndexedState::new(state),
            step: None,
            findings: Vec::new(),
            reported: HashSet::new(),
            is_checked: false,
            touched: HashMap::new(),
        }
    }

    /// Adds rules besides the ruleset's.
    pub fn add(&mut self, audit: impl Audit + 'd) {
        self.audits.push(Box::new(audit));
    }

    /// Starts to record each side's statistics, and the [lines](Self::take_lines) of scripts, for a report.
    pub fn start_statistics(&mut self) {
        self.take_lines();
        let spec = self.rules.map(|rules| &rules.statistics);
        self.recorder = Some(PeriodRecorder::new(self.data, spec, self.state()));
    }

    /// Stops recording statistics. Returns a period for the moment at which that started, and each
    /// period since.
    pub fn finish_statistics(&mut self) -> Vec<Period> {
        let recorder = self.recorder.take();
        recorder
            .map(|it| it.finish(self.state()))
            .unwrap_or_default()
    }

    /// The sides' statistics as the game now stands, if they are being recorded.
    pub fn statistics(&self) -> Vec<Statistic> {
        let standings = self.recorder.as_ref().map(|it| it.standings(self.state()));
        standings.unwrap_or_default().statistics
    }

    /// The chat lines that the last step's scripts wrote when they were replayed, in every language.
    pub fn take_lines(&mut self) -> Vec<Text> {
        self.replay
            .as_mut()
            .map(Replay::take_lines)
            .unwrap_or_default()
    }

    /// The game as it now stands.
    pub fn state(&self) -> &State {
        &self.current.state
    }

    /// The game as it stands at the end.
    pub fn into_state(self) -> State {
        self.current.state
    }

    /// Applies and checks one step. The time taken depends on what changed, and not on the size of the
    /// game.
    pub fn step(&mut self, update: Update) {
        self.step_showing(update, |_| {});
    }

    /// Whether the game is still being set up, so that nothing done by hand is judged.
    pub fn is_free(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_free)
    }

    /// As [`step`](Self::step), but first gives the step to `watcher`, as the rules will see it.
    pub fn step_showing(&mut self, update: Update, watcher: impl FnOnce(&Step<'_>)) {
        let changes = self.current.change_pieces(update.pieces, &update.removed);
        let state = &mut self.current.state;
        let turn = Turn::of(self.data, state);
        let replaced = (!update.properties.is_empty()).then(|| state.properties.clone());
        state.properties.extend(update.properties);
        state.withheld |= update.withheld;
        if let Some(players) = update.players {
            state.players = players;
        }
        self.step = Some(update.number);
        self.is_checked = false;

        let recorded = update.records.iter().find(|it| it.what == "action");
        let side = recorded.and_then(|record| record.get("side"));
        let side = side.or(update.side.as_deref()).and_then(|it| self.side(it));
        let state = &self.current.state;
        let step = Step {
            number: update.number,
            side: side.as_ref().map(|side| side.id.as_str()),
            state,
            properties_before: replaced.as_ref().unwrap_or(&state.properties),
            is_new_turn: replaced.is_some() && Turn::of(self.data, state) != turn,
            changes: &changes,
            records: &update.records,
        };
        watcher(&step);
        let is_new_turn = step.is_new_turn;
        if let Some(recorder) = &mut self.recorder {
            recorder.step(&step, update.is_secret);
        }
        let audits = self.audits.iter_mut();
        let found = audits.flat_map(|audit| audit.step(&step)).collect();
        // The step that ends a turn touches many pieces, and is seldom the cause of a finding about
        // them.
        if !is_new_turn {
            let pieces = changes.iter().filter_map(|change| change.after.as_ref());
            self.touched
                .extend(pieces.map(|piece| (piece.id.clone(), (update.number, side.clone()))));
        }
        let has_crossed = self.replay_step(PlayedStep {
            moment: Moment {
                step: self.step,
                turn: turn.clone(),
                side: side.as_ref().map(|side| side.id.clone()),
            },
            changes,
            properties_before: replaced,
            is_new_turn,
            records: &update.records,
            withheld: update.withheld,
            is_secret: update.is_secret,
            has_hidden: update.has_hidden,
        });
        if !update.is_secret && !has_crossed {
            self.keep(found, turn.as_ref(), side.as_ref());
        }
        if is_new_turn {
            self.check_state_in(turn.as_ref());
        }
    }

    /// Replays a step that has just been applied, and says whether it crossed one that it conflicts
    /// with. What is then wrong with the position because of the two is taken on trust.
    fn replay_step(&mut self, step: PlayedStep<'_>) -> bool {
        let Some(replay) = &mut self.replay else {
            return false;
        };
        let found = replay.step(&mut self.current.state, step);
        let has_crossed = found.iter().any(|it| it.rule == wording::CROSSED_STEPS);
        let disputed = replay.disputed().filter(|_| has_crossed).cloned();
        if let Some((disputed, check)) = disputed.zip(self.state_check.as_ref()) {
            let found = check(self.state())
                .into_iter()
                .map(|it| self.by_serials(&it));
            let caused = found.filter(|it| {
                it.pieces.is_empty() || it.pieces.iter().any(|serial| disputed.contains(serial))
            });
            let caused: Vec<_> = caused.collect();
            self.reported.extend(caused);
        }
        self.keep(found, None, None);
        has_crossed
    }

    /// Judges the changes by hand that have not been put right.
    fn settle(&mut self) {
        let replay = self.replay.as_mut();
        let found = replay.map(|replay| replay.flush(&mut self.current.state));
        self.keep(found.unwrap_or_default(), None, None);
    }

    /// Applies and checks the step that leads to `state`, which is found by comparing every piece.
    pub fn step_to(&mut self, state: &State, records: Vec<Record>) {
        self.step_by(None, state, records);
    }

    /// As [`step_to`](Self::step_to), with `side` at the controls.
    pub fn step_by(&mut self, side: Option<&str>, state: &State, records: Vec<Record>) {
        self.step(Update {
            number: self.step.unwrap_or_default() + 1,
            side: side.map(str::to_owned),
            records,
            ..self.current.update_to(state)
        });
    }

    /// Jumps to `state`, to which no known steps lead. If the game is in that state already, the rules
    /// are shown no gap and this returns `None`.
    pub fn skip_to(&mut self, state: State) -> Option<GapSummary> {
        self.settle();
        let follows_conflict = self.replay.as_ref().and_then(Replay::disputed).is_some();
        let before = self.current.state.clone();
        let update = self.current.update_to(&state);
        let changes = self.current.change_pieces(update.pieces, &update.removed);
        self.current = IndexedState::new(state);
        self.step = None;
        let after = &self.current.state;
        let [from, to] = [&before, after].map(|state| Turn::of(self.data, state));
        let turns = from.as_ref().zip(to.as_ref());
        let gap = Gap {
            before: &before,
            after,
            changes: &changes,
            turns: turns.map_or(0, |(from, to)| to.index.saturating_sub(from.index)),
            records: i64::from(Record::count(after)) - i64::from(Record::count(&before)),
        };
        let is_same = before.properties == after.properties;
        if changes.is_empty() && is_same {
            self.replay.iter_mut().for_each(Replay::end_dispute);
            return None;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.gap(&before, after);
        }
        let (records, pieces) = (gap.records, changes.len());
        let audits = self.audits.iter_mut();
        let mut found: Vec<_> = audits.flat_map(|audit| audit.gap(&gap)).collect();
        if follows_conflict {
            found.clear();
        }
        if let Some(replay) = &mut self.replay {
            let gap = (&gap).into();
            found.extend(replay.gap(&mut self.current.state, gap));
        }
        self.keep(found, to.as_ref(), None);
        self.is_checked = false;
        self.touched.clear();
        Some(GapSummary {
            from,
            to,
            records,
            pieces,
            follows_conflict,
        })
    }

    /// Applies the rules about a state to the game as it stands.
    pub fn check_state(&mut self) {
        self.settle();
        let turn = Turn::of(self.data, self.state());
        let found = self
            .audits
            .iter_mut()
            .flat_map(|audit| audit.flush())
            .collect();
        self.keep(found, turn.as_ref(), None);
        self.check_state_in(turn.as_ref());
    }

    /// The findings that have not been taken yet.
    pub fn take(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.findings)
    }

    /// Checks the last state, and returns the findings that have not been taken yet.
    pub fn finish(&mut self) -> Vec<Finding> {
        let (state, audits) = (&self.current.state, self.audits.iter_mut());
        let found = audits.flat_map(|audit| audit.finish(state)).collect();
        self.keep(found, Turn::of(self.data, self.state()).as_ref(), None);
        self.check_state();
        self.take()
    }

    /// Applies the rules about a state, unless nothing has changed, and keeps the findings that are
    /// new.
    fn check_state_in(&mut self, turn: Option<&Turn>) {
        let Some(check) = self.state_check.as_ref().filter(|_| !self.is_checked) else {
            return;
        };
        self.is_checked = true;
        let mut found = check(self.state());
        let reported = found.iter().map(|it| self.by_serials(it)).collect();
        found.retain(|finding| !self.reported.contains(&self.by_serials(finding)));
        self.reported = reported;
        let touched = std::mem::take(&mut self.touched);
        for finding in &mut found {
            let steps = finding.pieces.iter().filter_map(|id| touched.get(id));
            if let Some((step, side)) = steps.max_by_key(|(step, _)| step) {
                finding.step = Some(*step);
                finding.side = finding.side.take().or_else(|| side.clone());
            }
        }
        self.keep(found, turn, None);
    }

    fn by_serials(&self, finding: &Finding) -> Finding {
        let mut finding = finding.clone();
        for id in &mut finding.pieces {
            if let Some(piece) = self.current.piece(id) {
                piece.serial().clone_into(id);
            }
        }
        finding.pieces.sort();
        // A unit that stays cut off is reported once, however its enemies shift.
        finding.paths.clear();
        finding
    }

    /// Stores findings, filling in their step, turn and side.
    fn keep(&mut self, found: Vec<Finding>, turn: Option<&Turn>, side: Option<&Side>) {
        for mut finding in found {
            finding.step = finding.step.or(self.step);
            finding.turn = finding.turn.or_else(|| turn.cloned());
            finding.side = match finding.side {
                Some(named) => self.side(&named.id),
                None => side.cloned(),
            };
            self.findings.push(finding);
        }
    }

    fn side(&self, called: &str) -> Option<Side> {
        let mut rows = self.data.tables.get(SIDES)?.rows.iter();
        let (id, row) = rows.find(|(id, row)| *id == called || row.name.matches(called))?;
        Some(Side {
            id: id.clone(),
            name: row.name.clone(),
        })
    }
}

impl fmt::Debug for Auditor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Auditor")
            .field("step", &self.step)
            .field("findings", &self.findings)
            .finish_non_exhaustive()
    }
}

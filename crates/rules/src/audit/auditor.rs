//! Leads a game's rules through it, and gathers what they find.

use std::collections::HashSet;
use std::fmt;

use super::trail::{Trail, Update};
use super::{Audit, Gap, Step};
use crate::{Finding, GameData, Record, Ruleset, SIDES, Side, State, Turn};

/// Follows one game from a known state.
///
/// The rules about a state are applied as each turn ends and when [`judge`](Self::judge) is
/// called, so what a player puts right within a turn is no fault. One that lasts is reported once.
pub struct Auditor<'d> {
    data: &'d GameData,
    rules: Option<&'d Ruleset>,
    audits: Vec<Box<dyn Audit + 'd>>,
    trail: Trail,
    /// The number of the last step, unless a gap followed it.
    step: Option<usize>,
    findings: Vec<Finding>,
    /// What was wrong with the last state judged, with serials for pieces.
    standing: HashSet<Finding>,
    is_judged: bool,
}

impl<'d> Auditor<'d> {
    /// Starts from `state`, which is taken on trust until it is judged.
    pub fn new(data: &'d GameData, rules: Option<&'d Ruleset>, state: State) -> Self {
        let audits = rules.map(|rules| (rules.audit)(data, &state));
        Self {
            data,
            rules,
            audits: audits.unwrap_or_default(),
            trail: Trail::new(state),
            step: None,
            findings: Vec::new(),
            standing: HashSet::new(),
            is_judged: false,
        }
    }

    /// Adds rules besides the ruleset's.
    pub fn add(&mut self, audit: impl Audit + 'd) {
        self.audits.push(Box::new(audit));
    }

    /// The game as it now stands.
    pub fn state(&self) -> &State {
        &self.trail.state
    }

    /// Takes one step, at the cost of what it changed.
    pub fn step(&mut self, update: Update) {
        let changes = self.trail.change_pieces(update.pieces, &update.removed);
        let state = &mut self.trail.state;
        let turn = Turn::of(self.data, state);
        let replaced = (!update.properties.is_empty()).then(|| state.properties.clone());
        state.properties.extend(update.properties);
        state.withheld |= update.withheld;
        if let Some(players) = update.players {
            state.players = players;
        }
        self.step = Some(update.number);
        self.is_judged = false;

        let recorded = update.records.iter().find(|it| it.what == "action");
        let side = recorded.and_then(|record| record.get("side"));
        let side = side.or(update.side.as_deref()).and_then(|it| self.side(it));
        let state = &self.trail.state;
        let step = Step {
            number: update.number,
            side: side.as_ref().map(|side| side.id.as_str()),
            state,
            properties_before: replaced.as_ref().unwrap_or(&state.properties),
            is_new_turn: replaced.is_some() && Turn::of(self.data, state) != turn,
            changes: &changes,
            records: &update.records,
        };
        let is_new_turn = step.is_new_turn;
        let audits = self.audits.iter_mut();
        let found = audits.flat_map(|audit| audit.step(&step)).collect();
        self.keep(found, turn.as_ref(), side.as_ref());
        if is_new_turn {
            self.judge_in(turn.as_ref());
        }
    }

    /// Takes the step that leads to `state`, by comparing every piece.
    pub fn step_to(&mut self, state: &State, records: Vec<Record>) {
        self.step_by(None, state, records);
    }

    /// As [`step_to`](Self::step_to), with `side` at the controls.
    pub fn step_by(&mut self, side: Option<&str>, state: &State, records: Vec<Record>) {
        self.step(Update {
            number: self.step.unwrap_or_default() + 1,
            side: side.map(str::to_owned),
            records,
            ..self.trail.towards(state)
        });
    }

    /// Goes on from `state`, to which no known steps lead. Gives whether anything differs; if
    /// nothing does, the rules hear of no gap.
    pub fn skip_to(&mut self, state: State) -> bool {
        let before = self.trail.state.clone();
        let update = self.trail.towards(&state);
        let changes = self.trail.change_pieces(update.pieces, &update.removed);
        self.trail = Trail::new(state);
        self.step = None;
        let after = &self.trail.state;
        let [from, to] = [&before, after].map(|state| Turn::of(self.data, state));
        let turns = from.as_ref().zip(to.as_ref());
        let gap = Gap {
            before: &before,
            after,
            changes: &changes,
            turns: turns.map_or(0, |(from, to)| to.index.saturating_sub(from.index)),
            records: i64::from(Record::count(after)) - i64::from(Record::count(&before)),
        };
        if changes.is_empty() && gap.turns == 0 && gap.records == 0 {
            return false;
        }
        let audits = self.audits.iter_mut();
        let found = audits.flat_map(|audit| audit.gap(&gap)).collect();
        self.keep(found, to.as_ref(), None);
        self.is_judged = false;
        true
    }

    /// Applies the rules about a state to the game as it stands.
    pub fn judge(&mut self) {
        self.judge_in(Turn::of(self.data, self.state()).as_ref());
    }

    /// The findings that have not been taken yet.
    pub fn take(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.findings)
    }

    /// Judges the last state, and gives the findings that have not been taken yet.
    pub fn finish(&mut self) -> Vec<Finding> {
        let (state, audits) = (&self.trail.state, self.audits.iter_mut());
        let found = audits.flat_map(|audit| audit.finish(state)).collect();
        self.keep(found, Turn::of(self.data, self.state()).as_ref(), None);
        self.judge();
        self.take()
    }

    fn judge_in(&mut self, turn: Option<&Turn>) {
        let Some(rules) = self.rules.filter(|_| !self.is_judged) else {
            return;
        };
        self.is_judged = true;
        let mut found = rules.judge(self.data, self.state());
        let standing = found.iter().map(|it| self.by_serials(it)).collect();
        found.retain(|finding| !self.standing.contains(&self.by_serials(finding)));
        self.standing = standing;
        self.keep(found, turn, None);
    }

    fn by_serials(&self, finding: &Finding) -> Finding {
        let mut finding = finding.clone();
        for id in &mut finding.pieces {
            if let Some(piece) = self.trail.piece(id) {
                piece.serial().clone_into(id);
            }
        }
        finding.pieces.sort();
        finding
    }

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

//! Leads a game's rules through it, and gathers what they find.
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

mod trail;

use std::collections::{HashMap, HashSet};
use std::fmt;

pub use trail::Update;

use crate::audit::{Audit, Gap, StateCheck, Step};
use crate::books::{Bookkeeper, Period};
use crate::{Finding, GameData, Record, Ruleset, SIDES, Side, State, Turn};
use trail::Trail;

/// How far apart two moments of a game are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leap {
    /// The turn of the first.
    pub from: Option<Turn>,
    /// The turn of the second.
    pub to: Option<Turn>,
    /// How many more records the second has.
    pub records: i64,
    /// How many pieces differ.
    pub pieces: usize,
}

impl Leap {
    /// Whether the second moment is the earlier.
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
/// The rules about a state are applied as each turn ends and when [`judge`](Self::judge) is
/// called, so what a player puts right within a turn is no fault. One that lasts is reported once.
pub struct Auditor<'d> {
    data: &'d GameData,
    rules: Option<&'d Ruleset>,
    judge: Option<StateCheck<'d>>,
    audits: Vec<Box<dyn Audit + 'd>>,
    bookkeeper: Option<Bookkeeper<'d>>,
    trail: Trail,
    /// The number of the last step, unless a gap followed it.
    step: Option<usize>,
    findings: Vec<Finding>,
    /// What was wrong with the last state judged, with serials for pieces.
    standing: HashSet<Finding>,
    is_judged: bool,
    /// For each piece that has changed since then, by instance id, the last step and its side.
    touched: HashMap<String, (usize, Option<Side>)>,
}

impl<'d> Auditor<'d> {
    /// Starts from `state`, which is taken on trust until it is judged.
    pub fn new(data: &'d GameData, rules: Option<&'d Ruleset>, state: State) -> Self {
        let audits = rules.map(|rules| (rules.audits)(data, &state));
        Self {
            data,
            rules,
            judge: rules.map(|rules| rules.prepare_state_check(data)),
            audits: audits
                .into_iter()
                .flatten()
                .chain(crate::house::audits(data))
                .collect(),
            bookkeeper: None,
            trail: Trail::new(state),
            step: None,
            findings: Vec::new(),
            standing: HashSet::new(),
            is_judged: false,
            touched: HashMap::new(),
        }
    }

    /// Adds rules besides the ruleset's.
    pub fn add(&mut self, audit: impl Audit + 'd) {
        self.audits.push(Box::new(audit));
    }

    /// Keeps the sides' books from here on.
    pub fn open_books(&mut self) {
        let method = self.rules.map(|rules| &rules.books);
        self.bookkeeper = Some(Bookkeeper::new(self.data, method, self.state()));
    }

    /// The moment at which the books were opened, and each period since.
    pub fn close_books(&mut self) -> Vec<Period> {
        let keeper = self.bookkeeper.take();
        keeper.map(|it| it.finish(self.state())).unwrap_or_default()
    }

    /// The game as it now stands.
    pub fn state(&self) -> &State {
        &self.trail.state
    }

    /// The game as it stands at the end.
    pub fn into_state(self) -> State {
        self.trail.state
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
        if let Some(keeper) = &mut self.bookkeeper {
            keeper.step(&step, update.is_veiled);
        }
        let audits = self.audits.iter_mut();
        let found = audits.flat_map(|audit| audit.step(&step)).collect();
        if !update.is_veiled {
            self.keep(found, turn.as_ref(), side.as_ref());
        }
        // What ends a turn touches many pieces, and is seldom what is wrong with them.
        if !is_new_turn {
            let pieces = changes.into_iter().filter_map(|change| change.after);
            self.touched
                .extend(pieces.map(|piece| (piece.id, (update.number, side.clone()))));
        }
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

    /// Goes on from `state`, to which no known steps lead. If it is where the game stands
    /// already, the rules hear of no gap.
    pub fn skip_to(&mut self, state: State) -> Option<Leap> {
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
        let is_same = before.properties == after.properties;
        if changes.is_empty() && is_same {
            return None;
        }
        if let Some(keeper) = &mut self.bookkeeper {
            keeper.gap(&before, after);
        }
        let (records, pieces) = (gap.records, changes.len());
        let audits = self.audits.iter_mut();
        let found = audits.flat_map(|audit| audit.gap(&gap)).collect();
        self.keep(found, to.as_ref(), None);
        self.is_judged = false;
        self.touched.clear();
        Some(Leap {
            from,
            to,
            records,
            pieces,
        })
    }

    /// Applies the rules about a state to the game as it stands.
    pub fn judge(&mut self) {
        let turn = Turn::of(self.data, self.state());
        let found = self
            .audits
            .iter_mut()
            .flat_map(|audit| audit.pause())
            .collect();
        self.keep(found, turn.as_ref(), None);
        self.judge_in(turn.as_ref());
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
        let Some(judge) = self.judge.as_ref().filter(|_| !self.is_judged) else {
            return;
        };
        self.is_judged = true;
        let mut found = judge(self.state());
        let standing = found.iter().map(|it| self.by_serials(it)).collect();
        found.retain(|finding| !self.standing.contains(&self.by_serials(finding)));
        self.standing = standing;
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

//! Follows a game step by step, with two realms: the one that was seen, and the one that is due.
//!
//! Each record becomes a [`Deed`], which the rules judge and which then changes the due realm as
//! the rulebook says. Nothing done by hand reaches that realm at once, so an action is judged as
//! if a value changed by hand had not been. Before a battle, a conquest or the end of a phase, the
//! two are *reconciled*: what was done by hand is judged as the deeds that it amounts to, any
//! difference that remains is reported, and the due realm becomes the seen one. So a slip that is
//! put right is never reported, and a fault that lasts is reported once.

mod by_hand;
mod closing;
mod effects;
mod mirror;
mod reconcile;
mod records;

use std::collections::HashMap;

use liege_rules::audit::{Audit, Change, Gap, Step};
use liege_rules::{Finding, State, Turn};

use super::law::Law;
use super::realm::{Clock, Realm, Shown, Side};
use super::rules;
use super::scene::{Deed, Interval, Scene, Season};
use mirror::Mirror;

/// When something was done, and who was at the controls.
#[derive(Clone, Debug, Default)]
struct Moment {
    step: Option<usize>,
    turn: Option<Turn>,
    side: Option<Side>,
}

/// A piece's serial and one of its properties, or else [`WHOLE`].
type Cell = (String, String);
/// Stands for the property when a piece arrives, moves or goes.
const WHOLE: &str = "";

pub struct CampaignAudit<'d> {
    law: Law<'d>,
    mirror: Mirror<'d>,
    due: Realm,
    season: Season,
    now: Moment,
    /// When each value that awaits reconciling went astray.
    pending: HashMap<Cell, Moment>,
    /// When the tracker was last moved by hand.
    wound: Moment,
    /// What was due and seen in each fault reported, so that putting it right is not another.
    reported: HashMap<Cell, (Shown, Shown)>,
    findings: Vec<Finding>,
}

impl<'d> CampaignAudit<'d> {
    pub fn new(law: Law<'d>, state: &State) -> Self {
        let mirror = Mirror::of(&law, state);
        Self {
            due: mirror.seen.clone(),
            season: Season::resumed(&law, &mirror.seen),
            law,
            mirror,
            now: Moment::default(),
            pending: HashMap::new(),
            wound: Moment::default(),
            reported: HashMap::new(),
            findings: Vec::new(),
        }
    }

    fn scene<'a>(&'a self, deeds: &'a [Deed]) -> Scene<'a> {
        Scene {
            law: &self.law,
            realm: &self.due,
            seen: &self.mirror.seen,
            season: &self.season,
            deeds,
        }
    }

    /// Keeps findings that were made now about an earlier moment.
    fn report(&mut self, found: impl IntoIterator<Item = Finding>, moment: &Moment) {
        self.findings.extend(found.into_iter().map(|mut finding| {
            (finding.step, finding.turn) = (moment.step, moment.turn.clone());
            match (&finding.side, &moment.side) {
                (None, Some(side)) => finding.side(&side.id),
                _ => finding,
            }
        }));
    }

    /// Judges each deed in turn, and carries it out.
    fn perform(&mut self, deeds: &[Deed], moment: &Moment) {
        for deed in deeds {
            let scene = self.scene(deeds);
            let checks = rules::ALL.iter().filter_map(|rule| rule.on_deed);
            let found: Vec<_> = checks.filter_map(|check| check(&scene, deed)).collect();
            self.report(found, moment);
            self.season.note(&self.law, &self.due, deed);
            effects::apply(&self.law, &mut self.due, &self.mirror.seen, deed);
        }
    }

    /// Judges the tracker, if it has been moved by hand.
    fn catch_up(&mut self) {
        let (due, seen) = (self.due.clock, self.mirror.seen.clock);
        if due != seen {
            self.reconcile();
            let found = rules::out_of_turn::wound(&self.scene(&[]));
            self.report(found, &self.wound.clone());
            self.set_clock(seen);
        }
    }

    fn set_clock(&mut self, clock: Clock) {
        if clock.turn != self.due.clock.turn {
            self.season.turn(&self.due);
        }
        self.due.clock = clock;
    }

    /// Whether a piece that changed was placed by hand, and has not been judged yet.
    fn is_newcomer(&self, change: &Change) -> bool {
        let serial = change.before.as_ref().map(liege_rules::Piece::serial);
        serial.is_some_and(|serial| self.due.piece(serial).is_none())
    }

    fn follow(&mut self, changes: &[Change], deeds: &[Deed]) {
        if deeds.iter().any(Deed::is_decisive) {
            self.reconcile();
        } else if !deeds.is_empty() && changes.iter().any(|change| self.is_newcomer(change)) {
            self.admit_newcomers();
        }
        let is_battle = deeds.iter().any(|deed| matches!(deed, Deed::Battle));
        for change in changes {
            self.mirror
                .update(&self.law, change, is_battle, &mut self.due);
        }
        let found = rules::unbalanced_gold::booked(&self.scene(deeds));
        let now = self.now.clone();
        self.report(found, &now);
        self.perform(deeds, &now);
        for change in changes {
            self.track(change, is_battle);
        }
    }
}

impl Audit for CampaignAudit<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        if !step.changes.is_empty() || !step.records.is_empty() {
            self.catch_up();
        }
        self.now = Moment {
            step: Some(step.number),
            turn: Turn::of(self.law.data, step.state).filter(|_| !step.is_new_turn),
            side: step.side.and_then(|side| self.law.row(side)),
        };
        let deeds = records::read(&self.law, step.records);
        self.follow(step.changes, &deeds);
        if step.is_new_turn {
            let clock = Clock::read(&self.law, step.state).unwrap_or(self.due.clock);
            self.mirror.seen.clock = clock;
            self.wound = self.now.clone();
            if deeds.iter().any(|deed| matches!(deed, Deed::PhaseEnds(_))) {
                self.reconcile();
                self.set_clock(clock);
            }
        }
        std::mem::take(&mut self.findings)
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        self.catch_up();
        self.now = Moment::default();
        if gap.turns == 0 && gap.records == 0 {
            // No script ran, so all of it was done by hand.
            self.follow(gap.changes, &[]);
            self.reconcile();
        } else {
            self.reconcile();
            self.mirror = Mirror::of(&self.law, gap.after);
            let interval = Interval {
                law: &self.law,
                before: &self.due,
                after: &self.mirror.seen,
            };
            let checks = rules::ALL.iter().filter_map(|rule| rule.on_gap);
            self.findings
                .extend(checks.flat_map(|check| check(&interval)));
            self.due = self.mirror.seen.clone();
            self.season = Season::resumed(&self.law, &self.due);
        }
        std::mem::take(&mut self.findings)
    }

    fn flush(&mut self) -> Vec<Finding> {
        self.catch_up();
        self.reconcile();
        std::mem::take(&mut self.findings)
    }
}

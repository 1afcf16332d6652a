//! The audit of every game with scripts. It replays each recorded action with the module's own
//! scripts, and judges what was changed by hand.
//!
//! - `recorded` deals a step's dice, cards and answers to its scripts again.
//! - `attempt` runs them on the position before the step, and compares the result with the log.
//! - `crossing` finds the steps that a player online had not yet seen, and whether they conflict.
//! - `by_hand` holds changes by hand until they can no longer be put right, and `settling` then judges
//!   them, with the conditions and scripts in `hooks`.
//!
//! The game always goes on from what the log holds, so one fault gives one finding.

mod actions;
mod attempt;
mod by_hand;
mod crossing;
mod hooks;
mod ledger;
mod recorded;
mod settling;
pub(crate) mod wording;

use std::collections::{BTreeMap, HashSet};

pub use hooks::{HandChange, HookPart, check_free_while};

use crate::audit::{Change, Gap};
use crate::script::trace::Memory;
use crate::script::{Draft, Program};
use crate::{Finding, GameData, Record, State, Text, Turn};
use by_hand::HandChanges;
use crossing::RecentSteps;
use hooks::Hooks;
use ledger::Ledgers;

/// When something was done, and who was at the controls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moment {
    pub step: Option<usize>,
    pub turn: Option<Turn>,
    /// The side's id.
    pub side: Option<String>,
}

impl Moment {
    /// Marks a finding with this moment. It keeps a side that it has already.
    fn mark(&self, mut finding: Finding) -> Finding {
        (finding.step, finding.turn) = (self.step, self.turn.clone());
        match (&finding.side, &self.side) {
            (None, Some(side)) => finding.side(side),
            _ => finding,
        }
    }
}

/// A step that has just been applied to the game.
pub(crate) struct PlayedStep<'a> {
    pub moment: Moment,
    pub changes: Vec<Change>,
    /// The game's properties before the step, if it changed any.
    pub properties_before: Option<BTreeMap<String, String>>,
    pub is_new_turn: bool,
    pub records: &'a [Record],
    /// Whether the step touched something that the viewer may not see.
    pub withheld: bool,
    /// Whether no finding may be made about the step.
    pub is_secret: bool,
    /// Whether the viewer cannot see some piece in play.
    pub has_hidden: bool,
}

/// Which of the open changes by hand to judge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Everything,
    /// Fields, and the pieces that were brought, for which a field may have paid.
    Fields,
}

/// A game's scripts and its rules about changes by hand, parsed.
struct Scripts<'d> {
    program: Program<'d>,
    hooks: Hooks<'d>,
}

/// What the audit carries from step to step.
#[derive(Default)]
struct Knowledge {
    memory: Memory,
    by_hand: HandChanges,
    ledgers: Ledgers,
    recent: RecentSteps,
    /// Whether the module's `free_while` holds.
    is_free: bool,
    /// Whether two pieces have one serial, so that a record may mean either.
    has_shared_serial: bool,
    /// The serials of the pieces that conflicting steps changed. `None` unless such steps crossed.
    disputed: Option<HashSet<String>>,
    /// The reasons for which a step has been said to be unjudged.
    excuses: HashSet<Text>,
    findings: Vec<Finding>,
    /// The chat lines of the last step's replay, in every language. `None` unless they are wanted.
    lines: Option<Vec<Text>>,
}

/// Follows one game from a known state.
pub(crate) struct Replay<'d> {
    data: &'d GameData,
    /// The scripts, or the reason why no step can be replayed.
    scripts: Result<Scripts<'d>, Text>,
    known: Knowledge,
}

impl<'d> Replay<'d> {
    pub fn new(data: &'d GameData, state: &mut State) -> Self {
        let scripts = match data.audit.is_replayable {
            true => Scripts::parse(data).ok_or_else(wording::unreadable_scripts),
            false => Err(wording::old_module()),
        };
        let mut replay = Self {
            data,
            scripts,
            known: Knowledge::default(),
        };
        replay.restart(state);
        replay
    }

    /// Forgets all but what has been found, and takes `state` on trust.
    fn restart(&mut self, state: &mut State) {
        self.known = Knowledge {
            excuses: std::mem::take(&mut self.known.excuses),
            findings: std::mem::take(&mut self.known.findings),
            lines: self.known.lines.take(),
            is_free: true,
            has_shared_serial: state.has_shared_serial(),
            ..Knowledge::default()
        };
        if let Ok(scripts) = &self.scripts {
            self.known.update_freedom(scripts, state);
        }
    }

    /// Judges a step. `state` is the game after it, and is left as it is.
    pub fn step(&mut self, state: &mut State, step: PlayedStep<'_>) -> Vec<Finding> {
        let known = &mut self.known;
        let is_scripted = !step.records.is_empty();
        match &self.scripts {
            Err(why) if is_scripted && !step.is_secret => known.excuse(why.clone(), &step.moment),
            Err(_) => {}
            Ok(scripts) => {
                let changes_serials = |it: &Change| it.before.is_none() || it.after.is_none();
                let is_shared = match step.changes.iter().any(changes_serials) {
                    true => state.has_shared_serial(),
                    false => known.has_shared_serial,
                };
                known.has_shared_serial |= is_shared;
                match is_scripted {
                    true => known.scripted_step(scripts, state, step),
                    false => known.step_by_hand(scripts, state, step),
                }
                known.has_shared_serial = is_shared;
            }
        }
        std::mem::take(&mut known.findings)
    }

    /// Judges the changes by hand that are still open.
    pub fn flush(&mut self, state: &mut State) -> Vec<Finding> {
        if let Ok(scripts) = &self.scripts {
            let known = &mut self.known;
            known.settle(scripts, &mut Draft::new(state), Scope::Everything);
            known.update_freedom(scripts, state);
        }
        std::mem::take(&mut self.known.findings)
    }

    /// Goes on to `state`. If no script ran in the gap, all that differs was changed by hand.
    pub fn gap(&mut self, state: &mut State, gap: GapChanges) -> Vec<Finding> {
        if gap.is_by_hand && self.known.disputed.is_none() {
            let (known, moment) = (&mut self.known, Moment::default());
            known.has_shared_serial = state.has_shared_serial();
            known.track(self.data, &gap.changes, &moment, gap.withheld);
        } else {
            self.restart(state);
        }
        self.flush(state)
    }

    /// The lines that the last step's scripts wrote when replayed. They are kept from the first call on.
    pub fn take_lines(&mut self) -> Vec<Text> {
        self.known.lines.replace(Vec::new()).unwrap_or_default()
    }

    /// Whether the module's `free_while` holds.
    pub fn is_free(&self) -> bool {
        self.scripts.is_ok() && self.known.is_free
    }

    /// The serials of the pieces that conflicting steps changed, if any crossed.
    pub fn disputed(&self) -> Option<&HashSet<String>> {
        self.known.disputed.as_ref()
    }

    /// Takes it that the players have one game again.
    pub fn end_dispute(&mut self) {
        self.known.disputed = None;
    }
}

/// What the replay needs of a [`Gap`].
pub(crate) struct GapChanges {
    changes: Vec<Change>,
    is_by_hand: bool,
    withheld: bool,
}

impl From<&Gap<'_>> for GapChanges {
    fn from(gap: &Gap<'_>) -> Self {
        Self {
            changes: gap.changes.to_vec(),
            is_by_hand: gap.turns == 0 && gap.records == 0,
            withheld: gap.before.withheld || gap.after.withheld,
        }
    }
}

impl<'d> Scripts<'d> {
    fn parse(data: &'d GameData) -> Option<Self> {
        let program = Program::new(data).ok()?;
        let hooks = Hooks::parse(data, &program.library)?;
        Some(Self { program, hooks })
    }
}

impl Knowledge {
    /// Says that a step was not judged, unless another has been for the same reason.
    fn excuse(&mut self, why: Text, moment: &Moment) {
        if self.excuses.insert(why.clone()) {
            let mut note = moment.mark(wording::unjudged(&why));
            note.side = None;
            self.findings.push(note);
        }
    }
}

impl PlayedStep<'_> {
    /// Takes the step back.
    fn undo(&self, draft: &mut Draft<'_>) {
        for Change { before, after } in self.changes.iter().rev() {
            match (before, after) {
                (Some(before), Some(after)) => draft.replace(after.serial(), before.clone()),
                (Some(before), None) => draft.add(before.clone()),
                (None, Some(after)) => drop(draft.remove(after.serial())),
                (None, None) => {}
            }
        }
        if let Some(properties) = &self.properties_before {
            draft.properties_mut().clone_from(properties);
        }
    }

    /// The step's change to the piece with this serial.
    fn change(&self, serial: &str) -> Option<&Change> {
        self.changes.iter().find(|it| it.serial() == Some(serial))
    }
}

//! Holds the changes by hand that may yet be put right.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::attempt::changed_aspects;
use super::crossing::PastStep;
use super::{Knowledge, Moment, PlayedStep, Scope, Scripts};
use crate::audit::Change;
use crate::script::Draft;
use crate::script::trace::{Aspect, Slot};
use crate::{GameData, Piece, State, Turn};

/// A change by hand that has not been judged.
pub struct OpenChange {
    /// The piece before the change, unless that brought it into play.
    pub before: Option<Piece>,
    /// A piece that was brought into play, as it stood when a script first used it. From then on it
    /// is too late to put it right.
    pub first_used: Option<Piece>,
    pub moment: Moment,
}

/// A move of the turn tracker by hand that has not been judged.
pub struct OpenTurn {
    /// The game's properties before it.
    pub properties: BTreeMap<String, String>,
    /// Its `turn` is the one that the tracker left.
    pub moment: Moment,
}

/// The changes by hand that are open, and the faults that have been reported.
#[derive(Default)]
pub struct HandChanges {
    pub open: IndexMap<Slot, OpenChange>,
    pub turn: Option<OpenTurn>,
    /// The value that was due and the one that was found, for each field with a finding.
    faults: HashMap<Slot, [String; 2]>,
}

impl HandChanges {
    /// Whether a field has been changed by hand, and that has not been judged.
    pub fn is_open(&self, serial: &str, field: &str) -> bool {
        let mut slots = self.open.keys();
        slots.any(|(own, aspect)| {
            own == serial && matches!(aspect, Aspect::Field(it) if it == field)
        })
    }

    pub fn has_open_field(&self) -> bool {
        self.open
            .keys()
            .any(|(_, aspect)| matches!(aspect, Aspect::Field(_)))
    }

    pub fn has_moved_tracker(&self) -> bool {
        self.turn.is_some()
    }

    pub fn note_fault(&mut self, slot: Slot, due: &str, found: &str) {
        self.faults.insert(slot, [due, found].map(str::to_owned));
    }

    /// Whether a change takes back the last fault of its field, which is then forgotten either way.
    pub fn puts_right(&mut self, slot: &Slot, from: &str, to: &str) -> bool {
        let Some([due, found]) = self.faults.remove(slot) else {
            return false;
        };
        match [from, to, &due, &found]
            .map(str::parse::<i32>)
            .map(|it| it.ok().map(i64::from))
        {
            [Some(from), Some(to), Some(due), Some(found)] => to - from == due - found,
            _ => (from, to) == (&found, &due),
        }
    }

    /// Notes the pieces that were brought by hand and that a scripted step changes or names. `before`
    /// gives a piece as it was before the step.
    pub fn note_uses(&mut self, step: &PlayedStep<'_>, before: impl Fn(&str) -> Option<Piece>) {
        for ((serial, _), open) in &mut self.open {
            let mut named = step.records.iter().flat_map(|it| it.values.values());
            if open.before.is_none()
                && open.first_used.is_none()
                && (step.change(serial).is_some() || named.any(|it| it == serial))
            {
                open.first_used = before(serial);
            }
        }
    }

    /// Forgets the open changes that a script has since overwritten. `drags` are not the script's doing.
    pub fn close_overtaken(&mut self, data: &GameData, changes: &[Change], drags: &[Change]) {
        for change in changes {
            if self.open.is_empty() {
                return;
            }
            let mut aspects = changed_aspects(data, change);
            if drags.iter().any(|it| it.serial() == change.serial()) {
                aspects.retain(|it| matches!(it, Aspect::Field(_)));
            }
            self.open.retain(|(serial, aspect), open| {
                change.serial() != Some(serial)
                    || open.first_used.is_some()
                    || change.after.is_some() && !aspects.contains(aspect)
            });
        }
    }

    fn track(&mut self, data: &GameData, change: &Change, moment: &Moment, withheld: bool) {
        let piece = change.after.as_ref().or(change.before.as_ref());
        let kind = piece.and_then(|piece| data.audit.kinds.get(piece.kind()?));
        let (Some(kind), Some(serial)) = (kind, change.serial()) else {
            return;
        };
        let presence = self.open.get(&(serial.to_owned(), Aspect::Presence));
        // A piece that was brought by hand is judged as a whole, as it stands or was first used.
        let is_covered = presence.is_some_and(|it| {
            it.before.is_none() && (it.first_used.is_none() || change.after.is_none())
        });
        if change.after.is_none() {
            self.open
                .retain(|(own, _), it| own != serial || it.first_used.is_some());
        }
        if is_covered {
            return;
        }
        for aspect in changed_aspects(data, change) {
            let hook = match &aspect {
                Aspect::Field(field) => kind.fields.get(field),
                Aspect::Place => kind.moved.as_ref(),
                // It may only have come from, or gone to, a place that the viewer cannot see.
                Aspect::Presence if withheld => None,
                Aspect::Presence if change.before.is_none() => kind.placed.as_ref(),
                Aspect::Presence => kind.removed.as_ref(),
            };
            let slot = (serial.to_owned(), aspect);
            let now = slot.1.of(change.after.as_ref());
            match self.open.get_mut(&slot) {
                Some(open) if slot.1.of(open.before.as_ref()) == now => {
                    self.open.shift_remove(&slot);
                }
                Some(open) if slot.1 == Aspect::Place => open.moment = moment.clone(),
                None if hook.is_some() => {
                    let open = OpenChange {
                        before: change.before.clone(),
                        first_used: None,
                        moment: moment.clone(),
                    };
                    self.open.insert(slot, open);
                }
                _ => {}
            }
        }
    }
}

impl Knowledge {
    /// Takes note of a step in which no script ran.
    pub(super) fn step_by_hand(
        &mut self,
        scripts: &Scripts<'_>,
        state: &mut State,
        step: PlayedStep<'_>,
    ) {
        let data = scripts.program.data;
        // Once play goes on, the tracker was meant to stay where it was put.
        if self.by_hand.has_moved_tracker() && !step.changes.is_empty() {
            let mut draft = Draft::new(state);
            let after = draft.mark();
            step.undo(&mut draft);
            self.settle(scripts, &mut draft, Scope::Everything);
            draft.go_back_to(after);
        }
        if !step.is_secret {
            self.track(data, &step.changes, &step.moment, step.withheld);
        }
        if step.is_new_turn && !self.is_free && self.disputed.is_none() {
            let open = self.by_hand.turn.get_or_insert_with(|| OpenTurn {
                properties: step.properties_before.clone().unwrap_or_default(),
                moment: step.moment.clone(),
            });
            if open.moment.turn == Turn::of(data, state) {
                self.by_hand.turn = None;
            }
        }
        if step.is_new_turn {
            self.update_freedom(scripts, state);
        }
        if step.is_new_turn || !step.changes.is_empty() {
            self.recent.push(PastStep::of(step, state, Vec::new()));
        }
    }

    pub(super) fn track(
        &mut self,
        data: &GameData,
        changes: &[Change],
        moment: &Moment,
        withheld: bool,
    ) {
        for change in changes {
            let disputed = self.disputed.as_ref().zip(change.serial());
            let is_disputed = disputed.is_some_and(|(all, serial)| all.contains(serial));
            if !self.is_free && !self.has_shared_serial && !is_disputed {
                self.by_hand.track(data, change, moment, withheld);
            }
        }
    }
}

//! Judges a step in which scripts ran.

use super::attempt::{Attempt, Difference, wrong_key};
use super::crossing::{PastStep, View};
use super::{Knowledge, PlayedStep, Scope, Scripts, recorded, wording};
use crate::script::trace::{self, Aspect, Content, blame};
use crate::script::{Draft, RunError};
use crate::{Finding, GameData, State, Turn};

/// An attempt, the position that it was made on, and how the log differs from it.
struct Trial<'p> {
    view: View,
    attempt: Attempt<'p>,
    differences: Vec<Difference<'p>>,
}

impl Trial<'_> {
    fn agrees(&self) -> bool {
        self.differences.is_empty() && self.attempt.error.is_none()
    }
}

impl Knowledge {
    pub(super) fn scripted_step(
        &mut self,
        scripts: &Scripts<'_>,
        state: &mut State,
        step: PlayedStep<'_>,
    ) {
        let data = scripts.program.data;
        let turn = Turn::of(data, state);
        let mut draft = Draft::new(state);
        let after = draft.mark();
        step.undo(&mut draft);

        let call = step.records.first().and_then(recorded::call);
        let is_decisive = call.is_some_and(|(call, _)| {
            let action = scripts.program.action(call, draft.state());
            action.is_ok_and(|it| it.source.one_at_a_time)
        });
        if is_decisive || step.is_new_turn || self.by_hand.has_moved_tracker() {
            self.settle(scripts, &mut draft, Scope::Everything);
        }
        self.by_hand
            .note_uses(&step, |serial| draft.piece(serial).cloned());
        let (mut decks, mut drags) = (Vec::new(), Vec::new());
        match call {
            _ if step.is_secret => {}
            None => self.excuse(wording::old_records(), &step.moment),
            Some(_) if self.has_shared_serial => {
                self.excuse(wording::shared_serial(), &step.moment)
            }
            Some((call, seen)) => {
                let views = self.recent.views(draft.state(), &step, call.player, seen);
                let trial = self.best_trial(scripts, &mut draft, &step, views, turn.as_ref());
                decks.extend(trial.attempt.effects.decks.iter().map(|&it| it.to_owned()));
                if let Some(lines) = &mut self.lines {
                    lines.clone_from(&trial.attempt.lines);
                }
                drags = trial.attempt.drags(data, &step);
                self.conclude(scripts, &mut draft, &step, trial, turn.as_ref());
            }
        }
        draft.go_back_to(after);

        self.by_hand.close_overtaken(data, &step.changes, &drags);
        // A drag is a change by hand, even if it sets off a script.
        self.track(data, &drags, &step.moment, step.withheld);
        self.by_hand.note_uses(&step, |serial| {
            let drag = drags.iter().find(|it| it.serial() == Some(serial));
            drag?.after.clone()
        });
        let removed = step.changes.iter().filter(|it| it.after.is_none());
        for serial in removed.filter_map(|change| change.serial()) {
            self.memory.remove(serial);
        }
        self.update_freedom(scripts, state);
        self.recent.push(PastStep::of(step, state, decks));
    }

    /// Replays the step on the position that `view` stands for.
    fn trial<'p>(
        &self,
        scripts: &'p Scripts<'p>,
        draft: &mut Draft<'_>,
        step: &PlayedStep<'_>,
        view: View,
        turn: Option<&Turn>,
        keeps_lines: bool,
    ) -> Trial<'p> {
        let before = draft.mark();
        self.recent.take_back(&view, draft);
        let attempt = self.attempt(scripts, draft, step, keeps_lines);
        draft.go_back_to(before);
        Trial {
            differences: attempt.differences(scripts.program.data, draft, step, turn),
            view,
            attempt,
        }
    }

    /// The trial of the first view with which the log agrees, or else of the likeliest.
    fn best_trial<'p>(
        &self,
        scripts: &'p Scripts<'p>,
        draft: &mut Draft<'_>,
        step: &PlayedStep<'_>,
        (views, likeliest): (Vec<View>, View),
        turn: Option<&Turn>,
    ) -> Trial<'p> {
        let trials = views.into_iter();
        let keeps_lines = self.lines.is_some();
        let mut trials =
            trials.map(|view| self.trial(scripts, draft, step, view, turn, keeps_lines));
        let agreeing = trials.find(Trial::agrees);
        agreeing.unwrap_or_else(|| self.trial(scripts, draft, step, likeliest, turn, true))
    }

    /// Reports what a trial shows, unless it may be wrong for want of knowing what the player knew.
    fn conclude(
        &mut self,
        scripts: &Scripts<'_>,
        draft: &mut Draft<'_>,
        step: &PlayedStep<'_>,
        trial: Trial<'_>,
        turn: Option<&Turn>,
    ) {
        let (data, attempt, agrees) = (scripts.program.data, &trial.attempt, trial.agrees());
        // With pieces hidden, a count or a search may have found more in Vassal.
        let is_partial = step.withheld || step.has_hidden && !attempt.searched.is_empty();
        let is_missing = matches!(attempt.error, Some(RunError::NoSuchAction(_)));
        if !agrees && (is_partial || step.has_hidden && (is_missing || !attempt.barred.is_empty()))
        {
            return;
        }
        let crossed = self.recent.conflict(data, &trial.view, attempt, agrees);
        if let Some(other) = crossed {
            let finding = wording::crossed(data, other, step, attempt.action);
            let pieces = other.changes.iter().chain(&step.changes);
            let pieces = pieces.filter_map(|change| change.serial().map(str::to_owned));
            let pieces = pieces.chain(attempt.changed().map(|(serial, _)| serial.clone()));
            // Until the players have one game again, more steps may conflict for the same reason.
            self.findings
                .extend(self.disputed.is_none().then_some(finding));
            self.disputed.get_or_insert_default().extend(pieces);
            self.memory.clear();
            return;
        }
        let excuse = match &attempt.error {
            _ if agrees => None,
            _ if self.disputed.is_some() || trial.view.is_incomplete => {
                Some(wording::other_position())
            }
            _ if attempt.is_drop_unknown => Some(wording::unknown_drop()),
            Some(_) if !is_missing && !has_wrong_record(&trial) => Some(wording::endless_script()),
            _ => None,
        };
        if let Some(why) = excuse {
            return self.excuse(why, &step.moment);
        }

        let mut found = self.faults(data, draft, step, &trial, turn);
        let Trial {
            mut attempt, view, ..
        } = trial;
        if attempt.has_used_open_change {
            attempt = self.attempt_after_settling(scripts, draft, step, &view);
        }
        let mut breaches = attempt.effects.breaches;
        let may_be_hidden = |kind: &String| {
            data.tables[kind].hides || data.decks.values().any(|deck| deck.kind == *kind)
        };
        if !(step.has_hidden && attempt.searched.iter().any(may_be_hidden)) {
            found.append(&mut breaches);
        }
        self.findings
            .extend(found.into_iter().map(|it| step.moment.mark(it)));
        trace::keep(&mut self.memory, attempt.remembered);
        if let Some(action) = attempt.action {
            self.ledgers
                .enter(data, draft, &action.name, &attempt.effects.writes);
        }
    }

    /// Judges the changes by hand that a step relied on, and then runs it again, since the audit may have
    /// learnt from them. It also answers for the rules that it would have broken without those that were
    /// faults.
    fn attempt_after_settling<'p>(
        &mut self,
        scripts: &'p Scripts<'p>,
        draft: &mut Draft<'_>,
        step: &PlayedStep<'_>,
        view: &View,
    ) -> Attempt<'p> {
        let faults = self.settle(scripts, draft, Scope::Fields);
        let mut attempt_with = |values: &[((String, String), String)]| {
            let before = draft.mark();
            self.recent.take_back(view, draft);
            for ((serial, field), value) in values {
                draft.set_field(serial, field, value);
            }
            let attempt = self.attempt(scripts, draft, step, false);
            draft.go_back_to(before);
            attempt
        };
        let mut attempt = attempt_with(&[]);
        if !faults.is_empty() {
            let (known, mut more) = (
                &mut attempt.effects.breaches,
                attempt_with(&faults).effects.breaches,
            );
            more.retain(|it| known.iter().all(|known| known.rule != it.rule));
            known.append(&mut more);
        }
        attempt
    }

    /// The findings for all that the log has and the scripts would not have done.
    fn faults(
        &mut self,
        data: &GameData,
        before: &Draft<'_>,
        step: &PlayedStep<'_>,
        trial: &Trial<'_>,
        turn: Option<&Turn>,
    ) -> Vec<Finding> {
        let attempt = &trial.attempt;
        let piece = |serial: &str| {
            let after = step.change(serial).and_then(|change| change.after.as_ref());
            after.or(before.piece(serial))
        };
        let own = step
            .records
            .first()
            .and_then(|it| it.get("piece"))
            .and_then(piece);
        let Some(action) = attempt.action else {
            return vec![blame(wording::no_such_action(&step.records[0]), own)];
        };
        let story = wording::Story {
            data,
            action,
            lines: &attempt.lines,
        };
        if let Some((face, sides)) = &attempt.impossible_die {
            return vec![blame(story.impossible_die(face, *sides), own)];
        }
        let barred = attempt.barred.iter();
        let barred = barred.map(|(action, serial)| wording::barred(data, action, piece(serial)));
        let mut found: Vec<_> = barred.collect();
        for difference in &trial.differences {
            found.push(match difference {
                Difference::Record(at) => {
                    let (expected, logged) = (attempt.records.get(*at), step.records.get(*at));
                    let pair = expected.zip(logged).filter(|(a, b)| a.what == b.what);
                    let key = pair.and_then(|(a, b)| wrong_key(a, b));
                    let origin = attempt.effects.records.get(*at).copied();
                    let finding = story.wrong_record([expected, logged], key, origin);
                    // Without the step's dice, the rest of the replay means nothing.
                    if key.is_none() && expected.is_some_and(|it| it.what == "roll") {
                        return vec![blame(finding, own)];
                    }
                    blame(finding, own)
                }
                Difference::Slot {
                    slot,
                    expected,
                    found,
                    origin,
                } => {
                    if let (Aspect::Field(_), Content::Field(due), Content::Field(seen)) =
                        (&slot.1, expected, found)
                    {
                        self.by_hand.note_fault(slot.clone(), due, seen);
                    }
                    story.wrong_slot(piece(&slot.0), slot, [expected, found], *origin)
                }
                Difference::Turn => {
                    let expected = attempt.new_turn.as_ref().or(step.moment.turn.as_ref());
                    story.wrong_turn([expected, turn])
                }
            });
        }
        found
    }
}

/// Whether a record that the scripts did write differs from the log's.
fn has_wrong_record(trial: &Trial<'_>) -> bool {
    let written = trial.attempt.records.len();
    matches!(trial.differences.first(), Some(Difference::Record(at)) if *at < written)
}

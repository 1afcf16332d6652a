//! Finds the steps that crossed online: those that a player had not yet seen when they acted.

use std::collections::{BTreeMap, VecDeque};

use super::attempt::{Attempt, changed_aspects};
use super::{Moment, PlayedStep, recorded};
use crate::audit::Change;
use crate::script::Draft;
use crate::script::trace::Aspect;
use crate::{GameData, Record, State};

/// How many steps are kept. No message takes so long to arrive that more could cross it.
const MAX_STEPS: usize = 64;
/// How many changes by hand, which say nothing of what their player had seen, may have crossed a step.
const MAX_UNSEEN_BY_HAND: usize = 4;

/// A step that a later one may have crossed.
pub struct PastStep {
    pub moment: Moment,
    pub changes: Vec<Change>,
    /// The id of its action and the side that used it, unless it was by hand.
    pub action: Option<(String, String)>,
    records: u32,
    /// The old values of the properties that it changed.
    properties: BTreeMap<String, Option<String>>,
    is_new_turn: bool,
    decks: Vec<String>,
}

impl PastStep {
    /// `after` is the game after the step, and `decks` are those that it drew from.
    pub fn of(step: PlayedStep<'_>, after: &State, decks: Vec<String>) -> Self {
        let properties = step.properties_before.iter().flat_map(|before| {
            let changed = after.properties.iter();
            let changed = changed.filter(|(name, value)| before.get(*name) != Some(value));
            changed.map(|(name, _)| (name.clone(), before.get(name).cloned()))
        });
        let call = step.records.first().and_then(recorded::call);
        Self {
            properties: properties.collect(),
            action: call.map(|(call, _)| (call.action.to_owned(), call.player.to_owned())),
            records: step.records.len().try_into().unwrap_or(u32::MAX),
            moment: step.moment,
            changes: step.changes,
            is_new_turn: step.is_new_turn,
            decks,
        }
    }

    /// The side whose step it was, if that is known.
    fn side(&self) -> Option<&str> {
        let recorded = self.action.as_ref().map(|(_, side)| side.as_str());
        recorded.or(self.moment.side.as_deref())
    }

    /// Takes back what this step changed, and nothing that a later one did.
    fn take_back(&self, draft: &mut Draft<'_>) {
        for change in &self.changes {
            match (&change.before, &change.after) {
                (Some(before), Some(after)) => {
                    let Some(piece) = draft.piece_mut(after.serial()) else {
                        continue;
                    };
                    for (name, old) in before.properties.iter() {
                        if change.of(name).is_some() {
                            piece.properties.insert(name, old);
                        }
                    }
                    if (&before.map, before.x, before.y) != (&after.map, after.x, after.y)
                        || change.is_move()
                    {
                        (piece.map, piece.location) = (before.map.clone(), before.location.clone());
                        (piece.board, piece.x, piece.y) =
                            (before.board.clone(), before.x, before.y);
                    }
                }
                (Some(before), None) => draft.replace(before.serial(), before.clone()),
                (None, Some(after)) => drop(draft.remove(after.serial())),
                (None, None) => {}
            }
        }
        for (name, old) in &self.properties {
            match old {
                Some(old) => draft.properties_mut().insert(name.clone(), old.clone()),
                None => draft.properties_mut().remove(name),
            };
        }
    }

    /// Whether the two ends of a game differ once this step and `attempt` have crossed.
    fn conflicts_with(&self, data: &GameData, attempt: &Attempt<'_>) -> bool {
        let changes_any = attempt.new_turn.is_some() || attempt.changed().next().is_some();
        if self.is_new_turn && changes_any || attempt.new_turn.is_some() && !self.changes.is_empty()
        {
            return true;
        }
        let mut decks = attempt.effects.decks.iter();
        decks.any(|deck| self.decks.iter().any(|own| own == deck))
            || self.changes.iter().any(|change| {
                let piece = change.after.as_ref().or(change.before.as_ref());
                let kind = piece.and_then(|it| data.tables.get(it.kind()?));
                // Vassal sends a whole piece, except that the fields of a unique one go one by one.
                let is_whole = !kind.is_some_and(|kind| kind.is_unique);
                let own = changed_aspects(data, change);
                let dropped = attempt
                    .dropped
                    .iter()
                    .map(|serial| (serial, &Aspect::Place));
                let mut other = attempt
                    .changed()
                    .map(|(serial, it)| (serial, it))
                    .chain(dropped);
                other.any(|(serial, aspect)| {
                    change.serial() == Some(serial) && (is_whole || own.contains(aspect))
                })
            })
    }
}

/// A position that a player may have acted on: the log's, without some of its last steps.
#[derive(Clone, Default)]
pub struct View {
    /// The indexes of the steps that the player had not seen, latest first.
    unseen: Vec<usize>,
    /// Whether the player had not seen some records that no known step wrote.
    pub is_incomplete: bool,
}

/// The last steps of a game, oldest first.
#[derive(Default)]
pub struct RecentSteps(VecDeque<PastStep>);

impl RecentSteps {
    pub fn push(&mut self, step: PastStep) {
        if self.0.len() == MAX_STEPS {
            self.0.pop_front();
        }
        self.0.push_back(step);
    }

    /// The positions on which `side` may have taken a step, in the order to try them, and the one that
    /// its count of records `seen` points to. `before` is the log's position.
    pub fn views(
        &self,
        before: &State,
        step: &PlayedStep<'_>,
        side: &str,
        seen: u32,
    ) -> (Vec<View>, View) {
        let missed = Record::count(before).saturating_sub(seen);
        let unseen = self.unseen(self.0.len(), missed, &mut vec![side], &mut 0);
        let likeliest = View {
            is_incomplete: unseen.is_none(),
            unseen: self.with_later_by_hand(unseen.unwrap_or_default()),
        };
        let mut views = Vec::new();
        // Steps that arrive while a prompt is open are in the position that the script goes on with.
        if !likeliest.unseen.is_empty() && recorded::has_prompt(step.records) {
            views.push(View::default());
        }
        views.push(likeliest.clone());

        let others = self.0.iter().enumerate().rev();
        let others =
            others.filter(|(at, it)| it.side() != Some(side) && !likeliest.unseen.contains(at));
        let mut view = likeliest.clone();
        for (at, _) in others
            .take_while(|(_, it)| it.records == 0)
            .take(MAX_UNSEEN_BY_HAND)
        {
            view.unseen.push(at);
            view.unseen.sort_unstable_by(|a, b| b.cmp(a));
            views.push(view.clone());
        }
        (views, likeliest)
    }

    /// The scripted steps before `end` that wrote exactly `missed` records. Each side's steps arrive in
    /// order, so they are the last of their sides. `heard` has the sides whose steps were all seen.
    fn unseen<'a>(
        &'a self,
        end: usize,
        missed: u32,
        heard: &mut Vec<&'a str>,
        tries: &mut usize,
    ) -> Option<Vec<usize>> {
        if missed == 0 {
            return Some(Vec::new());
        }
        *tries += 1;
        let mut earlier = self.0.range(..end).enumerate().rev();
        let (at, step) = earlier
            .find(|(_, it)| it.records > 0 && it.side().is_none_or(|it| !heard.contains(&it)))
            .filter(|_| *tries <= MAX_STEPS * MAX_STEPS)?;
        let rest = missed.checked_sub(step.records);
        if let Some(mut unseen) = rest.and_then(|rest| self.unseen(at, rest, heard, tries)) {
            unseen.insert(0, at);
            return Some(unseen);
        }
        heard.push(step.side().unwrap_or_default());
        let unseen = self.unseen(at, missed, heard, tries);
        heard.pop();
        unseen
    }

    /// Adds the changes by hand that came after an unseen step of the same side.
    fn with_later_by_hand(&self, unseen: Vec<usize>) -> Vec<usize> {
        let follows = |at: usize| {
            let mut earlier = unseen.iter().filter(|&&earlier| earlier <= at);
            earlier.any(|&earlier| self.0[earlier].side() == self.0[at].side())
        };
        let first = unseen.last().copied().unwrap_or(self.0.len());
        (first..self.0.len())
            .rev()
            .filter(|&at| follows(at))
            .collect()
    }

    /// Changes the log's position into that of a view.
    pub fn take_back(&self, view: &View, draft: &mut Draft<'_>) {
        for &at in &view.unseen {
            self.0[at].take_back(draft);
        }
    }

    /// The unseen step that an attempt conflicts with. If the log does not agree with the attempt, the
    /// player's position was a mix of the two, and so any unseen step does.
    pub fn conflict(
        &self,
        data: &GameData,
        view: &View,
        attempt: &Attempt<'_>,
        agrees: bool,
    ) -> Option<&PastStep> {
        let mut unseen = view.unseen.iter().map(|&at| &self.0[at]);
        let latest = unseen.clone().next().filter(|_| !agrees);
        unseen
            .find(|step| step.conflicts_with(data, attempt))
            .or(latest)
    }
}

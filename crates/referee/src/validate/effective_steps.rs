//! The steps of a log that remain in effect after its undos, in the form that rules need.

use std::collections::{BTreeMap, HashMap};

use liege_rules::auditor::Update;
use liege_rules::{GameData, Piece, Record, Seat, is_internal};
use liege_vassal::game::{self, History};
use liege_vassal::save::Scope;

use super::state_history::StateHash;
use crate::position::{self, is_counter};
use crate::records::StepRecords;

/// A value before and after.
type BeforeAfter<T> = [Option<T>; 2];

/// A step that changed something, and was not undone.
#[derive(Clone)]
pub(super) struct EffectiveStep {
    number: usize,
    side: Option<String>,
    /// By instance id.
    pieces: BTreeMap<String, BeforeAfter<Piece>>,
    properties: BTreeMap<String, BeforeAfter<String>>,
    records: Vec<Record>,
    withheld: bool,
    /// Whether scripts ran while the viewer could not see some piece in play.
    has_hidden: bool,
    /// Whether the rules must not report on the step, because its visible part would mislead or its
    /// records would reveal a secret.
    is_secret: bool,
}

/// Plays a log to its end, and returns the steps that remain in effect. `watcher` is shown every step.
///
/// Vassal does not say which step an undo takes back, and an undo may itself be undone, so each
/// undo is matched to a step by its effect.
pub(super) fn effective_steps(
    history: &mut History<'_>,
    data: &GameData,
    mut watcher: impl FnMut(&game::Step, &StepRecords, &History<'_>),
) -> Vec<EffectiveStep> {
    let (mut effective, mut undone) = (Vec::<EffectiveStep>::new(), Vec::<EffectiveStep>::new());
    let mut latest = HashMap::new();
    while let Some(step) = history.next() {
        let records = StepRecords::of(&step, history);
        watcher(&step, &records, history);
        let is_undo = step.is_undo;
        let mut step = EffectiveStep::new(step, records, history, &mut latest, data);
        if step.is_empty() {
            continue;
        }
        if !is_undo {
            effective.push(step);
            continue;
        }
        if let Some(last) = effective.pop_if(|last| last.is_reversed_by(&step)) {
            undone.push(last);
        } else if let Some(redone) = undone.iter().rev().find(|old| old.has_same_effect(&step)) {
            let number = step.number;
            effective.push(EffectiveStep {
                number,
                ..redone.clone()
            });
        } else if let Some(last) = effective.pop_if(|last| last.covers(&step)) {
            effective.push(last.after_partial_undo(step));
        } else {
            step.records.clear();
            effective.push(step);
        }
    }
    effective
}

impl EffectiveStep {
    /// `latest` has the pieces that earlier steps changed, by instance id, so that each version of a
    /// piece is converted only once.
    fn new(
        step: game::Step,
        records: StepRecords,
        history: &History<'_>,
        latest: &mut HashMap<String, Piece>,
        data: &GameData,
    ) -> Self {
        let convert = |piece| position::Piece::seen_by_rules(piece, data);
        let pieces = step.pieces.iter().filter_map(|change| {
            let [before, after] = [&change.before, &change.after].map(|piece| {
                (piece.as_deref()).filter(|it| !it.concealed && !is_internal(&it.name))
            });
            let id = &before.or(after)?.id;
            let before = latest.remove(id).or_else(|| before.map(convert));
            let after = after.map(convert);
            latest.extend(after.clone().map(|piece| (id.clone(), piece)));
            (before != after).then(|| (id.clone(), [before, after]))
        });
        let properties = step.properties.into_iter().filter(|change| {
            change.scope == Scope::Module
                && (!is_internal(&change.name) || is_counter(&change.name))
        });
        let pieces: BTreeMap<_, _> = pieces.collect();
        let properties: BTreeMap<_, _> = properties
            .map(|change| (change.name, [change.before, Some(change.after)]))
            .collect();
        let has_visible_change =
            !pieces.is_empty() || !properties.keys().all(|name| is_counter(name));
        let is_secret = records.names_hidden
            || step.hides_or_shows
            || records.changes_hidden && !has_visible_change;
        let has_records = !records.all.is_empty();
        Self {
            number: step.number,
            side: step.player.map(|player| player.side),
            pieces,
            properties,
            records: records.all,
            withheld: records.changes_hidden || is_secret,
            has_hidden: has_records && history.has_hidden_in_play(),
            is_secret,
        }
    }

    pub fn number(&self) -> usize {
        self.number
    }

    fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.properties.is_empty()
    }

    fn has_same_effect(&self, other: &Self) -> bool {
        self.pieces == other.pieces && self.properties == other.properties
    }

    fn is_reversed_by(&self, undo: &Self) -> bool {
        is_reversal(&self.pieces, &undo.pieces) && is_reversal(&self.properties, &undo.properties)
    }

    /// Whether this step changed every piece and property that `undo` changes.
    fn covers(&self, undo: &Self) -> bool {
        undo.pieces.keys().all(|id| self.pieces.contains_key(id))
            && (undo.properties.keys()).all(|name| self.properties.contains_key(name))
    }

    /// The part of this step that remains after an undo that did not reverse all of it.
    fn after_partial_undo(mut self, undo: Self) -> Self {
        if undo
            .properties
            .keys()
            .any(|name| Seat::is_records_property(name))
        {
            self.records.clear();
        }
        merge_changes(&mut self.pieces, undo.pieces);
        merge_changes(&mut self.properties, undo.properties);
        self
    }

    /// The amount that this step adds to the hash of the state before it.
    pub fn hash_change(&self) -> StateHash {
        let mut hash = StateHash::default();
        for [old, new] in self.pieces.values() {
            let [old, new] = [old, new].map(|piece| piece.as_ref().map(StateHash::of_piece));
            hash = hash.replacing(old, new);
        }
        for (name, [old, new]) in &self.properties {
            let of = |value: &Option<String>| Some(StateHash::of_property(name, value.as_ref()?));
            hash = hash.replacing(of(old), of(new));
        }
        hash
    }

    /// The change in the count of records and the number of records in the step, if the two differ.
    pub fn record_count_mismatch(&self) -> Option<(i64, usize)> {
        let number = |count: &Option<String>| count.as_ref()?.parse::<u32>().ok().map(i64::from);
        let counts = self
            .properties
            .iter()
            .filter(|(name, _)| Seat::is_records_property(name));
        let counted =
            counts.map(|(_, [old, new])| Some(number(new)? - number(old).unwrap_or_default()));
        let counted: i64 = counted.sum::<Option<_>>()?;
        (usize::try_from(counted) != Ok(self.records.len()))
            .then_some((counted, self.records.len()))
    }

    pub fn into_update(self) -> Update {
        let mut update = Update::default();
        (update.number, update.side) = (self.number, self.side);
        (update.records, update.withheld) = (self.records, self.withheld);
        (update.is_secret, update.has_hidden) = (self.is_secret, self.has_hidden);
        for (id, [_, after]) in self.pieces {
            match after {
                Some(piece) => update.pieces.push(piece),
                None => update.removed.push(id),
            }
        }
        let properties = self.properties.into_iter();
        update.properties = properties
            .map(|(name, [_, after])| (name, after.unwrap_or_default()))
            .collect();
        update
    }
}

/// Whether `undo` restores exactly the values that `step` changed.
fn is_reversal<T: PartialEq>(
    step: &BTreeMap<String, BeforeAfter<T>>,
    undo: &BTreeMap<String, BeforeAfter<T>>,
) -> bool {
    step.len() == undo.len()
        && (step.iter().zip(undo))
            .all(|((a, [before, _]), (b, [_, after]))| a == b && before == after)
}

/// Updates the changes in `step` with the later ones in `next`, and drops those that cancel out.
fn merge_changes<T: PartialEq>(
    step: &mut BTreeMap<String, BeforeAfter<T>>,
    next: BTreeMap<String, BeforeAfter<T>>,
) {
    for (key, [_, latest]) in next {
        if let Some([_, after]) = step.get_mut(&key) {
            *after = latest;
        }
    }
    step.retain(|_, [before, after]| before != after);
}

#[cfg(test)]
mod tests {
    use liege_vassal::game::View;
    use liege_vassal::save::Recording;

    /// Describes each effective step of a log that Vassal wrote: by its last record, or else by the
    /// serial of the first piece that it changed.
    fn effective(log: &[u8]) -> Vec<String> {
        let recording = Recording::open(log.to_vec()).unwrap();
        let steps = super::effective_steps(
            &mut recording.start(None).history(View::Everything),
            &liege_rules::GameData::default(),
            |_, _, _| {},
        );
        let described = steps.into_iter().map(|step| match step.records.last() {
            Some(record) => record.to_string(),
            None => step.into_update().pieces[0].serial().to_owned(),
        });
        described.collect()
    }

    #[test]
    fn undone_steps_are_left_out() {
        assert_eq!(
            effective(include_bytes!("../../../../tests/saves/relay/1.vlog")),
            [
                "2 recruit unit=#4 cost=3 side=red walled=false",
                "#2",
                "3 action id=end side=red piece= choice="
            ]
        );
    }

    #[test]
    fn a_step_whose_undo_is_undone_stands_with_its_records() {
        assert_eq!(
            effective(include_bytes!(
                "../../../../tests/saves/relay/1-redone.vlog"
            )),
            ["2 recruit unit=#4 cost=8 side=red walled=false"]
        );
    }
}

//! The steps of a log that stand once its undos are taken into account, as rules see them.

use std::collections::BTreeMap;

use liege_rules::audit::Update;
use liege_rules::{Piece, Record};
use liege_vassal::game::{self, History, VisiblePiece};
use liege_vassal::save::Scope;

use super::position::{is_counter, is_scratch};
use super::records::{StepRecords, is_undo};
use super::thread::Print;

/// A value before and after.
type Pair<T> = [Option<T>; 2];

/// A step that changed something, and was not undone.
#[derive(Clone)]
pub(super) struct Kept {
    number: usize,
    side: Option<String>,
    /// By instance id.
    pieces: BTreeMap<String, Pair<Piece>>,
    properties: BTreeMap<String, Pair<String>>,
    records: Vec<Record>,
    withheld: bool,
    /// Whether what the viewer sees of it would mislead, or its records would tell a secret.
    is_veiled: bool,
}

/// Plays a log to its end.
///
/// Vassal does not say which step an undo takes back, and an undo may itself be undone, so each is
/// known by its effect.
pub(super) fn kept(history: &mut History<'_>) -> Vec<Kept> {
    let (mut kept, mut undone) = (Vec::<Kept>::new(), Vec::<Kept>::new());
    while let Some(step) = history.next() {
        let is_undo = is_undo(&step);
        let mut step = Kept::new(step, history);
        if step.is_empty() {
            continue;
        }
        if !is_undo {
            kept.push(step);
            continue;
        }
        if let Some(last) = kept.pop_if(|last| last.is_reversed_by(&step)) {
            undone.push(last);
        } else if let Some(redone) = undone.iter().rev().find(|old| old.does_as(&step)) {
            let number = step.number;
            kept.push(Kept {
                number,
                ..redone.clone()
            });
        } else if let Some(last) = kept.pop_if(|last| last.covers(&step)) {
            kept.push(last.left_by(step));
        } else {
            step.records.clear();
            kept.push(step);
        }
    }
    kept
}

impl Kept {
    fn new(step: game::Step, history: &History<'_>) -> Self {
        let records = StepRecords::of(&step, history);
        let in_sight = |piece: Option<VisiblePiece>| {
            let piece = piece.filter(|it| !it.concealed && !is_scratch(&it.name))?;
            Some(super::Piece::from(piece).into_rules())
        };
        let pieces = step.pieces.into_iter().filter_map(|change| {
            let pair = [change.before, change.after].map(in_sight);
            let id = pair.iter().flatten().next()?.id.clone();
            (pair[0] != pair[1]).then_some((id, pair))
        });
        let properties = step.properties.into_iter().filter(|change| {
            change.scope == Scope::Module && (!is_scratch(&change.name) || is_counter(&change.name))
        });
        let pieces: BTreeMap<_, _> = pieces.collect();
        let properties: BTreeMap<_, _> = properties
            .map(|change| (change.name, [change.before, Some(change.after)]))
            .collect();
        let is_seen = !pieces.is_empty() || !properties.keys().all(|name| is_counter(name));
        let is_veiled = records.names_hidden || step.hides_or_shows || step.withheld && !is_seen;
        Self {
            number: step.number,
            side: step.player.map(|player| player.side),
            pieces,
            properties,
            records: records.all,
            withheld: step.withheld || is_veiled,
            is_veiled,
        }
    }

    pub fn number(&self) -> usize {
        self.number
    }

    fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.properties.is_empty()
    }

    fn does_as(&self, other: &Self) -> bool {
        self.pieces == other.pieces && self.properties == other.properties
    }

    fn is_reversed_by(&self, undo: &Self) -> bool {
        mirrors(&self.pieces, &undo.pieces) && mirrors(&self.properties, &undo.properties)
    }

    fn covers(&self, undo: &Self) -> bool {
        undo.pieces.keys().all(|id| self.pieces.contains_key(id))
            && (undo.properties.keys()).all(|name| self.properties.contains_key(name))
    }

    /// What an undo that fell short left of this step.
    fn left_by(mut self, undo: Self) -> Self {
        if undo.properties.contains_key(Record::COUNT_PROPERTY) {
            self.records.clear();
        }
        follow(&mut self.pieces, undo.pieces);
        follow(&mut self.properties, undo.properties);
        self
    }

    /// What this step adds to the print of the state before it.
    pub fn print(&self) -> Print {
        let mut print = Print::default();
        for [old, new] in self.pieces.values() {
            let [old, new] = [old, new].map(|piece| piece.as_ref().map(Print::of_piece));
            print = print.replacing(old, new);
        }
        for (name, [old, new]) in &self.properties {
            let of = |value: &Option<String>| Some(Print::of_property(name, value.as_ref()?));
            print = print.replacing(of(old), of(new));
        }
        print
    }

    /// How many records the count says were written, if that is not how many the step holds.
    pub fn miscount(&self) -> Option<(i64, usize)> {
        let number = |count: &Option<String>| count.as_ref()?.parse::<u32>().ok().map(i64::from);
        let counted = self.properties.get(Record::COUNT_PROPERTY);
        let counted = counted.map_or(Some(0), |[old, new]| Some(number(new)? - number(old)?))?;
        (usize::try_from(counted) != Ok(self.records.len()))
            .then_some((counted, self.records.len()))
    }

    pub fn into_update(self) -> Update {
        let mut update = Update::default();
        (update.number, update.side) = (self.number, self.side);
        (update.records, update.withheld) = (self.records, self.withheld);
        update.is_veiled = self.is_veiled;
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

fn mirrors<T: PartialEq>(
    step: &BTreeMap<String, Pair<T>>,
    undo: &BTreeMap<String, Pair<T>>,
) -> bool {
    step.len() == undo.len()
        && (step.iter().zip(undo))
            .all(|((a, [before, _]), (b, [_, after]))| a == b && before == after)
}

fn follow<T: PartialEq>(step: &mut BTreeMap<String, Pair<T>>, next: BTreeMap<String, Pair<T>>) {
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

    /// Each step that stands in a log that Vassal wrote: its records, or the pieces that it changed.
    fn standing(log: &[u8]) -> Vec<String> {
        let recording = Recording::open(log.to_vec()).unwrap();
        let steps = super::kept(&mut recording.start(None).history(View::Everything));
        let told = steps.into_iter().map(|step| match step.records.last() {
            Some(record) => record.to_string(),
            None => step.into_update().pieces[0].serial().to_owned(),
        });
        told.collect()
    }

    #[test]
    fn undone_steps_are_left_out() {
        assert_eq!(
            standing(include_bytes!("../../../../tests/saves/relay/1.vlog")),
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
            standing(include_bytes!(
                "../../../../tests/saves/relay/1-redone.vlog"
            )),
            ["2 recruit unit=#4 cost=8 side=red walled=false"]
        );
    }
}

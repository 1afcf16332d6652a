//! Runs a step's actions on some position, and compares the result with what the log holds.

use std::collections::HashSet;

use super::recorded::{self, Recorded};
use super::{Knowledge, PlayedStep, Scripts};
use crate::audit::Change;
use crate::script::ast::Statement;
use crate::script::trace::{Aspect, Content, Effects, Memory, Origin, Reads, Slot, Trace};
use crate::script::{ActionSource, Call, Draft, Program, Run, RunError, disclosure, state_access};
use crate::{FieldType, GameData, Piece, Record, Text, Turn};

/// The result of running a step's actions.
pub struct Attempt<'p> {
    pub effects: Effects<'p>,
    pub remembered: Memory,
    pub records: Vec<Record>,
    /// The chat's lines, if they were asked for.
    pub lines: Vec<Text>,
    /// The first action.
    pub action: Option<&'p ActionSource>,
    /// The actions whose `when` was false and that broke no rule of the module's, each with its piece.
    pub barred: Vec<(&'p ActionSource, String)>,
    /// The turn that the actions left, if they moved the tracker.
    pub new_turn: Option<Turn>,
    pub searched: Vec<String>,
    /// Whether a script used a value that had been changed by hand, and not yet judged.
    pub has_used_open_change: bool,
    /// The serials of the pieces that a player dropped, if the actions ran because of that.
    pub dropped: Vec<String>,
    /// Whether a script may have taken a dropped piece away, so that the log cannot tell where it fell.
    pub is_drop_unknown: bool,
    pub impossible_die: Option<(String, u32)>,
    pub error: Option<RunError>,
}

/// One way in which the log differs from an attempt.
pub enum Difference<'p> {
    /// The first record that differs, by its index.
    Record(usize),
    Slot {
        slot: Slot,
        expected: Content,
        found: Content,
        /// `None` if no script touched the slot.
        origin: Option<Origin<'p>>,
    },
    Turn,
}

impl Knowledge {
    /// Runs the step's actions on the draft, which is left changed.
    pub(super) fn attempt<'p>(
        &self,
        scripts: &'p Scripts<'p>,
        draft: &mut Draft<'_>,
        step: &PlayedStep<'_>,
        keeps_lines: bool,
    ) -> Attempt<'p> {
        let program = &scripts.program;
        let disclosed = step.records.iter();
        for piece in disclosed.filter_map(|it| disclosure::piece(program.data, it)) {
            if draft.piece(piece.serial()).is_none() {
                draft.add(piece);
            }
        }
        let (dropped, is_drop_unknown) = drop_pieces(program, draft, step);
        let turn = Turn::of(program.data, draft.state());
        let is_open = |serial: &str, field: &str| self.by_hand.is_open(serial, field);
        let trace = Trace {
            reads: Reads::new(
                &self.memory,
                self.by_hand.has_open_field().then_some(&is_open),
            ),
            effects: Effects::default(),
            keeps_lines,
        };
        let mut host = Recorded::new(step);
        let mut run = Run::new(program, draft, &mut host, Some(trace));
        let (mut first, mut barred, mut error) = (None, Vec::new(), None);
        // One click runs an action for each piece that is selected.
        while let Some((call, _)) = step
            .records
            .get(run.outcome.records.len())
            .and_then(recorded::call)
        {
            if let Err(failure) = run_call(program, &mut run, call, &mut first, &mut barred) {
                error = Some(failure);
                break;
            }
        }
        let Run { trace, outcome, .. } = run;
        let Trace { reads, effects, .. } = trace.expect("the run was given a trace");
        Attempt {
            effects,
            has_used_open_change: reads.has_used_watched.get(),
            searched: reads.searched.into_inner(),
            remembered: reads.remembered,
            records: outcome.records,
            lines: outcome.said,
            action: first,
            barred,
            new_turn: Turn::of(program.data, draft.state()).filter(|it| Some(it) != turn.as_ref()),
            dropped,
            is_drop_unknown,
            impossible_die: (host.impossible).map(|(face, sides)| (face.to_owned(), sides)),
            error,
        }
    }
}

fn run_call<'p>(
    program: &'p Program<'p>,
    run: &mut Run<'p, '_, '_>,
    call: Call<'_>,
    first: &mut Option<&'p ActionSource>,
    barred: &mut Vec<(&'p ActionSource, String)>,
) -> Result<(), RunError> {
    let action = program.action(call, run.draft.state())?;
    first.get_or_insert(action.source);
    run.hand_to(call.player);
    let choices = action.source.choose.as_ref();
    let is_offered = choices.map_or(call.choice.is_empty(), |table| {
        program.data.tables[table].rows.contains_key(call.choice)
    }) && (action.when.as_ref())
        .map_or(Ok(true), |it| run.holds(it, &call.variables()))?;
    let count = |run: &Run<'_, '_, '_>| run.trace.as_ref().map(|it| it.effects.breaches.len());
    let breaches = count(run);
    run.action(action, call)?;
    if !is_offered && count(run) == breaches {
        barred.push((action.source, call.piece.to_owned()));
    }
    Ok(())
}

/// Makes the drag that set off the step's actions, if one did. Gives the serials of the pieces that
/// were dragged, and whether a script may have moved or removed one of them afterwards.
fn drop_pieces(
    program: &Program<'_>,
    draft: &mut Draft<'_>,
    step: &PlayedStep<'_>,
) -> (Vec<String>, bool) {
    let (mut dropped, mut is_unknown) = (Vec::new(), false);
    for (call, _) in step.records.iter().filter_map(recorded::call) {
        let actions = program.actions.iter();
        let mut actions = actions.filter(|it| it.source.on_drop && it.source.id == call.action);
        let change = step.change(call.piece);
        let piece = change.and_then(|it| it.after.as_ref().or(it.before.as_ref()));
        let kind = piece.or(draft.piece(call.piece)).map(|it| it.kind());
        let action = actions.find(|it| kind.is_none_or(|kind| it.source.kind.as_deref() == kind));
        let Some(action) = action else {
            continue;
        };
        let moves_it = |it: &Statement| match it {
            Statement::Move { kind, .. } => action.source.kind.as_ref() == Some(kind),
            other => matches!(other, Statement::Discard(_)),
        };
        is_unknown |= kind.is_none()
            || change.is_some_and(|it| it.after.is_none())
            || program.library.reaches(&action.body.block, moves_it);
        // The rest of a stack comes along, and may have no script of its own.
        let along = step.changes.iter().filter(|it| {
            let places =
                |it: &Change| [&it.before, &it.after].map(|it| Aspect::Place.of(it.as_ref()));
            change.is_some_and(|own| own == *it || own.is_move() && places(own) == places(it))
        });
        for Change { before, after } in along {
            let Some(after) = after
                .as_ref()
                .filter(|it| !dropped.iter().any(|known| known == it.serial()))
            else {
                continue;
            };
            let old_serial = before.as_ref().unwrap_or(after).serial();
            draft.replace(old_serial, as_dropped(program.data, before.as_ref(), after));
            dropped.push(after.serial().to_owned());
        }
    }
    (dropped, is_unknown)
}

/// A piece as it was when it had been dropped, and before any script ran.
fn as_dropped(data: &GameData, before: Option<&Piece>, after: &Piece) -> Piece {
    let mut piece = after.clone();
    let (kind, row) = (after.kind(), after.property("id"));
    let fresh = state_access::new_piece(data, kind.unwrap_or_default(), row.unwrap_or_default());
    for (id, field) in changing_fields(data, after) {
        // A new piece may start with its player's side, or with its area.
        let may_be_given = before.is_none() && matches!(field, FieldType::OneOf(_));
        if let Some(old) = before.or(fresh.as_ref()).filter(|_| !may_be_given) {
            let value = old.property(id).unwrap_or_default();
            piece.properties.insert(id, value);
        }
    }
    piece
}

/// The fields of a piece's kind that change in play.
pub fn changing_fields<'d>(
    data: &'d GameData,
    piece: &Piece,
) -> impl Iterator<Item = (&'d String, &'d FieldType)> + use<'d> {
    let kind = piece.kind().and_then(|id| data.tables.get(id));
    let fields = kind.into_iter().flat_map(|kind| &kind.fields);
    fields.filter_map(|(id, field)| field.changes.then_some((id, &field.holds)))
}

/// The aspects of a piece that a change altered.
pub fn changed_aspects(data: &GameData, change: &Change) -> Vec<Aspect> {
    let (Some(before), Some(after)) = (&change.before, &change.after) else {
        return vec![Aspect::Presence];
    };
    let changed = before.properties.differences(&after.properties);
    let fields = changing_fields(data, after).filter(|(id, _)| changed.contains(&id.as_str()));
    let fields = fields.map(|(id, _)| Aspect::Field(id.clone()));
    fields
        .chain(change.is_move().then_some(Aspect::Place))
        .collect()
}

impl<'p> Attempt<'p> {
    /// The slots to which the actions gave a new value.
    pub fn changed(&self) -> impl Iterator<Item = &Slot> {
        let writes = self.effects.writes.iter();
        let changed = writes.filter(|(_, write)| write.before.as_ref() != Some(&write.after));
        changed.map(|(slot, _)| slot)
    }

    /// The drags that set off the actions, without what the actions then did, if the log shows them.
    pub fn drags(&self, data: &GameData, step: &PlayedStep<'_>) -> Vec<Change> {
        let dropped = self.dropped.iter().filter(|_| !self.is_drop_unknown);
        let drag = |serial: &String| {
            let Change { before, after } = step.change(serial)?;
            Some(Change {
                after: Some(as_dropped(data, before.as_ref(), after.as_ref()?)),
                before: before.clone(),
            })
        };
        dropped.filter_map(drag).collect()
    }

    /// How the log differs from this attempt. `before` is the game before the step, as the log has it,
    /// and `turn` is the turn after it.
    pub fn differences(
        &self,
        data: &GameData,
        before: &Draft<'_>,
        step: &PlayedStep<'_>,
        turn: Option<&Turn>,
    ) -> Vec<Difference<'p>> {
        let mut found = Vec::from_iter(self.first_wrong_record(step).map(Difference::Record));
        let changed: HashSet<_> = self.changed().collect();
        let is_removed = |serial: &str| {
            let presence = self
                .effects
                .writes
                .get(&(serial.to_owned(), Aspect::Presence));
            presence.is_some_and(|write| write.after == Content::Present(false))
        };
        for slot @ (serial, aspect) in self.changed() {
            let piece = match step.change(serial) {
                Some(change) => change.after.as_ref(),
                None => before.piece(serial),
            };
            let write = &self.effects.writes[slot];
            let actual = aspect.of(piece).filter(|it| *it != write.after);
            if let Some(actual) =
                actual.filter(|_| *aspect == Aspect::Presence || !is_removed(serial))
            {
                found.push(Difference::Slot {
                    slot: slot.clone(),
                    expected: write.after.clone(),
                    found: actual,
                    origin: Some(write.origin),
                });
            }
        }
        for change in &step.changes {
            let serial = change.serial().unwrap_or_default();
            let is_dropped = self.dropped.iter().any(|it| it == serial);
            for aspect in changed_aspects(data, change) {
                let is_the_drag = is_dropped && !matches!(aspect, Aspect::Field(_));
                let [expected, actual] =
                    [&change.before, &change.after].map(|it| aspect.of(it.as_ref()));
                let slot = (serial.to_owned(), aspect);
                if let Some((expected, actual)) = expected.zip(actual)
                    && !is_the_drag
                    && !changed.contains(&slot)
                {
                    found.push(Difference::Slot {
                        origin: self.effects.writes.get(&slot).map(|it| it.origin),
                        slot,
                        expected,
                        found: actual,
                    });
                }
            }
        }
        let is_turn_right = match &self.new_turn {
            Some(expected) => turn == Some(expected),
            None => !step.is_new_turn,
        };
        found.extend((!is_turn_right).then_some(Difference::Turn));
        found
    }

    fn first_wrong_record(&self, step: &PlayedStep<'_>) -> Option<usize> {
        let (own, logged) = (&self.records, step.records);
        let is_same = |(own, logged): (&Record, &Record)| {
            own.what == logged.what && wrong_key(own, logged).is_none()
        };
        let first = own.iter().zip(logged).position(|pair| !is_same(pair));
        first.or((own.len() != logged.len()).then(|| own.len().min(logged.len())))
    }
}

/// The first key whose value differs between two records. How much a player had seen is not for a
/// script to work out.
pub fn wrong_key<'r>(own: &'r Record, logged: &'r Record) -> Option<&'r str> {
    let keys = own.values.keys().chain(logged.values.keys());
    keys.map(String::as_str)
        .filter(|key| (own.what.as_str(), *key) != ("action", "seen"))
        .find(|key| own.get(key) != logged.get(key))
}

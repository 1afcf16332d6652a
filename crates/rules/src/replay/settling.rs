//! Judges the changes by hand that are open.
//!
//! The game is first put as it is due: with every open field at its old value. A change with a script is
//! then taken as the deed that the script describes, which may make other values due, such as a price.
//! Whatever still differs breaks the rule that its field names.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::by_hand::{OpenChange, OpenTurn};
use super::hooks::{HandChange, Hook};
use super::{Knowledge, Moment, Scope, Scripts, wording};
use crate::script::ast::Scalar;
use crate::script::trace::{self, Aspect, Content, Effects, Reads, Trace};
use crate::script::{Draft, Host, Run};
use crate::{Finding, Piece, State, Text, Turn};

/// A piece's serial, and the id of one of its fields.
type FieldSlot = (String, String);

/// The host of scripts that neither roll nor ask, as was checked when they were parsed.
struct Nobody;

impl Host for Nobody {
    fn die(&mut self, sides: u32) -> u32 {
        sides.div_ceil(2)
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        None
    }
}

/// One round of judging.
struct Settling<'a, 's> {
    known: &'a mut Knowledge,
    scripts: &'a Scripts<'a>,
    /// The game as it is due.
    draft: &'a mut Draft<'s>,
    /// The fields that are yet to be judged, each with the value that the log has.
    waiting: IndexMap<FieldSlot, (String, Moment)>,
    judged: HashSet<FieldSlot>,
    /// The pieces and rules that have a finding, since one cheat may touch several fields.
    told: HashSet<(String, String)>,
    /// The fields that were faults, each with the value that was due.
    faults: Vec<(FieldSlot, String)>,
}

impl Knowledge {
    /// Judges open changes, and leaves the draft as it was. Gives the fields that were faults, each with
    /// the value that was due.
    pub(super) fn settle(
        &mut self,
        scripts: &Scripts<'_>,
        draft: &mut Draft<'_>,
        scope: Scope,
    ) -> Vec<(FieldSlot, String)> {
        let is_chosen = |aspect: &Aspect, open: &OpenChange| {
            scope == Scope::Everything
                || matches!(aspect, Aspect::Field(_))
                || open.before.is_none()
        };
        let open = self
            .by_hand
            .open
            .extract_if(.., |(_, aspect), it| is_chosen(aspect, it));
        let mut open: Vec<_> = open.collect();
        let turn = self.by_hand.turn.take();
        let (start, new_turn) = (draft.mark(), Turn::of(scripts.program.data, draft.state()));
        if let Some(turn) = &turn {
            draft.properties_mut().clone_from(&turn.properties);
        }
        let mut settling = Settling {
            known: self,
            scripts,
            draft,
            waiting: IndexMap::new(),
            judged: HashSet::new(),
            told: HashSet::new(),
            faults: Vec::new(),
        };
        for ((serial, aspect), change) in &open {
            if let Aspect::Field(field) = aspect {
                let due = change.before.as_ref().and_then(|it| it.property(field));
                let found = settling
                    .draft
                    .set_field(serial, field, due.unwrap_or_default());
                let slot = (serial.clone(), field.clone());
                settling
                    .waiting
                    .extend(found.map(|it| (slot, (it, change.moment.clone()))));
            }
        }
        open.sort_by_key(|(_, change)| change.before.is_some());
        for ((serial, aspect), mut change) in open {
            match change.first_used.take() {
                Some(then) => settling.judge_used_piece(then, change),
                None if matches!(aspect, Aspect::Field(_)) => {}
                None => settling.judge_piece(&serial, &aspect, change),
            }
        }
        while let Some((slot, (found, moment))) = settling.next_field() {
            settling.judge_field(slot, &found, &moment);
        }
        if let Some(turn) = turn {
            settling.judge_turn(&turn, new_turn.as_ref());
        }
        let faults = settling.faults;
        draft.go_back_to(start);
        faults
    }

    /// Ends the time in which anything may be changed by hand, if the module's condition no longer holds.
    pub(super) fn update_freedom(&mut self, scripts: &Scripts<'_>, state: &mut State) {
        let condition = scripts.hooks.free_while.as_ref().filter(|_| self.is_free);
        self.is_free = condition.is_some_and(|condition| {
            let (mut draft, mut host) = (Draft::new(state), Nobody);
            let run = Run::new(&scripts.program, &mut draft, &mut host, None);
            run.holds(condition, &[]) == Ok(true)
        });
    }
}

/// What a hook made of a change.
struct Ruling {
    /// Whether the change breaks the hook's own rule.
    is_forbidden: bool,
    /// Whether its script found anything.
    has_findings: bool,
}

impl<'a> Settling<'a, '_> {
    fn hook(
        &self,
        serial: &str,
        change: impl Fn(&'a str) -> HandChange<'a>,
    ) -> Option<&'a Hook<'a>> {
        let kind = self.draft.piece(serial)?.kind()?;
        let (kind, _) = self.scripts.program.data.tables.get_key_value(kind)?;
        self.scripts.hooks.all.get(&change(kind))
    }

    fn field_hook(&self, (serial, field): &FieldSlot) -> Option<&'a Hook<'a>> {
        let kind = self.draft.piece(serial)?.kind()?;
        let (kind, audit) = self.scripts.program.data.audit.kinds.get_key_value(kind)?;
        let (field, _) = audit.fields.get_key_value(field)?;
        self.scripts.hooks.all.get(&HandChange::Field(kind, field))
    }

    /// The next field to judge. Those with a script go first, since they may change what is due.
    fn next_field(&mut self) -> Option<(FieldSlot, (String, Moment))> {
        let has_script = |slot| self.field_hook(slot).is_some_and(|it| it.script.is_some());
        let at = self.waiting.keys().position(has_script).unwrap_or_default();
        let next = self.waiting.shift_remove_index(at)?;
        self.judged.insert(next.0.clone());
        Some(next)
    }

    /// Judges the bringing of a piece that play has since changed or removed, as it was `then`.
    fn judge_used_piece(&mut self, then: Piece, change: OpenChange) {
        let serial = then.serial().to_owned();
        let is_own = |slot: &FieldSlot| slot.0 == serial;
        let now = self.draft.piece(&serial).cloned();
        let later: Vec<_> = self.waiting.extract_if(.., |it, _| is_own(it)).collect();
        self.draft.replace(&serial, then);
        self.judge_piece(&serial, &Aspect::Presence, change);
        while let Some(at) = self.waiting.keys().position(is_own)
            && let Some((slot, (found, moment))) = self.waiting.shift_remove_index(at)
        {
            self.judged.insert(slot.clone());
            self.judge_field(slot, &found, &moment);
        }
        self.judged.retain(|it| !is_own(it));
        self.faults.retain(|(slot, _)| !is_own(slot));
        self.waiting.extend(later);
        match now {
            Some(piece) => self.draft.replace(&serial, piece),
            None => drop(self.draft.remove(&serial)),
        }
    }

    fn judge_piece(&mut self, serial: &str, aspect: &Aspect, change: OpenChange) {
        let data = self.scripts.program.data;
        let mut variables = vec![Scalar::Word(serial.into())];
        let is_removed = *aspect == Aspect::Presence && change.before.is_some();
        let hook = match &change.before {
            None => self.hook(serial, HandChange::Placed),
            Some(before) if is_removed => {
                self.draft.replace(serial, before.clone());
                self.hook(serial, HandChange::Removed)
            }
            Some(before) => {
                let was = data.place_of(before).map_or("", |(_, place)| place);
                variables.push(Scalar::Word(was.into()));
                self.hook(serial, HandChange::Moved)
            }
        };
        if let Some(hook) = hook
            && self.apply(hook, &variables, &change.moment).is_forbidden
            && let Some(piece) = self.draft.piece(serial)
        {
            let now = (!is_removed).then_some(piece);
            let finding = wording::piece_by_hand(data, hook.source, change.before.as_ref(), now);
            self.report(serial, finding, &change.moment);
        }
        if is_removed {
            self.draft.remove(serial);
            self.known.memory.remove(serial);
        }
    }

    fn judge_field(&mut self, slot: FieldSlot, found: &str, moment: &Moment) {
        let (data, (serial, field)) = (self.scripts.program.data, &slot);
        let due = self.draft.set_field(serial, field, found);
        let (Some(due), Some(hook)) = (due.filter(|due| due != found), self.field_hook(&slot))
        else {
            return;
        };
        let whole_slot = (serial.clone(), Aspect::Field(field.clone()));
        if self.known.by_hand.puts_right(&whole_slot, &due, found) {
            return;
        }
        let Some(was) = self.draft.piece(serial).and_then(|piece| {
            let kind = data.tables.get(piece.kind()?)?;
            Some(Scalar::of_property(&kind.fields.get(field)?.holds, &due))
        }) else {
            return;
        };
        let ruling = self.apply(hook, &[Scalar::Word(serial.into()), was], moment);
        if let Some(piece) = self.draft.piece(serial).filter(|_| ruling.is_forbidden) {
            let sum = self.known.ledgers.working(&whole_slot, &due);
            let finding =
                wording::field_by_hand(data, hook.source, piece, field, [&due, found], sum);
            self.report(serial, finding, moment);
        }
        if ruling.is_forbidden || ruling.has_findings {
            self.known.by_hand.note_fault(whole_slot, &due, found);
            self.faults.push((slot, due));
        }
    }

    fn judge_turn(&mut self, open: &OpenTurn, new: Option<&Turn>) {
        let hook = self.scripts.hooks.all.get(&HandChange::Turn);
        let (Some(hook), Some(old), Some(new)) = (hook, &open.moment.turn, new) else {
            return;
        };
        let steps = new.index.saturating_sub(old.index);
        let steps = i32::try_from(steps).unwrap_or(if steps < 0 { i32::MIN } else { i32::MAX });
        let first = self.known.findings.len();
        if self
            .apply(hook, &[Scalar::Number(steps)], &open.moment)
            .is_forbidden
        {
            let finding = wording::turn_by_hand(self.scripts.program.data, hook.source);
            self.known.findings.push(open.moment.mark(finding));
        }
        for finding in &mut self.known.findings[first..] {
            finding.expected.get_or_insert_with(|| old.name.clone());
            finding.found.get_or_insert_with(|| new.name.clone());
        }
    }

    /// Tests a hook's condition and runs its script.
    fn apply(&mut self, hook: &'a Hook<'a>, variables: &[Scalar], moment: &Moment) -> Ruling {
        let trace = Trace {
            reads: Reads::new(&self.known.memory, None),
            effects: Effects::default(),
            keeps_lines: false,
        };
        let mut host = Nobody;
        let mut run = Run::new(&self.scripts.program, self.draft, &mut host, Some(trace));
        run.hand_to(moment.side.as_deref().unwrap_or_default());
        let is_excused = hook.unless.as_ref().map(|it| run.holds(it, variables));
        let result = hook.script.as_ref().map(|it| run.script(it, variables));
        let Trace { reads, effects, .. } = run.trace.expect("the run was given a trace");
        let remembered = reads.remembered;
        trace::keep(&mut self.known.memory, remembered);
        if matches!(is_excused, Some(Err(_))) || matches!(result, Some(Err(_))) {
            self.known.excuse(wording::endless_script(), moment);
        }

        let has_findings = !effects.breaches.is_empty();
        let breaches = effects.breaches.into_iter();
        self.known
            .findings
            .extend(breaches.map(|it| moment.mark(it)));
        for ((serial, aspect), write) in effects.writes {
            if let (Aspect::Field(field), Some(Content::Field(before)), Content::Field(after)) =
                (aspect, write.before, write.after)
            {
                self.make_due((serial, field), [before, after], has_findings, moment);
            }
        }
        Ruling {
            is_forbidden: hook.source.is_forbidden() && is_excused.is_none_or(|it| it == Ok(false)),
            has_findings,
        }
    }

    /// Expects a field to have the value that a hook's script gave it. A deed that has a finding is
    /// allowed its price, but is not asked for it as well.
    fn make_due(
        &mut self,
        slot: FieldSlot,
        [before, after]: [String; 2],
        is_optional: bool,
        moment: &Moment,
    ) {
        let hook = self.field_hook(&slot).map(|it| it.source);
        // No player can set a field that only scripts change, and that therefore names no rule.
        let can_be_set = hook.is_some_and(|it| it.breaks.is_some() || it.script.is_some());
        if !can_be_set || self.judged.contains(&slot) {
            return;
        }
        let found = self.waiting.get(&slot).map_or(&before, |(found, _)| found);
        if is_optional && *found != after {
            self.draft.set_field(&slot.0, &slot.1, &before);
        } else {
            self.waiting.entry(slot).or_insert((before, moment.clone()));
        }
    }

    /// Keeps the finding for a change to a piece. If nobody is known to have made it, no side is at fault,
    /// since the piece's own may be the victim.
    fn report(&mut self, serial: &str, finding: Finding, moment: &Moment) {
        if self.told.insert((serial.to_owned(), finding.rule.clone())) {
            self.known.findings.push(moment.mark(finding));
        }
    }
}

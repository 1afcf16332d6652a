//! Brings what is due and what is seen together, and reports what stood between them.

use liege_rules::audit::Change;
use liege_rules::say;

use super::{CampaignAudit, Cell, Moment, WHOLE, by_hand};
use crate::corlud::formulas::Route;
use crate::corlud::law::Constant;
use crate::corlud::realm::{Difference, Kind, Realm, Shown, Side, Standing, for_each_kind};
use crate::corlud::rules;
use crate::corlud::scene::{Cause, Deed, Edit, Halt, March};

impl CampaignAudit<'_> {
    /// Notes when each value of a changed piece went astray, and lets it stand where it stands.
    pub(super) fn track(&mut self, change: &Change, is_battle: bool) {
        let Some(serial) = change.serial() else {
            return;
        };
        let cell = |property: &str| (serial.to_owned(), property.to_owned());
        if change.is_move() || change.before.is_none() || change.after.is_none() {
            self.pending.insert(cell(WHOLE), self.now.clone());
        }
        let mut astray = Vec::new();
        for_each_kind!((due in &mut self.due, seen in &self.mirror.seen) {
            if let (Some(due), Some(seen)) = (due.get_mut(serial), seen.get(serial)) {
                due.keep(seen);
                astray = due.against(seen, &self.law);
            }
        });
        for property in change
            .after
            .iter()
            .flat_map(|piece| piece.properties.keys())
        {
            if astray.iter().any(|it| it.property == *property) {
                self.pending
                    .entry(cell(property))
                    .or_insert_with(|| self.now.clone());
            } else if change.of(property).is_some() {
                self.pending.remove(&cell(property));
            }
        }

        let Some(area) = self
            .due
            .units
            .get(serial)
            .and_then(|unit| unit.token.at.as_ref())
        else {
            return;
        };
        let halt = self
            .season
            .halts
            .entry(serial.to_owned())
            .or_insert_with(|| Halt::at(area, 0));
        if is_battle {
            // A retreat is no move.
            halt.at = area.clone();
        }
    }

    pub(super) fn reconcile(&mut self) {
        let has_begun = self
            .due
            .treasuries
            .values()
            .any(|it| it.standing != Standing::Absent);
        let mut waiting = Vec::new();
        if has_begun {
            waiting = self.admit_newcomers();
            self.judge_marches();
            for (cell, mut deed) in by_hand::deeds(&self.due, &self.mirror.seen) {
                let moment = self.moment_of(&cell);
                if let Deed::Eliminated { by, .. } = &mut deed {
                    by.clone_from(&moment.side);
                }
                self.perform_by_hand(deed, &moment);
            }
            self.judge_edits();
        }
        let clock = self.due.clock;
        self.due.clone_from(&self.mirror.seen);
        self.due.clock = clock;
        for serial in &waiting {
            for_each_kind!((pieces in &mut self.due) {
                pieces.shift_remove(serial);
            });
        }
        self.pending.clear();
        if !has_begun {
            self.season.turn(&self.due);
        }
    }

    fn moment_of(&self, cell: &Cell) -> Moment {
        let placed = || self.pending.get(&(cell.0.clone(), WHOLE.to_owned()));
        self.pending
            .get(cell)
            .or_else(placed)
            .unwrap_or(&self.now)
            .clone()
    }

    fn perform_by_hand(&mut self, deed: Deed, moment: &Moment) {
        let mut deeds = vec![deed];
        deeds.extend(by_hand::payments(&self.scene(&deeds)));
        let found = self.findings.len();
        self.perform(&deeds[..1], moment);
        if self.findings.len() == found {
            self.perform(&deeds[1..], moment);
            return;
        }
        // It has its finding, so paying for it or finishing it off is not asked for as well.
        let seen = &self.mirror.seen;
        if let Deed::Owner {
            county,
            why: Cause::Conquest | Cause::Whim,
            ..
        } = &deeds[0]
        {
            self.due.counties.extend(
                seen.county(county)
                    .map(|it| (county.id.clone(), it.clone())),
            );
            self.due.treasuries.clone_from(&seen.treasuries);
        } else if deeds[1..]
            .iter()
            .any(|deed| matches!(deed, Deed::Gold { side, .. } if self.has_paid(side)))
        {
            self.perform(&deeds[1..], moment);
        }
    }

    fn has_paid(&self, side: &Side) -> bool {
        let wealth = |realm: &Realm| {
            realm.treasury(side).map_or(0, |it| it.gold)
                + realm.counties_of(side).map(|it| it.takings).sum::<i64>()
        };
        wealth(&self.mirror.seen) < wealth(&self.due)
    }

    /// Judges the pieces placed by hand. Gives those that are not yet in any county.
    pub(super) fn admit_newcomers(&mut self) -> Vec<String> {
        let (mut placed, mut waiting) = (Vec::new(), Vec::new());
        for_each_kind!((due in &self.due, seen in &self.mirror.seen) {
            for (serial, piece) in seen.iter().filter(|(serial, piece)| piece.token.can_fall() && !due.contains_key(*serial)) {
                let is_in_play = piece.token.at.is_some() && !piece.token.is_fallen;
                if is_in_play { &mut placed } else { &mut waiting }.push(serial.clone());
            }
        });
        for serial in placed {
            if let Some(deed) = by_hand::admit(&self.law, &mut self.due, &self.mirror.seen, &serial)
            {
                let moment = self.moment_of(&(serial.clone(), WHOLE.to_owned()));
                self.perform_by_hand(deed, &moment);
            }
            let area = self
                .due
                .units
                .get(&serial)
                .and_then(|unit| unit.token.at.as_ref());
            self.season
                .halts
                .extend(area.map(|area| (serial, Halt::at(area, 0))));
        }
        waiting
    }

    fn judge_marches(&mut self) {
        let mut verdicts = Vec::new();
        for (serial, unit) in self
            .due
            .units
            .iter()
            .filter(|(_, unit)| unit.owner.playable && !unit.garrison)
        {
            let Some((halt, to)) = self
                .season
                .halts
                .get(serial)
                .zip(unit.token.at.as_ref())
                .filter(|(halt, to)| halt.at != **to)
            else {
                continue;
            };
            if let Some((_, spent)) = halt.strayed_from.as_ref().filter(|(from, _)| from == to) {
                verdicts.push((serial.clone(), Halt::at(to, *spent), Vec::new()));
                continue;
            }
            let cost = self
                .law
                .march(&self.due, unit, [&halt.at, to], Route::Friendly);
            let march = March {
                unit,
                from: &halt.at,
                to,
                spent: halt.spent,
                cost,
            };
            let scene = self.scene(&[]);
            let too_long = rules::long_move::check(&scene, &march);
            let next = Halt {
                strayed_from: too_long.is_some().then(|| (halt.at.clone(), halt.spent)),
                ..Halt::at(
                    to,
                    halt.spent + cost.unwrap_or(self.law[Constant::MovementPoints].value),
                )
            };
            let found = too_long.or_else(|| rules::out_of_turn::moved(&scene, &march));
            verdicts.push((serial.clone(), next, found.into_iter().collect()));
        }
        for (serial, halt, found) in verdicts {
            self.report(found, &self.moment_of(&(serial.clone(), WHOLE.to_owned())));
            self.season.halts.insert(serial, halt);
        }
        let moved = self.due.agents.values().filter(|agent| {
            self.pending
                .contains_key(&(agent.token.serial.clone(), WHOLE.to_owned()))
        });
        let hurried = moved.filter_map(|agent| {
            Some((
                agent.token.serial.clone(),
                rules::second_action::moved_on(&self.scene(&[]), agent)?,
            ))
        });
        for (serial, finding) in hurried.collect::<Vec<_>>() {
            self.report([finding], &self.moment_of(&(serial, WHOLE.to_owned())));
        }
    }

    fn judge_edits(&mut self) {
        let mut edits = Vec::new();
        for_each_kind!((due in &self.due, seen in &self.mirror.seen) {
            for (old, new) in due.iter().filter_map(|(serial, old)| Some((old, seen.get(serial)?))) {
                let differences = old.against(new, &self.law).into_iter();
                edits.extend(differences.map(|difference| (new.token.clone(), old.owner.clone(), difference)));
            }
        });
        let mut told = std::collections::HashSet::new();
        for (token, owner, difference) in edits {
            let cell = (token.serial.clone(), difference.property.clone());
            let edit = Edit {
                token: &token,
                owner: &owner,
                difference: &difference,
            };
            if !self
                .reported
                .remove(&cell)
                .is_some_and(|fault| undoes(&difference, &fault))
            {
                // One finding for each piece and rule, since one cheat may touch several fields.
                let found = rules::unexplained(&self.scene(&[]), &edit)
                    .filter(|it| told.insert((token.serial.clone(), it.rule.clone())));
                let mut moment = self.moment_of(&cell);
                moment.side = moment
                    .side
                    .or(Some(owner.clone()).filter(|side| side.playable));
                self.report(found, &moment);
                self.reported
                    .insert(cell, (difference.due.clone(), difference.seen.clone()));
            }
            if let ("treasury", "gold", Shown::Number(due), Shown::Number(seen)) = (
                token.kind,
                difference.field,
                &difference.due,
                &difference.seen,
            ) {
                self.season
                    .books
                    .entry(owner)
                    .or_default()
                    .add(&say!("changed by hand", "cambio a mano"), seen - due);
            }
        }
    }
}

/// Whether a difference takes back an earlier one.
fn undoes(difference: &Difference, (was_due, was_seen): &(Shown, Shown)) -> bool {
    match (&difference.due, &difference.seen, was_due, was_seen) {
        (
            Shown::Number(due),
            Shown::Number(seen),
            Shown::Number(was_due),
            Shown::Number(was_seen),
        ) => seen - due == was_due - was_seen,
        (due, seen, ..) => (due, seen) == (was_seen, was_due),
    }
}

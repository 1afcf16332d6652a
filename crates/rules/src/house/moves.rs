//! Rules about moves.
//!
//! A move is all that a piece does within one step of the turn tracker, costed by the cheapest way
//! from where it began. So a player may drag it hex by hex, or think again, and only the end counts.

use std::cell::Cell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::path::cheapest_path;
use super::{Checked, FUEL, House, Subject, about, frame, rule_id, unfinished};
use crate::audit::{Audit, Change, Gap, Step};
use crate::script::ast::Scalar;
use crate::script::world::{self, NO_WAY};
use crate::script::{Evaluator, Pieces, RunError};
use crate::text::say;
use crate::{Finding, Piece, State};

pub struct Moves<'d> {
    house: House<'d>,
    /// Where each piece that has moved began, by rule and serial.
    starts: HashMap<(usize, String), String>,
    /// What is wrong with each move so far.
    faults: IndexMap<(usize, String), Finding>,
}

impl<'d> Moves<'d> {
    pub fn new(house: House<'d>) -> Self {
        Self {
            house,
            starts: HashMap::new(),
            faults: IndexMap::new(),
        }
    }

    fn follow(&mut self, changes: &[Change], state: &State, step: Option<usize>) {
        let data = self.house.data;
        let moves: Vec<_> = changes
            .iter()
            .filter(|change| change.is_move())
            .filter_map(|change| change.before.as_ref().zip(change.after.as_ref()))
            .collect();
        if moves.is_empty() {
            return;
        }
        let pieces = Pieces::new(data, &state.pieces);
        for (index, rule) in self.house.rules.iter().enumerate() {
            let Subject::Move { kind, map, .. } = &rule.rule.each else {
                continue;
            };
            // Arriving, and leaving for a box or another map, are not moves.
            let place = |piece: &Piece| {
                let (on, place) = data.place_of(piece)?;
                (on == map && !data.maps[on].neighbours(place).is_empty()).then(|| place.to_owned())
            };
            for (before, after) in moves
                .iter()
                .filter(|(_, after)| after.property("kind") == Some(kind))
            {
                let key = (index, after.serial().to_owned());
                let Some(to) = place(after) else { continue };
                let from = self
                    .starts
                    .entry(key.clone())
                    .or_insert_with(|| place(before).unwrap_or_else(|| to.clone()));
                let fuel = Cell::new(FUEL);
                let breach = judge(
                    rule,
                    &self.house.evaluator(rule, state, &pieces, &fuel),
                    after,
                    map,
                    from,
                    &to,
                );
                self.faults.shift_remove(&key);
                if let Some(mut finding) =
                    breach.unwrap_or_else(|error| Some(unfinished(rule.id, &error)))
                {
                    finding.step = step;
                    self.faults.insert(key, about(finding, &[after]));
                }
            }
        }
    }

    fn end_moves(&mut self) -> Vec<Finding> {
        self.starts.clear();
        self.faults.drain(..).map(|(_, finding)| finding).collect()
    }
}

fn judge(
    rule: &Checked<'_>,
    now: &Evaluator<'_>,
    piece: &Piece,
    map: &str,
    from: &str,
    to: &str,
) -> Result<Option<Finding>, RunError> {
    let Some(entering) = rule.cost.as_ref().filter(|_| from != to) else {
        return Ok(None);
    };
    let word = |word: &str| Scalar::Word(word.to_owned());
    let (map, this) = (&now.data.maps[map], world::handle(now.data, piece));
    let cheapest = cheapest_path(map, from, to, |place, next| {
        let [road, river] =
            [map.has_road(place, next), map.has_river(place, next)].map(Scalar::Flag);
        let terrain = word(map.terrain(next).unwrap_or_default());
        let variables = [word(this), terrain, road, river];
        now.fraction(&entering.holds, &mut frame(&variables, entering.locals))
    })?;
    let (cost, steps) = cheapest.unwrap_or((i64::from(NO_WAY).into(), NO_WAY));
    rule.breach(
        now,
        &[
            word(this),
            word(from),
            word(to),
            cost.into(),
            Scalar::Number(steps),
        ],
    )
}

impl Audit for Moves<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        // What a script moves, the designer has allowed.
        if step.records.is_empty() {
            self.follow(step.changes, step.state, Some(step.number));
        }
        if step.is_new_turn {
            self.end_moves()
        } else {
            Vec::new()
        }
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        if gap.turns == 0 || gap.turns == 1 {
            self.follow(gap.changes, gap.after, None);
            return if gap.turns == 0 {
                Vec::new()
            } else {
                self.end_moves()
            };
        }
        let unchecked = self.house.rules.iter().filter(|rule| rule.cost.is_some()).map(|rule| {
            let message = say!(
                "Moves were not checked between these two positions, which are more than one step of the turn apart.",
                "No se comprobaron los movimientos entre estas dos posiciones, separadas por más de un paso del turno."
            );
            Finding::note(rule_id(rule.id), message)
        });
        let unchecked: Vec<_> = unchecked.collect();
        [self.end_moves(), unchecked].concat()
    }

    fn finish(&mut self, _: &State) -> Vec<Finding> {
        self.end_moves()
    }
}

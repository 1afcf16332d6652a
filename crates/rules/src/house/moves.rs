//! Rules about moves.
//!
//! A move is all that a piece does within one step of the turn tracker, and its cost is that of the
//! cheapest path from where it began. So a player may drag a piece hex by hex, or change their mind,
//! and only the last place counts. Players of a module that was made in Vassal's editor may never
//! touch its tracker, so there a move also ends with its log, when another side acts, and when the
//! marks on moved pieces are cleared.

use std::cell::Cell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::path::cheapest_path;
use super::{FUEL, HouseRules, ParsedRule, Subject, point_at, unfinished};
use crate::audit::{Audit, Change, Gap, Step};
use crate::script::ast::Scalar;
use crate::script::state_access::{self, UNREACHABLE};
use crate::script::{Evaluator, PieceIndex, RunError};
use crate::text::say;
use crate::{Finding, Piece, Side, State, Turn};

/// The audit of the house rules about moves.
pub struct Moves<'d> {
    house: HouseRules<'d>,
    /// Where each piece that has moved began, by rule and serial.
    starts: HashMap<(usize, String), String>,
    /// The finding for each move so far, by rule and serial.
    findings: IndexMap<(usize, String), Finding>,
    /// The side that made the last step, in a game with existing pieces.
    side: Option<String>,
}

impl<'d> Moves<'d> {
    pub fn new(house: HouseRules<'d>) -> Self {
        Self {
            house,
            starts: HashMap::new(),
            findings: IndexMap::new(),
            side: None,
        }
    }

    fn follow(&mut self, changes: &[Change], state: &State, step: Option<usize>) {
        let data = self.house.data;
        let side = self.side.clone().map(|id| Side {
            name: data.side_name(&id),
            id,
        });
        let moves: Vec<_> = changes
            .iter()
            .filter(|change| change.is_move())
            .filter_map(|change| change.before.as_ref().zip(change.after.as_ref()))
            .collect();
        if moves.is_empty() {
            return;
        }
        let pieces = PieceIndex::new(data, &state.pieces);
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
                // A board may have several grids, such as a map and a track.
                let data_of_map = &data.maps[map];
                if !data_of_map.boards.is_empty() && data_of_map.distance(from, &to).is_none() {
                    from.clone_from(&to);
                    continue;
                }
                let fuel = Cell::new(FUEL);
                let violation = check_move(
                    rule,
                    &self.house.evaluator(rule, state, &pieces, &fuel),
                    after,
                    map,
                    from,
                    &to,
                );
                self.findings.shift_remove(&key);
                if let Some(mut finding) = violation
                    .unwrap_or_else(|error| Some(unfinished(&data.rule_id(rule.id), &error)))
                {
                    (finding.step, finding.side) = (step, side.clone());
                    finding.turn = Turn::of(data, state).filter(|_| self.has_existing_pieces());
                    self.findings.insert(key, point_at(finding, &[after]));
                }
            }
        }
    }

    /// Whether a step is by another side than the last, or takes the mark off a piece that has moved.
    fn starts_afresh(&mut self, step: &Step<'_>) -> bool {
        let side = step.side.map(str::to_owned);
        let is_other = side.is_some() && std::mem::replace(&mut self.side, side.clone()) != side;
        let is_marked = |piece: &Option<Piece>| Some(piece.as_ref()?.property("Moved")? == "true");
        let clears = |it: &Change| {
            (is_marked(&it.before), is_marked(&it.after)) == (Some(true), Some(false))
        };
        is_other || step.changes.iter().any(clears)
    }

    fn has_existing_pieces(&self) -> bool {
        !self.house.data.existing.is_empty()
    }

    fn end_moves(&mut self) -> Vec<Finding> {
        self.starts.clear();
        self.findings
            .drain(..)
            .map(|(_, finding)| finding)
            .collect()
    }
}

fn check_move(
    rule: &ParsedRule<'_>,
    evaluator: &Evaluator<'_>,
    piece: &Piece,
    map: &str,
    from: &str,
    to: &str,
) -> Result<Option<Finding>, RunError> {
    let Some(entering) = rule.cost.as_ref().filter(|_| from != to) else {
        return Ok(None);
    };
    let word = |word: &str| Scalar::Word(word.to_owned());
    let (map, this) = (
        &evaluator.data.maps[map],
        state_access::handle(evaluator.data, piece),
    );
    let cheapest = cheapest_path(map, from, to, |place, next| {
        let [road, river] =
            [map.has_road(place, next), map.has_river(place, next)].map(Scalar::Flag);
        let terrain = word(map.terrain(next).unwrap_or_default());
        let variables = [word(this), terrain, road, river];
        evaluator.fraction(
            &entering.holds,
            &mut Scalar::frame(&variables, entering.locals),
        )
    })?;
    let (cost, steps) = cheapest.unwrap_or((i64::from(UNREACHABLE).into(), UNREACHABLE));
    rule.violation(
        evaluator,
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
        let mut found = Vec::new();
        if self.has_existing_pieces() && self.starts_afresh(step) {
            found = self.end_moves();
        }
        // A move made by a script is not checked, since the designer has allowed it.
        if step.records.is_empty() {
            self.follow(step.changes, step.state, Some(step.number));
        }
        if step.is_new_turn {
            found.extend(self.end_moves());
        }
        found
    }

    fn flush(&mut self) -> Vec<Finding> {
        if self.has_existing_pieces() {
            self.end_moves()
        } else {
            Vec::new()
        }
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        if (gap.turns == 0 || gap.turns == 1) && !self.has_existing_pieces() {
            self.follow(gap.changes, gap.after, None);
            return if gap.turns == 0 {
                Vec::new()
            } else {
                self.end_moves()
            };
        }
        let unchecked = self.house.rules.iter().filter(|rule| rule.cost.is_some()).map(|rule| {
            let message = if self.has_existing_pieces() { say!(
                "Moves were not checked between these two positions, which no log joins.",
                "No se comprobaron los movimientos entre estas dos posiciones, que ningún registro une."
            ) } else { say!(
                "Moves were not checked between these two positions, which are more than one step of the turn apart.",
                "No se comprobaron los movimientos entre estas dos posiciones, separadas por más de un paso del turno."
            ) };
            Finding::note(self.house.data.rule_id(rule.id), message)
        });
        let unchecked: Vec<_> = unchecked.collect();
        [self.end_moves(), unchecked].concat()
    }

    fn finish(&mut self, _: &State) -> Vec<Finding> {
        self.end_moves()
    }
}

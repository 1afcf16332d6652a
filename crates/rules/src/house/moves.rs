//! Rules about moves, and about entering a map.
//!
//! A move is all that a piece does within one step of the turn tracker, and its cost is that of the
//! cheapest path from where it began. So a player may drag a piece hex by hex, or change their mind,
//! and only the last place counts. A visit to a box does not start the move afresh.
//!
//! Players of a module that was made in Vassal's editor may never
//! touch its tracker, so there a move also ends with its log, when another side acts, and when the
//! marks on moved pieces are cleared.

use std::cell::Cell;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::{FUEL, HouseRules, ParsedRule, Subject, point_at, unfinished};
use crate::audit::{Audit, Change, Gap, Step};
use crate::script::ast::Scalar;
use crate::script::{Evaluator, PieceIndex, RunError, state_access};
use crate::text::say;
use crate::{ARRIVES, ENTRY, Finding, Piece, Side, State, Turn};

/// The first place of a map in which a piece stood, in this step of the turn.
struct Start {
    place: String,
    /// Whether it came there from off the map.
    has_entered: bool,
}

/// A state with its index.
type Indexed<'s> = (&'s State, PieceIndex<'s>);

/// The audit of the house rules about moves.
pub struct Moves<'d> {
    house: HouseRules<'d>,
    /// Where each piece that has moved began, by rule and serial.
    starts: HashMap<(usize, String), Start>,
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

    /// Judges the moves among `changes`. One is at fault only if it is so in all of `states`, of
    /// which the first is the present one.
    fn follow(&mut self, changes: &[Change], states: &[&State], step: Option<usize>) {
        let data = self.house.data;
        let side = self.side.clone().map(|id| Side {
            name: data.side_name(&id),
            id,
        });
        let moves = changes
            .iter()
            .filter(|it| it.is_move() || it.before.is_none());
        let moves = moves.filter_map(|it| Some((it.before.as_ref(), it.after.as_ref()?)));
        let states = Vec::from_iter(
            states
                .iter()
                .map(|&it| (it, PieceIndex::new(data, &it.pieces))),
        );
        for (index, rule) in self.house.rules.iter().enumerate() {
            let (Subject::Move { kind, map, .. } | Subject::Entry { kind, map }) = &rule.rule.each
            else {
                continue;
            };
            let place = |piece: &Piece| {
                let (on, place) = data.place_of(piece)?;
                (on == map && !data.maps[on].neighbours(place).is_empty()).then(|| place.to_owned())
            };
            for (before, after) in moves.clone().filter(|(_, it)| it.kind() == Some(kind)) {
                let key = (index, after.serial().to_owned());
                let (left, to) = (before.and_then(place), place(after));
                let has_entered = left.is_none();
                let is_first = !self.starts.contains_key(&key);
                let Some(first) = left.or_else(|| to.clone()) else {
                    continue;
                };
                let start = self.starts.entry(key.clone()).or_insert(Start {
                    place: first,
                    has_entered,
                });
                let Some(to) = to else {
                    // A piece that has entered and goes back is a slip put right.
                    if start.has_entered {
                        self.starts.remove(&key);
                        self.findings.shift_remove(&key);
                    }
                    continue;
                };
                let violation = if rule.cost.is_none() {
                    if !(is_first && has_entered) {
                        continue;
                    }
                    self.house.judge_entry(rule, &states, before, after, &to)
                } else {
                    // A board may have several grids, such as a map and a track.
                    let board = &data.maps[map];
                    if !board.boards.is_empty() && board.distance(&start.place, &to).is_none() {
                        start.place = to;
                        continue;
                    }
                    self.house
                        .judge_move(rule, &states, after, [&start.place, &to])
                };
                self.findings.shift_remove(&key);
                if let Some(mut finding) = violation {
                    (finding.step, finding.side) = (step, side.clone());
                    finding.turn =
                        Turn::of(data, states[0].0).filter(|_| self.has_existing_pieces());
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

impl HouseRules<'_> {
    fn judge_move(
        &self,
        rule: &ParsedRule<'_>,
        states: &[Indexed<'_>],
        piece: &Piece,
        ends: [&str; 2],
    ) -> Option<Finding> {
        let states = if ends[0] == ends[1] { &[] } else { states };
        self.in_every(rule, states, |evaluator| {
            rule.check_move(evaluator, piece, ends)
        })
    }

    fn judge_entry(
        &self,
        rule: &ParsedRule<'_>,
        states: &[Indexed<'_>],
        before: Option<&Piece>,
        after: &Piece,
        to: &str,
    ) -> Option<Finding> {
        let word = |word: &str| Scalar::Word(word.into());
        let had = |name| before.and_then(|it| it.property(name)).unwrap_or_default();
        let from = before.and_then(|it| self.data.place_of(it));
        let due = had(ARRIVES).parse().unwrap_or_default();
        let entry = had(ENTRY).split_once('.').filter(|_| due > 0);
        let variables = [
            word(state_access::handle(self.data, after)),
            word(from.map_or("", |(_, place)| place)),
            word(to),
            Scalar::Number(due),
            word(entry.map_or("", |(_, place)| place)),
        ];
        self.in_every(rule, states, |it| {
            rule.violation(it, &variables, &Cell::new(FUEL))
        })
    }

    /// The finding in the first state, if there is one in every state.
    fn in_every(
        &self,
        rule: &ParsedRule<'_>,
        states: &[Indexed<'_>],
        check: impl Fn(&Evaluator<'_>) -> Result<Option<Finding>, RunError>,
    ) -> Option<Finding> {
        let mut found = states.iter().map(|(state, pieces)| {
            let found = check(&self.evaluator(rule, state, pieces, &Cell::new(FUEL)));
            found.unwrap_or_else(|error| Some(unfinished(&self.data.rule_id(rule.id), &error)))
        });
        found.next()?.filter(|_| found.all(|it| it.is_some()))
    }
}

impl Audit for Moves<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        let mut found = Vec::new();
        if self.has_existing_pieces() && self.starts_afresh(step) {
            found = self.end_moves();
        }
        // A move made by a script is not checked, since the designer has allowed it.
        if step.records.is_empty() {
            self.follow(step.changes, &[step.state], Some(step.number));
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
            // Nothing says in which order the pieces moved.
            self.follow(gap.changes, &[gap.after, gap.before], None);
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

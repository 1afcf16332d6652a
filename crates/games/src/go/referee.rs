//! Follows a game of Go move by move.
//!
//! The referee watches the stones, and does not trust the module's script. After an illegal move it
//! continues from the board as the players have it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use liege_rules::audit::{Audit, Change, Gap, Step};
use liege_rules::{Finding, GameData, Grid, Piece, State, Turn};

use super::rules::{self, Stones};
use super::stones::{self, Stone};
use super::{Board, Colour, IllegalMove, Point};

/// The number of passes in a row that ends the game.
const PASSES_TO_END: usize = 2;

pub struct Referee<'d> {
    data: &'d GameData,
    grid: &'d Grid,
    /// The position, without the stones in `to_remove`.
    board: Board,
    /// The stones that have been played and are still there, by serial.
    stones: BTreeMap<String, Stone>,
    to_play: Colour,
    passes: usize,
    /// The points of the stones that the last move captured, and that move's step.
    to_remove: (BTreeSet<Point>, usize),
    /// The stones that have had no liberty, and so may be taken off.
    dead: HashSet<String>,
    found: Vec<Finding>,
}

impl<'d> Referee<'d> {
    pub fn new(data: &'d GameData, state: &State) -> Option<Self> {
        let grid = stones::grid(data, state)?;
        let [columns, rows] = [&grid.columns, &grid.rows].map(|it| i32::try_from(it.len()).ok());
        let is_set = |piece: &Piece, flag| piece.property(flag) == Some("true");
        let turn = Turn::of(data, state).map_or(0, |turn| turn.index);
        let mut referee = Self {
            data,
            grid,
            board: Board::new(columns?, rows?),
            stones: BTreeMap::new(),
            to_play: if turn % 2 == 0 {
                Colour::Black
            } else {
                Colour::White
            },
            passes: state
                .pieces
                .iter()
                .filter(|it| is_set(it, "passed"))
                .count(),
            to_remove: Default::default(),
            dead: HashSet::new(),
            found: Vec::new(),
        };
        let mut last = None;
        for piece in &state.pieces {
            let stone = Stone::of(data, piece);
            if let Some(stone) = stone.filter(|it| referee.board.at(it.point).is_none()) {
                let took = piece.property("took").and_then(|it| it.parse().ok());
                last = last.or(took
                    .filter(|_| is_set(piece, "last"))
                    .zip(Some(stone.point)));
                referee.board.set(stone.point, Some(stone.colour));
                referee.stones.insert(piece.serial().to_owned(), stone);
            }
        }
        if let Some((took, point)) = last {
            referee.board.set_last_move(point, took);
        }
        referee.report_dead_groups();
        Some(referee)
    }

    fn name(&self, [column, row]: Point) -> String {
        self.grid.name(column, row).unwrap_or_default()
    }

    /// The stones on some points, for a finding.
    fn stones_on(&self, points: &BTreeSet<Point>) -> Option<Stones> {
        let stones = self.stones.values().filter(|it| points.contains(&it.point));
        let stones: Vec<_> = stones.collect();
        let first = stones.iter().min_by_key(|it| it.point)?;
        Some(Stones {
            side: self.data.side_name(first.colour.id()),
            at: self.name(first.point),
            ids: stones.iter().map(|it| it.id.clone()).collect(),
        })
    }

    /// Marks the stones on these points as dead. Returns whether any was not yet marked.
    fn mark_dead(&mut self, points: &BTreeSet<Point>) -> bool {
        let stones = self
            .stones
            .iter()
            .filter(|(_, it)| points.contains(&it.point));
        let known = self.dead.len();
        self.dead.extend(stones.map(|(serial, _)| serial.clone()));
        self.dead.len() > known
    }

    /// Reports the groups that have no liberty, unless they have been already.
    fn report_dead_groups(&mut self) {
        for group in self.board.groups_with(0) {
            if self.mark_dead(&group.stones) {
                self.found
                    .extend(self.stones_on(&group.stones).map(rules::missed_capture));
            }
        }
    }

    /// Reports any stones that the last move captured and that are still on the board.
    fn report_missed_capture(&mut self) {
        let (points, step) = std::mem::take(&mut self.to_remove);
        let Some(mut finding) = self.stones_on(&points).map(rules::missed_capture) else {
            return;
        };
        for stone in self.stones.values().filter(|it| points.contains(&it.point)) {
            self.board.set(stone.point, Some(stone.colour));
            finding = finding.side(stone.colour.other().id());
        }
        finding.step = Some(step);
        self.found.push(finding);
    }

    /// Checks that it is `colour`'s turn, and passes the turn on. `by` is the side at the controls, if
    /// one is.
    fn take_turn(&mut self, colour: Colour, by: Option<&str>, at: Option<&str>) {
        self.report_missed_capture();
        let name = |colour: Colour| self.data.side_name(colour.id());
        let by = by.and_then(Colour::from_id).unwrap_or(colour);
        if by != self.to_play || by != colour {
            let mut finding = rules::out_of_turn([by, colour, self.to_play].map(name));
            finding.location = at.map(str::to_owned);
            self.found.push(finding.side(by.id()));
        }
        self.to_play = colour.other();
    }

    fn play(&mut self, serial: &str, stone: Stone, step: &Step<'_>) {
        let (point, colour) = (stone.point, stone.colour);
        // A stone dropped on another is no move. The rule about positions reports it if it stays.
        if self.stones.values().any(|it| it.point == point) {
            return;
        }
        self.take_turn(colour, step.side, Some(&self.name(point)));
        self.passes = 0;
        self.stones.insert(serial.to_owned(), stone);
        let why_illegal = self.board.why_illegal(point, colour);
        let taken = self.board.play(point, colour);
        self.mark_dead(&taken);
        self.to_remove = (taken, step.number);
        let rule = match why_illegal {
            Some(IllegalMove::Ko) => rules::ko,
            Some(IllegalMove::Suicide) => {
                self.mark_dead(&self.board.group(point).stones);
                rules::suicide
            }
            Some(IllegalMove::Occupied) | None => return,
        };
        let finding = self.stones_on(&[point].into()).map(rule);
        self.found.extend(finding.map(|it| it.side(colour.id())));
    }

    /// The stone that a change is about, as it stood and as it now stands.
    fn before_and_after<'c>(
        &self,
        change: &'c Change,
    ) -> Option<(&'c str, Option<Stone>, Option<Stone>)> {
        let serial = change.after.as_ref().or(change.before.as_ref())?.serial();
        let now = change
            .after
            .as_ref()
            .and_then(|it| Stone::of(self.data, it));
        Some((serial, self.stones.get(serial).cloned(), now))
    }

    fn report_move(&mut self, old: &Stone, new: &Stone) {
        let side = self.data.side_name(old.colour.id());
        let finding = rules::moved_stone(&side, &self.name(old.point), &self.name(new.point));
        self.found.push(finding.pieces([&new.id]));
    }
}

impl Audit for Referee<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        let changes: Vec<_> = step
            .changes
            .iter()
            .filter_map(|it| self.before_and_after(it))
            .collect();
        let mut lifted = Vec::new();
        for (serial, old, new) in changes {
            match (old, new) {
                (None, Some(stone)) => self.play(serial, stone, step),
                (Some(old), Some(new)) => {
                    if old.point != new.point {
                        self.report_move(&old, &new);
                        self.board.set(old.point, None);
                        self.board.set(new.point, Some(new.colour));
                    }
                    self.stones.insert(serial.to_owned(), new);
                }
                (Some(stone), None) => lifted.push((serial, stone.point)),
                (None, None) => {}
            }
        }
        // A move and its captures may come in one step, in any order.
        let alive = lifted
            .iter()
            .filter(|(serial, _)| !self.dead.contains(*serial));
        let alive = alive.map(|(_, point)| *point).collect();
        if self.passes < PASSES_TO_END {
            self.found
                .extend(self.stones_on(&alive).map(rules::wrong_capture));
        }
        for (serial, point) in lifted {
            self.stones.remove(serial);
            self.dead.remove(serial);
            self.board.set(point, None);
        }
        let passes = step.records.iter().filter(|it| it.what == "pass");
        for colour in passes.filter_map(|it| Colour::from_id(it.get("side")?)) {
            self.take_turn(colour, step.side, None);
            self.board.pass();
            self.passes += 1;
        }
        std::mem::take(&mut self.found)
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        let changes: Vec<_> = gap
            .changes
            .iter()
            .filter_map(|it| self.before_and_after(it))
            .collect();
        for (_, old, new) in changes {
            if let Some((old, new)) = old.zip(new).filter(|(old, new)| old.point != new.point) {
                self.report_move(&old, &new);
            }
        }
        let found = std::mem::take(&mut self.found);
        if let Some(fresh) = Self::new(self.data, gap.after) {
            *self = fresh;
        }
        found
    }

    fn flush(&mut self) -> Vec<Finding> {
        self.report_missed_capture();
        std::mem::take(&mut self.found)
    }

    fn finish(&mut self, _: &State) -> Vec<Finding> {
        let groups = self.board.groups_with(1).into_iter();
        let notes = groups.filter_map(|group| {
            let liberty = self.name(*group.liberties.first()?);
            Some(rules::atari(self.stones_on(&group.stones)?, &liberty))
        });
        notes.collect()
    }
}

//! A Go position, with the rules for captures and legal moves.

use std::collections::{BTreeMap, BTreeSet};

/// A column and a row, each from 1 at the top left.
pub type Point = [i32; 2];

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Plays first.
    Black,
    /// Plays second.
    White,
}

impl Colour {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The id of its side.
    pub fn id(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }

    pub(super) fn from_id(id: &str) -> Option<Self> {
        [Self::Black, Self::White]
            .into_iter()
            .find(|it| it.id() == id)
    }
}

/// Why a stone may not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The point has a stone.
    Occupied,
    /// The stone would capture nothing, and leave its own group with no liberty.
    Suicide,
    /// The stone would at once recapture a lone stone that has just captured a lone stone.
    Ko,
}

/// Stones of one colour that lines join, and the empty points beside them.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub stones: BTreeSet<Point>,
    pub liberties: BTreeSet<Point>,
}

/// A position.
#[derive(Clone, Debug)]
pub struct Board {
    size: Point,
    stones: BTreeMap<Point, Colour>,
    /// Where a colour may not play on the next move.
    ko: Option<(Point, Colour)>,
}

impl Board {
    /// An empty board.
    pub fn new(columns: i32, rows: i32) -> Self {
        Self {
            size: [columns, rows],
            stones: BTreeMap::new(),
            ko: None,
        }
    }

    /// The stone on a point.
    pub fn at(&self, point: Point) -> Option<Colour> {
        self.stones.get(&point).copied()
    }

    /// Why this move is not allowed, if it is not.
    pub fn why_illegal(&self, point: Point, colour: Colour) -> Option<IllegalMove> {
        if self.at(point).is_some() {
            return Some(IllegalMove::Occupied);
        }
        if self.ko == Some((point, colour)) {
            return Some(IllegalMove::Ko);
        }
        // The stone lives if it joins a group with another liberty, or takes an enemy group's last.
        let gives_life = |beside| {
            let has_spare = self.partial_group(beside, 2).liberties.len() > 1;
            has_spare == (self.at(beside) == Some(colour))
        };
        let lives = self.neighbours(point).any(|it| self.at(it).is_none())
            || self.neighbours(point).any(gives_life);
        (!lives).then_some(IllegalMove::Suicide)
    }

    /// Plays a stone, legally or not, and gives the points of those that it captures.
    pub fn play(&mut self, point: Point, colour: Colour) -> BTreeSet<Point> {
        self.set(point, Some(colour));
        let enemies = self
            .neighbours(point)
            .filter(|it| self.at(*it) == Some(colour.other()));
        let dead = enemies
            .map(|it| self.partial_group(it, 1))
            .filter(|it| it.liberties.is_empty());
        let taken: BTreeSet<_> = dead.flat_map(|group| group.stones).collect();
        taken.iter().for_each(|it| self.set(*it, None));
        self.set_last_move(point, taken.len());
        taken
    }

    /// Lifts the ban on retaking a ko.
    pub fn pass(&mut self) {
        self.ko = None;
    }

    /// Treats the stone on `point` as the last move, which captured `taken` stones, and sets any ko.
    pub(super) fn set_last_move(&mut self, point: Point, taken: usize) {
        let Group { stones, liberties } = self.partial_group(point, 2);
        let is_ko = taken == 1 && stones.len() == 1 && liberties.len() == 1;
        let ban = liberties
            .first()
            .copied()
            .zip(self.at(point).map(Colour::other));
        self.ko = ban.filter(|_| is_ko);
    }

    pub(super) fn set(&mut self, point: Point, stone: Option<Colour>) {
        match stone {
            Some(colour) => self.stones.insert(point, colour),
            None => self.stones.remove(&point),
        };
    }

    /// Every group with exactly this many liberties.
    pub(super) fn groups_with(&self, liberties: usize) -> Vec<Group> {
        let (mut seen, mut groups) = (BTreeSet::new(), Vec::new());
        for point in self.stones.keys() {
            if !seen.contains(point) {
                let group = self.group(*point);
                seen.extend(group.stones.iter().copied());
                groups.extend((group.liberties.len() == liberties).then_some(group));
            }
        }
        groups
    }

    pub(super) fn group(&self, point: Point) -> Group {
        self.partial_group(point, usize::MAX)
    }

    /// Walks a group, but stops once it has found `enough` liberties.
    fn partial_group(&self, point: Point, enough: usize) -> Group {
        let (mut group, mut open) = (Group::default(), vec![point]);
        let colour = self.at(point);
        while let Some(next) = open.pop().filter(|_| group.liberties.len() < enough) {
            match self.at(next) {
                None => drop(group.liberties.insert(next)),
                stone if stone == colour && group.stones.insert(next) => {
                    open.extend(self.neighbours(next));
                }
                Some(_) => {}
            }
        }
        group
    }

    fn neighbours(&self, [x, y]: Point) -> impl Iterator<Item = Point> + use<> {
        let [columns, rows] = self.size;
        let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter();
        beside.filter(move |[x, y]| (1..=columns).contains(x) && (1..=rows).contains(y))
    }
}

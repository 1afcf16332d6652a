//! The state and the limits of working out one piece's values, which may lead to other pieces.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::PieceProperties;
use crate::expression::CannotEvaluate;
use crate::game::visibility::Visibility;
use crate::game::{Game, View};

/// The deepest chain of properties that need each other. Vassal gives up a little deeper.
const MAX_DEPTH: usize = 24;
/// The work allowed for all the values of one piece: enough to count 10,000 pieces several times.
const MAX_STEPS: usize = 400_000;

/// How far an evaluation may look for a piece's values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::game) enum Reach {
    Game,
    /// Only the piece and its place. Values that follow other pieces, or global properties, are
    /// left unevaluated.
    Piece,
}

/// What a piece's values depend on, besides the piece itself.
#[derive(Debug, Clone, Default)]
pub(in crate::game) struct Dependencies {
    /// The names of global properties.
    pub properties: BTreeSet<String>,
    pub other_pieces: bool,
}

type Outcome = Result<String, CannotEvaluate>;

pub(in crate::game) struct Evaluation<'a> {
    pub game: &'a Game<'a>,
    pub view: &'a View,
    reach: Reach,
    steps: Cell<usize>,
    depth: Cell<usize>,
    /// The expressions that are being evaluated, outermost first.
    running: RefCell<Vec<String>>,
    /// A cache of each trait's value, and of whether it needed the rest of the game, by the indices
    /// of the piece and the trait.
    known: RefCell<HashMap<(usize, usize), (Outcome, bool)>>,
    has_looked_outside: Cell<bool>,
    pub dependencies: RefCell<Dependencies>,
    has_invisible_pieces: OnceCell<bool>,
}

impl<'a> Evaluation<'a> {
    pub fn new(game: &'a Game<'a>, view: &'a View, reach: Reach) -> Self {
        Self {
            game,
            view,
            reach,
            steps: Cell::new(0),
            depth: Cell::new(0),
            running: RefCell::default(),
            known: RefCell::default(),
            has_looked_outside: Cell::new(false),
            dependencies: RefCell::default(),
            has_invisible_pieces: OnceCell::new(),
        }
    }

    /// The properties of a piece that the viewer sees in full.
    pub fn piece(&'a self, index: usize) -> PieceProperties<'a> {
        PieceProperties::new(self, index, true)
    }

    /// The properties of any piece. Of a masked one, or a card in a deck, only the place is given.
    pub fn other_piece(&'a self, index: usize) -> Result<PieceProperties<'a>, CannotEvaluate> {
        self.look_at_pieces()?;
        self.spend(2)?;
        let is_seen = matches!(self.game.visibility(index, self.view), Visibility::Full);
        if !is_seen {
            self.survey(self.game.store.position(index).0.map(|it| &**it))?;
        }
        Ok(PieceProperties::new(self, index, is_seen))
    }

    /// Fails unless the viewer knows where every piece on a map is. One invisible piece anywhere
    /// is enough, or the values that are withheld would show where it is.
    pub fn survey(&self, map: Option<&str>) -> Result<(), CannotEvaluate> {
        self.look_at_pieces()?;
        let is_private = map.is_some_and(|it| !self.game.can_see_map(it, self.view));
        let is_hidden = is_private
            || *self
                .has_invisible_pieces
                .get_or_init(|| self.game.has_invisible_piece(self.view));
        (!is_hidden).then_some(()).ok_or(CannotEvaluate)
    }

    /// Notes that a value needs other pieces, and fails if they are out of reach.
    pub fn look_at_pieces(&self) -> Result<(), CannotEvaluate> {
        self.dependencies.borrow_mut().other_pieces = true;
        self.look_outside()
    }

    /// The same for a global property.
    pub fn look_at_property(&self, name: &str) -> Result<(), CannotEvaluate> {
        let known = &mut self.dependencies.borrow_mut().properties;
        if !known.contains(name) {
            known.insert(name.to_owned());
        }
        self.look_outside()
    }

    fn look_outside(&self) -> Result<(), CannotEvaluate> {
        self.has_looked_outside.set(true);
        (self.reach == Reach::Game)
            .then_some(())
            .ok_or(CannotEvaluate)
    }

    /// Does `work`, and tells whether it needed more than its own piece.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let before = self.has_looked_outside.replace(false);
        let result = work();
        let during = self.has_looked_outside.get();
        self.has_looked_outside.set(before || during);
        (result, during)
    }

    pub fn spend(&self, steps: usize) -> Result<(), CannotEvaluate> {
        self.steps.set(self.steps.get().saturating_add(steps));
        (self.steps.get() <= MAX_STEPS)
            .then_some(())
            .ok_or(CannotEvaluate)
    }

    /// Does `work` one level deeper.
    pub fn nested(&self, work: impl FnOnce() -> Outcome) -> Outcome {
        let depth = self.depth.get();
        if depth == MAX_DEPTH {
            return Err(CannotEvaluate);
        }
        self.depth.set(depth + 1);
        let result = work();
        self.depth.set(depth);
        result
    }

    /// The value of one trait of one piece, worked out at most once. A trait that needs its own
    /// value has none.
    pub fn cached(&self, key: (usize, usize), work: impl FnOnce() -> Outcome) -> Outcome {
        if let Some((value, is_indirect)) = self.known.borrow().get(&key) {
            self.has_looked_outside.update(|it| it || *is_indirect);
            self.spend(value.as_ref().map_or(0, |it| it.len() / 64))?;
            return value.clone();
        }
        self.known
            .borrow_mut()
            .insert(key, (Err(CannotEvaluate), false));
        let found = self.watch(|| self.nested(work));
        self.known.borrow_mut().insert(key, found.clone());
        found.0
    }

    /// Calls `run`, unless `code` is already running.
    pub fn run_once(&self, code: &str, run: &dyn Fn() -> Outcome) -> Outcome {
        if self.running.borrow().len() == MAX_DEPTH
            || self.running.borrow().iter().any(|it| it == code)
        {
            return Err(CannotEvaluate);
        }
        self.running.borrow_mut().push(code.to_owned());
        let result = run();
        self.running.borrow_mut().pop();
        result
    }
}

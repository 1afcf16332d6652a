//! An index of a state's pieces. Rules read pieces far too often to search for each.

use std::cell::{OnceCell, RefCell};
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::map::Node;
use crate::script::ast::{Members, Scalar, Trace};
use crate::script::state_access;
use crate::{Fraction, GameData, Piece};

/// The pieces of one state, and what has been worked out about them.
pub struct PieceIndex<'s> {
    all: Rc<AllPieces<'s>>,
    /// The pieces that counts and searches go through, unless all do.
    counted: Option<Vec<&'s Piece>>,
    pub(super) cache: Cache,
}

/// Each table is made when it is first needed, since a rule about a move sees each state only once.
struct AllPieces<'s> {
    data: &'s GameData,
    pieces: &'s [Piece],
    by_handle: OnceCell<Rc<HashedPositions>>,
    by_location: OnceCell<HashedPositions>,
}

/// The position of each piece after the hash of one of its texts, in order. It borrows and copies no
/// text, and a piece that it gives must still be checked.
#[derive(Default)]
struct HashedPositions(Vec<(u64, usize)>);

impl HashedPositions {
    fn new<'p>(texts: impl Iterator<Item = &'p str>) -> Self {
        let mut all = Vec::from_iter(texts.map(hash).zip(0..));
        all.sort_unstable();
        Self(all)
    }

    fn of(&self, text: &str) -> impl DoubleEndedIterator<Item = usize> + use<'_> {
        let wanted = hash(text);
        let rest = &self.0[self.0.partition_point(|it| it.0 < wanted)..];
        let count = rest.iter().take_while(|it| it.0 == wanted).count();
        rest[..count].iter().map(|it| it.1)
    }
}

fn hash(text: &str) -> u64 {
    FixedState::default().hash_one(text)
}

/// The indexes and results of counts and traces. Each goes by its address in the tree, so the cache
/// must not outlive the trees that it has seen.
#[derive(Default)]
pub(super) struct Cache {
    pub indexes: RefCell<HashMap<*const Members, Rc<MemberIndex>>>,
    pub results: RefCell<HashMap<(*const Members, Vec<Scalar>), Scalar>>,
    pub traces: RefCell<HashMap<(*const Trace, Vec<Scalar>), Traced>>,
}

/// The members that pass the tests which concern them alone.
#[derive(Default)]
pub(super) struct MemberIndex {
    pub members: Vec<Scalar>,
    /// Positions in `members`, by each one's side of the `==` tests.
    pub by_key: HashMap<Vec<Scalar>, Vec<usize>>,
    /// The same, with the ids of a map and a place after the key.
    pub by_place: HashMap<Vec<Scalar>, Vec<usize>>,
}

/// What is known of the traces that differ only in where they start.
pub(super) enum Traced {
    /// How many more places they may visit, each from its own start.
    Budget(usize),
    /// The cost from every place that can reach a goal.
    Costs(HashMap<Node, Fraction>),
}

impl<'s> PieceIndex<'s> {
    pub fn new(data: &'s GameData, pieces: &'s [Piece]) -> Self {
        let (by_handle, by_location) = Default::default();
        Self {
            all: Rc::new(AllPieces {
                data,
                pieces,
                by_handle,
                by_location,
            }),
            counted: None,
            cache: Cache::default(),
        }
    }

    pub fn narrowed_to(&self, counted: &[&'s Piece]) -> Self {
        Self {
            all: Rc::clone(&self.all),
            counted: Some(counted.to_vec()),
            cache: Cache::default(),
        }
    }

    pub(super) fn counted(&self) -> Vec<&'s Piece> {
        self.counted
            .clone()
            .unwrap_or_else(|| self.all.pieces.iter().collect())
    }

    /// The piece with this [handle](state_access::handle).
    pub(super) fn get(&self, wanted: &str) -> Option<&'s Piece> {
        let AllPieces {
            data,
            pieces,
            by_handle,
            ..
        } = &*self.all;
        let handle = |piece| state_access::handle(data, piece);
        let find = |index: &HashedPositions| {
            let found = index.of(wanted).filter_map(|it| pieces.get(it));
            found.rev().find(|it| handle(it) == wanted)
        };
        // Pieces keep their positions from one step of a log to the next, so the last state's table mostly serves.
        thread_local!(static LAST: RefCell<Rc<HashedPositions>> = RefCell::default());
        let guessed = by_handle
            .get()
            .is_none()
            .then(|| LAST.with_borrow(|it| find(it)));
        guessed.flatten().or_else(|| {
            find(by_handle.get_or_init(|| {
                let index = Rc::new(HashedPositions::new(pieces.iter().map(handle)));
                LAST.set(Rc::clone(&index));
                index
            }))
        })
    }

    /// The pieces whose location may have this name, on any map.
    pub(super) fn at(&self, name: &str) -> impl Iterator<Item = &'s Piece> + use<'s, '_> {
        let AllPieces {
            pieces,
            by_location,
            ..
        } = &*self.all;
        let locations = pieces
            .iter()
            .map(|it| it.location.as_deref().unwrap_or_default());
        by_location
            .get_or_init(|| HashedPositions::new(locations))
            .of(name)
            .map(|it| &pieces[it])
    }
}

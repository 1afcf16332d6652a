//! Tracks each piece's position and container as commands add, remove and change pieces, by
//! Vassal's rules.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt, HashSet};

use super::property_sources::PropertySources;
use super::trait_roles::TraitRoles;
use crate::module::Module;
use crate::piece::Interner;
use crate::save::command::StateChange;
use crate::traits::{Trait, TraitKind, deck};
use crate::{Piece, Point, sequence};

type MapPoint = (Arc<str>, Point);

/// A piece, stack or deck, with its place in the game.
pub(super) struct PieceRecord<'a> {
    /// The piece, borrowed from the recording until a step changes it.
    pub(super) piece: Cow<'a, Piece>,
    /// The stack or deck that holds the piece, and gives it its map and position.
    pub(super) parent: Option<usize>,
    /// The contents of a stack or deck, bottom first.
    pub(super) children: Vec<usize>,
    pub(super) removed: bool,
    /// A cache, emptied whenever the piece changes.
    sources: OnceLock<Box<PropertySources>>,
    roles: OnceLock<Box<TraitRoles>>,
    map: Option<Arc<str>>,
    at: Point,
}

impl PieceRecord<'_> {
    pub(super) fn id(&self) -> &str {
        self.piece.id().unwrap_or_default()
    }

    pub(super) fn sources(&self) -> &PropertySources {
        self.sources
            .get_or_init(|| Box::new(PropertySources::of(&self.piece)))
    }

    pub(super) fn roles(&self) -> &TraitRoles {
        self.roles
            .get_or_init(|| Box::new(TraitRoles::of(&self.piece)))
    }

    pub(super) fn is_deck(&self) -> bool {
        self.piece.base().kind() == TraitKind::Deck
    }

    pub(super) fn is_container(&self) -> bool {
        self.is_deck() || self.piece.base().kind() == TraitKind::Stack
    }

    pub(super) fn is_face_down(&self) -> bool {
        self.piece.base().flag(deck::FACE_DOWN)
    }
}

/// Every piece, stack and deck that a game has had, by index in order of arrival.
pub(super) struct PieceStore<'a> {
    module: Option<&'a Module>,
    items: Vec<PieceRecord<'a>>,
    by_id: HashMap<&'a str, usize>,
    /// The items directly on each point of a map, in order of arrival.
    by_point: HashMap<MapPoint, Vec<usize>>,
    map_names: Interner,
    /// The items that may have changed since this set was last cleared.
    pub(super) touched: BTreeSet<usize>,
}

impl<'a> Index<usize> for PieceStore<'a> {
    type Output = PieceRecord<'a>;

    fn index(&self, index: usize) -> &PieceRecord<'a> {
        &self.items[index]
    }
}

impl<'a> PieceStore<'a> {
    /// An empty store, with room for `count` items.
    pub(super) fn new(module: Option<&'a Module>, count: usize) -> Self {
        Self {
            module,
            items: Vec::with_capacity(count),
            by_id: HashMap::with_capacity(count),
            by_point: HashMap::default(),
            map_names: Interner::default(),
            touched: BTreeSet::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        for (_, index) in self.by_id.drain() {
            self.items[index].removed = true;
            self.touched.insert(index);
        }
        self.by_point.clear();
    }

    /// The indices of the items that have not been removed.
    pub(super) fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(|&index| !self.items[index].removed)
    }

    pub(super) fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub(super) fn position(&self, index: usize) -> (Option<&Arc<str>>, Point) {
        let placed = &self.items[self.items[index].parent.unwrap_or(index)];
        (placed.map.as_ref(), placed.at)
    }

    pub(super) fn pieces_at(&self, map: &Arc<str>, at: Point) -> &[usize] {
        self.by_point
            .get(&(Arc::clone(map), at))
            .map_or(&[], Vec::as_slice)
    }

    /// The stacks, decks and loose pieces on a map, in order of arrival.
    pub(super) fn lying_on(&self, map: &str) -> impl Iterator<Item = usize> {
        self.live()
            .filter(move |&it| self.items[it].map.as_deref() == Some(map))
    }

    /// The canonical name of a map, which commands may also call by its id.
    pub(super) fn map_name(&mut self, name: &str) -> Arc<str> {
        let known = self.module.and_then(|module| module.map(name));
        self.map_names.intern(known.map_or(name, |map| &map.name))
    }

    pub(super) fn touch_map(&mut self, map: &str) {
        let points = self.by_point.iter().filter(|((name, _), _)| **name == *map);
        for &index in points.flat_map(|(_, lying)| lying) {
            self.touched.insert(index);
            self.touched.extend(&self.items[index].children);
        }
    }

    pub(super) fn add(&mut self, piece: &'a Piece) {
        let index = self.push(Cow::Borrowed(piece));
        if let Some(replaced) = piece.id().and_then(|id| self.by_id.insert(id, index)) {
            self.take_out(replaced);
        }
        self.apply_base_state(index, None);
    }

    /// Adds a stack that Vassal creates implicitly while replaying a move. No later command knows
    /// its id.
    pub(super) fn add_stack(&mut self, map: Option<Arc<str>>, at: Point) -> usize {
        let index = self.push(Cow::Owned(Piece::new(Trait::new(TraitKind::Stack))));
        self.place(index, map, at);
        index
    }

    fn push(&mut self, mut piece: Cow<'a, Piece>) -> usize {
        let index = self.items.len();
        if piece.id().is_none() {
            piece.to_mut().set_id(format!("new-{index}"));
        }
        let (parent, children) = (None, Vec::new());
        self.items.push(PieceRecord {
            piece,
            parent,
            children,
            removed: false,
            sources: OnceLock::new(),
            roles: OnceLock::new(),
            map: None,
            at: Point::default(),
        });
        index
    }

    pub(super) fn remove(&mut self, id: &str) {
        if let Some(index) = self.by_id.remove(id) {
            self.take_out(index);
        }
    }

    fn take_out(&mut self, index: usize) {
        self.place(index, None, self.position(index).1);
        self.items[index].removed = true;
    }

    /// Applies a change of state. Only the traits whose old and new states differ are changed, so
    /// that two players' changes to one piece both survive.
    pub(super) fn change(&mut self, change: &StateChange) {
        let Some(index) = self.find(&change.id) else {
            return;
        };
        self.touch(index);
        if let Some((new, old)) = change
            .container_state
            .as_ref()
            .filter(|_| self.items[index].is_container())
        {
            self.items[index].piece.to_mut().traits_mut()[0].set_state_text(Arc::clone(new));
            return self.apply_base_state(index, old.as_deref());
        }
        self.items[index].sources.take();
        for (depth, state) in &change.states {
            let traits = self.items[index].piece.to_mut().traits_mut();
            let Some(level) = traits.len().checked_sub(depth + 1) else {
                break;
            };
            traits[level].set_state_text(Arc::clone(state));
            if level == 0 {
                self.apply_base_state(index, None);
            }
        }
    }

    /// Applies the state of an item's base: its map and position and, for a stack or deck, its
    /// contents.
    fn apply_base_state(&mut self, index: usize, old_state: Option<&str>) {
        let base = match &self.items[index].piece {
            Cow::Borrowed(piece) => Cow::Borrowed(piece.base()),
            Cow::Owned(piece) => Cow::Owned(piece.base().clone()),
        };
        let mut fields = sequence::split(base.state_text(), ';');
        let map = fields
            .next()
            .filter(|map| map != "null" && fields.rest().is_some());
        let map = map.map(|map| self.map_name(&map));
        let at = Point::new(fields.int_or(0), fields.int_or(0));
        let contents = match base.kind() {
            TraitKind::Deck => base
                .list(deck::PIECES)
                .iter()
                .filter_map(|id| self.find(id))
                .collect(),
            TraitKind::Stack => {
                let listed = fields.filter_map(|id| self.find(&id)).collect();
                self.keep_unlisted_pieces(index, listed, old_state)
            }
            _ => {
                let stays = map.is_none() || map.as_ref() == self.position(index).0;
                if self.items[index].parent.is_none() || !stays {
                    self.place(index, map, at);
                }
                return;
            }
        };
        self.place(index, map, at);
        // Pieces that the new state drops still have this container as their parent, as in Vassal.
        self.items[index].children.clear();
        for child in contents {
            self.insert(index, child, usize::MAX);
        }
    }

    /// Adds to `listed` the stack's pieces that neither the old nor the new state lists. Each stays
    /// above the same piece as before.
    fn keep_unlisted_pieces(
        &self,
        stack: usize,
        mut listed: Vec<usize>,
        old_state: Option<&str>,
    ) -> Vec<usize> {
        let Some(old_state) = old_state else {
            return listed;
        };
        let old = sequence::split(old_state, ';')
            .skip(3)
            .filter_map(|id| self.find(&id));
        let known: HashSet<_> = old.chain(listed.iter().copied()).collect();
        let mut below = None;
        for &child in &self.items[stack].children {
            if !known.contains(&child) {
                let at = listed
                    .iter()
                    .position(|&other| Some(other) == below)
                    .map_or(0, |at| at + 1);
                listed.insert(at, child);
            }
            below = Some(child);
        }
        listed
    }

    /// Puts an item directly on a map, or off every map.
    pub(super) fn place(&mut self, index: usize, map: Option<Arc<str>>, at: Point) {
        self.touch(index);
        let item = &self.items[index];
        if item.parent.is_none() && item.map == map && item.at == at {
            return;
        }
        self.detach(index);
        if let Some(map) = &map {
            self.by_point
                .entry((Arc::clone(map), at))
                .or_default()
                .push(index);
        }
        (self.items[index].map, self.items[index].at) = (map, at);
    }

    /// Puts a piece into a stack or deck, with `level` of the others under it.
    pub(super) fn insert(&mut self, container: usize, child: usize, level: usize) {
        if self.items[child].is_container() {
            return;
        }
        self.touch(child);
        self.detach(child);
        self.items[child].parent = Some(container);
        let children = &mut self.items[container].children;
        children.insert(level.min(children.len()), child);
    }

    /// Takes an item out of its container, or off its map.
    fn detach(&mut self, index: usize) {
        let item = &mut self.items[index];
        let at = item.at;
        let holder = match (item.parent.take(), item.map.take()) {
            (Some(parent), _) => Some(&mut self.items[parent].children),
            (None, Some(map)) => self.by_point.get_mut(&(map, at)),
            (None, None) => None,
        };
        if let Some(holder) = holder {
            holder.retain(|&other| other != index);
        }
    }

    fn touch(&mut self, index: usize) {
        self.touched.insert(index);
        self.touched.extend(&self.items[index].children);
    }
}

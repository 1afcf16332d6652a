//! A game's state with an index of its pieces, so that a step is applied without a search.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::audit::Change;
use crate::{Piece, Player, Record, State};

/// The changes that one step made, by instance id.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Update {
    /// The step's number in its log.
    pub number: usize,
    /// The side at the controls, by its id or its name.
    pub side: Option<String>,
    /// The pieces that arrived or changed, as they now are.
    pub pieces: Vec<Piece>,
    /// The instance ids of the pieces that left.
    pub removed: Vec<String>,
    /// The game's global properties that changed.
    pub properties: BTreeMap<String, String>,
    /// The new list of players, if that changed.
    pub players: Option<Vec<Player>>,
    /// Whether the step touched something that the viewer may not see.
    pub withheld: bool,
    /// Whether the viewer cannot see some piece that is in play.
    pub has_hidden: bool,
    /// Whether a finding about the step could reveal a secret. The rules still see the step, but their
    /// findings are dropped.
    pub is_secret: bool,
    /// The records that the step's scripts wrote.
    pub records: Vec<Record>,
}

#[derive(Debug)]
pub(super) struct IndexedState {
    pub state: State,
    /// Where each instance id is among the state's pieces.
    index: HashMap<String, usize>,
}

impl IndexedState {
    pub fn new(state: State) -> Self {
        let index = index_of(&state.pieces);
        Self { state, index }
    }

    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.index.get(id).map(|&at| &self.state.pieces[at])
    }

    /// The update that leads to `next`.
    pub fn update_to(&self, next: &State) -> Update {
        let kept: HashSet<_> = next.pieces.iter().map(|piece| &piece.id).collect();
        let gone = self.state.pieces.iter().map(|piece| &piece.id);
        let changed = next.pieces.iter();
        Update {
            pieces: changed
                .filter(|piece| self.piece(&piece.id) != Some(piece))
                .cloned()
                .collect(),
            removed: gone.filter(|id| !kept.contains(id)).cloned().collect(),
            properties: next.properties.clone(),
            players: Some(next.players.clone()),
            withheld: next.withheld,
            ..Update::default()
        }
    }

    /// Applies new and removed pieces, and returns the changes. Refresh Counters replaces each piece by
    /// one with a new id and the same serial, or in a game with no serials, the same place and
    /// properties. That is no change.
    pub fn change_pieces(&mut self, pieces: Vec<Piece>, removed: &[String]) -> Vec<Change> {
        let leaving = removed.iter().filter_map(|id| self.index.remove(id));
        let mut leaving: Vec<_> = leaving.collect();
        let mut changes = Vec::new();
        for piece in pieces {
            let all = &mut self.state.pieces;
            let replaced = self.index.get(&piece.id).copied().or_else(|| {
                let same =
                    |&at: &usize| all[at].serial() == piece.serial() || !differ(&all[at], &piece);
                Some(leaving.remove(leaving.iter().position(same)?))
            });
            self.index
                .insert(piece.id.clone(), replaced.unwrap_or(all.len()));
            let before = replaced.map(|at| std::mem::replace(&mut all[at], piece.clone()));
            if before.is_none() {
                all.push(piece.clone());
            }
            if before.as_ref().is_none_or(|old| differ(old, &piece)) {
                let after = Some(piece);
                changes.push(Change { before, after });
            }
        }
        if !leaving.is_empty() {
            leaving.sort_unstable();
            for (gone, at) in leaving.into_iter().enumerate() {
                changes.push(Change {
                    before: Some(self.state.pieces.remove(at - gone)),
                    after: None,
                });
            }
            self.index = index_of(&self.state.pieces);
        }
        changes
    }
}

fn index_of(pieces: &[Piece]) -> HashMap<String, usize> {
    let ids = pieces.iter().map(|piece| piece.id.clone());
    ids.zip(0..).collect()
}

/// Whether two versions of a piece differ for the rules. Those use named places, so a small move within
/// one does not count.
fn differ(old: &Piece, new: &Piece) -> bool {
    (&old.map, &old.location, &old.properties) != (&new.map, &new.location, &new.properties)
        || old.name != new.name
        || new.location.is_none() && (old.x, old.y) != (new.x, new.y)
}

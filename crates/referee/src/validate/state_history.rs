//! Works out how a file follows from the earlier ones, by comparing hashes of game states.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use liege_rules::{Piece, State};

/// A hash of a game state. It is the sum of the hashes of the pieces and properties, so that a step
/// updates it cheaply. It leaves out instance ids, which Refresh Counters changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct StateHash(u64);

impl StateHash {
    pub fn of(state: &State) -> Self {
        let properties = state.properties.iter();
        let parts = properties
            .map(|(name, value)| Self::of_property(name, value))
            .chain(state.pieces.iter().map(Self::of_piece));
        parts.fold(Self(0), |sum, part| sum.replacing(None, Some(part)))
    }

    pub fn of_piece(piece: &Piece) -> Self {
        let pixels = piece.location.is_none().then_some((piece.x, piece.y));
        let place = (&piece.map, &piece.location, pixels);
        Self::hash((&piece.name, place, &piece.properties))
    }

    pub fn of_property(name: &str, value: &str) -> Self {
        Self::hash((name, value))
    }

    fn hash(value: impl Hash) -> Self {
        Self(FixedState::default().hash_one(value))
    }

    /// The hash with the part `old` taken out and the part `new` added.
    pub fn replacing(self, old: Option<Self>, new: Option<Self>) -> Self {
        let [old, new] = [old, new].map(|part| part.unwrap_or_default().0);
        Self(self.0.wrapping_sub(old).wrapping_add(new))
    }
}

/// How a file's states relate to those that the game has been through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    /// The file reaches the game's latest state after this many of its steps.
    Joins(usize),
    /// The file only repeats known states, and stops before the latest.
    Earlier,
    /// The file repeats this many known steps, and then diverges.
    Forks(usize),
    /// The file starts from an unknown state.
    Gap,
}

/// Every state that the game is known to have been in, in order.
#[derive(Debug, Default)]
pub(super) struct StateHistory(Vec<StateHash>);

impl StateHistory {
    /// Compares a file with the history. `states` are the file's first state and the state after
    /// each of its steps.
    pub fn link(&self, states: &[StateHash]) -> Link {
        let known = &self.0;
        let starts = (0..known.len()).filter(|&at| states.first() == Some(&known[at]));
        let shared = |at: usize| {
            let pairs = known[at..].iter().zip(states);
            (at, pairs.take_while(|(old, new)| old == new).count())
        };
        let runs: Vec<_> = starts.map(shared).collect();
        // A piece that moves there and back repeats a state, so the longest overlap counts.
        if let Some((_, length)) = runs.iter().find(|(at, length)| at + length == known.len()) {
            return Link::Joins(length - 1);
        }
        let reaches_last = states.iter().position(|it| Some(it) == known.last());
        match (reaches_last, runs.iter().map(|run| run.1).max()) {
            (Some(steps), _) => Link::Joins(steps),
            (None, Some(length)) if length == states.len() => Link::Earlier,
            (None, Some(length)) => Link::Forks(length - 1),
            (None, None) => Link::Gap,
        }
    }

    /// Appends a file's states.
    pub fn extend(&mut self, states: &[StateHash]) {
        // The first state repeats the last known one, unless there was a gap.
        self.0.pop_if(|last| Some(&*last) == states.first());
        self.0.extend(states);
    }
}

#[cfg(test)]
mod tests {
    use super::{Link, StateHash, StateHistory};

    fn link(known: &str, file: &str) -> Link {
        let hashes = |text: &str| {
            text.bytes()
                .map(|it| StateHash(it.into()))
                .collect::<Vec<_>>()
        };
        StateHistory(hashes(known)).link(&hashes(file))
    }

    #[test]
    fn a_file_continues_repeats_forks_or_leaves_a_gap() {
        assert_eq!(link("abc", "cde"), Link::Joins(0));
        assert_eq!(link("abc", "abcde"), Link::Joins(2));
        assert_eq!(link("abc", "bc"), Link::Joins(1));
        assert_eq!(link("c", "abcde"), Link::Joins(2));
        assert_eq!(link("abab", "ababc"), Link::Joins(3));
        assert_eq!(link("abc", "ab"), Link::Earlier);
        assert_eq!(link("abc", "abx"), Link::Forks(1));
        assert_eq!(link("abc", "xy"), Link::Gap);
    }
}

//! Look-ups of a game's piles of cards.

use super::GameData;
use crate::DeckData;

impl GameData {
    /// The ids of the decks that discard to the same pile as `deck`, itself included.
    pub fn decks_discarding_with(&self, deck: &str) -> impl Iterator<Item = &str> + use<'_> {
        let place = self.decks.get(deck).and_then(|it| it.discard_to.as_ref());
        let alike = self
            .decks
            .iter()
            .filter(move |(_, it)| place.is_some() && it.discard_to.as_ref() == place);
        alike.map(|(id, _)| id.as_str())
    }

    /// The id of a deck's pile of discards. One that decks share is named after the first.
    pub fn discards_of(&self, deck: &str) -> String {
        let first = self.decks_discarding_with(deck).next();
        format!("{}{}", first.unwrap_or(deck), DeckData::DISCARDS)
    }
}

//! Decks of cards. Which cards each has is in the game's data.

use indexmap::IndexMap;

use super::Place;

#[derive(Debug)]
pub struct Deck {
    /// The field that says how many copies there are of each card.
    pub copies: Option<String>,
    pub at: Place,
    pub discard_to: Option<Place>,
    pub play_to: Option<Place>,
    /// Each side's hand. Empty if its cards are not held.
    pub hands: IndexMap<String, Place>,
}

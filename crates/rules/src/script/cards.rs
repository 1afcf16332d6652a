//! Runs the statements `draw`, `discard` and `shuffle` on a game's state.

use super::{SERIAL, state_access};
use crate::{DeckData, GameData, HIDDEN, PILE, Piece, Seat, State};

/// Takes a card from a deck, by the roll of a die with a side for each, and gives its serial.
pub fn draw(
    data: &GameData,
    state: &mut State,
    seat: Seat<'_>,
    deck: &str,
    die: impl FnOnce(u32) -> u32,
) -> Option<String> {
    let cards = state.pieces.iter().enumerate();
    let cards: Vec<_> = cards
        .filter(|(_, card)| card.property(PILE) == Some(deck))
        .map(|(index, _)| index)
        .collect();
    let sides = u32::try_from(cards.len()).ok().filter(|&sides| sides > 0)?;
    let index = *cards.get((die(sides) as usize).checked_sub(1)?)?;
    if state.pieces[index]
        .property(SERIAL)
        .is_none_or(str::is_empty)
    {
        let serial = seat.take_serial(data, state);
        state.pieces[index].properties.insert(SERIAL.into(), serial);
    }
    let card = &mut state.pieces[index];
    card.properties.extend([
        (PILE.into(), String::new()),
        (HIDDEN.into(), "false".into()),
    ]);
    Some(state_access::serial(card).to_owned())
}

pub fn discard(data: &GameData, card: &mut Piece) {
    let row = card.property("id").unwrap_or_default();
    let mut decks = data
        .decks
        .iter()
        .filter(|(_, deck)| deck.cards.contains_key(row));
    if let Some((id, at)) = decks.find_map(|(id, deck)| Some((id, deck.discard_to.as_ref()?))) {
        pile(data, card, DeckData::discards_of(id), at);
    }
}

pub fn shuffle(data: &GameData, state: &mut State, deck: &str) {
    let discards = DeckData::discards_of(deck);
    for card in state
        .pieces
        .iter_mut()
        .filter(|card| card.property(PILE) == Some(&discards))
    {
        pile(data, card, deck.to_owned(), &data.decks[deck].at);
    }
}

fn pile(data: &GameData, card: &mut Piece, pile: String, [map, place]: &[String; 2]) {
    let named = data.places(map).find(|(id, _)| id == place);
    card.map = data
        .maps
        .get(map)
        .map(|map| map.name.get(data.language).to_owned());
    card.location = Some(
        named
            .map_or(place.as_str(), |(_, name)| name.get(data.language))
            .to_owned(),
    );
    card.properties
        .extend([(PILE.into(), pile), (HIDDEN.into(), "false".into())]);
}

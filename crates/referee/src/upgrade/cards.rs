//! Lays out the new module's decks with the game's cards, and brings the number of each up to date.

use std::collections::HashMap;

use indexmap::IndexMap;
use liege_rules::{DeckData, GameData, Text, say};
use liege_vassal::Piece;
use liege_vassal::game::DECK;
use liege_vassal::module::StartingGroup;
use liege_vassal::save::{Group, SavedGame};
use liege_vassal::traits::deck;

use super::UpgradeError;
use super::changes::{Changes, Section};
use super::script_effects::Effects;
use super::version::{Boards, Versions, copy_key, fixed_value};

/// The decks and discard piles, by name.
type Piles = IndexMap<String, Group>;

/// Replaces the game's decks. The cards among `mapless` go back to theirs, and the pieces that are
/// left with no place are returned.
pub fn carry(
    saved: &mut SavedGame,
    mut mapless: Vec<Piece>,
    start: &[StartingGroup],
    old_boards: &Boards,
    versions: &Versions<'_>,
    changes: &mut Changes<'_>,
) -> Result<Vec<Piece>, UpgradeError> {
    let mut piles = Piles::new();
    for group in start.iter().map(|it| &it.group) {
        let empty = || Group {
            pieces: Vec::new(),
            ..group.clone()
        };
        piles.extend(pile_name(group).map(|name| (name, empty())));
    }
    let mut homeless = Vec::new();
    for old in saved.groups.extract_if(.., |it| it.deck.is_some()) {
        let name = pile_name(&old).unwrap_or_default();
        match (
            piles.get_mut(&name).and_then(|it| it.deck.as_mut()),
            &old.deck,
        ) {
            (Some(now), Some(was)) => {
                now.set(deck::GLOBAL_COMMANDS, was.get(deck::GLOBAL_COMMANDS))?;
                if now.get(deck::FACE_DOWN_WHEN) == was.get(deck::FACE_DOWN_WHEN) {
                    now.set(deck::FACE_DOWN, was.flag(deck::FACE_DOWN))?;
                }
            }
            _ => {
                let heading = say!(
                    "Decks and discard piles that are gone. Their cards go to the deck that has them now, if one does:",
                    "Mazos y pilas de descartes que ya no están. Sus cartas van al mazo que ahora las tiene, si lo hay:",
                );
                changes.public(Section::Lost, heading, name.as_str());
            }
        }
        for card in old.pieces {
            homeless.extend(put(&mut piles, card, Some(&name), versions.new.data));
        }
    }
    mapless = mapless
        .into_iter()
        .filter_map(|card| put(&mut piles, card, None, versions.new.data))
        .collect();
    mapless.extend(homeless);

    recount(&mut piles, saved, start, old_boards, versions, changes)?;
    // Decks come first, so that a piece which lies on one is drawn over it.
    saved.groups.splice(..0, piles.into_values());
    Ok(mapless)
}

/// Adds the copies of each card that the new module has gained, and takes out those that it has lost.
fn recount(
    piles: &mut Piles,
    saved: &SavedGame,
    start: &[StartingGroup],
    old_boards: &Boards,
    versions: &Versions<'_>,
    changes: &mut Changes<'_>,
) -> Result<(), UpgradeError> {
    let old_start = versions
        .old
        .as_ref()
        .map(|old| old.at_start(old_boards))
        .transpose()?;
    let old_copies = old_start.as_deref().map(copies);
    let effects = Effects::of(versions.new.data);
    let mut in_game = HashMap::<String, usize>::new();
    for card in saved
        .pieces()
        .chain(piles.values().flat_map(|it| &it.pieces))
    {
        *in_game.entry(copy_key(card)).or_default() += 1;
    }
    let mut uncounted = Vec::new();
    for (key, (pile, slots)) in copies(start) {
        // The game shows how many copies the old module had, unless play can change their number.
        let had = match &old_copies {
            _ if !effects.can_change_count(slots[0]) => in_game.get(&key).copied().unwrap_or(0),
            Some(old) => old.get(&key).map_or(0, |(_, slots)| slots.len()),
            None => {
                uncounted.push(pile);
                continue;
            }
        };
        let name = versions.name_of(slots[0]);
        for &card in slots.iter().skip(had) {
            let heading = say!("New cards, in their decks:", "Cartas nuevas, en sus mazos:");
            changes.public(Section::Added, heading, name.clone());
            piles[&pile].pieces.push(card.clone());
        }
        for _ in slots.len()..had {
            let heading = say!(
                "Copies that a deck no longer has. One in a hand or in play stays there:",
                "Copias que un mazo ya no tiene. La que está en una mano o en juego sigue allí:",
            );
            changes.public(Section::Lost, heading, name.clone());
            take_out(piles, &key);
        }
    }
    uncounted.dedup();
    for pile in uncounted {
        let heading = say!(
            "Any new cards of these decks. Play can remove their cards, so only --from tells which are new:",
            "Las cartas nuevas que pueda haber en estos mazos. Sus cartas pueden salir de la partida, así que solo --from dice cuáles son nuevas:",
        );
        let deck = versions.new.data.decks.get(&pile);
        changes.public(
            Section::Lost,
            heading,
            deck.map_or_else(|| Text::from(pile), |it| it.name.clone()),
        );
    }
    Ok(())
}

fn pile_name(group: &Group) -> Option<String> {
    Some(group.deck.as_ref()?.get(deck::NAME).into())
}

/// Puts a card from the pile `from` on the one that matches it now. Gives the card back if none does.
fn put(piles: &mut Piles, card: Piece, from: Option<&str>, data: &GameData) -> Option<Piece> {
    let was_discarded = from.is_some_and(|it| it.ends_with(DeckData::DISCARDS));
    let own = fixed_value(&card, DECK);
    let discards = own
        .as_deref()
        .filter(|_| was_discarded)
        .map(|deck| data.discards_of(deck));
    let mut names = [discards.as_deref(), own.as_deref(), from]
        .into_iter()
        .flatten();
    match names.find_map(|name| piles.get_index_of(name)) {
        Some(index) => piles[index].pieces.push(card),
        None => return Some(card),
    }
    None
}

/// Takes one copy of a card out of its deck or, failing that, its discards.
fn take_out(piles: &mut Piles, key: &str) {
    for pile in piles.values_mut() {
        if let Some(index) = pile.pieces.iter().position(|it| copy_key(it) == key) {
            pile.pieces.remove(index);
            return;
        }
    }
}

/// The deck that each card starts in, and its copies there.
fn copies(start: &[StartingGroup]) -> IndexMap<String, (String, Vec<&Piece>)> {
    let mut all = IndexMap::new();
    for group in start.iter().map(|it| &it.group) {
        let Some(pile) = pile_name(group) else {
            continue;
        };
        for card in &group.pieces {
            let (_, copies) = all
                .entry(copy_key(card))
                .or_insert((pile.clone(), Vec::new()));
            copies.push(card);
        }
    }
    all
}

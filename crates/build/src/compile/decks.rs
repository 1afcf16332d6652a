//! Generates decks and their discard piles, for a new game and for a scenario.

use super::error::Result;
use liege_rules::{DeckData, say};
use liege_vassal::save::SaveWriter;
use liege_vassal::traits::{Trait, TraitKind, deck};
use liege_vassal::{EncodeError, Point};

use super::beanshell::{self, evaluated};
use super::component::Component;
use super::pieces::Pieces;
use super::properties::DECK;
use super::translations::in_all_languages;
use crate::game::{Game, Place, Placement};

const MAX_SHOWN: u32 = 6;

/// A deck, or its discards.
struct Pile<'a> {
    game: &'a Game,
    deck: &'a str,
    place: &'a Place,
    is_discards: bool,
}

fn piles(game: &Game) -> impl Iterator<Item = Pile<'_>> {
    game.decks.iter().flat_map(move |(id, deck)| {
        let pile = |place, is_discards| Pile {
            game,
            deck: id,
            place,
            is_discards,
        };
        [
            Some(pile(&deck.at, false)),
            deck.discard_to
                .as_ref()
                .filter(|_| game.data.decks_discarding_with(id).next() == Some(id))
                .map(|place| pile(place, true)),
        ]
        .into_iter()
        .flatten()
    })
}

impl Pile<'_> {
    fn data(&self) -> &DeckData {
        &self.game.data.decks[self.deck]
    }

    /// The decks whose cards it takes.
    fn decks(&self) -> Vec<&str> {
        match self.is_discards {
            true => self.game.data.decks_discarding_with(self.deck).collect(),
            false => vec![self.deck],
        }
    }

    /// Whether a scenario puts a card in it.
    fn takes(&self, card: &Placement) -> bool {
        *self.place == card.place
            && self
                .game
                .deck_of(&card.piece)
                .is_some_and(|it| self.decks().contains(&it))
    }

    /// Whether its own menu can send all its cards back, which it can only do to one deck.
    fn can_reshuffle(&self) -> bool {
        self.is_discards && self.decks().len() == 1
    }

    /// Each card's id, and which copy it is.
    fn cards(&self) -> impl Iterator<Item = (&str, u32)> {
        let cards = self.data().cards.iter().filter(|_| !self.is_discards);
        cards.flat_map(|(id, &copies)| (0..copies).map(move |copy| (id.as_str(), copy)))
    }

    /// The pile's settings, each as its attribute in the module, its field in a saved deck, and its
    /// value. A scenario stores the pile's texts untranslated, so they are in every language at
    /// once.
    fn settings(&self) -> Vec<(&'static str, liege_vassal::traits::Field, String)> {
        let [width, height] = self.game.kinds[&self.data().kind].size;
        let is_of =
            |deck: &str| beanshell::holds(DECK, Some(&liege_rules::Value::Word(deck.to_owned())));
        let own = Vec::from_iter(self.decks().into_iter().map(is_of)).join("||");
        let words = |text| in_all_languages(self.game, &text);
        // A deck that draws at random has no order for a saved game to give away.
        let (name, when) = if self.is_discards {
            (self.game.data.discards_of(self.deck), "Never")
        } else {
            (self.deck.to_owned(), "Always")
        };
        let mut settings = vec![
            ("name", deck::NAME, name),
            ("width", deck::WIDTH, width.to_string()),
            ("height", deck::HEIGHT, height.to_string()),
            ("faceDown", deck::FACE_DOWN_WHEN, when.into()),
            ("shuffle", deck::SHUFFLE_WHEN, when.into()),
            ("reversible", deck::REVERSIBLE, false.to_string()),
            ("allowMultiple", deck::DRAW_MULTIPLE, false.to_string()),
            (
                "allowSelect",
                deck::DRAW_SPECIFIC,
                self.is_discards.to_string(),
            ),
            ("color", deck::OUTLINE_COLOUR, "120,110,95".into()),
            ("maxStack", deck::MOST_SHOWN, MAX_SHOWN.to_string()),
            ("restrictOption", deck::RESTRICT, true.to_string()),
            ("restrictExpression", deck::RESTRICT_TO, evaluated(&own)),
        ];
        if self.is_discards {
            settings.push((
                "drawSpecificMessage",
                deck::DRAW_SPECIFIC_COMMAND,
                words(say!("Look through", "Examinar")),
            ));
        }
        if self.can_reshuffle() {
            settings.extend([
                (
                    "reshuffleCommand",
                    deck::SEND_COMMAND,
                    words(say!("Shuffle into the deck", "Barajar en el mazo")),
                ),
                ("reshuffleTarget", deck::SEND_TO, self.deck.to_owned()),
                (
                    "reshuffleMessage",
                    deck::SEND_REPORT,
                    words(say!(
                        "Shuffled the discards into their deck",
                        "Baraja los descartes en su mazo"
                    )),
                ),
            ]);
        }
        settings
    }
}

/// The piles of one map.
pub fn on_map(game: &Game, map: &str, pieces: &Pieces<'_>) -> Result<Vec<Component>, EncodeError> {
    let mut components = Vec::new();
    for pile in piles(game).filter(|pile| pile.place.map == map) {
        let mut component = Component::new("module.map.DrawPile")
            .with("owningBoard", map)
            .with("x", pile.place.anchor.x)
            .with("y", pile.place.anchor.y)
            .with("draw", true)
            .with("reshufflable", pile.can_reshuffle());
        for (attribute, _, value) in pile.settings() {
            component.set(attribute, value);
        }
        for (card, copy) in pile.cards() {
            component.push(pieces.card_slot(&pile.data().kind, card, copy)?);
        }
        components.push(component);
    }
    Ok(components)
}

/// Whether a scenario puts a card where its deck or its discards lie.
pub fn is_in_pile(game: &Game, card: &Placement) -> bool {
    piles(game).any(|pile| pile.takes(card))
}

/// Adds the piles to a scenario. A deck has each card that is not `placed` elsewhere.
pub fn save(
    game: &Game,
    pieces: &Pieces<'_>,
    placed: &[Placement],
    save: &mut SaveWriter,
) -> Result<()> {
    for pile in piles(game) {
        let copies_placed = |card: &str| placed.iter().filter(|it| it.piece == card).count();
        let rest = pile
            .cards()
            .filter(|&(card, copy)| copy as usize >= copies_placed(card));
        let rest =
            rest.map(|(card, _)| game.placement(&pile.data().kind, card, pile.place.clone()));
        let here = placed.iter().filter(|it| pile.takes(it));
        let cards = rest
            .chain(here.cloned())
            .map(|card| pieces.in_play(&card, ""));
        let definition = pile
            .settings()
            .into_iter()
            .fold(Trait::new(TraitKind::Deck), |deck, (_, field, value)| {
                deck.with(field, value)
            });
        let (map, at) = (
            game.maps[&pile.place.map].name.get(game.language()),
            pile.place.anchor,
        );
        save.deck(
            map,
            Point::new(at.x, at.y),
            definition.with(deck::FACE_DOWN, !pile.is_discards),
            cards.collect::<Result<Vec<_>>>()?,
        )?;
    }
    Ok(())
}

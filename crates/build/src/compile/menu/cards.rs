//! Generates the traits by which a card is drawn, held, played, discarded and shuffled back.
//!
//! A card in a hand is face up, since the hand's window is what hides it.

use liege_rules::{PILE, Value, say};
use liege_vassal::Key;
use liege_vassal::traits::{Trait, TraitKind, return_to_deck};

use super::Menu;
use crate::compile::beanshell;
use crate::compile::common_traits::{self, when};
use crate::compile::keys::{key, moved_key};
use crate::compile::properties::{DECK, PIECE};
use crate::compile::roles;
use crate::compile::state_traits::{self, toggle_key};
use crate::game::{Command, Deck};

fn is(property: &str, id: &str) -> String {
    beanshell::holds(property, Some(&Value::Word(id.to_owned())))
}

fn any(conditions: impl Iterator<Item = String>) -> String {
    format!(
        "({})",
        conditions
            .chain(["false".into()])
            .collect::<Vec<_>>()
            .join("||")
    )
}

impl Menu<'_, '_> {
    fn is_held(&self) -> String {
        any(self.game.hands().map(|hand| is("CurrentBoard", &hand.map)))
    }

    /// The condition that the card belongs to none of the decks that pass `test`.
    fn in_no_deck_with(&self, test: fn(&Deck) -> bool) -> String {
        let decks = self.game.decks_of(self.id).filter(|(_, deck)| test(deck));
        format!("!{}", any(decks.map(|(id, _)| is(DECK, id))))
    }

    /// Adds the triggers that fire after a card is moved, by hand or otherwise, and those that
    /// scripts use.
    pub(super) fn add_card_triggers(&mut self) {
        let decks: Vec<_> = self.game.decks_of(self.id).collect();
        if decks.is_empty() {
            return;
        }
        let show = self.only_if(&state_traits::is_hidden(), toggle_key(Command::Hide));
        let (held, has_crossed) = (self.is_held(), "\"_\"+OldMap!=\"_\"+CurrentMap");
        let played = self.report(
            key("announce", "a play"),
            &say!(
                "Played $newPieceName$ ($LocationName$)",
                "Juega $newPieceName$ ($LocationName$)"
            ),
        );
        let discarded = self.report(
            key("announce", "a discard"),
            &say!("Discarded $newPieceName$", "Descarta $newPieceName$"),
        );
        let is_discard = any(decks
            .iter()
            .map(|(id, _)| is(PILE, &self.game.data.discards_of(id))));
        let was_held = any(self.game.hands().map(|hand| is("OldBoard", &hand.map)));
        let moved = [moved_key()];
        self.background_traits.extend([
            when(
                &moved,
                Some(&format!("{held}&&{has_crossed}")),
                std::slice::from_ref(&show),
            ),
            when(
                &moved,
                Some(&format!("{was_held}&&{}", is(PILE, ""))),
                &[played],
            ),
            when(&moved, Some(&is_discard), &[show.clone(), discarded]),
        ]);

        for (id, deck) in decks {
            let discards = deck
                .discard_to
                .as_ref()
                .map(|_| ("discard", self.game.data.discards_of(id)));
            for (verb, pile) in [("return", id.clone())].into_iter().chain(discards) {
                let put = key("put in", &pile);
                self.background_traits.push(
                    Trait::new(TraitKind::ReturnToDeck)
                        .with(return_to_deck::KEY, &put)
                        .with(return_to_deck::DECK, &pile),
                );
                self.background_traits.push(when(
                    &[key(verb, "card")],
                    Some(&is(DECK, id)),
                    &[put],
                ));
            }
        }
        if self.game.has_scripts() {
            let tell = key("tell", "serial");
            let serial = format!("${}$", liege_rules::script::SERIAL);
            self.background_traits.push(common_traits::setter(
                PIECE,
                &[common_traits::command(tell.clone(), serial)],
            ));
            self.background_traits.push(when(
                &[key("draw", "card")],
                None,
                &[key("move", "piece"), key("arrive", "piece"), show, tell],
            ));
        }
    }

    pub(super) fn card_command(&mut self, command: Command) -> (Vec<Key>, Option<String>) {
        let (game, held) = (self.game, self.is_held());
        let mut keys = Vec::new();
        let unless = match command {
            Command::Play => {
                for (id, place) in game
                    .decks_of(self.id)
                    .filter_map(|(id, deck)| Some((id, deck.play_to.as_ref()?)))
                {
                    let send = self.send(key("play from", id), place);
                    keys.push(self.only_if(&is(DECK, id), send));
                }
                format!(
                    "!{held}||{}",
                    self.in_no_deck_with(|deck| deck.play_to.is_some())
                )
            }
            Command::Take => {
                let text = say!(
                    "Took $newPieceName$ into a hand ($PlayerName$)",
                    "Lleva $newPieceName$ a su mano ($PlayerName$)"
                );
                keys.push(self.report(key("announce", "a taking"), &text));
                let player = roles::player(game, self.id, self.translations);
                for (id, deck) in game.decks_of(self.id) {
                    for (side, hand) in &deck.hands {
                        let send = self.send(key("hand to", &format!("{side} {id}")), hand);
                        keys.push(self.only_if(
                            &format!("{}&&\"_\"+{player}==\"_{side}\"", is(DECK, id)),
                            send,
                        ));
                    }
                }
                format!(
                    "{held}||\"_\"+{player}==\"_\"||{}",
                    self.in_no_deck_with(|deck| !deck.hands.is_empty())
                )
            }
            Command::Discard => {
                keys.push(key("discard", "card"));
                self.in_no_deck_with(|deck| deck.discard_to.is_some())
            }
            _ => {
                let text = say!(
                    "Shuffled a card into its deck",
                    "Baraja una carta en su mazo"
                );
                keys.extend([
                    key("return", "card"),
                    self.report(key("announce", "a return"), &text),
                ]);
                self.in_no_deck_with(|_| true)
            }
        };
        (keys, Some(unless))
    }
}

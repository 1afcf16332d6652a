//! Parses the statements `draw`, `discard` and `shuffle`, and the counts of piles.

use super::Parser;
use crate::script::ast::{Destination, Expr, Feature, Statement, Type};
use crate::script::lexer::{Kind, Token};
use crate::text::say;

impl Parser<'_> {
    fn deck(&mut self) -> Option<String> {
        let name = self.token(Kind::Name)?;
        let decks = &self.data.decks;
        let spelt: Vec<_> = decks.keys().map(|id| id.replace('-', "_")).collect();
        match spelt
            .iter()
            .zip(decks.keys())
            .find(|(spelt, _)| *spelt == name.text)
        {
            Some((_, id)) => Some(id.clone()),
            None => self.unknown(
                name.text,
                name.span.clone(),
                &say!("a deck", "un mazo"),
                spelt.iter().map(String::as_str),
            ),
        }
    }

    /// `DECK to D`
    pub fn drawing(&mut self) -> Option<(Type, (String, Destination))> {
        let deck = self.deck()?;
        self.expect("to")?;
        let kind = self.data.decks[&deck].kind.clone();
        Some((Type::Piece(kind), (deck, self.destination()?)))
    }

    pub fn discarding(&mut self) -> Option<Statement> {
        let card = self.expression()?;
        let mut decks = self.data.decks.values();
        if decks
            .any(|deck| deck.discard_to.is_some() && card.gives == Type::Piece(deck.kind.clone()))
        {
            return Some(Statement::Discard(card.expr));
        }
        let hint = say!(
            "only a card whose deck has `discard_to` can",
            "solo se puede una carta cuyo mazo tenga `discard_to`"
        );
        self.fail(
            card.span,
            say!("this cannot be discarded", "esto no se puede descartar"),
            hint,
        )
    }

    /// The rest of `cards_in(DECK)` or `discards_in(DECK)`.
    pub fn pile_size(&mut self, name: &Token<'_>) -> Option<Expr> {
        self.note(Feature::Cards, &name.span);
        let pile = match name.text {
            "cards_in" => self.deck()?,
            _ => self
                .deck_with_discards()
                .map(|it| self.data.discards_of(&it))?,
        };
        self.expect(")").map(|()| Expr::Cards(pile))
    }

    pub fn shuffling(&mut self) -> Option<Statement> {
        self.deck_with_discards().map(Statement::Shuffle)
    }

    fn deck_with_discards(&mut self) -> Option<String> {
        let span = self.peek(0).span.clone();
        let deck = self.deck()?;
        if self.data.decks[&deck].discard_to.is_some() {
            return Some(deck);
        }
        let message = say!(
            "`{deck}` has no pile of discards",
            "`{deck}` no tiene montón de descartes"
        );
        self.fail(
            span,
            message,
            say!("give it `discard_to`", "dale `discard_to`"),
        )
    }
}

//! Compiles the `draw` and `shuffle` statements, and the counts of piles.

use liege_rules::DeckData;
use liege_rules::script::ast::{Destination, Expr, PieceAttribute};

use super::Compiler;
use super::code::{Code, Precedence, quoted};
use super::seats::touch;
use crate::compile::keys::key;
use crate::compile::machine::Op;
use crate::compile::properties::PIECE;

impl Compiler<'_, '_> {
    pub(super) fn draw(
        &mut self,
        variable: &Code,
        deck: &str,
        to: &Destination,
        variables: &[Code],
    ) {
        let exists = self.set_destination(&self.game.data.decks[deck].kind, to, variables);
        self.ops.push(Op::set(PIECE, "\"\""));
        let draw = Op::SendToPile {
            key: key("draw", "card"),
            pile: deck.to_owned(),
            all: false,
            deck: None,
        };
        self.ops
            .push(Op::when(&exists.at(Precedence::And), vec![draw]));
        self.ops.push(Op::set(&variable.text, PIECE));
        self.ops.push(touch(&quoted(&format!("deck {deck}"))));
        self.loaded = None;
        let row = Expr::Attribute {
            kind: self.game.data.decks[deck].kind.clone(),
            piece: Box::new(Expr::Local(0)),
            what: PieceAttribute::Row,
        };
        let row = self.machine_value(&row, std::slice::from_ref(variable));
        self.record("draw", &[("piece", variable.clone()), ("card", row)]);
    }

    pub(super) fn cards_in(&self, pile: &str) -> Code {
        let (game, deck) = (self.game, pile.strip_suffix(DeckData::DISCARDS));
        let place = match deck {
            Some(deck) => game.decks[deck].discard_to.as_ref(),
            None => Some(&game.decks[pile].at),
        };
        let map = place.map_or("", |it| game.maps[&it.map].name.get(game.language()));
        Code::atom(format!(
            "GetMapProperty({},{})",
            quoted(&format!("{pile}_numPieces")),
            quoted(map)
        ))
    }

    pub(super) fn shuffle(&mut self, deck: &str) {
        self.ops.push(Op::SendToPile {
            key: key("return", "card"),
            pile: self.game.data.discards_of(deck),
            all: true,
            deck: Some(deck.to_owned()),
        });
        self.ops.push(touch(&quoted(&format!("deck {deck}"))));
    }
}

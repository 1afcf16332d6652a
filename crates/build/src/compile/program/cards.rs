//! Compiles the `draw` and `shuffle` statements.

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

    pub(super) fn shuffle(&mut self, deck: &str) {
        self.ops.push(Op::SendToPile {
            key: key("return", "card"),
            pile: DeckData::discards_of(deck),
            all: true,
        });
        self.ops.push(touch(&quoted(&format!("deck {deck}"))));
    }
}

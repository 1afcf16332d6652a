//! Compiles the seat of a player who plays every side.
//!
//! For the length of an action, that player sits in the [seat](super::seats) of one side. The
//! properties that give a side's id, seat and suffix by its name are constants for the sides, and
//! registers for this seat, so nothing else in the machine knows of it.

use std::collections::BTreeSet;

use liege_rules::script::ast::{Expr, PieceAttribute};
use liege_rules::{Role, Seat};

use super::Compiler;
use super::code::as_text;
use super::fields::{attribute, requesting_piece};
use crate::compile::beanshell::readings;
use crate::compile::machine::Op;
use crate::compile::properties::{COMMAND, PIECE};
use crate::compile::requests::Request;
use crate::compile::roles;
use crate::game::SIDES;

impl Compiler<'_, '_> {
    /// Runs `block` with a solitaire player in the seat of the side that they act for. `kind` is that
    /// of the piece whose menu was used, if any.
    pub(super) fn for_a_side(&mut self, kind: Option<&str>, block: Vec<Op>) -> Vec<Op> {
        let game = self.game;
        let name = game.data.seats.get(&Role::Solitaire);
        let Some(name) = name.filter(|_| game.has_scripts()) else {
            return block;
        };
        let ids = self.translations.ids_by_name(SIDES);
        // The seat has a name in each language, and so has each of its registers.
        let names = game.languages.iter().map(|&lang| name.get(lang));
        let names = BTreeSet::from_iter(names.flat_map(readings));
        let set = |values: [&str; 3]| {
            let registers = [&ids, "liege_seat.", "liege_suffix."]
                .into_iter()
                .zip(values);
            let sets = registers.flat_map(|(prefix, value)| {
                let names = names.iter();
                names.map(move |name| Op::set(&format!("{prefix}{name}"), value))
            });
            Vec::from_iter(sets)
        };
        let numbers = Seat::all(&game.data).skip(1);
        let numbers = numbers.map(|it| (it.side, it.number.to_string().into()));
        let numbers = self.translations.lookup("seat of", numbers);
        let sit = self.definition(0, |compiler| {
            let of_piece = kind.and_then(|kind| compiler.side_of_requesting_piece(kind));
            let side = roles::solitaire_side(game, of_piece.as_deref(), compiler.translations);
            let side = compiler.in_new_register(&side);
            let dotted = format!("\"_\"+{0}==\"_\"?\"\":\".\"+{0}", side.text);
            let seat = side.looked_up(&numbers, "");
            compiler.ops.extend(set([&side.text, &seat.text, &dotted]));
        });
        let rise = set(["\"\""; 3]);
        let [sit, rise] = [sit, rise].map(|it| vec![Op::when(&roles::is_solitaire(), it)]);
        [sit, block, rise].concat()
    }

    /// The expression for the side of the piece whose menu was used, if its kind has sides.
    fn side_of_requesting_piece(&mut self, kind: &str) -> Option<String> {
        let table = self.game.table(kind);
        let field = table.side_field()?.to_owned();
        let side = match table.fields[&field].changes {
            true => attribute(kind, PieceAttribute::Field(field)),
            false => Expr::Cell {
                table: kind.to_owned(),
                row: Box::new(attribute(kind, PieceAttribute::Row)),
                field,
            },
        };
        let piece = self.in_new_register(&requesting_piece());
        self.ops.push(Op::set(PIECE, "\"\""));
        let side = self.machine_value(&side, &[piece]).for_concat();
        // An action that anyone may use on the piece says nothing of whom the player acts for.
        let actions = self.game.data.scripts.actions.iter();
        let shared = actions.filter(|it| it.by_anyone && it.kind.as_deref() == Some(kind));
        let shared = Vec::from_iter(shared.map(|it| Request::Run(&it.id).to_string())).join("|");
        Some(match shared.is_empty() {
            true => side,
            false => format!(
                "({}.matches(\"({shared}),.*\")?\"\":{side})",
                as_text(COMMAND)
            ),
        })
    }
}

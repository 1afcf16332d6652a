//! Parses `roll`: a table's dice, written dice, or a pool whose size is calculated in play.

use super::Parser;
use crate::script::ast::{Pool, Statement, Type};
use crate::script::lexer::{Kind, Token};
use crate::text::say;
use crate::{Dice, Keep};

enum Rolled {
    /// The name of the roll in records, and the dice.
    Dice(String, Dice),
    Pool(Pool),
}

impl Parser<'_> {
    /// The rest of the statement.
    pub fn roll(&mut self) -> Option<Statement> {
        let (local, rolled) = self.binding(|parser| Some((Type::Number, parser.rolled()?)))?;
        self.last_roll = match rolled {
            Rolled::Dice(_, dice) if dice.keep().is_none() => Some(dice),
            Rolled::Pool(Pool {
                die, kept: None, ..
            }) => Some(die),
            _ => None,
        };
        Some(match rolled {
            Rolled::Dice(name, dice) => Statement::Roll { local, dice, name },
            Rolled::Pool(pool) => Statement::RollPool(local, pool),
        })
    }

    fn rolled(&mut self) -> Option<Rolled> {
        if self.peek(0).kind != Kind::Quoted {
            return self.dice_table().map(|(id, dice)| Rolled::Dice(id, dice));
        }
        let written @ Token { text, span, .. } = self.next();
        match text.parse::<Dice>() {
            Ok(die) if self.eat("times") => self.pool(die, written).map(Rolled::Pool),
            Ok(dice) => Some(Rolled::Dice(dice.to_string().replace(' ', "-"), dice)),
            Err(error) => self.fail(
                span.clone(),
                say!(
                    "cannot read the roll `{text}`",
                    "no se entiende la tirada `{text}`"
                ),
                error.explain(),
            ),
        }
    }

    fn pool(&mut self, die: Dice, written: &Token<'_>) -> Option<Pool> {
        let most = Keep::MAX_SIDES;
        if die.count() != 1 || die.open_faces().is_some() || die.sides() > most {
            return self.fail(
                written.span.clone(),
                say!(
                    "`times` takes one plain die of up to {most} sides",
                    "`times` lleva un solo dado corriente de hasta {most} caras"
                ),
                say!(
                    "write it as in: \"d6\" times 5 keep highest 3",
                    "escríbelo así: \"d6\" times 5 keep highest 3"
                ),
            );
        }
        let mut pool = Pool {
            die,
            count: self.value(&Type::Number)?,
            kept: None,
            keeps_lowest: false,
        };
        if self.eat("keep") {
            pool.keeps_lowest = self.eat("lowest");
            if !pool.keeps_lowest && !self.eat("highest") {
                return self.unexpected(&say!("`highest` or `lowest`", "`highest` o `lowest`"));
            }
            pool.kept = Some(self.value(&Type::Number)?);
        }
        Some(pool)
    }
}

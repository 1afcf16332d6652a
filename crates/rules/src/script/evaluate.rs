//! The value of an expression in a game's state.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use super::ast::{Collection, Expr, Fold, Members, Operator, Part, Scalar};
use super::{Library, RunError, world};
use crate::{GameData, Lang, Piece, State, Value, say};

/// A state's pieces by serial, for rules, which read far more than they could search for.
#[derive(Clone)]
pub struct Pieces<'s> {
    by_serial: Rc<HashMap<&'s str, &'s Piece>>,
    /// Those that a kind's name stands for.
    counted: Vec<&'s Piece>,
}

impl<'s> Pieces<'s> {
    pub fn new(pieces: &'s [Piece]) -> Self {
        Self {
            by_serial: Rc::new(pieces.iter().map(|piece| (piece.serial(), piece)).collect()),
            counted: pieces.iter().collect(),
        }
    }

    pub fn narrowed_to(&self, counted: &[&'s Piece]) -> Self {
        Self {
            by_serial: Rc::clone(&self.by_serial),
            counted: counted.to_vec(),
        }
    }
}

pub struct Evaluator<'a> {
    pub pieces: Option<&'a Pieces<'a>>,
    pub data: &'a GameData,
    pub library: &'a Library,
    pub state: &'a State,
    pub player: &'a str,
    /// How many more steps it may take.
    pub fuel: &'a Cell<u32>,
}

impl Evaluator<'_> {
    pub fn word(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<String, RunError> {
        Ok(match self.value(expr, locals)? {
            Scalar::Word(word) => word,
            other => other.to_string(),
        })
    }

    pub fn number(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<i32, RunError> {
        Ok(if let Scalar::Number(number) = self.value(expr, locals)? {
            number
        } else {
            0
        })
    }

    pub fn holds(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<bool, RunError> {
        Ok(self.value(expr, locals)? == Scalar::Flag(true))
    }

    fn spend(&self, steps: usize) -> Result<(), RunError> {
        let left = u32::try_from(steps)
            .ok()
            .and_then(|steps| self.fuel.get().checked_sub(steps));
        self.fuel.set(left.ok_or(RunError::TooLong)?);
        Ok(())
    }

    fn piece(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<Option<&Piece>, RunError> {
        let serial = self.word(expr, locals)?;
        Ok(match self.pieces {
            Some(pieces) => pieces.by_serial.get(serial.as_str()).copied(),
            None => world::find(self.state, &serial),
        })
    }

    /// Something said, after a roll of these `faces`.
    pub fn sentence(
        &self,
        parts: &[Part],
        lang: Lang,
        faces: &[String],
        locals: &mut [Scalar],
    ) -> Result<String, RunError> {
        parts
            .iter()
            .map(|part| self.worded(part, lang, faces, locals))
            .collect()
    }

    fn worded(
        &self,
        part: &Part,
        lang: Lang,
        faces: &[String],
        locals: &mut [Scalar],
    ) -> Result<String, RunError> {
        Ok(match part {
            Part::Words(words) => words.clone(),
            Part::Faces => faces.join(", "),
            Part::Plain(value) | Part::Word(value) => self.word(value, locals)?,
            Part::Signed(number) => format!("{:+}", self.number(number, locals)?),
            Part::Flag(flag) => if self.holds(flag, locals)? {
                say!("yes", "sí")
            } else {
                say!("no", "no")
            }
            .get(lang)
            .to_owned(),
            Part::Text { row, .. } if self.word(row, locals)? == super::ast::UNSEEN => {
                super::ast::unseen().get(lang).to_owned()
            }
            Part::Text { table, row, field } => match (
                self.data.tables[table].rows.get(&self.word(row, locals)?),
                field,
            ) {
                (None, _) => "–".to_owned(),
                (Some(row), None) => row.name.get(lang).to_owned(),
                (Some(row), Some(field)) => match row.values.get(field) {
                    Some(Value::Text(text)) => text.get(lang).replace('\n', " "),
                    value => value.map(Value::to_string).unwrap_or_default(),
                },
            },
        })
    }

    /// The variables of a formula or a routine, starting with its arguments.
    pub fn frame(
        &self,
        arguments: &[Expr],
        size: usize,
        locals: &mut [Scalar],
    ) -> Result<Vec<Scalar>, RunError> {
        let mut frame = arguments
            .iter()
            .map(|argument| self.value(argument, locals))
            .collect::<Result<Vec<_>, _>>()?;
        frame.resize(size, Scalar::none());
        Ok(frame)
    }

    pub fn value(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<Scalar, RunError> {
        self.spend(1)?;
        let tables = &self.data.tables;
        Ok(match expr {
            Expr::Literal(value) => value.clone(),
            Expr::Local(local) => locals[*local].clone(),
            Expr::Player => Scalar::Word(self.player.to_owned()),
            Expr::Turn(level) => world::turn(self.data, self.state, level),
            Expr::Cell { table, row, field } => {
                Scalar::cell(&tables[table], &self.word(row, locals)?, field)
            }
            Expr::Live { kind, piece, what } => {
                world::read(self.data, kind, self.piece(piece, locals)?, what)
            }
            Expr::AsRow { table, id } => Scalar::Word(
                Some(self.word(id, locals)?)
                    .filter(|id| tables[table].rows.contains_key(id))
                    .unwrap_or_default(),
            ),
            Expr::Result { table, total } => {
                let row = tables[table].row_for(self.number(total, locals)?.into());
                Scalar::Word(row.map_or("", |(id, _)| id).to_owned())
            }
            Expr::Distance(pair) => {
                let steps = world::distance(
                    self.data,
                    [self.piece(&pair[0], locals)?, self.piece(&pair[1], locals)?],
                );
                // A search of the map costs about the area that it covers.
                self.spend(steps.unsigned_abs().min(100).pow(2) as usize)?;
                Scalar::Number(steps)
            }
            Expr::Not(inner) => Scalar::Flag(!self.holds(inner, locals)?),
            Expr::Binary(operator, operands) => match (operator, self.value(&operands[0], locals)?)
            {
                (Operator::And, left @ Scalar::Flag(false))
                | (Operator::Or, left @ Scalar::Flag(true)) => left,
                (_, left) => operator.apply(&left, &self.value(&operands[1], locals)?),
            },
            Expr::If(parts) => {
                let chosen = if self.holds(&parts[0], locals)? { 1 } else { 2 };
                self.value(&parts[chosen], locals)?
            }
            Expr::Call(index, arguments) => {
                let formula = &self.library.formulas[*index];
                self.value(
                    &formula.value,
                    &mut self.frame(arguments, formula.locals, locals)?,
                )?
            }
            Expr::Fold(fold, members, value) => {
                let mut values = Vec::new();
                for member in self.members(members, locals)? {
                    locals[members.local] = member;
                    values.push(self.value(value, locals)?);
                }
                let operator = match fold {
                    Fold::First => {
                        return Ok(values.into_iter().next().unwrap_or_else(Scalar::none));
                    }
                    Fold::Sum => Operator::Add,
                    Fold::Most => Operator::Max,
                    Fold::Least => Operator::Min,
                };
                values
                    .into_iter()
                    .reduce(|a, b| operator.apply(&a, &b))
                    .unwrap_or(Scalar::Number(0))
            }
        })
    }

    pub fn members(
        &self,
        members: &Members,
        locals: &mut [Scalar],
    ) -> Result<Vec<Scalar>, RunError> {
        let list;
        let all: Vec<_> = match &members.of {
            Collection::Pieces(kind) => {
                let counted = self.pieces.map_or_else(
                    || self.state.pieces.iter().collect(),
                    |pieces| pieces.counted.clone(),
                );
                self.spend(counted.len())?;
                counted
                    .into_iter()
                    .filter(|piece| piece.map.is_some() && piece.property("kind") == Some(kind))
                    .filter(|piece| piece.property(crate::PILE).is_none_or(str::is_empty))
                    .map(Piece::serial)
                    .collect()
            }
            Collection::List(ids) => {
                list = self.word(ids, locals)?;
                self.spend(list.len())?;
                list.split_terminator(',').collect()
            }
        };
        let mut chosen = Vec::new();
        for member in all {
            locals[members.local] = Scalar::Word(member.to_owned());
            if members
                .filter
                .as_ref()
                .map_or(Ok(true), |filter| self.holds(filter, locals))?
            {
                chosen.push(locals[members.local].clone());
            }
        }
        Ok(chosen)
    }
}

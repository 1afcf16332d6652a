//! Evaluates expressions in a game's state.

mod index;
mod places;
mod search;
mod sieve;
mod tracing;

use std::cell::{Cell, RefCell};

use smol_str::{SmolStr, ToSmolStr};

pub use index::PieceIndex;

use super::ast::{
    Audited, Collection, Expr, Fold, Members, Operator, PieceAttribute, Scalar, TextPart,
};
use super::trace::Reads;
use super::{Division, Library, RunError, state_access};
use crate::text::say;
use crate::{Fraction, GameData, Lang, PILE, Path, Piece, State, Value, side_fields};

#[derive(Clone, Copy)]
pub struct Evaluator<'a> {
    pub pieces: Option<&'a PieceIndex<'a>>,
    pub data: &'a GameData,
    pub library: &'a Library,
    pub state: &'a State,
    pub player: &'a str,
    /// How `/` divides. `None` in a script, which has Vassal's whole numbers.
    pub division: Option<&'a Division>,
    /// How many more evaluation steps may be taken.
    pub fuel: &'a Cell<u32>,
    /// Present when the audit is watching a script.
    pub trace: Option<&'a Reads<'a>>,
    /// The map to prefer, if several have a place.
    pub map: Option<&'a str>,
    /// Takes the way of each trace and line of sight that fails, if a finding may need it.
    pub paths: Option<&'a RefCell<Vec<Path>>>,
}

impl Evaluator<'_> {
    pub fn word(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<SmolStr, RunError> {
        Ok(match self.value(expr, locals)? {
            Scalar::Word(word) => word,
            other => other.to_smolstr(),
        })
    }

    pub fn fraction(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<Fraction, RunError> {
        Ok(self.value(expr, locals)?.fraction().unwrap_or(0.into()))
    }

    /// A whole number. A fraction is rounded down.
    pub fn number(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<i32, RunError> {
        let whole = self.fraction(expr, locals)?.floor();
        whole.try_into().or(Err(RunError::TooLarge))
    }

    pub fn holds(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<bool, RunError> {
        Ok(matches!(self.value(expr, locals)?, Scalar::Flag(true)))
    }

    pub(super) fn spend(&self, steps: usize) -> Result<(), RunError> {
        let left = u32::try_from(steps)
            .ok()
            .and_then(|steps| self.fuel.get().checked_sub(steps));
        self.fuel.set(left.ok_or(RunError::TooLong)?);
        Ok(())
    }

    pub(super) fn piece(
        &self,
        expr: &Expr,
        locals: &mut [Scalar],
    ) -> Result<Option<&Piece>, RunError> {
        let find = |serial: &str| match self.pieces {
            Some(pieces) => pieces.get(serial),
            None => state_access::find(self.state, serial),
        };
        // Most pieces are in a variable, which need not be copied.
        if let Expr::Local(local) = expr
            && let Scalar::Word(serial) = &locals[*local]
        {
            self.spend(1)?;
            return Ok(find(serial));
        }
        Ok(find(&self.word(expr, locals)?))
    }

    /// Formats a message. `faces` are those of the last roll.
    pub fn format_message(
        &self,
        parts: &[TextPart],
        lang: Lang,
        faces: &[String],
        locals: &mut [Scalar],
    ) -> Result<String, RunError> {
        parts
            .iter()
            .map(|part| self.format_part(part, lang, faces, locals))
            .collect()
    }

    fn format_part(
        &self,
        part: &TextPart,
        lang: Lang,
        faces: &[String],
        locals: &mut [Scalar],
    ) -> Result<String, RunError> {
        Ok(match part {
            TextPart::Words(words) => words.clone(),
            TextPart::TypedName { name, usual } => match self.word(name, locals)? {
                name if name.is_empty() => self.format_part(usual, lang, faces, locals)?,
                name => name.into(),
            },
            TextPart::Faces => faces.join(", "),
            TextPart::Plain(value) => self.word(value, locals)?.into(),
            // In a finding, a word may stand for a piece of any kind.
            TextPart::Word(value) => {
                let word = self.word(value, locals)?;
                let piece = self
                    .trace
                    .and_then(|_| state_access::find(self.state, &word));
                piece.map_or(word.into(), |it| {
                    self.data.piece_title(it).get(lang).to_owned()
                })
            }
            TextPart::Signed(number) => format!("{:+}", self.fraction(number, locals)?),
            TextPart::Modifier(name, number) => match self.fraction(number, locals)? {
                number if number == 0.into() => String::new(),
                number => format!(", {name} {number:+}"),
            },
            TextPart::Numbered(name, number) => {
                let name = self.format_part(name, lang, faces, locals)?;
                match self.number(number, locals)? {
                    0 => name,
                    number => format!("{name} {number}"),
                }
            }
            TextPart::Throw(dice) => {
                let first = faces.first().and_then(|face| face.parse::<u32>().ok());
                let is_low = first
                    .zip(dice.open_faces())
                    .is_some_and(|(it, low)| it <= low);
                faces.join(if is_low { " − " } else { " + " }) + &dice.plus_as_term()
            }
            TextPart::Flag(flag) => if self.holds(flag, locals)? {
                say!("yes", "sí")
            } else {
                say!("no", "no")
            }
            .get(lang)
            .to_owned(),
            TextPart::Text { row, .. } if self.word(row, locals)? == super::ast::HIDDEN_ROW => {
                super::ast::hidden_name().get(lang).to_owned()
            }
            TextPart::Text { table, row, field } => match (
                self.data.tables[table].rows.get(&*self.word(row, locals)?),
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
        let mut frame = Vec::with_capacity(size);
        for argument in arguments {
            frame.push(self.value(argument, locals)?);
        }
        frame.resize(size, Scalar::none());
        Ok(frame)
    }

    pub(super) fn values<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        locals: &mut [Scalar],
    ) -> Result<Vec<Scalar>, RunError> {
        exprs.into_iter().map(|it| self.value(it, locals)).collect()
    }

    fn apply(&self, operator: Operator, left: &Scalar, right: &Scalar) -> Result<Scalar, RunError> {
        match self.division {
            Some(division) => division
                .apply(operator, left, right)
                .ok_or(RunError::TooLarge),
            None => Ok(operator.apply(left, right)),
        }
    }

    pub fn value(&self, expr: &Expr, locals: &mut [Scalar]) -> Result<Scalar, RunError> {
        self.spend(1)?;
        let tables = &self.data.tables;
        Ok(match expr {
            Expr::Literal(value) => value.clone(),
            Expr::Local(local) => locals[*local].clone(),
            Expr::Player => Scalar::Word(self.player.into()),
            Expr::Turn(level) => state_access::turn(self.data, &self.state.properties, level),
            Expr::Cell { table, row, field } => {
                let row = self.word(row, locals)?;
                let changed = side_fields::is_one(self.data, table, field).then(|| {
                    self.state
                        .properties
                        .get(&side_fields::property(&row, field))
                });
                match changed.flatten() {
                    Some(text) => Scalar::of_property(&tables[table].fields[field].holds, text),
                    None => Scalar::cell(&tables[table], &row, field),
                }
            }
            Expr::Attribute { kind, piece, what } => {
                let piece = self.piece(piece, locals)?;
                match (self.trace.zip(piece), what) {
                    (Some((trace, piece)), PieceAttribute::Field(field)) if trace.is_watching() => {
                        trace.note_field(piece.serial(), field);
                    }
                    (Some((trace, piece)), PieceAttribute::Audited(Audited::Remembered(name))) => {
                        if let Some(value) = trace.recall(piece.serial(), name) {
                            return Ok(value.clone());
                        }
                    }
                    _ => {}
                }
                state_access::read(self.data, kind, piece, what)
            }
            Expr::AsRow { table, id } => Scalar::Word(
                Some(self.word(id, locals)?)
                    .filter(|id| tables[table].rows.contains_key(id.as_str()))
                    .unwrap_or_default(),
            ),
            Expr::Result { table, total } => {
                let row = tables[table].row_for(self.number(total, locals)?.into());
                Scalar::Word(row.map_or("", |(id, _)| id).into())
            }
            Expr::Distance(pair) => {
                let (steps, searched) = state_access::distance(
                    self.data,
                    [self.piece(&pair[0], locals)?, self.piece(&pair[1], locals)?]
                        .map(|piece| self.data.place_of(piece?)),
                );
                self.spend(searched)?;
                Scalar::Number(steps)
            }
            Expr::Place(what, place) => self.place_attribute(*what, &self.word(place, locals)?),
            Expr::Steps(pair) => Scalar::Number(self.steps(pair, locals)?),
            Expr::Between(kind, pair) => {
                let pair = self.on_one_map(pair, locals)?;
                Scalar::Flag(pair.is_some_and(|(map, pair)| map.graph.has_way(kind, pair)))
            }
            Expr::Space(track, step) => {
                let step = self.word(step, locals)?;
                let space = self.data.spaces(track).find(|(it, _)| *it == step);
                Scalar::Word(space.map_or("", |(_, id)| id).into())
            }
            Expr::Trace(trace) => Scalar::Flag(self.can_trace(trace, locals)?),
            Expr::Sight(sight) => Scalar::Flag(self.is_in_sight(sight, locals)?),
            Expr::Cards(pile) => Scalar::Number(self.cards_in(pile)),
            Expr::Not(inner) => Scalar::Flag(!self.holds(inner, locals)?),
            Expr::Binary(operator, operands) => match (operator, self.value(&operands[0], locals)?)
            {
                (Operator::And, left @ Scalar::Flag(false))
                | (Operator::Or, left @ Scalar::Flag(true)) => left,
                (_, left) => self.apply(*operator, &left, &self.value(&operands[1], locals)?)?,
            },
            Expr::If(parts) => {
                let chosen = if self.holds(&parts[0], locals)? { 1 } else { 2 };
                self.value(&parts[chosen], locals)?
            }
            Expr::Call(index, arguments) => {
                let formulas = &self.library.formulas;
                let (name, formula) = (&formulas.keys()[*index], &formulas[*index]);
                let mut frame = self.frame(arguments, formula.locals, locals)?;
                let division = self.division.map(|division| division.within(name));
                Self { division, ..*self }.value(&formula.value, &mut frame)?
            }
            Expr::Fold(fold, members, value) => {
                let fold = (*fold, &**members, &**value);
                let index = self.pieces.filter(|_| members.near.is_none());
                match index.map(|it| self.search(&it.cache, fold, locals)) {
                    // An indexed search may overflow on a value that the plain filter would never have
                    // reached.
                    None | Some(Err(RunError::TooLarge)) => {
                        self.fold(fold, self.all(members, locals)?, locals)?
                    }
                    Some(result) => result?,
                }
            }
        })
    }

    fn cards_in(&self, pile: &str) -> i32 {
        let deck = pile.trim_end_matches(crate::DeckData::DISCARDS);
        if let Some(trace) = self.trace {
            trace.note_search(&self.data.decks[deck].kind);
        }
        let cards = self.state.pieces.iter();
        cards.filter(|it| it.property(PILE) == Some(pile)).count() as i32
    }

    /// The count, the sum or the like of those `candidates` that pass the filter.
    pub(super) fn fold(
        &self,
        (fold, members, value): (Fold, &Members, &Expr),
        candidates: impl IntoIterator<Item = Scalar>,
        locals: &mut [Scalar],
    ) -> Result<Scalar, RunError> {
        let mut total = None;
        for member in candidates {
            if !self.passes(member, members, locals)? {
                continue;
            }
            let value = self.value(value, locals)?;
            let operator = match fold {
                Fold::First | Fold::Any => return Ok(value),
                Fold::Sum => Operator::Add,
                Fold::Most => Operator::Max,
                Fold::Least => Operator::Min,
            };
            total = Some(match total {
                Some(total) => self.apply(operator, &total, &value)?,
                None => value,
            });
        }
        Ok(total.unwrap_or(match fold {
            Fold::First => Scalar::none(),
            _ => Scalar::Number(0),
        }))
    }

    /// Puts `member` in its variable, and tries the filter on it.
    fn passes(
        &self,
        member: Scalar,
        members: &Members,
        locals: &mut [Scalar],
    ) -> Result<bool, RunError> {
        locals[members.local] = member;
        let filter = members.filter.as_ref();
        filter.map_or(Ok(true), |filter| self.holds(filter, locals))
    }

    /// The members that pass the filter.
    pub fn members(
        &self,
        members: &Members,
        locals: &mut [Scalar],
    ) -> Result<Vec<Scalar>, RunError> {
        let mut chosen = Vec::new();
        for member in self.all(members, locals)? {
            if self.passes(member, members, locals)? {
                chosen.push(locals[members.local].clone());
            }
        }
        Ok(chosen)
    }

    /// The members that may pass the filter. In a rule, that is all of them.
    pub(super) fn all(
        &self,
        members: &Members,
        locals: &mut [Scalar],
    ) -> Result<Vec<Scalar>, RunError> {
        let word = |word: &str| Scalar::Word(word.into());
        Ok(match &members.of {
            Collection::Pieces(kind) => {
                if let Some(trace) = self.trace {
                    trace.note_search(kind);
                }
                let narrowed = match &members.near {
                    Some((near, place)) => {
                        Some(self.pieces_near(*near, &self.word(place, locals)?))
                    }
                    None => self.pieces.map(PieceIndex::counted),
                };
                self.spend(narrowed.as_ref().map_or(self.state.pieces.len(), Vec::len))?;
                let sieve = self.sieve(members, locals)?;
                let may_pass = |piece: &&Piece| {
                    piece.kind() == Some(kind)
                        && sieve.iter().all(|test| test.may_pass(piece))
                        && piece.map.is_some()
                        && piece.property(PILE).is_none_or(str::is_empty)
                };
                let mut pieces: Vec<_> = match narrowed {
                    Some(some) => some.into_iter().filter(may_pass).collect(),
                    None => self.state.pieces.iter().filter(may_pass).collect(),
                };
                let table = &self.data.tables[kind];
                pieces.sort_by_cached_key(|piece| state_access::rank(table, piece));
                let handle = |piece| word(state_access::handle(self.data, piece));
                pieces.into_iter().map(handle).collect()
            }
            Collection::List(ids) => {
                let list = self.word(ids, locals)?;
                self.spend(list.len())?;
                list.split_terminator(',').map(word).collect()
            }
        })
    }
}

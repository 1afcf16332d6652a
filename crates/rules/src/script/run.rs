//! Runs an action on a game's state, as the module does in Vassal.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use super::ast::{Block, Body, Destination, Pool, Routine, Scalar, Statement};
use super::evaluate::Evaluator;
use super::{Library, RunError, cards, state_access};
use crate::{Dice, GameData, Keep, Lang, Record, Seat, State, Text};

const FUEL: u32 = 50_000_000;
/// The number of iterations at which Vassal stops a loop.
const LOOP_LIMIT: usize = 500;

/// The source of the dice rolls and the player's answers that a script needs.
pub trait Host {
    /// The face of a die with this many sides, from 1.
    fn die(&mut self, sides: u32) -> u32;
    /// The number that the player types, or `None` if they cancel.
    fn answer(&mut self, question: &Text) -> Option<i32>;
}

/// One use of a menu entry or a button. A field that does not apply is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Call<'a> {
    /// The action's id.
    pub action: &'a str,
    /// The serial of the piece whose menu it is.
    pub piece: &'a str,
    /// The id of the row chosen.
    pub choice: &'a str,
    /// The id of the player's side.
    pub player: &'a str,
}

/// The output of an action, besides its changes to the state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The records written for the audit.
    pub records: Vec<Record>,
    /// The messages sent to the chat.
    pub said: Vec<Text>,
}

/// A game's scripts, ready to run.
#[derive(Debug)]
pub struct Program<'d> {
    data: &'d GameData,
    library: Library,
    bodies: Vec<Body>,
}

impl<'d> Program<'d> {
    /// Checks the scripts in `data`.
    pub fn new(data: &'d GameData) -> Result<Self, RunError> {
        let invalid = |errors: Vec<super::ScriptError>| {
            RunError::Invalid(
                errors
                    .first()
                    .map_or("", |error| error.message.get(Lang::En))
                    .to_owned(),
            )
        };
        let (library, errors) = Library::parse(data, &data.scripts.library);
        if let Some((_, first)) = errors.into_iter().next() {
            return Err(invalid(vec![first]));
        }
        let bodies = data
            .scripts
            .actions
            .iter()
            .map(|action| library.action(data, action).map_err(invalid));
        Ok(Self {
            data,
            bodies: bodies.collect::<Result<_, _>>()?,
            library,
        })
    }

    /// Runs an action, as if a player had used it.
    pub fn run(
        &self,
        call: Call<'_>,
        state: &mut State,
        host: &mut dyn Host,
    ) -> Result<Outcome, RunError> {
        let kind = state_access::find(state, call.piece).and_then(|piece| piece.property("kind"));
        let index = self
            .data
            .scripts
            .actions
            .iter()
            .position(|action| action.id == call.action && action.kind.as_deref() == kind);
        let body =
            &self.bodies[index.ok_or_else(|| RunError::NoSuchAction(call.action.to_owned()))?];
        let mut locals = vec![
            Scalar::Word(call.piece.to_owned()),
            Scalar::Word(call.choice.to_owned()),
        ];
        locals.resize(body.locals, Scalar::none());

        let seen = Record::count(state).to_string();
        let mut run = Run {
            program: self,
            state,
            host,
            player: call.player,
            seat: Seat::of(self.data, call.player),
            fuel: Cell::new(FUEL),
            faces: Vec::new(),
            outcome: Outcome::default(),
        };
        run.record(
            "action",
            [
                ("id", call.action),
                ("side", call.player),
                ("piece", call.piece),
                ("choice", call.choice),
                ("seen", &seen),
            ],
        );
        run.block(&body.block, &mut locals).map(|_| run.outcome)
    }
}

struct Run<'a> {
    program: &'a Program<'a>,
    state: &'a mut State,
    host: &'a mut dyn Host,
    player: &'a str,
    seat: Seat<'a>,
    fuel: Cell<u32>,
    /// The faces of the last roll.
    faces: Vec<String>,
    outcome: Outcome,
}

type Flow = Result<ControlFlow<()>, RunError>;

impl Run<'_> {
    fn evaluator(&self) -> Evaluator<'_> {
        let Program { data, library, .. } = self.program;
        Evaluator {
            data,
            library,
            state: self.state,
            pieces: None,
            player: self.player,
            division: None,
            fuel: &self.fuel,
        }
    }

    fn record(
        &mut self,
        what: &str,
        values: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) {
        let values = values
            .into_iter()
            .map(|(key, value)| (key.into(), value.into()))
            .collect();
        let record = Record {
            number: self.seat.take_record_number(self.state),
            what: what.to_owned(),
            values,
        };
        self.outcome.records.push(record);
    }

    fn block(&mut self, block: &Block, locals: &mut [Scalar]) -> Flow {
        for statement in block {
            if self.statement(statement, locals)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn statement(&mut self, statement: &Statement, locals: &mut [Scalar]) -> Flow {
        let data = self.program.data;
        match statement {
            Statement::Set(local, value) => {
                locals[*local] = self.evaluator().value(value, locals)?
            }
            Statement::Store {
                piece,
                field,
                value,
                ..
            } => {
                let (piece, value) = (
                    self.evaluator().word(piece, locals)?,
                    self.evaluator().word(value, locals)?,
                );
                if let Some(piece) = state_access::find_mut(self.state, &piece) {
                    piece.properties.insert(field.clone(), value);
                }
            }
            Statement::If(condition, then, otherwise) => {
                return self.block(
                    if self.evaluator().holds(condition, locals)? {
                        then
                    } else {
                        otherwise
                    },
                    locals,
                );
            }
            Statement::While(condition, body) => {
                for _ in 0..LOOP_LIMIT {
                    if !self.evaluator().holds(condition, locals)? {
                        return Ok(Continue(()));
                    }
                    if self.block(body, locals)?.is_break() {
                        return Ok(Break(()));
                    }
                }
                return Err(RunError::TooLong);
            }
            Statement::For(members, body) => {
                for member in self.evaluator().members(members, locals)? {
                    locals[members.local] = member;
                    if self.block(body, locals)?.is_break() {
                        return Ok(Break(()));
                    }
                }
            }
            Statement::Call(index, arguments) => {
                let body = &self.program.library.routines[*index].body;
                let mut frame = self.evaluator().frame(arguments, body.locals, locals)?;
                return self.block(&body.block, &mut frame);
            }
            Statement::CallInto(local, index, arguments) => {
                let Routine { body, returns, .. } = &self.program.library.routines[*index];
                let mut frame = self.evaluator().frame(arguments, body.locals, locals)?;
                let flow = self.block(&body.block, &mut frame)?;
                if let Some((returned, _)) = returns {
                    locals[*local] = frame.swap_remove(*returned);
                }
                return Ok(flow);
            }
            Statement::Roll { local, dice, name } => {
                let mut faces = Vec::new();
                let total = dice.total(|| *faces.push_mut(self.host.die(dice.sides())));
                locals[*local] = self.record_roll(name, &faces, total);
            }
            Statement::RollPool(local, pool) => locals[*local] = self.pool(pool, locals)?,
            Statement::Ask(local, question) => {
                let answer = self.host.answer(question);
                let written = answer.map(|number| number.to_string());
                self.record("ask", [("answer", written.unwrap_or_default())]);
                match answer {
                    Some(number) => locals[*local] = Scalar::Number(number),
                    None => return Ok(Break(())),
                }
            }
            Statement::Say(wordings) => {
                let mut text = Text::default();
                for lang in Lang::ALL {
                    // As in Vassal, a line with no translation still has its names translated.
                    let wording = wordings.iter().find(|(written, _)| written == lang);
                    let Some((_, parts)) = wording.or(wordings.first()) else {
                        continue;
                    };
                    text = text.with(
                        *lang,
                        self.evaluator()
                            .format_message(parts, *lang, &self.faces, locals)?,
                    );
                }
                self.outcome.said.push(text);
            }
            Statement::Record(what, values) => {
                let values = values
                    .iter()
                    .map(|(key, value)| Ok((key.clone(), self.evaluator().word(value, locals)?)));
                let values = values.collect::<Result<Vec<_>, _>>()?;
                self.record(what, values);
            }
            Statement::Place {
                local,
                kind,
                row,
                at,
            } => {
                let (row, at) = (
                    self.evaluator().word(row, locals)?,
                    self.destination(at, locals)?,
                );
                let serial = at
                    .as_ref()
                    .and_then(|_| state_access::add(data, self.state, self.seat, kind, &row))
                    .unwrap_or_default();
                self.put(&serial, at);
                if !serial.is_empty() {
                    self.record("place", [("piece", &serial)]);
                }
                locals[*local] = Scalar::Word(serial);
            }
            Statement::Move { piece, to, .. } => {
                let (piece, to) = (
                    self.evaluator().word(piece, locals)?,
                    self.destination(to, locals)?,
                );
                self.put(&piece, to);
            }
            Statement::Remove(piece) => {
                let serial = self.evaluator().word(piece, locals)?;
                self.state
                    .pieces
                    .retain(|piece| serial.is_empty() || state_access::serial(piece) != serial);
            }
            Statement::Draw { local, deck, to } => {
                let to = self.destination(to, locals)?;
                let card = to
                    .as_ref()
                    .and_then(|_| {
                        cards::draw(data, self.state, self.seat, deck, |sides| {
                            self.host.die(sides)
                        })
                    })
                    .unwrap_or_default();
                self.put(&card, to);
                let row = state_access::find(self.state, &card).and_then(|it| it.property("id"));
                let row = row.unwrap_or_default().to_owned();
                self.record("draw", [("piece", &card), ("card", &row)]);
                locals[*local] = Scalar::Word(card);
            }
            Statement::Discard(card) => {
                let serial = self.evaluator().word(card, locals)?;
                if let Some(card) = state_access::find_mut(self.state, &serial) {
                    cards::discard(data, card);
                }
            }
            Statement::Shuffle(deck) => cards::shuffle(data, self.state, deck),
            Statement::Advance => state_access::advance(data, self.state),
            Statement::Stop => return Ok(Break(())),
        }
        Ok(Continue(()))
    }

    fn pool(&mut self, pool: &Pool, locals: &mut [Scalar]) -> Result<Scalar, RunError> {
        let mut how_many = |expr| {
            let number = self.evaluator().number(expr, locals)?;
            Ok(number.max(0).cast_unsigned().min(Dice::MAX_COUNT))
        };
        let count = how_many(&pool.count)?;
        let kept = pool.kept.as_ref().map_or(Ok(count), how_many)?;
        let keep = match pool.keeps_lowest {
            true => Keep::Lowest(kept),
            false => Keep::Highest(kept),
        };
        let faces = Vec::from_iter((0..count).map(|_| self.host.die(pool.die.sides())));
        let [kept, _] = keep.split(&faces);
        let total = i64::from(kept.iter().sum::<u32>()) + i64::from(pool.die.plus());
        Ok(self.record_roll(&pool.name(), &faces, total))
    }

    /// Records a roll, and returns its total.
    fn record_roll(&mut self, name: &str, faces: &[u32], total: i64) -> Scalar {
        self.faces = faces.iter().map(u32::to_string).collect();
        self.record(
            "roll",
            [
                ("dice", name.to_owned()),
                ("faces", self.faces.join(",")),
                ("total", total.to_string()),
            ],
        );
        Scalar::Number(total as i32)
    }

    /// The names of a map and of a place on it, if there is such a place.
    fn destination(
        &self,
        destination: &Destination,
        locals: &mut [Scalar],
    ) -> Result<Option<(String, String)>, RunError> {
        let data = self.program.data;
        let (map, place) = match destination {
            Destination::Place { map, id } => {
                let wanted = self.evaluator().word(id, locals)?;
                (
                    map,
                    data.places(map)
                        .find(|(id, _)| *id == wanted)
                        .map(|(_, name)| name.get(data.language).to_owned()),
                )
            }
            Destination::OfSide { maps, id, side } => {
                let side = self.evaluator().word(side, locals)?;
                let Some((_, map)) = maps.iter().find(|(owner, _)| *owner == side) else {
                    return Ok(None);
                };
                let name = data.places(map).find(|(place, _)| place == id);
                (
                    map,
                    name.map(|(_, name)| name.get(data.language).to_owned()),
                )
            }
            Destination::Hex { map, column, row } => {
                let (column, row) = (
                    self.evaluator().number(column, locals)?,
                    self.evaluator().number(row, locals)?,
                );
                (map, data.maps[map].hex_name(column, row))
            }
        };
        Ok(place.map(|place| (data.maps[map].name.get(data.language).to_owned(), place)))
    }

    fn put(&mut self, serial: &str, at: Option<(String, String)>) {
        if let (Some(piece), Some((map, place))) = (state_access::find_mut(self.state, serial), at)
        {
            (piece.map, piece.location) = (Some(map), Some(place));
        }
    }
}

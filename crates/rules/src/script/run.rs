//! Runs a script's statements on a game's state, as the module does in Vassal.

mod audit;
mod pieces;
mod slips;

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow::{self, Break, Continue};

use super::ast::{Block, Body, Citation, Condition, Message, Pool, Routine, Scalar, Statement};
use super::evaluate::Evaluator;
use super::program::Action;
use super::trace::{Aspect, Content, Origin, Trace};
use super::{Call, Draft, Host, Outcome, Program, RunError, state_access};
use crate::{Dice, Keep, Lang, Path, Record, Seat, State, Text, side_fields};

const FUEL: u32 = 50_000_000;
/// The number of iterations at which Vassal stops a loop.
const LOOP_LIMIT: usize = 500;
/// The most blocks and routines that may be open at once. This keeps a run within the stack.
const MAX_DEPTH: usize = 300;

impl Program<'_> {
    /// Runs an action, as if a player had used it. What is only for the audit is left out.
    pub fn run(
        &self,
        call: Call<'_>,
        state: &mut State,
        host: &mut dyn Host,
    ) -> Result<Outcome, RunError> {
        let action = self.action(call, state)?;
        let mut draft = Draft::new(state);
        let mut run = Run::new(self, &mut draft, host, None);
        run.action(action, call)?;
        Ok(run.outcome)
    }
}

/// One or more scripts being run on a draft of the game.
pub struct Run<'p, 'r, 's> {
    program: &'p Program<'p>,
    pub draft: &'r mut Draft<'s>,
    host: &'r mut dyn Host,
    /// Present when the audit is watching.
    pub trace: Option<Trace<'p, 'r>>,
    pub outcome: Outcome,
    /// The id of the side at the controls.
    player: String,
    seat: Seat<'p>,
    fuel: Cell<u32>,
    depth: usize,
    /// The faces of the last roll.
    faces: Vec<String>,
    /// The rule that the last `under` named.
    citation: Option<&'p Citation>,
    /// The traces and lines of sight that failed in the conditions around the current statement.
    paths: RefCell<Vec<Path>>,
}

type Flow = Result<ControlFlow<()>, RunError>;

impl<'p, 'r, 's> Run<'p, 'r, 's> {
    pub fn new(
        program: &'p Program<'p>,
        draft: &'r mut Draft<'s>,
        host: &'r mut dyn Host,
        trace: Option<Trace<'p, 'r>>,
    ) -> Self {
        Self {
            program,
            draft,
            host,
            trace,
            outcome: Outcome::default(),
            player: String::new(),
            seat: Seat::NO_SIDE,
            fuel: Cell::new(FUEL),
            depth: 0,
            faces: Vec::new(),
            citation: None,
            paths: RefCell::default(),
        }
    }

    /// Puts the player of this side at the controls.
    pub fn hand_to(&mut self, player: &str) {
        player.clone_into(&mut self.player);
        self.seat = Seat::of(self.program.data, player);
    }

    /// Records an action, and runs its script.
    pub fn action(&mut self, action: &'p Action<'p>, call: Call<'_>) -> Result<(), RunError> {
        self.hand_to(call.player);
        self.citation = None;
        self.paths.take();
        let seen = Record::count(self.draft.state()).to_string();
        self.record(
            "action",
            [
                ("id", call.action),
                ("side", call.player),
                ("piece", call.piece),
                ("choice", call.choice),
                ("seen", &seen),
            ],
        );
        self.script(&action.body, &call.variables())
    }

    /// Runs a script whose first variables have these values.
    pub fn script(&mut self, body: &'p Body, variables: &[Scalar]) -> Result<(), RunError> {
        let mut locals = Scalar::frame(variables, body.locals);
        self.block(&body.block, &mut locals).map(drop)
    }

    /// Tests a condition whose first variables have these values.
    pub fn holds(&self, condition: &Condition, variables: &[Scalar]) -> Result<bool, RunError> {
        let mut locals = Scalar::frame(variables, condition.locals);
        self.evaluator().holds(&condition.holds, &mut locals)
    }

    fn evaluator(&self) -> Evaluator<'_> {
        let Program { data, library, .. } = self.program;
        Evaluator {
            data,
            library,
            state: self.draft.state(),
            pieces: None,
            player: &self.player,
            division: None,
            fuel: &self.fuel,
            trace: self.trace.as_ref().map(|trace| &trace.reads),
            map: None,
            paths: self.trace.as_ref().map(|_| &self.paths),
        }
    }

    fn origin(&self) -> Origin<'p> {
        Origin {
            citation: self.citation,
            lines: self.outcome.said.len(),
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
            number: self.seat.take_record_number(self.draft.properties_mut()),
            what: what.to_owned(),
            values,
        };
        self.outcome.records.push(record);
        let origin = self.origin();
        if let Some(trace) = &mut self.trace {
            trace.effects.records.push(origin);
        }
    }

    fn block(&mut self, block: &'p Block, locals: &mut [Scalar]) -> Flow {
        if self.depth == MAX_DEPTH {
            return Err(RunError::TooDeep);
        }
        self.evaluator().spend(block.len())?;
        self.depth += 1;
        let mut flows = block.iter().map(|it| self.statement(it, locals));
        let end = flows.find(|flow| !matches!(flow, Ok(Continue(()))));
        self.depth -= 1;
        end.unwrap_or(Ok(Continue(())))
    }

    /// Runs a statement. Those that hold no block have a function of their own, which keeps the
    /// frames of a deep run small.
    fn statement(&mut self, statement: &'p Statement, locals: &mut [Scalar]) -> Flow {
        match statement {
            Statement::If(condition, then, otherwise) => {
                let outer = self.paths.get_mut().len();
                let holds = self.evaluator().holds(condition, locals)?;
                let flow = self.block(if holds { then } else { otherwise }, locals);
                self.paths.get_mut().truncate(outer);
                flow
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
                Err(RunError::TooLong)
            }
            Statement::For(members, body) => {
                let chosen = self.evaluator().members(members, locals)?;
                self.outcome.longest_loop = self.outcome.longest_loop.max(chosen.len());
                for member in chosen {
                    locals[members.local] = member;
                    if self.block(body, locals)?.is_break() {
                        return Ok(Break(()));
                    }
                }
                Ok(Continue(()))
            }
            Statement::Call(index, arguments) | Statement::CallInto(_, index, arguments) => {
                let Routine { body, returns, .. } = &self.program.library.routines[*index];
                let mut frame = self.evaluator().frame(arguments, body.locals, locals)?;
                let citation = self.citation;
                let flow = self.block(&body.block, &mut frame)?;
                self.citation = citation;
                if let (Statement::CallInto(local, ..), Some((returned, _))) = (statement, returns)
                {
                    locals[*local] = frame.swap_remove(*returned);
                }
                Ok(flow)
            }
            Statement::Audit(statement) => self.audit(statement, locals).map(Continue),
            _ => self.simple_statement(statement, locals),
        }
    }

    #[inline(never)]
    fn simple_statement(&mut self, statement: &'p Statement, locals: &mut [Scalar]) -> Flow {
        match statement {
            Statement::Set(local, value) => {
                locals[*local] = self.evaluator().value(value, locals)?;
            }
            Statement::Store {
                piece,
                field,
                value,
                ..
            } => {
                let serial = self.evaluator().word(piece, locals)?;
                let value = self.evaluator().word(value, locals)?;
                if let Some(old) = self.draft.set_field(&serial, field, &value) {
                    let (before, after) = (Content::Field(old), Content::Field(value.into()));
                    self.note_write(&serial, Aspect::Field(field.clone()), Some(before), after);
                }
            }
            Statement::StoreSide { side, field, value } => {
                let side = self.evaluator().word(side, locals)?;
                let value = self.evaluator().word(value, locals)?;
                if Seat::of(self.program.data, &side) != Seat::NO_SIDE {
                    let name = side_fields::property(&side, field);
                    self.draft.properties_mut().insert(name, value.into());
                }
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
            Statement::Say(_, message) => {
                if self.trace.as_ref().is_none_or(|trace| trace.keeps_lines) {
                    let line = self.format(message, locals)?;
                    self.outcome.said.push(line);
                    self.note_slips(message, locals)?;
                }
            }
            Statement::Record(what, values) => {
                let values = values
                    .iter()
                    .map(|(key, value)| Ok((key.clone(), self.evaluator().word(value, locals)?)));
                let values = values.collect::<Result<Vec<_>, _>>()?;
                self.record(what, values);
            }
            Statement::Advance => {
                state_access::advance(self.program.data, self.draft.properties_mut())
            }
            Statement::Stop => return Ok(Break(())),
            _ => self.piece_statement(statement, locals)?,
        }
        Ok(Continue(()))
    }

    fn format(&self, message: &Message, locals: &mut [Scalar]) -> Result<Text, RunError> {
        let mut text = Text::default();
        let others = message
            .iter()
            .map(|(lang, _)| lang)
            .filter(|it| !it.is_built_in());
        for lang in Lang::ALL.iter().chain(others) {
            // As in Vassal, a line with no translation still has its names translated.
            let wording = message.iter().rfind(|(written, _)| written == lang);
            if let Some((_, parts)) = wording.or(message.first()) {
                let evaluator = self.evaluator();
                let line = evaluator.format_message(parts, *lang, &self.faces, locals)?;
                text = text.with(*lang, line);
            }
        }
        Ok(text)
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
}

//! The language of a game's actions, described in `docs/designers/scripts.md`.
//!
//! A script is parsed and type-checked in one pass, into a tree that is both compiled for Vassal and
//! run here on a [`State`](crate::State). So a game can be played and tested without Vassal.

mod arithmetic;
#[doc(hidden)]
pub mod ast;
mod declarations;
pub mod disclosure;
mod draft;
mod error;
mod evaluate;
pub(crate) mod features;
mod lexer;
mod loader;
mod parser;
pub(crate) mod pathfinding;
mod program;
mod rehearsal;
mod run;
pub(crate) mod state_access;
pub(crate) mod trace;
mod typos;
mod whose_move;

use indexmap::IndexMap;

pub use crate::data::{ActionSource, Division, Scripts};
pub use crate::properties::SERIAL;
pub use crate::state::SERIALS;
pub(crate) use draft::Draft;
pub use error::{RunError, ScriptError};
pub(crate) use evaluate::{Evaluator, PieceIndex};
pub use program::{Call, Host, Outcome, Program, Slip};
pub use rehearsal::{Rehearsal, Remembered};
pub(crate) use run::Run;
pub use whose_move::WhoseMove;

use crate::GameData;
use ast::{Body, Condition, Formula, Line, Local, Routine, Statement, Type};
use declarations::Declarations;
use parser::Parser;

/// The formulas and routines of a game, parsed and checked.
///
/// Each comes after all those that it calls, and otherwise in the order of the source.
#[derive(Debug, Default)]
pub struct Library {
    #[doc(hidden)]
    pub formulas: IndexMap<String, Formula>,
    #[doc(hidden)]
    pub routines: IndexMap<String, Routine>,
    /// Every name that the files declare, including those whose definitions have errors.
    declared: Declarations,
}

/// The names that a part of a house rule can use.
#[derive(Clone, Default)]
pub(crate) struct Scope<'a> {
    pub variables: Vec<(&'a str, Type)>,
    /// The map that the rule is about.
    pub map: Option<&'a str>,
    /// The variables of the place that is left and the one that is entered, if it is about a step.
    pub step: Option<[Local; 2]>,
}

impl Library {
    /// Parses all the script files of a game. A definition may use any other, from any file, but
    /// not itself, directly or through others.
    ///
    /// Returns the definitions that have no error, and each error with the index of its file, in
    /// order of file and position.
    pub fn parse(data: &GameData, files: &[impl AsRef<str>]) -> (Self, Vec<(usize, ScriptError)>) {
        loader::load(data, &Vec::from_iter(files.iter().map(AsRef::as_ref)))
    }

    /// Parses an action's script.
    #[doc(hidden)]
    pub fn action(&self, data: &GameData, action: &ActionSource) -> Result<Body, Vec<ScriptError>> {
        self.parse_action(data, action, &action.script, |parser| {
            let block = parser.statements();
            Some(Body {
                block,
                locals: parser.locals.len(),
                uses: parser.script_uses(),
            })
        })
    }

    /// Parses the condition under which an action is offered.
    #[doc(hidden)]
    pub fn condition(
        &self,
        data: &GameData,
        action: &ActionSource,
        text: &str,
    ) -> Result<Condition, Vec<ScriptError>> {
        self.parse_action(data, action, text, |parser| {
            let holds = parser.whole_expression(&Type::Flag)?;
            Some(Condition {
                holds,
                locals: parser.locals.len(),
                uses: parser.script_uses(),
            })
        })
    }

    /// Parses a line of text about a piece, written without its quotes.
    #[doc(hidden)]
    pub fn line(
        &self,
        data: &GameData,
        action: &ActionSource,
        text: &str,
    ) -> Result<Line, Vec<ScriptError>> {
        self.parse_action(data, action, "", |parser| {
            let parts = parser.parts(text, 0)?;
            Some(Line {
                parts,
                locals: parser.locals.len(),
                uses: parser.script_uses(),
            })
        })
    }

    /// Parses a script that judges a change by hand.
    pub(crate) fn audit_script(
        &self,
        data: &GameData,
        variables: &[(&str, Type)],
        text: &str,
    ) -> Result<Body, Vec<ScriptError>> {
        self.parse_with(data, variables, text, |parser| {
            let block = parser.in_audit(|parser| Some(parser.statements()))?;
            Some(Body {
                block,
                locals: parser.locals.len(),
                uses: parser.script_uses(),
            })
        })
    }

    /// Parses a condition that only the audit tests.
    pub(crate) fn audit_condition(
        &self,
        data: &GameData,
        variables: &[(&str, Type)],
        text: &str,
    ) -> Result<Condition, Vec<ScriptError>> {
        self.parse_with(data, variables, text, |parser| {
            let holds = parser.in_audit(|parser| parser.whole_expression(&Type::Flag))?;
            Some(Condition {
                holds,
                locals: parser.locals.len(),
                uses: parser.script_uses(),
            })
        })
    }

    /// Whether a block, or any routine that it can reach, has a statement that passes `test`.
    pub(crate) fn reaches(&self, block: &[Statement], test: impl Fn(&Statement) -> bool) -> bool {
        let (mut blocks, mut is_queued) = (vec![block], vec![false; self.routines.len()]);
        while let Some(block) = blocks.pop() {
            for statement in block {
                match statement {
                    _ if test(statement) => return true,
                    Statement::If(_, then, otherwise) => blocks.extend([&then[..], otherwise]),
                    Statement::While(_, body) | Statement::For(_, body) => blocks.push(body),
                    Statement::Call(index, _) | Statement::CallInto(_, index, _)
                        if !std::mem::replace(&mut is_queued[*index], true) =>
                    {
                        blocks.push(&self.routines[*index].body.block);
                    }
                    _ => {}
                }
            }
        }
        false
    }

    /// Parses an expression of a house rule, which must have the type `wanted`.
    pub(crate) fn rule(
        &self,
        data: &GameData,
        scope: &Scope<'_>,
        wanted: &Type,
        text: &str,
    ) -> Result<Condition, Vec<ScriptError>> {
        self.parse_with(data, &scope.variables, text, |parser| {
            parser.begin_rule(scope);
            Some(Condition {
                holds: parser.whole_expression(wanted)?,
                locals: parser.locals.len(),
                uses: std::mem::take(&mut parser.uses),
            })
        })
    }

    /// Parses the message of a house rule.
    pub(crate) fn rule_line(
        &self,
        data: &GameData,
        scope: &Scope<'_>,
        text: &str,
    ) -> Result<Line, Vec<ScriptError>> {
        self.parse_with(data, &scope.variables, "", |parser| {
            parser.begin_rule(scope);
            Some(Line {
                parts: parser.parts(text, 0)?,
                locals: parser.locals.len(),
                uses: std::mem::take(&mut parser.uses),
            })
        })
    }

    fn parse_action<T>(
        &self,
        data: &GameData,
        action: &ActionSource,
        text: &str,
        read: impl FnOnce(&mut Parser<'_>) -> Option<T>,
    ) -> Result<T, Vec<ScriptError>> {
        // `this` and `choice` are always the first two locals, even if the action lacks them.
        let this = action
            .kind
            .as_ref()
            .map(|kind| ("this", Type::member_of(data, kind)));
        let choice = action
            .choose
            .clone()
            .map(|table| ("choice", Type::Row(table)));
        self.parse_with(
            data,
            &[this, choice].map(|variable| variable.unwrap_or(("", Type::Word))),
            text,
            read,
        )
    }

    fn parse_with<T>(
        &self,
        data: &GameData,
        variables: &[(&str, Type)],
        text: &str,
        read: impl FnOnce(&mut Parser<'_>) -> Option<T>,
    ) -> Result<T, Vec<ScriptError>> {
        let tokens = lexer::tokens(text, 0).map_err(|error| vec![error])?;
        let mut parser = Parser::new(data, self, &tokens);
        for (name, holds) in variables {
            parser.declare(name, Some(holds.clone()));
        }
        let read = read(&mut parser);
        read.filter(|_| !parser.failed).ok_or(parser.errors)
    }
}

//! The language of a game's actions, described in `docs/designers/scripts.md`.
//!
//! It is parsed and checked in one pass, into a tree that is both compiled for Vassal and run here
//! on a [`State`](crate::State). So a game can be played and tested with no engine.

mod arithmetic;
#[doc(hidden)]
pub mod ast;
mod calls;
mod cards;
mod declarations;
mod definition;
mod evaluate;
mod expression;
pub(crate) mod features;
mod lexer;
mod loader;
mod members;
mod parser;
mod placing;
mod rolls;
mod run;
mod search;
mod sentence;
mod size;
mod slips;
mod statement;
mod tables;
pub(crate) mod world;

use std::ops::Range;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use arithmetic::Division;
pub(crate) use evaluate::{Evaluator, Pieces};
pub use run::{Call, Host, Outcome, Program, RunError};

use crate::{GameData, Text};
use ast::{Body, Condition, Formula, Line, Routine, Type};
use declarations::Declarations;
use parser::Parser;

/// The property that tells a piece from every other for the whole of a game.
pub const SERIAL: &str = "serial";
/// The property of a game that holds the last number given as a serial.
pub const SERIALS: &str = "liege_serials";

/// A game's scripts, as they were written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scripts {
    /// The files of formulas and routines, in order.
    pub library: Vec<String>,
    /// The menu entries and buttons.
    pub actions: Vec<ActionSource>,
}

impl Scripts {
    /// Whether the game has none.
    pub fn is_empty(&self) -> bool {
        self.library.is_empty() && self.actions.is_empty()
    }
}

/// A menu entry or a button.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ActionSource {
    /// Its id.
    pub id: String,
    /// The kind in whose menu it is. `None` for a button.
    pub kind: Option<String>,
    /// The table from which a row is chosen.
    pub choose: Option<String>,
    /// What it does.
    pub script: String,
}

/// A mistake in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// The bytes at fault.
    pub span: Range<usize>,
    /// What is wrong.
    pub message: Text,
    /// What to do about it.
    pub hint: Text,
}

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

impl Library {
    /// Parses all the script files of a game. A definition may use any other, from any file, but
    /// not itself, directly or through others.
    ///
    /// Returns the definitions that have no error, and each error with the index of its file, in
    /// order of file and position.
    pub fn parse(data: &GameData, files: &[impl AsRef<str>]) -> (Self, Vec<(usize, ScriptError)>) {
        loader::load(data, &Vec::from_iter(files.iter().map(AsRef::as_ref)))
    }

    /// Checks what an action does.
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

    /// Checks the condition under which an action is offered.
    #[doc(hidden)]
    pub fn condition(
        &self,
        data: &GameData,
        action: &ActionSource,
        text: &str,
    ) -> Result<Condition, Vec<ScriptError>> {
        self.parse_action(data, action, text, |parser| {
            let holds = parser.whole(&Type::Flag)?;
            Some(Condition {
                holds,
                locals: parser.locals.len(),
                uses: parser.script_uses(),
            })
        })
    }

    /// Checks a line that is said of a piece, written without its quotes.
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

    /// Checks a part of one of a game's own rules, which gives what is `wanted`.
    pub(crate) fn rule(
        &self,
        data: &GameData,
        variables: &[(&str, Type)],
        wanted: &Type,
        text: &str,
    ) -> Result<Condition, Vec<ScriptError>> {
        self.parse_with(data, variables, text, |parser| {
            parser.is_rule = true;
            Some(Condition {
                holds: parser.whole(wanted)?,
                locals: parser.locals.len(),
                uses: std::mem::take(&mut parser.uses),
            })
        })
    }

    pub(crate) fn rule_line(
        &self,
        data: &GameData,
        variables: &[(&str, Type)],
        text: &str,
    ) -> Result<Line, Vec<ScriptError>> {
        self.parse_with(data, variables, "", |parser| {
            parser.is_rule = true;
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
        // These two are always the first locals, named or not.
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
        let tokens = lexer::tokens(text, 0).map_err(|fault| vec![fault])?;
        let mut parser = Parser::new(data, self, &tokens);
        for (name, holds) in variables {
            parser.declare(name, Some(holds.clone()));
        }
        let read = read(&mut parser);
        read.filter(|_| !parser.failed).ok_or(parser.faults)
    }
}

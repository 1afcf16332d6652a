//! The parts of a game that are written in the script language.

use indexmap::IndexMap;
use liege_reader::Shortcut;
use liege_rules::script::ast::{Body, Condition, Line};
use liege_rules::{Lang, Text};

use super::Game;

/// An action's script, and when its menu entry is shown.
#[derive(Debug)]
pub struct Script {
    pub body: Body,
    pub when: Option<Condition>,
    pub choose: Option<Choose>,
    /// Whether it runs when a player drops the piece, and has no entry.
    pub on_drop: bool,
    /// Whether only one player at a time may run it, if the source says.
    pub one_at_a_time: Option<bool>,
}

#[derive(Debug)]
pub struct Choose {
    pub table: String,
    pub group_by: Option<String>,
}

impl Script {
    /// The id of the row for each of its entries: one empty id, if it has no choice.
    pub fn choices<'g>(&self, game: &'g Game) -> Vec<&'g str> {
        match &self.choose {
            Some(choose) => game
                .table(&choose.table)
                .rows
                .keys()
                .map(String::as_str)
                .collect(),
            None => vec![""],
        }
    }
}

#[derive(Debug)]
pub struct Button {
    pub name: Text,
    pub body: Body,
    /// The table whose rows the button lists in a drop-down menu.
    pub choose: Option<String>,
    pub shortcut: Option<Shortcut>,
    pub icon: &'static str,
    pub label: ButtonLabel,
    /// Whether only one player at a time may run it, if the source says.
    pub one_at_a_time: Option<bool>,
    /// The condition under which it needs the baton, if it does so only at times.
    pub baton_when: Option<Condition>,
}

/// What a button shows beside its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonLabel {
    Name,
    IconOnly,
    /// Its name, and then the sides whose move it is.
    WithAwaitedSides,
}

/// A window with a line for each piece of a kind.
#[derive(Debug)]
pub struct SheetWindow {
    pub name: Text,
    pub kind: String,
    pub by: Vec<String>,
    pub when: Option<Condition>,
    pub line: IndexMap<Lang, Line>,
}

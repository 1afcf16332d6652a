//! What happened between one picture of a game and the next.

use std::rc::Rc;

use liege_rules::{GameData, Side, Text, say};
use liege_vassal::save::Fate;

use super::chat::Line;
use crate::deeds::{Actor, Deed, Roll};
use crate::diff::pair;
use crate::position::{Piece, Position};
use crate::wording::joined;

/// One step of a log, or the start of a file.
#[derive(Default)]
pub struct Frame {
    /// The step's number in its log.
    pub step: Option<usize>,
    pub fate: Fate,
    /// The turn that the game is in after it.
    pub turn: Option<Rc<TurnName>>,
    pub lines: Vec<Line>,
    pub changes: Vec<Change>,
    /// Who made it, unless it shows nothing.
    pub actor: Option<Actor>,
    /// The name of the action that it ran, if the viewer may know it.
    pub action: Option<Text>,
    /// Its dice and what they showed, if it rolled any.
    pub dice: Option<Text>,
    pub is_scripted: bool,
    /// Whether its action could tell what a player meant to do in secret, since it changed nothing in sight.
    pub is_private: bool,
    /// Whether a piece that comes or goes in it may only have been shown or hidden.
    pub hides_or_shows: bool,
}

#[derive(PartialEq)]
pub struct TurnName {
    pub whole: Text,
    /// The name without its quickest level, such as the phase.
    pub period: Text,
}

/// A piece before and after. It is `None` where it is not there, or is on no map.
#[derive(Clone)]
pub struct Change {
    pub before: Option<Rc<Piece>>,
    pub after: Option<Rc<Piece>>,
}

impl Change {
    pub fn new(pieces: [Option<Rc<Piece>>; 2]) -> Option<Self> {
        let [before, after] = pieces.map(|piece| piece.filter(|it| it.map.is_some()));
        (before != after).then_some(Self { before, after })
    }

    /// The changes from one position to another that no log joins.
    pub fn between([old, new]: [&Position; 2]) -> Vec<Self> {
        let pieces = pair(old, new);
        let kept = pieces
            .kept
            .into_iter()
            .map(|(old, new)| [Some(old), Some(new)]);
        let removed = pieces.removed.into_iter().map(|old| [Some(old), None]);
        let added = pieces.added.into_iter().map(|new| [None, Some(new)]);
        let own = |piece: Option<&Piece>| Some(Rc::new(piece?.clone().with_own_values()));
        let all = kept.chain(removed).chain(added);
        all.filter_map(|pair| Self::new(pair.map(own))).collect()
    }
}

impl Frame {
    /// The frame with what the audit learnt of its step. `replayed` are the lines of its scripts.
    pub fn with_deed(mut self, deed: &Deed, replayed: &[Text], data: Option<&GameData>) -> Self {
        self.lines.iter_mut().for_each(|it| it.translate(replayed));
        self.dice = self.dice_of(&deed.rolls, data);
        let shows_nothing = self.lines.is_empty() && self.changes.is_empty() && self.dice.is_none();
        self.actor = deed.actor.clone().filter(|_| !shows_nothing);
        let action = deed
            .action
            .as_ref()
            .filter(|_| !self.is_private || self.dice.is_some());
        self.action = action.map(|it| it.name.clone());
        self
    }

    pub fn side(&self) -> Option<&Side> {
        self.actor.as_ref()?.side()
    }

    /// The chat's words for the rolls, unless a script's records give them.
    fn dice_of(&self, rolls: &[Roll], data: Option<&GameData>) -> Option<Text> {
        let is_secret = rolls.iter().any(|it| it.is_secret);
        if rolls.is_empty() || is_secret && self.lines.is_empty() {
            return None;
        }
        if is_secret || !self.is_scripted && !self.lines.is_empty() {
            return Some(joined(self.lines.iter().map(|it| it.text.clone()), " "));
        }
        let alike = rolls.chunk_by(|a, b| a.name == b.name).map(|rolls| {
            let table = data.and_then(|data| data.tables.get(&rolls[0].name));
            let written = || {
                rolls[0]
                    .name
                    .trim_start_matches("pool-")
                    .replace("open-", "")
                    .into()
            };
            let results = Vec::from_iter(rolls.iter().map(|roll| match &*roll.shown {
                "" => Vec::from_iter(roll.results.iter().map(i64::to_string)).join(", "),
                shown => shown.to_owned(),
            }));
            let (name, results) = (
                table.map_or_else(written, |it| it.name.clone()),
                results.join(", "),
            );
            say!("{name}: {results}", "{name}: {results}", name = name)
        });
        Some(joined(alike, " · "))
    }
}

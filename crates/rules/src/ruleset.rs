//! The games that have rules built in.

use crate::audit::Audit;
use crate::books::Bookkeeping;
use crate::{
    Finding, GameData, State, Text, combate, confrontation, corlud, go, house, poniente, skirmish,
};

/// What a rule asks for, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulePage {
    /// The id that its findings carry.
    pub id: &'static str,
    /// The rule in one sentence.
    pub summary: Text,
    /// How it is applied, with an example.
    pub explanation: Text,
}

/// The rules about change that follow a game from its first known state.
pub(crate) type Audits<'d> = Vec<Box<dyn Audit + 'd>>;

/// The rules about a state, with the game's figures read once for any number of states.
pub(crate) type Judge<'d> = Box<dyn Fn(&State) -> Vec<Finding> + 'd>;

/// The rules of one game.
#[derive(Debug)]
pub struct Ruleset {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
    pub(crate) check_data: fn(&GameData) -> Vec<Finding>,
    pub(crate) judge: fn(&GameData) -> Judge<'_>,
    pub(crate) audit: for<'d> fn(&'d GameData, &State) -> Audits<'d>,
    pub(crate) books: Bookkeeping,
    pub(crate) pages: fn() -> Vec<RulePage>,
}

impl Ruleset {
    /// Every built-in ruleset.
    pub const ALL: &[Self] = &[
        corlud::RULESET,
        poniente::RULESET,
        combate::RULESET,
        go::RULESET,
        skirmish::RULESET,
        confrontation::RULESET,
    ];

    /// No rules but those that the module declares, which every other ruleset applies too.
    pub const HOUSE: &Self = &house::RULESET;

    /// The ruleset with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL
            .iter()
            .chain([Self::HOUSE])
            .find(|ruleset| ruleset.name == name)
    }

    /// Its name, which is also the first part of its rules' ids.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Goes up whenever the same game would be judged differently.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// A page for each of its rules.
    pub fn pages(&self) -> Vec<RulePage> {
        (self.pages)()
    }

    /// What is wrong with the game's figures. Each finding has a [`Cell`](crate::Cell).
    pub fn check_data(&self, data: &GameData) -> Vec<Finding> {
        (self.check_data)(data)
    }

    /// The rules that `state` breaks.
    pub fn judge(&self, data: &GameData, state: &State) -> Vec<Finding> {
        self.judge_of(data)(state)
    }

    pub(crate) fn judge_of<'d>(&self, data: &'d GameData) -> Judge<'d> {
        let (own, house) = ((self.judge)(data), house::judge(data));
        Box::new(move |state| [own(state), house(state)].concat())
    }
}

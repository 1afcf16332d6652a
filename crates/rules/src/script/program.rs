//! A game's scripts, parsed and ready to run.

use super::ast::{Body, Condition, Scalar};
use super::{ActionSource, Library, RunError, ScriptError, state_access};
use crate::{GameData, Lang, Piece, Record, State, Text};

/// The source of what a script cannot work out: dice, cards and the player's answers.
pub trait Host {
    /// The face of a die with this many sides, from 1.
    fn die(&mut self, sides: u32) -> u32;

    /// The number that the player types, or `None` if they cancel.
    fn answer(&mut self, question: &Text) -> Option<i32>;

    /// The card that is drawn from these, or `None` if there is none. A die picks it by default.
    fn card(&mut self, _deck: &str, cards: &[&Piece]) -> Option<Piece> {
        let sides = u32::try_from(cards.len()).ok().filter(|&sides| sides > 0)?;
        let card = cards.get((self.die(sides) as usize).checked_sub(1)?)?;
        Some((*card).clone())
    }

    /// The serial of a piece that is placed, given the one that its seat would give next.
    fn serial(&mut self, next: String) -> String {
        next
    }

    /// Gives a piece that was just sent to a place its pixels, which the game's data does not hold.
    fn locate(&mut self, _piece: &mut Piece) {}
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
    /// The values in those messages that a player could not read, each with its message's index.
    pub slips: Vec<(usize, Slip)>,
    /// The most members that one `for` went through.
    pub longest_loop: usize,
}

/// A value in a chat line that a player could not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    /// This id or serial stands where a name should.
    Id(String),
    /// The value is `none`, or a row with no name.
    NoName,
}

/// A game's scripts, ready to run.
#[derive(Debug)]
pub struct Program<'d> {
    pub(crate) data: &'d GameData,
    pub(crate) library: Library,
    pub(crate) actions: Vec<Action<'d>>,
}

/// A menu entry or a button, parsed.
#[derive(Debug)]
pub(crate) struct Action<'d> {
    pub source: &'d ActionSource,
    pub body: Body,
    pub when: Option<Condition>,
}

impl<'d> Program<'d> {
    /// Checks the scripts in `data`.
    pub fn new(data: &'d GameData) -> Result<Self, RunError> {
        // Some errors leave a definition usable, and an action that needs a broken one fails below.
        let (library, errors) = Library::parse(data, &data.scripts.library);
        let invalid = |own: Vec<ScriptError>| {
            let mut all = own.iter().chain(errors.iter().map(|(_, error)| error));
            let first = all.next().map_or("", |error| error.message.get(Lang::En));
            RunError::Invalid(first.to_owned())
        };
        let actions = data.scripts.actions.iter().map(|source| {
            let when = source.when.as_ref();
            let when = when.map(|text| library.condition(data, source, text));
            Ok(Action {
                source,
                body: library.action(data, source).map_err(invalid)?,
                when: when.transpose().map_err(invalid)?,
            })
        });
        Ok(Self {
            data,
            actions: actions.collect::<Result<_, _>>()?,
            library,
        })
    }

    /// The action that a call means.
    pub(crate) fn action(&self, call: Call<'_>, state: &State) -> Result<&Action<'d>, RunError> {
        let kind = state_access::find(state, call.piece).and_then(|piece| piece.kind());
        let is_meant =
            |it: &&Action<'_>| it.source.id == call.action && it.source.kind.as_deref() == kind;
        let action = self.actions.iter().find(is_meant);
        action.ok_or_else(|| RunError::NoSuchAction(call.action.to_owned()))
    }
}

impl Call<'_> {
    /// The first variables of its script: `this` and `choice`.
    pub(crate) fn variables(&self) -> [Scalar; 2] {
        [self.piece, self.choice].map(|word| Scalar::Word(word.into()))
    }
}

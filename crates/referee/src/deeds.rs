//! What the players did in each step of a log, undone or not: who acted, what they rolled, what they
//! saw and where they sat.

mod actor;
mod dice_counter;
mod rolls;

use std::rc::Rc;

use liege_rules::script::ActionSource;
use liege_rules::{GameData, Record, Side, Text};
use liege_vassal::game::{Exposure, History, Player, SeatChange, Step};
use liege_vassal::save::Fate;

pub(crate) use actor::{Actor, Seat};
pub(crate) use dice_counter::DiceCounter;

use crate::loaded_module::LoadedModule;
use crate::records::StepRecords;
pub(crate) use rolls::Roll;
use rolls::RollReader;

/// How many characters of a step's chat a finding quotes.
const MAX_QUOTE_LENGTH: usize = 160;

/// One step of a log.
pub(crate) struct Deed {
    pub number: usize,
    pub fate: Fate,
    pub fingerprint: u64,
    /// Whether no earlier file had the step.
    pub is_new: bool,
    pub actor: Option<Actor>,
    /// The players after the step.
    pub players: Rc<[Player]>,
    pub seats: Vec<SeatChange>,
    /// The side whose seat its player was in, if the roster gives them another. Before 3.7.7,
    /// Vassal does not log a change of seats.
    pub unlisted_seat: Option<Side>,
    pub rolls: Vec<Roll>,
    pub exposure: Exposure,
    /// The action that it ran, unless that is secret.
    pub action: Option<Action>,
    /// Whether the viewer may not know its action and its dice.
    pub is_secret: bool,
    /// Whether it changed the game or rolled dice, and is not just talk or a change of seats.
    pub is_play: bool,
    pub has_move: bool,
    /// The start of its chat, if it rolled dice or was undone.
    pub quote: String,
}

/// The action with which a step's records begin.
#[derive(PartialEq)]
pub(crate) struct Action {
    pub name: Text,
    /// The serial of its piece. Empty for a button.
    piece: String,
}

/// Reads the steps of one log as they are played.
pub(crate) struct DeedReader<'m> {
    data: Option<&'m GameData>,
    rolls: RollReader<'m>,
    deeds: Vec<Deed>,
}

impl<'m> DeedReader<'m> {
    pub fn new(loaded: Option<&'m LoadedModule>) -> Self {
        Self {
            data: loaded.and_then(LoadedModule::game_data),
            rolls: RollReader::new(loaded),
            deeds: Vec::new(),
        }
    }

    /// Reads `step`, which `history` must have just played.
    pub fn read(&mut self, step: &Step, records: &StepRecords, history: &History<'_>) {
        let players = match self.deeds.last() {
            Some(last) if step.seats.is_empty() => Rc::clone(&last.players),
            _ => history.game().players().into(),
        };
        let action = records.all.iter().find(|it| it.what == "action");
        let is_secret = is_secret(step, records, action);
        let rolls = (self.rolls).read(step, history.game(), &records.all, is_secret);
        let is_quoted = !rolls.is_empty() || matches!(step.fate, Fate::Undone { .. });
        let has_changes = step.withheld || !(step.pieces.is_empty() && step.properties.is_empty());
        let actor = Actor::named_in(step, action, &rolls, &players, self.data);
        let recorded_side = action.and_then(|it| it.get("side"));
        let unlisted_seat =
            (recorded_side.map(|it| Seat::side_called(it, self.data))).filter(|it| {
                actor
                    .as_ref()
                    .and_then(Actor::side)
                    .is_some_and(|own| own != it)
            });
        self.deeds.push(Deed {
            number: step.number,
            fate: step.fate,
            fingerprint: step.fingerprint,
            is_new: true,
            actor,
            unlisted_seat,
            players,
            seats: step.seats.clone(),
            exposure: step.exposure.clone(),
            action: action.filter(|_| !is_secret).and_then(|it| self.action(it)),
            is_secret,
            is_play: step.seats.is_empty() && (has_changes || !rolls.is_empty()),
            has_move: step.has_move,
            quote: match is_quoted {
                true => quote(&step.chat),
                false => String::new(),
            },
            rolls,
        });
    }

    /// The steps, in order. `is_repeat` is asked of each in turn whether an earlier file had it.
    pub fn finish(mut self, mut is_repeat: impl FnMut(&Deed) -> bool) -> Vec<Deed> {
        for deed in &mut self.deeds {
            deed.is_new = !is_repeat(deed);
        }
        if let Some(actor) = self.sole_actor() {
            let unnamed = self.deeds.iter_mut();
            for deed in unnamed.filter(|it| it.is_new && it.actor.is_none()) {
                deed.actor = Some(actor.clone());
            }
        }
        self.deeds
    }

    /// The one player whom the new steps name, if they name no other and show no stranger's move. An
    /// undo repeats the names in the step that it takes back, so it says nothing.
    fn sole_actor(&self) -> Option<Actor> {
        let new = || {
            let deeds = self.deeds.iter();
            deeds.filter(|it| it.is_new && it.fate != Fate::Undoes)
        };
        let first = new().find_map(|deed| deed.actor.as_ref())?;
        let is_own = |deed: &Deed| deed.actor.as_ref().map_or(!deed.has_move, |it| it == first);
        new().all(is_own).then(|| Actor {
            is_inferred: true,
            ..first.clone()
        })
    }

    fn action(&self, record: &Record) -> Option<Action> {
        let id = record.get("id")?;
        let source = self.data?.scripts.actions.iter().find(|it| it.id == id)?;
        Some(Action {
            name: action_name(source),
            piece: record.get("piece").unwrap_or_default().to_owned(),
        })
    }
}

/// Whether a step's action and dice could give away a secret. Those of a step that only reads hidden
/// pieces aloud and removes them cannot, unless it is run from a hidden piece.
fn is_secret(step: &Step, records: &StepRecords, action: Option<&Record>) -> bool {
    let is_button = action.is_some_and(|it| it.get("piece").is_none());
    let is_reading =
        !step.keeps_hidden && !step.chat.is_empty() && (is_button || !records.names_hidden);
    !records.all.is_empty() && records.are_secret() && !is_reading
}

/// An action's name, or its id in a module of the first release, which does not keep the name.
pub(crate) fn action_name(action: &ActionSource) -> Text {
    match action.name == Text::default() {
        true => action.id.as_str().into(),
        false => action.name.clone(),
    }
}

/// The start of some chat lines, as plain text.
fn quote(chat: &[String]) -> String {
    let plain = chat.iter().take(MAX_QUOTE_LENGTH).map(|line| {
        let line = format!("<html>{line}");
        let line = liege_vassal::plain_text(&line);
        line.trim_matches(['*', ' ']).to_owned()
    });
    let all = plain.collect::<Vec<_>>().join(" / ");
    match all.char_indices().nth(MAX_QUOTE_LENGTH) {
        Some((end, _)) => format!("{}…", &all[..end]),
        None => all,
    }
}

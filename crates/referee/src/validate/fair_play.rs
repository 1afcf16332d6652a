//! The rules of fair play, which hold for any module: `undos`, `seats` and `ownership`.
//!
//! Whether a player wronged another depends on there being another, which a later file may be the first
//! to show. So findings are made as the steps come, and [`FairPlay::finish`] has the last word on them.

mod blame;
mod ownership;
mod repeats;
mod seats;
mod shared_actions;
mod undos;

use std::collections::VecDeque;

use liege_rules::auditor::{Auditor, Update};
use liege_rules::{Finding, GameData, State, Turn, say};
use liege_vassal::game::{Player, View};

use super::state_history::StateHash;
use crate::deeds::{Deed, DeedReader, DiceCounter};
use crate::dice::DiceTally;
use crate::loaded_module::LoadedModule;
use blame::Blame;
use ownership::Ownership;
use repeats::KnownSteps;
use seats::Seating;

/// The rules that name the player at fault, and never just a piece's side.
const RULES: [&str; 6] = [
    ownership::RULE,
    seats::BLANK,
    seats::CHANGE,
    undos::DRAW,
    undos::REVEAL,
    undos::ROLL,
];

/// What the files of a game have shown of its players.
#[derive(Default)]
pub(super) struct FairPlay {
    known_steps: KnownSteps,
    seating: Seating,
    blame: Blame,
    dice: DiceCounter,
    /// Whether a note has said that some undone steps could not be read.
    has_unread_undo: bool,
}

impl FairPlay {
    /// Each player's dice so far.
    pub fn dice(&self) -> DiceTally {
        self.dice.tally()
    }

    /// Puts each of a game's findings down to the right side. If only one person plays, it also
    /// replaces those about playing for other sides by one warning.
    pub fn finish(self, findings: &mut Vec<Finding>) {
        let others = findings.iter_mut().filter(|it| !RULES.contains(&&*it.rule));
        others.for_each(|it| self.blame.correct(it));
        if self.seating.is_shared() {
            return;
        }
        let is_excused = |it: &mut Finding| it.rule == ownership::RULE || it.rule == seats::CHANGE;
        let excused: Vec<_> = findings.extract_if(.., is_excused).collect();
        findings.extend(hot_seat(&excused));
    }
}

/// The warning that stands for all of a lone player's, if there are any. Friends who share a computer
/// look just like a player who cheats in the first log of a game by email.
fn hot_seat(excused: &[Finding]) -> Option<Finding> {
    let (first, count) = (excused.first()?, excused.len());
    let message = say!(
        "The only player with a seat also plays for other sides. Times: {count}. The first: {first}.",
        "El único jugador con asiento juega también por otros bandos. Veces: {count}. La primera: {first}.",
        first = first.message
    );
    let mut warning = Finding::warning("game/hot-seat", message);
    (warning.file, warning.step) = (first.file.clone(), first.step);
    (warning.turn, warning.side) = (first.turn.clone(), first.side.clone());
    Some(warning.hint(say!(
        "to play every side, take a solitaire or a referee's seat, or waive this; to see each time, give your own side with --side",
        "para llevar todos los bandos, ocupa un asiento de solitario o de árbitro, o dispensa este aviso; para ver cada vez, indica tu bando con --side"
    )))
}

/// What was read of one file.
pub(super) struct LogDeeds<'a> {
    pub reader: DeedReader<'a>,
    /// The players at its start.
    pub players: Vec<Player>,
    pub view: &'a View,
}

/// Follows the players through one file, beside its audit.
pub(super) struct FileWatch<'m> {
    loaded: &'m LoadedModule,
    data: &'m GameData,
    file: Option<String>,
    deeds: Vec<Deed>,
    /// The findings about steps that the audit has not reached, in order.
    waiting: VecDeque<Finding>,
    ownership: Ownership<'m>,
}

impl<'m> FileWatch<'m> {
    pub fn new(loaded: &'m LoadedModule, data: &'m GameData, file: Option<String>) -> Self {
        Self {
            loaded,
            data,
            file,
            deeds: Vec::new(),
            waiting: VecDeque::new(),
            ownership: Ownership::new(loaded),
        }
    }

    /// Judges the file's undos and seats, and counts its dice. `state_before` gives the state before a
    /// step. A new version of the module may have renamed the sides.
    pub fn begin(
        &mut self,
        game: &mut FairPlay,
        log: LogDeeds<'_>,
        is_new_version: bool,
        state_before: impl Fn(usize) -> StateHash,
    ) {
        let mut comparison = game.known_steps.compare();
        self.deeds = (log.reader).finish(|it| comparison.is_repeat(it, state_before(it.number)));
        game.dice.count(&self.deeds);
        if is_new_version {
            game.seating.forget_sides();
        }
        let data = self.loaded.game_data();
        let mut found = (game.seating).follow(&log.players, &self.deeds, data);
        game.seating.note_viewer(log.view, data);
        found.extend(undos::findings(&self.deeds, data));
        if data.is_none() && !game.has_unread_undo {
            let note = undos::unread(&self.deeds);
            game.has_unread_undo = note.is_some();
            found.extend(note);
        }
        found.sort_by_key(|finding| finding.step);
        self.waiting = found.into();
    }

    /// The findings about the steps before `step`, or about all that are left. `state` is the game then.
    pub fn reach(&mut self, step: Option<usize>, state: &State) -> Vec<Finding> {
        let is_due = |it: &Finding| step.is_none() || it.step < step;
        let due = self.waiting.drain(..self.waiting.partition_point(is_due));
        let dated = due.map(|mut finding| {
            finding.turn = Turn::of(self.data, state);
            finding
        });
        dated.collect()
    }

    /// Gives a step to the auditor, with the side that made it, and returns the findings about other
    /// sides' pieces that can no longer be put right.
    pub fn step(
        &mut self,
        game: &mut FairPlay,
        auditor: &mut Auditor<'_>,
        mut update: Update,
    ) -> Vec<Finding> {
        let Some(deed) = self.deeds.get(update.number.wrapping_sub(1)) else {
            auditor.step(update);
            return Vec::new();
        };
        let side = deed.actor.as_ref().and_then(|actor| actor.side());
        update.side = update.side.or(side.map(|side| side.id.clone()));
        let context = ownership::Context {
            deed,
            turn: Turn::of(self.data, auditor.state()),
            is_free: auditor.is_free(),
            is_secret: update.is_secret,
            shifts: match deed.has_move {
                true => ownership::shifts(auditor.state(), &update),
                false => Vec::new(),
            },
        };
        let mut found = Vec::new();
        auditor.step_showing(update, |step| {
            let owners = self.ownership.owners_changed_by_hand(step);
            (game.blame).note_step(self.file.as_ref(), deed, step.is_new_turn, owners);
            found = self.ownership.step(step, &context);
        });
        game.blame.note_trespasses(self.file.as_ref(), found)
    }

    /// The findings that are left at the end of the file, and its steps.
    pub fn finish(mut self, game: &mut FairPlay, state: &State) -> (Vec<Finding>, Vec<Deed>) {
        let open = self.ownership.flush();
        let mut found = game.blame.note_trespasses(self.file.as_ref(), open);
        found.extend(self.reach(None, state));
        (found, self.deeds)
    }
}

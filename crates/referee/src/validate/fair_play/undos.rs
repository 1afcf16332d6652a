//! Finds the undone steps that gave something away: a roll, a card or a secret.

use liege_rules::{Finding, GameData, Text, say};
use liege_vassal::save::{Fate, RosterEntry};

use crate::deeds::{Actor, Deed, Seat};

pub(super) const ROLL: &str = "game/undone-roll";
pub(super) const DRAW: &str = "game/undone-draw";
pub(super) const REVEAL: &str = "game/undone-reveal";
/// How many steps after an undo are searched for the second try.
const MAX_REACH: usize = 1000;
/// How many of a step's rolls a finding lists.
const MAX_ROLLS_SHOWN: usize = 6;

/// A step, and the undo that took it back.
struct Undone<'d> {
    deed: &'d Deed,
    undo: &'d Deed,
    /// The steps after the undo.
    later: &'d [Deed],
}

/// The steps whose undo is in no earlier file.
fn undone(deeds: &[Deed]) -> impl Iterator<Item = Undone<'_>> {
    deeds.iter().filter_map(|deed| {
        let Fate::Undone { by } = deed.fate else {
            return None;
        };
        let (undo, later) = deeds.get(by.checked_sub(1)?..)?.split_first()?;
        undo.is_new.then_some(Undone { deed, undo, later })
    })
}

pub(super) fn findings(deeds: &[Deed], data: Option<&GameData>) -> Vec<Finding> {
    let steps = undone(deeds).filter(|it| !it.is_solitaire());
    let found = steps.flat_map(|it| {
        let all = [it.roll(), it.draw(), it.reveal(data)].into_iter();
        all.flatten().map(move |finding| it.mark(finding))
    });
    found.collect()
}

/// A note if a step that reported something was undone, and may have rolled dice in a way that only the
/// module knows.
pub(super) fn unread(deeds: &[Deed]) -> Option<Finding> {
    let is_unread = |it: &&Deed| it.rolls.is_empty() && !it.has_move && !it.quote.is_empty();
    let first = undone(deeds).map(|it| it.deed).find(is_unread)?;
    let quote = &first.quote;
    let mut note = Finding::note(
        "game/unread-undo",
        say!(
            "This step was undone, and Liege cannot tell whether it, or a later one like it, rolled dice in an expression or in Java code: “{quote}”.",
            "Este paso se deshizo, y Liege no puede saber si en él, o en otro igual que le siga, se tiraron dados con una expresión o con código Java: «{quote}».",
        ),
    );
    note.step = Some(first.number);
    Some(note)
}

impl Undone<'_> {
    /// Whether the step is that of a player who plays every side, with nobody else in the game.
    fn is_solitaire(&self) -> bool {
        let is_free = |actor: &Actor| matches!(actor.seat, Seat::Free(_));
        self.deed.players.len() == 1 && self.deed.actor.as_ref().is_some_and(is_free)
    }

    fn who(&self) -> Text {
        let actor = self.deed.actor.as_ref();
        actor.map_or_else(|| say!("someone", "alguien"), Actor::title)
    }

    /// The words that name the step's action, if it has one that is no secret.
    fn action(&self) -> Text {
        let words = |name: &Text| say!(" in “{name}”", " en «{name}»", name = name);
        let action = self.deed.action.as_ref();
        action.map(|it| words(&it.name)).unwrap_or_default()
    }

    fn mark(&self, mut finding: Finding) -> Finding {
        finding.step = Some(self.deed.number);
        finding.hint = Some(say!(
            "if it was a slip that everyone accepts, waive it",
            "si fue un descuido que todos aceptan, dispensadlo"
        ));
        match self.deed.actor.as_ref().filter(|it| self.was_undone_by(it)) {
            Some(actor) => actor.answers_for(finding),
            None => finding,
        }
    }

    /// Whether the step's own player took it back. Whoever steps through a log can undo it too, so that
    /// is in doubt if an earlier file let the step stand, or if another player is the next to play.
    fn was_undone_by(&self, actor: &Actor) -> bool {
        let later = self.later.iter().take(MAX_REACH);
        let mut later = later.filter(|it| it.is_play && it.fate != Fate::Undoes);
        let next = later.find_map(|it| it.actor.as_ref());
        self.deed.is_new && next.is_none_or(|it| (&it.name, &it.seat) == (&actor.name, &actor.seat))
    }

    fn roll(&self) -> Option<Finding> {
        let first = self.deed.rolls.first()?;
        let is_same = |other: &&Deed| match (&self.deed.action, self.deed.is_secret) {
            (Some(_), _) => other.action == self.deed.action,
            // The names of secret dice would say which later step is of the same kind.
            (None, true) => {
                other.is_secret && other.actor == self.deed.actor && !other.quote.is_empty()
            }
            (None, false) => !other.is_secret && other.rolls.iter().any(|it| it.name == first.name),
        };
        let later = self.later.iter().take(MAX_REACH);
        let mut later = later.filter(|it| !it.rolls.is_empty() && it.fate != Fate::Repeated);
        let sequel = match later.find(is_same) {
            Some(again) => {
                let step = again.number;
                say!(
                    "the next such roll, at step {step}, gave {result}",
                    "la siguiente tirada igual, en el paso {step}, dio {result}",
                    result = result(again)
                )
            }
            None => say!(
                "this log shows no second try",
                "este registro no muestra otro intento"
            ),
        };
        let undo = self.undo.number;
        let message = say!(
            "{who} rolled {result}{action}, and step {undo} undid it; {sequel}",
            "{who} sacó {result}{action}, y el paso {undo} lo deshizo; {sequel}",
            who = self.who(),
            result = result(self.deed),
            action = self.action(),
            sequel = sequel
        );
        Some(Finding::warning(ROLL, message))
    }

    fn draw(&self) -> Option<Finding> {
        let cards = match self.deed.exposure.cards {
            0 => return None,
            1 => say!("a card", "una carta"),
            count => say!("{count} cards", "{count} cartas"),
        };
        let undo = self.undo.number;
        let message = say!(
            "{who} drew {cards}{action}, and step {undo} undid the draw",
            "{who} robó {cards}{action}, y el paso {undo} deshizo el robo",
            who = self.who(),
            cards = cards,
            action = self.action()
        );
        Some(Finding::warning(DRAW, message))
    }

    /// A finding if the step showed its own player something. Showing one's own secret is no fault, so
    /// a step whose player is not known must have shown something to every side.
    fn reveal(&self, data: Option<&GameData>) -> Option<Finding> {
        let told = &self.deed.exposure.sides;
        let seat = self.deed.actor.as_ref().map(|actor| &actor.seat);
        let has_learnt = match seat {
            Some(Seat::Side(own)) => told.iter().any(|it| Seat::side_called(it, data) == *own),
            Some(Seat::Free(_)) => false,
            // Without sides, the log does not say whose secret it was.
            _ => {
                let seated = self.deed.players.iter().filter(|it| !it.is_observer());
                let mut seated = seated.peekable();
                seated.peek().is_some()
                    && told.contains(RosterEntry::OBSERVER)
                    && (seat == Some(&Seat::Observer) || seated.all(|it| told.contains(&it.side)))
            }
        };
        let undo = self.undo.number;
        let message = say!(
            "{who} was shown something secret{action}, and step {undo} undid the step that showed it",
            "{who} vio algo secreto{action}, y el paso {undo} deshizo el paso que lo mostraba",
            who = self.who(),
            action = self.action()
        );
        has_learnt.then(|| Finding::warning(REVEAL, message))
    }
}

/// What a step's dice gave. If its records are secret or say nothing, the chat is all that can be told.
fn result(deed: &Deed) -> Text {
    let is_told = deed
        .rolls
        .iter()
        .all(|it| !it.is_secret && !it.shown.is_empty());
    let quote = &deed.quote;
    if is_told {
        let shown = deed.rolls.iter().map(|roll| roll.shown.as_str());
        let shown = Vec::from_iter(shown.take(MAX_ROLLS_SHOWN)).join(", ");
        let more = deed.rolls.len() > MAX_ROLLS_SHOWN;
        format!("{shown}{}", if more { "…" } else { "" }).into()
    } else if quote.is_empty() {
        say!("a secret result", "un resultado secreto")
    } else {
        say!("“{quote}”", "«{quote}»")
    }
}

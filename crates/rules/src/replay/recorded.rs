//! Deals a step's recorded dice, cards, answers and serials to its scripts again.

use std::collections::VecDeque;

use super::PlayedStep;
use crate::script::{Call, Host, SERIAL};
use crate::{Piece, Record, Text};

/// A [`Host`] that reads a step's records. If a script asks for more than they hold, its own records
/// will differ from them.
pub struct Recorded<'a> {
    step: &'a PlayedStep<'a>,
    faces: VecDeque<&'a str>,
    answers: VecDeque<&'a Record>,
    places: VecDeque<&'a Record>,
    draws: VecDeque<&'a Record>,
    /// The first face that its die does not have, and that die's sides.
    pub impossible: Option<(&'a str, u32)>,
}

/// Whether this is the built-in record `what`. A script's own record may have the same name.
fn is_built_in(record: &Record, what: &str, keys: &[&str]) -> bool {
    record.what == what && record.values.keys().eq(keys)
}

/// The call that an `action` record stands for, and how many records its player had seen. `None` for
/// any other record, and for that of a module which does not record what a replay needs.
pub fn call(record: &Record) -> Option<(Call<'_>, u32)> {
    let value = |key| record.get(key).unwrap_or_default();
    let call = Call {
        action: value("id"),
        piece: value("piece"),
        choice: value("choice"),
        player: value("side"),
    };
    let seen = record.get("seen").filter(|_| record.what == "action")?;
    Some((call, seen.parse().ok()?))
}

/// Whether a script stopped to ask its player something.
pub fn has_prompt(records: &[Record]) -> bool {
    records.iter().any(|it| is_built_in(it, "ask", &["answer"]))
}

impl<'a> Recorded<'a> {
    pub fn new(step: &'a PlayedStep<'a>) -> Self {
        let all = |what: &'static str, keys: &'static [&'static str]| {
            let records = step.records.iter();
            records.filter(move |record| is_built_in(record, what, keys))
        };
        let rolls = all("roll", &["dice", "faces", "total"]).filter_map(|it| it.get("faces"));
        Self {
            step,
            faces: rolls.flat_map(|faces| faces.split(',')).collect(),
            answers: all("ask", &["answer"]).collect(),
            places: all("place", &["piece"]).collect(),
            draws: all("draw", &["piece", "card"]).collect(),
            impossible: None,
        }
    }
}

impl Host for Recorded<'_> {
    fn die(&mut self, sides: u32) -> u32 {
        // A middling face never makes an open roll go on.
        let middling = sides.div_ceil(2);
        let Some(written) = self.faces.pop_front() else {
            return middling;
        };
        let face = written.trim().parse().ok();
        face.filter(|face| (1..=sides).contains(face))
            .unwrap_or_else(|| {
                self.impossible.get_or_insert((written, sides));
                middling
            })
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        self.answers.pop_front()?.get("answer")?.parse().ok()
    }

    fn card(&mut self, _: &str, cards: &[&Piece]) -> Option<Piece> {
        let record = self.draws.pop_front();
        let Some((serial, row)) = record.and_then(|it| it.get("piece").zip(it.get("card"))) else {
            return cards.first().map(|&card| card.clone());
        };
        let change = self.step.change(serial);
        let before = change.and_then(|change| change.before.as_ref());
        let is_meant = |card: &&&Piece| match before {
            Some(before) => card.id == before.id,
            None => card.serial() == serial,
        };
        // A card that the viewer could not see in the deck is known only as it came out.
        let unseen = change.filter(|it| it.before.is_none() && self.step.withheld);
        let unseen = unseen.and_then(|change| change.after.as_ref());
        let card = cards.iter().find(is_meant).copied().or(unseen);
        let mut card = card.filter(|it| it.property("id") == Some(row))?.clone();
        card.properties.insert(SERIAL, serial);
        Some(card)
    }

    fn serial(&mut self, next: String) -> String {
        let recorded = self.places.pop_front().and_then(|it| it.get("piece"));
        recorded.map_or(next, str::to_owned)
    }

    fn locate(&mut self, piece: &mut Piece) {
        let change = self.step.change(piece.serial());
        let Some(actual) = change.and_then(|change| change.after.as_ref()) else {
            return;
        };
        piece.id.clone_from(&actual.id);
        if (&actual.map, &actual.location) == (&piece.map, &piece.location) {
            (piece.x, piece.y) = (actual.x, actual.y);
            piece.board.clone_from(&actual.board);
        }
    }
}

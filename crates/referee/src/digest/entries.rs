//! Sorts the steps of one turn into the digest's sections.

use std::collections::BTreeMap;

use liege_rules::{Lang, Text, Topic, say};
use liege_text::printable;
use liege_vassal::save::Fate;
use serde::Serialize;

use super::pieces::{NetChanges, Outcome};
use crate::timeline::{Frame, Line, LineKind, Spot, Spots};
use crate::wording::{Wording, joined};

/// The sections, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Heading {
    Messages,
    Events,
    Orders,
    Battles,
    Gains,
    Losses,
    Moves,
    Arrivals,
    Removals,
    Changes,
    Rolls,
    Undone,
}

#[derive(Serialize)]
pub struct Section {
    pub kind: Heading,
    pub heading: String,
    pub entries: Vec<Entry>,
}

#[derive(Serialize)]
pub struct Entry {
    pub text: String,
    /// The frame that shows it.
    frame: usize,
    spot: Option<Spot>,
}

/// The part of a frame that falls in one turn.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// The frame's number.
    pub number: usize,
    pub lines: &'a [Line],
    /// The frame, unless this part is only its later lines.
    pub frame: Option<&'a Frame>,
}

/// Puts steps into words.
pub struct Teller<'a> {
    pub wording: Wording<'a>,
    pub spots: Spots<'a>,
    /// Whether the game's scripts pick their own lines for the digest.
    pub has_headlines: bool,
    pub lang: Lang,
}

impl Heading {
    fn of(topic: Option<Topic>) -> Self {
        match topic {
            None | Some(Topic::News) => Self::Events,
            Some(Topic::Order) => Self::Orders,
            Some(Topic::Battle) => Self::Battles,
            Some(Topic::Gain) => Self::Gains,
            Some(Topic::Loss) => Self::Losses,
        }
    }

    fn name(self) -> Text {
        match self {
            Self::Messages => say!("Messages", "Mensajes"),
            Self::Events => say!("Events", "Sucesos"),
            Self::Orders => say!("Orders, and what came of them", "Órdenes y su resultado"),
            Self::Battles => say!("Battles", "Batallas"),
            Self::Gains => say!("Gains", "Ganancias"),
            Self::Losses => say!("Losses", "Pérdidas"),
            Self::Moves => say!("Moves", "Movimientos"),
            Self::Arrivals => say!("Arrivals", "Llegadas"),
            Self::Removals => say!("Removals", "Retiradas del mapa"),
            Self::Changes => say!("Changes", "Cambios"),
            Self::Rolls => say!("Rolls", "Tiradas"),
            Self::Undone => say!("Undone", "Deshecho"),
        }
    }
}

impl Teller<'_> {
    pub fn words(&self, text: &Text) -> String {
        printable(text.get(self.lang)).into_owned()
    }

    pub fn sections<'f>(&self, parts: impl Iterator<Item = Part<'f>>) -> Vec<Section> {
        let (mut sections, mut net) = (BTreeMap::<_, Vec<_>>::new(), NetChanges::default());
        let mut add = |heading, text: &Text, frame, spot| {
            let text = self.words(text);
            sections
                .entry(heading)
                .or_default()
                .push(Entry { text, frame, spot });
        };
        for Part {
            number,
            lines,
            frame,
        } in parts
        {
            if let Some(frame) = frame.filter(|it| it.fate != Fate::Stands) {
                if matches!(frame.fate, Fate::Undone { .. }) {
                    add(Heading::Undone, &self.undone(frame), number, None);
                }
                continue;
            }
            for line in lines {
                match line.kind {
                    LineKind::Player => add(Heading::Messages, &line.text, number, None),
                    LineKind::Script(topic) if topic.is_some() || !self.has_headlines => {
                        let spot = self.spots.in_line(line.text.get(self.lang), self.lang);
                        add(Heading::of(topic), &line.text, number, spot);
                    }
                    _ => {}
                }
            }
            let Some(frame) = frame else { continue };
            if let Some(dice) = &frame.dice {
                let who = frame.actor.as_ref().map(|it| it.title());
                let parts = [who, frame.action.clone(), Some(dice.clone())];
                add(
                    Heading::Rolls,
                    &joined(parts.into_iter().flatten(), " · "),
                    number,
                    None,
                );
            }
            match frame.is_scripted && self.has_headlines {
                true => net.forget(frame),
                false => net.add(number, frame),
            }
        }
        for told in net.tell(&self.wording) {
            let heading = match told.outcome {
                Outcome::Move => Heading::Moves,
                Outcome::Arrival => Heading::Arrivals,
                Outcome::Removal => Heading::Removals,
                Outcome::Change => Heading::Changes,
            };
            add(heading, &told.text, told.frame, told.spot);
        }
        let section = |(kind, entries): (Heading, _)| Section {
            kind,
            heading: self.words(&kind.name()),
            entries,
        };
        sections.into_iter().map(section).collect()
    }

    /// Says what a step had done before it was undone.
    fn undone(&self, frame: &Frame) -> Text {
        let mut net = NetChanges::default();
        net.add(0, frame);
        let mut deeds = Vec::from_iter(frame.action.iter().chain(&frame.dice).cloned());
        if deeds.is_empty() {
            deeds.extend(net.tell(&self.wording).into_iter().map(|it| it.text));
        }
        if deeds.is_empty() {
            deeds.extend(frame.lines.iter().map(|it| it.text.clone()));
        }
        let step = frame.step.unwrap_or_default();
        let parts = [say!("Step {step}", "Paso {step}")].into_iter();
        joined(
            parts
                .chain(frame.actor.as_ref().map(|it| it.title()))
                .chain(deeds),
            " · ",
        )
    }
}

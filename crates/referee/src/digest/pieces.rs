//! Sums up what several steps did to the pieces: where each went in the end, and what came and left.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;
use liege_rules::{FieldType, SIDES, Text, say};

use crate::change::Place;
use crate::position::Piece;
use crate::timeline::{Change, Frame, Spot};
use crate::wording::{Wording, joined, players_fields};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    Move,
    Arrival,
    Removal,
    Change,
}

/// One line about the pieces that fared alike.
pub struct Told {
    pub outcome: Outcome,
    pub text: Text,
    pub frame: usize,
    pub spot: Option<Spot>,
}

/// Each piece before the first of some steps, and after the last.
#[derive(Default)]
pub struct NetChanges {
    changes: Vec<NetChange>,
    /// The index of the change that a piece's next step goes on from, by its id.
    open: HashMap<String, usize>,
}

struct NetChange {
    ends: Change,
    /// The last frame in which the piece moved, or else the first in which it changed.
    frame: usize,
    /// Whether a script changed it, and so had its own say. Of its values, only its side is then told.
    is_scripted: bool,
    /// The piece as it was before its last step.
    last_seen: Option<Rc<Piece>>,
    may_be_hidden: bool,
}

fn place_of(piece: &Piece) -> (Option<&String>, String) {
    (piece.map.as_ref(), Place::of(piece).label())
}

impl NetChanges {
    pub fn add(&mut self, number: usize, frame: &Frame) {
        let is_scripted = frame.is_scripted;
        for change in &frame.changes {
            let known = change
                .before
                .as_ref()
                .and_then(|it| self.open.remove(&it.id));
            let known = known.filter(|&it| self.changes[it].is_scripted == is_scripted);
            let index = known.unwrap_or(self.changes.len());
            match self.changes.get_mut(index) {
                Some(net) => {
                    if net.ends.after.as_deref().map(place_of)
                        != change.after.as_deref().map(place_of)
                    {
                        net.frame = number;
                    }
                    net.last_seen = std::mem::replace(&mut net.ends.after, change.after.clone());
                    net.may_be_hidden |= frame.hides_or_shows;
                }
                None => self.changes.push(NetChange {
                    ends: change.clone(),
                    frame: number,
                    is_scripted,
                    last_seen: None,
                    may_be_hidden: frame.hides_or_shows,
                }),
            }
            let seen = change.after.iter().filter(|it| !it.concealed);
            self.open.extend(seen.map(|it| (it.id.clone(), index)));
        }
    }

    /// Passes over a frame that is told in another way.
    pub fn forget(&mut self, frame: &Frame) {
        for piece in frame.changes.iter().filter_map(|it| it.before.as_ref()) {
            self.open.remove(&piece.id);
        }
    }

    pub fn tell(&self, wording: &Wording<'_>) -> Vec<Told> {
        let mut alike = IndexMap::<_, (&NetChange, IndexMap<Text, usize>)>::new();
        for net in &self.changes {
            for (outcome, piece, what) in net.outcomes(wording) {
                let (_, names) = alike
                    .entry((outcome, what))
                    .or_insert((net, IndexMap::new()));
                *names.entry(wording.piece(piece)).or_default() += 1;
            }
        }
        let told = alike.into_iter().map(|((outcome, what), (net, names))| {
            let names = names.into_iter().map(|(name, count)| match count {
                1 => name,
                _ => say!("{count} × {name}", "{count} × {name}", name = name),
            });
            let piece = net.ends.after.as_ref().or(net.ends.before.as_ref());
            Told {
                outcome,
                text: joined([joined(names, ", "), what], ": "),
                frame: net.frame,
                spot: piece.and_then(|it| Spot::of_piece(it)),
            }
        });
        told.collect()
    }
}

impl NetChange {
    /// What became of the piece, in words that follow its name.
    fn outcomes(&self, wording: &Wording<'_>) -> Vec<(Outcome, &Piece, Text)> {
        let place = |piece: &Piece| wording.place(&Place::of(piece));
        let (before, after) = match (self.ends.before.as_deref(), self.ends.after.as_deref()) {
            (None, None) => {
                let passed = self.last_seen.as_deref().map(|piece| {
                    let what = say!(
                        "came, and left from {at}",
                        "llega, y se va de {at}",
                        at = place(piece)
                    );
                    (Outcome::Removal, piece, what)
                });
                return Vec::from_iter(passed);
            }
            (None, Some(piece)) => {
                let what = match self.may_be_hidden && !piece.concealed {
                    true => say!(
                        "comes to light at {at}",
                        "aparece en {at}",
                        at = place(piece)
                    ),
                    false => say!("at {at}", "en {at}", at = place(piece)),
                };
                return vec![(Outcome::Arrival, piece, what)];
            }
            (Some(piece), None) => {
                let what = match self.may_be_hidden {
                    true => say!(
                        "goes out of sight at {at}",
                        "se pierde de vista en {at}",
                        at = place(piece)
                    ),
                    false => say!("from {at}", "de {at}", at = place(piece)),
                };
                return vec![(Outcome::Removal, piece, what)];
            }
            (Some(before), Some(after)) => (before, after),
        };
        let named = if after.concealed { before } else { after };
        let mut outcomes = Vec::new();
        if place_of(before) != place_of(after) {
            let what = say!(
                "from {from} to {to}",
                "de {from} a {to}",
                from = place(before),
                to = place(after)
            );
            outcomes.push((Outcome::Move, named, what));
        }
        let changes = match (before.concealed, after.concealed) {
            (true, false) => vec![say!(
                "turned face up at {at}",
                "se descubre en {at}",
                at = place(after)
            )],
            (false, true) => vec![say!(
                "turned face down at {at}",
                "se oculta en {at}",
                at = place(after)
            )],
            _ => self.field_changes([before, after], wording),
        };
        outcomes
            .extend((!changes.is_empty()).then(|| (Outcome::Change, named, joined(changes, "; "))));
        outcomes
    }

    fn field_changes(&self, ends: [&Piece; 2], wording: &Wording<'_>) -> Vec<Text> {
        let fields = wording
            .kind_of(ends[1])
            .into_iter()
            .flat_map(players_fields);
        let told = fields.filter_map(|(id, field)| {
            let is_side = matches!(&field.holds, FieldType::OneOf(table) if table == SIDES);
            let is_owner = is_side && ["owner", "side"].contains(&id.as_str());
            let [was, now] = ends.map(|it| it.properties.get(id).map(String::as_str));
            (was != now && field.changes && (!self.is_scripted || is_owner)).then(|| {
                let [was, now] = [was, now].map(|value| match value {
                    None | Some("") => say!("none", "nada"),
                    _ => wording.value(&field.holds, value),
                });
                say!(
                    "{name} is now {now} (was {was})",
                    "{name} pasa de {was} a {now}",
                    name = field.name,
                    was = was,
                    now = now
                )
            })
        });
        told.collect()
    }
}

//! Keeps a finding from giving the victim as the side at fault.
//!
//! A rule about a piece blames the piece's side. That is wrong if another player had a hand in it, and a
//! guess if the log does not say who did.

use std::collections::HashMap;

use liege_rules::{Finding, Side, Turn};

use super::ownership::Trespass;
use crate::deeds::Deed;

/// A step in which a player handled another side's piece.
struct Wrong {
    step: Option<usize>,
    turn: Option<Turn>,
    culprit: Option<Side>,
    victim: Side,
}

/// What one file shows of who did what.
#[derive(Default)]
struct FileBlame {
    wrongs: Vec<Wrong>,
    /// The side that made each step, except those that move the turn on and so have everything judged.
    makers: HashMap<usize, String>,
    /// For each step by hand whose player is not known, the sides whose pieces it changed.
    unnamed: HashMap<usize, Vec<Side>>,
}

/// The same for each file, by its path.
#[derive(Default)]
pub(super) struct Blame(HashMap<Option<String>, FileBlame>);

impl Blame {
    /// Notes who made a step, which changed pieces of `owners` by hand.
    pub fn note_step(
        &mut self,
        file: Option<&String>,
        deed: &Deed,
        is_new_turn: bool,
        owners: Vec<Side>,
    ) {
        let file = self.0.entry(file.cloned()).or_default();
        match &deed.actor {
            _ if is_new_turn => {}
            Some(actor) => {
                (file.makers).extend(actor.side().map(|it| (deed.number, it.id.clone())))
            }
            None => file.unnamed.extend([(deed.number, owners)]),
        }
    }

    /// Notes who wronged whom, and returns the findings.
    pub fn note_trespasses(&mut self, file: Option<&String>, all: Vec<Trespass>) -> Vec<Finding> {
        let file = self.0.entry(file.cloned()).or_default();
        let noted = all.into_iter().map(|Trespass { finding, victim }| {
            file.wrongs.push(Wrong {
                step: finding.step,
                turn: finding.turn.clone(),
                culprit: finding.side.clone(),
                victim,
            });
            finding
        });
        noted.collect()
    }

    /// Gives a finding to the player whose step caused it, or to nobody if its side may be the victim.
    pub fn correct(&self, finding: &mut Finding) {
        let (Some(file), Some(side), Some(step)) =
            (self.0.get(&finding.file), &finding.side, finding.step)
        else {
            return;
        };
        if file.makers.get(&step) == Some(&side.id) {
            return;
        }
        let suffered = || file.wrongs.iter().filter(|it| it.victim.id == side.id);
        let is_earlier = |it: &Wrong| it.step < finding.step && it.turn == finding.turn;
        let is_unnamed = |owners: &Vec<Side>| owners.iter().any(|it| it.id == side.id);
        if let Some(wrong) = suffered().find(|it| it.step == finding.step) {
            finding.side = wrong.culprit.clone();
        } else if suffered().any(is_earlier) || file.unnamed.get(&step).is_some_and(is_unnamed) {
            finding.side = None;
        }
    }
}

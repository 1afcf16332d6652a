//! Collects the findings of a game's files, without repeating those that last from file to file.

use std::collections::HashMap;

use liege_rules::Finding;

use super::fair_play::FairPlay;
use crate::position::Position;
use crate::timeline::Timeline;

/// The findings so far, and the point that the audit has reached.
#[derive(Default)]
pub(super) struct Collector {
    pub findings: Vec<Finding>,
    /// The path of the latest file.
    pub file: Option<String>,
    /// The position at the end of that file.
    pub position: Position,
    /// The game up to there, if it is being drawn.
    pub timeline: Timeline,
    /// The ways in which the previous file did not match its module, each with its number of
    /// pieces.
    known_mismatches: HashMap<Finding, usize>,
    /// Findings that limit the verdict, such as "hidden things were not judged". Each is reported
    /// once, after the others.
    pub limitations: Vec<Finding>,
    /// What the players have been seen to do.
    pub fair_play: FairPlay,
}

impl Collector {
    /// Adds findings about the latest file.
    pub fn add(&mut self, found: impl IntoIterator<Item = Finding>) {
        for mut finding in found {
            finding.file = self.file.clone();
            self.findings.push(finding);
        }
    }

    /// Takes all the mismatches between a file and its module, and adds those that are new or that
    /// affect more pieces than before.
    pub fn add_mismatches(&mut self, found: Vec<Finding>, step: Option<usize>) {
        let known_mismatches = std::mem::take(&mut self.known_mismatches);
        for mut finding in found {
            // The key leaves out the pieces, since their ids and their order change between files.
            let mut key = finding.clone();
            let count = std::mem::take(&mut key.pieces).len();
            if known_mismatches
                .get(&key)
                .is_none_or(|&known| known < count)
            {
                finding.step = step;
                self.add([finding]);
            }
            self.known_mismatches.insert(key, count);
        }
    }

    pub fn add_limitation(&mut self, limitation: Finding) {
        if !self.limitations.contains(&limitation) {
            self.limitations.push(limitation);
        }
    }
}

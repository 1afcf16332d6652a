//! Collects the findings of a game's files, without repeating those that last from file to file.

use std::collections::HashMap;

use liege_rules::Finding;

use crate::position::Position;

/// Gathers findings.
#[derive(Default)]
pub(super) struct Collector {
    pub findings: Vec<Finding>,
    /// The latest file.
    pub file: Option<String>,
    /// Where it ends.
    pub position: Position,
    /// How the file before it did not fit its module, and with how many pieces.
    known_mismatches: HashMap<Finding, usize>,
    /// What limits the verdict. Each is said once, after the findings.
    pub limitations: Vec<Finding>,
}

impl Collector {
    pub fn add(&mut self, found: impl IntoIterator<Item = Finding>) {
        for mut finding in found {
            finding.file = self.file.clone();
            self.findings.push(finding);
        }
    }

    /// Takes all the misfits of one moment, and keeps those that are new.
    pub fn add_mismatches(&mut self, found: Vec<Finding>, step: Option<usize>) {
        let known_mismatches = std::mem::take(&mut self.known_mismatches);
        for mut finding in found {
            // The ids of the pieces change, and so does their order.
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

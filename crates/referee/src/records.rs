//! The records that a step's scripts wrote, and which of them a viewer may see.
//!
//! Vassal shows records to nobody, so a record is only as public as the things it describes.

use std::collections::HashSet;

use liege_rules::Record;
use liege_rules::script::{SERIAL, disclosure};
use liege_vassal::game::{History, Step, VisiblePiece};

/// The records of one step.
pub(crate) struct StepRecords {
    pub all: Vec<Record>,
    /// Whether one of them names a piece that the viewer cannot see.
    pub names_hidden: bool,
    /// Whether the step changed something that the viewer cannot see, and that it did not disclose.
    pub changes_hidden: bool,
}

impl StepRecords {
    /// Reads the records of `step`, which `history` must have just played.
    pub fn of(step: &Step, history: &History<'_>) -> Self {
        // An undo assigns the property its old values, which are not new records.
        let values = history.game().values_assigned(Record::PROPERTY);
        let values = values.into_iter().filter(|_| !step.is_undo);
        let all: Vec<_> = values.filter_map(Record::parse).collect();
        // The record of a step that hides a piece may say where it went.
        let is_known = |serial: &str| {
            let before = step.pieces.iter().filter_map(|it| it.before.as_deref());
            let has_serial =
                |it: &VisiblePiece| it.properties.get(SERIAL).is_some_and(|it| it == serial);
            let before = before.filter(|_| !step.hides_or_shows);
            before.chain(history.pieces()).any(has_serial)
        };
        let disclosed = all.iter().filter_map(disclosure::serial);
        let disclosed: HashSet<_> = disclosed.filter(|it| !is_known(it)).collect();
        let is_known = |serial: &str| is_known(serial) || disclosed.contains(serial);
        let changes_hidden = step.keeps_hidden || step.hidden_removed > disclosed.len();
        let mut named = all.iter().flat_map(|record| &record.values);
        let names_hidden = (history.has_hidden() || step.withheld || step.hides_or_shows)
            && named.any(|(key, value)| {
                (key == "piece" && !value.is_empty() || value.starts_with('#')) && !is_known(value)
            });
        Self {
            all,
            names_hidden,
            changes_hidden,
        }
    }

    /// Whether the records would tell the viewer something about a hidden thing.
    pub fn are_secret(&self) -> bool {
        self.names_hidden || self.changes_hidden
    }

    /// The records that may be printed for a viewer who plays `own_side`. `has_visible_change` says
    /// whether the step changed anything that the viewer can see.
    pub fn visible(
        &self,
        history: &History<'_>,
        has_visible_change: bool,
        own_side: Option<&str>,
    ) -> Vec<Record> {
        let action = self.all.iter().find(|it| it.what == "action");
        let is_own = own_side.is_some() && action.and_then(|it| it.get("side")) == own_side;
        // An action with no visible effect would still reveal what its player meant to do in
        // secret.
        let is_private = !has_visible_change
            && !is_own
            && history.has_secrets()
            && self.all.iter().all(|it| it.what != "roll");
        if self.are_secret() || is_private {
            return Vec::new();
        }
        // A script's own records may hold any value of a hidden piece.
        let is_built_in =
            |record: &&Record| matches!(record.what.as_str(), "action" | "roll" | "ask");
        let visible = self.all.iter();
        let visible = visible.filter(|it| is_built_in(it) || !history.has_hidden_in_play());
        visible.cloned().collect()
    }
}

//! The records that a step's scripts wrote, and which of them a viewer may know.
//!
//! Vassal shows a record to nobody, so it is public only as far as what it describes is.

use liege_rules::Record;
use liege_rules::script::SERIAL;
use liege_vassal::game::{History, PropertyChange, Step, VisiblePiece};

/// The records of one step.
pub(crate) struct StepRecords {
    pub all: Vec<Record>,
    /// Whether one of them names a piece that the viewer cannot see.
    pub names_hidden: bool,
    /// Whether the step changed something that the viewer cannot see.
    changes_hidden: bool,
}

impl StepRecords {
    /// `step` is the one that `history` has just played.
    pub fn of(step: &Step, history: &History<'_>) -> Self {
        // An undo gives the property its old values again.
        let values = history.game().values_assigned(Record::PROPERTY);
        let values = values.into_iter().filter(|_| !is_undo(step));
        let all: Vec<_> = values.filter_map(Record::parse).collect();
        // The record of a step that hides a piece may say where it went.
        let is_known = |serial: &str| {
            let before = step.pieces.iter().filter_map(|it| it.before.as_ref());
            let has_serial =
                |it: &VisiblePiece| it.properties.get(SERIAL).is_some_and(|it| it == serial);
            let before = before.filter(|_| !step.hides_or_shows);
            before.chain(history.pieces()).any(has_serial)
        };
        let mut named = all.iter().flat_map(|record| &record.values);
        let names_hidden = (history.has_hidden() || step.withheld || step.hides_or_shows)
            && named.any(|(key, value)| {
                (key == "piece" && !value.is_empty() || value.starts_with('#')) && !is_known(value)
            });
        Self {
            all,
            names_hidden,
            changes_hidden: step.withheld,
        }
    }

    /// Those that may be printed for the viewer, who plays the side `own`. `is_seen` says whether
    /// the step changed anything in the viewer's sight.
    pub fn visible(
        &self,
        history: &History<'_>,
        has_visible_change: bool,
        own_side: Option<&str>,
    ) -> Vec<Record> {
        let action = self.all.iter().find(|it| it.what == "action");
        let is_own = own_side.is_some() && action.and_then(|it| it.get("side")) == own_side;
        // An entry that came to nothing still tells what its player meant to do in secret.
        let is_private = !has_visible_change
            && !is_own
            && history.has_secrets()
            && self.all.iter().all(|it| it.what != "roll");
        if self.names_hidden || self.changes_hidden || is_private {
            return Vec::new();
        }
        // A script's own records may hold any value of a hidden piece.
        let is_built_in = |record: &&Record| matches!(record.what.as_str(), "action" | "roll");
        let visible = self.all.iter();
        let visible = visible.filter(|it| is_built_in(it) || !history.has_hidden_in_play());
        visible.cloned().collect()
    }
}

/// Vassal 3.6 does not mark an undo, but nothing else takes the count of records back.
pub(crate) fn is_undo(step: &Step) -> bool {
    let count = |text: &str| text.parse::<u32>().ok();
    let goes_back = |change: &PropertyChange| {
        change.name == Record::COUNT_PROPERTY
            && count(&change.after) < change.before.as_deref().and_then(count)
    };
    step.is_undo || step.properties.iter().any(goes_back)
}

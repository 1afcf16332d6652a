//! One step of a log, as `export --history` lists it.

use liege_rules::{Player, Record, is_internal};
use liege_vassal::game;
use serde::Serialize;

use crate::change::{PieceChange, ValueChange};
use crate::position::{Piece, Turn, map_and_zone, player};
use crate::records::StepRecords;

/// The changes that one step of a log made, as far as the viewer may see them.
#[derive(Debug, Serialize)]
pub struct Step {
    /// The step's number, from 1.
    pub step: usize,
    /// Whether Vassal marked the step as an undo.
    pub undo: bool,
    /// The player who moved a piece in the step, if any.
    pub player: Option<Player>,
    /// The players who joined, left or changed sides.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seats: Vec<SeatChange>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    withheld: bool,
    /// The messages written to the chat.
    pub chat: Vec<String>,
    /// The records that the module's scripts wrote.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub records: Vec<Record>,
    /// The changes to pieces.
    pub pieces: Vec<PieceChange>,
    /// The changes to global properties.
    pub properties: Vec<GlobalChange>,
    /// The turn trackers that moved, with their new turns.
    pub turns: Vec<Turn>,
}

/// A player's change of side. One who joins has no `from`, and one who leaves has no `to`.
#[derive(Debug, Serialize)]
pub struct SeatChange {
    pub name: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

impl From<game::SeatChange> for SeatChange {
    fn from(game::SeatChange { name, from, to, .. }: game::SeatChange) -> Self {
        Self { name, from, to }
    }
}

/// A change to a global property of the module, of a map or of a zone.
#[derive(Debug, Serialize)]
pub struct GlobalChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    #[serde(flatten)]
    pub value: ValueChange,
}

impl Step {
    /// Whether something hidden was left out of the step.
    pub fn is_withheld(&self) -> bool {
        self.withheld
    }

    /// Plays the next step of `history`, for a viewer who plays `own_side`.
    pub(crate) fn next(history: &mut game::History<'_>, own_side: Option<&str>) -> Option<Self> {
        let step = history.next()?;
        let written = StepRecords::of(&step, history);
        let pieces = step
            .pieces
            .into_iter()
            .filter_map(|game::PieceChange { before, after }| {
                let [before, after] = [before, after].map(|piece| {
                    piece
                        .filter(|it| !is_internal(&it.name))
                        .as_deref()
                        .map(Piece::from)
                });
                PieceChange::between(before.as_ref(), after.as_ref())
            });
        let properties = step
            .properties
            .into_iter()
            .filter(|change| !is_internal(&change.name));
        let properties = properties.map(|change| {
            let (map, zone) = map_and_zone(change.scope);
            let value = ValueChange {
                name: change.name,
                before: change.before,
                after: Some(change.after),
            };
            GlobalChange { map, zone, value }
        });
        let (pieces, properties): (Vec<_>, Vec<_>) = (pieces.collect(), properties.collect());
        let has_visible_change =
            !(pieces.is_empty() && properties.is_empty() && step.turns.is_empty());
        let records = written.visible(history, has_visible_change, own_side);
        Some(Self {
            step: step.number,
            undo: step.is_undo,
            player: step.player.map(player),
            seats: step.seats.into_iter().map(SeatChange::from).collect(),
            withheld: step.withheld || records.len() < written.all.len(),
            records,
            chat: step.chat,
            pieces,
            properties,
            turns: step.turns.into_iter().map(Turn::from).collect(),
        })
    }
}

//! One step of a log, as `export --history` lists it.

use liege_rules::Player;
use liege_vassal::game;
use serde::Serialize;

use super::position::{Turn, is_scratch, place_of, player};
use super::{Piece, PieceChange, ValueChange};

#[derive(Debug, Serialize)]
pub struct Step {
    pub step: usize,
    pub undo: bool,
    pub player: Option<Player>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    withheld: bool,
    pub chat: Vec<String>,
    pub pieces: Vec<PieceChange>,
    pub properties: Vec<GlobalChange>,
    pub turns: Vec<Turn>,
}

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
    pub fn withholds(&self) -> bool {
        self.withheld
    }
}

impl From<game::Step> for Step {
    fn from(step: game::Step) -> Self {
        let pieces = step
            .pieces
            .into_iter()
            .filter_map(|game::PieceChange { before, after }| {
                PieceChange::between(
                    before.map(Piece::from).as_ref(),
                    after.map(Piece::from).as_ref(),
                )
            });
        let properties = step
            .properties
            .into_iter()
            .filter(|change| !is_scratch(&change.name));
        let properties = properties.map(|change| {
            let (map, zone) = place_of(change.scope);
            let value = ValueChange {
                name: change.name,
                before: change.before,
                after: Some(change.after),
            };
            GlobalChange { map, zone, value }
        });
        Self {
            step: step.number,
            undo: step.is_undo,
            player: step.player.map(player),
            withheld: step.withheld,
            chat: step.chat,
            pieces: pieces.collect(),
            properties: properties.collect(),
            turns: step.turns.into_iter().map(Turn::from).collect(),
        }
    }
}

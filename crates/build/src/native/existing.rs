//! The pieces and boards of a module that was made in Vassal's editor, as rules and scenarios know them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use liege_rules::GameData;
use liege_vassal::save::{BoardSetup, Group, SaveWriter};
use liege_vassal::{EncodeError, Piece, Point};

#[derive(Debug, Default)]
pub struct Existing {
    /// What it adds to the game's data. Scripts never see it, since they cannot reach these pieces.
    pub data: GameData,
    /// All the module's pieces, by id.
    pub pieces: IndexMap<String, ExistingPiece>,
    pub maps: IndexMap<String, ExistingMap>,
    /// The module's own part of each scenario, by the scenario's id.
    pub setups: IndexMap<String, Setup>,
    /// Whether some of it could not be read, in which case its pieces and places are unknown.
    pub is_broken: bool,
}

#[derive(Debug)]
pub struct ExistingPiece {
    pub kind: Option<String>,
    /// The ids of the slots that hold a copy of it.
    pub gpids: Vec<String>,
    /// The piece as it leaves its slot.
    pub piece: Piece,
}

#[derive(Debug)]
pub struct ExistingMap {
    /// The name of its window in Vassal.
    pub window: String,
    /// For each of its boards, a point in each place, by the place's name.
    pub points: IndexMap<String, IndexMap<String, Point>>,
}

#[derive(Debug)]
pub enum Setup {
    /// A whole saved game.
    Saved(Vec<u8>),
    /// The boards of each map, and each group after whether its map has stacks.
    Laid(BTreeMap<String, Vec<BoardSetup>>, Vec<(bool, Group)>),
}

impl Existing {
    /// The data that games are judged by: the game's `own`, and this.
    pub fn added_to<'d>(&self, own: &'d GameData) -> Cow<'d, GameData> {
        if self.data.tables.is_empty() && self.data.maps.is_empty() {
            return Cow::Borrowed(own);
        }
        let (mut all, more) = (own.clone(), self.data.clone());
        all.tables.extend(more.tables);
        // The module's own main window comes before any that Liege adds.
        all.maps = more.maps.into_iter().chain(all.maps).collect();
        all.turn.extend(more.turn);
        all.existing = more.existing;
        Cow::Owned(all)
    }
}

impl Setup {
    /// Adds its boards and pieces to `save`, unless it is a whole game already.
    pub fn lay_out(&self, save: &mut SaveWriter) -> Result<(), EncodeError> {
        let Self::Laid(boards, groups) = self else {
            return Ok(());
        };
        boards
            .iter()
            .try_for_each(|(map, laid)| save.boards(map, laid))?;
        groups
            .iter()
            .try_for_each(|(has_stacks, group)| group.clone().write(save, *has_stacks))
    }
}

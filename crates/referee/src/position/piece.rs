//! A piece of a position, as it is exported and as rules see it.

use std::collections::BTreeMap;

use liege_rules::{GameData, Text, is_internal};
use liege_vassal::expression::evaluate_on;
use liege_vassal::game::VisiblePiece;
use liege_vassal::plain_text;
use serde::{Deserialize, Serialize};

use super::scalars::{optional_text, pixels, text, texts};
use super::{Properties, VASSAL_PROPERTIES, title};

/// A piece, as it is exported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Piece {
    #[serde(deserialize_with = "text")]
    pub id: String,
    #[serde(deserialize_with = "text")]
    pub name: String,
    /// A fallback name, for a piece that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    alias: Option<String>,
    pub map: Option<String>,
    #[serde(deserialize_with = "pixels")]
    pub x: i32,
    #[serde(deserialize_with = "pixels")]
    pub y: i32,
    #[serde(deserialize_with = "optional_text")]
    pub location: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<String>,
    /// The id of the slot that the piece came from.
    #[serde(deserialize_with = "text", skip_serializing_if = "String::is_empty")]
    pub gpid: String,
    /// Whether the piece is masked from the viewer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub concealed: bool,
    #[serde(deserialize_with = "texts")]
    pub properties: Properties,
    /// The states of the layers, rotations and labels that have no name.
    #[serde(deserialize_with = "texts", skip_serializing_if = "BTreeMap::is_empty")]
    pub unnamed: Properties,
    /// The names of the properties that were left out because they could not be evaluated.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unevaluated: Vec<String>,
    /// The names of the properties that follow other pieces or global properties. Rules are not
    /// shown them, since a step can change them without touching the piece.
    #[serde(skip)]
    pub indirect: Vec<String>,
}

impl Piece {
    /// The piece's name as plain text, or an empty string. Some modules name a piece only by a
    /// layer or a label.
    pub fn plain_name(&self) -> String {
        self.plain_name_with(self.properties.get("PieceName").map(String::as_str))
    }

    fn plain_name_with(&self, whole_name: Option<&str>) -> String {
        let names = [Some(&*self.name), whole_name, self.alias.as_deref()];
        let mut names = names.into_iter().flatten().map(plain_text);
        names
            .find(|name| !name.is_empty())
            .unwrap_or_default()
            .into_owned()
    }

    /// The piece's name for use in a sentence.
    pub fn title(&self) -> Text {
        title(&self.plain_name())
    }

    /// The piece's name and properties, by which a game's tables give its kind, side and area.
    pub(crate) fn for_tables(&self) -> liege_rules::Piece {
        let mut piece = liege_rules::Piece::default();
        (piece.name, piece.properties) = (self.name.clone(), self.properties.clone().into());
        piece
    }

    /// The piece with only the values that are its own, and that change only when it does.
    pub(crate) fn with_own_values(mut self) -> Self {
        let indirect = std::mem::take(&mut self.indirect);
        self.unevaluated.clear();
        (self.properties).retain(|name, _| {
            !indirect.contains(name) && !VASSAL_PROPERTIES.contains(&name.as_str())
        });
        self
    }

    /// Converts the piece to the type that rules use.
    pub(crate) fn to_rules_piece(&self, data: &GameData) -> liege_rules::Piece {
        let properties = self.properties.iter();
        self.rules_piece_with(properties.map(|(name, value)| (&**name, &**value)), data)
    }

    /// As [`to_rules_piece`](Self::to_rules_piece), without first copying the properties.
    pub(crate) fn seen_by_rules(visible: &VisiblePiece, data: &GameData) -> liege_rules::Piece {
        Self::bare(visible).rules_piece_with(exported_properties(visible), data)
    }

    fn rules_piece_with<'a>(
        &'a self,
        properties: impl Iterator<Item = (&'a str, &'a str)>,
        data: &GameData,
    ) -> liege_rules::Piece {
        let own = properties.filter(|(name, _)| {
            !VASSAL_PROPERTIES.contains(name) && self.indirect.iter().all(|it| it != name)
        });
        let pile = self.deck.as_deref().map(|deck| (liege_rules::PILE, deck));
        let mut piece = liege_rules::Piece::default();
        piece.properties = own.chain(pile).collect();
        piece.id.clone_from(&self.id);
        piece.name = match self.name.trim() {
            "" => self.plain_name_with(piece.property("PieceName")),
            _ => self.name.clone(),
        };
        (piece.map, piece.location) = (self.map.clone(), self.location.clone());
        (piece.board, piece.x, piece.y) = (self.board.clone(), self.x, self.y);
        if !data.existing.is_empty() {
            data.recognise(&mut piece, &self.gpid, self.zone.as_deref(), |text, it| {
                evaluate_on(text, |name| it.properties.get(name))
            });
        }
        piece
    }

    /// The piece without its properties.
    fn bare(visible: &VisiblePiece) -> Self {
        let unevaluated = visible.unevaluated.iter().filter(|it| !is_internal(it));
        Self {
            id: visible.id.clone(),
            name: visible.name.clone(),
            alias: visible.fallback_name.clone(),
            map: visible.map.clone(),
            x: visible.at.x,
            y: visible.at.y,
            location: visible.location.clone(),
            board: visible.board.clone(),
            zone: visible.zone.clone(),
            deck: visible.deck.clone(),
            gpid: visible.gpid.clone(),
            concealed: visible.concealed,
            properties: Properties::new(),
            unnamed: visible.unnamed_states.clone(),
            unevaluated: unevaluated.cloned().collect(),
            indirect: visible.indirect.clone(),
        }
    }
}

/// A piece's properties, but for the module's own workings.
fn exported_properties(visible: &VisiblePiece) -> impl Iterator<Item = (&str, &str)> {
    // A piece that a script has just placed comes from nowhere that players know.
    let is_new = (visible.properties.get("OldMap")).is_some_and(|it| is_internal(it));
    let all = visible.properties.iter();
    let all = all.map(|(name, value)| (name.as_str(), value.as_str()));
    all.filter(move |&(name, value)| match name {
        // Rules read where a reinforcement enters.
        liege_rules::ENTRY => !value.is_empty(),
        _ => !(is_internal(name) || is_new && name.starts_with("Old")),
    })
}

impl From<&VisiblePiece> for Piece {
    fn from(visible: &VisiblePiece) -> Self {
        let properties = exported_properties(visible);
        Self {
            properties: (properties.map(|(name, value)| (name.into(), value.into()))).collect(),
            ..Self::bare(visible)
        }
    }
}

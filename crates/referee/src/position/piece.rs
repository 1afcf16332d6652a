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
        let names = [
            Some(&self.name),
            self.properties.get("PieceName"),
            self.alias.as_ref(),
        ];
        let mut names = names.into_iter().flatten().map(|name| plain_text(name));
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
    pub(crate) fn into_rules_piece(mut self, data: &GameData) -> liege_rules::Piece {
        self.properties
            .retain(|name, _| !self.indirect.contains(name));
        if self.name.trim().is_empty() {
            self.name = self.plain_name();
        }
        self.properties
            .retain(|name, _| !VASSAL_PROPERTIES.contains(&name.as_str()));
        let mut piece = liege_rules::Piece::default();
        (piece.id, piece.name) = (self.id, self.name);
        (piece.map, piece.location) = (self.map, self.location);
        (piece.board, piece.x, piece.y) = (self.board, self.x, self.y);
        let pile = self.deck.map(|deck| (liege_rules::PILE.to_owned(), deck));
        self.properties.extend(pile);
        piece.properties = self.properties.into();
        if !data.existing.is_empty() {
            data.recognise(&mut piece, &self.gpid, self.zone.as_deref(), |text, it| {
                evaluate_on(text, |name| it.properties.get(name))
            });
        }
        piece
    }
}

impl From<VisiblePiece> for Piece {
    fn from(mut visible: VisiblePiece) -> Self {
        // Rules read where a reinforcement enters.
        let is_entry = |name: &str, value: &str| name == liege_rules::ENTRY && !value.is_empty();
        visible
            .properties
            .retain(|name, value| !is_internal(name) || is_entry(name, value));
        visible.unevaluated.retain(|name| !is_internal(name));
        // A piece that a script has just placed comes from nowhere that players know.
        if visible
            .properties
            .get("OldMap")
            .is_some_and(|it| is_internal(it))
        {
            visible
                .properties
                .retain(|name, _| !name.starts_with("Old"));
        }
        Self {
            id: visible.id,
            name: visible.name,
            alias: visible.fallback_name,
            map: visible.map,
            x: visible.at.x,
            y: visible.at.y,
            location: visible.location,
            board: visible.board,
            zone: visible.zone,
            deck: visible.deck,
            gpid: visible.gpid,
            concealed: visible.concealed,
            properties: visible.properties,
            unnamed: visible.unnamed_states,
            unevaluated: visible.unevaluated,
            indirect: visible.indirect,
        }
    }
}

//! The at-start stacks and decks, as a new game lays them out.

use std::collections::BTreeMap;

use super::{Layout, Module, Slot};
use crate::board_setup::BoardSetup;
use crate::group::Group;
use crate::traits::{Field, Trait, TraitKind, deck};
use crate::{Element, Error, Point, sequence};

/// The field of a saved deck that each attribute of its component fills.
#[rustfmt::skip]
const DECK_FIELDS: [(&str, Field); 48] = {
    use deck::*;
    [
        ("name", NAME), ("width", WIDTH), ("height", HEIGHT), ("draw", OUTLINE),
        ("color", OUTLINE_COLOUR), ("maxStack", MOST_SHOWN), ("faceDown", FACE_DOWN_WHEN),
        ("drawFaceUp", DRAW_FACE_UP), ("faceUpMessage", FACE_UP_COMMAND),
        ("faceUpHotkey", FACE_UP_KEY), ("faceUpReportFormat", FACE_UP_REPORT),
        ("faceDownMessage", FACE_DOWN_COMMAND), ("faceDownHotkey", FACE_DOWN_KEY),
        ("faceDownFormat", FACE_DOWN_REPORT), ("faceFlipHotkey", FLIP_KEY),
        ("shuffle", SHUFFLE_WHEN), ("shuffleCommand", SHUFFLE_COMMAND),
        ("shuffleHotkey", SHUFFLE_KEY), ("shuffleFormat", SHUFFLE_REPORT),
        ("reversible", REVERSIBLE), ("reverseCommand", REVERSE_COMMAND),
        ("reverseHotkey", REVERSE_KEY), ("reverseFormat", REVERSE_REPORT),
        ("allowMultiple", DRAW_MULTIPLE), ("drawMultipleMessage", DRAW_MULTIPLE_COMMAND),
        ("allowSelect", DRAW_SPECIFIC), ("drawSpecificMessage", DRAW_SPECIFIC_COMMAND),
        ("selectDisplayProperty", LIST_FORMAT), ("selectSortProperty", SORT_PROPERTY),
        ("reshuffleCommand", SEND_COMMAND), ("reshuffleHotkey", SEND_KEY),
        ("reshuffleTarget", SEND_TO), ("reshuffleMessage", SEND_REPORT), ("canSave", SAVEABLE),
        ("saveMessage", SAVE_COMMAND), ("saveHotkey", SAVE_KEY), ("saveReportFormat", SAVE_REPORT),
        ("loadMessage", LOAD_COMMAND), ("loadHotkey", LOAD_KEY), ("loadReportFormat", LOAD_REPORT),
        ("expressionCounting", COUNTING), ("countExpressions", COUNT_EXPRESSIONS),
        ("hotkeyOnEmpty", HOTKEY_WHEN_EMPTY), ("emptyHotkey", EMPTY_HOTKEY),
        ("restrictOption", RESTRICT), ("restrictExpression", RESTRICT_TO),
        ("deckRestrictAccess", RESTRICT_ACCESS), ("deckOwners", OWNERS),
    ]
};

/// An at-start stack or a deck.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StartingGroup {
    /// Its place, and its pieces as they enter play.
    pub group: Group,
    /// Whether the board that it belongs to is laid. If not, Vassal leaves it out of a new game.
    pub is_on_laid_board: bool,
}

impl Module {
    /// Every at-start stack and deck, in a game with these boards on each map.
    pub fn at_start(
        &self,
        boards: &BTreeMap<String, Vec<BoardSetup>>,
    ) -> Result<Vec<StartingGroup>, Error> {
        let mut groups = Vec::new();
        for window in self.build_file.descendants() {
            let Some(map) = window.get("mapName").and_then(|name| self.map(name)) else {
                continue;
            };
            let layout = Layout::new(
                self,
                map,
                boards.get(&map.name).unwrap_or(&map.default_setup),
            );
            for stack in window.flattened_children() {
                let is_deck = stack.class().ends_with("DrawPile");
                if !is_deck && !stack.class().ends_with("SetupStack") {
                    continue;
                }
                let owner = stack.get("owningBoard").filter(|it| !it.is_empty());
                let mut laid = layout.boards().iter();
                let board = laid.find(|it| Some(it.board.name.as_str()) == owner);
                let margin = Point::new(map.margin.width, map.margin.height);
                let corner = board.map_or(margin, |it| it.corner);
                let named = board
                    .or(layout.boards().first())
                    .filter(|_| stack.flag_or("useGridLocation", false))
                    .and_then(|it| {
                        (it.board.grid.as_ref()?).locate(stack.get("location")?, it.size)
                    });
                let at =
                    named.unwrap_or(Point::new(stack.number_or("x", 0), stack.number_or("y", 0)));
                let pieces = stack.descendants().filter_map(Slot::of).map(|slot| {
                    let (piece, _) = self.prototypes().expand_leniently(&slot.piece()?);
                    Ok(piece.with_gpid(slot.gpid()))
                });
                groups.push(StartingGroup {
                    group: Group {
                        map: Some(map.name.clone()),
                        at: Point::new(corner.x.wrapping_add(at.x), corner.y.wrapping_add(at.y)),
                        deck: is_deck.then(|| deck_definition(stack)),
                        pieces: pieces.collect::<Result<_, Error>>()?,
                    },
                    is_on_laid_board: owner.is_none() || board.is_some(),
                });
            }
        }
        Ok(groups)
    }
}

/// The attributes of a deck's Global Key Command, in the order in which a save holds them.
#[rustfmt::skip]
const COMMAND_FIELDS: [&str; 10] = [
    "name", "hotkey", "filter", "deckCount", "reportFormat", "name", "target", "reportSingle", "suppressSounds", "parameters",
];

/// A deck as a save holds it.
fn deck_definition(pile: &Element) -> Trait {
    let can_send = pile.flag_or("reshufflable", false);
    let mut deck = Trait::new(TraitKind::Deck);
    for (attribute, field) in DECK_FIELDS {
        let applies = can_send || !attribute.starts_with("reshuffle");
        if let Some(value) = pile.get(attribute).filter(|_| applies) {
            deck = deck.with(field, value);
        }
    }
    let commands = pile
        .flattened_children()
        .into_iter()
        .filter(|it| it.class() == "DeckGlobalKeyCommand");
    let commands = commands.filter_map(|it| {
        sequence::join(COMMAND_FIELDS.map(|name| it.get_or_empty(name)), '|').ok()
    });
    deck = deck.with(deck::GLOBAL_COMMANDS, Vec::from_iter(commands));
    let starts_face_up = matches!(&*deck.get(deck::FACE_DOWN_WHEN), "Never" | "MenuDefaultUp");
    deck.with(deck::FACE_DOWN, !starts_face_up)
}

//! Maps, and the boards that can be laid on them.

use super::{Grid, Module, Zone, declared_properties};
use crate::board_setup::{BoardSetup, board_setups};
use crate::geometry::Size;
use crate::{Element, Point, sequence};

/// A window that holds pieces: a map, a player's hand or a private window.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Map {
    /// Its name, or its id if it has none.
    pub name: String,
    /// The sides that may look at it, or `None` if anyone may.
    pub visible_to: Option<Vec<String>>,
    /// Whether it is a player's hand, which lays its pieces out in a row.
    pub is_hand: bool,
    /// The boards that players can choose from.
    pub boards: Vec<Board>,
    /// Whether players may lay several boards side by side.
    pub allows_several_boards: bool,
    /// The boards that a game starts with; empty if the players are asked.
    pub default_setup: Vec<BoardSetup>,
    /// The decks that the module defines on it.
    pub decks: Vec<DrawPile>,
    /// The blank margin around the boards.
    pub margin: Size,
    /// The colour around and behind the boards, as in `255,255,255`, if it is set.
    pub background: Option<String>,
    /// The id that old saves use, such as `Map0`, from its position in the module.
    pub(crate) id: String,
    /// The map whose boards a private window shows.
    pub(crate) boards_from: Option<String>,
    pub(crate) properties: Vec<(String, String)>,
    /// How far each piece of a closed stack lies to the right of, and above, the one under it.
    pub stack_offset: Point,
    /// Whether pieces form stacks on it.
    pub stacking: bool,
    /// The property that sorts pieces into layers, which never stack together, and its values.
    pub(crate) layers: Option<(String, Vec<String>)>,
}

/// A deck as the module defines it. The deck's name is the location name of its centre.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DrawPile {
    /// The deck's name.
    pub name: String,
    /// The board that `at` is measured from, if any.
    pub board: Option<String>,
    /// Its centre.
    pub at: Point,
    /// Whether a game starts with cards in it.
    pub(crate) starts_with_cards: bool,
}

/// A board that can be laid on a map.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Board {
    /// Its name.
    pub name: String,
    /// Its image, unless it is a plain rectangle.
    pub image: Option<String>,
    /// The colour of a plain rectangle, if it has one.
    pub color: Option<String>,
    /// Whether it can be laid upside down.
    pub reversible: bool,
    /// The grid that names its locations.
    pub grid: Option<Grid>,
    plain_size: Size,
}

impl Map {
    pub(super) fn read(element: &Element, index: usize) -> Self {
        let members = element.flattened_children();
        let member = |class| {
            members
                .iter()
                .copied()
                .find(|member| member.class().ends_with(class))
        };
        let picker = member("BoardPicker");
        let boards = picker.map(Element::flattened_children).unwrap_or_default();
        let boards = boards
            .into_iter()
            .filter(|board| board.class().ends_with("Board"));
        let boards: Vec<_> = boards.map(Board::read).collect();
        let setup = picker.and_then(|picker| picker.children_of("setup").next());
        let default_setup = match (
            setup.filter(|setup| !setup.text.is_empty()),
            boards.as_slice(),
        ) {
            (Some(setup), _) => board_setups(&setup.text),
            (None, [only]) if !only.reversible => vec![BoardSetup::single(&only.name)],
            _ => Vec::new(),
        };
        let mut old_margin = sequence::split(element.get_or_empty("edge"), ',');
        let id = format!("Map{index}");
        let private =
            element.get("side").is_some() || matches!(element.class(), "PrivateMap" | "PlayerHand");
        let decks = members
            .iter()
            .filter(|member| member.class().ends_with("DrawPile"));
        Self {
            name: non_blank_attribute(element, "mapName").unwrap_or_else(|| id.clone()),
            visible_to: (private && !element.flag_or("visible", false))
                .then(|| sequence::list(element.get_or_empty("side"))),
            is_hand: element.class() == "PlayerHand",
            boards,
            allows_several_boards: element.flag_or("allowMultiple", false),
            default_setup,
            decks: decks.map(|deck| DrawPile::read(deck)).collect(),
            margin: Size {
                width: element.number_or("edgeWidth", old_margin.int_or(0)),
                height: element.number_or("edgeHeight", old_margin.int_or(0)),
            },
            background: non_blank_attribute(element, "backgroundcolor"),
            id,
            boards_from: non_blank_attribute(element, "useBoards"),
            properties: declared_properties(element),
            stack_offset: member("StackMetrics").map_or(Point::new(2, 4), |it| {
                Point::new(it.number_or("unexSepX", 2), it.number_or("unexSepY", 4))
            }),
            stacking: !member("StackMetrics")
                .is_some_and(|metrics| metrics.flag_or("disabled", false)),
            layers: member("LayeredPieceCollection").map(|layers| {
                (
                    layers.get_or_empty("property").into(),
                    sequence::list(layers.get_or_empty("layerOrder")),
                )
            }),
        }
    }

    /// The board with this name.
    pub fn board(&self, name: &str) -> Option<&Board> {
        self.boards.iter().find(|board| board.name == name)
    }
}

impl DrawPile {
    fn read(element: &Element) -> Self {
        Self {
            name: element.get_or_empty("name").into(),
            board: non_blank_attribute(element, "owningBoard"),
            at: Point::new(element.number_or("x", 0), element.number_or("y", 0)),
            starts_with_cards: element.descendants().any(|it| it.class() == "CardSlot"),
        }
    }
}

impl Board {
    fn read(element: &Element) -> Self {
        Self {
            name: element.get_or_empty("name").into(),
            image: non_blank_attribute(element, "image"),
            color: non_blank_attribute(element, "color"),
            reversible: element.flag_or("reversible", false),
            grid: Grid::read_from_parent(element),
            plain_size: Size {
                width: element.number_or("width", 500),
                height: element.number_or("height", 500),
            },
        }
    }

    /// Its size, or `None` if its image is missing or cannot be read.
    pub fn size(&self, module: &Module) -> Option<Size> {
        self.image
            .as_ref()
            .map_or(Some(self.plain_size), |image| module.image_size(image))
    }

    /// Its zones; where they overlap, the first counts.
    pub fn zones(&self) -> &[Zone] {
        match &self.grid {
            Some(Grid::Zoned { zones, .. } | Grid::Unknown { zones, .. }) => zones,
            _ => &[],
        }
    }
}

fn non_blank_attribute(element: &Element, attribute: &str) -> Option<String> {
    element
        .get(attribute)
        .filter(|text| !text.trim().is_empty())
        .map(String::from)
}

//! A game's pieces, read as units and officers.

use indexmap::IndexMap;
use liege_rules::{Finding, GameData, Piece, Text, say};

use crate::row_ref::RowRef;

/// The `fate` of an officer who is neither lost nor fleeing.
pub const IN_COMMAND: &str = "fit";

/// The side and number that all the elements of one unit share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnitId {
    pub side: String,
    pub number: i64,
}

impl UnitId {
    pub fn new(side: Option<&str>, number: Option<&str>) -> Option<Self> {
        Some(Self {
            side: side?.to_owned(),
            number: number?.parse().ok()?,
        })
    }

    pub fn of(piece: &Piece) -> Option<Self> {
        Self::new(piece.property("side"), piece.property("unit"))
    }
}

#[derive(Debug)]
pub struct Unit<'a> {
    /// The unit's name in the chat: `Red 2 (Archers)`.
    pub name: Text,
    pub side: String,
    /// The row of its first element.
    pub troops: RowRef<'a>,
    pub elements: Vec<&'a Piece>,
}

/// The units that these pieces make up.
pub fn units<'a>(
    data: &'a GameData,
    pieces: impl IntoIterator<Item = &'a Piece>,
) -> IndexMap<UnitId, Unit<'a>> {
    let mut units = IndexMap::new();
    for piece in pieces.into_iter().filter(|piece| piece.map.is_some()) {
        let Some((troops, id)) = RowRef::of_piece(data, piece, "element").zip(UnitId::of(piece))
        else {
            continue;
        };
        let unit = units
            .entry(id)
            .or_insert_with_key(|UnitId { side, number }| Unit {
                name: say!(
                    "{side} {number} ({troops})",
                    "{side} {number} ({troops})",
                    side = data.side_name(side),
                    troops = troops.name()
                ),
                side: side.clone(),
                troops,
                elements: Vec::new(),
            });
        unit.elements.push(piece);
    }
    units
}

pub fn is_fleeing(element: &Piece) -> bool {
    element.property("fleeing") == Some("true")
}

impl Unit<'_> {
    pub fn is_fleeing(&self) -> bool {
        self.elements.iter().any(|it| is_fleeing(it))
    }

    /// The rank of the unit's class among the others.
    pub fn standing(&self) -> i64 {
        self.troops
            .one_of("class")
            .map_or(0, |it| it.number("standing"))
    }

    /// How many tests its elements say that it owes.
    pub fn tests_shown(&self) -> usize {
        let shown = self
            .elements
            .iter()
            .filter_map(|it| it.property("tests")?.parse::<u8>().ok());
        shown.max().unwrap_or_default().into()
    }

    /// Whether one of its elements is within `reach` of a piece, in the units of their map's scale.
    pub fn is_near(&self, data: &GameData, piece: &Piece, reach: i64) -> bool {
        let scale = data.map_of(piece).and_then(|(_, map)| map.scale);
        let mut elements = self.elements.iter().filter(|it| it.map == piece.map);
        elements.any(|it| {
            let [across, down] = [it.x.abs_diff(piece.x), it.y.abs_diff(piece.y)].map(f64::from);
            // Rounded to the nearest pixel, as a script's `length` is.
            let pixels = across.hypot(down).round() as i64;
            scale.is_some_and(|scale| pixels <= reach.saturating_mul(scale.into()))
        })
    }

    pub fn blame(&self, finding: Finding) -> Finding {
        finding
            .pieces(self.elements.iter().map(|it| &it.id))
            .side(&self.side)
    }
}

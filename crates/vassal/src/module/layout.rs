//! Lays out a map's boards, and finds the board, zone and location name of a point.

use std::ops::RangeInclusive;

use super::{Board, Map, Module, Size, Zone};
use crate::Point;
use crate::board_setup::BoardSetup;
use crate::expression::{CannotEvaluate, LookupResult};

/// Vassal's location name for a point that no deck or grid names.
const OFFBOARD: &str = "offboard";

/// The boards of one map as a game has laid them.
#[derive(Debug, Clone)]
pub struct Layout<'a> {
    boards: Vec<PlacedBoard<'a>>,
    decks: Vec<(Point, &'a str)>,
    /// Whether every board is in the module and has a size.
    complete: bool,
}

/// A board with its position and size on the map.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct PlacedBoard<'a> {
    /// The board.
    pub board: &'a Board,
    /// Whether it lies upside down.
    pub reversed: bool,
    /// Its top left corner on the map.
    pub corner: Point,
    /// Its size.
    pub size: Size,
}

impl<'a> Layout<'a> {
    /// Lays out `setup` on one of the module's maps.
    pub fn new(module: &'a Module, map: &'a Map, setup: &[BoardSetup]) -> Self {
        let source = map
            .boards_from
            .as_ref()
            .and_then(|name| module.map(name))
            .unwrap_or(map);
        let found = setup.iter().filter_map(|cell| {
            let board = source.board(&cell.name)?;
            Some((cell, board, board.size(module)?))
        });
        let found: Vec<_> = found.collect();
        let place = |&(cell, board, size): &(&BoardSetup, &'a Board, Size)| {
            let mut corner = Point::new(source.margin.width, source.margin.height);
            for (other, _, size) in &found {
                if other.row == cell.row && other.column < cell.column {
                    corner.x = corner.x.saturating_add(size.width);
                } else if other.column == cell.column && other.row < cell.row {
                    corner.y = corner.y.saturating_add(size.height);
                }
            }
            PlacedBoard {
                board,
                reversed: cell.reversed && board.reversible,
                corner,
                size,
            }
        };
        let boards: Vec<_> = found.iter().map(place).collect();
        let decks = map.decks.iter().map(|deck| {
            let owner = boards
                .iter()
                .find(|placed| Some(&placed.board.name) == deck.board.as_ref());
            let from = owner.map_or(
                Point::new(source.margin.width, source.margin.height),
                |placed| placed.corner,
            );
            (
                Point::new(
                    from.x.wrapping_add(deck.at.x),
                    from.y.wrapping_add(deck.at.y),
                ),
                deck.name.as_str(),
            )
        });
        Self {
            decks: decks.collect(),
            complete: boards.len() == setup.len(),
            boards,
        }
    }

    /// Whether every board was found in the module, with its image. If not, no point has a name.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether the map has no boards, as is common for a hand.
    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// The boards that were found.
    pub fn boards(&self) -> &[PlacedBoard<'a>] {
        &self.boards
    }

    /// The board under a point of the map.
    pub fn board_at(&self, at: Point) -> Option<&'a Board> {
        self.find(at).map(|(placed, _)| placed.board)
    }

    /// The zone under a point of the map. As in Vassal, this ignores that a board is reversed.
    pub fn zone_at(&self, at: Point) -> Option<&'a Zone> {
        let (placed, local) = self.find(at)?;
        placed
            .board
            .zones()
            .iter()
            .find(|zone| zone.contains(local))
    }

    /// Vassal's name for a point: a deck's, a grid's, or `offboard`. It is `None` if a board is
    /// missing, or if the name needs a game's properties.
    pub fn location(&self, at: Point) -> Option<String> {
        self.location_with(at, &|_| Err(CannotEvaluate)).ok()
    }

    pub(crate) fn location_with(
        &self,
        at: Point,
        globals: &dyn Fn(&str) -> LookupResult,
    ) -> Result<String, CannotEvaluate> {
        if !self.complete {
            return Err(CannotEvaluate);
        }
        if let Some((_, deck)) = self.decks.iter().find(|(centre, _)| *centre == at) {
            return Ok((*deck).to_owned());
        }
        let name = match self.find(at) {
            Some((
                PlacedBoard {
                    board:
                        Board {
                            grid: Some(grid), ..
                        },
                    reversed,
                    size,
                    ..
                },
                local,
            )) => {
                let turned = Point::new(size.width - local.x, size.height - local.y);
                grid.location(if *reversed { turned } else { local }, *size, globals)?
            }
            _ => None,
        };
        Ok(name.unwrap_or_else(|| OFFBOARD.to_owned()))
    }

    /// The least and the most that Vassal may give as the range between two points, on the grid of
    /// the board under `on`. With no grid it is in pixels.
    pub(crate) fn range(&self, on: Point, from: Point, to: Point) -> Option<RangeInclusive<i32>> {
        match self
            .find(on)
            .and_then(|(placed, _)| Some((placed, placed.board.grid.as_ref()?)))
        {
            _ if !self.complete => None,
            Some((placed, grid)) => grid
                .range(from, to, placed.corner)
                .filter(|_| !placed.reversed),
            None => Some(from.distance(to)..=from.distance(to)),
        }
    }

    /// The board under a point, and the point as measured from that board's corner.
    fn find(&self, at: Point) -> Option<(&PlacedBoard<'a>, Point)> {
        self.boards.iter().find_map(|placed| {
            let (x, y) = (
                at.x.checked_sub(placed.corner.x)?,
                at.y.checked_sub(placed.corner.y)?,
            );
            let inside =
                (0..placed.size.width).contains(&x) && (0..placed.size.height).contains(&y);
            inside.then_some((placed, Point::new(x, y)))
        })
    }
}

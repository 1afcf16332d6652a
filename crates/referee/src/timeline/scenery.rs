//! Draws what a save does not hold as a picture: boards, the tints of areas, and the pieces of an export.

use std::rc::Rc;

use indexmap::IndexMap;
use liege_picture::{Color, Picture};
use liege_rules::{GameData, Seat, say};
use liege_vassal::Point;
use liege_vassal::module::Layout;

use super::pile::{Counter, Layer, Pile};
use crate::places::locate;
use crate::position::Piece;
use crate::wording::side_color;

/// How many of an export's tokens would fit along its map's longer side.
const TOKENS_ACROSS: f32 = 50.0;
const MIN_TOKEN_SIDE: f32 = 24.0;

pub fn boards<'l>(map: &'l str, layout: &'l Layout<'_>) -> impl Iterator<Item = Pile> + 'l {
    let laid = layout.boards().iter();
    laid.map(|it| Pile::flat(map, it.corner, Layer::Board, Picture::of_board(it)))
}

/// The tint of the area that `marker` stands for, if it is the marker of one and a player holds it.
pub fn tint(marker: &Piece, layout: &Layout<'_>, data: &GameData) -> Option<Pile> {
    let kind = marker.properties.get("kind")?;
    data.maps
        .values()
        .find(|map| map.areas.as_ref() == Some(kind))?;
    let piece = marker.for_tables();
    let side = data
        .side_of(&piece)
        .filter(|side| Seat::of(data, side) != Seat::NO_SIDE)?;
    let name = &data.tables.get(kind)?.rows.get(data.area_of(&piece)?)?.name;
    let (corner, zone) = layout.boards().iter().find_map(|laid| {
        let mut zones = laid.board.zones().iter();
        Some((laid.corner, zones.find(|zone| name.matches(&zone.name))?))
    })?;
    let corners = Vec::from_iter(zone.outline.iter().map(|it| [it.x as f32, it.y as f32]));
    let picture = Picture::tint(&corners, side_color(data, Some(side)));
    let title = say!(
        "{name}: {side}",
        "{name}: {side}",
        name = name,
        side = data.side_name(side)
    );
    Some(Pile {
        title: Some(title),
        ..Pile::flat(marker.map.as_ref()?, corner, Layer::Area, picture)
    })
}

/// Stacks of lettered squares for an export's pieces on one map, since it has no pictures.
pub fn tokens(map: &str, pieces: &[Rc<Piece>], layout: &Layout<'_>, data: &GameData) -> Vec<Pile> {
    let reach = layout
        .boards()
        .iter()
        .map(|it| it.size.width.max(it.size.height));
    let side = (reach.max().unwrap_or(0) as f32 / TOKENS_ACROSS)
        .max(MIN_TOKEN_SIDE)
        .round();
    let mut stacks = IndexMap::<Point, Pile>::new();
    for piece in pieces {
        // Edited JSON may give a piece a place, and leave its pixels elsewhere.
        let pixels = Point::new(piece.x, piece.y);
        let elsewhere = piece
            .location
            .as_deref()
            .filter(|it| layout.location(pixels).as_deref() != Some(it));
        let at = elsewhere
            .and_then(|place| locate(layout, place))
            .unwrap_or(pixels);
        let stack = stacks.entry(at).or_insert_with(|| Pile {
            location: piece.location.clone(),
            counters: Vec::new(),
            ..Pile::flat(map, at, Layer::Pieces(0), Picture::default())
        });
        let letters = String::from_iter(piece.plain_name().chars().take(2));
        let color: Color = side_color(data, data.side_of(&piece.for_tables()));
        let rise = stack.counters.len() as f32 * (side / 8.0).round();
        stack.counters.push(Counter {
            picture: Picture::token(&letters, side, color),
            at: [at.x as f32 + rise, at.y as f32 - rise],
            piece: Some(Rc::clone(piece)).filter(|it| !it.concealed),
        });
    }
    stacks.into_values().collect()
}

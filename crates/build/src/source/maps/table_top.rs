//! Reads a plain table top, on which pieces may stand anywhere.

use liege_art::map::Size;
use liege_reader::Reader;

use super::{MapBuilder, size};
use crate::game::{Board, TableTop};

pub const KEYS: &[&str] = &["size", "color"];

const EMPTY: Size = Size::new(1000, 600);
/// Room for the title, above the boxes of a table that has no size of its own.
const HEADING: Size = Size::new(1000, 36);

pub fn read(reader: &mut Reader<'_>, builder: &mut MapBuilder<'_>) -> Option<Board> {
    builder
        .names
        .claim(reader, builder.id, &builder.name, builder.span);
    let chosen = match (&builder.picture, builder.section.get("size")) {
        (Some(picture), _) => Some(picture.size),
        (None, Some(node)) => Some(size(reader, node, 100)?),
        (None, None) => builder.unplaced.is_empty().then_some(EMPTY),
    };
    builder.frame = 0;
    builder.arrange(reader, chosen.unwrap_or(HEADING));
    Some(Board::Table(TableTop {
        id: builder.id.to_owned(),
        name: builder.name.clone(),
        size: chosen.unwrap_or(builder.size),
    }))
}

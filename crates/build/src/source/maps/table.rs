//! A table, on which pieces stand anywhere.

use liege_art::map::Size;
use liege_reader::Reader;

use super::{Survey, size};
use crate::game::{Board, Cloth};

pub const KEYS: &[&str] = &["size", "color"];

const EMPTY: Size = Size::new(1000, 600);
/// Room for the title, above the boxes of a table that has no size of its own.
const HEADING: Size = Size::new(1000, 36);

pub fn read(reader: &mut Reader<'_>, survey: &mut Survey<'_>) -> Option<Board> {
    survey
        .names
        .claim(reader, survey.id, &survey.name, survey.span);
    let chosen = match (&survey.picture, survey.section.get("size")) {
        (Some(picture), _) => Some(picture.size),
        (None, Some(node)) => Some(size(reader, node, 100)?),
        (None, None) => survey.drafts.is_empty().then_some(EMPTY),
    };
    survey.frame = 0;
    survey.arrange(reader, chosen.unwrap_or(HEADING));
    Some(Board::Table(Cloth {
        id: survey.id.to_owned(),
        name: survey.name.clone(),
        size: chosen.unwrap_or(survey.size),
    }))
}

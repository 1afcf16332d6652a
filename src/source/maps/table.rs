//! A table, on which pieces stand anywhere.

use liege_art::map::Size;

use super::size;
use super::trays::{self, Draft, Sheet};
use crate::game::Cloth;
use crate::source::reader::{Reader, Section};

pub const KEYS: &[&str] = &["size", "color"];

const EMPTY: Size = Size::new(1000, 600);
/// Room for the title, above the boxes of a table that has no size of its own.
const HEADING: Size = Size::new(1000, 36);

pub fn read(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    id: &str,
    drafts: Vec<Draft>,
) -> Option<(Cloth, Sheet)> {
    let color = section.get("color").and_then(|node| reader.color(node));
    let chosen = match section.get("size") {
        Some(node) => Some(size(reader, node, 100)?),
        None => drafts.is_empty().then_some(EMPTY),
    };
    let sheet = trays::arrange(reader, drafts, chosen.unwrap_or(HEADING), 0);
    let cloth = Cloth {
        id: id.to_owned(),
        name: Default::default(),
        size: chosen.unwrap_or(sheet.size),
        color,
    };
    Some((cloth, sheet))
}

//! The state shared by the readers of every kind of map.

use liege_art::map::{Point, Size};
use liege_reader::{Reader, Section, Span};
use liege_rules::Text;

use super::names::UsedNames;
use super::trays::{self, UnplacedTray};
use crate::game::{Game, Picture, Terrains, Tray, Ways};
use crate::source::origins::Origins;

/// A map under construction, with the context needed to read the rest of its keys.
pub struct MapBuilder<'a> {
    pub game: &'a Game,
    pub origins: &'a Origins,
    pub section: &'a Section<'a>,
    pub id: &'a str,
    /// Where its id was written.
    pub span: Span,
    pub name: Text,
    pub seed: u64,
    pub picture: Option<Picture>,
    /// The width of the frame round it.
    pub frame: u32,
    /// The ids and names that its places have taken.
    pub names: UsedNames,
    /// The boxes and tracks, until [`arrange`](Self::arrange) moves them to `trays` and sets
    /// `size`.
    pub unplaced: Vec<UnplacedTray>,
    pub trays: Vec<(Tray, Span)>,
    pub size: Size,
    pub terrains: Terrains,
    pub ways: Ways,
}

impl MapBuilder<'_> {
    /// Where a row or one of its values was written.
    pub fn span_of(&self, table: &str, row: &str, field: Option<&str>) -> Span {
        let span = |field| self.origins.span(table, Some(row), field);
        span(field).or_else(|| span(None)).unwrap_or(self.span)
    }

    pub fn arrange(&mut self, reader: &mut Reader<'_>, board: Size) {
        let unplaced = std::mem::take(&mut self.unplaced);
        (self.size, self.trays) = trays::arrange(reader, unplaced, board, self.frame);
    }

    /// Reports each box or track that covers one of these places.
    pub fn check_uncovered(
        &self,
        reader: &mut Reader<'_>,
        places: impl Iterator<Item = (String, Point)>,
    ) {
        let places: Vec<_> = places.collect();
        for (tray, span) in &self.trays {
            if let Some((id, _)) = places.iter().find(|(_, at)| tray.rect.contains(*at)) {
                trays::report_overlap(reader, *span, tray, id);
            }
        }
    }
}

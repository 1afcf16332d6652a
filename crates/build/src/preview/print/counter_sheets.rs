//! Lays out sheets of counters and cards. A sheet's back mirrors its front, so the two line up when
//! the paper is turned on its long edge.

use crate::preview::error::Result;
use indexmap::IndexSet;
use liege_rules::say;
use rayon::prelude::*;

use super::{
    Area, Booklet, BookletSection, CROP_MARK, Page, PageItem, TextStyle, printable_area, unpack,
};
use crate::preview::{Picture, PieceSet};

/// How far a piece's colour runs past its edge, so that a cut or a back that is a little off shows no white.
const BLEED: f32 = 1.25;
const HEADING: f32 = 8.0;
/// The gap between one kind's last row and the next one's heading.
const SPACE: f32 = 6.0;

/// One piece of cardboard, by the indexes of its images.
#[derive(Clone, Copy)]
struct Tile {
    front: usize,
    back: Option<usize>,
}

/// How a kind's pieces sit on a page.
struct TileGrid {
    size: [f32; 2],
    bleed: f32,
    columns: usize,
    /// Whether they had to shrink to fit the page at all.
    is_shrunk: bool,
}

impl TileGrid {
    fn new(size: [f32; 2], room: Area) -> Self {
        let room = [room.width, room.height - HEADING];
        let fit = (room[0] / size[0]).min(room[1] / size[1]).min(1.0);
        let size = size.map(|side| side * fit);
        let count = |bleed: f32| [0, 1].map(|axis| fitting(room[axis], size[axis], bleed));
        let ([columns, rows], [most_columns, most_rows]) = (count(BLEED), count(0.0));
        // Large cards touch, if a gutter would cost one of a few rows or columns.
        let is_tight = most_columns <= 4 && columns * rows < most_columns * most_rows;
        Self {
            size,
            bleed: if is_tight { 0.0 } else { BLEED },
            columns: if is_tight { most_columns } else { columns }.max(1),
            is_shrunk: fit < 1.0,
        }
    }

    fn pitch(&self, axis: usize) -> f32 {
        self.size[axis] + 2.0 * self.bleed
    }
}

/// How many of `length` fit in `room`, with two bleeds between each and the next.
fn fitting(room: f32, length: f32, bleed: f32) -> usize {
    ((room + 2.0 * bleed + 0.01) / (length + 2.0 * bleed)) as usize
}

/// The two-sided sheets and the one-sided ones, and the images of each kind's fronts.
pub fn parts(
    booklet: &mut Booklet,
    sets: &[PieceSet],
) -> Result<(Vec<BookletSection>, Vec<Vec<usize>>)> {
    let mut pictures = IndexSet::new();
    let first = booklet.images.len();
    let tiles: Vec<_> = sets
        .iter()
        .map(|set| tiles(set, |it| first + pictures.insert_full(it).0))
        .collect();
    let pictures: Vec<_> = pictures.into_iter().collect();
    let images: Result<Vec<_>> = pictures.into_par_iter().map(unpack).collect();
    booklet.images.extend(images?);

    let mut both = CounterSheets::new(booklet, true);
    let mut single = CounterSheets::new(booklet, false);
    for (set, tiles) in sets.iter().zip(&tiles) {
        let has_backs = tiles.iter().any(|tile| tile.back.is_some());
        if has_backs { &mut both } else { &mut single }.add(set, tiles);
    }
    let fronts = tiles
        .iter()
        .map(|tiles| tiles.iter().map(|tile| tile.front).collect());
    Ok((vec![both.part, single.part], fronts.collect()))
}

/// The tiles for a set's pieces. A piece with more than two faces takes several.
fn tiles<'a>(set: &'a PieceSet, mut image: impl FnMut(&'a Picture) -> usize) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for piece in &set.pieces {
        let cover = piece.cover.map(|index| &set.covers[index]);
        for faces in piece.faces.chunks(2) {
            let tile = Tile {
                front: image(&faces[0]),
                back: faces.get(1).or(cover).map(&mut image),
            };
            tiles.extend(std::iter::repeat_n(tile, piece.copies as usize));
        }
    }
    tiles
}

struct CounterSheets<'a> {
    booklet: &'a Booklet,
    part: BookletSection,
    /// How far down the last sheet is filled.
    y: f32,
}

impl<'a> CounterSheets<'a> {
    fn new(booklet: &'a Booklet, is_two_sided: bool) -> Self {
        let (name, advice) = if is_two_sided {
            (
                say!("Two-sided pieces", "Fichas de dos caras"),
                say!(
                    "Both sides, flipped on the long edge. Cut from the front.",
                    "A doble cara, por el borde largo. Corta por el anverso."
                ),
            )
        } else {
            (
                say!("One-sided pieces", "Fichas de una cara"),
                say!(
                    "One side. Glue to card, and cut at the marks.",
                    "A una cara. Pega sobre cartón y corta por las marcas."
                ),
            )
        };
        Self {
            booklet,
            part: BookletSection {
                name: booklet.say(name),
                advice: booklet.say(advice),
                is_two_sided,
                pages: Vec::new(),
            },
            y: f32::INFINITY,
        }
    }

    fn add(&mut self, set: &PieceSet, mut tiles: &[Tile]) {
        let room = printable_area(self.booklet.paper);
        let grid = TileGrid::new(set.size.map(|side| side as f32 * self.booklet.pixel), room);
        let ([width, height], name) = (
            grid.size.map(|side| (side * 10.0).round() / 10.0),
            &set.name,
        );
        let heading = self.booklet.say(if grid.is_shrunk {
            say!(
                "{name}, shrunk to fit the page",
                "{name}, a escala reducida para que quepan"
            )
        } else {
            say!(
                "{name}, {width} × {height} mm",
                "{name}, {width} × {height} mm"
            )
        });
        while !tiles.is_empty() {
            let rows_from =
                |y: f32| fitting(room.y + room.height - y - HEADING, grid.size[1], grid.bleed);
            if rows_from(self.y) == 0 {
                self.new_sheet();
            }
            let count = (rows_from(self.y).max(1) * grid.columns).min(tiles.len());
            self.block(&heading, &grid, &tiles[..count]);
            tiles = &tiles[count..];
        }
    }

    fn new_sheet(&mut self) {
        let Self { booklet, part, .. } = self;
        let captions = if part.is_two_sided {
            let number = part.pages.len() / 2 + 1;
            vec![
                say!("Sheet {number}, front", "Plancha {number}, anverso"),
                say!("Sheet {number}, back", "Plancha {number}, reverso"),
            ]
        } else {
            vec![part.name.as_str().into()]
        };
        let pages = captions
            .into_iter()
            .map(|it| Page::new(booklet.paper, &booklet.say(it)));
        part.pages.extend(pages);
        self.y = printable_area(booklet.paper).y;
    }

    /// Puts some rows on the last sheet.
    fn block(&mut self, heading: &str, grid: &TileGrid, tiles: &[Tile]) {
        let paper = self.booklet.paper[0];
        let left = (paper - grid.columns as f32 * grid.pitch(0)) / 2.0 + grid.bleed;
        let top = self.y + HEADING;
        let sides = 1 + usize::from(self.part.is_two_sided);
        let first = self.part.pages.len() - sides;
        for (page, is_back) in self.part.pages[first..].iter_mut().zip([false, true]) {
            page.write([left, top - 4.7], TextStyle::Small, heading);
            let placed = tiles.iter().enumerate().map(|(index, tile)| {
                let x = left + (index % grid.columns) as f32 * grid.pitch(0);
                let x = if is_back { paper - x - grid.size[0] } else { x };
                let y = top + (index / grid.columns) as f32 * grid.pitch(1);
                (
                    Area::new([x, y], grid.size),
                    if is_back { tile.back } else { Some(tile.front) },
                )
            });
            // In this order, neighbours' bleeds never hide a mark, and no mark crosses a piece.
            for (area, image) in placed.clone() {
                let rim = image.map(|image| self.booklet.images[image].edge_color);
                page.items
                    .extend(rim.map(|rim| PageItem::Fill(area.grown(grid.bleed), rim)));
            }
            for (area, _) in placed.clone().filter(|_| !is_back) {
                page.crop_marks(area, 0.6, CROP_MARK + grid.bleed - 0.6);
            }
            for (area, image) in placed {
                let rim = image.map(|image| self.booklet.images[image].edge_color);
                page.items
                    .extend(rim.map(|rim| PageItem::Fill(area.grown(grid.bleed.min(0.6)), rim)));
                page.items
                    .extend(image.map(|image| PageItem::Image(area, image)));
            }
        }
        self.y = top + tiles.len().div_ceil(grid.columns) as f32 * grid.pitch(1) + SPACE;
    }
}

//! Cuts sheets of counters or cards into pictures, and writes a row for each piece.

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_art::map::{Point, Rect};
use liege_art::{Picture, Scan, Size};

use crate::id_from;

/// The last words of the name of a file that is the back of another.
const BACK_WORDS: &[&str] = &["b", "back", "r", "rev", "reverse", "reverso", "reduced"];
const FRONT_WORDS: &[&str] = &["a", "f", "front", "anverso", "full"];

/// Where the counters lie on a sheet.
#[derive(Clone, Copy, Debug)]
pub enum SheetGrid {
    /// Wherever they are found. They have this size, if it is known.
    Found(Option<Size>),
    /// In one block.
    Given {
        /// The first counter.
        first: Rect,
        /// The gap between two counters, across and down.
        gap: Size,
        /// The columns and rows. By default, as many as fit.
        count: Option<[u32; 2]>,
    },
}

/// How a sheet was turned over to show its backs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    /// Like the page of a book.
    LeftRight,
    /// Like the page of a calendar.
    TopBottom,
    /// Each back is where its front is.
    None,
}

/// One piece of a sheet.
pub struct CutPiece {
    /// Its front.
    pub front: Picture,
    /// Its back, unless that is blank.
    pub back: Option<Picture>,
}

/// What a sheet gave.
#[derive(Default)]
pub struct CutSheet {
    /// Its pieces, in the order in which they are read.
    pub pieces: Vec<CutPiece>,
    /// How many counters had nothing on either side.
    pub blanks: usize,
    /// How many printed backs lie behind no counter.
    pub stray_backs: usize,
}

impl SheetGrid {
    fn counters(self, sheet: &Scan) -> Vec<Rect> {
        let (first, gap, count) = match self {
            Self::Found(size) => return sheet.counters(size),
            Self::Given { first, gap, count } => (first, gap, count.unwrap_or([u32::MAX; 2])),
        };
        let whole = sheet.size();
        let starts = |from: i32, length: u32, gap: u32, end: u32, count: u32| {
            let all = (from.unsigned_abs()..=end).step_by((length + gap).max(1) as usize);
            all.take_while(move |it| it + length <= end)
                .take(count as usize)
                .map(u32::cast_signed)
        };
        let columns = starts(first.x, first.width, gap.width, whole.width, count[0]);
        let rows = starts(first.y, first.height, gap.height, whole.height, count[1]);
        rows.flat_map(|y| columns.clone().map(move |x| Rect { x, y, ..first }))
            .collect()
    }
}

impl Mirror {
    /// Where a rectangle of a sheet of this size is, once the sheet is turned over.
    fn turned(self, rect: Rect, Size { width, height }: Size) -> Rect {
        match self {
            Self::LeftRight => Rect {
                x: width.cast_signed() - rect.right(),
                ..rect
            },
            Self::TopBottom => Rect {
                y: height.cast_signed() - rect.bottom(),
                ..rect
            },
            Self::None => rect,
        }
    }
}

/// Cuts a sheet, with its `backs` if it has them.
pub fn cut(
    sheet: &Scan,
    backs: Option<(&Scan, Mirror)>,
    grid: SheetGrid,
) -> Result<CutSheet, liege_art::Error> {
    let (fronts, mut cut) = (grid.counters(sheet), CutSheet::default());
    let mut behind = vec![None; fronts.len()];
    if let (Some((backs, mirror)), Some(first)) = (backs, fronts.first()) {
        let expected = Vec::from_iter(fronts.iter().map(|&it| mirror.turned(it, sheet.size())));
        let found = match grid {
            SheetGrid::Found(_) => backs.counters(Some(first.size())),
            SheetGrid::Given { .. } => expected.clone(),
        };
        let pairs = paired(&expected, &found);
        for stray in found.iter().filter(|&&it| !pairs.contains(&it)) {
            cut.stray_backs += usize::from(backs.cut(*stray)?.is_some());
        }
        for (behind, back) in behind.iter_mut().zip(pairs) {
            *behind = backs.cut(back)?;
        }
    }
    for (front, back) in fronts.into_iter().zip(behind) {
        match (sheet.cut(front)?, back) {
            (Some(front), back) => cut.pieces.push(CutPiece { front, back }),
            (None, Some(front)) => cut.pieces.push(CutPiece { front, back: None }),
            (None, None) => cut.blanks += 1,
        }
    }
    Ok(cut)
}

/// The back that lies where each front `expected` it. The two sides were seldom scanned alike, so the
/// backs are also tried with each corner of their block on that of the fronts'. A back that was not
/// `found`, such as a pale one, is cut where the others say that it is.
fn paired(expected: &[Rect], found: &[Rect]) -> Vec<Rect> {
    let corners = |all: &[Rect]| Rect::bounding(all.iter().flat_map(|it| it.corners())).corners();
    let shifts = corners(expected).into_iter().zip(corners(found));
    let mut shifts = Vec::from_iter(
        shifts
            .map(|(a, b)| Point::new(b.x - a.x, b.y - a.y))
            .chain([Point::default()]),
    );
    shifts.sort_by_key(|it| it.x.abs() + it.y.abs());
    let pairs = shifts.into_iter().map(|shift| {
        let behind = |front: &Rect| {
            let is_near = |back: &&Rect| {
                back.x.abs_diff(front.x + shift.x) < front.width / 4
                    && back.y.abs_diff(front.y + shift.y) < front.height / 4
            };
            let (x, y) = (front.x + shift.x, front.y + shift.y);
            found
                .iter()
                .find(is_near)
                .copied()
                .unwrap_or(Rect { x, y, ..*front })
        };
        Vec::from_iter(expected.iter().map(behind))
    });
    let best = pairs.min_by_key(|pairs| pairs.iter().filter(|it| !found.contains(it)).count());
    best.unwrap_or_default()
}

/// A piece's row: its id, its name, and the paths of its pictures.
pub struct ImageRow {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its front.
    pub image: String,
    /// Its back.
    pub back_image: Option<String>,
}

/// The rows for loose image files. `tank-back.png` or `tank_b.png` is the back of `tank.png` or
/// `tank_f.png`. `fallback` starts the id of a file whose name gives none.
pub fn rows_of_files(paths: &[String], fallback: &str) -> Vec<ImageRow> {
    let stem = |path: &str| {
        let file = path.rsplit('/').next().unwrap_or(path);
        file.rsplit_once('.')
            .map_or(file, |(stem, _)| stem)
            .replace('_', " ")
            .trim()
            .to_owned()
    };
    let without = |name: &str, words: &[&str]| {
        let (rest, last) = name.rsplit_once([' ', '-', '.'])?;
        words
            .contains(&last.to_lowercase().as_str())
            .then(|| rest.trim().to_owned())
    };
    let names = IndexMap::<_, _>::from_iter(paths.iter().map(|path| (path, stem(path))));
    let back_of = |name: &str| {
        let bare = without(name, FRONT_WORDS).unwrap_or(name.to_owned());
        let (path, _) = names
            .iter()
            .find(|(_, it)| without(it, BACK_WORDS).as_ref() == Some(&bare))?;
        Some((bare, *path))
    };
    let backs = Vec::from_iter(names.values().map(|it| back_of(it)));
    let mut ids = HashSet::new();
    let fronts = names
        .iter()
        .zip(&backs)
        .filter(|((path, _), _)| backs.iter().flatten().all(|(_, back)| back != *path));
    let row = |((path, name), back): ((&&String, &String), &Option<(String, &String)>)| {
        let name = back.as_ref().map_or(name, |(bare, _)| bare);
        let base = id_from(name).unwrap_or(fallback.to_owned());
        let mut numbered = [base.clone()]
            .into_iter()
            .chain((2..).map(|nth| format!("{base}-{nth}")));
        ImageRow {
            id: numbered
                .find(|it| ids.insert(it.clone()))
                .unwrap_or_default(),
            name: name.clone(),
            image: (*path).clone(),
            back_image: back.as_ref().map(|(_, path)| (*path).clone()),
        }
    };
    fronts.map(row).collect()
}

/// The rows as a CSV file. It has a column for backs only if some piece has one.
pub fn rows_csv(rows: &[ImageRow]) -> Result<Vec<u8>, csv::Error> {
    let columns = 3 + usize::from(rows.iter().any(|it| it.back_image.is_some()));
    let mut file = Vec::new();
    let mut sheet = csv::Writer::from_writer(&mut file);
    sheet.write_record(&["id", "name", "image", "back_image"][..columns])?;
    for ImageRow {
        id,
        name,
        image,
        back_image,
    } in rows
    {
        sheet.write_record(
            &[id, name, image, back_image.as_deref().unwrap_or_default()][..columns],
        )?;
    }
    sheet.flush()?;
    drop(sheet);
    Ok(file)
}

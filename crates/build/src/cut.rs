//! Cuts sheets of counters or cards into pictures, and writes a row for each piece.

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_art::map::Rect;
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
    /// In even rows and columns.
    Given {
        /// The first counter.
        first: Rect,
        /// The gap between two counters, across and down.
        gap: Size,
        /// The columns and rows of a block, and the gutter between two blocks.
        blocks: Option<([u32; 2], Size)>,
        /// The columns and rows in all. By default, as many as fit.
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
    /// How many had a back and no front. Each is a piece.
    pub lone_backs: usize,
}

impl SheetGrid {
    /// The counters of a sheet, blank or not.
    pub fn counters(self, sheet: &Scan) -> Vec<Rect> {
        let (first, gap, blocks, count) = match self {
            Self::Found(size) => return sheet.counters(size),
            Self::Given {
                first,
                gap,
                blocks,
                count,
            } => (first, gap, blocks, count),
        };
        let (block, gutter) = blocks.unwrap_or(([1; 2], gap));
        let [length, gap, gutter, end] =
            [first.size(), gap, gutter, sheet.size()].map(|it| [it.width, it.height]);
        let [columns, rows] = [0, 1].map(|axis| {
            let next = |&(nth, at): &(u32, u32)| {
                let between = if nth % block[axis] == 0 { gutter } else { gap };
                Some((nth + 1, at + length[axis] + between[axis]))
            };
            let from = [first.x, first.y][axis].unsigned_abs();
            let starts = std::iter::successors(Some((1, from)), next).map(|(_, at)| at);
            let starts = starts.take_while(|at| at + length[axis] <= end[axis]);
            let most = count.map_or(usize::MAX, |it| it[axis] as usize);
            Vec::from_iter(starts.take(most).map(u32::cast_signed))
        });
        let row = |&y| columns.iter().map(move |&x| Rect { x, y, ..first });
        rows.iter().flat_map(row).collect()
    }
}

impl Mirror {
    /// Where the backs of these counters of a sheet are, unless the two sides do not line up.
    pub fn behind(self, fronts: &[Rect], sheet: &Scan, backs: &Scan) -> Option<Vec<Rect>> {
        backs.aligned(&Vec::from_iter(
            fronts.iter().map(|&it| self.turned(it, sheet.size())),
        ))
    }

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

/// Cuts counters from a sheet, and from its `backs` those that lie behind them.
pub fn cut(
    (sheet, fronts): (&Scan, &[Rect]),
    backs: Option<(&Scan, &[Rect])>,
) -> Result<CutSheet, liege_art::Error> {
    let mut cut = CutSheet::default();
    for (nth, &front) in fronts.iter().enumerate() {
        let back = backs.map(|(sheet, backs)| sheet.cut(backs[nth]));
        match (sheet.cut(front)?, back.transpose()?.flatten()) {
            (Some(front), back) => cut.pieces.push(CutPiece { front, back }),
            (None, Some(front)) => {
                cut.lone_backs += 1;
                cut.pieces.push(CutPiece { front, back: None });
            }
            (None, None) => cut.blanks += 1,
        }
    }
    Ok(cut)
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

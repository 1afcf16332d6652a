//! The frame, the title and the legend, which both kinds of map have.

use serde::Serialize;

use super::chance::Chance;
use super::room::Room;
use super::scenery::{Figure, Planting};
use super::{Caption, FRAME, Rect, Size, Terrain};

/// The height of one entry of a legend on a plate.
const ENTRY: u32 = 74;
const PADDING: u32 = 16;

/// What `templates/map/margins.svg` draws.
#[derive(Serialize)]
pub(super) struct Margins<'a> {
    width: u32,
    height: u32,
    frame: i32,
    title: &'a str,
    subtitle: &'a str,
    note: &'a str,
    /// The place of a title with its ornament.
    cartouche: Option<Rect>,
    /// The place of a title on one line, if it has no cartouche.
    heading: Option<Rect>,
    /// What lies under the legend.
    plate: Option<Rect>,
    legend: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    terrain: Terrain,
    swatch: Rect,
    figures: Vec<Figure>,
    text: &'a str,
    label: Rect,
}

/// Where the title and the legend go. Whichever has no place of its own goes in the strip.
pub(super) struct Places {
    pub strip: Rect,
    pub cartouche: Option<Rect>,
    pub plate: Option<Rect>,
}

impl<'a> Margins<'a> {
    /// The height of the plate for a legend.
    pub fn plate_height(caption: &Caption) -> u32 {
        caption.legend.len().min(200) as u32 * ENTRY + 2 * PADDING
    }

    pub fn new(size: Size, caption: &'a Caption, places: Places) -> Self {
        let Places {
            strip,
            cartouche,
            plate,
        } = places;
        let count = caption.legend.len() as u32;
        let share = if plate.is_some() {
            0
        } else {
            (strip.width * 3 / 5 / count.max(1)).min(330)
        };
        let legend_start = strip.right() - (share * count).cast_signed();

        let entry = |(index, (terrain, text)): (u32, &'a (Terrain, String))| {
            let row = match plate.map(|plate| plate.grown(-PADDING.cast_signed())) {
                Some(rows) => Rect {
                    y: rows.y + (index * ENTRY) as i32,
                    height: ENTRY,
                    ..rows
                },
                None => Rect {
                    x: legend_start + (index * share) as i32,
                    width: share,
                    ..strip
                },
            };
            let row = row.grown(-3);
            let swatch = Rect {
                width: (row.height * 5 / 4).min(row.width / 2),
                ..row
            };
            let planting = Planting::small(*terrain, swatch.width);
            Entry {
                terrain: *terrain,
                swatch,
                figures: planting.scatter(&Room::open(swatch.grown(-1)), &Chance::new(0)),
                text,
                label: Rect::between(swatch.right() + 10, row.y, row.right(), row.bottom()),
            }
        };
        let titled = !caption.title.is_empty() || !caption.subtitle.is_empty();
        let heading = Rect::between(strip.x, strip.y, legend_start - 16, strip.bottom());
        Self {
            width: size.width,
            height: size.height,
            frame: FRAME,
            title: &caption.title,
            subtitle: &caption.subtitle,
            note: &caption.note,
            cartouche,
            heading: (titled && cartouche.is_none()).then_some(heading),
            plate,
            legend: (0..).zip(&caption.legend).map(entry).collect(),
        }
    }
}

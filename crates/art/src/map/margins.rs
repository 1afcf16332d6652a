//! The frame, the title and the legend, which every drawn map has.

use serde::Serialize;

use super::free_space::FreeSpace;
use super::random::Rng;
use super::scenery::{Scenery, Sprite};
use super::{Caption, FRAME, Rect, Size, TerrainStyle};

/// The height of one entry of a legend that has its own plate.
const ENTRY_HEIGHT: u32 = 74;
const PADDING: u32 = 16;
/// The size of one entry of a legend along the foot of a map.
const FOOTER_ENTRY: Size = Size::new(200, 60);

/// The height that a legend of so many entries adds to the foot of a map.
pub fn footer_height(entries: usize, width: u32) -> u32 {
    match (entries as u32).div_ceil(footer_columns(width)) {
        0 => 0,
        rows => rows * FOOTER_ENTRY.height + PADDING,
    }
}

fn footer_columns(width: u32) -> u32 {
    (width.saturating_sub(2 * (FRAME.cast_unsigned() + PADDING)) / FOOTER_ENTRY.width).max(1)
}

/// The context of `templates/map/margins.svg`.
#[derive(Serialize)]
pub(super) struct Margins<'a> {
    width: u32,
    height: u32,
    frame: i32,
    title: &'a str,
    subtitle: &'a str,
    note: &'a str,
    /// The position of the ornamental frame that holds the title.
    cartouche: Option<Rect>,
    /// The position of a one-line title, if there is no cartouche.
    heading: Option<Rect>,
    /// The position of the legend's background.
    plate: Option<Rect>,
    legend: Vec<LegendEntry<'a>>,
}

#[derive(Serialize)]
struct LegendEntry<'a> {
    ground: &'a TerrainStyle,
    swatch: Rect,
    figures: Vec<Sprite>,
    text: &'a str,
    label: Rect,
}

/// The positions of the title and the legend. One that has no position of its own goes in `strip`.
pub(super) struct MarginPlacement {
    pub strip: Rect,
    pub cartouche: Option<Rect>,
    pub plate: Option<Rect>,
    /// Whether the map has room for the legend along its foot.
    pub has_footer: bool,
}

impl<'a> Margins<'a> {
    /// The height of the plate for a legend.
    pub fn plate_height(caption: &Caption) -> u32 {
        caption.legend.len().min(200) as u32 * ENTRY_HEIGHT + 2 * PADDING
    }

    pub fn new(size: Size, caption: &'a Caption, placement: MarginPlacement) -> Self {
        let MarginPlacement {
            strip,
            cartouche,
            plate,
            has_footer,
        } = placement;
        let count = caption.legend.len() as u32;
        let share = if plate.is_some() || has_footer {
            0
        } else {
            (strip.width * 3 / 5 / count.max(1)).min(330)
        };
        let legend_start = strip.right() - (share * count).cast_signed();

        let entry = |(index, (ground, text)): (u32, &'a (TerrainStyle, String))| {
            let row = match plate.map(|plate| plate.grown(-PADDING.cast_signed())) {
                Some(rows) => Rect {
                    y: rows.y + (index * ENTRY_HEIGHT) as i32,
                    height: ENTRY_HEIGHT,
                    ..rows
                },
                None if has_footer => {
                    let (columns, Size { width, height }) =
                        (footer_columns(size.width), FOOTER_ENTRY);
                    let top = size
                        .height
                        .saturating_sub(footer_height(caption.legend.len(), size.width));
                    let x = size.width.saturating_sub(columns.min(count) * width) / 2
                        + index % columns * width;
                    let y = (top + index / columns * height).cast_signed() - FRAME;
                    Rect::new(x.cast_signed(), y + 8, width, height)
                }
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
            let scatter_for = |look| {
                Scenery::small(look, swatch.width)
                    .scatter(&FreeSpace::open(swatch.grown(-1)), &Rng::new(0))
            };
            LegendEntry {
                ground,
                swatch,
                figures: ground.look.map(scatter_for).unwrap_or_default(),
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

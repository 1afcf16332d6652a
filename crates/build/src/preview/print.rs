//! A print-and-play booklet. Lengths are in millimetres, from the top left of the page.

mod charts_and_maps;
mod counter_sheets;
mod cover;
mod pdf;

use crate::preview::error::{PreviewError, Result};
use liege_art::OpaqueImage;
use liege_rules::{Lang, Text, say};

use super::{Picture, Preview};

const INCH: f32 = 25.4;
/// The page margin, which suits home printers and leaves room for crop marks.
const MARGIN: f32 = 9.0;
/// The bottom margin, which holds the footer.
const FOOT: f32 = 12.0;
const CROP_MARK: f32 = 2.5;

/// The size of a page.
#[derive(Clone, Copy, Debug)]
pub enum Paper {
    /// 210 by 297 mm
    A4,
    /// 8.5 by 11 inches
    Letter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Area {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

impl Area {
    fn new([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    fn grown(self, by: f32) -> Self {
        Self::new(
            [self.x - by, self.y - by],
            [self.width + 2.0 * by, self.height + 2.0 * by],
        )
    }

    fn corners(self) -> [[f32; 2]; 2] {
        [
            [self.x, self.y],
            [self.x + self.width, self.y + self.height],
        ]
    }
}

#[derive(Clone, Copy, Debug)]
enum TextStyle {
    Title,
    Heading,
    Body,
    Small,
}

#[derive(Debug)]
enum PageItem {
    /// An image, by its index among the booklet's images.
    Image(Area, usize),
    Fill(Area, [u8; 3]),
    Line([f32; 2], [f32; 2]),
    /// A text, positioned by the start of its baseline.
    Text([f32; 2], TextStyle, String),
}

#[derive(Debug)]
struct Page {
    size: [f32; 2],
    items: Vec<PageItem>,
    /// The page's description in its footer.
    caption: String,
}

impl Page {
    fn new(size: [f32; 2], caption: &str) -> Self {
        Self {
            size,
            items: Vec::new(),
            caption: caption.to_owned(),
        }
    }

    fn write(&mut self, at: [f32; 2], style: TextStyle, text: impl Into<String>) {
        self.items.push(PageItem::Text(at, style, text.into()));
    }

    /// Adds crop marks in line with an area's four edges, starting `gap` outside it.
    fn crop_marks(&mut self, area: Area, gap: f32, length: f32) {
        let [[left, top], [right, bottom]] = area.corners();
        for (x, across) in [(left, -1.0), (right, 1.0)] {
            for (y, down) in [(top, -1.0), (bottom, 1.0)] {
                let [near, far] = [gap, gap + length];
                self.items.push(PageItem::Line(
                    [x + across * near, y],
                    [x + across * far, y],
                ));
                self.items
                    .push(PageItem::Line([x, y + down * near], [x, y + down * far]));
            }
        }
    }
}

/// Pages that are printed the same way.
struct BookletSection {
    name: String,
    advice: String,
    is_two_sided: bool,
    pages: Vec<Page>,
}

/// The settings and images that all the booklet's sections share.
struct Booklet {
    paper: [f32; 2],
    /// The length of one of the module's pixels.
    pixel: f32,
    lang: Lang,
    images: Vec<OpaqueImage>,
}

impl Booklet {
    fn say(&self, text: Text) -> String {
        text.get(self.lang).to_owned()
    }

    fn add(&mut self, image: OpaqueImage) -> usize {
        self.images.push(image);
        self.images.len() - 1
    }
}

/// The area inside the margins of a page of this size.
fn printable_area([width, height]: [f32; 2]) -> Area {
    Area::new(
        [MARGIN, MARGIN],
        [width - 2.0 * MARGIN, height - MARGIN - FOOT],
    )
}

fn unpack(picture: &Picture) -> Result<OpaqueImage> {
    OpaqueImage::decode(&picture.file).ok_or(PreviewError::Unpack)
}

/// The PDF, with `ppi` of the module's pixels to the inch.
pub fn booklet(preview: &Preview, paper: Paper, ppi: u16) -> Result<Vec<u8>> {
    let mut booklet = Booklet {
        paper: match paper {
            Paper::A4 => [210.0, 297.0],
            Paper::Letter => [8.5 * INCH, 11.0 * INCH],
        },
        pixel: INCH / f32::from(ppi),
        lang: preview.lang,
        images: Vec::new(),
    };
    let (mut parts, samples) = counter_sheets::parts(&mut booklet, &preview.sets)?;
    parts.push(charts_and_maps::charts(&mut booklet, &preview.charts)?);
    for map in &preview.maps {
        parts.push(charts_and_maps::map(&mut booklet, map)?);
    }
    parts.retain(|part| !part.pages.is_empty());

    // Fronts fall on odd pages, so that the whole file can also go through a duplex printer.
    let has_blank = parts.iter().any(|part| part.is_two_sided);
    let first = 2 + usize::from(has_blank);
    let mut pages = vec![cover::page(&booklet, preview, &parts, first, &samples)];
    if has_blank {
        let why = say!(
            "Blank, so that fronts and backs pair up",
            "En blanco, para que casen anversos y reversos"
        );
        pages.push(Page::new(booklet.paper, &booklet.say(why)));
    }
    let mut bookmarks = Vec::new();
    for part in parts {
        bookmarks.push((part.name, pages.len()));
        pages.extend(part.pages);
    }
    let (title, count) = (format!("{} {}", preview.name, preview.version), pages.len());
    for (number, page) in (1..).zip(&mut pages).skip(1) {
        let footer = format!("{number} / {count}   ·   {title}   ·   {}", page.caption);
        page.write([MARGIN + 4.0, page.size[1] - 6.5], TextStyle::Small, footer);
    }
    pdf::write(&title, &pages, &booklet.images, &bookmarks)
}

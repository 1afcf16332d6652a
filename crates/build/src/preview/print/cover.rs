//! The booklet's first page, which says what to print and how.

use liege_rules::say;

use super::{Area, Booklet, BookletSection, INCH, Page, PageItem, TextStyle};
use crate::preview::Preview;

const LEFT: f32 = 24.0;
const LINE: f32 = 5.0;
/// How many letters of body text are sure to fit across the page.
const LETTERS: usize = 92;
const SAMPLE_HEIGHT: f32 = 20.0;
const SAMPLE_GAP: f32 = 3.0;
const ACCENT: [u8; 3] = [0x8a, 0x2f, 0x1b];

/// The cover page. `first` is the number of the first section's first page, and `fronts` has each
/// kind's images.
pub fn page(
    booklet: &Booklet,
    preview: &Preview,
    parts: &[BookletSection],
    first: usize,
    fronts: &[Vec<usize>],
) -> Page {
    let mut page = Page::new(booklet.paper, "");
    let width = booklet.paper[0] - 2.0 * LEFT;
    let mut y = 28.0;
    for line in wrap(&preview.name, 28).iter().take(2) {
        y += 12.0;
        page.write([LEFT, y], TextStyle::Title, line);
    }
    let version = &preview.version;
    let subtitle = say!(
        "Print and play  ·  version {version}",
        "Para imprimir y jugar  ·  versión {version}"
    );
    page.write([LEFT, y + 8.0], TextStyle::Body, booklet.say(subtitle));
    page.items.push(PageItem::Fill(
        Area::new([LEFT, y + 12.0], [width, 0.7]),
        ACCENT,
    ));
    y += 16.0;
    for line in wrap(&preview.description, LETTERS).iter().take(4) {
        y += LINE;
        page.write([LEFT, y], TextStyle::Body, line);
    }
    y += samples(
        booklet,
        &mut page,
        fronts,
        Area::new([LEFT, y + 7.0], [width, SAMPLE_HEIGHT]),
    ) + 20.0;

    page.write(
        [LEFT, y],
        TextStyle::Heading,
        booklet.say(say!("How to print", "Cómo imprimir")),
    );
    let mut advice = booklet.say(say!(
        "Print at actual size (100%), never fitted to the page. This ruler should measure true.",
        "Imprime a tamaño real (100 %), sin ajustar a la página. Esta regla debe medir lo que dice."
    ));
    y += 2.0;
    page.write([LEFT, y + LINE], TextStyle::Body, advice);
    ruler(&mut page, [LEFT, y + 16.0]);
    y += 24.0;
    advice = booklet.say(say!(
        "To join a map, trim the top and left edges of each page. Then glue it over the spare strip of its neighbours, in line with their inner marks.",
        "Para montar un mapa, recorta los bordes superior e izquierdo de cada hoja. Luego pégala sobre la franja sobrante de sus vecinas, alineada con sus marcas interiores."
    ));
    for line in wrap(&advice, LETTERS) {
        y += LINE;
        page.write([LEFT, y], TextStyle::Body, line);
    }

    y += 14.0;
    page.write(
        [LEFT, y],
        TextStyle::Heading,
        booklet.say(say!("Pages", "Páginas")),
    );
    y += 3.0;
    // A long list is spaced more tightly to stay on the page.
    let step = ((booklet.paper[1] - 18.0 - y) / parts.len().max(1) as f32).min(8.0);
    let mut number = first;
    for part in parts {
        let last = number + part.pages.len() - 1;
        let pages = if last == number {
            number.to_string()
        } else {
            format!("{number}–{last}")
        };
        page.items.push(PageItem::Fill(
            Area::new([LEFT, y], [width, 0.15]),
            [0xc8; 3],
        ));
        let baseline = y + step / 2.0 + 1.2;
        page.write([LEFT, baseline], TextStyle::Body, pages);
        page.write(
            [LEFT + 16.0, baseline],
            TextStyle::Body,
            wrap(&part.name, 32).swap_remove(0),
        );
        page.write([LEFT + 76.0, baseline], TextStyle::Small, &part.advice);
        (number, y) = (last + 1, y + step);
    }
    page
}

/// Fills a strip with pieces, taking the kinds in turn, and gives the height that they took.
fn samples(booklet: &Booklet, page: &mut Page, fronts: &[Vec<usize>], strip: Area) -> f32 {
    const TURNS: usize = 7;
    let spread = (0..TURNS).flat_map(|turn| {
        fronts
            .iter()
            .map(move |all| all.get(turn * all.len() / TURNS))
    });
    let (mut x, mut shown) = (strip.x, Vec::new());
    for &image in spread.flatten() {
        let size = booklet.images[image].size;
        let width = strip.height * size.width as f32 / size.height as f32;
        if !shown.contains(&image) && x + width <= strip.x + strip.width {
            page.items.push(PageItem::Image(
                Area::new([x, strip.y], [width, strip.height]),
                image,
            ));
            shown.push(image);
            x += width + SAMPLE_GAP;
        }
    }
    if shown.is_empty() { 0.0 } else { strip.height }
}

/// Draws a ruler, with ten centimetres above its line and four inches under it.
fn ruler(page: &mut Page, [x, y]: [f32; 2]) {
    page.items.push(PageItem::Line([x, y], [x + 4.0 * INCH, y]));
    for (unit, count, ticks, direction, label) in
        [(10.0, 10, 2, -1.0, "10 cm"), (INCH, 4, 4, 1.0, "4 in")]
    {
        for tick in 0..=count * ticks {
            let at = x + unit * tick as f32 / ticks as f32;
            let length = if tick % ticks == 0 { 3.5 } else { 1.8 };
            page.items
                .push(PageItem::Line([at, y], [at, y + direction * length]));
        }
        page.write(
            [x + 4.0 * INCH + 2.0, y + direction * 2.0 + 1.0],
            TextStyle::Small,
            label,
        );
    }
}

/// Wraps text into lines of at most `letters` characters, if the words allow. There is always one
/// line.
fn wrap(text: &str, letters: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        if !line.is_empty() && line.chars().count() + word.chars().count() >= letters {
            lines.push(std::mem::take(&mut line));
        }
        line += if line.is_empty() { "" } else { " " };
        line += word;
    }
    lines.push(line);
    lines
}

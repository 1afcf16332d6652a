//! Writes pages as a PDF. The same pages always give the same bytes.

use std::collections::BTreeSet;

use crate::preview::error::Result;
use liege_art::OpaqueImage;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::{Area, INCH, Page, PageItem, TextStyle};

/// Points per millimetre.
const POINTS: f32 = 72.0 / INCH;
const HAIRLINE: f32 = 0.12;
/// The fonts. Every PDF reader and printer has these, so none is embedded.
const FONTS: [Name<'_>; 3] = [
    Name(b"Helvetica"),
    Name(b"Helvetica-Bold"),
    Name(b"Times-Bold"),
];

/// The bytes of the PDF. `bookmarks` are titles and the indexes of their pages.
pub fn write(
    title: &str,
    pages: &[Page],
    images: &[OpaqueImage],
    bookmarks: &[(String, usize)],
) -> Result<Vec<u8>> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, outline, about] = [(); 4].map(|()| next.bump());
    let mut refs = |count: usize| (0..count).map(|_| next.bump()).collect::<Vec<_>>();
    let (fonts, items) = (refs(FONTS.len()), refs(bookmarks.len()));
    let (page_refs, contents, image_refs) =
        (refs(pages.len()), refs(pages.len()), refs(images.len()));

    let mut root = pdf.catalog(catalog);
    root.pages(tree).outlines(outline);
    root.viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    root.finish();
    pdf.document_info(about)
        // The zeros are replaced with the file's hash when it is saved.
        .producer(TextStr("liege-booklet:00000000000000000000000000000000"))
        .title(TextStr(title))
        .creator(TextStr("Liege"));
    pdf.pages(tree)
        .kids(page_refs.iter().copied())
        .count(pages.len().try_into()?);
    for (&id, name) in fonts.iter().zip(FONTS) {
        pdf.type1_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }

    let mut list = pdf.outline(outline);
    if let (Some(&first), Some(&last)) = (items.first(), items.last()) {
        list.first(first).last(last).count(items.len().try_into()?);
    }
    list.finish();
    for (index, (title, page)) in bookmarks.iter().enumerate() {
        let mut item = pdf.outline_item(items[index]);
        item.title(TextStr(title)).parent(outline);
        if index > 0 {
            item.prev(items[index - 1]);
        }
        if let Some(&next) = items.get(index + 1) {
            item.next(next);
        }
        item.dest().page(page_refs[*page]).fit();
    }

    for (index, page) in pages.iter().enumerate() {
        let [width, height] = page.size.map(|side| side * POINTS);
        let mut object = pdf.page(page_refs[index]);
        object
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(contents[index]);
        let mut resources = object.resources();
        resources
            .fonts()
            .pairs(FONTS.into_iter().zip(fonts.iter().copied()));
        let mut named = resources.x_objects();
        for image in used_images(page) {
            named.pair(Name(image_name(image).as_bytes()), image_refs[image]);
        }
        named.finish();
        resources.finish();
        object.finish();
        pdf.stream(contents[index], &deflate(&content(page)))
            .filter(Filter::FlateDecode);
    }

    let packed: Vec<_> = images.par_iter().map(|it| deflate(&it.samples)).collect();
    for ((image, packed), id) in images.iter().zip(packed).zip(image_refs) {
        let mut object = pdf.image_xobject(id, &packed);
        object.filter(Filter::FlateDecode);
        object
            .width(image.size.width.try_into()?)
            .height(image.size.height.try_into()?);
        object.bits_per_component(8);
        match &image.palette {
            Some(palette) => {
                let last = i32::try_from(palette.len() / 3)? - 1;
                object
                    .color_space()
                    .indexed(Name(b"DeviceRGB"), last, palette);
            }
            None => object.color_space().device_rgb(),
        }
    }
    Ok(pdf.finish())
}

fn used_images(page: &Page) -> BTreeSet<usize> {
    let images = page.items.iter().filter_map(|mark| match mark {
        PageItem::Image(_, image) => Some(*image),
        _ => None,
    });
    images.collect()
}

fn image_name(index: usize) -> String {
    format!("I{index}")
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}

fn content(page: &Page) -> Vec<u8> {
    // A PDF measures up from the bottom.
    let up = |y: f32| page.size[1] - y;
    let mut content = Content::new();
    content
        .transform([POINTS, 0.0, 0.0, POINTS, 0.0, 0.0])
        .set_line_width(HAIRLINE);
    for mark in &page.items {
        match mark {
            &PageItem::Image(
                Area {
                    x,
                    y,
                    width,
                    height,
                },
                image,
            ) => {
                content
                    .save_state()
                    .transform([width, 0.0, 0.0, height, x, up(y + height)]);
                content
                    .x_object(Name(image_name(image).as_bytes()))
                    .restore_state();
            }
            &PageItem::Fill(
                Area {
                    x,
                    y,
                    width,
                    height,
                },
                color,
            ) => {
                let [red, green, blue] = color.map(|part| f32::from(part) / 255.0);
                content.set_fill_rgb(red, green, blue);
                content
                    .rect(x, up(y + height), width, height)
                    .fill_nonzero();
            }
            &PageItem::Line(from, to) => {
                content
                    .move_to(from[0], up(from[1]))
                    .line_to(to[0], up(to[1]))
                    .stroke();
            }
            PageItem::Text([x, y], style, text) => {
                let (font, points, gray) = match style {
                    TextStyle::Title => (FONTS[2], 32.0, 0.1),
                    TextStyle::Heading => (FONTS[1], 13.0, 0.1),
                    TextStyle::Body => (FONTS[0], 10.0, 0.1),
                    TextStyle::Small => (FONTS[0], 8.0, 0.35),
                };
                content
                    .set_fill_gray(gray)
                    .begin_text()
                    .set_font(font, points / POINTS);
                content
                    .next_line(*x, up(*y))
                    .show(Str(&windows_1252(text)))
                    .end_text();
            }
        }
    }
    content.finish().into_vec()
}

/// `text` in the fonts' encoding. A letter that they lack loses its accents, or else is a question mark.
fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |c: char| match encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])) {
        (bytes, _, false) => bytes.first().copied(),
        _ => None,
    };
    let bare = |c: char| std::iter::once(c).nfd().next();
    text.chars()
        .map(|c| byte(c).or_else(|| byte(bare(c)?)).unwrap_or(b'?'))
        .collect()
}

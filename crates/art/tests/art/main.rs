//! Draws through the public API, and looks at the pixels and errors that come out.

// The helpers below are test code too, though clippy sees no `#[test]` on them.
#![allow(clippy::unwrap_used)]
#![expect(clippy::disallowed_methods, reason = "the tests read the templates")]

mod bitmaps;
mod built_in;
mod charts;
mod drawing;
mod editors;
mod errors;
mod fitting;
mod limits;
mod maps;

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbaImage;
use liege_art::{Error, Picture, Renderer};
use serde::Serialize;

/// An SVG document of 100 by 100 pixels whose body starts on line 2.
fn document(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>\n{body}\n</svg>")
}

fn files(files: &[(&str, impl AsRef<[u8]>)]) -> BTreeMap<String, Vec<u8>> {
    let file =
        |(path, bytes): &(&str, _)| (path.to_string(), AsRef::<[u8]>::as_ref(bytes).to_vec());
    files.iter().map(file).collect()
}

fn renderer(contents: &[(&str, impl AsRef<[u8]>)]) -> Renderer {
    Renderer::new(files(contents), &[]).unwrap()
}

/// Reads the built-in templates from the repository.
struct Repository;

impl liege_art::Files for Repository {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        std::fs::read(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("../..")
                .join(path),
        )
    }
}

fn draw(renderer: &Renderer, path: &str, context: &impl Serialize) -> Result<Picture, Error> {
    renderer.draw(&renderer.template(path)?.render(context)?)
}

fn pixels(png: &Picture) -> RgbaImage {
    image::load_from_memory(&png.bytes).unwrap().into_rgba8()
}

/// The left, top, right and bottom edges of everything that is not fully transparent.
fn inked(png: &Picture) -> Option<[u32; 4]> {
    let image = pixels(png);
    let marks = image
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel[3] > 0);
    marks.map(|(x, y, _)| [x, y, x + 1, y + 1]).reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

/// The contents of the `<text>` elements of a document, in order.
fn texts(svg: &liege_art::Svg) -> Vec<String> {
    let xml = resvg::usvg::roxmltree::Document::parse(svg.text()).unwrap();
    let elements = xml.descendants().filter(|node| node.has_tag_name("text"));
    elements
        .filter_map(|node| node.text().map(str::to_owned))
        .collect()
}

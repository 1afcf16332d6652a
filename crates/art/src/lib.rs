//! Draws counters, charts and maps from SVG templates.
//!
//! A [`Renderer`] turns a template and some data into an [`Svg`], and that into a [`Picture`]. It reads
//! only through the [`Files`] it is given, draws the same bytes on every machine, and can be
//! shared between threads. A missing image, font or character is an [`Error`].
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! let source = r#"<svg xmlns="http://www.w3.org/2000/svg" width="75" height="75">
//!   {{ fit(name, 4, 4, 67, 24, 12, bold=true) }}
//! </svg>"#;
//! let files = BTreeMap::from([("unit.svg".to_owned(), Vec::from(source))]);
//! let renderer = liege_art::Renderer::new(files, &[])?;
//!
//! let svg = renderer.template("unit.svg")?.render(&BTreeMap::from([("name", "1/506 PIR")]))?;
//! assert_eq!(renderer.draw(&svg)?.size.width, 75);
//! # Ok::<(), liege_art::Error>(())
//! ```

mod assets;
mod backdrop;
mod bitmap;
mod cache;
mod chart;
mod color;
mod css_colors;
mod deflate;
mod editor_quirks;
mod error;
mod files;
mod fit;
mod fonts;
mod glyph_cache;
mod jpeg;
mod limits;
mod links;
pub mod map;
mod measure;
mod opaque;
mod palette;
mod picture;
mod rasterize;
mod renderer;
mod resolve;
mod scan;
mod shape_cache;
mod shaping;
mod size;
mod source_map;
mod svg;
mod symbol;
mod symbol_paint;
mod template;
mod text_extent;
mod unsupported;

pub use chart::{CHART_TEMPLATE, Chart, Column, Row};
pub use color::Color;
pub use error::{Error, ErrorKind};
pub use files::Files;
pub use fit::{Align, FitOptions, FittedText, Frame};
pub use limits::Limit;
pub use measure::Font;
pub use opaque::OpaqueImage;
pub use picture::Picture;
pub use renderer::Renderer;
pub use scan::{PrintedGrid, Scan};
pub use size::Size;
pub use svg::Svg;
pub use template::{COUNTER_TEMPLATE, Template};
pub use unsupported::Unsupported;

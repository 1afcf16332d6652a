//! Maps drawn from data: areas grown from points, and fields of hexes.
//!
//! Both kinds are made in two steps. Laying out is cheap, knows no language and gives the shapes
//! and positions that a game needs. Drawing paints those very shapes, once for each language.

mod area;
mod chance;
mod error;
mod geometry;
mod hex;
mod look;
mod margins;
mod path;
mod room;
mod scenery;
mod table;
mod tray;
mod vector;

pub use crate::Size;
pub use area::{Area, AreaArt, AreaLayout, AreaPlan, HoldingBox, Site};
pub use error::MapError;
pub use geometry::{Point, Rect};
pub use hex::{HexArt, HexLayout, HexLine, Lattice, Limit, Orientation};
pub use look::{Caption, Terrain};
pub use table::TableArt;
pub use tray::Tray;

/// The longest side of a map, in pixels. Viewers run out of memory not far beyond it.
pub const LONGEST_SIDE: u32 = 10_000;
/// The width of the frame around a drawn map, in pixels.
pub const FRAME: i32 = 44;

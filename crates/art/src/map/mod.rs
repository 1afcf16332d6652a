//! Maps drawn from data: areas grown from points, grids, points joined by lines, and tables.
//!
//! A map is made in two steps. Laying out is cheap, knows no language and gives the shapes
//! and positions that a game needs. Drawing paints those very shapes, once for each language.

mod area;
mod chance;
mod error;
mod geometry;
mod grid;
mod image;
mod look;
mod margins;
mod outline;
mod path;
mod points;
mod room;
mod scenery;
mod table;
mod tray;
mod vector;
mod ways;

pub use crate::Size;
pub use area::{Area, AreaArt, AreaLayout, AreaPlan, HoldingBox, Site};
pub use error::MapError;
pub use geometry::{Point, Rect};
pub use grid::{Cell, GridArt, GridLayout, GridLine, GridPlan, Lattice, Limit, Tiling};
pub use image::ImageArt;
pub use look::{Caption, Ground, Terrain};
pub use margins::footer_height;
pub use outline::{border, encloses, nearest_ground};
pub use points::{PointArt, Station};
pub use table::TableArt;
pub use tray::Tray;
pub use ways::Ways;

/// The longest side of a map, in pixels. Viewers run out of memory not far beyond it.
pub const LONGEST_SIDE: u32 = 10_000;
/// The width of the frame around a drawn map, in pixels.
pub const FRAME: i32 = 44;

//! Maps drawn from data: areas grown from points, grids, points joined by lines, and tables.
//!
//! A map is made in two steps. Layout is cheap, is the same in every language, and gives the shapes
//! and positions that a game needs. Drawing paints those shapes, once for each language.

mod area;
mod caption;
mod error;
mod free_space;
mod geometry;
mod grid;
mod image;
mod margins;
mod outline;
mod path;
mod points;
mod random;
mod scenery;
mod table;
mod terrain;
mod tray;
mod vector;
mod ways;

pub use crate::Size;
pub use area::{Area, AreaArt, AreaLayout, AreaPlan, HoldingBox, Site};
pub use caption::Caption;
pub use error::MapError;
pub use geometry::{Point, Rect};
pub use grid::{
    Cell, GridArt, GridLayout, GridLine, GridPlan, Lattice, LinePosition, SideNetwork, Tiling,
};
pub use image::ImageArt;
pub use margins::footer_height;
pub use outline::{encloses, shared_border, voronoi_cells};
pub use points::{NamedPoint, PointArt};
pub use table::TableArt;
pub use terrain::{Terrain, TerrainStyle};
pub use tray::Tray;
pub use ways::Ways;

/// The longest side of a map, in pixels.
pub const LONGEST_SIDE: u32 = crate::limits::MAX_SIDE;
/// The width of the frame around a drawn map, in pixels.
pub const FRAME: i32 = 44;

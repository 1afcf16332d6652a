//! The errors of laying out and drawing a map.

use super::{LONGEST_SIDE, Point, Rect, Size};

/// An error in a map's data.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The map is too small or too large.
    #[error(
        "the map would be {} by {} pixels, but each side must be from {least} to {LONGEST_SIDE}",
        size.width, size.height
    )]
    Size {
        /// The size asked for.
        size: Size,
        /// The shortest side allowed.
        least: u32,
    },
    /// A number is outside its range.
    #[error("{what} must be from {least} to {most}, not {found}")]
    OutOfRange {
        /// What the number measures or counts.
        what: &'static str,
        /// The number given.
        found: u64,
        /// The smallest allowed.
        least: u32,
        /// The largest allowed.
        most: u32,
    },
    /// Two areas or boxes have one id.
    #[error("the map has two places with the id `{0}`")]
    DuplicateId(String),
    /// A point is off the map, or leaves no room for its area.
    #[error(
        "the point of `{id}` is at {}, {}, but x must be from {} to {} and y from {} to {}",
        point.x, point.y, allowed.x, allowed.right(), allowed.y, allowed.bottom()
    )]
    OffMap {
        /// The area or water.
        id: String,
        /// Its point.
        point: Point,
        /// Where its point may be.
        allowed: Rect,
    },
    /// Two points coincide, or nearly.
    #[error("the points of `{0}` and `{1}` are less than {2} pixels apart")]
    TooClose(String, String, u32),
    /// A box is empty, or not wholly inside the frame.
    #[error("the box `{0}` must be at least 60 pixels each way and lie inside the map's frame")]
    BoxOffMap(String),
    /// Two boxes overlap.
    #[error("the boxes `{0}` and `{1}` overlap")]
    BoxesOverlap(String, String),
    /// A box lies among the areas.
    #[error("the box `{0}` is not to one side of all the areas")]
    BoxAmongAreas(String),
    /// Some areas meet so nearly at one point that players could not tell which are neighbours.
    #[error("`{}` meet at a corner that does not show which are neighbours", .0.join("`, `"))]
    AmbiguousCorner(Vec<String>),
    /// An area cannot hold what must stand in it.
    #[error("the area `{0}` is too small for its name, its marker and two stacks")]
    AreaTooSmall(String),
    /// A river starts in the water, or has too few or too many points.
    #[error("{0} must start on land, and pass from 2 to 50 different points")]
    InvalidRiver(String),
    /// The terrain does not have one entry for each cell of the grid.
    #[error("the terrain must have {rows} rows of {columns} cells each")]
    TerrainShape {
        /// The number of columns in the grid.
        columns: u32,
        /// The number of rows in the grid.
        rows: u32,
    },
    /// The corners of a grid on a picture give its cells an impossible shape.
    #[error("its columns would be {0} pixels apart and its rows {1}")]
    Spacing(i32, i32),
    /// The centre of a cell would be off the picture that its grid is laid over.
    #[error("the centre of the cell in column {0}, row {1} would be off the picture")]
    OffPicture(i32, i32),
    /// A template, or a character of some text, cannot be drawn.
    #[error(transparent)]
    Drawing(#[from] crate::Error),
}

impl MapError {
    /// The ids of the areas, waters and boxes that the error is about. The first river is `river
    /// 1`.
    pub fn places(&self) -> Vec<&str> {
        match self {
            Self::DuplicateId(id)
            | Self::OffMap { id, .. }
            | Self::BoxOffMap(id)
            | Self::InvalidRiver(id)
            | Self::BoxAmongAreas(id)
            | Self::AreaTooSmall(id) => vec![id],
            Self::TooClose(a, b, _) | Self::BoxesOverlap(a, b) => vec![a, b],
            Self::AmbiguousCorner(ids) => ids.iter().map(String::as_str).collect(),
            _ => Vec::new(),
        }
    }

    /// Advice on how to fix the error, where the message gives none.
    pub fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::TooClose(..) | Self::AreaTooSmall(_) => {
                "areas need about 300 pixels between their points: spread them, or enlarge the map"
            }
            Self::BoxAmongAreas(_) => {
                "boxes stand on a panel along an edge, at least 200 pixels beyond the nearest point"
            }
            Self::InvalidRiver(_) => {
                "list its points from the source, well inland, down to the sea"
            }
            Self::AmbiguousCorner(_) => "move one of their points by 30 pixels or so",
            Self::Spacing(..) => {
                "count the columns and rows again, and give the centres of the two corner cells as [x, y]"
            }
            Self::OffPicture(..) => {
                "check the two corners, and whether the odd or the even lines are `shifted`"
            }
            Self::Drawing(error) => return error.kind.hint(),
            _ => return None,
        })
    }
}

/// Checks that a number is in its range.
pub(super) fn check_range(
    what: &'static str,
    found: impl TryInto<u64>,
    least: u32,
    most: u32,
) -> Result<(), MapError> {
    let found = found.try_into().unwrap_or(u64::MAX);
    if (least.into()..=most.into()).contains(&found) {
        return Ok(());
    }
    Err(MapError::OutOfRange {
        what,
        found,
        least,
        most,
    })
}

/// Checks that a map is neither too small nor too large.
pub(super) fn check_size(size: Size, least: u32) -> Result<(), MapError> {
    let allowed = least..=LONGEST_SIDE;
    if allowed.contains(&size.width) && allowed.contains(&size.height) {
        return Ok(());
    }
    Err(MapError::Size { size, least })
}

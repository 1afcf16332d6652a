//! Maps of areas, each grown from one point.
//!
//! An area starts as the Voronoi cell of its point ([`mesh`]), which decides its neighbours.
//! Borders too short to see are then lengthened ([`corners`]), every line is made irregular without
//! coming near another ([`roughen`]), and the name, marker and stacks are positioned
//! ([`placement`]).

mod corners;
mod draw;
mod mesh;
mod placement;
mod plan;
mod river;
mod roughen;
mod sea;
#[cfg(test)]
mod tests;

pub use draw::AreaArt;
pub use plan::{AreaPlan, HoldingBox, Site};

use super::random::Rng;
use super::{MapError, Point, Rect, Size};
use mesh::Mesh;
use river::River;

/// One area, laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Area {
    /// The id of its [`Site`].
    pub id: String,
    /// A simple polygon, clockwise, whose first point is not repeated. A neighbour's outline has
    /// the same points along their border.
    pub outline: Vec<Point>,
    /// The areas with which it shares a border, in the plan's order.
    pub neighbours: Vec<String>,
    /// The space kept for its name.
    pub label: Rect,
    /// The centre of its marker, under the name.
    pub marker: Point,
    /// The centres of two to six places for a stack, clear of the name, the marker and each other.
    pub spots: Vec<Point>,
}

/// The shapes and positions of an area map.
#[derive(Clone, Debug)]
pub struct AreaLayout {
    plan: AreaPlan,
    /// The part inside the frame that is land and sea. The rest is the panel.
    field: Rect,
    mesh: Mesh,
    areas: Vec<Area>,
    rivers: Vec<River>,
}

impl AreaLayout {
    /// The size of the whole map.
    pub fn size(&self) -> Size {
        self.plan.size
    }

    /// The areas, in the plan's order.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }
}

impl AreaPlan {
    /// Calculates the shape of every area, and the positions of the things in it.
    pub fn lay_out(&self) -> Result<AreaLayout, MapError> {
        let field = self.checked_field()?;
        let mut cells = mesh::Cells::grow(self, field);
        corners::lengthen_short_edges(&mut cells, field);
        let mut mesh = cells.into_mesh();
        corners::check(&mesh, self)?;
        roughen::roughen(&mut mesh, self, field);

        let lay_out_area = |(index, site): (usize, &Site)| {
            let outline = mesh.outline(index);
            let placement = placement::place_contents(&outline, self)
                .ok_or_else(|| MapError::AreaTooSmall(site.id.clone()))?;
            let neighbours = mesh.neighbours(index).into_iter();
            Ok(Area {
                id: site.id.clone(),
                outline,
                neighbours: neighbours
                    .map(|other| self.areas[other].id.clone())
                    .collect(),
                label: placement.label,
                marker: placement.marker,
                spots: placement.spots,
            })
        };
        let areas = self.areas.iter().enumerate().map(lay_out_area);
        let areas = areas.collect::<Result<_, MapError>>()?;

        let coasts = mesh.coasts();
        let river = |(id, points): (String, &Vec<Point>)| {
            River::through(points, &coasts, &Rng::new(self.seed)).ok_or(MapError::InvalidRiver(id))
        };
        let rivers = self.named_rivers().map(river);
        Ok(AreaLayout {
            rivers: rivers.collect::<Result<_, _>>()?,
            plan: self.clone(),
            field,
            mesh,
            areas,
        })
    }
}

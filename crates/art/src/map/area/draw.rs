//! Builds the context of `templates/map/areas.svg`, and draws an area map with it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::river::River;
use super::sea::Sea;
use super::{Area, AreaLayout, HoldingBox, Site};
use crate::map::free_space::FreeSpace;
use crate::map::margins::{MarginPlacement, Margins};
use crate::map::random::Rng;
use crate::map::scenery::{Scenery, Sprite};
use crate::map::ways::WaysContext;
use crate::map::{
    Caption, FRAME, MapError, Point, Rect, Size, Terrain, TerrainStyle, Tray, Ways, path,
};
use crate::{Font, Renderer, Svg};

const TEMPLATE: &str = "templates/map/areas.svg";
/// The face and the largest size of areas' names. Scenery keeps clear of a name as wide as that.
const NAME_FONT: (&str, f64) = ("Alegreya SC", 37.0);

/// The contents of an area map, in one language. Every key is an id from the plan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AreaArt {
    /// The title, note and legend.
    pub caption: Caption,
    /// The names of the areas. One that has none shows its id.
    pub names: BTreeMap<String, String>,
    /// The style of each area. The default is plains.
    pub terrain: BTreeMap<String, TerrainStyle>,
    /// The names of those waters that have one.
    pub water_names: BTreeMap<String, String>,
    /// The boxes and tracks, for which the plan kept room.
    pub trays: Vec<Tray>,
    /// Roads between areas, and rivers along their borders.
    pub ways: Ways,
}

#[derive(Serialize)]
struct AreaMapContext<'a> {
    margins: Margins<'a>,
    field: Rect,
    name_font: (&'a str, f64),
    coast: String,
    /// The coast with fewer points, since wide strokes are slow and show no detail.
    rough_coast: String,
    borders: String,
    rivers: Vec<String>,
    areas: Vec<AreaContext<'a>>,
    waters: Vec<WaterLabel<'a>>,
    compass: Option<Rect>,
    sea_figures: Vec<Sprite>,
    trays: &'a [Tray],
    ways: WaysContext,
}

#[derive(Serialize)]
struct AreaContext<'a> {
    name: &'a str,
    label: Rect,
    ground: TerrainStyle,
    /// A shade from 0 to 3, which differs from its neighbours' where possible.
    shade: usize,
    outline: String,
    figures: Vec<Sprite>,
}

#[derive(Serialize)]
struct WaterLabel<'a> {
    name: &'a str,
    label: Rect,
}

impl AreaLayout {
    /// Draws the map as a PNG file.
    pub fn draw(&self, renderer: &Renderer, art: &AreaArt) -> Result<Vec<u8>, MapError> {
        Ok(renderer.draw(&self.svg(renderer, art)?)?.bytes)
    }

    /// Renders the map as an SVG document, which is much cheaper than drawing it.
    pub fn svg(&self, renderer: &Renderer, art: &AreaArt) -> Result<Svg, MapError> {
        let coasts = self.mesh.coasts();
        let mut sea = Sea::new(self.field, &coasts);
        let water = |site: &Site| {
            let name = art
                .water_names
                .get(&site.id)
                .filter(|name| !name.is_empty())?;
            Some(WaterLabel {
                name,
                label: sea.place_name(site.point)?,
            })
        };
        let waters = self.plan.waters.iter().filter_map(water).collect();
        let margins = self.margins(&art.caption, &mut sea);
        let compass = sea.place_ornament(Size::new(340, 340), 40);

        let borders = self
            .mesh
            .lines
            .iter()
            .filter(|line| line.sides.outer.is_some());
        let coast = |step: usize| {
            let ring = |coast: &Vec<Point>| path::closed(coast.iter().copied().step_by(step));
            coasts.iter().map(ring).collect()
        };
        let area_context = |(area, shade)| self.area_context(renderer, art, area, shade);
        let context = AreaMapContext {
            margins,
            field: self.field,
            name_font: NAME_FONT,
            coast: coast(1),
            rough_coast: coast(4),
            borders: borders
                .map(|line| path::open(line.points.iter().copied()))
                .collect(),
            rivers: self
                .rivers
                .iter()
                .map(|it| path::open(it.banks()))
                .collect(),
            areas: self
                .areas
                .iter()
                .zip(self.shades())
                .map(area_context)
                .collect::<Result<_, _>>()?,
            waters,
            compass,
            sea_figures: sea.fill(&coasts, &mut Rng::new(self.plan.seed)),
            trays: &art.trays,
            ways: art.ways.context(1.2),
        };
        Ok(renderer
            .template(TEMPLATE)?
            .render(&context)?
            .with_palette_colors())
    }

    fn area_context<'a>(
        &self,
        renderer: &Renderer,
        art: &'a AreaArt,
        area: &'a Area,
        shade: usize,
    ) -> Result<AreaContext<'a>, MapError> {
        let name = art.names.get(&area.id).unwrap_or(&area.id);
        let ground = art
            .terrain
            .get(&area.id)
            .cloned()
            .unwrap_or(Terrain::Plains.into());
        let width = renderer.text_width(name, &Font::named(NAME_FONT.0).bold(), NAME_FONT.1)?;
        let written = Size::new(
            area.label.width.min(width as u32 + 8),
            area.label.height - 6,
        );
        let mut space = FreeSpace::inside(&area.outline, 6);
        space.take(Rect::around(area.label.centre(), written));
        // Reserve only the middle of the marker, so that scenery runs in under its edges.
        space.take(Rect::around(area.marker, self.plan.marker).grown(-24));
        space.take_line(self.rivers.iter().flat_map(River::segments), 4);
        let south = f64::from(area.marker.y - self.field.y) / f64::from(self.field.height);
        let scenery = |terrain| Scenery {
            terrain,
            scale: 1.0,
            conifers: 1.1 - 1.5 * south,
            varied: true,
            centre: None,
        };
        let scatter_for = |look| scenery(look).scatter(&space, &Rng::new(self.plan.seed));
        Ok(AreaContext {
            name,
            label: area.label,
            shade,
            outline: path::closed(area.outline.iter().copied()),
            figures: ground.look.map(scatter_for).unwrap_or_default(),
            ground,
        })
    }

    fn shades(&self) -> Vec<usize> {
        let mut shades: Vec<usize> = Vec::new();
        for area in 0..self.areas.len() {
            let neighbours = self.mesh.neighbours(area);
            let uses = |shade: &usize| {
                neighbours
                    .iter()
                    .filter(|&&other| shades.get(other) == Some(shade))
                    .count()
            };
            shades.push((0..4).min_by_key(uses).unwrap_or_default());
        }
        shades
    }

    /// Positions the title and the legend. The title goes on the sea. The legend goes on the panel,
    /// or else on the sea too.
    fn margins<'a>(&self, caption: &'a Caption, sea: &mut Sea) -> Margins<'a> {
        let whole = Rect::of(self.plan.size);
        let cartouche = (!caption.title.is_empty())
            .then(|| sea.place_ornament(Size::new(760, 300), 50))
            .flatten();
        let plate = (!caption.legend.is_empty()).then(|| {
            let mut panel = FreeSpace::open(whole.grown(-FRAME));
            panel.take(self.field);
            self.plan
                .boxes
                .iter()
                .for_each(|holder| panel.take(holder.rect));
            let height = Margins::plate_height(caption);
            // Where it can, the plate lines up under a box.
            let under = |holder: &HoldingBox| {
                let y = holder.rect.bottom() + 24;
                Some(Rect {
                    y,
                    height,
                    ..holder.rect
                })
                .filter(|it| (220..=420).contains(&it.width))
            };
            let size = Size::new(280, height);
            let corner = Point::new(whole.right(), whole.bottom()).into();
            (self
                .plan
                .boxes
                .iter()
                .rev()
                .filter_map(under)
                .find(|&it| panel.fits(it)))
            .or_else(|| panel.claim(size, 12, corner, f64::MAX))
            .or_else(|| sea.place_ornament(size, 100))
        });
        let strip = Rect::between(FRAME, 2, whole.right() - FRAME, FRAME - 2);
        Margins::new(
            self.plan.size,
            caption,
            MarginPlacement {
                strip,
                cartouche,
                plate: plate.flatten(),
                has_footer: false,
            },
        )
    }
}

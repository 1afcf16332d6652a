//! Draws the maps.

use liege_art::map::{
    AreaArt, Caption, GridArt, GridLine, ImageArt, MapError, NamedPoint, Point, PointArt, TableArt,
    Tiling, Tray,
};
use liege_art::{Renderer, Svg};
use liege_rules::{Lang, Pair};

use super::failures::SourceCell;
use super::{Job, JobSource, Medium, RenderMode, board_image};
use crate::game::{self, AreaMap, Board, Game, GridMap, Map, Picture, SiteMap};
use crate::source::Origins;

/// The fewest pixels of a scan that a gallery shows as its own file, with nothing drawn on it.
const LARGE_SCAN: u32 = 4_000_000;

pub fn jobs<'a>(renderer: &'a Renderer, game: &'a Game, mode: RenderMode) -> Vec<Job<'a>> {
    let as_scanned = |map: &Map| {
        let picture = map
            .picture
            .as_ref()
            .filter(|it| it.size.width * it.size.height >= LARGE_SCAN)?;
        matches!(mode, RenderMode::Preview(_, Medium::Screen)).then_some(())?;
        // A file that cannot be read is reported when it is drawn instead.
        Some(JobSource::Finished(
            renderer.portable_file(&picture.path).ok()??,
            picture.size,
        ))
    };
    let job = |(id, map): (&String, &'a Map)| Job {
        is_overlay: false,
        name: board_image(id),
        subject: SourceCell::row(Origins::MAPS, id),
        source: as_scanned(map).unwrap_or_else(|| {
            JobSource::drawn(
                renderer,
                move |lang| (map, lang),
                |renderer, (map, lang)| Ok(svg(renderer, map, lang)?),
            )
        }),
    };
    game.maps.iter().map(job).collect()
}

fn svg(renderer: &Renderer, map: &Map, lang: Lang) -> Result<Svg, MapError> {
    let words = LocalizedMap { map, lang };
    match (&map.picture, &map.board) {
        (Some(picture), _) => words.image(picture).svg(renderer),
        (None, Board::Areas(areas)) => areas.layout.svg(renderer, &words.areas(areas)),
        (None, Board::Grid(grid)) => grid.layout.svg(renderer, &words.grid(grid)),
        (None, Board::Points(sites) | Board::Outlines(sites)) => words.points(sites).svg(renderer),
        (None, Board::Table(cloth)) => {
            let mut art = TableArt::default();
            (art.size, art.cloth) = (map.size, cloth.size);
            (art.caption, art.trays) = (words.caption(), words.trays());
            art.color.clone_from(&map.color);
            art.scale = (map.scale.as_ref()).map(|it| (it.pixels, it.unit.get(lang).into()));
            art.svg(renderer)
        }
    }
}

/// A map in one language.
struct LocalizedMap<'a> {
    map: &'a Map,
    lang: Lang,
}

impl LocalizedMap<'_> {
    fn caption(&self) -> Caption {
        let Self { map, lang } = *self;
        let mut caption = Caption::default();
        caption.title = map.name.get(lang).into();
        caption.subtitle = map.subtitle.get(lang).into();
        caption.note = map.note.get(lang).into();
        let legend = map.terrains.legend.values();
        caption.legend = legend
            .map(|(ground, name)| (ground.clone(), name.get(lang).into()))
            .collect();
        caption
    }

    /// The boxes and tracks to draw. Those placed on the designer's picture are assumed to be
    /// printed on it, unless it has `overlay`.
    fn trays(&self) -> Vec<Tray> {
        let is_shown = |tray: &game::Tray| {
            let is_on = |it: &Picture| {
                !it.overlay && liege_art::map::Rect::of(it.size).contains(tray.rect.centre())
            };
            tray.is_placed && self.map.picture.as_ref().is_some_and(is_on)
        };
        let localized = |it: &game::Tray| {
            let mut tray = Tray::new(it.name.get(self.lang), it.rect);
            tray.color.clone_from(&it.color);
            let spaces = it.spaces.iter();
            tray.spaces = spaces
                .map(|it| (it.rect, it.label.get(self.lang).into()))
                .collect();
            tray
        };
        self.map
            .trays
            .iter()
            .filter(|tray| !is_shown(tray))
            .map(localized)
            .collect()
    }

    fn areas(&self, areas: &AreaMap) -> AreaArt {
        let Self { map, lang } = *self;
        let mut art = AreaArt::default();
        (art.caption, art.trays, art.ways) =
            (self.caption(), self.trays(), map.ways.courses.clone());
        for site in &areas.sites {
            art.names
                .insert(site.id.clone(), site.name.get(lang).into());
            art.terrain.extend(
                map.terrains
                    .style_at(&site.id)
                    .map(|it| (site.id.clone(), it)),
            );
        }
        let seas = areas.seas.iter();
        art.water_names = seas
            .map(|(id, name)| (id.clone(), name.get(lang).into()))
            .collect();
        art
    }

    fn grid(&self, grid: &GridMap) -> GridArt {
        let Self { map, lang } = *self;
        let mut art = GridArt::default();
        (art.caption, art.trays, art.ways) =
            (self.caption(), self.trays(), map.ways.courses.clone());
        (art.seed, art.size, art.color) = (map.seed, Some(map.size), map.color.clone());
        (art.checkered, art.dots) = (grid.checkered, grid.dots.clone());
        let grounds = grid.cells.names().map(|name| map.terrains.style_at(&name));
        art.terrain = grounds.collect::<Option<_>>().unwrap_or_default();
        match grid.layout.plan().tiling.is_hexes() {
            _ if !grid.shows_numbers => {}
            true => art.numbers = grid.cells.names().collect(),
            false => art.headings = [grid.cells.columns.clone(), grid.cells.rows.clone()],
        }
        art.names = grid
            .names
            .iter()
            .map(|(cell, name)| (*cell, name.get(lang).into()))
            .collect();
        art.lines = grid
            .lines
            .iter()
            .map(|(limit, name)| GridLine::new(*limit, name.get(lang)))
            .collect();
        art
    }

    fn points(&self, points: &SiteMap) -> PointArt {
        let Self { map, lang } = *self;
        let mut art = PointArt::default();
        (art.caption, art.trays, art.ways) =
            (self.caption(), self.trays(), map.ways.courses.clone());
        (art.seed, art.size, art.color) = (map.seed, map.size, map.color.clone());
        (art.field, art.links) = (points.field, self.links());
        for site in &points.sites {
            let mut station = NamedPoint::default();
            (station.name, station.at) = (site.name.get(lang).into(), site.at);
            station.outline.clone_from(&site.outline);
            station.ground = map.terrains.style_at(&site.id).unwrap_or_default();
            art.points.push(station);
        }
        art
    }

    /// The connections between points that are not routes.
    fn links(&self) -> Vec<[Point; 2]> {
        let sites = self.map.sites();
        let pairs = sites
            .iter()
            .enumerate()
            .flat_map(|(index, a)| sites[..index].iter().map(move |b| (a, b)));
        pairs
            .filter(|(a, b)| {
                a.neighbours.contains(&b.id)
                    && !self
                        .map
                        .ways
                        .routes
                        .values()
                        .any(|it| it.contains(&Pair::new(&a.id, &b.id)))
            })
            .map(|(a, b)| [a.at, b.at])
            .collect()
    }

    fn image(&self, picture: &Picture) -> ImageArt {
        const NAME: u32 = 18;
        let Self { map, lang } = *self;
        let mut art = ImageArt::default();
        (art.size, art.image, art.trays) = (map.size, picture.size, self.trays());
        (art.path, art.bitmap_size) = (picture.path.clone(), picture.bitmap_size);
        let under = |at: Point, by: u32| Point::new(at.x, at.y + by.cast_signed());
        if let Some(grid) = map.grid() {
            let (layout, low) = (&grid.layout, grid.layout.plan().cell_size * 2 / 5);
            let name = |(cell, name): &(_, liege_rules::Text)| {
                (
                    name.get(lang).into(),
                    under(layout.centre(*cell), low),
                    NAME,
                )
            };
            art.labels.extend(grid.names.iter().map(name));
        }
        if !picture.overlay {
            return art;
        }
        art.ways = map.ways.courses.clone();
        if let Some(grid @ GridMap { layout, .. }) = map.grid() {
            match layout.plan().tiling {
                Tiling::Intersections => art.links = layout.intersection_lines(),
                _ => art
                    .outlines
                    .extend(layout.cells().map(|cell| layout.corners(cell))),
            }
            let cells = grid.named_cells().filter(|_| grid.shows_numbers);
            art.labels.extend(
                cells.map(|(cell, name)| (name, layout.number_at(cell), layout.number_size())),
            );
        }
        let is_points = matches!(map.board, Board::Points(_));
        if is_points {
            art.links = self.links();
        }
        for site in map.sites() {
            let diamond = [(9, 0), (0, 9), (-9, 0), (0, -9)]
                .map(|(x, y)| Point::new(site.at.x + x, site.at.y + y));
            art.outlines.push(if is_points {
                diamond.into()
            } else {
                site.outline.clone()
            });
            art.labels
                .push((site.name.get(lang).into(), under(site.at, 28), NAME));
        }
        art
    }
}

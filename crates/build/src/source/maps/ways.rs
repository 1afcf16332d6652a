//! Reads routes such as roads, which join places, and hexsides such as rivers, which part them.

use std::cell::LazyCell;

use liege_art::map::{self, Cell, Point};
use liege_reader::{ErrorCode, Node, RawValue, Reader, Section, Span};
use liege_rules::suggest::suggest;
use liege_rules::{Pair, say};

use super::cells::{self, not_on_map, words};
use crate::game::{GridMap, Site, Ways};
use crate::source::way_kinds::{self, WayKinds};

/// Half the length, in pixels, of a stretch of river drawn across a link.
const CROSSING_HALF_LENGTH: i32 = 24;

type Find<'f, T> = &'f dyn Fn(&mut Reader<'_>, &str, Span) -> Option<T>;

/// Each route's kind, and the places that it passes.
fn routes<'n, T>(
    reader: &mut Reader<'_>,
    kinds: &WayKinds<'n>,
    find: Find<'_, T>,
) -> Vec<(&'n str, Vec<(T, Span)>)> {
    let mut roads = Vec::new();
    for (kind, node) in each(&kinds.routes) {
        let errors_before = reader.error_count();
        let words = words(reader, node);
        let stops = words
            .iter()
            .filter_map(|(word, span)| Some((find(reader, word, *span)?, *span)));
        let stops: Vec<_> = stops.collect();
        match reader.error_count() == errors_before {
            true if stops.len() < 2 => reader.error(
                ErrorCode::MapShape,
                node.span,
                say!(
                    "a route joins two places or more",
                    "una ruta une dos lugares o más"
                ),
                say!(
                    "put them all in one text, with spaces between: \"A B C\"",
                    "ponlos todos en un solo texto, con espacios: \"A B C\""
                ),
            ),
            true => roads.push((kind, stops)),
            false => {}
        }
    }
    roads
}

fn each<'n>(kinds: &[(&'n str, &'n [Node])]) -> impl Iterator<Item = (&'n str, &'n Node)> {
    kinds
        .iter()
        .flat_map(|&(kind, nodes)| nodes.iter().map(move |it| (kind, it)))
}

/// A map's ways before any is laid, so that a kind with none yet is known too.
fn empty(kinds: &WayKinds<'_>) -> Ways {
    let none = |kinds: &[(&str, _)]| {
        kinds
            .iter()
            .map(|(it, _)| ((*it).to_owned(), [].into()))
            .collect()
    };
    Ways {
        routes: none(&kinds.routes),
        hexsides: none(&kinds.hexsides),
        ..Ways::default()
    }
}

/// The two places on either side of each stretch of a river.
fn banks<T>(reader: &mut Reader<'_>, river: &Node, find: Find<'_, T>) -> Vec<([T; 2], Span)> {
    let mut banks = Vec::new();
    for (word, span) in words(reader, river) {
        match word.split_once('/') {
            Some(sides) => {
                let [a, b] = <[&str; 2]>::from(sides).map(|side| find(reader, side, span));
                banks.extend(a.zip(b).map(|pair| (pair.into(), span)));
            }
            None => {
                let message = say!(
                    "a hexside lies between two places, and `{word}` is only one",
                    "un lado está entre dos lugares, y `{word}` es solo uno"
                );
                let hint = say!(
                    "name both, with a slash and no spaces: \"{word}/OTHER\"",
                    "nombra los dos, con una barra y sin espacios: \"{word}/OTRO\""
                );
                reader.error(ErrorCode::MapShape, span, message, hint);
                break;
            }
        }
    }
    banks
}

fn report_not_neighbours(
    reader: &mut Reader<'_>,
    span: Span,
    [a, b]: [&str; 2],
    around: &[String],
) {
    let message = say!(
        "`{a}` and `{b}` are not neighbours",
        "`{a}` y `{b}` no son vecinos"
    );
    let hint = match around.join("`, `") {
        all if all.is_empty() => say!("`{a}` has none yet", "`{a}` aún no tiene ninguno"),
        all => say!("those of `{a}` are `{all}`", "los de `{a}` son `{all}`"),
    };
    reader.error(ErrorCode::MapShape, span, message, hint);
}

pub fn on_grid(reader: &mut Reader<'_>, map: &Section<'_>, grid: &GridMap) -> Ways {
    let kinds = way_kinds::read(reader, map);
    let (mut ways, layout) = (empty(&kinds), &grid.layout);
    let find =
        |reader: &mut Reader<'_>, word: &str, span| cells::one(reader, &grid.cells, word, span);
    let pair = |cells: &[Cell]| Pair::new(&grid.name(cells[0]), &grid.name(cells[1]));
    for (kind, stops) in routes(reader, &kinds, &find) {
        let legs = stops
            .windows(2)
            .flat_map(|leg| layout.road(leg[0].0, leg[1].0));
        let cells: Vec<_> = [stops[0].0].into_iter().chain(legs).collect();
        if let Some(&(stop, span)) = stops.iter().find(|(it, _)| !cells.contains(it)) {
            let (first, stop) = (grid.name(cells[0]), grid.name(stop));
            let message = say!(
                "no way leads from `{first}` to `{stop}`",
                "ningún camino lleva de `{first}` a `{stop}`"
            );
            let hint = say!(
                "the cells between them are `missing`",
                "las casillas entre ambos están en `missing`"
            );
            reader.error(ErrorCode::MapShape, span, message, hint);
        }
        // A road runs on over the edge of the map, unless it ends at a named place.
        let exit = |from: Option<&Cell>, end: Cell| {
            layout
                .road_exit(*from?, end)
                .filter(|_| grid.names.iter().all(|(named, _)| *named != end))
        };
        let before = exit(cells.get(1), cells[0]);
        let after = exit(cells.iter().nth_back(1), cells[cells.len() - 1]);
        let centres = cells.iter().map(|&cell| layout.centre(cell));
        let course = before.into_iter().chain(centres).chain(after);
        ways.add_route(kind, course.collect(), cells.windows(2).map(pair));
    }
    let network = LazyCell::new(|| layout.side_network());
    for (kind, river) in each(&kinds.hexsides) {
        let mut sides = Vec::new();
        for (cells, span) in banks(reader, river, &find) {
            if layout.side_between(cells).is_none() {
                let beside = |other: &Cell| layout.side_between([cells[0], *other]).is_some();
                let around: Vec<_> = layout
                    .cells()
                    .filter(beside)
                    .map(|it| grid.name(it))
                    .collect();
                report_not_neighbours(
                    reader,
                    span,
                    [&grid.name(cells[0]), &grid.name(cells[1])],
                    &around,
                );
            } else if !sides.contains(&cells) {
                sides.push(cells);
            }
        }
        let (course, parted) = layout.river(&network, &sides);
        ways.add_hexsides(kind, course, parted.iter().chain(&sides).map(|it| pair(it)));
    }
    ways
}

/// Reads the routes and hexsides among areas or points. If `roads_link`, a route makes neighbours of
/// the places that it joins.
pub fn among_sites(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    sites: &mut [Site],
    roads_link: bool,
) -> Ways {
    let kinds = way_kinds::read(reader, map);
    let mut ways = empty(&kinds);
    let ids: Vec<_> = sites.iter().map(|site| site.id.clone()).collect();
    let find = |reader: &mut Reader<'_>, word: &str, span| {
        let found = ids.iter().position(|id| id == word);
        if found.is_none() {
            let hint = suggest(word, ids.iter().map(String::as_str));
            reader.error(ErrorCode::DanglingReference, span, not_on_map(word), hint);
        }
        found
    };
    let touch = |reader: &mut Reader<'_>, a: &Site, b: &Site, span| {
        if !a.neighbours.contains(&b.id) {
            report_not_neighbours(reader, span, [&a.id, &b.id], &a.neighbours);
        }
        Pair::new(&a.id, &b.id)
    };
    for (kind, stops) in routes(reader, &kinds, &find) {
        let mut joined = Vec::new();
        for leg in stops.windows(2) {
            let (a, (b, span)) = (leg[0].0, leg[1]);
            if roads_link && a != b {
                link(sites, a, b);
            }
            joined.push(touch(reader, &sites[a], &sites[b], span));
        }
        ways.add_route(
            kind,
            stops.iter().map(|&(site, _)| sites[site].at).collect(),
            joined,
        );
    }
    let (rivers, others) = kinds.hexsides.split_at(1);
    for (kind, river) in each(rivers)
        .filter(|(_, it)| !is_scenery(it))
        .chain(each(others))
    {
        let mut course: Vec<Point> = Vec::new();
        for (pair, span) in banks(reader, river, &find) {
            let [a, b] = pair.map(|site| &sites[site]);
            let parted = touch(reader, a, b, span);
            ways.hexsides[kind].insert(parted);
            if roads_link {
                extend_river(&mut course, across(a.at, b.at));
            } else if let Some(border) = map::shared_border(&a.outline, &b.outline) {
                ways.add_hexsides(kind, border, []);
            }
        }
        // A river goes on beyond the first and the last link that it crosses.
        let beyond =
            |from: &Point, to: &Point| Point::new(3 * to.x - 2 * from.x, 3 * to.y - 2 * from.y);
        if let ([first, second, ..], [.., before, last]) = (&course[..], &course[..]) {
            course = [
                &[beyond(second, first)],
                &course[..],
                &[beyond(before, last)],
            ]
            .concat();
        }
        ways.add_hexsides(kind, course, []);
    }
    ways
}

/// Whether a river is a list of points, which is only drawn and separates no places.
pub fn is_scenery(river: &Node) -> bool {
    matches!(&river.raw, RawValue::List(items) if items.iter().all(|item| matches!(item.raw, RawValue::List(_))))
}

pub fn link(sites: &mut [Site], a: usize, b: usize) {
    for (own, other) in [(a, b), (b, a)] {
        let id = sites[other].id.clone();
        if !sites[own].neighbours.contains(&id) {
            sites[own].neighbours.push(id);
        }
    }
}

/// A short stretch of river across the middle of a link.
fn across(a: Point, b: Point) -> Vec<Point> {
    let (x, y) = (b.x - a.x, b.y - a.y);
    let length = (x * x + y * y).isqrt().max(1);
    let end = |side: i32| {
        Point::new(
            (a.x + b.x) / 2 - side * y / length,
            (a.y + b.y) / 2 + side * x / length,
        )
    };
    vec![end(CROSSING_HALF_LENGTH), end(-CROSSING_HALF_LENGTH)]
}

/// Adds a stretch to a river by its nearer end. The first stretch may have to be turned round too.
fn extend_river(course: &mut Vec<Point>, mut stretch: Vec<Point>) {
    let gap = |a: Point, b: Point| i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2);
    let nearest = |from: Point| gap(from, stretch[0]).min(gap(from, stretch[1]));
    if course.len() == 2 && nearest(course[0]) < nearest(course[1]) {
        course.reverse();
    }
    if course
        .last()
        .is_some_and(|&head| gap(head, stretch[1]) < gap(head, stretch[0]))
    {
        stretch.reverse();
    }
    course.extend(stretch);
}

//! Reads roads, which join places, and rivers, which separate them.

use liege_art::map::{self, Cell, Point};
use liege_reader::{ErrorCode, Node, RawValue, Reader, Section, Span};
use liege_rules::suggest::suggest;
use liege_rules::{Pair, Text, say};

use crate::game::{GridMap, Site, Ways};

/// Half the length, in pixels, of a stretch of river drawn across a link.
const CROSSING_HALF_LENGTH: i32 = 24;

/// The words of a text such as `"0101 0305"`, each with its span in the source.
pub fn words(reader: &mut Reader<'_>, node: &Node) -> Vec<(String, Span)> {
    if let RawValue::List(items) = &node.raw {
        return items.iter().flat_map(|item| words(reader, item)).collect();
    }
    let text = reader.word(node).unwrap_or_default();
    let words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches(','));
    words
        .map(|word| (word.to_owned(), reader.files.word_in(node.span, word)))
        .collect()
}

/// The cell that a word names. A spreadsheet drops the leading zero of a number.
pub fn cell(reader: &mut Reader<'_>, grid: &GridMap, word: &str, span: Span) -> Option<Cell> {
    let found = grid.find(word).or_else(|| grid.find(&format!("0{word}")));
    if found.is_none() {
        reader.error(
            ErrorCode::DanglingReference,
            span,
            not_on_map(word),
            extent_hint(grid),
        );
    }
    found
}

/// A hint that gives the names of a grid's first and last cells.
pub fn extent_hint(grid: &GridMap) -> Text {
    let (mut names, none) = (grid.cells.names(), String::new);
    let first = names.next().unwrap_or_else(none);
    let last = names.last().unwrap_or_else(|| first.clone());
    say!(
        "the map runs from `{first}` at the top left to `{last}` at the bottom right",
        "el mapa va de `{first}`, arriba a la izquierda, a `{last}`, abajo a la derecha"
    )
}

fn not_on_map(word: &str) -> Text {
    say!(
        "`{word}` is not a place on this map",
        "`{word}` no es un lugar de este mapa"
    )
}

type Find<'f, T> = &'f dyn Fn(&mut Reader<'_>, &str, Span) -> Option<T>;

/// The places that each road passes.
fn roads<T>(reader: &mut Reader<'_>, map: &Section<'_>, find: Find<'_, T>) -> Vec<Vec<(T, Span)>> {
    let mut roads = Vec::new();
    for node in reader.list(map.get("roads")) {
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
                    "a road joins two places or more",
                    "una carretera une dos lugares o más"
                ),
                say!(
                    "put them all in one text, with spaces between: \"A B C\"",
                    "ponlos todos en un solo texto, con espacios: \"A B C\""
                ),
            ),
            true => roads.push(stops),
            false => {}
        }
    }
    roads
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
                    "a river runs between two places, and `{word}` is only one",
                    "un río corre entre dos lugares, y `{word}` es solo uno"
                );
                let hint = say!(
                    "name both banks, with a slash and no spaces: \"{word}/OTHER\"",
                    "nombra las dos orillas, con una barra y sin espacios: \"{word}/OTRO\""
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
    let (mut ways, layout) = (Ways::default(), &grid.layout);
    let find = |reader: &mut Reader<'_>, word: &str, span| cell(reader, grid, word, span);
    let pair = |cells: &[Cell]| Pair::new(&grid.name(cells[0]), &grid.name(cells[1]));
    for stops in roads(reader, map, &find) {
        let legs = stops
            .windows(2)
            .flat_map(|leg| layout.road(leg[0].0, leg[1].0));
        let cells: Vec<_> = [stops[0].0].into_iter().chain(legs).collect();
        ways.road_links.extend(cells.windows(2).map(pair));
        // A road runs on over the edge of the map, unless it ends at a named place.
        let exit = |from: Option<&Cell>, end: Cell| {
            layout
                .road_exit(*from?, end)
                .filter(|_| grid.names.iter().all(|(named, _)| *named != end))
        };
        let before = exit(cells.get(1), cells[0]);
        let after = exit(cells.iter().nth_back(1), cells[cells.len() - 1]);
        let centres = cells.iter().map(|&cell| layout.centre(cell));
        ways.courses
            .roads
            .push(before.into_iter().chain(centres).chain(after).collect());
    }
    for river in reader.list(map.get("rivers")) {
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
        let (course, parted) = layout.river(&sides);
        ways.river_crossings
            .extend(parted.iter().chain(&sides).map(|cells| pair(cells)));
        ways.courses.rivers.push(course);
    }
    ways
}

/// Reads the roads and rivers among areas or points. If `roads_link`, a road makes neighbours of
/// the places that it joins.
pub fn among_sites(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    sites: &mut [Site],
    roads_link: bool,
) -> Ways {
    let mut ways = Ways::default();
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
    for stops in roads(reader, map, &find) {
        for leg in stops.windows(2) {
            let (a, (b, span)) = (leg[0].0, leg[1]);
            if roads_link && a != b {
                link(sites, a, b);
            }
            ways.road_links
                .insert(touch(reader, &sites[a], &sites[b], span));
        }
        ways.courses
            .roads
            .push(stops.iter().map(|&(site, _)| sites[site].at).collect());
    }
    for river in reader
        .list(map.get("rivers"))
        .iter()
        .filter(|river| !is_scenery(river))
    {
        let mut course: Vec<Point> = Vec::new();
        for (pair, span) in banks(reader, river, &find) {
            let [a, b] = pair.map(|site| &sites[site]);
            ways.river_crossings.insert(touch(reader, a, b, span));
            if roads_link {
                extend_river(&mut course, across(a.at, b.at));
            } else {
                ways.courses
                    .rivers
                    .extend(map::shared_border(&a.outline, &b.outline));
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
        ways.courses.rivers.push(course);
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

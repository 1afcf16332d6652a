//! Lays out charts, several to a page, and maps, over several pages.

use crate::preview::error::Result;
use liege_rules::say;

use super::{
    Area, Booklet, BookletSection, CROP_MARK, INCH, Page, PageItem, printable_area, unpack,
};
use crate::preview::ChartOrMap;

/// The length of a chart's pixel. Charts have their own scale, for legibility: the widest fills a
/// page.
const CHART_PIXEL: f32 = INCH / 120.0;
const CHART_GAP: f32 = 5.0;
/// The width of the strip that a map's page repeats from the next, to be glued under it.
const OVERLAP: f32 = 8.0;

pub fn charts(booklet: &mut Booklet, charts: &[ChartOrMap]) -> Result<BookletSection> {
    let (name, room) = (
        booklet.say(say!("Charts", "Tablas")),
        printable_area(booklet.paper),
    );
    let mut pages: Vec<(Page, Vec<Area>)> = Vec::new();
    for chart in charts {
        let [width, height] = chart.picture.size.map(|side| side as f32);
        let pixel = CHART_PIXEL
            .min(room.width / width)
            .min(room.height / height);
        // Shrinking a little is worth it if two then fit abreast.
        let halved = (room.width - CHART_GAP) / 2.0 / width;
        let pixel = if halved > 0.8 * CHART_PIXEL {
            pixel.min(halved)
        } else {
            pixel
        };
        let size = [width * pixel, height * pixel];
        let mut spots = pages.iter().enumerate();
        let spot =
            spots.find_map(|(index, (_, taken))| Some((index, free_spot(room, taken, size)?)));
        let (index, area) = spot.unwrap_or_else(|| {
            pages.push((Page::new(booklet.paper, &name), Vec::new()));
            (pages.len() - 1, Area::new([room.x, room.y], size))
        });
        let (page, taken) = &mut pages[index];
        page.items
            .push(PageItem::Image(area, booklet.add(unpack(&chart.picture)?)));
        taken.push(area);
    }
    Ok(BookletSection {
        name,
        advice: booklet.say(say!("One side.", "A una cara.")),
        is_two_sided: false,
        pages: pages.into_iter().map(|(page, _)| page).collect(),
    })
}

/// The highest place, beside or under what is `taken`, with room for something of this size.
fn free_spot(room: Area, taken: &[Area], size: [f32; 2]) -> Option<Area> {
    let edges = |axis: usize| {
        let after = taken
            .iter()
            .map(move |it| it.corners()[1][axis] + CHART_GAP);
        after.chain([room.corners()[0][axis]])
    };
    let is_free = |area: &Area| {
        let [start, end] = area.corners();
        let is_clear_of = |other: &Area| {
            let [from, to] = other.grown(CHART_GAP - 0.01).corners();
            (0..2).any(|axis| end[axis] <= from[axis] || start[axis] >= to[axis])
        };
        (0..2).all(|axis| end[axis] <= room.corners()[1][axis] + 0.01)
            && taken.iter().all(is_clear_of)
    };
    let spots = edges(1).flat_map(|y| edges(0).map(move |x| Area::new([x, y], size)));
    spots
        .filter(is_free)
        .min_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)))
}

/// How many pages it takes to cover `length`.
fn pages_for(length: f32, room: f32) -> u32 {
    ((length - OVERLAP) / (room - OVERLAP)).ceil().max(1.0) as u32
}

pub fn map(booklet: &mut Booklet, map: &ChartOrMap) -> Result<BookletSection> {
    let image = unpack(&map.picture)?;
    let whole = map.picture.size.map(|side| side as f32 * booklet.pixel);
    let count_on = |paper: [f32; 2]| {
        let room = printable_area(paper);
        // Crop marks under the map must clear the footer.
        [
            pages_for(whole[0], room.width),
            pages_for(whole[1], room.height - CROP_MARK),
        ]
    };
    let (upright, sideways) = (booklet.paper, [booklet.paper[1], booklet.paper[0]]);
    let total = |paper| count_on(paper).iter().product::<u32>();
    let paper = if total(sideways) < total(upright) {
        sideways
    } else {
        upright
    };
    let [columns, rows] = count_on(paper);

    // Cuts fall between the image's pixels, evenly, so that no page is a sliver.
    let dot = whole[0] / image.size.width as f32;
    let overlap = (OVERLAP / dot) as u32;
    let span = |index: u32, count: u32, dots: u32| {
        let cut = |index: u32| dots.saturating_sub(overlap) * index / count;
        let end = if index + 1 == count {
            dots
        } else {
            cut(index + 1)
        };
        (cut(index)..end, cut(index)..(end + overlap).min(dots))
    };
    let length = |dots: &std::ops::Range<u32>| dots.len() as f32 * dot;

    let (name, mut pages) = (&map.name, Vec::new());
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (own_across, across) = span(column, columns, image.size.width);
        let (own_down, down) = span(row, rows, image.size.height);
        let (row, column) = (row + 1, column + 1);
        let caption = say!(
            "{name}: row {row} of {rows}, column {column} of {columns}",
            "{name}: fila {row} de {rows}, columna {column} de {columns}"
        );
        let mut page = Page::new(paper, &booklet.say(caption));
        let (room, size) = (printable_area(paper), [length(&across), length(&down)]);
        let corner = [
            (paper[0] - size[0]) / 2.0,
            room.y + (room.height - CROP_MARK - size[1]) / 2.0,
        ];
        let area = Area::new(corner, size);
        page.crop_marks(area, 1.0, CROP_MARK);
        // Where the edges of the next pages go.
        let [[left, top], [right, bottom]] = area.corners();
        let (x, y) = (left + length(&own_across), top + length(&own_down));
        let (near, far) = (-1.0, -1.0 - CROP_MARK);
        page.items.extend([
            PageItem::Line([x, top + near], [x, top + far]),
            PageItem::Line([x, bottom - near], [x, bottom - far]),
            PageItem::Line([left + near, y], [left + far, y]),
            PageItem::Line([right - near, y], [right - far, y]),
        ]);
        page.items
            .push(PageItem::Image(area, booklet.add(image.crop(across, down))));
        pages.push(page);
    }
    let [width, height] = whole.map(|side| (side / 10.0).round());
    let advice = if pages.len() == 1 {
        say!(
            "One side. {width} × {height} cm.",
            "A una cara. {width} × {height} cm."
        )
    } else {
        say!(
            "One side. {columns} across and {rows} down make {width} × {height} cm.",
            "A una cara. {columns} a lo ancho y {rows} a lo alto forman {width} × {height} cm."
        )
    };
    Ok(BookletSection {
        name: name.clone(),
        advice: booklet.say(advice),
        is_two_sided: false,
        pages,
    })
}

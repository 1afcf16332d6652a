//! The built-in map templates, judged by their pixels.

use image::RgbaImage;
use liege_art::map::{
    AreaArt, AreaPlan, Cell, GridArt, GridLine, GridPlan, HoldingBox, LinePosition, Point, Rect,
    Site, Terrain, Tiling, Tray,
};
use liege_art::{Renderer, Size};

use crate::{Repository, texts};

fn renderer() -> Renderer {
    Renderer::new(Repository, &[]).unwrap()
}

const POOL: Rect = Rect::new(1660, 70, 270, 300);

/// An area of each terrain, round a lake and beside a box.
fn island() -> (AreaPlan, AreaArt) {
    let mut plan = AreaPlan::new(Size::new(2000, 1500));
    let mut art = AreaArt::default();
    let points = [
        (620, 330),
        (1000, 340),
        (1230, 640),
        (1150, 1000),
        (800, 1090),
        (460, 960),
        (400, 610),
    ];
    for (&terrain, (x, y)) in Terrain::ALL.iter().zip(points) {
        plan.areas.push(Site::new(terrain.id(), Point::new(x, y)));
        art.terrain.insert(terrain.id().into(), terrain.into());
    }
    plan.waters.push(Site::new("lake", Point::new(810, 700)));
    plan.rivers = vec![vec![Point::new(560, 260), Point::new(810, 700)]];
    plan.boxes.push(HoldingBox::new("pool", POOL));
    (plan, art)
}

fn pixels(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).unwrap().into_rgba8()
}

fn colour_at(image: &RgbaImage, Point { x, y }: Point) -> [u8; 4] {
    image[(x.cast_unsigned(), y.cast_unsigned())].0
}

#[test]
fn a_line_is_painted_wherever_an_area_ends() {
    let (plan, art) = island();
    let layout = plan.lay_out().unwrap();
    let image = pixels(&layout.draw(&renderer(), &art).unwrap());
    assert_eq!(image.dimensions(), (2000, 1500));
    assert!(image.pixels().all(|pixel| pixel[3] == u8::MAX));

    let outlines = layout.areas().iter().flat_map(|area| &area.outline);
    let pale = outlines.filter(|&&point| colour_at(&image, point)[1] > 130);
    let gaps: Vec<_> = pale.collect();
    let at_the_mouth = |point: &&Point| point.x.abs_diff(710) < 70 && point.y.abs_diff(520) < 70;
    assert!(gaps.len() <= 3 && gaps.iter().all(at_the_mouth), "{gaps:?}");
}

#[test]
fn every_name_is_written_as_typed() {
    let (plan, mut art) = island();
    art.names.insert("plains".into(), "A&B <x>".into());
    art.water_names.insert("lake".into(), "{1+1}".into());
    art.trays.push(Tray::new("$Side$", POOL));
    art.caption.title = "Nórdicos".into();
    art.caption.subtitle = "1/506 PIR".into();
    art.caption.note = "O'Neil, \"Red\"".into();
    art.caption.legend = vec![(Terrain::Forest.into(), "Woods".into())];
    let written = texts(&plan.lay_out().unwrap().svg(&renderer(), &art).unwrap());
    for text in [
        "A&B <x>",
        "{1+1}",
        "$Side$",
        "Nórdicos",
        "1/506 PIR",
        "O'Neil, \"Red\"",
        "Woods",
        "marsh",
    ] {
        assert!(written.iter().any(|it| it == text), "{text}: {written:?}");
    }
}

/// A `<use>` of nothing is skipped in silence, and a filter's pixels depend on the processor.
#[test]
fn every_figure_has_a_drawing_and_nothing_has_a_filter() {
    let (plan, art) = island();
    let svg = plan.lay_out().unwrap().svg(&renderer(), &art).unwrap();
    let xml = resvg::usvg::roxmltree::Document::parse(svg.text()).unwrap();
    let values = |name| -> std::collections::BTreeSet<_> {
        (xml.descendants().filter_map(|node| node.attribute(name))).collect()
    };
    let (ids, links) = (values("id"), values("href"));
    assert!(links.len() > 40, "{links:?}");
    for link in links {
        assert!(ids.contains(&link[1..]), "{link}");
    }
    assert!(!svg.text().contains("filter"));
}

#[test]
fn a_river_changes_no_area_and_must_start_on_land() {
    let (mut plan, _) = island();
    let with_river = plan.lay_out().unwrap();
    let mut error_of = |points: &[(i32, i32)]| {
        plan.rivers = vec![points.iter().map(|&(x, y)| Point::new(x, y)).collect()];
        plan.lay_out().unwrap_err().to_string()
    };
    assert!(error_of(&[(810, 700), (560, 260)]).starts_with("river 1 must start on land"));
    assert!(error_of(&[(560, 260), (560, 260)]).starts_with("river 1 must start on land"));
    assert!(error_of(&[(560, 260)]).ends_with("from 2 to 50 different points"));
    assert!(error_of(&[(560, 260), (i32::MAX, 0)]).starts_with("the point of `river 1`"));
    plan.rivers.clear();
    assert_eq!(plan.lay_out().unwrap().areas(), with_river.areas());
}

#[test]
fn each_hex_shows_its_own_terrain_and_number() {
    for tiling in [Tiling::FlatHexes, Tiling::PointyHexes] {
        let layout = GridPlan::new(tiling, 4, 3, 80).lay_out(&[]).unwrap();
        let mut art = GridArt::default();
        art.terrain = vec![Terrain::Desert.into(); 12];
        art.terrain[6] = Terrain::Water.into();
        let names = Vec::from_iter((1..=12).map(|number| format!("{number:04}")));
        art.numbers.clone_from(&names);
        let image = pixels(&layout.draw(&renderer(), &art).unwrap());
        let blue = |&cell: &Cell| {
            let [red, _, blue, _] = colour_at(&image, layout.centre(cell));
            blue > red
        };
        assert_eq!(
            Vec::from_iter(layout.cells().filter(blue)),
            [Cell::from([3, 2])]
        );
        assert_eq!(texts(&layout.svg(&renderer(), &art).unwrap()), names);
    }
}

#[test]
fn fields_of_extreme_shapes_are_drawn() {
    for (columns, rows, size) in [(1, 1, 24), (1, 9, 600), (120, 1, 24)] {
        let layout = GridPlan::new(Tiling::FlatHexes, columns, rows, size)
            .lay_out(&[])
            .unwrap();
        let mut art = GridArt::default();
        art.caption.title = "The field".into();
        art.caption.legend =
            Vec::from_iter(Terrain::ALL.iter().map(|&it| (it.into(), it.id().into())));
        let svg = layout.svg(&renderer(), &art).unwrap();
        assert_eq!(renderer().check(&svg), Ok(layout.size()));
    }
}

#[test]
fn terrain_and_lines_must_fit_the_field() {
    let layout = GridPlan::new(Tiling::FlatHexes, 4, 3, 80)
        .lay_out(&[])
        .unwrap();
    let error_of = |change: fn(&mut GridArt)| {
        let mut art = GridArt::default();
        change(&mut art);
        layout.svg(&renderer(), &art).unwrap_err().to_string()
    };
    assert_eq!(
        error_of(|art| art.terrain = vec![Terrain::Forest.into(); 11]),
        "the terrain must have 3 rows of 4 cells each"
    );
    assert_eq!(
        error_of(|art| art.lines = vec![GridLine::new(LinePosition::AfterColumn(4), "Edge")]),
        "the column before a line must be from 1 to 3, not 4"
    );
}

/// The hash was recorded on x86-64 Linux, so any other machine that passes draws the same bytes. It
/// changes with the templates and with the versions of the drawing crates.
#[test]
fn a_map_has_the_same_bytes_on_every_machine() {
    let (plan, art) = island();
    let png = plan.lay_out().unwrap().draw(&renderer(), &art).unwrap();
    let fnv = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    assert_eq!(
        png.iter().fold(0xcbf2_9ce4_8422_2325, fnv),
        0xa3a3_ae97_f0ff_8668
    );
}

//! Chooses the maps to show, and draws the last position of a few as SVG, for a reader with no scripts.

use indexmap::{IndexMap, IndexSet};
use liege_picture::{Color, Rect};
use liege_rules::Severity;
use serde::Serialize;

use super::ReportInput;
use super::findings::FindingCards;
use super::images::Images;
use crate::timeline::{Layer, Pile};

/// The most maps that are drawn as SVG. The list of pieces covers the rest.
const MAX_MAPS: usize = 4;
/// How many pins would fit along a map's longer side.
const PINS_ACROSS: f32 = 55.0;
const PIN_WIDTH: f32 = 22.0;

/// A map that the viewer offers.
pub struct ShownMap<'a> {
    /// Vassal's name for it.
    pub id: &'a str,
    /// The part that is worth showing.
    pub bounds: Rect,
    pub background: Color,
    has_board: bool,
}

#[derive(Serialize)]
pub struct MapView {
    name: String,
    /// Left, top, width and height.
    frame: [f32; 4],
    background: String,
    /// How many of the map's pixels make one unit of a pin.
    scale: f32,
    counters: Vec<CounterView>,
    /// Each point that has pins, and those pins.
    pins: Vec<([i32; 2], Vec<Pin>)>,
}

#[derive(Serialize)]
struct CounterView {
    at: [f32; 2],
    title: Option<String>,
    svg: String,
}

#[derive(Serialize)]
struct Pin {
    number: usize,
    weight: Severity,
    message: String,
}

/// The maps in the module's order. To keep a report small, it has only the first and those on which
/// something lies at some time.
pub fn shown<'a>(input: &ReportInput<'a>, is_report: bool) -> Vec<ShownMap<'a>> {
    let (module, spans) = (
        &input.verdict.loaded_module.module,
        &input.verdict.timeline.spans,
    );
    let known = module.maps().iter().map(|it| it.name.as_str());
    let names = IndexSet::<_>::from_iter(known.chain(spans.iter().map(|it| it.pile.map.as_str())));
    let maps = names.into_iter().enumerate().filter_map(|(index, id)| {
        let piles = spans.iter().map(|it| &*it.pile).filter(|it| it.map == id);
        let (boards, others): (Vec<_>, Vec<_>) = piles.partition(|it| it.layer == Layer::Board);
        if is_report && index > 0 && others.is_empty() {
            return None;
        }
        let around = |piles: &[&Pile]| piles.iter().filter_map(|it| it.bounds()).reduce(Rect::with);
        let map = module.map(id);
        // A piece that strayed far from the boards would make them tiny.
        let is_near = |pile: &&Pile| {
            let margin = map.map_or(0, |it| it.margin.width.max(it.margin.height)) as f32;
            around(&boards)
                .is_none_or(|it| it.is_near([pile.at.x as f32, pile.at.y as f32], margin))
        };
        let near = boards
            .iter()
            .copied()
            .chain(others.into_iter().filter(is_near));
        let background = map.and_then(|it| Color::of_setting(it.background.as_ref()?));
        Some(ShownMap {
            id,
            bounds: around(&Vec::from_iter(near))?,
            background: background.unwrap_or(Color([u8::MAX; 4])),
            has_board: !boards.is_empty(),
        })
    });
    maps.collect()
}

pub fn views(
    input: &ReportInput<'_>,
    shown: &[ShownMap<'_>],
    findings: &FindingCards,
    images: &mut Images,
) -> Vec<MapView> {
    let timeline = &input.verdict.timeline;
    let mut spans = timeline.in_drawing_order();
    spans.retain(|it| it.frames.contains(&timeline.last()));
    let piles_on = |map: &ShownMap<'_>| {
        Vec::from_iter(
            spans
                .iter()
                .map(|it| &*it.pile)
                .filter(|it| it.map == map.id),
        )
    };
    let is_wanted = |&(index, map): &(usize, &ShownMap<'_>)| {
        index == 0 || map.has_board && piles_on(map).iter().any(|it| it.layer != Layer::Board)
    };
    let view = |(_, map): (usize, &ShownMap<'_>)| {
        let mut pins = IndexMap::<_, Vec<_>>::new();
        for card in &findings.cards {
            if let Some(spot) = card.spot.as_ref().filter(|it| it.map == map.id) {
                let (number, weight, message) = (card.number, card.weight, card.message.clone());
                pins.entry(spot.at).or_default().push(Pin {
                    number,
                    weight,
                    message,
                });
            }
        }
        MapView {
            name: input.place(map.id),
            frame: map.bounds.to_array(),
            background: map.background.css(),
            scale: map.bounds.width.max(map.bounds.height) / PINS_ACROSS / PIN_WIDTH,
            counters: piles_on(map)
                .into_iter()
                .flat_map(|it| counters(input, it, images))
                .collect(),
            pins: pins.into_iter().collect(),
        }
    };
    shown
        .iter()
        .enumerate()
        .filter(is_wanted)
        .take(MAX_MAPS)
        .map(view)
        .collect()
}

fn counters(input: &ReportInput<'_>, pile: &Pile, images: &mut Images) -> Vec<CounterView> {
    let views = pile.counters.iter().map(|counter| {
        let name = counter.piece.as_ref().map(|piece| {
            let place = piece.location.as_deref().map(|it| input.place(it));
            Vec::from_iter(
                place
                    .into_iter()
                    .chain([input.localize(&input.wording().name(piece))]),
            )
            .join(": ")
        });
        CounterView {
            at: counter.at,
            title: name.or_else(|| Some(input.localize(pile.title.as_ref()?))),
            svg: images.svg_of(&counter.picture),
        }
    });
    views.collect()
}

//! The replay as JSON, which `web/src/viewer/scene.ts` describes.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexSet;
use liege_rules::{Severity, say};
use liege_vassal::save::Fate;
use serde::Serialize;
use serde_json::value::RawValue;

use super::findings::FindingCards;
use super::images::{Images, Pictures};
use super::map::ShownMap;
use super::templates::inert_json;
use super::ways::Way;
use super::{ReportInput, file_name};
use crate::position::{OFFBOARD, Piece};
use crate::timeline::{Change, Counter, Frame, Layer, LineKind, Span, Spot};

#[derive(Serialize)]
struct Scene<'a> {
    maps: Vec<SceneMap<'a>>,
    piles: Vec<ScenePile>,
    pictures: Vec<Box<RawValue>>,
    pieces: IndexSet<PieceCard>,
    frames: Vec<SceneFrame>,
    turns: IndexSet<String>,
    pins: Vec<Pin<'a>>,
    ways: &'a [Way<'a>],
    since: usize,
}

#[derive(Serialize)]
struct SceneMap<'a> {
    id: &'a str,
    name: String,
    #[serde(rename = "box")]
    bounds: [f32; 4],
    background: String,
}

#[derive(Serialize)]
struct ScenePile {
    map: usize,
    kind: &'static str,
    from: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// Each one's picture, x, y and piece.
    counters: Vec<(usize, f32, f32, Option<usize>)>,
}

/// What a tap on a piece shows.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct PieceCard {
    name: String,
    fields: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct SceneFrame {
    title: String,
    turn: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<&'static str>,
    chat: Vec<(&'static str, String)>,
    arrows: IndexSet<Arrow>,
}

/// A move's map, and the x and y of its start and of its end.
type Arrow = (usize, i32, i32, i32, i32);

#[derive(Serialize)]
struct Pin<'a> {
    number: usize,
    weight: Severity,
    frame: usize,
    spot: &'a Spot,
}

/// Numbers the things that the scene holds once.
struct Writer<'a> {
    input: &'a ReportInput<'a>,
    maps: &'a [ShownMap<'a>],
    images: &'a mut Images,
    pictures: Pictures,
    pieces: IndexSet<PieceCard>,
    /// A cache of the number in `pieces` of each piece, by its address.
    numbered: HashMap<*const Piece, usize>,
    turns: IndexSet<String>,
}

/// The scene of the `maps`. `since` is the first frame that is new to the reader.
pub fn json(
    input: &ReportInput<'_>,
    maps: &[ShownMap<'_>],
    findings: &FindingCards,
    ways: &[Way<'_>],
    since: usize,
    images: &mut Images,
) -> String {
    let timeline = &input.verdict.timeline;
    let mut writer = Writer {
        input,
        maps,
        images,
        pictures: Pictures::default(),
        pieces: IndexSet::new(),
        numbered: HashMap::new(),
        turns: IndexSet::new(),
    };
    let piles = timeline
        .in_drawing_order()
        .into_iter()
        .filter_map(|it| writer.pile(it))
        .collect();
    let mut frames = Vec::new();
    for chapter in &timeline.chapters {
        let file = file_name(chapter.path.as_ref());
        frames.extend(
            timeline.frames[chapter.frames.clone()]
                .iter()
                .map(|it| writer.frame(it, &file)),
        );
    }
    let pins = findings.cards.iter().filter_map(|card| {
        let (number, weight) = (card.number, card.weight);
        Some(Pin {
            number,
            weight,
            frame: card.frame?,
            spot: card.spot.as_ref()?,
        })
    });
    let maps = maps.iter().map(|map| SceneMap {
        id: map.id,
        name: input.place(map.id),
        bounds: map.bounds.to_array(),
        background: map.background.css(),
    });
    inert_json(&Scene {
        maps: maps.collect(),
        piles,
        pictures: writer.pictures.into_json(),
        pieces: writer.pieces,
        frames,
        turns: writer.turns,
        pins: pins.collect(),
        ways,
        since,
    })
}

impl Writer<'_> {
    fn map(&self, id: &str) -> Option<usize> {
        self.maps.iter().position(|it| it.id == id)
    }

    fn pile(&mut self, Span { pile, frames, .. }: &Span) -> Option<ScenePile> {
        let (input, map) = (self.input, self.map(&pile.map)?);
        let place = pile
            .location
            .as_deref()
            .filter(|&it| it != OFFBOARD && !it.trim().is_empty());
        let title = pile.title.as_ref().map(|it| input.localize(it));
        let counter = |Counter {
                           picture,
                           at: [x, y],
                           piece,
                       }: &Counter| {
            if pile.layer == Layer::Board {
                self.images.note_board(picture);
            }
            (
                self.pictures.number(picture, self.images),
                *x,
                *y,
                piece.as_ref().map(|it| self.piece(it)),
            )
        };
        Some(ScenePile {
            map,
            kind: match pile.layer {
                Layer::Board => "board",
                Layer::Area => "area",
                Layer::Deck => "deck",
                Layer::Pieces(_) => "stack",
            },
            from: frames.start,
            to: Some(frames.end).filter(|&end| end != usize::MAX),
            title: title.or_else(|| Some(input.place(place?))),
            counters: pile.counters.iter().map(counter).collect(),
        })
    }

    fn piece(&mut self, piece: &Rc<Piece>) -> usize {
        let (input, wording) = (self.input, self.input.wording());
        *self.numbered.entry(Rc::as_ptr(piece)).or_insert_with(|| {
            let fields = wording.fields(piece).into_iter();
            let card = PieceCard {
                name: input.localize(&wording.piece(piece)),
                fields: fields
                    .map(|pair| pair.map(|it| input.localize(&it)))
                    .collect(),
            };
            self.pieces.insert_full(card).0
        })
    }

    fn frame(&mut self, frame: &Frame, file: &str) -> SceneFrame {
        let input = self.input;
        let step = frame.step.map(|step| say!("step {step}", "paso {step}"));
        let is_blank = frame.lines.is_empty() && frame.changes.is_empty() && frame.actor.is_none();
        let blank =
            (is_blank && step.is_some()).then(|| say!("nothing in sight", "nada a la vista"));
        let parts = [
            Some(file.into()),
            step,
            frame.actor.as_ref().map(|it| it.title()),
            frame.action.clone().or(blank),
        ];
        let chat = frame.lines.iter().map(|line| {
            let kind = match line.kind {
                LineKind::Player => "typed",
                LineKind::Script(Some(_)) => "headline",
                LineKind::Script(None) | LineKind::Report => "report",
            };
            (kind, input.localize(&line.text))
        });
        SceneFrame {
            title: Vec::from_iter(parts.iter().flatten().map(|it| input.localize(it))).join(" · "),
            turn: frame
                .turn
                .as_ref()
                .map(|it| self.turns.insert_full(input.localize(&it.whole)).0),
            fate: match frame.fate {
                Fate::Stands => None,
                Fate::Undoes => Some("undo"),
                Fate::Undone { .. } | Fate::Repeated => Some("undone"),
            },
            chat: chat.collect(),
            arrows: frame
                .changes
                .iter()
                .filter_map(|it| self.arrow(it))
                .collect(),
        }
    }

    fn arrow(&self, Change { before, after }: &Change) -> Option<Arrow> {
        let (from, to) = before.as_ref().zip(after.as_ref())?;
        let is_move = from.map == to.map && (from.x, from.y) != (to.x, to.y);
        Some((
            self.map(to.map.as_ref().filter(|_| is_move)?)?,
            from.x,
            from.y,
            to.x,
            to.y,
        ))
    }
}

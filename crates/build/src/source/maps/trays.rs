//! Reads holding boxes and tracks (together, trays), and lays them out on the map.

use liege_art::map::{self, Point, Rect, Size};
use liege_reader::{ErrorCode, Node, Reader, Section, Span};
use liege_rules::{Text, say};

use super::{UsedNames, point, size};
use crate::game::{Game, Space, Tray};

const BOX_KEYS: &[&str] = &["id", "name", "at", "size", "color"];
const TRACK_KEYS: &[&str] = &["from", "to", "steps", "per_row"];

const BOX: Size = Size::new(220, 160);
const SPACE: Size = Size::new(90, 90);
const MIN_BOX_SIZE: u32 = 60;
const MAX_SPACES: i32 = 500;
/// The gap around a tray that is placed automatically.
const GAP: u32 = 24;
/// The size that a track's rim and name add to its spaces.
const TRACK_PADDING: Size = Size::new(2 * map::Tray::RIM, map::Tray::NAME_STRIP + map::Tray::RIM);

/// A box or a track that has not been laid out yet.
pub struct UnplacedTray {
    span: Span,
    at: Option<Point>,
    /// The size of the box, or of each space of the track.
    size: Size,
    per_row: Option<u32>,
    tray: Tray,
}

pub fn read(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    game: &Game,
    names: &mut UsedNames,
) -> Vec<UnplacedTray> {
    let mut unplaced = Vec::new();
    for (key, is_track) in [("tracks", true), ("boxes", false)] {
        for node in reader.list(map.get(key)) {
            unplaced.extend(read_one(reader, node, is_track, game, names));
        }
    }
    unplaced
}

fn read_one(
    reader: &mut Reader<'_>,
    node: &Node,
    is_track: bool,
    game: &Game,
    names: &mut UsedNames,
) -> Option<UnplacedTray> {
    let more = if is_track { TRACK_KEYS } else { &[] };
    let section = reader.section(node, &[BOX_KEYS, more].concat())?;
    let id = section.require(reader, "id");
    let at = section.get("at").map(|node| point(reader, node));
    let least = if is_track { 24 } else { MIN_BOX_SIZE };
    let size = section.get("size").map(|node| size(reader, node, least));
    let color = section.get("color").and_then(|node| reader.color(node));
    let per_row = section.get("per_row");
    let per_row = per_row.and_then(|node| reader.count(node, 1, MAX_SPACES as u16));
    let (span, id) = (id?.span, reader.id(id?)?);
    let name = section.name(reader, &id);
    names.claim(reader, &id, &name, span)?;
    let mut tray = Tray {
        id,
        name,
        color,
        rect: Rect::default(),
        spaces: Vec::new(),
        is_placed: at.is_some(),
    };
    if is_track {
        tray.spaces = spaces(reader, &section, &tray, game)?;
        for space in &tray.spaces {
            names.claim(reader, &space.id, &space.name, span)?;
        }
    }
    Some(UnplacedTray {
        span,
        at: at.map_or(Some(None), |at| at.map(Some))?,
        size: size.unwrap_or(Some(if is_track { SPACE } else { BOX }))?,
        per_row,
        tray,
    })
}

fn spaces(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    track: &Tray,
    game: &Game,
) -> Option<Vec<Space>> {
    let space = |id: &str, joint: &str, label: Text| Space {
        id: format!("{}-{id}", track.id),
        name: Text::each_of([&track.name, &label], |lang| {
            format!("{}{joint}{}", track.name.get(lang), label.get(lang))
        }),
        label,
        rect: Rect::default(),
    };
    if let Some(node) = section.get("steps") {
        let needs = say!("a track with no `steps`", "un registro sin `steps`");
        section.forbid(reader, &["from", "to"], &needs);
        let tables = game.data.tables.keys().map(String::as_str);
        let rows = &game
            .table(reader.choice(node, &say!("a table", "una tabla"), tables)?)
            .rows;
        let step = |(id, row): (&String, &liege_rules::Row)| match row.name == Text::default() {
            true => space(id, " ", id.as_str().into()),
            false => space(id, ": ", row.name.clone()),
        };
        return Some(rows.iter().map(step).collect());
    }
    if section.is_misspelt("steps") {
        return None;
    }
    let from = section.get("from");
    let from = from.map_or(Some(1), |node| reader.number(node, -100_000..=100_000))?;
    let to = section.require(reader, "to")?;
    let to = reader.number(to, from - MAX_SPACES + 1..=from + MAX_SPACES - 1)?;
    let numbers = (0..=(to - from).abs()).map(|nth| from + nth * (to - from).signum());
    let numbered = |number: i32| space(&number.to_string(), " ", number.to_string().into());
    Some(numbers.map(numbered).collect())
}

impl UnplacedTray {
    /// The tray's size and its spaces per row, given `room` pixels of width.
    fn measure(&self, room: u32) -> (Size, u32) {
        let count = self.tray.spaces.len() as u32;
        if count == 0 {
            return (self.size, 1);
        }
        let fitting = (room.saturating_sub(TRACK_PADDING.width) / self.size.width).max(1);
        let even = count.div_ceil(count.div_ceil(fitting));
        let per_row = self.per_row.unwrap_or(even).min(count);
        let size = Size::new(
            per_row * self.size.width + TRACK_PADDING.width,
            count.div_ceil(per_row) * self.size.height + TRACK_PADDING.height,
        );
        (size, per_row)
    }

    fn put(&mut self, at: Point, room: u32) -> Rect {
        let (size, per_row) = self.measure(room);
        self.tray.rect = Rect::new(at.x, at.y, size.width, size.height);
        let (floor, Size { width, height }) = (map::Tray::floor(self.tray.rect), self.size);
        for (nth, space) in (0..).zip(&mut self.tray.spaces) {
            let x = floor.x.saturating_add_unsigned(nth % per_row * width);
            let y = floor.y.saturating_add_unsigned(nth / per_row * height);
            space.rect = Rect::new(x, y, width, height);
        }
        self.tray.rect
    }
}

/// Lays out the trays, putting those with no `at` in rows under the `board`. Returns them with the
/// map's size, which grows to hold them all inside its `frame`.
pub fn arrange(
    reader: &mut Reader<'_>,
    mut unplaced: Vec<UnplacedTray>,
    board: Size,
    frame: u32,
) -> (Size, Vec<(Tray, Span)>) {
    let edge = frame + GAP;
    let mut size = board;
    let grow = |size: &mut Size, rect: Rect, margin: u32| {
        size.width = size.width.max(rect.right().unsigned_abs() + margin);
        size.height = size.height.max(rect.bottom().unsigned_abs() + margin);
    };
    for pending in &mut unplaced {
        if let Some(at) = pending.at {
            let rect = pending.put(at, board.width.saturating_sub(at.x.unsigned_abs() + frame));
            grow(&mut size, rect, frame);
        }
    }
    let room = size.width.saturating_sub(2 * edge);
    let below = |size: Size| size.height.saturating_sub(frame);
    let (mut x, mut y) = (edge, below(size) + GAP);
    for pending in unplaced.iter_mut().filter(|pending| pending.at.is_none()) {
        let width = pending.measure(room).0.width;
        if x > edge && x + width > edge + room {
            (x, y) = (edge, below(size));
        }
        let rect = pending.put(Point::new(x.cast_signed(), y.cast_signed()), room);
        grow(&mut size, rect, edge);
        x += width + GAP;
        if size.height > map::LONGEST_SIDE {
            break;
        }
    }
    for (index, UnplacedTray { span, tray, .. }) in unplaced.iter().enumerate() {
        let under = |other: &&UnplacedTray| other.tray.rect.overlaps(tray.rect);
        if let Some(other) = unplaced[..index].iter().find(under) {
            report_overlap(reader, *span, tray, &other.tray.id);
        }
    }
    (
        size,
        unplaced.into_iter().map(|it| (it.tray, it.span)).collect(),
    )
}

/// Reports that a box or a track covers the place `id`.
pub fn report_overlap(reader: &mut Reader<'_>, span: Span, tray: &Tray, id: &str) {
    let own = &tray.id;
    reader.error(
        ErrorCode::MapShape,
        span,
        say!("`{own}` covers `{id}`", "`{own}` tapa `{id}`"),
        say!(
            "change its `at`, or leave `at` out and it will be placed under the map",
            "cambia su `at`, o quítalo y se colocará debajo del mapa"
        ),
    );
}

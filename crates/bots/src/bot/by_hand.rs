//! The steps that the bot takes by hand, to reach scripts that would otherwise stay out of reach.

use liege_rules::{FieldType, Piece, SIDES, State};
use liege_vassal::Point;

use super::{Bot, in_play};
use crate::scenario::Spot;
use crate::step::Deed;
use crate::table::Table;

impl<'d> Bot<'d> {
    /// A drag of one of the side's pieces, which has not been dragged in this turn.
    pub(super) fn drag(&mut self, table: &Table<'d>, side: &str) -> Option<Deed<'d>> {
        let fixed = &table.scenario.fixed_kinds;
        let pieces = in_play(&table.state)
            .filter(|it| it.kind().is_some_and(|it| !fixed.contains(it)))
            .filter(|it| self.may_handle(side, it) && !self.dragged.contains(it.serial()));
        let pieces = Vec::from_iter(pieces);
        // A piece in a box beside the board is likely to be waiting to enter play.
        let waiting = Vec::from_iter(pieces.iter().filter(|it| self.is_in_box(it)));
        let waiting = self
            .chance
            .pick(waiting)
            .filter(|_| self.chance.percent(60));
        let piece = waiting.or_else(|| self.chance.pick(&pieces))?;
        Some(Deed::Drag {
            piece: piece.serial().to_owned(),
            to: self.destination(table, piece)?,
        })
    }

    /// Whether a piece is in a box beside a board.
    fn is_in_box(&self, piece: &Piece) -> bool {
        self.data.place_of(piece).is_some_and(|(map, place)| {
            let map = &self.data.maps[map];
            map.has_neighbours() && map.boxes.contains_key(place)
        })
    }

    /// Mostly somewhere near a piece, and sometimes a box, or any place on its map or on another.
    fn destination(&mut self, table: &Table<'d>, piece: &Piece) -> Option<Spot> {
        let (maps, (id, map)) = (&table.scenario.maps, self.data.map_of(piece)?);
        if self.chance.percent(3) {
            let other = self.chance.pick(maps.values())?;
            return self.chance.pick(other.places.values()).cloned();
        }
        let places = &maps.get(id)?.places;
        if !map.boxes.is_empty() && !self.is_in_box(piece) && self.chance.percent(10) {
            return places.get(self.chance.pick(map.boxes.keys())?).cloned();
        }
        let near = match self.chance.percent(85) {
            false => None,
            true if !map.has_neighbours() => self.towards_another(table, id, piece),
            true => self.data.place_of(piece).and_then(|(_, from)| {
                let mut steps = 0..self.chance.between(1, 2);
                let walk = |at: String, _| self.chance.pick(map.neighbours(&at));
                places.get(&steps.try_fold(from.to_owned(), walk)?).cloned()
            }),
        };
        near.or_else(|| self.chance.pick(places.values()).cloned())
    }

    /// A point on the way to another piece, on a map whose places have no neighbours.
    fn towards_another(&mut self, table: &Table<'d>, map: &str, piece: &Piece) -> Option<Spot> {
        let others = in_play(&table.state).filter(|it| it.map == piece.map && it.id != piece.id);
        let goal = self.chance.pick(others)?;
        let percent = self.chance.between(5, 95);
        let along = |from: i32, to: i32| from + (to - from) * percent / 100;
        let at = Point::new(along(piece.x, goal.x), along(piece.y, goal.y));
        table.scenario.spot_at(map, at)
    }

    /// A piece from the palette, of a kind that has scripts and no piece in play.
    pub(super) fn bring(&mut self, table: &Table<'d>) -> Option<Deed<'d>> {
        let data = self.data;
        let scripted = data.scripts.actions.iter();
        let kinds = scripted.filter_map(|it| it.kind.as_deref()).filter(|kind| {
            let mut pieces = table.state.pieces.iter();
            !pieces.any(|it| it.kind() == Some(kind))
        });
        let kind = self.chance.pick(kinds)?;
        let rows = &data.tables.get(kind).filter(|it| !it.is_unique)?.rows;
        let (_, main) = table.scenario.maps.first()?;
        Some(Deed::Bring {
            kind,
            row: self.chance.pick(rows.keys())?,
            to: self.chance.pick(main.places.values())?.clone(),
        })
    }

    /// A small change to a field that the module leaves to the players. A piece keeps its side, and
    /// fields that follow one another are left alone.
    pub(super) fn set(&mut self, state: &State, side: &str) -> Option<Deed<'d>> {
        let data = self.data;
        let pieces = Vec::from_iter(in_play(state).filter(|it| self.may_handle(side, it)));
        let piece = self.chance.pick(pieces)?;
        let kind = piece.kind()?;
        let (fields, audit) = (&data.tables.get(kind)?.fields, data.audit.kinds.get(kind));
        let is_followed = |id: &str| {
            let mut leaders = fields.values().filter_map(|it| it.follows.as_ref());
            leaders.any(|it| it.field == id)
        };
        let free = fields.iter().filter(|(id, field)| {
            let is_judged = audit.is_some_and(|it| it.fields.contains_key(*id));
            field.changes && !is_judged && field.follows.is_none() && !is_followed(id)
        });
        let (id, field) = self.chance.pick(free)?;
        let old = piece.property(id).unwrap_or_default();
        let value = match &field.holds {
            FieldType::Flag => (old != "true").to_string(),
            FieldType::Number { min, max } => {
                let step = if self.chance.percent(50) { 1 } else { -1 };
                let new = old.parse::<i64>().unwrap_or_default().saturating_add(step);
                let range = min.unwrap_or(0)..=max.unwrap_or(i64::MAX);
                range.contains(&new).then(|| new.to_string())?
            }
            FieldType::OneOf(table) if table != SIDES => {
                (self.chance.pick(data.tables.get(table)?.rows.keys())?).clone()
            }
            _ => return None,
        };
        Some(Deed::Set {
            piece: piece.serial().to_owned(),
            field: id,
            value,
        })
    }
}

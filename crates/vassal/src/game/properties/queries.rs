//! Vassal's functions that read properties, measure distances, and count or add up other pieces.

use std::sync::{Arc, PoisonError};

use super::PieceProperties;
use crate::Point;
use crate::expression::{CannotEvaluate, Filter, Function, Host, Script, Stop, Value};
use crate::traits::TraitKind;

/// The properties that are not text in Vassal, on which its sums and counts fail.
#[rustfmt::skip]
const FLAGS: [&str; 8] = [
    "Moved", "Selected", "Obscured", "ObscuredToOthers", "Invisible", "InvisibleToOthers", "IsCargo", "Restricted",
];

/// The most expressions that a game keeps parsed.
const MAX_CACHED_SCRIPTS: usize = 5000;

/// The pieces that a function looks at.
#[derive(Clone, Copy)]
enum Area<'t> {
    Stack,
    Mat,
    Attached(&'t str),
    Everywhere,
    Map(&'t str),
    /// The pieces of a map whose property, such as `CurrentZone`, has this value.
    Place {
        map: &'t str,
        property: &'t str,
        name: &'t str,
    },
    /// The pieces at these distances, in cells.
    Within(i32, i32),
}

impl Host for PieceProperties<'_> {
    fn parse(&self, code: &str) -> Result<Arc<Script>, CannotEvaluate> {
        let cache = self.evaluation.game.scripts.lock();
        let mut cache = cache.unwrap_or_else(PoisonError::into_inner);
        if let Some(script) = cache.get(code) {
            return Ok(Arc::clone(script));
        }
        let script = Arc::new(Script::parse(code).map_err(|_| CannotEvaluate)?);
        if cache.len() < MAX_CACHED_SCRIPTS {
            cache.insert(code.to_owned(), Arc::clone(&script));
        }
        Ok(script)
    }

    fn call(&self, function: &Function, arguments: &[Value]) -> Result<Value, Stop> {
        let texts = arguments
            .iter()
            .map(Value::to_text)
            .collect::<Result<Vec<_>, _>>()?;
        let texts = Vec::from_iter(texts.iter().map(String::as_str));
        let read = |value: Option<String>| Ok(Value::of_property(value.unwrap_or_default()));
        match (function.name, &texts[..]) {
            ("GetProperty" | "GetLocalizedProperty", [name]) => read(self.property(name)?),
            ("GetString", [name]) => Ok(Value::Text(self.property(name)?.unwrap_or_default())),
            ("GetMapProperty", [name, map]) => read(self.property_of_place(name, map, None)?),
            ("GetZoneProperty", [name, zone, map @ ..]) => {
                let map = map.first().copied().or(self.position().0);
                read(self.property_of_place(name, map.unwrap_or_default(), Some(zone))?)
            }
            ("GetAttachProperty", [attachment, name, which @ ..]) => {
                read(self.property_of_attached(attachment, name, which.first().unwrap_or(&"1"))?)
            }
            ("MinAttach" | "MaxAttach", [attachment, name]) => {
                let numbers = self.values(Area::Attached(attachment), name, "")?;
                let numbers = numbers.iter().map(|it| whole_number(it));
                let found = if function.name == "MinAttach" {
                    numbers.min()
                } else {
                    numbers.max()
                };
                Ok(Value::Int(found.unwrap_or(0)))
            }
            ("Range" | "RangePx", _) => {
                Ok(Value::Int(self.range(function.name == "RangePx", &texts)?))
            }
            ("Sum" | "Count", _) if !arguments.iter().all(|it| matches!(it, Value::Text(_))) => {
                Ok(Value::Int(0))
            }
            (name, _) => self.total(name, &texts),
        }
    }

    fn keeps_zeros(&self) -> Result<bool, CannotEvaluate> {
        Ok(self
            .evaluation
            .game
            .module
            .ok_or(CannotEvaluate)?
            .keeps_zeros())
    }

    fn spend(&self, steps: usize) -> Result<(), CannotEvaluate> {
        self.evaluation.spend(steps)
    }

    fn run_once(
        &self,
        code: &str,
        run: &dyn Fn() -> Result<String, CannotEvaluate>,
    ) -> Result<String, CannotEvaluate> {
        self.evaluation.run_once(code, run)
    }
}

impl PieceProperties<'_> {
    fn is_map(&self, name: &str) -> Result<bool, CannotEvaluate> {
        let module = self.evaluation.game.module.ok_or(CannotEvaluate)?;
        Ok(module.maps().iter().any(|it| it.name == name))
    }

    fn property_of_place(
        &self,
        name: &str,
        map: &str,
        zone: Option<&str>,
    ) -> Result<Option<String>, CannotEvaluate> {
        let boards = self
            .evaluation
            .game
            .layout(map)
            .into_iter()
            .flat_map(|it| it.boards());
        let mut zones = boards.flat_map(|it| it.board.zones());
        match self.is_map(map)? && zone.is_none_or(|zone| zones.any(|it| it.name == zone)) {
            true => self.scoped_property(name, Some(map), zone),
            false => Ok(None),
        }
    }

    /// A property of the attached piece that has a number, a name, or passes a filter.
    fn property_of_attached(
        &self,
        attachment: &str,
        name: &str,
        which: &str,
    ) -> Result<Option<String>, CannotEvaluate> {
        let filter = which
            .starts_with('{')
            .then(|| self.filter(which))
            .transpose()?;
        for (number, index) in (1..).zip(self.pieces_in(Area::Attached(attachment))?) {
            let piece = self.evaluation.other_piece(index)?;
            let is_meant = match (&filter, which.parse::<u32>()) {
                (Some(filter), _) => piece.passes(filter)?,
                (None, Ok(wanted)) => wanted == number,
                (None, Err(_)) => piece.property("BasicName")?.is_some_and(|it| it == which),
            };
            if is_meant && !attachment.is_empty() {
                return piece.property(name);
            }
        }
        Ok(None)
    }

    fn filter(&self, text: &str) -> Result<Filter, CannotEvaluate> {
        self.evaluation.spend(text.len() / 8)?;
        Filter::of_argument(text, &|name| self.property(name))
    }

    fn passes(&self, filter: &Filter) -> Result<bool, CannotEvaluate> {
        filter.accepts(self, &|name| self.property(name))
    }

    fn range(&self, in_pixels: bool, arguments: &[&str]) -> Result<i32, Stop> {
        let point = |x, y| Point::new(whole_number(x), whole_number(y));
        let (own_map, here) = self.position();
        let (map, from, to) = match *arguments {
            [attachment] => {
                let store = &self.evaluation.game.store;
                let mut others = self.pieces_in(Area::Attached(attachment))?.into_iter();
                let is_near = |&it: &usize| {
                    it != self.index && store.position(it).0.map(|it| &**it) == own_map
                };
                match others.find(is_near) {
                    Some(other) => (
                        own_map,
                        here,
                        self.evaluation.other_piece(other)?.position().1,
                    ),
                    None => return Ok(0),
                }
            }
            // Which of two forms Vassal takes this for depends on its version.
            [x, _] if x.parse::<i32>().is_err() => return Err(Stop::Unknown),
            [x, y] => (own_map, here, point(x, y)),
            [x1, y1, x2, y2] => (own_map, point(x1, y1), point(x2, y2)),
            [x1, y1, x2, y2, map] if self.is_map(map)? => (Some(map), point(x1, y1), point(x2, y2)),
            _ => return Err(Stop::Unknown),
        };
        let Some(map) = map.filter(|_| !in_pixels) else {
            return Ok(from.distance(to));
        };
        let range = self
            .evaluation
            .game
            .layout(map)
            .and_then(|it| it.range(from, from, to));
        range
            .filter(|it| it.start() == it.end())
            .map(|it| *it.start())
            .ok_or(Stop::Unknown)
    }

    /// One of the many forms of `Sum` and `Count`.
    fn total(&self, function: &str, arguments: &[&str]) -> Result<Value, Stop> {
        let (is_sum, form) = match (function.strip_prefix("Sum"), function.strip_prefix("Count")) {
            (Some(form), _) => (true, form),
            (_, Some(form)) => (false, form),
            _ => return Err(Stop::Unknown),
        };
        let is_filter = |text: &str| text.trim().starts_with('{');
        let own_map = self.position().0.unwrap_or_default();
        let property = if form == "Zone" {
            "CurrentZone"
        } else {
            "LocationName"
        };
        let own_place = match form {
            "Zone" | "Location" => self.property(property)?.unwrap_or_default(),
            _ => String::new(),
        };
        let place = |name, map| Area::Place {
            map,
            property,
            name,
        };
        let named_map = |map| Area::Map(if str::is_empty(map) { own_map } else { map });
        // The area, and the arguments that are left: a property, a filter or both.
        let (area, rest) = match (form, is_sum, arguments) {
            ("", true, [_, _]) | ("", false, [_]) => (Area::Everywhere, arguments.to_vec()),
            ("", _, [rest @ .., map]) => (Area::Map(map), rest.to_vec()),
            // These two are broken in Vassal.
            ("Attach", false, [_, _, _]) | ("Mat", false, []) => return Err(Stop::Fails),
            ("Stack", ..) => (Area::Stack, arguments.to_vec()),
            ("Mat", ..) => (Area::Mat, arguments.to_vec()),
            ("Attach", _, [name, rest @ ..]) => (Area::Attached(name), rest.to_vec()),
            ("Zone", true, [_, _, "", ..]) => return Err(Stop::Unknown),
            ("Zone" | "Location", true, [what, name, map, rest @ ..]) => {
                (place(name, map), [&[*what], rest].concat())
            }
            ("Zone" | "Location", false, [name, map, rest @ ..])
                if !rest.is_empty() || !is_filter(map) =>
            {
                (place(name, map), rest.to_vec())
            }
            ("Zone" | "Location", ..) => (place(&own_place, own_map), arguments.to_vec()),
            ("Map", true, [what, map, rest @ ..]) if !rest.is_empty() || !is_filter(map) => {
                (named_map(map), [&[*what], rest].concat())
            }
            ("Map", false, [map, rest @ ..])
                if self.is_map(map)? || rest.len() == 2 || rest.iter().any(|it| !is_filter(it)) =>
            {
                (named_map(map), rest.to_vec())
            }
            ("Map", ..) => (Area::Map(own_map), arguments.to_vec()),
            ("Range", _, [min, max, rest @ ..]) => {
                let min = whole_number(min).max(0);
                (Area::Within(min, whole_number(max).max(min)), rest.to_vec())
            }
            _ => return Err(Stop::Unknown),
        };
        let (name, filter) = match rest[..] {
            [filter] if !is_sum && (form.is_empty() || is_filter(filter)) => ("", filter),
            [name] => (name, ""),
            [name, filter] => (name, filter),
            _ => ("", ""),
        };
        let values = self.values(area, name, filter)?;
        Ok(Value::Int(match is_sum {
            true => values
                .iter()
                .fold(0, |sum, it| whole_number(it).wrapping_add(sum)),
            false => values
                .iter()
                .filter(|it| name.is_empty() || !it.is_empty())
                .count() as i32,
        }))
    }

    /// The value of a property for each piece in an area that passes a filter.
    fn values(&self, area: Area, name: &str, filter: &str) -> Result<Vec<String>, CannotEvaluate> {
        if FLAGS.contains(&name) || name.starts_with('{') {
            return Err(CannotEvaluate);
        }
        let (filter, mut values) = (self.filter(filter)?, Vec::new());
        for index in self.pieces_in(area)? {
            let piece = self.evaluation.other_piece(index)?;
            // Whether a count includes an invisible piece depends on who is looking.
            if matches!(area, Area::Stack) && name.is_empty() && piece.is_invisible() {
                return Err(CannotEvaluate);
            }
            if piece.passes(&filter)? {
                let value = if name.is_empty() {
                    None
                } else {
                    piece.property(name)?
                };
                values.push(value.unwrap_or_default());
            }
        }
        Ok(values)
    }

    fn is_invisible(&self) -> bool {
        (self.traits.iter())
            .any(|it| it.kind() == TraitKind::Invisible && it.state_text() != "null")
    }

    fn pieces_in(&self, area: Area) -> Result<Vec<usize>, CannotEvaluate> {
        let (game, (own_map, here)) = (self.evaluation.game, self.position());
        let on_map = |map: &str, is_wanted: &dyn Fn(usize) -> Result<bool, CannotEvaluate>| {
            let mut found = Vec::new();
            if self.is_map(map)? {
                self.evaluation.survey(Some(map))?;
                for index in game.store.lying_on(map) {
                    self.evaluation.spend(1)?;
                    found.extend(if is_wanted(index)? {
                        game.members(index)
                    } else {
                        Vec::new()
                    });
                }
            }
            Ok(found)
        };
        match area {
            Area::Stack => {
                self.evaluation.survey(own_map)?;
                Ok(game.members(game.store[self.index].parent.unwrap_or(self.index)))
            }
            Area::Mat => {
                self.evaluation.survey(own_map)?;
                let mat = self
                    .mat()
                    .filter(|_| self.cargo().is_none())
                    .unwrap_or(self.index);
                let cargo = self.evaluation.other_piece(mat)?.cargo();
                Ok([mat]
                    .into_iter()
                    .chain(cargo.into_iter().flatten())
                    .collect())
            }
            Area::Attached(name) => {
                let mut named = self.sources.attachments.iter().filter(|it| it.1 == name);
                match (named.next(), named.next()) {
                    (None, _) => Ok(Vec::new()),
                    (Some((level, _)), None) => self.attached(*level),
                    _ => Err(CannotEvaluate),
                }
            }
            Area::Everywhere => {
                let maps = game.module.ok_or(CannotEvaluate)?.maps().iter();
                let all = maps.map(|map| on_map(&map.name, &|_| Ok(true)));
                Ok(all.collect::<Result<Vec<_>, _>>()?.concat())
            }
            Area::Map(map) => on_map(map, &|_| Ok(true)),
            Area::Place {
                map,
                property,
                name,
            } => on_map(map, &|index| {
                Ok(self
                    .evaluation
                    .piece(index)
                    .built_in_property(property)?
                    .is_some_and(|it| it == name))
            }),
            Area::Within(min, max) => on_map(own_map.unwrap_or_default(), &|index| {
                let there = game.store.position(index).1;
                let layout = self.layout()?.ok_or(CannotEvaluate)?;
                // Vassal tests the far limit on the other piece's board, and the near one on this one's.
                let test = |board_at, holds: &dyn Fn(i32) -> bool| {
                    let range = layout.range(board_at, here, there).ok_or(CannotEvaluate)?;
                    let (least, most) = (holds(*range.start()), holds(*range.end()));
                    (least == most).then_some(least).ok_or(CannotEvaluate)
                };
                Ok(test(there, &|it| it <= max)? && test(here, &|it| it >= min)?)
            }),
        }
    }
}

/// A property as a number. Any that is not a whole number counts as 0.
fn whole_number(text: &str) -> i32 {
    text.parse().unwrap_or(0)
}

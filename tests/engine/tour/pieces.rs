//! The pieces that a game starts with, and those in the palette.

use std::collections::BTreeMap;

use super::Tour;
use crate::module::Place;
use crate::source::{At, Scenario, name_or};
use crate::vassal::Spot;

pub type Properties = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
struct Standing {
    map: String,
    location: String,
    properties: Properties,
}

impl Tour<'_> {
    pub fn scenarios(&mut self) {
        let menu = self.engine.setups();
        self.read.extend(menu);
        for (id, scenario) in &self.module.source.scenarios {
            self.engine.start(name_or(&scenario.name, id, self.lang));
            let expected = self.scenario(scenario);
            self.expect_pieces(expected);
            self.expect_all_drawn();
            let save = self.save_and_export(id);
            self.module
                .run(&self.scratch, &["validate", "--deny-warnings", &save])
                .exits(0);
            self.screenshot(id);
        }
    }

    pub fn starting_pieces(&mut self) {
        self.expect_pieces(self.start());
    }

    /// Drags every piece out of the palette, spreading them over the maps.
    pub fn palette(&mut self) {
        let module = self.module;
        let slots = self.engine.palette();
        let mut offered: Vec<_> = slots
            .iter()
            .map(|slot| slot.properties["id"].as_str())
            .collect();
        let rows = module
            .rows()
            .filter(|(kind, ..)| module.source.kinds[*kind].start_at.is_none());
        let mut expected: Vec<_> = rows.map(|(_, id, _)| id).collect();
        offered.sort_unstable();
        expected.sort_unstable();
        assert_eq!(offered, expected, "the palette");

        self.engine.chat();
        let mut looks = BTreeMap::new();
        for (slot, (map, at)) in slots.iter().zip(module.place_ids().iter().cycle()) {
            let place = module.place(at, Some(map));
            let spot = module.spot(&mut self.engine, &place);
            let piece = self.engine.place(slot, &spot);
            let (kind, id) = (piece.get("kind"), piece.get("id"));

            let mut properties = module.properties(id);
            let areas = module.data.maps[*map].areas.as_ref();
            let is_area = areas.is_some_and(|areas| module.table(areas).rows.contains_key(at));
            for (field, change) in module.source.kinds[kind].changes() {
                match change.starts_as.as_deref() {
                    Some("player") => properties.insert(field.into(), module.first_side().into()),
                    Some("here") if is_area => properties.insert(field.into(), at.clone()),
                    _ => None,
                };
            }
            assert_eq!(module.values_of(&piece), properties, "{id}, new in {at}");

            let name = self.shown(&module.table(kind).rows[id].name);
            assert_eq!(piece.shown, name);
            let lines = self.chat_after_drop(kind);
            self.expect_only_report(lines, &[name, self.shown(&place.name)]);
            let twin = looks.insert(self.engine.draw(&piece).digest, id.to_owned());
            assert_eq!(twin, None, "{id} looks just like another piece");
        }
        self.expect_all_drawn();
    }

    fn expect_all_drawn(&mut self) {
        for drawing in self.engine.draw_all() {
            assert!(!drawing.blank && drawing.missing.is_empty(), "{drawing:?}");
        }
    }

    #[track_caller]
    fn expect_pieces(&mut self, mut expected: Vec<Standing>) {
        for piece in self.engine.pieces() {
            let found = Standing {
                map: piece.spot().map,
                location: piece.location.clone().unwrap_or_default(),
                properties: self.module.values_of(&piece),
            };
            let Some(index) = expected.iter().position(|standing| *standing == found) else {
                expected.retain(|standing| standing.properties["id"] == piece.get("id"));
                panic!("Vassal has {found:?}, and the source {expected:?}");
            };
            expected.swap_remove(index);
        }
        assert!(expected.is_empty(), "Vassal lacks {expected:?}");
    }

    fn standing(&self, piece: &str, place: Place) -> Standing {
        let location = self.module.stored(&place.name).to_owned();
        Standing {
            map: place.map,
            location,
            properties: self.module.properties(piece),
        }
    }

    fn start(&self) -> Vec<Standing> {
        let module = self.module;
        let starting = module.rows().filter_map(|(kind, id, _)| {
            let at = &module.properties(id)[module.source.kinds[kind].start_at.as_ref()?];
            Some(self.standing(id, module.place(at, None)))
        });
        starting.collect()
    }

    fn place_at(&mut self, at: &At, map: Option<&str>) -> Place {
        let (module, [x, y]) = match at {
            At::Place(id) => return self.module.place(id, map),
            At::Point(point) => (self.module, *point),
        };
        let maps = &module.data.maps;
        let map = module.stored(&map.map_or(&maps[0], |id| &maps[id]).name);
        let name = self.engine.locate(&Spot::new(map, x, y)).name;
        Place {
            map: map.to_owned(),
            name: name.expect("a named place").into(),
        }
    }

    fn scenario(&mut self, scenario: &Scenario) -> Vec<Standing> {
        let mut pieces = self.start();
        let starting = pieces.len();
        for entry in &scenario.pieces {
            let index = pieces[..starting]
                .iter()
                .position(|piece| piece.properties["id"] == entry.piece);
            let earlier = index.map(|index| pieces[index].clone());
            let place = entry
                .at
                .as_ref()
                .map(|at| self.place_at(at, entry.map.as_deref()));
            let placed = place.map(|place| self.standing(&entry.piece, place));
            let mut piece = placed.or(earlier).expect("a place for the piece");

            for (field, value) in &entry.values {
                self.set(&mut piece.properties, field, value.to_string());
            }
            // A value that the entry gives overrides one that follows from another field.
            let given = entry
                .values
                .iter()
                .map(|(field, value)| (field.clone(), value.to_string()));
            piece.properties.extend(given);
            let wait_in = self.module.source.kinds[&piece.properties["kind"]]
                .wait_in
                .as_ref();
            if let Some(wait_in) = wait_in.filter(|_| piece.properties["arrives"] != "0") {
                let waiting = self.standing(
                    &entry.piece,
                    self.module.place(wait_in.of(&piece.properties), None),
                );
                (piece.map, piece.location) = (waiting.map, waiting.location);
            }
            match index {
                Some(index) => pieces[index] = piece,
                None => pieces.extend(vec![piece; entry.count.unwrap_or(1)]),
            }
        }
        pieces
    }

    /// Sets a field, and those that follow it.
    pub(super) fn set(&self, properties: &mut Properties, field: &str, value: String) {
        let kind = properties["kind"].clone();
        for (follower, change) in self.module.source.kinds[&kind].changes() {
            let Some(follows) = change.follows.filter(|follows| follows.field == field) else {
                continue;
            };
            let number: i64 = value.parse().expect("a number");
            let rows = self.module.choices(&kind, follower).rows.iter();
            let rows =
                rows.filter_map(|(id, row)| Some((row.values.get(&follows.from)?.number()?, id)));
            let reached = rows.clone().filter(|(least, _)| *least <= number).max();
            let (_, row) = reached.or(rows.min()).expect("a row to follow");
            properties.insert(follower.to_owned(), row.clone());
        }
        properties.insert(field.to_owned(), value);
    }
}

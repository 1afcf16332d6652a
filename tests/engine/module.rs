//! A module that `liege` has built, and what a test needs to know of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use liege_rules::{FieldType, GameData, Lang, Row, SIDES, Seat, Table, Text, Value, side_fields};
use liege_vassal::Archive;
use serde::Deserialize;

use crate::project::{Project, Run, repository, shipped};
use crate::seen::{Seen, VisiblePiece};
use crate::source::Source;
use crate::vassal::{Engine, Piece, Spot};

pub struct Module {
    /// The name of the module's folder.
    pub id: String,
    pub folder: PathBuf,
    pub file: PathBuf,
    pub source: Source,
    pub data: GameData,
}

/// An area, a box or a hex.
pub struct Place {
    pub map: String,
    pub name: Text,
}

impl Module {
    /// The module in this folder of the repository, built once for all the tests.
    pub fn of(folder: &'static str) -> &'static Self {
        static BUILT: Mutex<BTreeMap<&str, &Module>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().expect("no earlier build has failed");
        built.entry(folder).or_insert_with(|| {
            let id = folder.rsplit('/').next().expect("a folder name");
            if folder.starts_with("module-src/") {
                return Box::leak(Box::new(Self::read(id, repository(folder), shipped(id))));
            }
            // Build a copy, because `build` writes `ids.lock`.
            let project = Project::empty();
            let mut module = Self::build(project.copy(folder, id), id);
            let kept = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{id}.vmod"));
            // Renamed into place, since another run's Vassal may have the last one open.
            let draft = kept.with_extension(std::process::id().to_string());
            fs::copy(&module.file, &draft).expect("room for the module");
            fs::rename(draft, &kept).expect("a folder to write in");
            (module.file, module.folder) = (kept, repository(folder));
            Box::leak(Box::new(module))
        })
    }

    /// Builds the folder `id` of a scratch project.
    #[track_caller]
    pub fn build(project: &Project, id: &str) -> Self {
        project.run(["build", id]).exits(0);
        let file = project.path(format!("dist/{id}.vmod"));
        Self::read(id, project.path(id), file)
    }

    fn read(id: &str, folder: PathBuf, file: PathBuf) -> Self {
        #[derive(Deserialize)]
        struct RuleData {
            data: GameData,
        }
        let archive = Archive::open(fs::read(&file).expect("a module")).expect("a zip");
        let json = archive.read("liege/rules.json").expect("rule data");
        let RuleData { data } = serde_json::from_slice(&json).expect("readable rule data");
        Self {
            id: id.to_owned(),
            source: Source::read(&folder),
            folder,
            file,
            data,
        }
    }

    #[track_caller]
    pub fn open(&self, lang: Lang) -> Engine {
        Engine::open(&self.file, lang)
    }

    /// Runs `liege ARGS --module THIS` in a scratch project.
    #[track_caller]
    pub fn run(&self, project: &Project, args: &[&str]) -> Run {
        Run::of(project.command(args).arg("--module").arg(&self.file))
    }

    /// A text as the game's state stores it: in the module's first language, whoever plays.
    pub fn stored<'a>(&self, text: &'a Text) -> &'a str {
        text.get(self.source.languages[0])
    }

    #[track_caller]
    pub fn table(&self, id: &str) -> &Table {
        &self.data.tables[id]
    }

    /// Every piece's kind, id and row.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str, &Row)> {
        self.source.kinds.keys().flat_map(|kind| {
            let rows = self.table(kind).rows.iter();
            rows.map(|(id, row)| (kind.as_str(), id.as_str(), row))
        })
    }

    /// The properties of the piece `id` as its row defines it.
    #[track_caller]
    pub fn properties(&self, id: &str) -> BTreeMap<String, String> {
        let (kind, _, row) = self.rows().find(|row| row.1 == id).expect("a piece's id");
        let fields = self.table(kind).fields.keys().map(|field| {
            let value = match row.values.get(field) {
                Some(Value::Text(text)) => self.stored(text).to_owned(),
                value => value.map(Value::to_string).unwrap_or_default(),
            };
            (field.clone(), value)
        });
        let own = [("kind", kind), ("id", id), ("name", self.stored(&row.name))];
        fields
            .chain(own.map(|(key, value)| (key.to_owned(), value.to_owned())))
            .collect()
    }

    /// The current values in Vassal of the properties that a piece's row defines.
    #[track_caller]
    pub fn properties_of(&self, piece: &Piece) -> BTreeMap<String, String> {
        let serial = piece
            .properties
            .get_key_value("serial")
            .map(|(name, _)| name.clone());
        let names = self.properties(piece.get("id")).into_keys().chain(serial);
        names
            .map(|name| (name.clone(), piece.get(&name).to_owned()))
            .collect()
    }

    /// As `properties_of`, without the `serial` that tells one copy from another.
    #[track_caller]
    pub fn values_of(&self, piece: &Piece) -> BTreeMap<String, String> {
        let mut properties = self.properties_of(piece);
        properties.remove("serial");
        properties
    }

    /// A snapshot of the open game, with the properties that the source defines.
    pub fn seen(&self, engine: &mut Engine) -> Seen {
        let pieces = engine.pieces().into_iter().map(|piece| {
            let properties = self.properties_of(&piece);
            let Piece {
                id,
                name,
                map,
                x,
                y,
                location,
                ..
            } = piece;
            VisiblePiece {
                id,
                name,
                map,
                x,
                y,
                location,
                properties,
            }
        });
        let turn = self.source.turn.iter().map(|level| {
            let shown = engine.global(&level.id).expect("a turn property");
            // A save stores the step's number, while Vassal shows its name in the player's language.
            let mut steps = level
                .steps
                .iter()
                .flat_map(|table| self.table(table).rows.values());
            let step = steps.find(|step| step.name.get(engine.lang) == shown);
            (
                level.id.clone(),
                step.map_or(shown, |step| self.stored(&step.name).to_owned()),
            )
        });
        let (pieces, mut properties): (_, BTreeMap<_, _>) = (pieces.collect(), turn.collect());
        let fields = self.table(SIDES).fields.iter().filter(|(_, it)| it.changes);
        for (field, _) in fields {
            for seat in Seat::all(&self.data).skip(1) {
                let name = side_fields::property(seat.side, field);
                properties.insert(name.clone(), engine.global(&name).expect("a side's field"));
            }
        }
        Seen { pieces, properties }
    }

    /// The table that a `one_of` field chooses from.
    #[track_caller]
    pub fn choices(&self, table: &str, field: &str) -> &Table {
        match &self.table(table).fields[field].holds {
            FieldType::OneOf(choices) => self.table(choices),
            other => panic!("`{field}` holds {other:?}"),
        }
    }

    /// The id of the first side that a player can take.
    pub fn first_side(&self) -> &str {
        let mut sides = self.table("sides").rows.iter();
        let playable = sides.find(|(_, side)| side.values["playable"] == Value::Flag(true));
        playable.expect("a playable side").0
    }

    #[track_caller]
    pub fn take_side(&self, engine: &mut Engine, side: &str) {
        let name = &self.table("sides").rows[side].name;
        engine.take_side(self.stored(name));
    }

    /// The place with this id, on the map `only` if several have it.
    #[track_caller]
    pub fn place(&self, id: &str, only: Option<&str>) -> Place {
        let mut maps = self
            .data
            .maps
            .iter()
            .filter(|(map, _)| only.is_none_or(|only| only == *map));
        let found = maps.find_map(|(map_id, map)| {
            let area = map
                .areas
                .as_ref()
                .and_then(|table| self.table(table).rows.get(id));
            let is_hex = self.source.maps[map_id].hexes.is_some() && id.parse::<u32>().is_ok();
            let name = area.map(|area| &area.name).or(map.boxes.get(id)).cloned();
            let name = name.or_else(|| is_hex.then(|| id.into()))?;
            Some(Place {
                map: self.stored(&map.name).to_owned(),
                name,
            })
        });
        found.unwrap_or_else(|| panic!("{} has no place `{id}`", self.id))
    }

    /// The ids of every area, box and hex map corner on the public maps, each with its map's id.
    pub fn place_ids(&self) -> Vec<(&str, String)> {
        let mut places = Vec::new();
        for (id, map) in self
            .data
            .maps
            .iter()
            .filter(|(_, map)| map.private_to.is_empty() && map.instead_of.is_none())
        {
            let areas = map
                .areas
                .iter()
                .flat_map(|table| self.table(table).rows.keys());
            let corners = self.source.maps[id].hexes.iter().flat_map(|hexes| {
                let (right, bottom) = (hexes.columns, hexes.rows);
                [(1, 1), (right, 1), (1, bottom), (right, bottom)]
                    .map(|(x, y)| format!("{x:02}{y:02}"))
            });
            let ids = areas.chain(map.boxes.keys()).cloned().chain(corners);
            places.extend(ids.map(|place| (id.as_str(), place)));
        }
        places
    }

    /// A point that Vassal takes to be in the place.
    #[track_caller]
    pub fn spot(&self, engine: &mut Engine, place: &Place) -> Spot {
        match self.stored(&place.name) {
            // A table's top has the name of its map, and a box may cover its middle.
            name if name == place.map => Spot::new(name, 40, 40),
            name => engine.spot(&place.map, name),
        }
    }

    /// Drags the piece `id` from the palette to the place `at`.
    #[track_caller]
    pub fn bring(&self, engine: &mut Engine, id: &str, at: &str) -> Piece {
        let spot = self.spot(engine, &self.place(at, None));
        let (.., row) = self.rows().find(|row| row.1 == id).expect("a piece's id");
        let piece = engine.place_named(self.stored(&row.name), &spot);
        assert_eq!(piece.get("id"), id, "two pieces share a name");
        piece
    }
}

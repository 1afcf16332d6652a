//! Writes games of Corlud directly in Vassal's save format. Playing them in Vassal would take hours.

use std::collections::HashMap;

use anyhow::{Context, Result};
use liege_rules::GameData;
use liege_vassal::game::{GLOBAL_FIELDS, PACKED_FIELDS};
use liege_vassal::module::{Layout, Module};
use liege_vassal::traits::{TraitKind, basic, dynamic_property, marker};
use liege_vassal::{ArchiveWriter, Piece, Point};

const KEY: u8 = 0x5a;

/// A built module, with the definitions and positions needed to add its pieces to a game.
pub struct Pieces {
    pub data: GameData,
    module: Module,
    /// Piece definitions, by row id.
    definitions: HashMap<String, Piece>,
    /// A point in each place, by map name and place name.
    points: HashMap<(String, String), Point>,
}

impl Pieces {
    pub fn of(bytes: Vec<u8>) -> Result<Self> {
        let module = Module::open(bytes)?;
        let mut definitions = HashMap::new();
        for slot in module.slots() {
            let piece = module.prototypes().expand(&slot.piece()?)?;
            let row = piece.traits_of(TraitKind::Marker).find_map(|it| {
                let mut pairs = it
                    .list(marker::NAMES)
                    .into_iter()
                    .zip(it.list(marker::VALUES));
                pairs.find_map(|(name, value)| (name == "id").then_some(value))
            });
            definitions.extend(row.map(|row| (row, piece)));
        }
        let mut points = HashMap::new();
        for map in module.maps() {
            let layout = Layout::new(&module, map, &map.default_setup);
            let size = layout.boards().first().context("a map has no board")?.size;
            for x in (0..size.width).step_by(20) {
                for at in (0..size.height).step_by(20).map(|y| Point::new(x, y)) {
                    points.extend(
                        layout
                            .location(at)
                            .map(|name| ((map.name.clone(), name), at)),
                    );
                }
            }
        }
        Ok(Self {
            data: crate::table::data_of(module.archive())?,
            module,
            definitions,
            points,
        })
    }

    /// The command that adds `piece` as the instance `id`.
    pub fn add(&self, id: usize, piece: &liege_rules::Piece) -> Result<String> {
        let row = piece.property("id").unwrap_or_default();
        let mut traits = self
            .definitions
            .get(row)
            .with_context(|| format!("no `{row}`"))?
            .clone();
        for each in traits.traits_mut() {
            if each.kind() == TraitKind::Basic {
                let place = piece.map.clone().zip(piece.location.clone());
                let at = place.and_then(|place| self.points.get(&place).copied());
                each.set(basic::MAP, piece.map.as_deref().unwrap_or("null"))?;
                each.set(basic::X, at.unwrap_or_default().x)?;
                each.set(basic::Y, at.unwrap_or_default().y)?;
            } else if each.kind() == TraitKind::DynamicProperty {
                let name = each.get(dynamic_property::NAME).into_owned();
                if name == PACKED_FIELDS {
                    let fields = self.changed_fields(piece);
                    let packed =
                        String::from_iter(fields.map(|(id, value)| format!(";{id}={value}")));
                    each.set(dynamic_property::VALUE, packed + ";")?;
                } else if let Some(value) = piece.property(&name) {
                    each.set(dynamic_property::VALUE, value)?;
                }
            }
        }
        Ok(traits.encode()?.replacen("null", &id.to_string(), 1))
    }

    /// The changing fields of a piece, with their values.
    fn fields<'a>(
        &'a self,
        piece: &'a liege_rules::Piece,
    ) -> impl Iterator<Item = (&'a String, &'a str)> {
        let kind = piece
            .property("kind")
            .and_then(|id| self.data.tables.get(id));
        let fields = kind.into_iter().flat_map(|kind| &kind.fields);
        let changing = fields.filter(|(_, field)| field.changes);
        changing.filter_map(|(id, _)| Some((id, piece.property(id)?)))
    }

    /// Those of its fields that differ from its row's, which are all that Vassal packs.
    fn changed_fields<'a>(
        &'a self,
        piece: &'a liege_rules::Piece,
    ) -> impl Iterator<Item = (&'a String, &'a str)> {
        let kind = piece
            .property("kind")
            .and_then(|id| self.data.tables.get(id));
        let row = kind.and_then(|kind| kind.rows.get(piece.property("id")?));
        let start = move |id: &str| {
            row.and_then(|row| row.values.get(id))
                .map(ToString::to_string)
        };
        self.fields(piece)
            .filter(move |(id, value)| start(id).unwrap_or_default() != *value)
    }

    /// The global properties that hold the fields of a piece with `start_at`. Any other has none.
    pub fn global_fields(&self, piece: &liege_rules::Piece) -> Vec<(String, String)> {
        let kind = piece
            .property("kind")
            .and_then(|id| self.data.tables.get(id));
        let fields = self
            .fields(piece)
            .filter(|_| kind.is_some_and(|it| it.is_unique));
        let global = |(id, value): (_, &str)| {
            (
                format!("{GLOBAL_FIELDS}.{}.{id}", piece.serial()),
                value.to_owned(),
            )
        };
        fields.map(global).collect()
    }

    /// A save with enough units to reach `length` once decoded.
    pub fn crowded_save(&self, length: usize) -> Result<Vec<u8>> {
        let mut game = String::from("begin_save\x1b");
        let rows = self.data.tables["unit"].rows.keys().cycle();
        for (id, (row, (map, location))) in rows.zip(self.points.keys().cycle()).enumerate() {
            if game.len() >= length {
                break;
            }
            let mut unit = liege_rules::Piece::default();
            (unit.map, unit.location) = (Some(map.clone()), Some(location.clone()));
            unit.properties = [
                ("id".into(), row.clone()),
                ("serial".into(), format!("#{id}")),
            ]
            .into();
            game += &self.add(id, &unit)?;
            game.push('\x1b');
        }
        self.packed(&(game + "end_save"))
    }

    /// Packs a game into a file, obfuscated as Vassal 3.6 and 3.7 do it.
    pub fn packed(&self, game: &str) -> Result<Vec<u8>> {
        let digits =
            |byte: u8| [byte >> 4, byte & 15].map(|half| b"0123456789abcdef"[usize::from(half)]);
        let mut hidden = [&b"!VCSK"[..], &digits(KEY)].concat();
        hidden.extend(game.bytes().flat_map(|byte| digits(byte ^ KEY)));
        let mut archive = ArchiveWriter::new();
        archive.add("savedGame", hidden)?;
        archive.add("moduledata", self.module.archive().read("moduledata")?)?;
        Ok(archive.to_vec())
    }
}

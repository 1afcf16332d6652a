//! The figures of battle, typed.

use indexmap::IndexMap;
use liege_rules::{Cell, GameData, Value};

use crate::corlud::catalog::TableValue;

/// No figure is larger, so that no product of them can overflow.
pub const LARGEST: i64 = 10_000;

#[derive(Debug)]
pub struct Tables {
    pub surprise: Surprise,
    pub zones: Zones,
    pub late_arrival: i64,
    pub temple: i64,
    pub feelings: Vec<Feeling>,
    pub melee_cover: Bonus,
    pub missile_cover: Bonus,
    /// The casualties that break a gate.
    pub gate: i64,
    pub cavalry: Vec<String>,
    /// By culture.
    pub traits: IndexMap<String, Traits>,
    pub experience: Experience,
    /// A unit's level as a number, and how many abilities it can use, by level.
    pub levels: IndexMap<String, (i64, usize)>,
    pub leader_levels: IndexMap<String, i64>,
    pub wizard_levels: IndexMap<String, i64>,
    /// What each item of equipment, ability and spell is worth, by id.
    worth: IndexMap<&'static str, i64>,
    pub quick: Quick,
}

#[derive(Debug)]
pub struct Surprise {
    pub per_leader_level: i64,
    pub per_unit: i64,
    pub free_units: i64,
    pub worst_size: i64,
    /// A terrain, the cultures at home in it, and their bonus.
    pub grounds: Vec<(String, Vec<String>, i64)>,
    pub blind: i64,
    pub open: i64,
    pub open_terrain: String,
    pub sufficient: i64,
    pub ambush: i64,
}

/// In hexes.
#[derive(Debug)]
pub struct Zones {
    pub columns: i64,
    pub attacker: i64,
    pub defender: i64,
    pub ambush: i64,
}

/// How a culture's morale answers to its company.
#[derive(Debug)]
pub struct Feeling {
    pub culture: String,
    pub morale: i64,
    pub beside: Vec<String>,
    pub beside_breeds: Vec<String>,
    pub led_by: Vec<String>,
    pub against: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bonus {
    pub offence: i64,
    pub defence: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub charge: i64,
    /// The percentage of its casualties that a unit takes.
    pub casualties: i64,
}

#[derive(Debug)]
pub struct Experience {
    pub battle: i64,
    pub kill: i64,
    pub kill_outnumbered: i64,
}

#[derive(Debug)]
pub struct Quick {
    /// Says whether these figures are still provisional.
    pub basis: TableValue,
    pub margin: i64,
    pub surprise: i64,
    pub bonus: i64,
    pub damage: i64,
    pub panic: i64,
    pub beaten: i64,
    pub rounds: i64,
    pub turns: i64,
    pub troops: IndexMap<String, Troop>,
    /// A culture's melee bonus, and the soldiers in each of its units.
    pub cultures: IndexMap<String, (i64, i64)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Troop {
    pub melee: i64,
    pub missile: i64,
    pub charge: i64,
    pub defence: i64,
}

/// The tables of equipment, abilities and spells that count in battle: their field and their rows.
const WORTH: [(&str, &str, &[&str]); 4] = [
    (
        "equipment",
        "bonus",
        &["armour", "melee-weapons", "missile-weapons"],
    ),
    (
        "unit-abilities",
        "value",
        &["fierce", "marksmen", "shield-wall", "steadfast"],
    ),
    (
        "leader-abilities",
        "value",
        &["inspiring", "cunning", "engineer"],
    ),
    ("spells", "value", &["mist"]),
];

/// A row that may be missing. An error names the cell that is.
#[derive(Clone, Copy)]
struct Line<'a> {
    data: &'a GameData,
    table: &'a str,
    id: &'a str,
}

impl<'a> Line<'a> {
    fn read<T>(self, field: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<T, Cell> {
        let table = self.data.tables.get(self.table);
        let row = table.and_then(|table| table.rows.get(self.id));
        let value = row.and_then(|row| read(row.values.get(field)?));
        value.ok_or_else(|| Cell {
            table: self.table.to_owned(),
            row: Some(self.id.to_owned()),
            field: Some(field.to_owned()),
        })
    }

    fn at_least(self, field: &str, least: i64) -> Result<i64, Cell> {
        self.read(field, |it| {
            it.number().filter(|it| (least..=LARGEST).contains(it))
        })
    }

    fn number(self, field: &str) -> Result<i64, Cell> {
        self.at_least(field, -LARGEST)
    }

    fn word(self, field: &str) -> Result<String, Cell> {
        self.read(field, |it| it.word().map(str::to_owned))
    }

    fn words(self, field: &str) -> Result<Vec<String>, Cell> {
        self.read(field, |it| Some(it.words().to_vec()))
    }

    fn bonus(self) -> Result<Bonus, Cell> {
        Ok(Bonus {
            offence: self.number("offence")?,
            defence: self.number("defence")?,
        })
    }
}

fn each<T>(
    data: &GameData,
    table: &str,
    read: impl Fn(Line<'_>) -> Result<T, Cell>,
) -> Result<IndexMap<String, T>, Cell> {
    let whole = || Cell {
        table: table.to_owned(),
        row: None,
        field: None,
    };
    let ids = data.tables.get(table).ok_or_else(whole)?.rows.keys();
    ids.map(|id| Ok((id.clone(), read(Line { data, table, id })?)))
        .collect()
}

impl Tables {
    pub fn read(data: &GameData) -> Result<Self, Cell> {
        let line = |table, id| Line { data, table, id };
        let value = |table, id| line(table, id).number("value");
        let mut worth = IndexMap::new();
        for (table, field, ids) in WORTH {
            for &id in ids {
                worth.insert(id, line(table, id).number(field)?);
            }
        }
        let mounted = each(data, "troops", |row| {
            row.read("cavalry", |it| Some(*it == Value::Flag(true)))
        })?;
        let field = data.maps.values().find_map(|map| map.grid.as_ref());
        let field = field.map(|grid| [grid.columns.len() as u32, grid.rows.len() as u32]);
        Ok(Self {
            surprise: Surprise::read(data)?,
            zones: Zones {
                columns: field.map_or(0, |[columns, _]| columns.into()),
                attacker: value("deployment", "attacker-hexes")?,
                defender: value("deployment", "defender-hexes")?,
                ambush: value("deployment", "ambush-hexes")?,
            },
            late_arrival: value("deployment", "late-arrival")?,
            temple: value("morale", "temple")?,
            feelings: each(data, "battle-morale", Feeling::read)?
                .into_values()
                .collect(),
            melee_cover: line("castles", "melee").bonus()?,
            missile_cover: line("castles", "missile").bonus()?,
            gate: value("rams", "casualties")?,
            cavalry: mounted
                .into_iter()
                .filter_map(|(id, is)| is.then_some(id))
                .collect(),
            traits: each(data, "battle-traits", |row| {
                Ok(Traits {
                    charge: row.number("charge")?,
                    casualties: row.at_least("casualties", 1)?,
                })
            })?,
            experience: Experience {
                battle: value("experience", "battle")?,
                kill: value("experience", "kill")?,
                kill_outnumbered: value("experience", "kill-outnumbered")?,
            },
            levels: each(data, "levels", |row| {
                Ok((row.number("rank")?, row.at_least("abilities", 0)? as usize))
            })?,
            leader_levels: each(data, "leader-ranks", |row| row.number("rank"))?,
            wizard_levels: each(data, "wizard-ranks", |row| row.number("rank"))?,
            worth,
            quick: Quick::read(data)?,
        })
    }

    /// What an item of equipment, an ability or a spell adds, for one who has it.
    pub fn worth(&self, id: &str, has_it: bool) -> i64 {
        self.worth
            .get(id)
            .filter(|_| has_it)
            .copied()
            .unwrap_or_default()
    }
}

impl Surprise {
    fn read(data: &GameData) -> Result<Self, Cell> {
        let line = |table, id| Line { data, table, id };
        let modifier = |id| line("surprise-modifiers", id);
        let grounds = each(data, "surprise-modifiers", |row| {
            let (cultures, value) = (row.words("cultures")?, row.number("value")?);
            Ok(row
                .word("terrain")
                .ok()
                .map(|terrain| (terrain, cultures, value)))
        })?;
        Ok(Self {
            per_leader_level: modifier("leader").number("value")?,
            per_unit: modifier("unit").number("value")?,
            free_units: line("deployment", "free-units").number("value")?,
            worst_size: line("deployment", "worst-size").number("value")?,
            grounds: grounds.into_values().flatten().collect(),
            blind: modifier("blind").number("value")?,
            open: modifier("open").number("value")?,
            open_terrain: modifier("open").word("terrain")?,
            sufficient: line("surprise", "sufficient").number("times")?,
            ambush: line("surprise", "ambush").number("times")?,
        })
    }
}

impl Feeling {
    fn read(row: Line<'_>) -> Result<Self, Cell> {
        Ok(Self {
            culture: row.word("culture")?,
            morale: row.number("morale")?,
            beside: row.words("beside")?,
            beside_breeds: row.words("beside_breeds")?,
            led_by: row.words("led_by")?,
            against: row.words("against")?,
        })
    }
}

impl Quick {
    fn read(data: &GameData) -> Result<Self, Cell> {
        const TABLE: &str = "quick-battle";
        let value = |id| {
            Line {
                data,
                table: TABLE,
                id,
            }
            .at_least("value", 1)
        };
        let troop = |troop: Line<'_>| {
            let row = Line {
                table: "quick-troops",
                ..troop
            };
            Ok(Troop {
                melee: row.number("melee")?,
                missile: row.number("missile")?,
                charge: row.number("charge")?,
                defence: row.number("defence")?,
            })
        };
        let invented = data.tables.get(TABLE).filter(|table| table.provisional);
        Ok(Self {
            basis: TableValue {
                value: 0,
                provisional_in: invented.map(|table| table.name.clone()),
            },
            margin: value("margin")?,
            surprise: value("surprise")?,
            bonus: value("bonus")?,
            damage: value("damage")?,
            panic: value("panic")?,
            beaten: value("beaten")?,
            rounds: value("rounds")?,
            turns: value("turns")?,
            troops: each(data, "troops", troop)?,
            cultures: each(data, "quick-cultures", |row| {
                Ok((row.number("melee")?, row.at_least("soldiers", 1)?))
            })?,
        })
    }
}

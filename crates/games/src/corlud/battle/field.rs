//! A battle at one moment.

use liege_rules::{Finding, Text, Value};

use super::tables::{LARGEST, Tables};
use crate::corlud::campaign::{Campaign, County, Place, RawPiece, Token, Unit};
use crate::corlud::catalog::{Culture, Ref, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    Defender,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn foe(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// What the rolls for surprise gave, and to whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Even,
    Surprise(Role),
    Ambush(Role),
}

impl Opening {
    /// Each with its row of `battle-openings`.
    const ALL: [(Self, &str); 5] = [
        (Self::Even, "even"),
        (Self::Surprise(Role::Attacker), "attacker-surprise"),
        (Self::Surprise(Role::Defender), "defender-surprise"),
        (Self::Ambush(Role::Attacker), "attacker-ambush"),
        (Self::Ambush(Role::Defender), "defender-ambush"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Of a force that has not arrived.
    Waiting,
    Afield,
    /// It left the field, and is still on the map.
    Fled,
    Eliminated,
}

/// A unit in a battle. The numbers here change as the battle is worked out.
#[derive(Debug)]
pub struct Fighter<'c> {
    pub unit: &'c Unit<'c>,
    pub role: Role,
    pub standing: Standing,
    pub troop: String,
    pub level: i64,
    /// Those that its level lets it use.
    abilities: Vec<String>,
    /// The turn on which it is due, or 0.
    pub arrives: i64,
    pub casualties: i64,
    /// Added to its morale for this battle.
    pub nerve: i64,
    /// Experience from eliminations.
    pub earned: i64,
}

/// A leader or a wizard on the field.
#[derive(Debug)]
pub struct Captain<'c> {
    pub token: &'c Token<'c>,
    pub role: Role,
    pub culture: &'c Ref<Culture>,
    pub level: i64,
}

#[derive(Debug)]
pub struct Field<'c> {
    pub campaign: &'c Campaign<'c>,
    pub tables: &'c Tables,
    pub county: &'c Ref<crate::corlud::catalog::County>,
    pub marker: &'c County<'c>,
    sides: [&'c Ref<Side>; 2],
    pub opening: Opening,
    /// The battle turn, or 0 while the armies deploy.
    pub clock: i64,
    /// The casualties that the gate has taken.
    pub gate: i64,
    /// In the order in which they entered play.
    pub fighters: Vec<Fighter<'c>>,
    pub captains: Vec<Captain<'c>>,
}

// What cannot be read counts as nothing here: `corlud/invalid-value` reports it.
pub fn number(piece: &RawPiece<'_>, field: &str) -> i64 {
    let value = piece.value(field).ok().flatten();
    value
        .and_then(|it| it.number())
        .unwrap_or_default()
        .clamp(-LARGEST, LARGEST)
}

pub fn word(piece: &RawPiece<'_>, field: &str) -> Option<String> {
    piece.value(field).ok()??.word().map(str::to_owned)
}

pub fn flag(piece: &RawPiece<'_>, field: &str) -> bool {
    matches!(piece.value(field), Ok(Some(Value::Flag(true))))
}

fn abilities(piece: &RawPiece<'_>, usable: usize) -> Vec<String> {
    let fields = ["ability1", "ability2"].into_iter().take(usable);
    fields.filter_map(|field| word(piece, field)).collect()
}

impl<'c> Fighter<'c> {
    fn read(unit: &'c Unit<'c>, role: Role, tables: &Tables) -> Option<Self> {
        let token = &unit.token;
        let arrives = number(token, "arrives");
        let standing = match token.place {
            Place::Battlefield { .. } => Standing::Afield,
            _ if number(token, "slot") == 0 => return None,
            Place::Fallen => Standing::Eliminated,
            _ if arrives > 0 => Standing::Waiting,
            _ => Standing::Fled,
        };
        let &(level, usable) = tables.levels.get(&unit.level.id)?;
        Some(Self {
            unit,
            role,
            standing,
            troop: word(token, "troop")?,
            level,
            abilities: abilities(token, usable),
            arrives,
            casualties: number(token, "casualties"),
            nerve: number(token, "nerve"),
            earned: number(token, "earned"),
        })
    }

    pub fn token(&self) -> &'c Token<'c> {
        &self.unit.token
    }

    pub fn serial(&self) -> &'c str {
        self.token().piece.serial()
    }

    pub fn can(&self, ability: &str) -> bool {
        self.abilities.iter().any(|own| own == ability)
    }

    pub fn morale(&self) -> i64 {
        number(self.token(), "morale") + self.nerve
    }

    /// The same unit at another moment.
    pub fn within<'o>(&self, campaign: &'o Campaign<'o>) -> Option<&'o Unit<'o>> {
        let mut units = campaign.units.iter().chain(campaign.units.fallen());
        units.find(|unit| unit.token.piece.serial() == self.serial())
    }
}

impl<'c> Field<'c> {
    /// The battle that the banner names, if there is one.
    pub fn read(campaign: &'c Campaign<'c>, tables: &'c Tables) -> Option<Self> {
        let banner = campaign.raw_pieces.iter().find(|raw| raw.is("battle"))?;
        let county = campaign.catalog.counties.get(&word(banner, "county")?)?;
        let side = |role| campaign.catalog.sides.get(&word(banner, role)?);
        let opening = word(banner, "opening").unwrap_or_default();
        let opening = Opening::ALL.iter().find(|(_, id)| *id == opening);
        let mut field = Self {
            campaign,
            tables,
            county,
            marker: campaign.counties.iter().find(|it| it.area == *county)?,
            sides: [side("attacker")?, side("defender")?],
            opening: opening.map_or(Opening::Even, |&(opening, _)| opening),
            clock: number(banner, "clock"),
            gate: number(banner, "gate"),
            fighters: Vec::new(),
            captains: Vec::new(),
        };
        let units = campaign.units.iter().chain(campaign.units.fallen());
        field.fighters = units
            .filter_map(|unit| Fighter::read(unit, field.role_of(&unit.token.owner.id)?, tables))
            .collect();
        // A latecomer that has been taken out of the county will not come.
        let here = Place::County(county.clone());
        field.fighters.retain(|unit| {
            unit.arrives == 0 || unit.standing == Standing::Afield || unit.token().place == here
        });
        // Nor does one that left before the fighting take part.
        let has_begun = field.clock != 0;
        field
            .fighters
            .retain(|unit| has_begun || unit.standing != Standing::Fled);
        // Serials are `#1`, `#2` and so on.
        field
            .fighters
            .sort_by_key(|unit| (unit.serial().len(), unit.serial()));

        let leaders = campaign.leaders.iter().map(|it| {
            (
                &it.token,
                &it.culture,
                tables.leader_levels.get(&it.rank.id),
            )
        });
        let wizards = campaign.wizards.iter().map(|it| {
            (
                &it.token,
                &it.culture,
                tables.wizard_levels.get(&it.rank.id),
            )
        });
        let present = leaders
            .chain(wizards)
            .filter(|(token, ..)| token.is_in_battle());
        field.captains = present
            .filter_map(|(token, culture, level)| {
                Some(Captain {
                    token,
                    role: field.role_of(&token.owner.id)?,
                    culture,
                    level: *level?,
                })
            })
            .collect();
        Some(field)
    }

    pub fn side(&self, role: Role) -> &'c Ref<Side> {
        self.sides[role as usize]
    }

    pub fn role_of(&self, side: &str) -> Option<Role> {
        Role::BOTH
            .into_iter()
            .find(|&role| self.side(role).id == side)
    }

    /// All the units of one side, even those yet to arrive.
    pub fn army(&self, role: Role) -> impl Iterator<Item = &Fighter<'c>> + Clone {
        self.fighters.iter().filter(move |unit| unit.role == role)
    }

    pub fn afield(&self, role: Role) -> impl Iterator<Item = &Fighter<'c>> + Clone {
        self.army(role)
            .filter(|unit| unit.standing == Standing::Afield)
    }

    pub fn captains(&self, role: Role) -> impl Iterator<Item = &Captain<'c>> {
        self.captains.iter().filter(move |it| it.role == role)
    }

    /// The highest level among a side's leaders and wizards.
    pub fn command(&self, role: Role) -> i64 {
        self.captains(role)
            .map(|it| it.level)
            .max()
            .unwrap_or_default()
    }

    /// What an ability adds, if a leader of this side has it.
    pub fn gift(&self, role: Role, ability: &str) -> i64 {
        let mut known = self
            .captains(role)
            .flat_map(|it| abilities(it.token, usize::MAX));
        self.tables.worth(ability, known.any(|own| own == ability))
    }

    /// Whether the county has this work, and it is not sabotaged.
    pub fn has_work(&self, id: &str) -> bool {
        flag(&self.marker.token, id) && word(&self.marker.token, "disabled").as_deref() != Some(id)
    }

    /// Whether one of the county's fields names this side.
    pub fn favours(&self, field: &str, role: Role) -> bool {
        word(&self.marker.token, field).as_ref() == Some(&self.side(role).id)
    }

    pub fn neighbours(&self) -> Vec<String> {
        let table = self.campaign.catalog.data.tables.get("county");
        let row = table.and_then(|table| table.rows.get(&self.county.id));
        let ids = row.and_then(|row| row.values.get("neighbours"));
        ids.map(|ids| ids.words().to_vec()).unwrap_or_default()
    }

    pub fn name_of(&self, opening: Opening) -> Text {
        let id = Opening::ALL
            .iter()
            .find(|(it, _)| *it == opening)
            .map_or("", |(_, id)| id);
        let table = self.campaign.catalog.data.tables.get("battle-openings");
        table
            .and_then(|table| table.rows.get(id))
            .map_or_else(|| id.into(), |row| row.name.clone())
    }

    /// `finding`, as one about this battle.
    pub fn blame(&self, finding: Finding) -> Finding {
        self.marker.token.blame(finding)
    }
}

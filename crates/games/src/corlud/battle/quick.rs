//! The provisional quick resolution, as `docs/players/corlud-rules.md` describes it.

use super::combat::after_losing;
use super::field::{Field, Fighter, Opening, Role, Standing, flag};
use super::tables::Troop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Only this side strikes.
    Ambush(Role),
    Volley,
    Charge,
    Melee,
}

struct Resolution<'r, 'c> {
    field: &'r mut Field<'c>,
    dice: &'r mut dyn Iterator<Item = i64>,
    stage: Stage,
    /// Each side's die and edge in this round.
    power: [i64; 2],
}

/// Fights the battle out on `field`, and gives the winner. None if the dice run out.
pub fn resolve(field: &mut Field<'_>, dice: &mut dyn Iterator<Item = i64>) -> Option<Role> {
    let quick = &field.tables.quick;
    let limits = Role::BOTH.map(|role| strength(field, role) * quick.beaten / 100);
    let is_beaten = |field: &Field<'_>, role| strength(field, role) <= limits[role as usize];
    let edges = edges(field, dice)?;
    let anyone_shoots = Role::BOTH.iter().any(|&role| {
        field
            .afield(role)
            .any(|unit| troop(field, unit).missile > 0)
    });
    let mut stage = match field.opening {
        Opening::Ambush(winner) => Stage::Ambush(winner),
        _ if anyone_shoots => Stage::Volley,
        _ => Stage::Charge,
    };
    for _ in 0..quick.rounds {
        if Role::BOTH.iter().any(|&role| is_beaten(field, role)) {
            break;
        }
        field.clock += quick.turns;
        for unit in &mut field.fighters {
            if unit.standing == Standing::Waiting && unit.arrives <= field.clock {
                unit.standing = Standing::Afield;
            }
        }
        if stage == Stage::Charge && field.is_walled() {
            stage = Stage::Melee;
        }
        if field.afield(Role::Attacker).next().is_some() {
            let power = [dice.next()? + edges[0], dice.next()? + edges[1]];
            Resolution {
                field,
                dice,
                stage,
                power,
            }
            .round()?;
        }
        stage = if stage == Stage::Volley {
            Stage::Charge
        } else {
            Stage::Melee
        };
    }
    let [attackers, defenders] = Role::BOTH.map(|role| strength(field, role));
    let attacker_holds = !is_beaten(field, Role::Attacker) || (defenders == 0 && attackers > 0);
    let attacker_wins = is_beaten(field, Role::Defender) && attacker_holds;
    Some(if attacker_wins {
        Role::Attacker
    } else {
        Role::Defender
    })
}

/// What each side adds to its die in every round.
fn edges(field: &Field<'_>, dice: &mut dyn Iterator<Item = i64>) -> Option<[i64; 2]> {
    let mut opening_roll = |role| {
        let units = field.afield(role);
        let morale: i64 = units.clone().map(Fighter::morale).sum();
        let mean = morale
            .checked_div_euclid(units.count() as i64)
            .unwrap_or_default();
        Some(dice.next()? + mean + field.command(role))
    };
    let totals = [opening_roll(Role::Attacker)?, opening_roll(Role::Defender)?];
    let quick = &field.tables.quick;
    Some(Role::BOTH.map(|role| {
        let margin = (totals[role as usize] - totals[role.foe() as usize]).max(0);
        margin / quick.margin + quick.surprise * i64::from(field.opening == Opening::Surprise(role))
    }))
}

fn fit(unit: &Fighter<'_>) -> i64 {
    (100 - unit.casualties).max(0)
}

fn strength(field: &Field<'_>, role: Role) -> i64 {
    let left = field
        .army(role)
        .filter(|unit| matches!(unit.standing, Standing::Afield | Standing::Waiting));
    left.map(fit).sum()
}

fn troop(field: &Field<'_>, unit: &Fighter<'_>) -> Troop {
    field
        .tables
        .quick
        .troops
        .get(&unit.troop)
        .copied()
        .unwrap_or_default()
}

impl Resolution<'_, '_> {
    fn round(&mut self) -> Option<()> {
        let line = |role| -> Vec<usize> {
            let units = self.field.fighters.iter().enumerate();
            let afield =
                units.filter(|(_, unit)| unit.role == role && unit.standing == Standing::Afield);
            afield.map(|(index, _)| index).collect()
        };
        let mut lines = [line(Role::Defender), line(Role::Attacker)];
        lines.sort_by_key(Vec::len);
        let [few, many] = lines;
        for (place, &unit) in few.iter().enumerate() {
            let foes: Vec<_> = many
                .iter()
                .copied()
                .skip(place)
                .step_by(few.len())
                .collect();
            self.clash(unit, &foes)?;
        }

        let field = &*self.field;
        let is_free = self.stage != Stage::Volley && self.strikes(Role::Attacker);
        if field.is_walled() && is_free && field.fighters.iter().any(|unit| field.can_ram(unit)) {
            self.field.gate +=
                self.dice.next()? + self.points(field.gift(Role::Attacker, "engineer"));
        }
        Some(())
    }

    fn strikes(&self, role: Role) -> bool {
        self.stage != Stage::Ambush(role.foe())
    }

    fn points(&self, bonus: i64) -> i64 {
        bonus.div_euclid(self.field.tables.quick.bonus)
    }

    /// One unit against all its foes. Each strikes with the strength that it had when the round began.
    fn clash(&mut self, unit: usize, foes: &[usize]) -> Option<()> {
        let experience = &self.field.tables.experience;
        let reward = if foes.len() > 1 {
            experience.kill_outnumbered
        } else {
            experience.kill
        };
        let share = fit(&self.field.fighters[unit]) / foes.len() as i64;
        let mut balance = 0;
        for &foe in foes {
            let taken = self.strike(foe, unit, fit(&self.field.fighters[foe]))?;
            let lead = self.strike(unit, foe, share)? - taken;
            balance += lead;
            if self.breaks(foe, -lead) {
                self.field.fighters[unit].earned += reward;
            }
        }
        if self.breaks(unit, balance) {
            for &foe in foes {
                self.field.fighters[foe].earned += experience.kill;
            }
        }
        Some(())
    }

    /// Moves a unit's morale by how its fight went, and eliminates it if it can bear no more.
    fn breaks(&mut self, unit: usize, lead: i64) -> bool {
        let unit = &mut self.field.fighters[unit];
        if self.stage != Stage::Volley {
            unit.nerve += lead.signum();
        }
        let breaks = unit.casualties >= (unit.morale() * self.field.tables.quick.panic).min(100);
        if breaks {
            unit.standing = Standing::Eliminated;
        }
        breaks
    }

    /// Gives the percentage that the target lost.
    fn strike(&mut self, striker: usize, target: usize, share: i64) -> Option<i64> {
        let (field, tables) = (&*self.field, self.field.tables);
        let (striker, foe) = (&field.fighters[striker], &field.fighters[target]);
        let power = self.power[striker.role as usize];
        let Some(attack) = self.attack(striker).filter(|_| self.strikes(striker.role)) else {
            return Some(0);
        };
        let cover = if self.stage == Stage::Volley {
            tables.missile_cover
        } else {
            tables.melee_cover
        };
        let walls = match striker.role {
            _ if !field.is_walled() => 0,
            Role::Attacker => -self.points(cover.defence),
            Role::Defender => self.points(cover.offence),
        };
        let guard = tables.worth("armour", flag(foe.token(), "armour"))
            + tables.worth("shield-wall", foe.can("shield-wall"));
        let defence = foe.level - 1 + troop(field, foe).defence + self.points(guard);
        let inflicted =
            (power + attack + walls - defence).max(0) * tables.quick.damage * share / 100;

        let culture = &foe.unit.culture.id;
        let lost = tables.casualties_taken(culture, inflicted, self.dice)?;
        let soldiers = tables
            .quick
            .cultures
            .get(culture)
            .map_or(100, |&(_, soldiers)| soldiers);
        let before = foe.casualties;
        self.field.fighters[target].casualties = after_losing(before, lost, soldiers);
        Some(self.field.fighters[target].casualties - before)
    }

    /// None for a unit with nothing to shoot in a volley.
    fn attack(&self, unit: &Fighter<'_>) -> Option<i64> {
        let (tables, troop, culture) = (
            self.field.tables,
            troop(self.field, unit),
            &unit.unit.culture.id,
        );
        let bonus = |weapons: &str, ability| {
            let is_armed = flag(unit.token(), &weapons.replace('-', "_"));
            self.points(tables.worth(weapons, is_armed) + tables.worth(ability, unit.can(ability)))
        };
        let special = tables
            .quick
            .cultures
            .get(culture)
            .map_or(0, |&(melee, _)| melee);
        let melee = troop.melee + special + bonus("melee-weapons", "fierce");
        let attack = match self.stage {
            Stage::Volley if troop.missile == 0 => return None,
            Stage::Volley => troop.missile + bonus("missile-weapons", "marksmen"),
            Stage::Charge => {
                melee
                    + troop.charge
                    + self.points(tables.traits.get(culture).map_or(0, |it| it.charge))
            }
            Stage::Ambush(_) | Stage::Melee => melee,
        };
        Some(attack + unit.level - 1)
    }
}

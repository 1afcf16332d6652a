//! A simple player. It knows no rules but movement: it tries an entry of a menu, and drops it if
//! the module warns.

use anyhow::Result;
use liege_rules::{Piece, Row, Value};

use super::table::Table;

/// Gold held in reserve, which is spent only on troops.
const RESERVE: i64 = 150;
/// The largest percentage of normal income that the bot spends on upkeep.
const ARMY_SHARE: i64 = 65;
/// The cap on a bot's units. More make a game slow and win it no sooner.
const MOST_UNITS: usize = 24;

pub struct Bot<'t, 'd> {
    pub table: &'t mut Table<'d>,
    pub side: String,
}

pub fn text<'a>(piece: &'a Piece, property: &str) -> &'a str {
    piece.property(property).unwrap_or_default()
}

pub fn number(piece: &Piece, property: &str) -> i64 {
    text(piece, property).parse().unwrap_or_default()
}

pub fn figure(row: &Row, field: &str) -> i64 {
    row.values
        .get(field)
        .and_then(Value::number)
        .unwrap_or_default()
}

pub fn serials<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<String> {
    pieces.map(|piece| piece.serial().to_owned()).collect()
}

impl<'t, 'd> Bot<'t, 'd> {
    pub fn new(table: &'t mut Table<'d>, side: &str) -> Self {
        side.clone_into(&mut table.player);
        Self {
            table,
            side: side.to_owned(),
        }
    }

    /// Uses a menu entry, unless the module warns against it.
    pub fn attempt(&mut self, piece: &str, action: &str, choice: &str) -> Result<bool> {
        let outcome = self.table.foresee(piece, action, choice)?;
        let is_lawful = outcome.1.iter().all(|record| record.what != "warning");
        if is_lawful {
            self.table.commit(outcome);
        }
        Ok(is_lawful)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.table.chance.below(times) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.table.chance.below(choices.len())).cloned()
    }

    pub fn treasury(&self) -> String {
        format!("treasury-{}", self.side)
    }

    pub fn gold(&self) -> i64 {
        self.table.number(&self.treasury(), "gold")
    }

    pub fn is_rich(&self) -> bool {
        self.gold() > RESERVE
    }

    /// The bot's pieces of one kind that are still in a county.
    pub fn own<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Piece> {
        self.table
            .pieces(kind)
            .filter(|piece| text(piece, "owner") == self.side && self.county_of(piece).is_some())
    }

    pub fn field_army(&self) -> impl Iterator<Item = &Piece> {
        self.own("unit")
            .filter(|unit| text(unit, "garrison") != "true" && text(unit, "levy") != "true")
    }

    pub fn county_of(&self, piece: &Piece) -> Option<&'d str> {
        let mut counties = self.table.data.tables["county"].rows.iter();
        let location = piece.location.as_deref()?;
        counties
            .find(|(_, row)| row.name.matches(location))
            .map(|(id, _)| id.as_str())
    }

    pub fn row(&self, table: &str, id: &str) -> &'d Row {
        &self.table.data.tables[table].rows[id]
    }

    pub fn ids(&self, table: &str) -> Vec<&'d str> {
        self.table.data.tables[table]
            .rows
            .keys()
            .map(String::as_str)
            .collect()
    }

    pub fn neighbours(&self, county: &str) -> &'d [String] {
        self.row("county", county).values["neighbours"].words()
    }

    /// A culture's types of unit and their costs, cheapest first.
    pub fn roster(&self, culture: &str) -> Vec<(i64, &'d str)> {
        let rows = self.table.data.tables["unit"].rows.iter();
        let local = rows.filter(|(_, row)| row.values["culture"].word() == Some(culture));
        let mut roster: Vec<_> = local
            .map(|(id, row)| (figure(row, "cost"), id.as_str()))
            .collect();
        roster.sort_unstable();
        roster
    }

    /// Founds a realm in a culture's suggested home, and spends the gold for troops.
    pub fn found(&mut self, culture: &str) -> Result<()> {
        let homes = serials(
            self.table
                .pieces("county")
                .filter(|it| text(it, "home_of") == culture),
        );
        let (home, roster) = (homes.concat(), self.roster(culture));
        for (_, guard) in roster.iter().rev() {
            if self.attempt(&home, "found", guard)? {
                break;
            }
        }
        let diplomat = serials(self.own("diplomat")).concat();
        self.table.act(&diplomat, "regular", "")?;
        // The cheapest troops are the worst value, so they are bought only with the leftover gold.
        for (_, unit) in roster.iter().skip(1).take(1).chain(roster.first()) {
            while self.attempt(&home, "recruit-novice", unit)? {}
        }
        Ok(())
    }

    pub fn administer(&mut self) -> Result<()> {
        self.mend_troops()?;
        for county in serials(self.own("county")) {
            let state = self.table.get(&county, "state");
            let level = match state {
                "pacified" if self.gold() < RESERVE => "high",
                "unrest" => "low",
                _ => "normal",
            };
            if self.table.get(&county, "tax") != level {
                self.table.set(&county, "tax", level);
            }
            if !self.improve(&county)? && self.wants_troops() {
                self.recruit(&county)?;
            }
        }
        self.appoint_leaders()
    }

    fn wants_troops(&self) -> bool {
        // A county in revolt, or at work, pays nothing towards the upkeep.
        let pays = |county: &&Piece| {
            !["revolt", "uprising"].contains(&text(county, "state"))
                && ["building", "settlers"]
                    .iter()
                    .all(|work| text(county, work).is_empty())
        };
        let income: i64 = self
            .own("county")
            .filter(pays)
            .map(|it| figure(self.row("base-tax", text(it, "density")), "gold"))
            .sum();
        let price = |unit: &Piece| {
            number(unit, "cost") * figure(self.row("unit-prices", text(unit, "hired")), "percent")
                / 100
        };
        let upkeep = self.field_army().map(price).sum::<i64>()
            * figure(self.row("gold", "upkeep"), "value")
            / 100;
        // A revolt can take a season's income, which the treasury must then make up.
        let reserve = self.gold();
        upkeep <= reserve
            && upkeep * 100 < income * ARMY_SHARE
            && self.field_army().count() < MOST_UNITS
    }

    fn recruit(&mut self, county: &str) -> Result<()> {
        let roster = self.roster(self.table.get(county, "culture"));
        let is_busy = ["building", "settlers"]
            .iter()
            .any(|it| !self.table.get(county, it).is_empty());
        if is_busy || self.table.get(county, "state") == "revolt" {
            return Ok(());
        }
        let best = self.pick(&roster[1..]);
        let wishes = ["recruit-veteran", "recruit-regular", "recruit-novice"]
            .into_iter()
            .filter_map(|action| Some((action, best?)));
        for (action, (_, unit)) in wishes.chain([("recruit-novice", roster[1])]) {
            if self.attempt(county, action, unit)? {
                break;
            }
        }
        Ok(())
    }

    /// Now and then, when gold is not short, starts a work or a repopulation.
    fn improve(&mut self, county: &str) -> Result<bool> {
        if !self.is_rich() || !self.one_in(6) {
            return Ok(false);
        }
        let culture = self.table.get(&self.treasury(), "culture").to_owned();
        if self.table.get(county, "culture") != culture && self.one_in(5) {
            return self.attempt(county, "settle", &culture);
        }
        let mut works = self.ids("works");
        works.retain(|work| self.table.get(county, work) != "true");
        match self.pick(&works) {
            Some(work) => self.attempt(county, "build", work),
            None => Ok(false),
        }
    }

    fn mend_troops(&mut self) -> Result<()> {
        for unit in serials(self.field_army()) {
            match self.table.number(&unit, "casualties") {
                91.. => self.attempt(&unit, "reform", "")?,
                40.. => self.attempt(&unit, "reinforce", "")?,
                _ if self.is_rich()
                    && self.table.get(&unit, "armour") != "true"
                    && self.one_in(4) =>
                {
                    self.attempt(&unit, "equip", "armour")?
                }
                _ => false,
            };
        }
        Ok(())
    }

    fn appoint_leaders(&mut self) -> Result<()> {
        let army = serials(self.field_army());
        if let Some(unit) = self.pick(&army) {
            _ = self.attempt(&unit, "appoint", "baron")?
                || self.attempt(&unit, "appoint", "sir")?;
        }
        Ok(())
    }

    /// The diplomat courts neutrals and buys votes, the explorer troubles rivals, and a wizard helps at home.
    pub fn send_agents(&mut self) -> Result<()> {
        let treasury = self.treasury();
        for kind in ["diplomat", "explorer"] {
            if self.own(kind).next().is_none() && self.is_rich() {
                self.attempt(&treasury, &format!("hire-{kind}"), "regular")?;
            }
        }
        let counties = || self.table.pieces("county");
        let is_near = |county: &Piece| {
            self.neighbours(county.serial())
                .iter()
                .any(|it| self.table.get(it, "owner") == self.side)
        };
        let is_free = |county: &&Piece| {
            text(county, "owner") == "neutral" && text(county, "ally") != self.side
        };
        let near = serials(
            counties()
                .filter(is_free)
                .filter(|it| is_near(it) && text(it, "ally").is_empty())
                .filter(|it| text(it, "insulted") != self.side),
        );
        let voters = serials(
            counties()
                .filter(is_free)
                .filter(|it| text(it, "pledge") != self.side),
        );
        let rivals =
            serials(counties().filter(|it| !["neutral", &self.side].contains(&text(it, "owner"))));

        let errands = match (
            near.is_empty() || self.gold() > 4 * RESERVE,
            voters.is_empty(),
        ) {
            (false, _) => (&near, &["ally"][..]),
            (true, false) => (&voters, &["bribe"][..]),
            (true, true) => (&rivals, &["bribe", "poison", "stab"][..]),
        };
        for (kind, (targets, actions)) in [
            ("diplomat", errands),
            (
                "explorer",
                (&rivals, &["rumours", "halt-taxes", "scout"][..]),
            ),
        ] {
            let agent = serials(self.own(kind)).pop();
            if let (Some(agent), Some(target), Some(action)) =
                (agent, self.pick(targets), self.pick(actions))
            {
                let choice = if action == "scout" { "scout-units" } else { "" };
                // The module warns of a debt only when it carries the order out.
                if self.is_rich() || !["bribe", "poison"].contains(&action) {
                    self.table.order(&[agent], [action, choice], &target)?;
                }
            }
        }
        self.work_magic()
    }

    fn work_magic(&mut self) -> Result<()> {
        let culture = self.table.get(&self.treasury(), "culture").to_owned();
        let Some(wizard) = serials(self.own("wizard")).pop() else {
            if self.gold() > 3 * RESERVE {
                self.attempt(
                    &self.treasury(),
                    "hire-wizard",
                    &format!("{culture}-wizard"),
                )?;
            }
            return Ok(());
        };
        let mut spells = vec!["healing", "concord", "mist", "stonecraft"];
        spells.retain(|spell| {
            self.row("spells", spell).values["cultures"]
                .words()
                .contains(&culture)
        });
        if let Some(spell) = self.pick(&spells) {
            let action = if self.table.get(&wizard, spell) == "true" {
                "conjure"
            } else {
                "learn"
            };
            self.attempt(&wizard, action, spell)?;
        }
        Ok(())
    }
}

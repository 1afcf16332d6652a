//! How a bot moves its armies: each stack attacks a neighbour that it outweighs, or marches to join the largest.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use liege_rules::Piece;

use super::bot::{Bot, figure, number, serials, text};

/// The weight that a stack needs to attack, as a percentage of the defenders' weight.
const ODDS: i64 = 140;

fn weight(unit: &Piece) -> i64 {
    number(unit, "cost")
        * (100 + 5 * number(unit, "xp").min(20))
        * (100 - number(unit, "casualties"))
        / 10_000
}

impl<'d> Bot<'_, 'd> {
    pub fn march(&mut self) -> Result<()> {
        let mut stacks = BTreeMap::<&str, Vec<String>>::new();
        for unit in self
            .field_army()
            .filter(|unit| text(unit, "disabled") != "true")
        {
            stacks
                .entry(self.county_of(unit).unwrap_or_default())
                .or_default()
                .push(unit.serial().to_owned());
        }
        let largest = stacks
            .iter()
            .max_by_key(|(_, stack)| stack.len())
            .map(|(county, _)| *county);
        for (county, stack) in &stacks {
            if self.is_needed(county, stack) {
                continue;
            }
            let force = self.weigh(stack);
            let is_prey = |it: &str| !self.is_open(it) && force * 100 >= self.defence(it) * ODDS;
            let step = self
                .first_step(county, is_prey, 1)
                .or_else(|| {
                    self.first_step(
                        county,
                        |it| Some(it) == largest && it != *county,
                        usize::MAX,
                    )
                })
                .or_else(|| self.first_step(county, is_prey, usize::MAX));
            if let Some(to) = step {
                let leaders = self.own("leader");
                let leaders = serials(leaders.filter(|it| self.county_of(it) == Some(county)));
                self.table
                    .order(&[&stack[..], &leaders].concat(), ["order", ""], to)?;
            }
        }
        Ok(())
    }

    fn weigh(&self, stack: &[String]) -> i64 {
        self.field_army()
            .filter(|unit| stack.iter().any(|it| it == unit.serial()))
            .map(weight)
            .sum()
    }

    /// Whether a stack should stay, to rest in winter or to guard settlers.
    fn is_needed(&self, county: &str, stack: &[String]) -> bool {
        let is_winter = self.table.state.properties["season"].eq_ignore_ascii_case("winter");
        let casualties: i64 = stack
            .iter()
            .map(|unit| self.table.number(unit, "casualties") - 15)
            .sum();
        is_winter && casualties > 0
            || stack.len() <= 3 && !self.table.get(county, "settlers").is_empty()
    }

    fn is_open(&self, county: &str) -> bool {
        ["owner", "ally"]
            .iter()
            .any(|it| self.table.get(county, it) == self.side)
    }

    fn defence(&self, county: &str) -> i64 {
        let present = self
            .table
            .pieces("unit")
            .filter(|unit| unit.location.as_deref() == Some(self.table.place_name(county)));
        let cheapest = self.roster(self.table.get(county, "culture"))[0].0;
        let levies = figure(
            self.row("densities", self.table.get(county, "density")),
            "levies",
        );
        present
            .filter(|unit| text(unit, "owner") != self.side)
            .map(weight)
            .sum::<i64>()
            + cheapest * levies
    }

    /// The neighbour on the shortest way to a goal, through friendly counties. Of goals equally
    /// near, a lost home comes first, and then the one that its realm most surrounds.
    fn first_step(
        &self,
        from: &str,
        is_goal: impl Fn(&str) -> bool,
        reach: usize,
    ) -> Option<&'d str> {
        let worth = |county: &str| {
            let own = self
                .neighbours(county)
                .iter()
                .filter(|it| self.table.get(it, "owner") == self.side)
                .count();
            own + if self.table.get(county, "home") == self.side {
                100
            } else {
                0
            }
        };
        let mut seen = vec![from];
        let mut open = VecDeque::from([(from, None, 0)]);
        while let Some((here, first, distance)) =
            open.pop_front().filter(|(.., distance)| *distance < reach)
        {
            let next = self.neighbours(here).iter().map(String::as_str);
            // A conquest that touches none of its own counties would be isolated.
            if let Some(goal) = next
                .clone()
                .filter(|it| is_goal(it) && (worth(it) > 0 || self.is_open(it)))
                .max_by_key(|it| worth(it))
            {
                return first.or(Some(goal));
            }
            for county in next.filter(|it| self.is_open(it)) {
                if !seen.contains(&county) {
                    seen.push(county);
                    open.push_back((county, first.or(Some(county)), distance + 1));
                }
            }
        }
        None
    }

    /// Fights the side's rebels and its attacks, and takes the spoils.
    pub fn fight(&mut self) -> Result<()> {
        let risen = self
            .own("county")
            .filter(|it| text(it, "state") == "uprising");
        for county in serials(risen) {
            self.table.fight(&county)?;
        }
        while let Some(county) = self.attacked_county() {
            self.table.fight(county)?;
        }
        let is_won =
            |it: &&Piece| text(it, "victor") == self.side && text(it, "owner") != self.side;
        for county in serials(self.table.pieces("county").filter(is_won)) {
            let is_poor = self.gold() < 30 && self.one_in(4);
            self.attempt(&county, if is_poor { "plunder" } else { "conquer" }, "")?;
        }
        Ok(())
    }

    fn attacked_county(&self) -> Option<&'d str> {
        let attackers = self
            .own("unit")
            .filter(|it| text(it, "attacking") == "true");
        attackers
            .filter_map(|it| self.county_of(it))
            .find(|it| !self.is_open(it))
    }
}

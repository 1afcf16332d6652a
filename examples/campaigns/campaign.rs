//! One campaign between bots, and what is measured in it.

use std::collections::BTreeMap;

use anyhow::Result;
use liege_rules::side_fields::{AWAITED, property};
use liege_rules::{Finding, GameData};

use super::bot::{Bot, text};
use super::table::{Table, Witness, empty_map};

const SIDES: [&str; 6] = ["red", "blue", "green", "gold", "purple", "black"];
/// The season at whose end each realm is measured.
pub const CENSUS: usize = 8;

#[derive(Debug, Default)]
pub struct Campaign {
    pub seasons: usize,
    /// The winner's culture, and how they won.
    pub victory: Option<(String, String)>,
    pub realms: Vec<Realm>,
    /// How many seasons each Revolt or Uprising caused by a state roll lasted.
    pub revolts: Vec<usize>,
    /// The counties that were still in revolt at the end.
    pub open_revolts: Vec<String>,
    /// How many records there are of each kind.
    pub records: BTreeMap<String, usize>,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Default)]
pub struct Realm {
    pub culture: String,
    /// Units bought with the set-up's gold.
    pub first_army: usize,
    /// The number of units at the census.
    pub army: usize,
    pub counties: usize,
    /// Units that disbanded for lack of pay, up to the census.
    pub unpaid: usize,
}

/// Plays until somebody wins, or for `limit` seasons.
pub fn play<'d>(
    data: &'d GameData,
    cultures: &[&str],
    seed: u64,
    limit: usize,
    witness: Witness<'d>,
) -> Result<Campaign> {
    let mut table = Table::new(data, empty_map(data), seed)?;
    table.witness = witness;
    let mut campaign = Campaign::default();
    for (side, &culture) in SIDES.iter().zip(cultures) {
        let mut bot = Bot::new(&mut table, side);
        bot.found(culture)?;
        campaign.realms.push(Realm {
            culture: culture.to_owned(),
            first_army: bot.field_army().count(),
            ..Realm::default()
        });
    }
    let mut revolts = BTreeMap::new();
    while campaign.seasons < limit && campaign.victory.is_none() {
        let start = table.log.len();
        play_season(&mut table, campaign.seasons)?;
        campaign.seasons += 1;
        campaign.measure(&mut table, start, &mut revolts);
    }
    campaign.open_revolts.extend(revolts.into_keys());
    campaign.findings = table.auditor.finish();
    Ok(campaign)
}

/// Plays until the next season's orders are due, or the game is won.
fn play_season(table: &mut Table<'_>, season: usize) -> Result<()> {
    if table.phase() == "events" {
        table.act("", "next-phase", "")?;
    }
    let playing = table.pieces("treasury");
    let playing = playing.filter(|it| text(it, "standing") == "playing");
    let mut sides: Vec<_> = playing.map(|it| text(it, "owner").to_owned()).collect();
    let first = season % sides.len().max(1);
    sides.rotate_left(first);
    let began_in = table.state.properties["season"].clone();
    while table.state.properties["season"] == began_in {
        let phase = table.phase();
        let is_awaited = |side: &&String| {
            let awaited = table.state.properties.get(&property(side, AWAITED));
            awaited.is_some_and(|it| it == "true")
        };
        let side = sides.iter().find(is_awaited).unwrap_or(&sides[0]);
        let mut bot = Bot::new(table, side);
        match phase {
            "orders" => {
                bot.send_agents()?;
                bot.march()?;
            }
            "administration" => bot.administer()?,
            _ => bot.fight()?,
        }
        table.act("", "done.mark", "")?;
    }
    Ok(())
}

impl Campaign {
    /// Updates the statistics from the records since `start`. `revolts` has the season in which
    /// each open revolt began.
    fn measure(
        &mut self,
        table: &mut Table<'_>,
        start: usize,
        revolts: &mut BTreeMap<String, usize>,
    ) {
        let is_revolt = |state: &str| ["revolt", "uprising"].contains(&state);
        for record in &table.log[start..] {
            let value = |key| record.get(key).unwrap_or_default();
            let detail = ["why", "state"].map(value).concat();
            *self
                .records
                .entry(format!("{} {detail}", record.what).trim().to_owned())
                .or_default() += 1;
            match record.what.as_str() {
                "state" if is_revolt(value("state")) => {
                    _ = revolts
                        .entry(value("county").to_owned())
                        .or_insert(self.seasons)
                }
                "win" => {
                    self.victory = Some((
                        table
                            .get(&format!("treasury-{}", value("side")), "culture")
                            .to_owned(),
                        value("by").to_owned(),
                    ))
                }
                "lost" if value("why") == "unpaid" && self.seasons <= CENSUS => {
                    let owner = table.get(value("piece"), "owner");
                    let realms = self.realms.iter_mut().zip(SIDES);
                    realms
                        .filter(|(_, side)| *side == owner)
                        .for_each(|(realm, _)| realm.unpaid += 1);
                }
                _ => {}
            }
        }
        let ended = revolts.extract_if(.., |county, _| !is_revolt(table.get(county, "state")));
        self.revolts
            .extend(ended.map(|(_, began)| self.seasons - began));
        if self.seasons == CENSUS {
            for (realm, side) in self.realms.iter_mut().zip(SIDES) {
                let bot = Bot::new(table, side);
                (realm.army, realm.counties) =
                    (bot.field_army().count(), bot.own("county").count());
            }
        }
    }
}

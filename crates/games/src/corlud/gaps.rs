//! Compares two saves with no log between them. There is nothing to replay, so each check asks only
//! whether any lawful play could have led from one to the other.
//!
//! The rules that these checks break have their pages in the module, with the rules about play.

mod marches;
pub mod unchecked_turns;
mod works;

use liege_rules::audit::{Audit, Gap, Step};
use liege_rules::{Finding, GameData, Text, Turn, say};

use super::campaign::{Campaign, County, PlaceIndex, Token};
use super::catalog::Catalog;

const SEASONS: i64 = 4;

/// The audit of the gaps in one game.
pub struct Gaps<'d> {
    catalog: Catalog<'d>,
}

impl<'d> Gaps<'d> {
    pub fn new(catalog: Catalog<'d>) -> Self {
        Self { catalog }
    }
}

/// One end of a gap.
struct Moment<'a> {
    campaign: Campaign<'a>,
    turn: Turn,
}

/// Two moments of a game, with no steps between them.
struct Interval<'a> {
    data: &'a GameData,
    before: Moment<'a>,
    after: Moment<'a>,
}

impl Audit for Gaps<'_> {
    fn step(&mut self, _: &Step<'_>) -> Vec<Finding> {
        Vec::new()
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        let data = self.catalog.data;
        // With no script run, all that differs was done by hand, which the module's own rules judge.
        if gap.turns == 0 && gap.records == 0 && !data.audit.rules.is_empty() {
            return Vec::new();
        }
        let [before, after] = [gap.before, gap.after].map(|state| {
            Some(Moment {
                campaign: Campaign::read(&self.catalog, &PlaceIndex::of(&self.catalog), state),
                turn: Turn::of(data, state)?,
            })
        });
        let (Some(before), Some(after)) = (before, after) else {
            return Vec::new();
        };
        let interval = Interval {
            data,
            before,
            after,
        };
        let mut findings = marches::check(&interval);
        findings.extend(levies(&interval));
        findings.extend(works::check(&interval));
        findings.push(unchecked_turns::note(&interval, gap.changes));
        findings
    }
}

impl Moment<'_> {
    /// How many seasons have passed, and how many phases of the next.
    fn clock(&self) -> (i64, i64) {
        let phases = self.campaign.catalog.data.tables["phases"].rows.len();
        let phases = i64::try_from(phases).unwrap_or(i64::MAX);
        (
            self.turn.index.div_euclid(phases),
            self.turn.index.rem_euclid(phases),
        )
    }

    /// Whether the phase with this id is over, running or yet to come.
    fn compare_to(&self, phase: &str) -> std::cmp::Ordering {
        let index = self.campaign.catalog.data.tables["phases"]
            .rows
            .get_index_of(phase);
        self.clock()
            .1
            .cmp(&index.and_then(|it| it.try_into().ok()).unwrap_or_default())
    }

    fn county(&self, id: &str) -> Option<&County<'_>> {
        self.campaign.counties.iter().find(|it| it.area.id == id)
    }

    /// As in "Spring 1, Events".
    fn name(&self) -> Text {
        let year = self.clock().0.div_euclid(SEASONS) + 1;
        match &self.turn.levels[..] {
            [_, season, phase] => say!(
                "{season} {year}, {phase}",
                "{season} {year}, {phase}",
                season = season,
                phase = phase
            ),
            _ => self.turn.name.clone(),
        }
    }
}

impl Interval<'_> {
    /// How many times the phase with this id ends between the two moments.
    fn endings(&self, phase: &str) -> i64 {
        let ended = |at: &Moment<'_>| at.clock().0 + i64::from(at.compare_to(phase).is_gt());
        ended(&self.after) - ended(&self.before)
    }
}

/// A number that only scripts keep on a piece, or 0.
fn kept(token: &Token<'_>, field: &str) -> i64 {
    let number = token
        .piece
        .property(field)
        .and_then(|it| it.parse::<i32>().ok());
    number.unwrap_or_default().into()
}

/// Points a finding at a piece, and at its owner unless that is the neutrals.
fn against(token: &Token<'_>, finding: Finding) -> Finding {
    match token.owner.playable {
        true => token.blame(finding).side(&token.owner.id),
        false => token.blame(finding),
    }
}

/// Finds the counties that have called their levies twice in one year.
fn levies(gap: &Interval<'_>) -> Vec<Finding> {
    let year = |turn: i64| (turn - 1).div_euclid(SEASONS);
    let twice = gap.after.campaign.counties.iter().filter(|county| {
        let old = gap.before.county(&county.area.id);
        let (last, now) = (
            old.map_or(0, |it| kept(&it.token, "levied")),
            kept(&county.token, "levied"),
        );
        last > 0 && now > last && year(now) == year(last)
    });
    let finding = |county: &County<'_>| {
        let message = say!(
            "{county} calls its levies, but it has already called them this year",
            "{county} llama a levas, pero ya las ha llamado este año",
            county = county.area.name
        );
        against(&county.token, Finding::error("corlud/barred-levy", message))
    };
    twice.map(finding).collect()
}

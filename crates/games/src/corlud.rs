//! Corlud at War.
//!
//! The module's tables become a typed [`Catalog`], a raw state becomes a [`Campaign`], and each file
//! under `rules/` checks one or both. Reading never fails: it skips what it cannot read, and a rule
//! reports why.
//!
//! The rules about play are in the module's scripts, which the audit replays. Only two saves with no log
//! between them are compared here, by `gaps`.

mod campaign;
mod catalog;
mod caveats;
mod gaps;
mod rules;
mod statistics;
mod wording;

use liege_rules::audit::{Audits, StateCheck};
use liege_rules::{Finding, GameData, RulePage, Ruleset, State};

use campaign::{Campaign, PlaceIndex};
use catalog::Catalog;

pub(crate) const RULESET: Ruleset = Ruleset::new("corlud", 1)
    .with_data_check(check_data)
    .with_state_check(state_check)
    .with_audits(audits)
    .with_statistics(statistics::STATISTICS)
    .with_pages(pages);

fn check_data(data: &GameData) -> Vec<Finding> {
    let catalog = Catalog::read(data);
    let checks = rules::ALL.iter().filter_map(|rule| rule.on_data);
    checks.flat_map(|check| check(&catalog)).collect()
}

fn state_check(data: &GameData) -> StateCheck<'_> {
    let catalog = Catalog::read(data);
    // With required data missing, a clean result would mean nothing.
    let missing = rules::missing_figure::check(&catalog);
    if !missing.is_empty() {
        return Box::new(move |_| missing.clone());
    }
    let places = PlaceIndex::of(&catalog);
    Box::new(move |state| {
        let campaign = Campaign::read(&catalog, &places, state);
        let checks = rules::ALL.iter().filter_map(|rule| rule.on_state);
        checks.flat_map(|check| check(&campaign)).collect()
    })
}

fn audits<'d>(data: &'d GameData, _: &State) -> Audits<'d> {
    let catalog = Catalog::read(data);
    if !rules::missing_figure::check(&catalog).is_empty() {
        return Vec::new();
    }
    vec![Box::new(gaps::Gaps::new(catalog))]
}

fn pages() -> Vec<RulePage> {
    let pages = rules::ALL.iter().map(rules::Rule::page);
    pages.chain([gaps::unchecked_turns::page()]).collect()
}

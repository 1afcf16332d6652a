//! Corlud at War.
//!
//! The module's tables become a typed [`Catalog`], a raw state becomes a [`Campaign`], and each file
//! under `rules/` checks one or both. Reading never fails: it skips what it cannot read, and a rule
//! reports why.
//!
//! For a game in play, `law` holds more tables, `realm` holds a game that can be carried forward,
//! `formulas` calculates what is due, and `audit` follows the game step by step, showing the rules a
//! `scene`.

mod audit;
mod battle;
mod campaign;
mod catalog;
mod caveats;
mod formulas;
mod law;
mod realm;
mod rules;
mod scene;
mod statistics;
mod wording;

use liege_rules::audit::{Audit, Audits, StateCheck};
use liege_rules::{Finding, GameData, RulePage, Ruleset, State};

use campaign::Campaign;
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
    let mut findings: Vec<_> = checks.flat_map(|check| check(&catalog)).collect();
    // Battles use many of the same tables, whose errors need reporting only once.
    if rules::missing_figure::check(&catalog).is_empty() {
        findings.extend(battle::check_data(data));
    }
    findings
}

fn state_check(data: &GameData) -> StateCheck<'_> {
    let catalog = Catalog::read(data);
    // With required data missing, a clean result would mean nothing.
    let missing = rules::missing_figure::check(&catalog);
    if !missing.is_empty() {
        return Box::new(move |_| missing.clone());
    }
    Box::new(move |state| {
        let campaign = Campaign::read(&catalog, state);
        let checks = rules::ALL.iter().filter_map(|rule| rule.on_state);
        checks.flat_map(|check| check(&campaign)).collect()
    })
}

fn audits<'d>(data: &'d GameData, state: &State) -> Audits<'d> {
    let catalog = Catalog::read(data);
    if !rules::missing_figure::check(&catalog).is_empty() {
        return Vec::new();
    }
    let campaign = audit::CampaignAudit::new(law::Law::read(catalog), state);
    let mut audits: Vec<Box<dyn Audit>> = vec![Box::new(campaign)];
    audits.extend(battle::Battles::new(data, state).map(|it| Box::new(it) as Box<dyn Audit>));
    audits
}

fn pages() -> Vec<RulePage> {
    let pages = rules::ALL.iter().map(rules::Rule::page);
    pages.chain(battle::pages()).collect()
}

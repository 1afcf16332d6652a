//! Corlud at War.
//!
//! The module's data becomes typed [`Figures`], a raw state becomes a [`Campaign`], and each file
//! under `rules/` judges one or both. Reading never complains: it sets aside what it cannot read,
//! and a rule says why.
//!
//! For a game in play, `law` says what is due, `realm` holds a game that can be carried forward, and
//! `audit` follows it step by step.

mod audit;
mod basis;
mod battle;
mod books;
mod campaign;
mod figures;
mod formulas;
mod law;
mod realm;
mod rules;
mod scene;
mod wording;

use liege_rules::audit::{Audit, Audits, StateCheck};
use liege_rules::{Finding, GameData, RulePage, Ruleset, State};

use campaign::Campaign;
use figures::Figures;

pub(crate) const RULESET: Ruleset = Ruleset::new("corlud", 1)
    .with_data_check(check_data)
    .with_state_check(judge)
    .with_audits(audit)
    .with_statistics(books::BOOKKEEPING)
    .with_pages(pages);

fn check_data(data: &GameData) -> Vec<Finding> {
    let figures = Figures::read(data);
    let checks = rules::ALL.iter().filter_map(|rule| rule.on_data);
    let mut findings: Vec<_> = checks.flat_map(|check| check(&figures)).collect();
    // Battles share many tables, whose faults need telling only once.
    if rules::missing_figure::check(&figures).is_empty() {
        findings.extend(battle::check_data(data));
    }
    findings
}

fn judge(data: &GameData) -> StateCheck<'_> {
    let figures = Figures::read(data);
    // With a figure missing, a clean verdict would mean nothing.
    let missing = rules::missing_figure::check(&figures);
    if !missing.is_empty() {
        return Box::new(move |_| missing.clone());
    }
    Box::new(move |state| {
        let campaign = Campaign::read(&figures, state);
        let checks = rules::ALL.iter().filter_map(|rule| rule.on_state);
        checks.flat_map(|check| check(&campaign)).collect()
    })
}

fn audit<'d>(data: &'d GameData, state: &State) -> Audits<'d> {
    let figures = Figures::read(data);
    if !rules::missing_figure::check(&figures).is_empty() {
        return Vec::new();
    }
    let campaign = audit::CampaignAudit::new(law::Law::read(figures), state);
    let mut audits: Vec<Box<dyn Audit>> = vec![Box::new(campaign)];
    audits.extend(battle::Battles::new(data, state).map(|it| Box::new(it) as Box<dyn Audit>));
    audits
}

fn pages() -> Vec<RulePage> {
    let pages = rules::ALL.iter().map(rules::Rule::page);
    pages.chain(battle::pages()).collect()
}

//! The registry of Corlud's rules. Each rule's file holds its check, its messages and its page.

mod agent_limit;
mod altered_piece;
mod barred_alliance;
mod barred_conquest;
mod barred_equipment;
mod barred_hire;
mod barred_levy;
mod barred_recruit;
mod barred_repopulation;
mod barred_spell;
mod barred_work;
mod contrary_culture;
mod density_cap;
mod duplicate_work;
mod early_work;
mod excess_leaders;
mod false_victory;
mod foreign_breed;
mod foreign_wizard;
mod garrison;
mod home_county;
mod invalid_value;
mod level_mismatch;
pub mod long_move;
mod lost_home;
mod lost_piece;
mod marker_count;
mod messages;
mod misplaced_piece;
pub mod missing_figure;
mod missing_origin;
mod out_of_range;
pub mod out_of_turn;
mod refused_ally;
mod refused_leader;
pub mod second_action;
mod spent_unit;
pub mod unbalanced_gold;
mod unchecked_turns;
mod unearned_experience;
mod unearned_recovery;
mod unfought_uprising;
mod unknown_piece;
mod unordered_levels;
mod unplayable_culture;
mod work_time;
mod wrong_ability;
mod wrong_agent_roll;
mod wrong_election;
mod wrong_event;
mod wrong_morale;
mod wrong_set_up;
mod wrong_state;
mod wrong_tax;

use std::hash::Hash;

use indexmap::IndexMap;
use liege_rules::{Finding, RulePage, Text};

pub use messages::unexplained;

use super::campaign::Campaign;
use super::catalog::Catalog;
use super::scene::{Deed, Interval, Scene};

/// Every rule, in the order of their findings: unreadable data and pieces, then counties, armies and
/// battles, then the rules about changes, in the order of a turn.
pub const ALL: &[Rule] = &[
    missing_figure::RULE,
    unordered_levels::RULE,
    contrary_culture::RULE,
    unplayable_culture::RULE,
    unknown_piece::RULE,
    invalid_value::RULE,
    out_of_range::RULE,
    altered_piece::RULE,
    misplaced_piece::RULE,
    marker_count::RULE,
    density_cap::RULE,
    duplicate_work::RULE,
    work_time::RULE,
    home_county::RULE,
    garrison::RULE,
    agent_limit::RULE,
    level_mismatch::RULE,
    spent_unit::RULE,
    missing_origin::RULE,
    foreign_breed::RULE,
    foreign_wizard::RULE,
    excess_leaders::RULE,
    refused_leader::RULE,
    refused_ally::RULE,
    wrong_set_up::RULE,
    out_of_turn::RULE,
    wrong_event::RULE,
    long_move::RULE,
    second_action::RULE,
    wrong_agent_roll::RULE,
    barred_alliance::RULE,
    barred_spell::RULE,
    barred_conquest::RULE,
    unfought_uprising::RULE,
    lost_home::RULE,
    lost_piece::RULE,
    wrong_tax::RULE,
    barred_recruit::RULE,
    barred_levy::RULE,
    barred_equipment::RULE,
    barred_hire::RULE,
    barred_work::RULE,
    early_work::RULE,
    barred_repopulation::RULE,
    unbalanced_gold::RULE,
    wrong_state::RULE,
    unearned_experience::RULE,
    wrong_ability::RULE,
    unearned_recovery::RULE,
    wrong_morale::RULE,
    wrong_election::RULE,
    false_victory::RULE,
    unchecked_turns::RULE,
];

/// Fields, as `kind.field`, and the hint for one that changes with no cause.
type Watch = (&'static [&'static str], fn() -> Text);

pub struct Rule {
    id: &'static str,
    /// The summary, and the explanation.
    page: fn() -> [Text; 2],
    /// Checks the module's tables, of which any part may be missing.
    pub on_data: Option<fn(&Catalog<'_>) -> Vec<Finding>>,
    /// Checks one position.
    pub on_state: Option<fn(&Campaign<'_>) -> Vec<Finding>>,
    /// Checks an action before it is applied.
    pub on_deed: Option<fn(&Scene<'_>, &Deed) -> Option<Finding>>,
    /// Checks two positions with no log between them.
    pub on_gap: Option<fn(&Interval<'_>) -> Vec<Finding>>,
    watches: Option<Watch>,
}

impl Rule {
    const fn new(id: &'static str, page: fn() -> [Text; 2]) -> Self {
        Self {
            id,
            page,
            on_data: None,
            on_state: None,
            on_deed: None,
            on_gap: None,
            watches: None,
        }
    }

    const fn data(mut self, check: fn(&Catalog<'_>) -> Vec<Finding>) -> Self {
        self.on_data = Some(check);
        self
    }

    const fn state(mut self, check: fn(&Campaign<'_>) -> Vec<Finding>) -> Self {
        self.on_state = Some(check);
        self
    }

    const fn deed(mut self, check: fn(&Scene<'_>, &Deed) -> Option<Finding>) -> Self {
        self.on_deed = Some(check);
        self
    }

    const fn gap(mut self, check: fn(&Interval<'_>) -> Vec<Finding>) -> Self {
        self.on_gap = Some(check);
        self
    }

    const fn watches(mut self, fields: &'static [&'static str], hint: fn() -> Text) -> Self {
        self.watches = Some((fields, hint));
        self
    }

    pub fn page(&self) -> RulePage {
        let [summary, explanation] = (self.page)();
        RulePage {
            id: self.id,
            summary,
            explanation,
        }
    }

    fn error(&self, message: Text) -> Finding {
        Finding::error(self.id, message)
    }

    fn warning(&self, message: Text) -> Finding {
        Finding::warning(self.id, message)
    }
}

/// Items by their key, in the order in which each key first appears.
fn grouped<K: Hash + Eq, T>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> IndexMap<K, Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups
}

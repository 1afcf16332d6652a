//! The registry of Corlud's rules about data and positions. Each rule's file holds its check, its messages and its page.

mod agent_limit;
mod altered_piece;
mod contrary_culture;
mod density_cap;
mod duplicate_work;
mod excess_leaders;
mod foreign_breed;
mod foreign_wizard;
mod garrison;
mod home_county;
mod invalid_value;
mod level_mismatch;
mod marker_count;
mod misplaced_piece;
pub mod missing_figure;
mod missing_origin;
mod out_of_range;
mod refused_ally;
mod refused_leader;
mod spent_unit;
mod unknown_piece;
mod unordered_levels;
mod unplayable_culture;
mod unused_attack;
mod work_time;

use std::hash::Hash;

use indexmap::IndexMap;
use liege_rules::{Finding, RulePage, Text};

use super::campaign::Campaign;
use super::catalog::Catalog;

/// Every rule, in the order of their findings: unreadable data and pieces, then counties, armies and
/// battles.
pub const ALL: &[Rule] = &[
    missing_figure::RULE,
    unordered_levels::RULE,
    contrary_culture::RULE,
    unplayable_culture::RULE,
    unused_attack::RULE,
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
];

pub struct Rule {
    id: &'static str,
    /// The summary, and the explanation.
    page: fn() -> [Text; 2],
    /// Checks the module's tables, of which any part may be missing.
    pub on_data: Option<fn(&Catalog<'_>) -> Vec<Finding>>,
    /// Checks one position.
    pub on_state: Option<fn(&Campaign<'_>) -> Vec<Finding>>,
}

impl Rule {
    const fn new(id: &'static str, page: fn() -> [Text; 2]) -> Self {
        Self {
            id,
            page,
            on_data: None,
            on_state: None,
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

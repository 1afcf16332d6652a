//! A figure with its working, so that a finding can show how it was reached.

use liege_rules::{Lang, Text};

use crate::corlud::catalog::TableValue;

#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub total: i64,
    steps: Vec<Text>,
    /// Every figure that went into it.
    pub values: Vec<TableValue>,
}

impl Sum {
    /// Adds a term that is not from a table. One of 0 is not shown.
    pub fn add(&mut self, what: &Text, amount: i64) {
        if amount != 0 {
            self.total = self.total.saturating_add(amount);
            self.steps
                .push(Text::each(|lang| format!("{} {amount:+}", what.get(lang))));
        }
    }

    /// Adds a figure this many times.
    pub fn add_times(&mut self, what: &Text, table_value: &TableValue, times: impl TryInto<i64>) {
        let amount = table_value
            .value
            .saturating_mul(times.try_into().unwrap_or(i64::MAX));
        if amount != 0 {
            self.add(what, amount);
            self.values.push(table_value.clone());
        }
    }

    /// Replaces the total by `result`, which is `percent` of it.
    pub(super) fn scale(&mut self, what: &Text, percent: i64, result: i64) {
        if percent != 100 {
            self.total = result;
            self.steps
                .push(Text::each(|lang| format!("{} ×{percent}%", what.get(lang))));
        }
    }

    /// As in "Moderate +70; High ×150% = 105".
    pub fn working(&self) -> Text {
        Text::each(|lang: Lang| {
            let steps: Vec<_> = self.steps.iter().map(|step| step.get(lang)).collect();
            match steps[..] {
                [] => self.total.to_string(),
                _ => format!("{} = {}", steps.join("; "), self.total),
            }
        })
    }
}

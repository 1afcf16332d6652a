//! The report's ledgers: for each side, a row for each period and a column for each kind of gain or
//! spending.

use indexmap::IndexMap;
use liege_rules::{Period, say};
use serde::Serialize;

use super::{ReportInput, Side};

#[derive(Serialize)]
pub struct Ledger {
    side: Side,
    /// The name of the quantity that is counted, such as gold.
    figure: String,
    opening: i64,
    headings: Vec<String>,
    rows: Vec<Row>,
    totals: Vec<i64>,
}

#[derive(Serialize)]
struct Row {
    period: String,
    amounts: Vec<i64>,
    closing: i64,
}

pub fn ledgers(input: &ReportInput<'_>) -> Vec<Ledger> {
    let periods = &input.verdict.periods;
    if periods.iter().all(|period| period.entries.is_empty()) {
        return Vec::new();
    }
    let sides = input.active_sides();
    sides.filter_map(|side| ledger(input, side)).collect()
}

fn ledger(input: &ReportInput<'_>, side: &Side) -> Option<Ledger> {
    let (first, periods) = input.verdict.periods.split_first()?;
    let held = |period: &Period| Some(period.standings.statistics.first()?.of_side(&side.id));
    let opening = held(first)?;
    let mut columns = IndexMap::<String, Vec<i64>>::new();
    let (mut closings, mut unbooked) = (Vec::new(), Vec::new());
    for (row, period) in periods.iter().enumerate() {
        let closing = held(period)?;
        let mut change = closing - closings.last().unwrap_or(&opening);
        for entry in period.entries.iter().filter(|entry| entry.side == side.id) {
            let column = columns.entry(input.localize(&entry.heading));
            column.or_insert_with(|| vec![0; periods.len()])[row] += entry.amount;
            change -= entry.amount;
        }
        closings.push(closing);
        unbooked.push(change);
    }
    // Gains first, and each in the order in which it first came up.
    columns.sort_by_key(|_, column| column.iter().sum::<i64>() < 0);
    if unbooked.iter().any(|&change| change != 0) {
        columns.insert(input.localize(&say!("Not booked", "Sin apuntar")), unbooked);
    }
    let rows = closings.into_iter().enumerate().map(|(row, closing)| Row {
        period: super::chart::period_label(input, row + 1),
        amounts: columns.values().map(|column| column[row]).collect(),
        closing,
    });
    Some(Ledger {
        side: side.clone(),
        figure: input.localize(&first.standings.statistics.first()?.name),
        opening,
        rows: rows.collect(),
        totals: columns.values().map(|it| it.iter().sum()).collect(),
        headings: columns.into_keys().collect(),
    })
}

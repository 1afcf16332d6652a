//! The last changes that scripts made to each number that may not be changed by hand, so that a finding
//! can show the sum.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;

use crate::script::Draft;
use crate::script::trace::{Aspect, Content, Slot, Write};
use crate::text::say;
use crate::{GameData, Text};

/// The most terms that a sum shows after what is brought forward.
const MAX_ENTRIES: usize = 6;

#[derive(Default)]
struct Ledger {
    brought_forward: i64,
    /// Each action's name, and what it added.
    entries: VecDeque<(Text, i64)>,
}

impl Ledger {
    fn total(&self) -> i64 {
        self.brought_forward + self.entries.iter().map(|(_, amount)| amount).sum::<i64>()
    }
}

#[derive(Default)]
pub struct Ledgers(HashMap<Slot, Ledger>);

fn number(content: &Content) -> Option<i64> {
    match content {
        Content::Field(text) => text.parse::<i32>().ok().map(i64::from),
        _ => None,
    }
}

impl Ledgers {
    /// Enters what the action with this name wrote.
    pub fn enter(
        &mut self,
        data: &GameData,
        game: &Draft<'_>,
        name: &Text,
        writes: &IndexMap<Slot, Write<'_>>,
    ) {
        for (slot @ (serial, aspect), write) in writes {
            let numbers = write
                .before
                .as_ref()
                .and_then(number)
                .zip(number(&write.after));
            let (Some((before, after)), Aspect::Field(field)) = (numbers, aspect) else {
                continue;
            };
            let kind = game
                .piece(serial)
                .and_then(|it| data.audit.kinds.get(it.kind()?));
            let hook = kind.and_then(|kind| kind.fields.get(field));
            if before == after || hook.is_none_or(|hook| hook.breaks.is_none()) {
                continue;
            }
            let ledger = self.0.entry(slot.clone()).or_default();
            if ledger.total() != before {
                (ledger.brought_forward, ledger.entries) = (before, VecDeque::new());
            }
            ledger.entries.push_back((name.clone(), after - before));
            if ledger.entries.len() > MAX_ENTRIES
                && let Some((_, oldest)) = ledger.entries.pop_front()
            {
                ledger.brought_forward += oldest;
            }
        }
    }

    /// The sum that gives `due`, as in "brought forward +115; Recruit -5 = 110", if one is known.
    pub fn working(&self, slot: &Slot, due: &str) -> Option<Text> {
        let ledger = self
            .0
            .get(slot)
            .filter(|it| it.total().to_string() == due)?;
        let first = (
            say!("brought forward", "saldo anterior"),
            ledger.brought_forward,
        );
        Some(Text::each(|lang| {
            let terms = std::iter::once(&first).chain(&ledger.entries);
            let terms = terms.map(|(name, amount)| format!("{} {amount:+}", name.get(lang)));
            format!("{} = {due}", Vec::from_iter(terms).join("; "))
        }))
    }
}

//! What must hold after any script that gave no warning.

use std::collections::HashMap;

use liege_rules::script::{ActionSource, Outcome};
use liege_rules::{Field, FieldType, Finding, GameData, Piece, State, Text, say};

use crate::fault::{Fault, MOST_ROUNDS, WrongValue};

/// The faults in how a script ran: a loop that is too long, and lines that cannot be read.
pub fn faults_of_run<'d>(action: &'d ActionSource, outcome: &Outcome) -> Vec<Fault<'d>> {
    let rounds = outcome.longest_loop;
    let long_loop = (rounds > MOST_ROUNDS).then_some(Fault::LongLoop(action, rounds));
    let slips = outcome.slips.iter().filter_map(|(line, slip)| {
        let line = outcome.said.get(*line)?.clone();
        Some(Fault::Unreadable(action, slip.clone(), line))
    });
    long_loop.into_iter().chain(slips).collect()
}

/// The values that their fields cannot hold in `after`, and that were sound in `before`.
pub fn wrong_values(data: &GameData, before: &State, after: &State) -> Vec<WrongValue> {
    let old = before.pieces.iter().map(|it| (it.serial(), it));
    let old: HashMap<&str, &Piece> = old.collect();
    let mut found = Vec::new();
    for piece in &after.pieces {
        let old = old.get(piece.serial()).copied();
        let kind = piece.kind().and_then(|id| data.tables.get(id));
        let Some(kind) = kind.filter(|_| old != Some(piece)) else {
            continue;
        };
        for (id, field) in kind.fields.iter().filter(|(_, it)| it.changes) {
            let allowed = |piece: &Piece| allowed_unless_held(field, piece.property(id)?);
            if let Some(allowed) = allowed(piece).filter(|_| old.and_then(allowed).is_none()) {
                let value = piece.property(id).filter(|it| !it.is_empty());
                found.push(WrongValue {
                    piece: data.piece_title(piece),
                    field: id.clone(),
                    value: value.unwrap_or("`none`").to_owned(),
                    allowed,
                });
            }
        }
    }
    found
}

/// What a field allows, unless that includes `value`.
fn allowed_unless_held(field: &Field, value: &str) -> Option<Text> {
    match &field.holds {
        FieldType::Number { min, max } => match (value.parse::<i64>().ok()?, *min, *max) {
            (n, Some(min), _) if n < min => Some(say!("at least {min}", "al menos {min}")),
            (n, _, Some(max)) if n > max => Some(say!("at most {max}", "como mucho {max}")),
            _ => None,
        },
        FieldType::OneOf(table) if value.is_empty() && !field.optional => {
            Some(say!("a row of `{table}`", "una fila de `{table}`"))
        }
        _ => None,
    }
}

/// A finding of each rule that is broken more often in the position `after` than `before`. Findings
/// are counted, since one that lasts may change its words from step to step.
pub fn newly_broken<'f>(before: &[Finding], after: &'f [Finding]) -> Vec<&'f Finding> {
    let count = |all: &[Finding], rule: &str| all.iter().filter(|it| it.rule == rule).count();
    let mut found = Vec::<&Finding>::new();
    for finding in after.iter().filter(|it| !before.contains(it)) {
        let rule = &finding.rule;
        if count(after, rule) > count(before, rule) && found.iter().all(|it| it.rule != *rule) {
            found.push(finding);
        }
    }
    found
}

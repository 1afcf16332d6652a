//! Messages that several rules about changes share.

use liege_rules::{Finding, Text, say};

use super::{ALL, Rule, unbalanced_gold};
use crate::corlud::caveats::Caveats;
use crate::corlud::formulas::{Bar, Sum};
use crate::corlud::realm::{County, Side, Token};
use crate::corlud::scene::{Edit, Roll, Scene};
use crate::corlud::wording::number;

impl Rule {
    /// An error about a piece, with `side` at fault unless it is the neutrals.
    pub(super) fn against(&self, token: &Token, side: &Side, message: Text) -> Finding {
        let finding = token.blame(self.error(message));
        if side.playable {
            finding.side(&side.id)
        } else {
            finding
        }
    }

    /// An error for a county that does something which it may not: "Valmarca pays taxes, but its state
    /// is Revolt".
    pub(super) fn barred(&self, county: &County, what: &Text, bar: &Bar) -> Finding {
        let message = say!(
            "{county} {what}, but {bar}",
            "{county} {what}, pero {bar}",
            county = county.id.name,
            what = what,
            bar = bar.wording()
        );
        self.against(&county.token, &county.owner, message)
    }

    /// An error, unless a roll's total is its dice and these modifiers.
    pub(super) fn misrolled(&self, what: &Text, roll: Roll, modifiers: &Sum) -> Option<Finding> {
        let Roll { dice, total } = roll;
        let due = Some(dice + modifiers.total).filter(|&due| due != total)?;
        let message = say!(
            "{what}: the total is {total}, but the dice give {dice} and the modifiers are: {sum}",
            "{what}: el total es {total}, pero los dados dan {dice} y los modificadores son: {sum}",
            what = what,
            sum = modifiers.working()
        );
        Some(
            self.error(message)
                .by_values(&modifiers.values)
                .expected_found(number(due), number(total)),
        )
    }
}

fn watcher(kind: &str, field: &str) -> Option<(&'static Rule, Text)> {
    ALL.iter().find_map(|rule| {
        let (fields, hint) = rule.watches?;
        fields
            .iter()
            .any(|it| it.split_once('.') == Some((kind, field)))
            .then(|| (rule, hint()))
    })
}

/// The finding of the rule that watches a value which changed for no reason.
pub fn unexplained(scene: &Scene<'_>, edit: &Edit<'_>) -> Option<Finding> {
    let Edit {
        token,
        owner,
        difference,
    } = edit;
    if (token.kind, difference.field) == ("treasury", "gold") {
        return Some(unbalanced_gold::edited(scene, edit));
    }
    let (rule, hint) = watcher(token.kind, difference.field)?;
    let (due, seen) = (difference.due.text(), difference.seen.text());
    let message = say!(
        "{piece} shows “{field}: {seen}”, but what has happened in play gives {due}",
        "{piece} marca «{field}: {seen}», pero lo ocurrido en la partida da {due}",
        piece = token.title(owner),
        field = scene.law.heading(token.kind, &difference.property),
        seen = seen,
        due = due
    );
    Some(
        token
            .blame(rule.error(message))
            .expected_found(due, seen)
            .hint(hint),
    )
}

#[cfg(test)]
mod tests {
    use crate::corlud::realm::KINDS;

    #[test]
    fn some_rule_watches_every_judged_field() {
        for fields in KINDS {
            for (kind, (field, _)) in fields
                .kinds
                .iter()
                .flat_map(|kind| fields.judged.iter().map(move |field| (kind, field)))
            {
                assert!(super::watcher(kind, field).is_some(), "{kind}.{field}");
            }
        }
    }
}

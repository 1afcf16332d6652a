//! The rule `corlud/unbalanced-gold`: Every coin is accounted for, and nobody spends what they do not
//! have.

use indexmap::IndexMap;
use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::Caveats;
use crate::corlud::formulas::Books;
use crate::corlud::realm::Side;
use crate::corlud::scene::{Deed, Edit, Reason, Scene, dues};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/unbalanced-gold", page)
    .deed(check)
    .watches(&["treasury.gold", "county.takings"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "Every coin is accounted for, and nobody spends what they do not have.",
            "Cada moneda tiene su motivo, y nadie gasta lo que no tiene."
        ),
        say!(
            "A treasury changes only by the prices, plunder and events of the rules, and by the season's books: \
             takings and tribute, less upkeep of 10% of each unit's price and equipment. Half of what is left is \
             saved. An adjustment that the players agree is allowed, and listed as a note.\n\n\
             Example: 75 gold collected and not spent adds 37 to the treasury.",
            "Una tesorería solo cambia por los precios, saqueos y sucesos de las reglas, y por las cuentas de la \
             estación: la recaudación y los tributos, menos un mantenimiento del 10% del precio y el equipo de cada \
             unidad. Se guarda la mitad de lo que sobra. Un ajuste acordado por los jugadores se permite, y aparece \
             como nota.\n\n\
             Ejemplo: 75 monedas recaudadas y no gastadas añaden 37 a la tesorería."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "book a change that the players agree as an adjustment, in the treasury's menu",
        "si los jugadores acuerdan un cambio, anótalo como ajuste en el menú de la tesorería"
    )
}

/// The finding for a treasury whose gold differs from its accounts.
pub fn edited(scene: &Scene<'_>, edit: &Edit<'_>) -> Finding {
    let (due, seen) = (edit.difference.due.text(), edit.difference.seen.text());
    let sum = scene
        .books(edit.owner)
        .map_or_else(|| due.clone(), |books| books.working());
    let message = say!(
        "{treasury} holds {seen} gold, but the sum is: {sum}",
        "{treasury} tiene {seen} monedas, pero la cuenta es: {sum}",
        treasury = edit.token.name,
        seen = seen,
        sum = sum
    );
    edit.token
        .blame(RULE.error(message))
        .expected_found(due, seen)
        .hint(hint())
}

/// Compares the gold that a step booked with what its deeds come to.
pub fn booked(scene: &Scene<'_>) -> Vec<Finding> {
    let dues = dues(scene);
    let mut totals = IndexMap::<(&Side, Reason), [i64; 2]>::new();
    for due in &dues {
        totals.entry((&due.side, due.reason)).or_default()[0] += due.amount;
    }
    for deed in scene.deeds {
        if let Deed::Gold {
            side,
            reason,
            amount,
            local,
            ..
        } = deed
            && *reason != Reason::Adjust
        {
            totals.entry((side, *reason)).or_default()[1] += amount + local;
        }
    }
    let wrong = totals
        .into_iter()
        .filter(|(_, [due, booked])| due != booked);
    let findings = wrong.filter_map(|((side, reason), [due, booked])| {
        let message = say!(
            "{side} books {booked:+} gold ({reason}), but the rules give {due:+}",
            "{side} anota {booked:+} monedas ({reason}), pero las reglas dan {due:+}",
            side = side.name,
            reason = reason.name()
        );
        let values = dues
            .iter()
            .filter(|due| due.reason == reason)
            .flat_map(|due| &due.values);
        let finding = RULE.against(&scene.realm.treasury(side)?.token, side, message);
        Some(
            finding
                .by_values(values)
                .expected_found(number(due), number(booked)),
        )
    });
    findings.collect()
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let (Deed::Gold { side, .. } | Deed::Books { side, .. }) = deed else {
        return None;
    };
    let treasury = scene.realm.treasury(side)?;
    let finding = match deed {
        Deed::Gold { reason, amount, .. } if *amount < 0 && treasury.gold + amount < 0 => {
            let (cost, gold) = (-amount, treasury.gold);
            RULE.error(say!(
                "{side} spends {cost} gold from the treasury ({reason}), but has {gold}",
                "{side} gasta {cost} monedas de la tesorería ({reason}), pero tiene {gold}",
                side = side.name,
                reason = reason.name()
            ))
        }
        Deed::Gold {
            reason: Reason::Adjust,
            amount,
            ..
        } if *amount != 0 => Finding::note(
            RULE.id,
            say!(
                "{treasury} is adjusted by {amount:+} gold, which is for the players to agree",
                "{treasury} se ajusta en {amount:+} monedas, algo que deben acordar los jugadores",
                treasury = treasury.token.name
            ),
        ),
        Deed::Books { books, .. } => {
            let due = Some(scene.law.books(scene.realm, side)).filter(|due| due != books)?;
            let message = say!(
                "the season's books of {side} do not add up",
                "las cuentas de la estación de {side} no cuadran",
                side = side.name
            );
            RULE.error(message)
                .by_table(scene.law, "unit-prices")
                .expected_found(summed(&due), summed(books))
        }
        _ => return None,
    };
    Some(treasury.token.blame(finding.side(&side.id)))
}

fn summed(
    Books {
        takings,
        tribute,
        upkeep,
        saved,
    }: &Books,
) -> Text {
    say!(
        "takings {takings} + tribute {tribute} − upkeep {upkeep}, and {saved:+} to the treasury",
        "recaudación {takings} + tributos {tribute} − mantenimiento {upkeep}, y {saved:+} a la tesorería"
    )
}

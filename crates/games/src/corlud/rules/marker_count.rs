//! The rule `corlud/marker-count`: Each county and each treasury has one marker.

use liege_rules::{Finding, Text, say};

use super::{Rule, grouped};
use crate::corlud::campaign::Campaign;
use crate::corlud::wording::{all_of, number};

pub const RULE: Rule = Rule::new("corlud/marker-count", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Each county and each treasury has one marker.",
            "Cada condado y cada tesorería tiene un marcador."
        ),
        say!(
            "Two markers of one county could disagree on who owns it, which is an error. \
             A missing marker is a warning: what it would have shown goes unchecked.\n\n\
             Example: Brenna's marker is pasted twice into an export.",
            "Dos marcadores de un mismo condado podrían discrepar sobre su dueño, y eso es un error. \
             Si falta un marcador se da un aviso: lo que habría indicado queda sin comprobar.\n\n\
             Ejemplo: El marcador de Brenna se pega dos veces en una exportación."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut missing = Vec::new();
    for (kind, whole) in [
        ("county", campaign.counties.is_complete()),
        ("treasury", campaign.treasuries.is_complete()),
    ] {
        let markers = grouped(
            campaign.raw_pieces.iter().filter(|raw| raw.is(kind)),
            |raw| raw.piece.property("id"),
        );
        for (id, row) in campaign
            .catalog
            .data
            .tables
            .get(kind)
            .into_iter()
            .flat_map(|table| &table.rows)
        {
            match markers.get(&Some(id.as_str())).map(Vec::as_slice) {
                None if whole => missing.push(&row.name),
                Some(all @ [first, rest @ ..]) if !rest.is_empty() => {
                    let count = all.len();
                    let message = say!(
                        "{name} has {count} markers",
                        "{name} tiene {count} marcadores",
                        name = row.name
                    );
                    let finding =
                        first.blame(RULE.error(message).expected_found(number(1), number(count)));
                    findings.push(finding.pieces(rest.iter().map(|marker| &marker.piece.id)));
                }
                _ => {}
            }
        }
    }
    if !missing.is_empty() {
        let message = say!(
            "there is no marker for {names}",
            "no hay marcador de {names}",
            names = all_of(missing.iter().copied())
        );
        findings.push(
            RULE.warning(message)
                .expected_found(say!("one each", "uno de cada"), number(0)),
        );
    }
    findings
}

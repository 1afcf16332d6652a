//! The rule `corlud/agent-limit`: A player has at most one explorer and one diplomat.

use liege_rules::{Finding, Text, say};

use super::{Rule, grouped};
use crate::corlud::campaign::Campaign;
use crate::corlud::wording::{all_of, number};

pub const RULE: Rule = Rule::new("corlud/agent-limit", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A player has at most one explorer and one diplomat.",
            "Un jugador tiene como máximo un explorador y un diplomático."
        ),
        say!(
            "An eliminated agent may be replaced, so those among the fallen do not count. An agent that belongs to no player gets a warning.\n\n\
             Example: Red hires a second explorer while the first is still on the map.",
            "Un agente eliminado se puede reponer, así que los caídos no cuentan. Un agente que no es de ningún jugador recibe un aviso.\n\n\
             Ejemplo: Rojo contrata un segundo explorador mientras el primero sigue en el mapa."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (agents, role) in [
        (&campaign.explorers, say!("explorers", "exploradores")),
        (&campaign.diplomats, say!("diplomats", "diplomáticos")),
    ] {
        for (side, agents) in grouped(agents.iter(), |agent| agent.owner.clone()) {
            if !side.playable {
                findings.extend(agents.iter().map(|agent| {
                    let message = say!(
                        "{agent}: only players have {role}",
                        "{agent}: solo los jugadores tienen {role}",
                        agent = agent.title(),
                        role = role
                    );
                    agent.blame(RULE.warning(message).expected_found(
                        say!("a player's side", "el bando de un jugador"),
                        side.name.clone(),
                    ))
                }));
            } else if let [first, rest @ ..] = agents.as_slice()
                && !rest.is_empty()
            {
                let count = agents.len();
                let titles: Vec<_> = agents.iter().map(|agent| agent.title()).collect();
                let message = say!(
                    "{side} has {count} {role}: {agents}",
                    "{side} tiene {count} {role}: {agents}",
                    side = side.name,
                    role = role,
                    agents = all_of(&titles)
                );
                let finding = RULE
                    .error(message)
                    .expected_found(say!("at most 1", "como máximo 1"), number(count));
                let hint = say!(
                    "delete or eliminate all but one",
                    "borra o elimina todos menos uno"
                );
                findings.push(
                    first
                        .blame(finding.hint(hint))
                        .pieces(rest.iter().map(|agent| agent.id())),
                );
            }
        }
    }
    findings
}

//! The rule `corlud/refused-ally`: On the battlefield, a side has no two cultures that will not fight
//! together.

use liege_rules::{Finding, Text, say};

use super::{Rule, grouped};
use crate::corlud::campaign::{Campaign, Token};
use crate::corlud::catalog::{Culture, Ref};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::all_of;

pub const RULE: Rule = Rule::new("corlud/refused-ally", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "On the battlefield, a side has no two cultures that will not fight together.",
            "En el campo de batalla, un bando no junta dos culturas que se niegan a luchar juntas."
        ),
        say!(
            "It is enough that one refuses: ratmen mind nobody, but dwarves will not fight beside them. Wizards count as units of their culture, \
             and leaders do not. The same troops may share a county on the map.\n\n\
             Example: Red brings both dwarves and ratmen to one battle.",
            "Basta con que se niegue una: a los ratmen les da igual cualquiera, pero los enanos no luchan a su lado. Los hechiceros cuentan como unidades de su cultura, \
             y los líderes no. Esas mismas tropas sí pueden compartir un condado en el mapa.\n\n\
             Ejemplo: Rojo lleva enanos y hombres rata a la misma batalla."
        ),
    ]
}

type Fighter<'c, 'a> = (&'c Token<'a>, &'c Ref<Culture>);

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let units = campaign
        .units
        .iter()
        .map(|unit| (&unit.token, &unit.culture));
    let wizards = campaign
        .wizards
        .iter()
        .map(|wizard| (&wizard.token, &wizard.culture));
    let fighters = units
        .chain(wizards)
        .filter(|(token, _)| token.is_in_battle());
    let contingents: Vec<_> = grouped(fighters, |&(token, culture)| (&token.owner, culture))
        .into_values()
        .collect();

    let mut findings = Vec::new();
    for (index, one) in contingents.iter().enumerate() {
        findings.extend(
            contingents
                .iter()
                .skip(index + 1)
                .filter_map(|other| quarrel(one, other)),
        );
    }
    findings
}

/// Each contingent is of one side and one culture.
fn quarrel<'c, 'a>(one: &[Fighter<'c, 'a>], other: &[Fighter<'c, 'a>]) -> Option<Finding> {
    let (&(token, first), &(other_token, second)) = (one.first()?, other.first()?);
    if token.owner != other_token.owner || first.fights_beside(second) {
        return None;
    }
    let (proud, shunned) = if first.refuses(second) {
        (first, second)
    } else {
        (second, first)
    };
    let fighters = || one.iter().chain(other).map(|(token, _)| token);
    let names: Vec<_> = fighters().map(|token| token.name()).collect();
    let message = say!(
        "{proud} never fight beside {shunned}, but {side} has both on the battlefield: {names}",
        "los {proud} nunca luchan junto a {shunned}, pero {side} tiene a ambos en el campo de batalla: {names}",
        proud = proud.name,
        shunned = shunned.name,
        side = token.owner.name,
        names = all_of(&names),
    );
    let expected = say!(
        "{proud} or {shunned}",
        "{proud} o {shunned}",
        proud = proud.name,
        shunned = shunned.name
    );
    let finding = RULE
        .error(message)
        .expected_found(expected, say!("both", "ambos"));
    let finding = if shunned.refuses(proud) {
        finding
    } else {
        finding.by_interpretation(Interpretation::EitherRefuses)
    };
    Some(
        token
            .blame(finding)
            .pieces(fighters().skip(1).map(|token| token.id())),
    )
}

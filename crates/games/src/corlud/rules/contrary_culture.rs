//! The rule `corlud/contrary-culture`: A culture's row does not contradict itself.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::catalog::{Acceptance, Catalog};

pub const RULE: Rule = Rule::new("corlud/contrary-culture", page).data(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A culture's row does not contradict itself.",
            "La fila de una cultura no se contradice."
        ),
        say!(
            "Every culture follows its own leaders and fights beside its own units, even where the rulebook lists only the foreign ones. \
             Nor can it repopulate a county beyond the densest that it may have: elves cannot settle a Dense county.\n\n\
             Example: The dwarves' row lists whom they follow, and leaves out dwarves.",
            "Toda cultura sigue a sus propios líderes y lucha junto a sus propias unidades, aunque el reglamento solo enumere a los de fuera. \
             Tampoco puede repoblar un condado por encima de su población máxima: los elfos no pueden llegar a Densa.\n\n\
             Ejemplo: La fila de los enanos dice a quién siguen, y omite a los enanos."
        ),
    ]
}

fn check(catalog: &Catalog<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for culture in catalog.cultures.iter() {
        let (id, name) = (&culture.id, &culture.name);
        let mut report = |field, message, hint| {
            findings.push(RULE.error(message).hint(hint).cell(
                catalog.cultures.table,
                Some(id),
                Some(field),
            ))
        };
        if culture.accepts(culture) != Acceptance::Always {
            let message = say!(
                "{name} do not accept their own leaders",
                "{name}: no aceptan a sus propios líderes",
                name = name
            );
            report(
                "led_by",
                message,
                say!("add `{id}` to the list", "añade `{id}` a la lista"),
            );
        }
        if culture.refuses(culture) {
            let message = say!(
                "{name} refuse to fight beside their own units",
                "{name}: se niegan a luchar junto a sus propias unidades",
                name = name
            );
            report(
                "refuses",
                message,
                say!("take `{id}` out of the list", "quita `{id}` de la lista"),
            );
        }
        if !culture.can_reach(&culture.max_repopulated) {
            let message = say!(
                "{name} would repopulate beyond their densest county",
                "{name}: repoblarían por encima de su población máxima",
                name = name
            );
            let most = &culture.max_density.id;
            report(
                "max_repopulated",
                message,
                say!(
                    "set `max_repopulated` to `{most}`",
                    "pon `{most}` en `max_repopulated`"
                ),
            );
        }
    }
    findings
}

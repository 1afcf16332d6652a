//! The rule `corlud/altered-piece`: What is printed on a piece stays as the module has it.

use liege_rules::{Field, FieldType, Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, RawPiece};
use crate::corlud::wording::quoted;

pub const RULE: Rule = Rule::new("corlud/altered-piece", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "What is printed on a piece stays as the module has it.",
            "Lo impreso en una ficha sigue como lo tiene el módulo."
        ),
        say!(
            "No menu changes a unit's culture or cost, or a county's terrain. If one differs, the game began with another version of the module, \
             or its export was edited. This is a warning, and the other rules go by the piece.\n\n\
             Example: An export is edited so that a unit costs half of what its row says.",
            "Ningún menú cambia la cultura o el coste de una unidad, ni el terreno de un condado. Si alguno difiere, la partida empezó con otra versión del módulo \
             o se editó su exportación. Es un aviso, y las demás reglas se guían por la ficha.\n\n\
             Ejemplo: Se edita una exportación para que una unidad cueste la mitad de lo que dice su fila."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for raw in &campaign.raw_pieces {
        let fields = raw.kind.iter().flat_map(|kind| &kind.fields);
        findings.extend(
            fields
                .filter(|(_, field)| is_printed(field))
                .filter_map(|(id, _)| altered(raw, id)),
        );
    }
    findings
}

fn is_printed(field: &Field) -> bool {
    !field.changes
        && matches!(
            field.holds,
            FieldType::Number { .. } | FieldType::Flag | FieldType::OneOf(_)
        )
}

fn altered(raw: &RawPiece<'_>, field: &str) -> Option<Finding> {
    let (printed, held) = (raw.row?.values.get(field)?, raw.value(field).ok()??);
    if *printed == held {
        return None;
    }
    let (printed, held) = (quoted(&printed.to_string()), quoted(&held.to_string()));
    let message = say!(
        "{piece}: `{field}` is {held}, but the module's piece has {printed}",
        "{piece}: `{field}` vale {held}, pero la ficha del módulo tiene {printed}",
        piece = raw.title(),
        held = held,
        printed = printed,
    );
    let hint = say!(
        "after updating the module, use Vassal's Refresh Counters",
        "tras actualizar el módulo, refresca las fichas desde el menú de herramientas de Vassal"
    );
    Some(
        raw.blame(
            RULE.warning(message)
                .expected_found(printed, held)
                .hint(hint),
        ),
    )
}

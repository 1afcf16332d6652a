//! The rule `corlud/out-of-range`: Every number is within its limits.

use liege_rules::{Field, FieldType, Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, RawPiece};
use crate::corlud::catalog::TableValue;
use crate::corlud::caveats::Caveats;
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/out-of-range", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Every number is within its limits.",
            "Cada número está dentro de sus límites."
        ),
        say!(
            "Experience is at least 1, casualties are a percentage, and neither gold nor morale is negative. \
             The menu's steps stop at the limits, but a typed number does not: 120% casualties breaks this rule.\n\n\
             Example: A unit's experience is typed as 0.",
            "La experiencia es al menos 1, las bajas son un porcentaje, y ni el oro ni la moral son negativos. \
             Los pasos del menú se detienen en los límites, pero un número tecleado no: un 120% de bajas incumple esta regla.\n\n\
             Ejemplo: Se teclea 0 como experiencia de una unidad."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings = campaign.raw_pieces.iter().flat_map(|raw| {
        let fields = raw.kind.into_iter().flat_map(|kind| &kind.fields);
        fields.filter_map(|(id, field)| beyond_limits(raw, id, field))
    });
    findings.collect()
}

fn beyond_limits(raw: &RawPiece<'_>, id: &str, field: &Field) -> Option<Finding> {
    let FieldType::Number { min, max } = field.holds else {
        return None;
    };
    let value = raw.value_in(id, field).ok()??.number()?;
    let (limit, expected) = match (min, max) {
        (Some(min), _) if value < min => (min, say!("at least {min}", "como mínimo {min}")),
        (_, Some(max)) if value > max => (max, say!("at most {max}", "como máximo {max}")),
        _ => return None,
    };
    let message = say!(
        "{piece}: “{field}” is {value}, and must be {expected}",
        "{piece}: «{field}» vale {value}, y debe ser {expected}",
        piece = raw.title(),
        field = field.name,
        expected = expected,
    );
    // A minimum of zero is never provisional.
    let limit = TableValue {
        value: limit,
        provisional_in: (field.provisional && limit != 0).then(|| field.name.clone()),
    };
    Some(
        raw.blame(
            RULE.error(message)
                .by_values([&limit])
                .expected_found(expected, number(value)),
        ),
    )
}

//! The rule `corlud/invalid-value`: Every property holds a value of its type.

use liege_rules::{FieldType, Finding, GameData, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, RawPiece, ValueError};
use crate::corlud::wording::{nothing, one_of, quoted};

pub const RULE: Rule = Rule::new("corlud/invalid-value", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Every property holds a value of its type.",
            "Cada propiedad contiene un valor de su tipo."
        ),
        say!(
            "Numbers are whole, flags are `true` or `false`, and the rest are English ids in every language: `dense`, not `Densa`. \
             The rules that need an unreadable value pass over its piece until it is corrected.\n\n\
             Example: An export is edited to give a unit the experience `many`.",
            "Los números son enteros, los indicadores valen `true` o `false` y lo demás son ids en inglés en cualquier idioma: `dense`, no `Densa`. \
             Las reglas que necesitan un valor ilegible pasan por alto su ficha hasta que se corrija.\n\n\
             Ejemplo: Se edita una exportación para dar a una unidad la experiencia `mucha`."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let data = campaign.catalog.data;
    let mut findings = turn(campaign);
    for raw in &campaign.raw_pieces {
        for (id, field) in raw.kind.iter().flat_map(|kind| &kind.fields) {
            match raw.value_in(id, field) {
                // The piece has been reported as unknown, which explains this.
                Err(ValueError::Missing) if !field.changes => {}
                Err(error) => {
                    findings.push(raw.blame(invalid(raw, id, error, describe(data, &field.holds))))
                }
                Ok(_) => {}
            }
        }
    }
    findings
}

fn invalid(raw: &RawPiece<'_>, field: &str, error: ValueError<'_>, expected: Text) -> Finding {
    let piece = raw.title();
    let (message, found) = match error {
        ValueError::Missing | ValueError::Unreadable("") => (
            say!(
                "{piece}: `{field}` has no value",
                "{piece}: `{field}` no tiene valor",
                piece = piece
            ),
            nothing(),
        ),
        ValueError::TooLong(text) => (
            say!(
                "{piece}: `{field}` has more digits than Vassal can hold",
                "{piece}: `{field}` tiene más cifras de las que admite Vassal",
                piece = piece
            ),
            quoted(text),
        ),
        ValueError::Unreadable(text) => (
            say!(
                "{piece}: `{field}` cannot be {text}",
                "{piece}: `{field}` no puede ser {text}",
                piece = piece,
                text = quoted(text)
            ),
            quoted(text),
        ),
    };
    RULE.error(message)
        .expected_found(expected, found)
        .hint(say!(
            "correct it and validate again, since it may hide other faults",
            "corrígelo y vuelve a validar, porque puede ocultar otras faltas"
        ))
}

/// Checks the turn tracker's values, which an export made without the module may lack.
fn turn(campaign: &Campaign<'_>) -> Vec<Finding> {
    let data = campaign.catalog.data;
    let mut findings = Vec::new();
    for (level, steps) in [
        ("year", None),
        ("season", Some("seasons")),
        ("phase", Some("phases")),
    ] {
        let Some(text) = campaign.properties.get(level).map(|text| text.trim()) else {
            continue;
        };
        let (is_valid, expected) = match steps.and_then(|steps| data.tables.get(steps)) {
            Some(steps) => (
                steps
                    .rows
                    .iter()
                    .any(|(id, row)| id == text || row.name.matches(text)),
                one_of(steps.rows.values().map(|row| &row.name)),
            ),
            None => (
                text.parse().is_ok_and(i32::is_positive),
                say!("a whole number from 1", "un número entero desde 1"),
            ),
        };
        if !is_valid {
            let message = say!(
                "the turn's `{level}` cannot be {text}",
                "el `{level}` del turno no puede ser {text}",
                text = quoted(text)
            );
            findings.push(RULE.error(message).expected_found(expected, quoted(text)));
        }
    }
    findings
}

fn describe(data: &GameData, holds: &FieldType) -> Text {
    match holds {
        FieldType::Flag => say!("`true` or `false`", "`true` o `false`"),
        FieldType::OneOf(table) => {
            let ids = data
                .tables
                .get(table)
                .into_iter()
                .flat_map(|table| table.rows.keys());
            one_of(&ids.map(|id| quoted(id)).collect::<Vec<_>>())
        }
        _ => say!("a whole number", "un número entero"),
    }
}

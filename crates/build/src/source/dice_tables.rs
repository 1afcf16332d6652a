//! Reads a table's dice, and checks that every total has exactly one row and every row can be
//! rolled.

use liege_reader::{ANY_NUMBER, ErrorCode, Reader};
use liege_rules::{Band, CoverageError, Dice, Table, Text, say};

use super::declared::DeclaredTable;
use super::origins::Origins;

pub const KEYS: &[&str] = &["dice", "modifiers"];

/// The table's dice, if it has any.
pub fn read(
    reader: &mut Reader<'_>,
    declared: &DeclaredTable<'_>,
    table: &Table,
    origins: &Origins,
) -> Option<Dice> {
    let section = &declared.section;
    let Some(node) = section.get("dice") else {
        if !section.is_misspelt("dice") {
            section.forbid(reader, &["modifiers"], &"`dice`".into());
        }
        return None;
    };
    let dice: Dice = reader.dice(node)?;
    let modifiers = section
        .get("modifiers")
        .map_or(Some([0, 0]), |node| reader.pair(node, ANY_NUMBER));
    let bands: Option<Vec<_>> = table.rows.values().map(|row| row.roll).collect();
    let (Some([a, b]), Some(bands), false) =
        (modifiers, bands, origins.is_broken(declared.id, None, None))
    else {
        return Some(dice);
    };

    let possible = dice.totals(a.min(b), a.max(b));
    let span = |index: Option<usize>| {
        let row = index.and_then(|index| table.rows.get_index(index));
        row.and_then(|(id, _)| origins.span(declared.id, Some(id), Some("roll")))
            .unwrap_or(node.span)
    };
    let id = declared.id;
    for fault in possible.coverage_errors(&bands) {
        match fault {
            CoverageError::Gap { totals, beside } => reader.error(
                ErrorCode::TableGap,
                span(beside),
                say!("`{id}` has no row for a roll of {totals}", "`{id}` no tiene fila para una tirada de {totals}", totals = describe_totals(totals)),
                say!("widen a row's `roll`, or add a row", "amplía el `roll` de una fila o añade una fila"),
            ),
            CoverageError::Overlap { totals, rows: [first, second] } => {
                let first = reader.files.describe(span(Some(first)));
                reader.error(
                    ErrorCode::TableOverlap,
                    span(Some(second)),
                    say!("`{id}` has two rows for a roll of {totals}", "`{id}` tiene dos filas para una tirada de {totals}", totals = describe_totals(totals)),
                    say!("the other is at {first}; narrow one of them", "la otra está en {first}; reduce una de las dos"),
                );
            }
            CoverageError::Unreachable(index) => reader.error(
                ErrorCode::UnreachableRow,
                span(Some(index)),
                say!("no roll of {dice} reaches this row of `{id}`", "ninguna tirada de {dice} alcanza esta fila de `{id}`"),
                say!(
                    "totals are {totals}; if modifiers reach further, give the table `modifiers = [lowest, highest]`",
                    "los totales son {totals}; si los modificadores llegan más lejos, da a la tabla `modifiers = [menor, mayor]`",
                    totals = describe_totals(possible)
                ),
            ),
        }
    }
    Some(dice)
}

fn describe_totals(totals: Band) -> Text {
    match (totals.low(), totals.high()) {
        (Some(low), Some(high)) if low == high => low.to_string().into(),
        (Some(low), Some(high)) => say!("{low} to {high}", "{low} a {high}"),
        (Some(low), None) => say!("{low} or more", "{low} o más"),
        (None, Some(high)) => say!("{high} or less", "{high} o menos"),
        (None, None) => say!("any number", "cualquier número"),
    }
}

//! The rule `corlud/unordered-levels`: Levels, wizards' ranks and populations are listed from lowest to
//! highest.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::catalog::{Catalog, Rows};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/unordered-levels", page).data(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Levels, wizards' ranks and populations are listed from lowest to highest.",
            "Los niveles, los rangos de hechicero y las poblaciones van de menor a mayor."
        ),
        say!(
            "A piece takes the last level that its experience reaches. If Veteran began at fewer XP than Regular, no unit would ever be a regular.\n\n\
             Example: The row of Dense is moved above that of Sparse.",
            "Una ficha toma el último nivel al que llega su experiencia. Si Veterano empezara con menos PE que Regular, ninguna unidad sería nunca regular.\n\n\
             Ejemplo: La fila de Densa se pone por encima de la de Escasa."
        ),
    ]
}

fn check(catalog: &Catalog<'_>) -> Vec<Finding> {
    let mut findings = ascending(&catalog.densities, "rank", |density| density.rank);
    for levels in [&catalog.levels, &catalog.wizard_ranks] {
        findings.extend(ascending(levels, "min_xp", |level| level.min_xp.value));
    }
    findings
}

fn ascending<T>(rows: &Rows<T>, field: &str, table_value: impl Fn(&T) -> i64) -> Vec<Finding> {
    let pairs = rows.iter().zip(rows.iter().skip(1));
    let findings = pairs.filter_map(|(lower, higher)| {
        let (floor, found) = (table_value(lower), table_value(higher));
        let message = say!(
            "{higher} comes after {lower}, but its `{field}` is not higher",
            "{higher} va después de {lower}, pero su `{field}` no es mayor",
            higher = higher.name,
            lower = lower.name,
        );
        (found <= floor).then(|| {
            RULE.error(message)
                .expected_found(say!("more than {floor}", "más de {floor}"), number(found))
                .hint(say!(
                    "correct the value, or reorder the rows",
                    "corrige la cifra o reordena las filas"
                ))
                .cell(rows.table, Some(&higher.id), Some(field))
        })
    });
    findings.collect()
}

//! The rule `corlud/unchecked-turns`: What happened between two saves can be checked only in part.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::realm::{Kind, for_each_kind};
use crate::corlud::scene::Interval;
use crate::corlud::wording::all_of;

pub const RULE: Rule = Rule::new("corlud/unchecked-turns", page).gap(check);

fn page() -> [Text; 2] {
    [
        say!(
            "What happened between two saves can be checked only in part.",
            "Lo ocurrido entre dos partidas guardadas solo se puede comprobar en parte."
        ),
        say!(
            "With no log, the audit checks how far units went, how fast works advanced, and levies called twice. This \
             note lists the other values that changed, which it takes on trust.\n\n\
             Example: With saves from spring and autumn it cannot tell whether the gold adds up.",
            "Sin registro, la auditoría comprueba cuánto se han movido las unidades, cuánto han avanzado las obras y \
             las levas llamadas dos veces. Esta nota enumera los demás valores que han cambiado, y que da por buenos.\n\n\
             Ejemplo: Con partidas guardadas de primavera y otoño no puede saber si el oro cuadra."
        ),
    ]
}

fn check(gap: &Interval<'_>) -> Vec<Finding> {
    let Interval { law, before, after } = gap;
    let mut changed = Vec::new();
    for_each_kind!((old in before, new in after) {
        for (serial, piece) in new {
            let differences = old.get(serial).map(|old| old.against(piece, law));
            match differences {
                Some(all) => changed.extend(all.iter().filter(|it| !["works", "building", "turns_left"].contains(&it.field)).map(|it| law.heading(piece.token.kind, &it.property))),
                None => changed.push(say!("new pieces", "piezas nuevas")),
            }
        }
    });
    changed.extend([say!("rolls", "tiradas"), say!("battles", "batallas")]);
    let message = say!(
        "from {start} to {end} only distances, works and levies were checked. Taken on trust: {changed}",
        "de {start} a {end} solo se han comprobado distancias, obras y levas. Se da por bueno: {changed}",
        start = before.clock.name(law),
        end = after.clock.name(law),
        changed = all_of(&changed)
    );
    vec![Finding::note(RULE.id, message)]
}

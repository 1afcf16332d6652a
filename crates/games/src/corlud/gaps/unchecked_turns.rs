//! The rule `corlud/unchecked-turns`: What happened between two saves can be checked only in part.

use liege_rules::audit::Change;
use liege_rules::{Finding, GameData, RulePage, Text, say};

use super::Interval;
use crate::corlud::wording::all_of;

const ID: &str = "corlud/unchecked-turns";

pub fn page() -> RulePage {
    let [summary, explanation] = [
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
    ];
    RulePage {
        id: ID,
        summary,
        explanation,
    }
}

pub(super) fn note(gap: &Interval<'_>, changes: &[Change]) -> Finding {
    let mut changed = Vec::from_iter(changes.iter().flat_map(|it| unchecked(gap.data, it)));
    changed.extend([say!("rolls", "tiradas"), say!("battles", "batallas")]);
    let message = say!(
        "from {start} to {end} only distances, works and levies were checked. Taken on trust: {changed}",
        "de {start} a {end} solo se han comprobado distancias, obras y levas. Se da por bueno: {changed}",
        start = gap.before.name(),
        end = gap.after.name(),
        changed = all_of(&changed)
    );
    Finding::note(ID, message)
}

/// The names of what changed on a piece, besides works and the scripts' own bookkeeping, which has no
/// names.
fn unchecked(data: &GameData, change: &Change) -> Vec<Text> {
    let Some(before) = &change.before else {
        return vec![say!("new pieces", "piezas nuevas")];
    };
    let is_work = |id: &str| {
        ["building", "turns_left"].contains(&id) || data.tables["works"].rows.contains_key(id)
    };
    let kind = before.kind().and_then(|id| data.tables.get(id));
    let fields = kind.into_iter().flat_map(|kind| &kind.fields);
    fields
        .filter(|(id, field)| change.of(id).is_some() && !field.name.matches(id) && !is_work(id))
        .map(|(_, field)| field.name.clone())
        .collect()
}

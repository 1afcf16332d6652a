//! Scenarios that cannot be loaded, or that hold pieces that the module no longer has.

use std::collections::{BTreeSet, HashSet};

use liege_rules::{Severity, say};

use super::piece_ids;
use crate::context::LintContext;
use crate::report::{Problem, Report, quoted_list};
use crate::rule::Rule;

pub(super) const MISSING: Rule = Rule {
    id: "vassal/missing-scenario",
    explanation: || {
        say!(
            "A pre-defined setup or tutorial names a saved game that is not in the module, or that cannot be read. Players who choose it get an error and no game.",
            "Un escenario predefinido o un tutorial nombra una partida guardada que no está en el módulo o que no se puede leer. Quien lo elige recibe un error y se queda sin partida."
        )
    },
    check: missing,
};

pub(super) const STALE: Rule = Rule {
    id: "vassal/stale-scenario",
    explanation: || {
        say!(
            "A scenario holds pieces whose ids the module no longer has. They still play as they were saved, but Refresh Counters cannot update them, so they miss every later change. Pieces that are hidden in the scenario are counted, not named.",
            "Un escenario contiene piezas cuyos ids el módulo ya no tiene. Se juegan tal como se guardaron, pero Refresh Counters no puede actualizarlas y se pierden todo cambio posterior. Las piezas ocultas en el escenario se cuentan, pero no se nombran."
        )
    },
    check: stale,
};

fn missing(context: &LintContext, report: &mut Report) {
    for scenario in context.scenarios.iter().filter(|each| each.is_own) {
        let file = &scenario.file;
        let message = match &scenario.game {
            None if !context.is_complete() => continue,
            None if file.is_empty() => say!(
                "no saved game is chosen, so this scenario cannot be started",
                "no hay ninguna partida guardada elegida, así que este escenario no se puede empezar"
            ),
            None => say!(
                "the saved game `{file}` is missing, so this scenario cannot be started",
                "falta la partida guardada `{file}`, así que este escenario no se puede empezar"
            ),
            Some(Err(error)) => say!(
                "the saved game `{file}` cannot be loaded: {error}",
                "no se puede cargar la partida guardada `{file}` ({error})"
            ),
            Some(Ok(_)) => continue,
        };
        let hint = say!(
            "select the saved game again in the editor",
            "vuelve a elegir la partida guardada en el editor"
        );
        report.add(
            &scenario.place,
            Problem::new(Severity::Error, file, message).hint(hint),
        );
    }
}

fn stale(context: &LintContext, report: &mut Report) {
    if !context.is_complete() || context.scenarios.is_empty() {
        return;
    }
    let known: HashSet<_> = piece_ids::all_ids(context)
        .into_iter()
        .map(|each| each.id)
        .collect();
    for scenario in context.scenarios.iter().filter(|each| each.is_own) {
        let Some(game) = scenario.game() else {
            continue;
        };
        // A piece with no id was saved before Vassal had ids. An id with a colon is an extension's.
        let is_lost = |id: &String| !id.is_empty() && !id.contains(':') && !known.contains(id);
        let lost: Vec<_> = game.pieces.iter().filter(|(id, _)| is_lost(id)).collect();
        let names: BTreeSet<_> = lost
            .iter()
            .filter_map(|(_, name)| name.as_deref())
            .collect();
        let file = &scenario.file;
        let pieces = match lost.len() {
            0 => continue,
            1 => say!("a piece", "una pieza"),
            count => say!("{count} pieces", "{count} piezas"),
        };
        let which = if names.is_empty() {
            say!("hidden in the scenario", "sin revelar en el escenario")
        } else {
            quoted_list(names)
        };
        let message = say!(
            "`{file}` holds {pieces} that the module no longer has: {which}",
            "`{file}` contiene {pieces} que el módulo ya no tiene: {which}",
            pieces = pieces,
            which = which,
        );
        let hint = say!(
            "replace them and save the scenario again, or refresh it with matching by name",
            "sustitúyelas y guarda de nuevo el escenario, o actualízalo buscando las piezas por nombre"
        );
        report.add(
            &scenario.place,
            Problem::new(Severity::Warning, file, message).hint(hint),
        );
    }
}

//! Scenarios that no longer fit their module, or that were saved with a player in them.

use liege_rules::{Severity, say};

use crate::context::LintContext;
use crate::map_index::MapIndex;
use crate::report::{Problem, Report, quoted_list};
use crate::rule::Rule;
use crate::scenario::{SavedGame, Scenario};

pub(super) const MISFIT: Rule = Rule {
    id: "vassal/misfit-scenario",
    explanation: || {
        say!(
            "A scenario has pieces on a map, or lays a board, that the module no longer has under that name. Vassal leaves those pieces off every map, or shows the map without that board.",
            "Un escenario tiene piezas en un mapa, o coloca un tablero, que el módulo ya no tiene con ese nombre. Vassal deja esas piezas fuera de todo mapa, o muestra el mapa sin ese tablero."
        )
    },
    check: misfit,
};

pub(super) const OUTDATED: Rule = Rule {
    id: "vassal/outdated-scenario",
    explanation: || {
        say!(
            "A scenario holds pieces that the module has changed since it was saved. They play as they were then, without the later commands and corrections.",
            "Un escenario contiene piezas que el módulo ha cambiado desde que se guardó. Se juegan como eran entonces, sin las órdenes ni las correcciones posteriores."
        )
    },
    check: outdated,
};

pub(super) const SEAT_TAKEN: Rule = Rule {
    id: "vassal/scenario-seat-taken",
    explanation: || {
        say!(
            "A scenario was saved while a player held a side. Nobody else is offered that side, and the file holds that player's password for anyone to read.",
            "Un escenario se guardó mientras un jugador tenía un bando. A nadie más se le ofrece ese bando, y el archivo contiene la contraseña de ese jugador a la vista de cualquiera."
        )
    },
    check: seat_taken,
};

fn own_games<'a>(context: &'a LintContext) -> impl Iterator<Item = (&'a Scenario, &'a SavedGame)> {
    let own = context.scenarios.iter().filter(|it| it.is_own);
    own.filter_map(|it| Some((it, it.game()?)))
}

fn misfit(context: &LintContext, report: &mut Report) {
    let maps = MapIndex::new(context);
    for (scenario, game) in
        own_games(context).filter(|(_, game)| context.is_complete() && !game.has_extensions)
    {
        let file = &scenario.file;
        let hint = || {
            say!(
                "give it its old name again, or set the scenario up anew",
                "devuélvele su antiguo nombre, o prepara de nuevo el escenario"
            )
        };
        for map in &game.unknown_maps {
            let message = say!(
                "`{file}` has pieces on the map `{map}`, which the module lacks, so players never see them",
                "`{file}` tiene piezas en el mapa `{map}`, que el módulo no tiene, así que los jugadores nunca las ven"
            );
            report.add(
                &scenario.place,
                Problem::new(Severity::Error, map, message).hint(hint()),
            );
        }
        for (map, board) in &game.boards {
            if maps
                .map(map)
                .is_some_and(|it| !it.boards().any(|known| known == board))
            {
                let message = say!(
                    "`{file}` lays the board `{board}`, which the map `{map}` lacks",
                    "`{file}` coloca el tablero `{board}`, que el mapa `{map}` no tiene"
                );
                report.add(
                    &scenario.place,
                    Problem::new(Severity::Error, board, message).hint(hint()),
                );
            }
        }
    }
}

fn outdated(context: &LintContext, report: &mut Report) {
    // A tutorial's steps were recorded with its old pieces, and need them.
    for (scenario, game) in own_games(context)
        .filter(|(it, game)| context.is_complete() && !it.is_tutorial && game.outdated > 0)
    {
        let (file, count) = (&scenario.file, game.outdated);
        let message = say!(
            "the module has changed {count} of the pieces in `{file}` since it was saved",
            "el módulo ha cambiado {count} de las piezas de `{file}` desde que se guardó"
        );
        let hint = say!(
            "use Tools > Refresh Predefined Setups in the editor, or `liege upgrade` on the file",
            "usa Tools > Refresh Predefined Setups en el editor, o `liege upgrade` con el archivo"
        );
        report.add(
            &scenario.place,
            Problem::new(Severity::Warning, file, message).hint(hint),
        );
    }
}

fn seat_taken(context: &LintContext, report: &mut Report) {
    for (scenario, game) in
        own_games(context).filter(|(it, game)| !it.is_tutorial && !game.taken_sides.is_empty())
    {
        let file = &scenario.file;
        let message = say!(
            "`{file}` was saved with {sides} taken, so players cannot choose that, and it holds a password",
            "`{file}` se guardó con {sides} en uso, así que los jugadores no pueden elegirlo, y contiene una contraseña",
            sides = quoted_list(game.taken_sides.iter().map(String::as_str)),
        );
        let hint = say!(
            "save it again as an observer, or use `liege seats --free-all` on the file",
            "guárdalo de nuevo como observador, o usa `liege seats --free-all` con el archivo"
        );
        report.add(
            &scenario.place,
            Problem::new(Severity::Warning, file, message).hint(hint),
        );
    }
}

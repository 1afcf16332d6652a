//! At-start stacks and decks that are set up somewhere that does not exist.

use liege_rules::{Severity, say};

use crate::component::Component;
use crate::context::LintContext;
use crate::map_index::{MapIndex, MapPlaces};
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNKNOWN_BOARD: Rule = Rule {
    id: "vassal/unknown-start-board",
    explanation: || {
        say!(
            "An at-start stack or a deck belongs to a board that its map does not have. Vassal leaves it out of every new game without a word. It usually follows from renaming the board.",
            "Una pila inicial o un mazo pertenece a un tablero que su mapa no tiene. Vassal lo deja fuera de toda partida nueva sin avisar. Suele ocurrir al cambiar el nombre del tablero."
        )
    },
    check: boards,
};

pub(super) const UNKNOWN_LOCATION: Rule = Rule {
    id: "vassal/unknown-start-location",
    explanation: || {
        say!(
            "An at-start stack is set up at a grid location that its board does not have. Vassal reports Bad Data and puts it at its stored x and y instead. A zone is found by its location format, and only if the mean of its corners, or else its first corner, lies inside it.",
            "Una pila inicial se coloca en una casilla que su tablero no tiene. Vassal avisa de datos erróneos y la pone en las coordenadas x e y guardadas. Una zona se busca por su formato de ubicación, y solo se encuentra si la media de sus vértices, o si no el primero, cae dentro de ella."
        )
    },
    check: locations,
};

/// An at-start stack or a deck, with its map and the board that it names, if any.
struct StartStack<'a> {
    component: &'a Component<'a>,
    map: &'a MapPlaces<'a>,
    board: Option<&'a str>,
}

impl StartStack<'_> {
    /// An error, or a warning for an empty stack, since no piece is affected.
    fn severity(&self) -> Severity {
        if self.component.class() == "SetupStack" && self.component.children.is_empty() {
            Severity::Warning
        } else {
            Severity::Error
        }
    }

    fn unknown_board(&self) -> Option<&str> {
        self.board
            .filter(|board| !self.map.boards().any(|known| known == *board))
    }
}

fn start_stacks<'a>(
    context: &'a LintContext,
    map_index: &'a MapIndex,
) -> impl Iterator<Item = StartStack<'a>> {
    let stacks = context
        .own_components()
        .filter(|each| matches!(each.class(), "SetupStack" | "DrawPile"));
    stacks.filter_map(|component| {
        Some(StartStack {
            component,
            map: map_index.map(component.map?.get_or_empty("mapName"))?,
            board: component
                .get("owningBoard")
                .filter(|board| !matches!(*board, "" | "<any>")),
        })
    })
}

fn boards(context: &LintContext, report: &mut Report) {
    let map_index = MapIndex::new(context);
    for start in start_stacks(context, &map_index) {
        let (Some(board), map) = (start.unknown_board(), start.map.name) else {
            continue;
        };
        let message = say!(
            "the map `{map}` has no board `{board}`, so what starts on it is left out of new games",
            "el mapa `{map}` no tiene el tablero `{board}`, así que lo que empieza en él queda fuera de las partidas nuevas"
        );
        let hint = say!(
            "choose one of the map's boards under Belongs to board",
            "elige uno de los tableros del mapa en Belongs to board"
        );
        report.add(
            start.component,
            Problem::new(start.severity(), board, message).suggest(start.map.boards(), hint),
        );
    }
}

fn locations(context: &LintContext, report: &mut Report) {
    let map_index = MapIndex::new(context);
    for start in start_stacks(context, &map_index) {
        let StartStack {
            component,
            map,
            board,
        } = start;
        let location = component.get_or_empty("location");
        if !component.flag_or("useGridLocation", false)
            || location.is_empty()
            || start.unknown_board().is_some()
            || map.has_location(board, location)
            || map.names("Region", board).any(|region| region == location)
        {
            continue;
        }
        let owner = board.unwrap_or(map.name);
        let message = say!(
            "Vassal finds no location `{location}` on `{owner}`, so the stack starts in the wrong place",
            "Vassal no encuentra la ubicación `{location}` en `{owner}`, así que la pila empieza en otro sitio"
        );
        let hint = say!(
            "give the location as moves report it, or place the stack by x and y",
            "escribe la ubicación tal como la nombran los movimientos, o coloca la pila por x e y"
        );
        let known = map.names("Zone", board).chain(map.names("Region", board));
        report.add(
            component,
            Problem::new(start.severity(), location, message).suggest(known, hint),
        );
    }
}

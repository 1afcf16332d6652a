//! At-start stacks and decks that are set up somewhere that does not exist.

use liege_rules::{Severity, say};

use crate::atlas::{Atlas, MapPlaces};
use crate::report::{Fault, Report};
use crate::rule::Rule;
use crate::subject::{Component, Subject};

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

struct Start<'a> {
    component: &'a Component<'a>,
    map: &'a MapPlaces<'a>,
    board: Option<&'a str>,
}

impl Start<'_> {
    /// A stack with nothing in it is never missed.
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

fn starts<'a>(subject: &'a Subject, atlas: &'a Atlas) -> impl Iterator<Item = Start<'a>> {
    let stacks = subject
        .own_components()
        .filter(|each| matches!(each.class(), "SetupStack" | "DrawPile"));
    stacks.filter_map(|component| {
        Some(Start {
            component,
            map: atlas.map(component.map?.get_or_empty("mapName"))?,
            board: component
                .get("owningBoard")
                .filter(|board| !matches!(*board, "" | "<any>")),
        })
    })
}

fn boards(subject: &Subject, report: &mut Report) {
    let atlas = Atlas::new(subject);
    for start in starts(subject, &atlas) {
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
            Fault::new(start.severity(), board, message).suggest(start.map.boards(), hint),
        );
    }
}

fn locations(subject: &Subject, report: &mut Report) {
    let atlas = Atlas::new(subject);
    for start in starts(subject, &atlas) {
        let Start {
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
            Fault::new(start.severity(), location, message).suggest(known, hint),
        );
    }
}

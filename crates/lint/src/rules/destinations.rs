//! Commands that name a map, board, zone, region or location that does not exist.

use liege_rules::{Severity, Text, say};
use liege_vassal::traits::{DataType, Target, Trait, TraitKind, send_to_location as send};

use crate::context::LintContext;
use crate::map_index::{MapIndex, MapPlaces};
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::fields_of;

pub(super) const UNKNOWN: Rule = Rule {
    id: "vassal/unknown-destination",
    explanation: || {
        say!(
            "A Send to Location trait names a map, board, zone, region or grid location that does not exist, so the piece stays put or goes astray. It is a warning when the piece may still arrive, and when a Global Key Command looks for pieces on such a map or zone. Names that an expression gives are not checked.",
            "Un rasgo Send to Location nombra un mapa, tablero, zona, región o casilla que no existe, y la pieza no se mueve o acaba en otro sitio. Es un aviso si la pieza aún puede llegar, y cuando un Global Key Command busca piezas en un mapa o una zona así. No se comprueban los nombres que da una expresión."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    let checker = DestinationChecker {
        context,
        map_index: MapIndex::new(context),
    };
    for item in context.own_traits() {
        let sent = (item.kind() == TraitKind::SendToLocation)
            .then(|| checker.check_send(&item))
            .flatten();
        let searched = fields_of(&item, &[DataType::Target])
            .filter_map(|(_, target)| checker.check_target(&target));
        sent.into_iter()
            .chain(searched)
            .for_each(|problem| report.add(&context.action(item), problem));
    }
    for component in context.own_components() {
        if let Some(problem) = component
            .get("target")
            .and_then(|target| checker.check_target(target))
        {
            report.add(component, problem);
        }
    }
}

struct DestinationChecker<'a> {
    context: &'a LintContext<'a>,
    map_index: MapIndex<'a>,
}

impl DestinationChecker<'_> {
    /// Checks the destination of a Send to Location trait.
    fn check_send(&self, item: &Trait) -> Option<Problem> {
        let name = |field| self.context.constant(&item.get(field));
        let destination = item.get(send::DESTINATION);
        if !matches!(&*destination, "" | "L" | "G" | "Z" | "R") {
            return None;
        }
        let map = name(send::MAP).filter(|map| !map.is_empty());
        let stays = say!("so the piece is not sent", "así que la pieza no se envía");
        if let Some(map) = map
            .as_ref()
            .filter(|map| self.context.module.map(map).is_none())
        {
            // Vassal falls back on the piece's own map, which is right if there is no other.
            let severity = if self.context.module.maps().len() > 1 {
                Severity::Error
            } else {
                Severity::Warning
            };
            let effect = say!(
                "so the piece stays on the map that it is on",
                "así que la pieza se queda en el mapa en que está"
            );
            return Some(self.no_map(severity, map, &effect));
        }
        let maps = self.map_index.candidates(map.as_deref())?;
        let boards = || maps.iter().flat_map(MapPlaces::boards);
        let missing = |what: Text, name: &str, severity, effect: &Text| {
            missing_place(map.as_deref(), &what, name, severity, effect)
        };
        let no_board = |severity, effect| {
            let board = name(send::BOARD).filter(|board| !boards().any(|known| known == board))?;
            Some(
                missing(say!("board", "el tablero"), &board, severity, effect)
                    .suggest(boards(), renamed_hint()),
            )
        };
        let no_area = |class, what, field| {
            let known = || maps.iter().flat_map(|map| map.names(class, None));
            let area = name(field).filter(|area| !known().any(|known| known == area))?;
            Some(missing(what, &area, Severity::Error, &stays).suggest(known(), renamed_hint()))
        };
        let shifted = say!(
            "so x and y count from the corner of the map",
            "así que x e y se miden desde la esquina del mapa"
        );
        match &*destination {
            "Z" => no_area("Zone", say!("zone", "la zona"), send::ZONE),
            "R" => no_area("Region", say!("region", "la región"), send::REGION),
            "G" => no_board(Severity::Error, &stays).or_else(|| {
                let (board, location) = (name(send::BOARD), name(send::GRID_LOCATION)?);
                if maps
                    .iter()
                    .any(|map| map.has_location(board.as_deref(), &location))
                {
                    return None;
                }
                let written = item.get(send::GRID_LOCATION);
                let hint = if written.starts_with('0') && written != location {
                    say!(
                        "Vassal reads `{written}` as a number: write `{{\"{written}\"}}`",
                        "Vassal lee `{written}` como un número: escribe `{{\"{written}\"}}`"
                    )
                } else {
                    say!(
                        "give the location as moves report it",
                        "escribe la ubicación tal como la nombran los movimientos"
                    )
                };
                Some(
                    missing(
                        say!("grid location", "la casilla"),
                        &location,
                        Severity::Error,
                        &stays,
                    )
                    .hint(hint),
                )
            }),
            _ if name(send::BOARD)?.is_empty() => None,
            _ => no_board(Severity::Warning, &shifted),
        }
    }

    /// Checks the map and zone in which a command to other pieces looks for them.
    fn check_target(&self, target: &str) -> Option<Problem> {
        let target = Target::decode(target);
        let place = target
            .place
            .filter(|place| matches!(&**place, "MAP" | "ZONE" | "LOCATION" | "XY"))?;
        let name = |text| self.context.constant(text).filter(|name| !name.is_empty());
        let effect = say!(
            "so the command finds no pieces",
            "así que la orden no encuentra piezas"
        );
        let map = name(&target.map);
        if let Some(map) = map
            .as_ref()
            .filter(|map| self.context.module.map(map).is_none())
        {
            return Some(self.no_map(Severity::Warning, map, &effect));
        }
        let maps = self.map_index.candidates(map.as_deref())?;
        let zones = || maps.iter().flat_map(|map| map.names("Zone", None));
        let zone = name(&target.zone)
            .filter(|zone| place == "ZONE" && !zones().any(|known| known == zone))?;
        Some(
            missing_place(
                map.as_deref(),
                &say!("zone", "la zona"),
                &zone,
                Severity::Warning,
                &effect,
            )
            .suggest(zones(), renamed_hint()),
        )
    }

    fn no_map(&self, severity: Severity, map: &str, effect: &Text) -> Problem {
        let message = say!(
            "there is no map `{map}`, {effect}",
            "no existe el mapa `{map}`, {effect}",
            effect = effect
        );
        let known = self
            .context
            .module
            .maps()
            .iter()
            .map(|map| map.name.as_str());
        Problem::new(severity, map, message).suggest(known, renamed_hint())
    }
}

fn missing_place(
    map: Option<&str>,
    what: &Text,
    name: &str,
    severity: Severity,
    effect: &Text,
) -> Problem {
    let message = match map {
        _ if name.is_empty() => say!(
            "no {what} is given, {effect}",
            "no se indica {what}, {effect}",
            what = what,
            effect = effect
        ),
        Some(map) => say!(
            "the map `{map}` has no {what} `{name}`, {effect}",
            "el mapa `{map}` no tiene {what} `{name}`, {effect}",
            what = what,
            effect = effect,
        ),
        None => say!(
            "no map has a {what} `{name}`, {effect}",
            "ningún mapa tiene {what} `{name}`, {effect}",
            what = what,
            effect = effect,
        ),
    };
    Problem::new(severity, name, message)
}

fn renamed_hint() -> Text {
    say!(
        "if it was renamed, give the new name here too",
        "si cambió de nombre, pon también aquí el nuevo"
    )
}

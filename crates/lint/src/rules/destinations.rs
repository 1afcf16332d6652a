//! Maps, boards, zones, regions and locations that commands aim at, but that do not exist.

use liege_rules::{Severity, Text, say};
use liege_vassal::traits::{DataType, Target, Trait, TraitKind, send_to_location as send};

use crate::atlas::{Atlas, MapPlaces};
use crate::report::{Fault, Report};
use crate::rule::Rule;
use crate::subject::{Action, Subject, fields_of};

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

fn check(subject: &Subject, report: &mut Report) {
    if !subject.is_complete() {
        return;
    }
    let places = Places {
        subject,
        atlas: Atlas::new(subject),
    };
    for item in subject.own_traits() {
        let sent = (item.kind() == TraitKind::SendToLocation)
            .then(|| places.destination(&item))
            .flatten();
        let searched =
            fields_of(&item, &[DataType::Target]).filter_map(|(_, target)| places.search(&target));
        sent.into_iter()
            .chain(searched)
            .for_each(|fault| report.add(&Action(item), fault));
    }
    for component in subject.own_components() {
        if let Some(fault) = component
            .get("target")
            .and_then(|target| places.search(target))
        {
            report.add(component, fault);
        }
    }
}

struct Places<'a> {
    subject: &'a Subject<'a>,
    atlas: Atlas<'a>,
}

impl Places<'_> {
    fn destination(&self, item: &Trait) -> Option<Fault> {
        let name = |field| self.subject.constant(&item.get(field));
        let how = item.get(send::DESTINATION);
        if !matches!(&*how, "" | "L" | "G" | "Z" | "R") {
            return None;
        }
        let map = name(send::MAP).filter(|map| !map.is_empty());
        let stays = say!("so the piece is not sent", "así que la pieza no se envía");
        if let Some(map) = map
            .as_ref()
            .filter(|map| self.subject.whole.map(map).is_none())
        {
            // Vassal falls back on the piece's own map, which is right if there is no other.
            let severity = if self.subject.whole.maps().len() > 1 {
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
        let maps = self.atlas.candidates(map.as_deref())?;
        let boards = || maps.iter().flat_map(MapPlaces::boards);
        let lacks = |what: Text, name: &str, severity, effect: &Text| {
            lacking(map.as_deref(), &what, name, severity, effect)
        };
        let no_board = |severity, effect| {
            let board = name(send::BOARD).filter(|board| !boards().any(|known| known == board))?;
            Some(
                lacks(say!("board", "el tablero"), &board, severity, effect)
                    .suggest(boards(), choose_again()),
            )
        };
        let no_area = |class, what, field| {
            let known = || maps.iter().flat_map(|map| map.names(class, None));
            let area = name(field).filter(|area| !known().any(|known| known == area))?;
            Some(lacks(what, &area, Severity::Error, &stays).suggest(known(), choose_again()))
        };
        let shifted = say!(
            "so x and y count from the corner of the map",
            "así que x e y se miden desde la esquina del mapa"
        );
        match &*how {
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
                    lacks(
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

    /// Checks where a command to other pieces looks for them.
    fn search(&self, target: &str) -> Option<Fault> {
        let target = Target::decode(target);
        let place = target
            .place
            .filter(|place| matches!(&**place, "MAP" | "ZONE" | "LOCATION" | "XY"))?;
        let name = |text| self.subject.constant(text).filter(|name| !name.is_empty());
        let effect = say!(
            "so the command finds no pieces",
            "así que la orden no encuentra piezas"
        );
        let map = name(&target.map);
        if let Some(map) = map
            .as_ref()
            .filter(|map| self.subject.whole.map(map).is_none())
        {
            return Some(self.no_map(Severity::Warning, map, &effect));
        }
        let maps = self.atlas.candidates(map.as_deref())?;
        let zones = || maps.iter().flat_map(|map| map.names("Zone", None));
        let zone = name(&target.zone)
            .filter(|zone| place == "ZONE" && !zones().any(|known| known == zone))?;
        Some(
            lacking(
                map.as_deref(),
                &say!("zone", "la zona"),
                &zone,
                Severity::Warning,
                &effect,
            )
            .suggest(zones(), choose_again()),
        )
    }

    fn no_map(&self, severity: Severity, map: &str, effect: &Text) -> Fault {
        let message = say!(
            "there is no map `{map}`, {effect}",
            "no existe el mapa `{map}`, {effect}",
            effect = effect
        );
        let known = self
            .subject
            .whole
            .maps()
            .iter()
            .map(|map| map.name.as_str());
        Fault::new(severity, map, message).suggest(known, choose_again())
    }
}

fn lacking(map: Option<&str>, what: &Text, name: &str, severity: Severity, effect: &Text) -> Fault {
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
    Fault::new(severity, name, message)
}

fn choose_again() -> Text {
    say!(
        "if it was renamed, give the new name here too",
        "si cambió de nombre, pon también aquí el nuevo"
    )
}

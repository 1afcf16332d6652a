//! The rule `corlud/misplaced-piece`: Every piece is in a county, on the battlefield or among the
//! fallen.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, Place, RawPiece};
use crate::corlud::wording::{one_of, quoted};

pub const RULE: Rule = Rule::new("corlud/misplaced-piece", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Every piece is in a county, on the battlefield or among the fallen.",
            "Cada ficha está en un condado, en el campo de batalla o entre los caídos."
        ),
        say!(
            "A unit dropped in the sea gets a warning, and still counts as in play. A map or place that the module does not have is an error, \
             and so is a county's marker outside its county.\n\n\
             Example: A unit is dropped just off the coast of Hrafnes.",
            "Una unidad que cae en el mar recibe un aviso, y sigue contando como en juego. Un mapa o lugar que el módulo no tiene es un error, \
             igual que el marcador de un condado fuera de su condado.\n\n\
             Ejemplo: Una unidad se suelta junto a la costa de Hrafnes, en el mar."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings = campaign
        .raw_pieces
        .iter()
        .filter_map(|raw| Some(raw.blame(misplaced(campaign, raw)?)));
    findings.collect()
}

fn misplaced(campaign: &Campaign<'_>, raw: &RawPiece<'_>) -> Option<Finding> {
    let found = || quoted(raw.piece.location.as_deref().unwrap_or_default());
    let anywhere = || {
        say!(
            "a county, a hex of the battlefield or the box of the fallen",
            "un condado, un hexágono del campo de batalla o la casilla de los caídos"
        )
    };
    let finding = match &raw.place {
        Place::UnknownMap(map) => {
            let message = say!(
                "{piece}: the module has no map {map}",
                "{piece}: el módulo no tiene ningún mapa {map}",
                piece = raw.title(),
                map = quoted(map)
            );
            RULE.error(message).expected_found(
                one_of(
                    campaign
                        .catalog
                        .data
                        .maps
                        .values()
                        .filter(|map| map.private_to.is_empty())
                        .map(|map| &map.name),
                ),
                quoted(map),
            )
        }
        Place::Unknown(place) => {
            let message = say!(
                "{piece}: its map has no place {place}",
                "{piece}: su mapa no tiene ningún lugar {place}",
                piece = raw.title(),
                place = quoted(place)
            );
            RULE.error(message).expected_found(anywhere(), found())
        }
        place if raw.is("county") => {
            let own = campaign.catalog.counties.get(raw.piece.property("id")?)?;
            if *place == Place::County(own.clone()) {
                return None;
            }
            let message = say!(
                "the marker of {county} is outside its county",
                "el marcador de {county} está fuera de su condado",
                county = own.name
            );
            RULE.error(message)
                .expected_found(own.name.clone(), found())
        }
        Place::Nowhere | Place::Box(_) if !raw.is("treasury") => RULE
            .warning(say!(
                "{piece}: it is in no county",
                "{piece}: no está en ningún condado",
                piece = raw.title()
            ))
            .expected_found(anywhere(), found())
            .hint(say!(
                "drag it inside a county's border",
                "arrastra la ficha dentro de las fronteras de un condado"
            )),
        _ => return None,
    };
    Some(finding)
}

//! The rule `corlud/home-county`: Each player has one home county, of their own culture.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, County};
use crate::corlud::catalog::{Catalog, Culture, Ref, Side, TypedRow};
use crate::corlud::wording::{all_of, number};

pub const RULE: Rule = Rule::new("corlud/home-county", page)
    .data(on_map)
    .state(in_play);

fn page() -> [Text; 2] {
    [
        say!(
            "Each player has one home county, of their own culture.",
            "Cada jugador tiene un condado inicial, de su propia cultura."
        ),
        say!(
            "The mark stays when the county is conquered, so a player may hold their own home and another's. Two homes of one side are an error. \
             A side with counties and no home gets a warning, as does a home of another culture, which only repopulation explains. \
             In the source, a suggested home must be of the culture that it is suggested for.\n\n\
             Example: Both Valmarca and Aldemar are marked as Red's home.",
            "La marca se queda aunque conquisten el condado, así que un jugador puede tener el suyo y el de otro. Dos condados iniciales de un bando son un error. \
             Un bando con condados y sin condado inicial recibe un aviso, igual que un condado inicial de otra cultura, que solo se explica por repoblación. \
             En los datos, un inicio sugerido debe ser de la cultura para la que se sugiere.\n\n\
             Ejemplo: Tanto Valmarca como Aldemar están marcados como condado natal de Rojo."
        ),
    ]
}

fn on_map(catalog: &Catalog<'_>) -> Vec<Finding> {
    let findings = catalog.counties.iter().filter_map(|county| {
        let wanted = county
            .home_of
            .as_ref()
            .filter(|&wanted| *wanted != county.culture)?;
        let message = say!(
            "{county} is the suggested home of {wanted}, but its people are {culture}",
            "{county} es el inicio sugerido para {wanted}, pero sus habitantes son {culture}",
            county = county.name,
            wanted = wanted.name,
            culture = county.culture.name,
        );
        let finding = RULE
            .error(message)
            .expected_found(wanted.name.clone(), county.culture.name.clone());
        let hint = say!(
            "a player starts in a county of their own culture",
            "un jugador empieza en un condado de su propia cultura"
        );
        Some(
            finding
                .hint(hint)
                .cell(catalog.counties.table, Some(&county.id), Some("home_of")),
        )
    });
    findings.collect()
}

fn in_play(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings =
        campaign
            .catalog
            .sides
            .iter()
            .filter_map(|side| match campaign.homes(side).as_slice() {
                homes if !side.playable => homes.first().map(|home| neutral(home, side)),
                [] => homeless(campaign, side),
                [home] => foreign(home, side, campaign.culture_of(side)?),
                homes => Some(several(homes, side)),
            });
    findings.collect()
}

fn neutral(home: &County<'_>, side: &Ref<Side>) -> Finding {
    let message = say!(
        "{county} is marked as a home county, but of no player",
        "{county} está marcado como condado inicial, pero de ningún jugador",
        county = home.area.name
    );
    home.token.blame(RULE.warning(message).expected_found(
        say!("a player's side", "el bando de un jugador"),
        side.name.clone(),
    ))
}

fn homeless(campaign: &Campaign<'_>, side: &Ref<Side>) -> Option<Finding> {
    let held = campaign
        .counties
        .iter()
        .find(|county| county.token.owner == *side)?;
    let message = say!(
        "{side} holds {county}, but has no home county",
        "{side} tiene {county}, pero ningún condado inicial",
        side = side.name,
        county = held.area.name
    );
    let hint = say!(
        "mark it from the menu of the county's marker",
        "márcalo desde el menú del marcador del condado"
    );
    campaign.counties.is_complete().then(|| {
        held.token.blame(
            RULE.warning(message)
                .expected_found(number(1), number(0))
                .hint(hint),
        )
    })
}

fn foreign(home: &County<'_>, side: &Ref<Side>, culture: &TypedRow<Culture>) -> Option<Finding> {
    let message = say!(
        "{side} plays {culture}, but the people of its home county, {county}, are {people}",
        "{side} juega con {culture}, pero los habitantes de su condado inicial, {county}, son {people}",
        side = side.name,
        culture = culture.name,
        county = home.area.name,
        people = home.culture.name,
    );
    (*home.culture != *culture).then(|| {
        home.token.blame(
            RULE.warning(message)
                .expected_found(culture.name.clone(), home.culture.name.clone()),
        )
    })
}

fn several(homes: &[&County<'_>], side: &Ref<Side>) -> Finding {
    let count = homes.len();
    let message = say!(
        "{side} has {count} home counties: {counties}",
        "{side} tiene {count} condados iniciales: {counties}",
        side = side.name,
        counties = all_of(homes.iter().map(|home| &home.area.name)),
    );
    RULE.error(message)
        .expected_found(number(1), number(count))
        .pieces(homes.iter().map(|home| home.token.id()))
}

//! The rule `corlud/garrison`: A player has one garrison: a local veteran that stays at home and gains
//! no experience.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, County, Place, Unit};
use crate::corlud::catalog::{Ref, Side};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::{all_of, number, quoted};

pub const RULE: Rule = Rule::new("corlud/garrison", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A player has one garrison: a local veteran that stays at home and gains no experience.",
            "Un jugador tiene una guarnición: una unidad veterana local que no sale de casa ni gana experiencia."
        ),
        say!(
            "It is of a type that the home county recruits, and leaves it only for the battlefield. It cannot remain once the county is lost. \
             An eliminated garrison waits among the fallen until winter ends; a home county with no garrison even there gets a warning.\n\n\
             Example: Valmarca's garrison marches into Aldemar.",
            "Es de un tipo que se recluta en el condado inicial, y solo lo deja para ir al campo de batalla. No puede seguir allí si se pierde el condado. \
             Una guarnición eliminada espera entre los caídos hasta que acaba el invierno; si no está ni siquiera allí, se da un aviso.\n\n\
             Ejemplo: La guarnición de Valmarca marcha a Aldemar."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for side in campaign.catalog.sides.iter() {
        let is_garrison = |unit: &&Unit<'_>| unit.is_garrison && unit.token.owner == *side;
        let garrisons: Vec<_> = campaign.units.iter().filter(is_garrison).collect();
        let homes = campaign.homes(side);
        if garrisons.len() > 1 {
            findings.push(several(&garrisons, side));
            continue;
        }
        findings.extend(
            garrisons
                .first()
                .and_then(|unit| experience(campaign, unit)),
        );
        match (garrisons.as_slice(), homes.as_slice()) {
            ([unit], []) if campaign.counties.is_complete() => findings.push(homeless(unit)),
            ([unit], [home]) => findings.extend(
                [post(unit, home), troop_type(unit, home)]
                    .into_iter()
                    .flatten(),
            ),
            ([], [home])
                if side.playable
                    && home.token.owner == *side
                    && campaign.units.is_complete()
                    && !campaign
                        .treasuries
                        .iter()
                        .any(|it| it.token.owner == *side && it.is_exiled)
                    && !campaign.units.fallen().any(|unit| is_garrison(&unit)) =>
            {
                findings.push(absent(home));
            }
            _ => {}
        }
    }
    findings
}

fn several(garrisons: &[&Unit<'_>], side: &Ref<Side>) -> Finding {
    let count = garrisons.len();
    let titles: Vec<_> = garrisons.iter().map(|unit| unit.token.title()).collect();
    RULE.error(say!(
        "{side} has {count} garrisons: {units}",
        "{side} tiene {count} guarniciones: {units}",
        side = side.name,
        units = all_of(&titles)
    ))
    .expected_found(number(1), number(count))
    .pieces(garrisons.iter().map(|unit| unit.token.id()))
}

fn absent(home: &County<'_>) -> Finding {
    let message = say!(
        "{county}, the home county of {side}, has no garrison",
        "{county}, el condado inicial de {side}, no tiene guarnición",
        county = home.area.name,
        side = home.token.owner.name
    );
    let hint = say!(
        "if it was eliminated, keep it among the fallen until winter ends",
        "si fue eliminada, déjala entre los caídos hasta que acabe el invierno"
    );
    home.token.blame(
        RULE.warning(message)
            .expected_found(number(1), number(0))
            .hint(hint),
    )
}

fn homeless(unit: &Unit<'_>) -> Finding {
    let message = say!(
        "{unit}: it is a garrison, but its side has no home county",
        "{unit}: es una guarnición, pero su bando no tiene condado inicial",
        unit = unit.token.title()
    );
    unit.token.blame(RULE.error(message).expected_found(
        say!("a home county", "un condado inicial"),
        say!("none", "ninguno"),
    ))
}

fn post(unit: &Unit<'_>, home: &County<'_>) -> Option<Finding> {
    let (title, county) = (unit.token.title(), &home.area.name);
    let finding = if home.token.owner != unit.token.owner {
        let holder = &home.token.owner.name;
        RULE.error(say!(
            "{unit}: the garrison is still in play, but {holder} holds {county}",
            "{unit}: la guarnición sigue en juego, pero {county} es de {holder}",
            unit = title,
            holder = holder,
            county = county
        ))
        .expected_found(unit.token.owner.name.clone(), holder.clone())
        .hint(say!(
            "eliminate it; it returns the turn after the county is retaken",
            "elimínala; vuelve el turno siguiente a la reconquista"
        ))
    } else if unit.token.is_in_battle() || unit.token.place == Place::County(home.area.clone()) {
        return None;
    } else {
        let found = match &unit.token.place {
            Place::County(county) => county.name.clone(),
            _ => quoted(unit.token.piece.location.as_deref().unwrap_or_default()),
        };
        RULE.error(say!(
            "{unit}: the garrison cannot leave {county}",
            "{unit}: la guarnición no puede salir de {county}",
            unit = title,
            county = county
        ))
        .expected_found(county.clone(), found)
    };
    Some(unit.token.blame(finding))
}

fn troop_type(unit: &Unit<'_>, home: &County<'_>) -> Option<Finding> {
    let (expected, found) = if unit.culture != home.culture {
        (home.culture.name.clone(), unit.culture.name.clone())
    } else if unit.breed.min_density.rank > home.density.rank {
        (
            say!(
                "a population of at least {least}",
                "una población al menos {least}",
                least = unit.breed.min_density.name
            ),
            home.density.name.clone(),
        )
    } else {
        return None;
    };
    let message = say!(
        "{unit}: the garrison must be of a type that {county} recruits",
        "{unit}: la guarnición debe ser de un tipo que se reclute en {county}",
        unit = unit.token.title(),
        county = home.area.name,
    );
    Some(
        unit.token
            .blame(RULE.error(message).expected_found(expected, found)),
    )
}

fn experience(campaign: &Campaign<'_>, unit: &Unit<'_>) -> Option<Finding> {
    let catalog = campaign.catalog;
    let fixed = catalog
        .garrison_xp()
        .filter(|fixed| fixed.value != unit.xp)?;
    let (expected, found) = (fixed.value, unit.xp);
    let message = say!(
        "{unit}: the garrison always has {expected} XP, not {found}",
        "{unit}: la guarnición tiene siempre {expected} PE, no {found}",
        unit = unit.token.title()
    );
    let finding = RULE
        .error(message)
        .by_values([fixed])
        .expected_found(number(expected), number(found));
    // The rulebook says only that it is a veteran.
    let is_veteran = catalog.levels.reached_with(found) == catalog.levels.reached_with(expected);
    Some(unit.token.blame(if is_veteran {
        finding.by_interpretation(Interpretation::LeastExperience)
    } else {
        finding
    }))
}

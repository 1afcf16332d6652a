//! Rules about where units may stand.

use indexmap::IndexMap;
use liege_rules::{Finding, GameData, State, say};

use super::UNIT;
use crate::checklist::{Check, Counter, Rule};
use crate::row_ref::RowRef;

fn terrain(unit: Counter<'_>) -> Option<RowRef<'_>> {
    let (map, place) = unit.place()?;
    RowRef::of(
        unit.data,
        "terrain",
        unit.data.maps.get(map)?.terrain(place)?,
    )
}

pub const FORTS: Rule = Rule {
    id: "poniente/overfull-fort",
    page: || {
        [
            say!(
                "A fortification holds only so many units.",
                "Una fortificación admite un número limitado de unidades."
            ),
            say!(
                "Every unit in its hex is inside it, whoever's it is. Several fortifications in one hex add their room.\n\n\
             Example: Two units stand in the hex of a tower, which holds one.",
                "Toda unidad de su hexágono está dentro, sea de quien sea. Varias fortificaciones en un hexágono suman su capacidad.\n\n\
             Ejemplo: Hay dos unidades en el hexágono de una torre, que admite una."
            ),
        ]
    },
    checks: &[Check::State(overfull)],
};

fn overfull(data: &GameData, state: &State) -> Vec<Finding> {
    let mut sites = IndexMap::new();
    for fort in Counter::all(data, state, "fort").filter(|it| terrain(*it).is_some()) {
        let (_, room) = sites.entry(fort.place()).or_insert((fort, 0));
        *room += usize::try_from(fort.number("capacity")).unwrap_or_default();
    }
    let findings = sites.into_iter().filter_map(|(place, (fort, room))| {
        let inside =
            Vec::from_iter(Counter::all(data, state, UNIT).filter(|it| it.place() == place));
        let count = inside.len();
        let message = say!(
            "{fort} has {count} units in it, and room for {room}",
            "{fort} tiene dentro {count} unidades, y su capacidad es {room}",
            fort = fort.name(),
        );
        let finding = (count > room).then(|| FORTS.error(message))?;
        Some(
            inside
                .iter()
                .fold(finding, |finding, unit| unit.blame("", finding)),
        )
    });
    findings.collect()
}

pub const TERRAIN: Rule = Rule {
    id: "poniente/barred-terrain",
    page: || {
        [
            say!(
                "Cavalry and siege engines keep out of the ground that is closed to them.",
                "La caballería y las armas de asedio no entran en el terreno que se les niega."
            ),
            say!(
                "Cities are closed to cavalry, and mountains to both. A road through the hex lets cavalry into mountains.\n\n\
             Example: Catapults follow the road into the mountains.",
                "Las ciudades niegan la caballería, y las montañas, ambas. Un camino por el hexágono abre las montañas a la caballería.\n\n\
             Ejemplo: Unas catapultas siguen el camino hasta las montañas."
            ),
        ]
    },
    checks: &[Check::Each(UNIT, |unit| Vec::from_iter(barred(unit)))],
};

fn barred(unit: Counter<'_>) -> Option<Finding> {
    let (ground, troop) = (terrain(unit)?, unit.one_of("troop", "troops")?);
    let (map, place) = unit.place()?;
    let map = unit.data.maps.get(map)?;
    let has_road = map
        .neighbours(place)
        .iter()
        .any(|next| map.has_way(liege_rules::ROAD, place, next));
    if !ground.lists("bars", troop.id) || has_road && ground.lists("road_admits", troop.id) {
        return None;
    }
    let message = say!(
        "{unit}: {troop} cannot be in {ground}, at {place}",
        "{unit}: {ground}, en {place}, no admite {troop}",
        unit = unit.name(),
        troop = troop.name(),
        ground = ground.name(),
    );
    Some(unit.blame("troop", TERRAIN.error(message)))
}

pub const HIDING: Rule = Rule {
    id: "poniente/hidden-in-the-open",
    page: || {
        [
            say!(
                "A unit hides only in cover.",
                "Una unidad solo se oculta con cobertura."
            ),
            say!(
                "Woods, towns, walls and ruins give it. This is judged only for units that `--side` or `--reveal` lets you see.\n\n\
             Example: A unit is hidden on grassland.",
                "La dan los bosques, los pueblos, las murallas y las ruinas. Solo se juzga en las unidades que `--side` o `--reveal` te dejan ver.\n\n\
             Ejemplo: Una unidad está oculta en una pradera."
            ),
        ]
    },
    checks: &[Check::Each(UNIT, |unit| {
        let open = terrain(unit).filter(|ground| unit.is_hidden() && ground.number("cover") == 0);
        Vec::from_iter(open.map(|ground| {
            let message = say!(
                "{unit}: hidden in {ground}, which gives no cover",
                "{unit}: se oculta en {ground}, que no da cobertura",
                unit = unit.name(),
                ground = ground.name(),
            );
            unit.blame("", HIDING.error(message))
        }))
    })],
};

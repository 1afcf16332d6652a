//! The rule `corlud/barred-equipment`: A unit buys equipment in a county of its side that has the right
//! building.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::law::Equipment;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/barred-equipment", page)
    .deed(check)
    .watches(&["unit.equipment"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit buys equipment in a county of its side that has the right building.",
            "Una unidad compra equipo en un condado de su bando que tenga la construcción adecuada."
        ),
        say!(
            "Armour needs a smithy, weapons an armoury, and horses stables and a cavalry unit. Equipment adds to \
             upkeep, and is lost only by re-forming.\n\n\
             Example: Giving armour to a unit in a county with no smithy is an error.",
            "Las armaduras necesitan una herrería; las armas, una armería; y los caballos, establos y una unidad de \
             caballería. El equipo aumenta el mantenimiento, y solo se pierde al reorganizar la unidad.\n\n\
             Ejemplo: Dar armaduras a una unidad en un condado sin herrería es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "equipment stays with a unit until it is re-formed",
        "el equipo sigue con la unidad hasta que se reorganiza"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Equip { unit, item } = deed else {
        return None;
    };
    let unit = scene.realm.units.get(unit)?;
    let county = scene.realm.county_of(&unit.token)?;
    let reason = if county.owner != unit.owner {
        say!(
            "{county} is not its side's",
            "{county} no es de su bando",
            county = county.id.name
        )
    } else if !county.has(&item.needs.id) {
        say!(
            "{county} lacks the building: {work}",
            "a {county} le falta la construcción: {work}",
            county = county.id.name,
            work = item.needs.name
        )
    } else if item.id == Equipment::HORSES && !scene.law.is_mounted(unit) {
        say!("it is not cavalry", "no es caballería")
    } else {
        return None;
    };
    let message = say!(
        "{unit} is equipped ({item}), but {reason}",
        "{unit} recibe equipo ({item}), pero {reason}",
        unit = unit.token.title(&unit.owner),
        item = item.name,
        reason = reason
    );
    Some(RULE.against(&unit.token, &unit.owner, message))
}

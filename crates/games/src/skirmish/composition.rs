//! Rules about the weapons that troops carry, and the elements that make up a unit.

use liege_rules::{Finding, GameData, RulePage, State, say};

use super::army;
use crate::row_ref::RowRef;

const WRONG_WEAPON: &str = "skirmish/wrong-weapon";
const MIXED_UNIT: &str = "skirmish/mixed-unit";

pub fn pages() -> [RulePage; 2] {
    [
        RulePage {
            id: WRONG_WEAPON,
            summary: say!(
                "Troops have a weapon that their arm can use.",
                "Las tropas llevan un arma que su cuerpo puede usar."
            ),
            explanation: say!(
                "Each weapon lists the arms that use it. The lists are provisional.\n\n\
                 Example: A row of infantry in troops.csv has the mounted lance.",
                "Cada arma dice qué cuerpos la usan. Las listas son provisionales.\n\n\
                 Ejemplo: Una fila de infantería de troops.csv tiene la lanza montada."
            ),
        },
        RulePage {
            id: MIXED_UNIT,
            summary: say!(
                "A unit's elements are the same troops, in the same order, and flee together.",
                "Los elementos de una unidad son las mismas tropas, van en el mismo orden y huyen juntos."
            ),
            explanation: say!(
                "A unit is all the elements of one side that have the same number. Its rolls use the values of any of them.\n\n\
                 Example: An element of knights is given the number of a unit of spearmen.",
                "Una unidad son todos los elementos de un bando con el mismo número. Sus tiradas usan las cifras de cualquiera.\n\n\
                 Ejemplo: Un elemento de caballeros recibe el número de una unidad de lanceros."
            ),
        },
    ]
}

pub fn wrong_weapons(data: &GameData) -> Vec<Finding> {
    let ids = data
        .tables
        .get("element")
        .into_iter()
        .flat_map(|table| table.rows.keys());
    let findings = ids.filter_map(|id| {
        let troops = RowRef::of(data, "element", id)?;
        let (arm, weapon) = (troops.one_of("arm")?, troops.one_of("weapon")?);
        let message = say!(
            "{troops} have {weapon}, which {arm} cannot use",
            "{troops} lleva {weapon}, que no es un arma de {arm}",
            troops = troops.name(),
            weapon = weapon.name(),
            arm = arm.name()
        );
        let hint = say!(
            "choose another weapon, or add to this one's `arms`",
            "elige otra arma, o amplía los `arms` de esta"
        );
        let finding = Finding::error(WRONG_WEAPON, message).hint(hint);
        (!weapon.lists("arms", arm.id)).then(|| finding.cell("element", Some(id), Some("weapon")))
    });
    findings.collect()
}

pub fn mixed_units(data: &GameData, state: &State) -> Vec<Finding> {
    let shared = [
        ("id", say!("are different troops", "son tropas distintas")),
        (
            "order",
            say!(
                "are not all in the same order",
                "no van todos en el mismo orden"
            ),
        ),
        ("fleeing", say!("are not all fleeing", "no huyen todos")),
    ];
    let units = army::units(data, &state.pieces).into_values();
    let findings = units.filter_map(|unit| {
        let (_, fault) = shared.iter().find(|(field, _)| {
            (unit.elements.windows(2))
                .any(|pair| pair[0].property(field) != pair[1].property(field))
        })?;
        let message = say!(
            "the elements of {unit} {fault}",
            "los elementos de {unit} {fault}",
            unit = unit.name,
            fault = fault
        );
        let hint = say!(
            "make them alike, or give each unit a number of its own",
            "iguálalos, o da a cada unidad su propio número"
        );
        Some(unit.blame(Finding::error(MIXED_UNIT, message).hint(hint)))
    });
    findings.collect()
}

//! The rule `corlud/unearned-recovery`: Casualties come from battle, and go only by a winter's rest,
//! reinforcements, re-forming or a spell.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/unearned-recovery", page)
    .deed(check)
    .watches(&["unit.casualties"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "Casualties come from battle, and go only by a winter's rest, reinforcements, re-forming or a spell.",
            "Las bajas vienen de una batalla, y solo se van con el descanso invernal, refuerzos, reorganización o un \
             hechizo."
        ),
        say!(
            "A unit rests if it does not move in winter and is not in an ally's county. The garrison recovers every \
             turn. A unit with over 90% casualties can only be re-formed, and no other can be.\n\n\
             Example: Clearing a unit's casualties by hand in summer is an error.",
            "Una unidad descansa si no se mueve en invierno y no está en un condado aliado. La guarnición se recupera \
             cada turno. Una unidad con más del 90% de bajas solo se puede reorganizar, y las demás no pueden.\n\n\
             Ejemplo: Borrar a mano las bajas de una unidad en verano es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "reinforce the unit from its menu, or let it rest in winter",
        "refuerza la unidad desde su menú, o déjala descansar en invierno"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let (Deed::Reinforce { unit } | Deed::Reform { unit }) = deed else {
        return None;
    };
    let unit = scene.realm.units.get(unit)?;
    let (title, casualties) = (unit.token.title(&unit.owner), unit.casualties);
    let message = match (deed, scene.law.is_shattered(unit)) {
        (Deed::Reinforce { .. }, true) => say!(
            "{unit} is reinforced, but with {casualties}% casualties it can only be re-formed",
            "{unit} recibe refuerzos, pero con un {casualties}% de bajas solo se puede reorganizar",
            unit = title
        ),
        (Deed::Reform { .. }, false) => say!(
            "{unit} is re-formed, but with {casualties}% casualties it is not shattered",
            "{unit} se reorganiza, pero con un {casualties}% de bajas no está deshecha",
            unit = title
        ),
        _ => return None,
    };
    Some(RULE.against(&unit.token, &unit.owner, message))
}

//! The rule `corlud/wrong-morale`: A unit's morale changes only as a season closes.

use liege_rules::{Text, say};

use super::Rule;

pub const RULE: Rule = Rule::new("corlud/wrong-morale", page).watches(&["unit.morale"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit's morale changes only as a season closes.",
            "La moral de una unidad solo cambia al cerrar la estación."
        ),
        say!(
            "It loses 1 while its county of origin is not its side's, and 2 while it is cut off from home. Otherwise \
             it regains 2, up to its normal value. At 0 it deserts. Temples, allies and leaders count in battle, and \
             are not written on the piece.\n\n\
             Example: A unit with morale 6 that is both cut off and has lost its origin has 3 the next turn.",
            "Pierde 1 mientras su condado de origen no sea de su bando, y 2 mientras esté aislada del condado \
             inicial. Si no, recupera 2, hasta su valor normal. Con 0 deserta. Los templos, aliados y líderes cuentan \
             en batalla, y no se anotan en la pieza.\n\n\
             Ejemplo: Una unidad con moral 6 que está aislada y ha perdido su origen tiene 3 el turno siguiente."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "morale falls and recovers by itself as the season closes",
        "la moral baja y se recupera sola al cerrar la estación"
    )
}

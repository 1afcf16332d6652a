//! The rule `corlud/lost-home`: A player has two turns to retake a lost home county, and no other can
//! replace it.

use liege_rules::{Text, say};

use super::Rule;

pub const RULE: Rule =
    Rule::new("corlud/lost-home", page).watches(&["county.home", "treasury.exile"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A player has two turns to retake a lost home county, and no other can replace it.",
            "Un jugador tiene dos turnos para recuperar su condado inicial, y ningún otro puede sustituirlo."
        ),
        say!(
            "Its fall costs half the treasury, which goes to the conqueror, and isolates every unit. A player who \
             does not retake it in time is out.\n\n\
             Example: Setting the count of seasons in exile back from 2 to 1 is an error.",
            "Su caída cuesta la mitad de la tesorería, que pasa al conquistador, y aísla a todas las unidades. Quien \
             no lo recupera a tiempo queda eliminado.\n\n\
             Ejemplo: Devolver de 2 a 1 la cuenta de estaciones en el exilio es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "a home is fixed at the set-up, and the count of exile ends only when it is retaken",
        "el condado inicial se fija en la preparación, y la cuenta del exilio solo acaba al recuperarlo"
    )
}

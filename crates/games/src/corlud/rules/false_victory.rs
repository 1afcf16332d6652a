//! The rule `corlud/false-victory`: A player wins by holding every county, or by surviving 10 turns
//! once elected.

use liege_rules::{Text, say};

use super::Rule;

pub const RULE: Rule =
    Rule::new("corlud/false-victory", page).watches(&["treasury.standing"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A player wins by holding every county, or by surviving 10 turns once elected.",
            "Un jugador gana si domina todos los condados, o si sobrevive 10 turnos tras ser elegido."
        ),
        say!(
            "So does the last one left, once every other is out. A player is out only for not retaking their home \
             county in time.\n\n\
             Example: Marking a side as Emperor, or a rival as Out, by hand is an error.",
            "También gana el último que queda cuando los demás han sido eliminados. Un jugador solo queda eliminado \
             por no recuperar a tiempo su condado inicial.\n\n\
             Ejemplo: Marcar a mano a un bando como Emperador, o a un rival como Eliminado, es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "the close of each season decides who is out and who has won",
        "el cierre de cada estación decide quién queda eliminado y quién gana"
    )
}

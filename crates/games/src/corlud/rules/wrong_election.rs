//! The rule `corlud/wrong-election`: Only the Council elects an emperor, and only a diplomat changes a
//! vote.

use liege_rules::{Text, say};

use super::Rule;

pub const RULE: Rule =
    Rule::new("corlud/wrong-election", page).watches(&["county.pledge", "treasury.reign"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "Only the Council elects an emperor, and only a diplomat changes a vote.",
            "Solo el Concilio elige emperador, y solo un diplomático cambia un voto."
        ),
        say!(
            "A county votes for whoever has bribed it, or else for its owner or ally. The player with more than half \
             of all counties must then survive 10 turns. When the Council meets and how it votes are provisional.\n\n\
             Example: Pledging a county's vote by hand, or shortening the reign, is an error.",
            "Un condado vota a quien lo haya sobornado o, si no, a su dueño o aliado. El jugador con más de la mitad \
             de todos los condados debe sobrevivir después 10 turnos. Cuándo se reúne el Concilio y cómo vota es \
             provisional.\n\n\
             Ejemplo: Comprometer a mano el voto de un condado, o acortar el reinado, es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "bribes and assassinations change votes, and the Council counts them by itself",
        "los sobornos y asesinatos cambian los votos, y el Concilio los cuenta solo"
    )
}

//! The rule `corlud/unearned-experience`: Experience changes only for a cause that the rules give.

use liege_rules::{Text, say};

use super::Rule;

pub const RULE: Rule = Rule::new("corlud/unearned-experience", page).watches(
    &["unit.xp", "wizard.xp", "explorer.skills", "diplomat.skills"],
    hint,
);

fn page() -> [Text; 2] {
    [
        say!(
            "Experience changes only for a cause that the rules give.",
            "La experiencia solo cambia por las causas que dan las reglas."
        ),
        say!(
            "A unit gains it in battle, and loses 1 XP for each 10% of casualties, or part, that it recovers in \
             winter. A wizard gains it by casting. An agent gains 1 XP in a skill with a total of 91 to 175, and 2 \
             above that.\n\n\
             Example: A unit with 17 XP and 31% casualties that rests in winter is left with 13.",
            "Una unidad la gana en batalla, y pierde 1 PE por cada 10% de bajas, o fracción, que recupera en \
             invierno. Un hechicero la gana lanzando hechizos. Un agente gana 1 PE en una habilidad con un total de \
             91 a 175, y 2 por encima.\n\n\
             Ejemplo: Una unidad con 17 PE y un 31% de bajas que descansa en invierno se queda con 13."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "battles, rolls and the winter's rest change experience by themselves",
        "las batallas, las tiradas y el descanso invernal cambian solos la experiencia"
    )
}

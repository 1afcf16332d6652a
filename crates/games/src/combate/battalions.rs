//! Rules about a battalion's calculated values and its formation.

use liege_rules::{Finding, say};

use super::BATTALION;
use crate::checklist::{Check, Counter, Rule, constant, divide};

pub const CALCULATED_VALUES: Rule = Rule {
    id: "combate-avanzado/wrong-figure",
    page: || {
        [
            say!(
                "A battalion's values follow from its soldiers.",
                "Las cifras de un batallón salen de sus soldados."
            ),
            say!(
                "Dexterity is the mean of its best and worst. Morale is that mean of Will, plus half its leader's, plus what it has won or lost in play. \
             Vitality is a tenth of all its Constitution. Attack is skill plus weapon, and Defence skill plus armour. The damage multiplier is \
             a hundredth of its soldiers, and at least 1. Fractions round down.\n\n\
             Example: A battalion is down to 290 soldiers, and still multiplies damage by 4.",
                "La Destreza es la media entre su mejor y su peor valor. La Moral es esa media de Voluntad, más la mitad de la de su líder, más lo ganado o \
             perdido en la partida. La Vitalidad es un décimo de toda su Constitución. El Ataque es habilidad más arma, y la Defensa, habilidad más armadura. \
             El multiplicador de daño es la centésima parte de sus soldados, y como mínimo 1. Las fracciones se redondean hacia abajo.\n\n\
             Ejemplo: Un batallón baja a 290 soldados, y sigue multiplicando el daño por 4."
            ),
        ]
    },
    checks: &[Check::Each(BATTALION, calculated_values)],
};

fn calculated_values(battalion: Counter<'_>) -> Vec<Finding> {
    let own = |field| battalion.number(field);
    let [soldiers, constitution, skill, weapon, armour, fortune] = [
        "soldiers",
        "constitution",
        "skill",
        "weapon",
        "armour",
        "fortune",
    ]
    .map(own);
    let [best, worst] = ["best_dexterity", "worst_dexterity"].map(own);
    let [per_vitality, per_damage] =
        ["vitality", "damage"].map(|id| constant(battalion.data, "figures", id));
    let will = divide(own("best_will") + own("worst_will"), 2);
    let leader = if battalion.flag("leaderless") {
        0
    } else {
        divide(own("leader_will"), 2)
    };
    let formulas = [
        (
            "dexterity",
            divide(best + worst, 2),
            say!(
                "the mean of {best} and {worst}",
                "la media de {best} y {worst}"
            ),
        ),
        (
            "attack",
            skill + weapon,
            say!(
                "skill {skill} + weapon {weapon}",
                "habilidad {skill} + arma {weapon}"
            ),
        ),
        (
            "defence",
            skill + armour,
            say!(
                "skill {skill} + armour {armour}",
                "habilidad {skill} + armadura {armour}"
            ),
        ),
        (
            "vitality",
            divide(soldiers * constitution, per_vitality),
            say!(
                "{soldiers} soldiers × Constitution {constitution} / {per_vitality}",
                "{soldiers} soldados × Constitución {constitution} / {per_vitality}"
            ),
        ),
        (
            "damage",
            divide(soldiers, per_damage).max(1),
            say!(
                "{soldiers} soldiers / {per_damage}, and at least 1",
                "{soldiers} soldados / {per_damage}, y como mínimo 1"
            ),
        ),
        (
            "morale",
            will + leader + fortune,
            say!(
                "mean Will {will}, {leader:+} for its leader, {fortune:+} in play; use Change of morale",
                "Voluntad media {will}, {leader:+} por su líder, {fortune:+} en la partida; usa Cambio de moral"
            ),
        ),
    ];
    let why = say!("that is its full strength", "esos son todos sus efectivos");
    let too_many = battalion.at_most(&CALCULATED_VALUES, "soldiers", own("muster"), why);
    let wrong = formulas
        .into_iter()
        .filter_map(|(field, due, why)| battalion.exactly(&CALCULATED_VALUES, field, due, why));
    too_many.into_iter().chain(wrong).collect()
}

pub const FORMATION: Rule = Rule {
    id: "combate-avanzado/barred-formation",
    page: || {
        [
            say!(
                "A battalion is in a formation that it can take.",
                "Un batallón está en una formación que puede adoptar."
            ),
            say!(
                "Cavalry and missile troops cannot close ranks. A shield wall needs large shields, and a hedge needs pole-arms.\n\n\
             Example: Lancers are put in close formation.",
                "La caballería y los tiradores no pueden cerrar filas. Un muro de escudos exige escudos grandes, y un erizo, armas de asta.\n\n\
             Ejemplo: Unos lanceros se ponen en formación cerrada."
            ),
        ]
    },
    checks: &[Check::Each(BATTALION, |battalion| {
        Vec::from_iter(barred(battalion))
    })],
};

fn barred(battalion: Counter<'_>) -> Option<Finding> {
    let formation = battalion.one_of("formation", "formations")?;
    let troop = battalion.one_of("troop", "troops")?;
    let why = if formation.flag("close") && !troop.flag("close_order") {
        say!(
            "close ranks are not for {troop}",
            "las filas cerradas no admiten {troop}",
            troop = troop.name()
        )
    } else {
        let lacking = formation
            .one_of("needs")
            .filter(|it| !battalion.row.lists("arms", it.id))?;
        say!("it needs {arms}", "exige {arms}", arms = lacking.name())
    };
    let message = say!(
        "{name} cannot be in the formation {formation}: {why}",
        "{name} no puede estar en la formación {formation}: {why}",
        name = battalion.name(),
        formation = formation.name(),
        why = why,
    );
    let hint = say!("change its formation", "cambia su formación");
    Some(battalion.blame("formation", FORMATION.error(message).hint(hint)))
}

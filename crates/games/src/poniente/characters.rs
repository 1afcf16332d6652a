//! Rules about characters: their limits, and the values that follow from their ranks and gear.

use liege_rules::audit::Step;
use liege_rules::{Finding, GameData, Record, say};

use super::CHARACTER;
use crate::checklist::{Check, Counter, Rule, constant, divide, rows};
use crate::row_ref::RowRef;

pub const WOUNDS: Rule = Rule {
    id: "poniente/wound-limit",
    page: || {
        [
            say!(
                "Nobody has more wounds than they can bear.",
                "Nadie tiene más heridas de las que soporta."
            ),
            say!(
                "A character can take as many light wounds as their Endurance, and one grave wound fewer. Past that, the damage stands.\n\n\
             Example: With Endurance 2, a character takes a second grave wound.",
                "Un personaje puede aceptar tantas heridas leves como Constitución, y una herida grave menos. Pasado eso, sufre el daño.\n\n\
             Ejemplo: Con Constitución 2, un personaje acepta una segunda herida grave."
            ),
        ]
    },
    checks: &[Check::Each(CHARACTER, |character| {
        let endurance = character.number("endurance");
        let why = say!(
            "Endurance {endurance} bears that many light wounds, and one grave wound fewer",
            "con Constitución {endurance} se soportan otras tantas heridas leves, y una grave menos"
        );
        [("injuries", endurance), ("wounds", (endurance - 1).max(0))]
            .into_iter()
            .filter_map(|(field, most)| character.at_most(&WOUNDS, field, most, why.clone()))
            .collect()
    })],
};

pub const FATIGUE: Rule = Rule {
    id: "poniente/fatigue-limit",
    page: || {
        [
            say!(
                "Fatigue is at most Endurance.",
                "La fatiga no supera la Constitución."
            ),
            say!(
                "Each point buys a turn's relief or a lesser action, and four hours of rest remove one.\n\n\
             Example: With Endurance 2, a character takes a third point.",
                "Cada punto da un turno de alivio o una acción menor, y cuatro horas de descanso quitan uno.\n\n\
             Ejemplo: Con Constitución 2, un personaje acepta un tercer punto."
            ),
        ]
    },
    checks: &[Check::Each(CHARACTER, |character| {
        let why = say!(
            "the limit is their Endurance",
            "el límite es su Constitución"
        );
        Vec::from_iter(character.at_most(&FATIGUE, "fatigue", character.number("endurance"), why))
    })],
};

pub const FRUSTRATION: Rule = Rule {
    id: "poniente/frustration-limit",
    page: || {
        [
            say!(
                "Frustration is at most Will.",
                "La frustración no supera la Voluntad."
            ),
            say!(
                "Past that, influence comes off Composure. Frustration ends with the intrigue.\n\n\
             Example: With Will 3, a character takes a fourth point.",
                "Pasado eso, la influencia se resta de la Compostura. La frustración acaba con la intriga.\n\n\
             Ejemplo: Con Voluntad 3, un personaje acepta un cuarto punto."
            ),
        ]
    },
    checks: &[Check::Each(CHARACTER, |character| {
        let why = say!("the limit is their Will", "el límite es su Voluntad");
        Vec::from_iter(character.at_most(
            &FRUSTRATION,
            "frustration",
            character.number("will"),
            why,
        ))
    })],
};

pub const BONUS_DICE: Rule = Rule {
    id: "poniente/bonus-dice",
    page: || {
        [
            say!(
                "No roll has more bonus dice than test dice.",
                "Ninguna tirada tiene más dados de bonificación que de habilidad."
            ),
            say!(
                "This is checked on each character's specialties, and in a log on the dice that a player types: a free test, or a part of \
             a divided attack. In that, a fast weapon's own bonus die may pass the limit.\n\n\
             Example: A divided attack with a sword puts 1 test die and 2 bonus dice on one foe.",
                "Se comprueba en las especialidades de cada personaje y, en un registro, en los dados que escribe un jugador: una tirada libre \
             o una parte de un ataque dividido. En este, el dado propio de un arma rápida puede superar el límite.\n\n\
             Ejemplo: Un ataque dividido con espada dedica a un rival 1 dado de habilidad y 2 de bonificación."
            ),
        ]
    },
    checks: &[Check::Each(CHARACTER, specialties), Check::Step(typed_dice)],
};

fn specialties(character: Counter<'_>) -> Vec<Finding> {
    let findings = rows(character.data, "specialties").filter_map(|specialty| {
        let ability = specialty.one_of("ability")?;
        let why = say!(
            "the limit is their {ability}",
            "el límite es su {ability}",
            ability = ability.name()
        );
        character.at_most(&BONUS_DICE, specialty.id, character.number(ability.id), why)
    });
    findings.collect()
}

fn typed_dice(data: &GameData, step: &Step<'_>) -> Vec<Finding> {
    let excess = |record: &Record| {
        let number = |key| record.get(key)?.parse::<i32>().ok().map(i64::from);
        let (dice, bonus) = (number("dice")?.max(0), number("bonus")?);
        let weapon = record
            .get("weapon")
            .and_then(|id| RowRef::of(data, "weapons", id));
        let most = dice + i64::from(weapon.is_some_and(|it| it.lists("qualities", "fast")));
        let message = say!(
            "a roll of {dice}D had {bonus}B, and the limit is {most}B",
            "una tirada de {dice}D llevó {bonus}B, y el límite es {most}B"
        );
        let finding = (bonus > most).then(|| BONUS_DICE.error(message))?;
        let roller = record
            .get("piece")
            .and_then(|it| Counter::before(data, step, CHARACTER, it));
        Some(match roller {
            Some(roller) => roller.blame("", finding),
            None => finding,
        })
    };
    let rolls = step
        .records
        .iter()
        .filter(|it| it.what == "test" || it.what == "divided");
    rolls.filter_map(excess).collect()
}

/// The totals of a character's weapons and armour.
struct Gear {
    defensive: i64,
    penalty: i64,
    bulk: i64,
}

impl Gear {
    fn of(character: Counter<'_>) -> Option<Self> {
        let weapon = character.one_of("weapon", "weapons")?;
        let off_hand = character.one_of("off_hand", "weapons")?;
        let armour = character.one_of("armour", "armours")?;
        Some(Self {
            defensive: off_hand.number("defensive"),
            penalty: armour.number("penalty"),
            bulk: [weapon, off_hand, armour]
                .iter()
                .map(|it| it.number("bulk"))
                .sum(),
        })
    }
}

pub const DEFENCE: Rule = Rule {
    id: "poniente/wrong-defence",
    page: || {
        [
            say!(
                "Defence follows from ranks and gear.",
                "La Defensa sale de los rangos y el equipo."
            ),
            say!(
                "It is Agility + Athletics + Awareness, plus size and a defensive weapon in the off hand, less the armour's penalty. \
             Stances and cover are added to each roll, and not to the counter.\n\n\
             Example: Ranks of 3, 4 and 2, a shield of 3 and a penalty of 4 give 8, and the counter says 12.",
                "Es Agilidad + Brío + Percepción, más el tamaño y un arma defensiva en la mano torpe, menos la penalización por armadura. \
             Las posturas y la cobertura se suman en cada tirada, no en la ficha.\n\n\
             Ejemplo: Rangos de 3, 4 y 2, un escudo de 3 y una penalización de 4 dan 8, y la ficha dice 12."
            ),
        ]
    },
    checks: &[Check::Each(CHARACTER, |character| {
        Vec::from_iter(defence(character))
    })],
};

fn defence(character: Counter<'_>) -> Option<Finding> {
    let Gear {
        defensive, penalty, ..
    } = Gear::of(character)?;
    let ranks: i64 = ["agility", "athletics", "awareness"]
        .map(|it| character.number(it))
        .iter()
        .sum();
    let size = character
        .one_of("size", "sizes")
        .map_or(0, |it| it.number("defence"));
    let why = say!(
        "{ranks} from ranks, {size:+} for size, {defensive:+} for the off hand, less {penalty} for armour",
        "{ranks} por los rangos, {size:+} por el tamaño, {defensive:+} por la mano torpe, menos {penalty} por la armadura"
    );
    character.exactly(&DEFENCE, "defence", ranks + size + defensive - penalty, why)
}

pub const MOVEMENT: Rule = Rule {
    id: "poniente/wrong-movement",
    page: || {
        [
            say!(
                "Movement follows from Athletics and Bulk.",
                "El Movimiento sale del Brío y el Impedimento."
            ),
            say!(
                "From the base, which is provisional, take 3 for Athletics 1 with no die in Run, and half the Bulk of all gear. It is at least 1.\n\n\
             Example: A base of 4 and Bulk 4 give 2, and the counter says 4.",
                "A la base, que es provisional, se le restan 3 con Brío 1 y ningún dado en Correr, y la mitad del Impedimento de todo el equipo. Es como mínimo 1.\n\n\
             Ejemplo: Una base de 4 e Impedimento 4 dan 2, y la ficha dice 4."
            ),
        ]
    },
    checks: &[Check::Each(CHARACTER, |character| {
        Vec::from_iter(movement(character))
    })],
};

fn movement(character: Counter<'_>) -> Option<Finding> {
    let data = character.data;
    let base = constant(data, "basics", "movement");
    let is_feeble = character.number("athletics") == 1 && character.number("run") == 0;
    let feeble = if is_feeble {
        constant(data, "figures", "feeble")
    } else {
        0
    };
    let burden = divide(Gear::of(character)?.bulk, constant(data, "figures", "bulk"));
    let why = say!(
        "a provisional base of {base}, less {feeble} for Athletics and {burden} for Bulk, and at least 1",
        "una base provisional de {base}, menos {feeble} por el Brío y {burden} por el Impedimento, y como mínimo 1"
    );
    character.exactly(&MOVEMENT, "movement", (base - feeble - burden).max(1), why)
}

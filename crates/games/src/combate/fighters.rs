//! The optional rules, and what they allow a fighter.

use liege_rules::audit::Step;
use liege_rules::{Finding, GameData, say};

use super::FIGHTER;
use crate::checklist::{Check, Counter, Rule, constant, divide, rows};
use crate::row_ref::RowRef;

pub const OPTIONS: Rule = Rule {
    id: "combate-avanzado/exclusive-options",
    page: || {
        [
            say!(
                "Optional rules that exclude each other are not both in force.",
                "Dos reglas opcionales incompatibles no están en vigor a la vez."
            ),
            say!(
                "Mastery excludes specialisation, and combat speed excludes evasion. Combat speed and extra turns each replace several actions.\n\n\
             Example: Combat speed is switched on, and evasion is left on.",
                "La maestría excluye la especialización, y la velocidad de combate, la evasión. La velocidad y los turnos múltiples sustituyen a las acciones múltiples.\n\n\
             Ejemplo: Se activa la velocidad de combate sin quitar la evasión."
            ),
        ]
    },
    checks: &[Check::Each("card", clashes)],
};

fn clashes(card: Counter<'_>) -> Vec<Finding> {
    let field = |option: &RowRef<'_>| option.id.replace('-', "_");
    let chosen = Vec::from_iter(rows(card.data, "options").filter(|it| card.flag(&field(it))));
    let pairs = chosen
        .iter()
        .flat_map(|one| chosen.iter().map(move |other| (one, other)));
    let findings = pairs
        .filter(|(one, other)| one.lists("excludes", other.id))
        .map(|(one, other)| {
            let message = say!(
                "{one} and {other} are both in force, and they exclude each other",
                "{one} y {other} están en vigor a la vez, y son incompatibles",
                one = one.name(),
                other = other.name(),
            );
            let hint = say!("switch one of them off", "desactiva una de las dos");
            card.blame(&field(one), OPTIONS.error(message).hint(hint))
        });
    findings.collect()
}

pub const MASTERY: Rule = Rule {
    id: "combate-avanzado/mastery-cap",
    page: || {
        [
            say!(
                "Mastery is at most a third of its skill.",
                "La maestría no supera un tercio de su habilidad."
            ),
            say!(
                "The skill is the one that wields the mastered group of weapons. Fractions round down.\n\n\
             Example: A fighter with Melee 11 has the fourth grade in blades, which needs 12.",
                "La habilidad es la que maneja el grupo de armas dominado. Las fracciones se redondean hacia abajo.\n\n\
             Ejemplo: Un luchador con Lucha 11 tiene el cuarto grado en filos, que exige 12."
            ),
        ]
    },
    checks: &[Check::Each(FIGHTER, |fighter| {
        let skill = fighter
            .one_of("mastered", "groups")
            .and_then(|group| group.one_of("skill"));
        let (level, each) = (
            skill.map_or(0, |it| fighter.number(it.id)),
            constant(fighter.data, "figures", "mastery"),
        );
        let why = match skill {
            Some(skill) => say!(
                "each grade needs {each} levels of {skill}, and they have {level}",
                "cada grado exige {each} niveles de {skill}, y tiene {level}",
                skill = skill.name()
            ),
            None => say!(
                "they have no mastered group of weapons",
                "no domina ningún grupo de armas"
            ),
        };
        Vec::from_iter(fighter.at_most(&MASTERY, "mastery", divide(level, each), why))
    })],
};

pub const SPECIALISATION: Rule = Rule {
    id: "combate-avanzado/specialisation-cap",
    page: || {
        [
            say!(
                "A skill has at most one specialisation for every two levels.",
                "Una habilidad tiene como mucho una especialización por cada dos niveles."
            ),
            say!(
                "Each is a group of weapons, and counts against the skill that wields it. They are written in the fighter's row, so `check` finds this too.\n\n\
             Example: A fighter with Shooting 3 is specialised in handguns and in rifles.",
                "Cada una es un grupo de armas, y cuenta para la habilidad que lo maneja. Se escriben en la fila del luchador, así que `check` también lo detecta.\n\n\
             Ejemplo: Un luchador con Disparo 3 está especializado en armas de mano y en rifles."
            ),
        ]
    },
    checks: &[Check::Each(FIGHTER, specialisations)],
};

fn specialisations(fighter: Counter<'_>) -> Vec<Finding> {
    let data = fighter.data;
    let findings = rows(data, "skills").filter_map(|skill| {
        let groups = rows(data, "groups").filter(|it| fighter.row.lists("specialities", it.id));
        let wielded = groups.filter_map(|it| it.one_of("skill")).filter(|it| it.id == skill.id);
        let (count, level): (i64, _) = (wielded.map(|_| 1).sum(), fighter.number(skill.id));
        let most = divide(level, constant(data, "figures", "specialities")).max(0);
        let message = say!(
            "{name} has too many specialisations for {skill} {level}: {count}, and the limit is {most}",
            "{name} tiene demasiadas especializaciones para {skill} {level}: {count}, y el límite es {most}",
            name = fighter.name(),
            skill = skill.name(),
        );
        let hint = say!("drop one, or raise the skill", "quita alguna, o sube la habilidad");
        (count > most).then(|| fighter.blame("specialities", SPECIALISATION.error(message).hint(hint)))
    });
    findings.collect()
}

pub const LUCK: Rule = Rule {
    id: "combate-avanzado/excess-luck",
    page: || {
        [
            say!(
                "Luck is spent four points at a time at most, and only while it lasts.",
                "La Suerte se gasta de cuatro en cuatro como mucho, y solo mientras quede."
            ),
            say!(
                "This is checked in a log. The game master may grant more, so the pool itself has no limit.\n\n\
             Example: A fighter spends 5 points on one roll.",
                "Se comprueba en un registro. El máster puede conceder más, así que la reserva no tiene tope.\n\n\
             Ejemplo: Un luchador gasta 5 puntos en una tirada."
            ),
        ]
    },
    checks: &[Check::Step(luck)],
};

fn luck(data: &GameData, step: &Step<'_>) -> Vec<Finding> {
    let spendings = step.records.iter().filter(|it| it.what == "luck");
    let findings = spendings.filter_map(|record| {
        let fighter = Counter::before(data, step, FIGHTER, record.get("piece")?)?;
        let points: i64 = record.get("points")?.parse().ok()?;
        let most = constant(data, "figures", "luck")
            .min(fighter.number("luck"))
            .max(0);
        let message = say!(
            "{name} spent {points} of Luck, and could spend from 0 to {most}",
            "{name} gastó {points} de Suerte, y podía gastar de 0 a {most}",
            name = fighter.name(),
        );
        (!(0..=most).contains(&points)).then(|| fighter.blame("luck", LUCK.error(message)))
    });
    findings.collect()
}

pub const MARTIAL_ARTS: Rule = Rule {
    id: "combate-avanzado/martial-grid",
    page: || {
        [
            say!(
                "The styles' moves fit what survives of the rulebook's grid.",
                "Los movimientos de los estilos encajan con lo que queda de la tabla del reglamento."
            ),
            say!(
                "A style costs 2 experience for each move, and each move is in a known number of styles. `check` holds the provisional lists to both.\n\n\
             Example: Judo, which costs 14, is given an eighth move.",
                "Un estilo cuesta 2 de experiencia por movimiento, y cada movimiento está en un número conocido de estilos. `check` exige ambas cosas a las listas provisionales.\n\n\
             Ejemplo: El judo, que cuesta 14, recibe un octavo movimiento."
            ),
        ]
    },
    checks: &[Check::Data(style_totals)],
};

fn style_totals(data: &GameData) -> Vec<Finding> {
    let marks = |style: RowRef<'_>, taught: RowRef<'_>| i64::from(style.lists("moves", taught.id));
    let costs = rows(data, "styles").map(|style| {
        let moves: i64 = rows(data, "moves").map(|it| marks(style, it)).sum();
        (
            "styles",
            style,
            "cost",
            moves * constant(data, "figures", "move"),
        )
    });
    let counts = rows(data, "moves").map(|taught| {
        (
            "moves",
            taught,
            "styles",
            rows(data, "styles").map(|it| marks(it, taught)).sum(),
        )
    });
    let findings = costs.chain(counts).filter_map(|(table, row, field, due)| {
        let written = row.number(field);
        let message = say!(
            "{name} has `{field}` {written}, but the styles' lists of moves give {due}",
            "{name} tiene `{field}` {written}, pero las listas de movimientos de los estilos dan {due}",
            name = row.name(),
        );
        let hint = say!("change the lists, or this value", "cambia las listas, o esta cifra");
        let finding = (written != due).then(|| MARTIAL_ARTS.error(message).hint(hint))?;
        Some(finding.cell(table, Some(row.id), Some(field)))
    });
    findings.collect()
}

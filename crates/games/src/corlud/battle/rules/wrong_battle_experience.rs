use liege_rules::audit::Change;
use liege_rules::{Finding, RulePage, say};

use crate::corlud::battle::field::{Field, Fighter};
use crate::corlud::campaign::{Campaign, Unit};
use crate::corlud::wording::{number, quoted};

const ID: &str = "corlud/wrong-battle-experience";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "A battle gives experience when it ends, for taking part and for enemies eliminated.",
            "Una batalla da experiencia al acabar, por participar y por los enemigos eliminados."
        ),
        say!(
            "A unit gains 1 XP for taking part, and 1 for each enemy that it helped to destroy or drive off: 2 if it was alone against two or more. \
             Garrisons, levies and forces that never arrived gain none.\n\n\
             Example: with one enemy eliminated out of three, no unit can claim more than 2 XP for eliminations.",
            "Una unidad gana 1 PE por participar y 1 por cada enemigo que ayudó a destruir o poner en fuga: 2 si luchaba sola contra dos o más. \
             Las guarniciones, las levas y las fuerzas que no llegaron no ganan nada.\n\n\
             Ejemplo: con un enemigo eliminado de tres, ninguna unidad puede anotarse más de 2 PE por eliminaciones."
        ),
    )
}

pub fn by_hand(unit: &Unit<'_>, change: &Change) -> Option<Finding> {
    let (before, after) = change.of("xp")?;
    let message = say!(
        "the experience of {unit} changed before the battle ended",
        "la experiencia de {unit} ha cambiado antes de acabar la batalla",
        unit = unit.token.title(),
    );
    Some(
        unit.token
            .blame(Finding::error(ID, message).expected_found(quoted(before), quoted(after))),
    )
}

/// Who eliminated whom is for the players to say, within what the enemy lost.
pub fn claimed(field: &Field<'_>) -> Vec<Finding> {
    let table = &field.tables.experience;
    let fault = |unit: &Fighter<'_>| {
        let (foe, token, earned) = (unit.role.foe(), unit.token(), unit.earned);
        let each = if field.army(foe).count() > 1 {
            table.kill_outnumbered
        } else {
            table.kill
        };
        let losses = field.losses(foe);
        let most = losses * each;
        let message = say!(
            "{unit} claims {earned} XP for eliminations, but the enemy lost {losses} of its units",
            "{unit} se anota {earned} PE por eliminaciones, pero el enemigo perdió {losses} de sus unidades",
            unit = token.title(),
        );
        let finding = Finding::error(ID, message)
            .expected_found(say!("at most {most}", "{most} como mucho"), number(earned));
        (earned > most).then(|| token.blame(finding).side(&token.owner.id))
    };
    field.fighters.iter().filter_map(fault).collect()
}

pub fn awarded(field: &Field<'_>, after: &Campaign<'_>) -> Vec<Finding> {
    let fault = |fighter: &Fighter<'_>| {
        let (unit, had, gain) = (
            fighter.within(after)?,
            fighter.unit.xp,
            field.experience(fighter),
        );
        let message = say!(
            "{unit} had {had} XP, and the battle gave it {gain}",
            "{unit} tenía {had} PE, y la batalla le dio {gain}",
            unit = unit.token.title(),
        );
        let finding =
            Finding::error(ID, message).expected_found(number(had + gain), number(unit.xp));
        (unit.xp != had + gain).then(|| unit.token.blame(finding).side(&unit.token.owner.id))
    };
    field.fighters.iter().filter_map(fault).collect()
}

use liege_rules::audit::Change;
use liege_rules::{Finding, RulePage, Severity, say};

use crate::corlud::battle::field::{Field, Fighter};
use crate::corlud::battle::morale;
use crate::corlud::campaign::Unit;
use crate::corlud::wording::quoted;

const ID: &str = "corlud/wrong-battle-morale";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "A unit starts a battle with the morale that its company, its leaders and the county give it.",
            "Una unidad empieza la batalla con la moral que le dan su compañía, sus líderes y el condado."
        ),
        say!(
            "The modifier for the battle is kept apart from the unit's own morale, which a battle does not change. With a wizard on the field, \
             a different modifier may be a spell's, and is a warning.\n\n\
             Example: humans beside elves in a county with a temple start with +2, not +3.",
            "El modificador de la batalla se lleva aparte de la moral de la unidad, que la batalla no cambia. Con un hechicero en el campo, \
             un modificador distinto puede deberse a un hechizo, y da un aviso.\n\n\
             Ejemplo: unos humanos junto a elfos en un condado con templo empiezan con +2, no con +3."
        ),
    )
}

pub fn at_the_start(field: &Field<'_>) -> Vec<Finding> {
    let is_magic = field.captains.iter().any(|it| it.token.is("wizard"));
    let severity = if is_magic {
        Severity::Warning
    } else {
        Severity::Error
    };
    let fault = |unit: &Fighter<'_>| {
        let (token, due) = (unit.token(), morale::modifier(field, unit));
        let message = say!(
            "{unit} starts the battle with a morale modifier that its company, leaders and county do not give",
            "{unit} empieza la batalla con un modificador de moral que no le dan su compañía, sus líderes ni el condado",
            unit = token.title(),
        );
        let [expected, found] = [due, unit.nerve].map(|value| format!("{value:+}").into());
        let finding = Finding::new(severity, ID, message).expected_found(expected, found);
        (due != unit.nerve).then(|| token.blame(finding).side(&token.owner.id))
    };
    field.fighters.iter().filter_map(fault).collect()
}

pub fn by_hand(unit: &Unit<'_>, change: &Change) -> Option<Finding> {
    let (before, after) = change.of("morale")?;
    let message = say!(
        "the morale of {unit} changed, and a battle changes only its modifier",
        "ha cambiado la moral de {unit}, y una batalla solo cambia su modificador",
        unit = unit.token.title(),
    );
    Some(
        unit.token
            .blame(Finding::error(ID, message).expected_found(quoted(before), quoted(after))),
    )
}

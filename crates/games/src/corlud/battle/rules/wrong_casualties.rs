use liege_rules::audit::Change;
use liege_rules::{Finding, Record, RulePage, Text, say};

use crate::corlud::battle::combat::after_losing;
use crate::corlud::battle::field::{Field, Fighter, Standing};
use crate::corlud::battle::tables::{LARGEST, Tables};
use crate::corlud::battle::{rolls, starting_at};
use crate::corlud::campaign::{Campaign, Place, Unit};
use crate::corlud::caveats::Caveats;

const ID: &str = "corlud/wrong-casualties";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "Casualties on the battlefield come from the fighting, and stay.",
            "Las bajas en el campo de batalla vienen de la lucha, y no se recuperan allí."
        ),
        say!(
            "A quick resolution is worked out again from its dice. In a battle fought hex by hex the players judge each blow, and only the cultures' multipliers are checked.\n\n\
             Example: 25 casualties on trolls count as 2, or as 3 if D100 rolls below 50.",
            "Una resolución rápida se vuelve a calcular a partir de sus dados. En una batalla hexágono a hexágono los jugadores juzgan cada golpe, y solo se comprueban los multiplicadores de las culturas.\n\n\
             Ejemplo: 25 bajas a unos trolls cuentan como 2, o como 3 si 1D100 saca menos de 50."
        ),
    )
}

fn error(unit: &Unit<'_>, message: Text, expected: i64) -> Finding {
    let [expected, found] =
        [expected, unit.casualties].map(|it| Text::new(format!("{it}%"), format!("{it} %")));
    unit.token
        .blame(Finding::error(ID, message).expected_found(expected, found))
}

fn before(change: &Change) -> Option<i64> {
    Some(change.of("casualties")?.0.parse::<i32>().ok()?.into())
}

pub fn by_hand(unit: &Unit<'_>, change: &Change, has_begun: bool) -> Option<Finding> {
    let (before, title) = (before(change)?, unit.token.title());
    let message = if unit.casualties < before {
        say!(
            "{unit} recovers casualties on the battlefield",
            "{unit} recupera bajas en el campo de batalla",
            unit = title
        )
    } else if !has_begun {
        say!(
            "{unit} takes casualties before the first battle turn",
            "{unit} sufre bajas antes del primer turno de batalla",
            unit = title
        )
    } else {
        return None;
    };
    Some(error(unit, message, before))
}

/// Judges casualties that were entered through the unit's menu.
pub fn multiplied(
    unit: &Unit<'_>,
    change: &Change,
    records: &[Record],
    tables: &Tables,
) -> Option<Finding> {
    let (record, _) = starting_at(records, "casualties")?;
    let number = |key| record.get(key)?.parse::<i32>().ok().map(i64::from);
    let inflicted = number("inflicted")?.clamp(0, LARGEST);
    let lost = tables.casualties_taken(&unit.culture.id, inflicted, &mut rolls(records))?;
    let expected = after_losing(before(change)?, lost, number("soldiers")?.max(1));
    let message = say!(
        "{unit} takes {lost} of the {inflicted} casualties inflicted on it",
        "{unit} sufre {lost} de las {inflicted} bajas que le causan",
        unit = unit.token.title(),
    );
    (expected != unit.casualties).then(|| error(unit, message, expected))
}

/// Compares a quick resolution, worked out on `field`, with what the log made of it.
pub fn resolved(field: &Field<'_>, after: &Campaign<'_>) -> Vec<Finding> {
    let fault = |fighter: &Fighter<'_>| {
        let unit = fighter.within(after)?;
        let title = unit.token.title();
        let finding = if unit.casualties != fighter.casualties {
            let message = say!(
                "{unit} does not have the casualties that the dice of the quick resolution give",
                "{unit} no tiene las bajas que dan los dados de la resolución rápida",
                unit = title,
            );
            error(unit, message, fighter.casualties)
        } else if fighter.standing == Standing::Eliminated && unit.token.place != Place::Fallen {
            let message = say!(
                "{unit} broke in the quick resolution, and was not eliminated",
                "{unit} huyó en la resolución rápida y no se ha eliminado",
                unit = title,
            );
            unit.token.blame(Finding::error(ID, message))
        } else {
            return None;
        };
        Some(finding.by_values([&field.tables.quick.basis]))
    };
    field.fighters.iter().filter_map(fault).collect()
}

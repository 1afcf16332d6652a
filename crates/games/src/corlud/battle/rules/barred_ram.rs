use liege_rules::{Finding, Record, RulePage, say};

use crate::corlud::battle::field::Field;

const ID: &str = "corlud/barred-ram";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "Only the attacker's infantry rams a gate, and only once the fighting has started.",
            "Solo la infantería atacante usa el ariete, y solo una vez empezada la lucha."
        ),
        say!(
            "A castle shelters its defenders until a ram has done 20 casualties to the gate.\n\n\
             Example: a gate that has taken 20 before the first battle turn was not broken by any ram.",
            "Un castillo protege a sus defensores hasta que un ariete causa 20 bajas a la puerta.\n\n\
             Ejemplo: una puerta que lleva 20 antes del primer turno de batalla no la ha derribado ningún ariete."
        ),
    )
}

pub fn used(field: &Field<'_>, ram: &Record) -> Option<Finding> {
    let unit = field
        .fighters
        .iter()
        .find(|unit| ram.get("unit") == Some(unit.serial()))?;
    let message = say!(
        "{unit} uses a ram, which takes attacking infantry and a castle",
        "{unit} usa un ariete, para lo que hacen falta infantería atacante y un castillo",
        unit = unit.token().title(),
    );
    let is_allowed = field.can_ram(unit) && field.has_work("castle");
    (!is_allowed).then(|| unit.token().blame(Finding::error(ID, message)))
}

pub fn too_soon(field: &Field<'_>) -> Option<Finding> {
    let gate = field.gate;
    let message = say!(
        "the gate of {county} has taken {gate} casualties before the fighting starts",
        "la puerta de {county} lleva {gate} bajas antes de empezar la lucha",
        county = field.county.name,
    );
    (gate != 0).then(|| field.blame(Finding::error(ID, message)))
}

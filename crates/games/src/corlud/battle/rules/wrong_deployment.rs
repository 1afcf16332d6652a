use liege_rules::{Finding, RulePage, Text, say};

use crate::corlud::battle::deployment::Hex;
use crate::corlud::battle::field::{Field, Opening, Role};
use crate::corlud::campaign::Token;
use crate::corlud::caveats::{Caveats, Interpretation};

const ID: &str = "corlud/wrong-deployment";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "When the fighting starts, every piece is in its side's zone.",
            "Cuando empieza la lucha, cada ficha está en la zona de su bando."
        ),
        say!(
            "The attacker deploys within 10 hexes of the west edge, and the defender within 20 of the east. Sufficient surprise lets its winner reach the middle. \
             In an ambush the loser keeps to the two middle quarters, and the winner stays at least 5 hexes from each of the loser's units.\n\n\
             Example: with no surprise, an attacker in hex 1105 is one column too far.",
            "El atacante despliega hasta a 10 hexágonos del borde oeste, y el defensor hasta a 20 del este. La sorpresa suficiente deja llegar a su ganador hasta la mitad. \
             En una emboscada, el perdedor se queda en los dos cuartos centrales, y el ganador, al menos a 5 hexágonos de cada unidad del perdedor.\n\n\
             Ejemplo: sin sorpresa, un atacante en el hexágono 1105 se pasa una columna."
        ),
    )
}

pub fn check(field: &Field<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for role in Role::BOTH {
        let units = field.afield(role).map(|unit| unit.token());
        for token in units.chain(field.captains(role).map(|it| it.token)) {
            let error = |message| {
                token
                    .blame(Finding::error(ID, message))
                    .side(&token.owner.id)
            };
            let close = || {
                too_close(field, role, token).map(|message| match role {
                    Role::Attacker => {
                        error(message).by_interpretation(Interpretation::WinnerAmbushes)
                    }
                    Role::Defender => error(message),
                })
            };
            findings.extend(outside(field, role, token).map(error).or_else(close));
        }
    }
    findings
}

fn outside(field: &Field<'_>, role: Role, token: &Token<'_>) -> Option<Text> {
    let zone = field.tables.zones.of(role, field.opening);
    let is_inside = Hex::at(&token.place).is_some_and(|hex| zone.contains(&hex.column));
    let (first, last) = zone.into_inner();
    (!is_inside).then(|| {
        say!(
            "{piece} is deployed outside its zone, which is columns {first} to {last}",
            "{piece} despliega fuera de su zona, que va de la columna {first} a la {last}",
            piece = token.title(),
        )
    })
}

fn too_close(field: &Field<'_>, role: Role, token: &Token<'_>) -> Option<Text> {
    let hex = Hex::at(&token.place).filter(|_| field.opening == Opening::Ambush(role))?;
    let foes = field.afield(role.foe()).map(|foe| foe.token());
    let foes = foes.filter_map(|foe| Some((Hex::at(&foe.place)?.distance(hex), foe)));
    let (distance, foe) = foes.min_by_key(|&(distance, _)| distance)?;
    let least = field.tables.zones.ambush;
    (distance < least).then(|| {
        say!(
            "{piece} lies in ambush at a distance of {distance} from {foe}, and must keep {least} hexes away",
            "{piece} se embosca a distancia {distance} de {foe}, y debe guardar {least} hexágonos",
            piece = token.title(),
            foe = foe.title(),
        )
    })
}

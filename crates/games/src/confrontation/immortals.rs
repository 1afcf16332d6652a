//! The rule about which armies an immortal may join.

use indexmap::IndexMap;
use liege_rules::{Finding, GameData, RulePage, State, say};

use super::on_card;
use crate::row_ref::RowRef;

const FOREIGN_IMMORTAL: &str = "confrontation/foreign-immortal";

pub fn page() -> RulePage {
    RulePage {
        id: FOREIGN_IMMORTAL,
        summary: say!(
            "An immortal serves its own people or, if it has none, any on its path.",
            "Un inmortal sirve a su pueblo o, si no tiene, a cualquiera de su vía."
        ),
        explanation: say!(
            "An army's people is the one on its banner. Cards and miniatures both count. Mortal allies are not judged.\n\n\
             Example: The Mandigor warrior, an immortal of the Daikinee, joins another people of Destiny. The Anima, of no people, could.",
            "El pueblo de un ejército es el de su estandarte. Cuentan las cartas y las miniaturas. No se juzga a los aliados mortales.\n\n\
             Ejemplo: El Guerrero Mandigor, inmortal de los Daikinee, se une a otro pueblo del Destino. El Ánima, sin pueblo, sí podría."
        ),
    }
}

pub fn check(data: &GameData, state: &State) -> Vec<Finding> {
    let people_of = |side: &str| {
        let mut banners = state.pieces.iter().filter(|it| it.kind() == Some("banner"));
        let banner = banners.find(|it| it.property("side") == Some(side))?;
        RowRef::of(data, "peoples", banner.property("people")?)
    };
    // A card and its miniatures share one finding.
    let mut findings = IndexMap::<Finding, Vec<&str>>::new();
    for piece in &state.pieces {
        let fighter = on_card(data, piece).or_else(|| RowRef::of_piece(data, piece, "fighter"));
        let finding = fighter
            .zip(piece.property("side"))
            .and_then(|(fighter, side)| Some(refusal(fighter, people_of(side)?)?.side(side)));
        if let Some(finding) = finding {
            findings.entry(finding).or_default().push(&piece.id);
        }
    }
    findings
        .into_iter()
        .map(|(finding, ids)| finding.pieces(ids))
        .collect()
}

fn refusal(fighter: RowRef<'_>, army: RowRef<'_>) -> Option<Finding> {
    let path = fighter
        .one_of("path")
        .filter(|_| fighter.flag("immortal"))?;
    let (serves, is_served) = match fighter.one_of("people") {
        Some(own) => (own.name().clone(), own.id == army.id),
        None => (
            say!(
                "a people of {path}",
                "un pueblo de la vía {path}",
                path = path.name()
            ),
            army.one_of("path")?.id == path.id,
        ),
    };
    let message = say!(
        "the immortal {fighter} serves only {serves}, and is in an army of {army}",
        "el inmortal {fighter} solo sirve a {serves}, y está en un ejército de {army}",
        fighter = fighter.name(),
        serves = serves,
        army = army.name()
    );
    (!is_served).then(|| {
        Finding::error(FOREIGN_IMMORTAL, message).expected_found(serves, army.name().clone())
    })
}

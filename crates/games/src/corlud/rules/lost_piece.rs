//! The rule `corlud/lost-piece`: A piece leaves play by a battle, by a rule or by its owner's choice,
//! and does not come back or change sides.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/lost-piece", page).deed(check).watches(
    &[
        "unit.owner",
        "leader.owner",
        "wizard.owner",
        "explorer.owner",
        "diplomat.owner",
    ],
    hint,
);

fn page() -> [Text; 2] {
    [
        say!(
            "A piece leaves play by a battle, by a rule or by its owner's choice, and does not come back or change \
             sides.",
            "Una pieza sale del juego por una batalla, por una regla o porque su dueño quiere, y no vuelve ni cambia \
             de bando."
        ),
        say!(
            "A player may disband their own. Removing another side's piece by hand is a warning, and an error if a \
             unit goes from under an enemy army. A fallen leader stays in the box until winter ends.\n\n\
             Example: Dragging a unit from the fallen back to the map is an error.",
            "Un jugador puede disolver las suyas. Quitar a mano una pieza de otro bando es un aviso, y un error si es \
             una unidad que tenía delante un ejército enemigo. Un líder caído se queda en su casilla hasta que acaba \
             el invierno.\n\n\
             Ejemplo: Devolver al mapa una unidad caída es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "a piece serves the side that raised it",
        "una pieza sirve al bando que la reclutó"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let (Deed::Revived { piece } | Deed::Eliminated { piece, .. }) = deed else {
        return None;
    };
    let (token, owner) = scene.realm.piece(piece)?;
    let title = token.title(owner);
    let Deed::Eliminated { by, .. } = deed else {
        let message = say!(
            "{piece} is back from the fallen",
            "{piece} vuelve de entre los caídos",
            piece = title
        );
        return Some(RULE.against(token, owner, message));
    };
    let is_contested = token
        .at
        .as_ref()
        .is_some_and(|area| scene.realm.units_in(area).any(|unit| unit.owner != *owner));
    let finding = if token.is_fallen {
        (token.kind == "leader").then(|| {
            RULE.warning(say!(
                "{piece} is taken from the fallen before winter ends",
                "{piece} se retira de los caídos antes de que acabe el invierno",
                piece = title
            ))
        })?
    } else if by.as_ref() == Some(owner) {
        return None;
    } else if token.kind == "unit" && is_contested {
        RULE.error(say!(
            "{piece} is eliminated without a battle",
            "{piece} se elimina sin batalla",
            piece = title
        ))
    } else {
        RULE.warning(say!(
            "{piece} is put out of play by {side}",
            "{side} saca del juego a {piece}",
            piece = title,
            side = by.as_ref()?.name
        ))
    };
    Some(token.blame(finding))
}

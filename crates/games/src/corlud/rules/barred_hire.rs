//! The rule `corlud/barred-hire`: A leader joins, or is promoted, only when the army has a place for
//! one of that rank.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::Caveats;
use crate::corlud::scene::{Deed, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/barred-hire", page)
    .deed(check)
    .watches(&["leader.rank"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A leader joins, or is promoted, only when the army has a place for one of that rank.",
            "Un líder solo se incorpora, o asciende, cuando el ejército tiene sitio para uno de ese rango."
        ),
        say!(
            "CT10 gives the places, by the player's units of the leader's culture without the garrison and levies. A \
             fallen leader keeps theirs until spring.\n\n\
             Example: 8 human units give two Sirs, and 12 give three Sirs and a Baron.",
            "La CT10 da las plazas, según las unidades de la cultura del líder que tenga el jugador, sin la \
             guarnición ni las levas. Un líder caído conserva la suya hasta la primavera.\n\n\
             Ejemplo: 8 unidades humanas dan dos Sires, y 12 dan tres Sires y un Barón."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "promote a leader from their menu",
        "asciende a un líder desde su menú"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Commission { leader, rank } = deed else {
        return None;
    };
    let Scene { law, realm, .. } = scene;
    let leader = realm.leaders.get(leader)?;
    let (side, rank) = (&leader.owner, rank.as_ref().unwrap_or(&leader.rank));
    let others = realm
        .leaders
        .values()
        .filter(|it| it.token.serial != leader.token.serial);
    let peers =
        others.filter(|it| (&it.owner, &it.culture, &it.rank) == (side, &leader.culture, rank));
    let count = i64::try_from(peers.count()).ok()? + 1;
    let (units, places) = law
        .leaders_due(realm, side, &leader.culture, rank)
        .filter(|&(_, places)| count > places)?;
    let message = say!(
        "{leader} takes the rank of {rank}, but the side's {units} units of that culture give places for {places}",
        "{leader} toma el rango de {rank}, pero las {units} unidades de esa cultura de su bando dan plazas para {places}",
        leader = leader.token.title(side),
        rank = rank.name
    );
    let finding = RULE
        .against(&leader.token, side, message)
        .by_values(rank.divisor(&leader.culture));
    Some(
        finding
            .expected_found(
                say!("at most {places}", "como máximo {places}"),
                number(count),
            )
            .hint(say!(
                "a fallen leader keeps their place until spring",
                "un líder caído conserva su plaza hasta la primavera"
            )),
    )
}

//! The rule `corlud/wrong-ability`: A unit or a leader has the abilities of its level or rank, all
//! different, and keeps them.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/wrong-ability", page).deed(check).watches(
    &[
        "unit.ability1",
        "unit.ability2",
        "leader.ability1",
        "leader.ability2",
    ],
    hint,
);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit or a leader has the abilities of its level or rank, all different, and keeps them.",
            "Una unidad o un líder tiene las habilidades de su nivel o rango, todas distintas, y las conserva."
        ),
        say!(
            "A unit gains one as a veteran and another as an elite; a leader as a Count and as a Duke.\n\n\
             Example: Giving an ability to a regular is an error.",
            "Una unidad gana una al llegar a veterana y otra al llegar a élite; un líder, al llegar a Conde y a \
             Duque.\n\n\
             Ejemplo: Dar una habilidad a una unidad regular es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "an ability, once gained, is kept",
        "una habilidad, una vez ganada, se conserva"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Ability { piece, ability } = deed else {
        return None;
    };
    let Scene { law, realm, .. } = scene;
    let (had, most, table): (Vec<_>, _, _) = match realm.units.get(piece) {
        Some(unit) => (
            unit.abilities().map(|it| &it.id).collect(),
            law.abilities(unit),
            "unit-abilities",
        ),
        None => {
            let leader = realm.leaders.get(piece)?;
            (
                leader.abilities().map(|it| &it.id).collect(),
                leader.rank.abilities.value,
                "leader-abilities",
            )
        }
    };
    let reason = if had.contains(&ability) {
        say!("already has it", "ya la tiene")
    } else if i64::try_from(had.len()).ok()? >= most {
        say!(
            "at that level may have {most}",
            "a ese nivel puede tener {most}"
        )
    } else {
        return None;
    };
    let (token, owner) = realm.piece(piece)?;
    let message = say!(
        "{piece} gains an ability ({ability}), but {reason}",
        "{piece} gana una habilidad ({ability}), pero {reason}",
        piece = token.title(owner),
        ability = law.name(table, ability),
        reason = reason
    );
    Some(RULE.against(token, owner, message))
}

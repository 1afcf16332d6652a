//! The rule `corlud/unfought-uprising`: An uprising is settled by a battle.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::law::CountyState;
use crate::corlud::realm::Phase;
use crate::corlud::scene::{Deed, Scene};
use crate::corlud::wording::all_of;

pub const RULE: Rule = Rule::new("corlud/unfought-uprising", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "An uprising is settled by a battle.",
            "Un alzamiento se resuelve con una batalla."
        ),
        say!(
            "The county's units fight the rebels. If they win it is in Revolt, and if not it is lost. One that an \
             event starts may wait until armies move, but none outlasts the season.\n\n\
             Example: Marking an uprising as crushed while its rebels still stand is an error.",
            "Las unidades del condado luchan contra los rebeldes. Si ganan queda en Revueltas, y si no se pierde. El \
             que provoca un suceso puede esperar a que muevan los ejércitos, pero ninguno dura más que la estación.\n\n\
             Ejemplo: Dar por sofocado un alzamiento cuyos rebeldes siguen en pie es un error."
        ),
    ]
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let realm = scene.realm;
    let hint = say!(
        "set up a battle in the county's menu",
        "prepara una batalla desde el menú del condado"
    );
    let (county, message) = match deed {
        Deed::Crush { county } if !scene.is_battle() => {
            realm.units_in(county).find(|unit| !unit.owner.playable)?;
            (
                realm.county(county)?,
                say!(
                    "the uprising in {county} is crushed without a battle",
                    "el alzamiento de {county} se da por sofocado sin batalla",
                    county = county.name
                ),
            )
        }
        Deed::PhaseEnds(Phase::Armies | Phase::CountyState) => {
            let risen = realm.counties.values().filter(|it| {
                it.state.id == CountyState::UPRISING && !scene.season.unfought.contains(&it.id)
            });
            let names = all_of(risen.clone().map(|county| &county.id.name));
            (
                { risen }.next()?,
                say!(
                    "play goes on with an uprising unfought in {names}",
                    "la partida sigue con un alzamiento sin resolver en {names}",
                    names = names
                ),
            )
        }
        _ => return None,
    };
    Some(
        RULE.against(&county.token, &county.owner, message)
            .hint(hint),
    )
}

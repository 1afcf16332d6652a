//! The rule `corlud/wrong-state`: A county's state is rolled once a season on CT1, with all its
//! modifiers.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::Caveats;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/wrong-state", page)
    .deed(check)
    .watches(&["county.state", "county.mood", "county.for_life"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A county's state is rolled once a season on CT1, with all its modifiers.",
            "El estado de un condado se tira una vez por estación en la CT1, con todos sus modificadores."
        ),
        say!(
            "A Pacified county rolls only if its modifiers total less than 0, and none rolls after an uprising. \
             Conquest and plunder leave a county in Revolt. A finding about a roll lists the modifiers.\n\n\
             Example: Rolling Unrest and then setting the county to Calm, or rolling again, is an error.",
            "Un condado Pacificado solo tira si sus modificadores suman menos de 0, y ninguno tira tras un \
             alzamiento. La conquista y el saqueo dejan el condado en Revueltas. Un aviso sobre una tirada enumera \
             los modificadores.\n\n\
             Ejemplo: Sacar Agitación y poner después el condado en Tranquilidad, o volver a tirar, es un error."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "a county's state changes by its roll, or by conquest, plunder or an uprising",
        "el estado de un condado cambia por su tirada, o por conquista, saqueo o alzamiento"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::State { county: area, roll } = deed else {
        return None;
    };
    let Scene { law, realm, .. } = scene;
    let county = realm.county(area)?;
    let modifiers = law.state_modifiers(realm, county);
    let is_due = scene.is_rebellion() || law.must_roll(county, modifiers.total);
    let broken = |message| RULE.against(&county.token, &county.owner, message);
    if county.rolled {
        return Some(broken(say!(
            "{county} rolls its state a second time this season",
            "{county} tira su estado por segunda vez esta estación",
            county = area.name
        )));
    }
    let message = match roll {
        Some(roll) if is_due => {
            let what = say!(
                "the state of {county}",
                "el estado de {county}",
                county = area.name
            );
            return Some(
                county.token.blame(
                    RULE.misrolled(&what, *roll, &modifiers)?
                        .side(&county.owner.id),
                ),
            );
        }
        Some(_) => say!(
            "{county} rolls its state when no roll is due; its modifiers are: {sum}",
            "{county} tira su estado cuando no le toca; sus modificadores son: {sum}",
            county = area.name,
            sum = modifiers.working()
        ),
        None if is_due => say!(
            "{county} does not roll its state, but must; its modifiers are: {sum}",
            "{county} no tira su estado, pero debe hacerlo; sus modificadores son: {sum}",
            county = area.name,
            sum = modifiers.working()
        ),
        None => return None,
    };
    Some(broken(message).by_values(&modifiers.values))
}

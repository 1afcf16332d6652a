//! The rule `corlud/barred-spell`: A wizard casts only the spells that they know and have the power
//! for.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::catalog::{Ref, schema};
use crate::corlud::caveats::Caveats;
use crate::corlud::formulas::Sum;
use crate::corlud::law::{Constant, Spell};
use crate::corlud::realm::{Area, Wizard};
use crate::corlud::scene::{Deed, Roll, Scene};

pub const RULE: Rule = Rule::new("corlud/barred-spell", page)
    .deed(check)
    .watches(&["wizard.spent", "wizard.spells"], hint);

fn page() -> [Text; 2] {
    [
        say!(
            "A wizard casts only the spells that they know and have the power for.",
            "Un hechicero solo lanza los hechizos que conoce y para los que tiene poder."
        ),
        say!(
            "An apprentice knows two of their culture's spells, and one more with each rank. A season spent at their \
             side's library teaches another, once for each rank. At most three strategic spells are cast in a season, \
             on the wizard's county or a neighbour.\n\n\
             Example: An apprentice who learns a third spell away from a library breaks this rule.",
            "Un aprendiz conoce dos hechizos de su cultura, y uno más con cada rango. Una estación en una biblioteca \
             de su bando le enseña otro, una vez por rango. Se lanzan como mucho tres hechizos estratégicos por \
             estación, sobre el condado del hechicero o uno vecino.\n\n\
             Ejemplo: Un aprendiz que aprende un tercer hechizo lejos de una biblioteca incumple esta regla."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "power returns when the season closes, and spells are not forgotten",
        "el poder se recupera al cerrar la estación, y los hechizos no se olvidan"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    match deed {
        Deed::Learn { wizard, spell } => learnt(scene, scene.realm.wizards.get(wizard)?, spell),
        Deed::Cast {
            wizard,
            spell,
            target,
            roll,
        } => cast(
            scene,
            scene.realm.wizards.get(wizard)?,
            spell,
            target.as_ref(),
            *roll,
        ),
        _ => None,
    }
}

fn learnt(scene: &Scene<'_>, wizard: &Wizard, spell: &Ref<Spell>) -> Option<Finding> {
    let Scene { law, realm, .. } = scene;
    let most = law.mastery(wizard)?.spells.value;
    let known = i64::try_from(wizard.spells.0.len()).ok()?;
    let county = realm.county_of(&wizard.token);
    let has_library =
        county.is_some_and(|county| county.owner == wizard.owner && county.has(schema::LIBRARY));
    let has_time = !wizard.token.has_left(wizard.post.as_ref()) && wizard.casts == 0;
    let reason = if !spell.cultures.is_empty() && !spell.cultures.contains(&wizard.id.culture.id) {
        say!(
            "it is not one of their culture's",
            "no es de los de su cultura"
        )
    } else if known - wizard.studied < most {
        return None;
    } else if !has_library || !has_time {
        say!(
            "their rank gives {most} spells, and they have not spent the season at a library",
            "su rango da {most} hechizos, y no ha pasado la estación en una biblioteca"
        )
    } else if known - most >= law.studies(wizard) {
        say!(
            "a library has nothing more to teach at their rank",
            "una biblioteca no tiene más que enseñar a su rango"
        )
    } else {
        return None;
    };
    let message = say!(
        "{wizard} learns {spell}, but {reason}",
        "{wizard} aprende {spell}, pero {reason}",
        wizard = wizard.token.title(&wizard.owner),
        spell = spell.name,
        reason = reason
    );
    Some(
        RULE.against(&wizard.token, &wizard.owner, message)
            .by_table(law, "spells"),
    )
}

fn cast(
    scene: &Scene<'_>,
    wizard: &Wizard,
    spell: &Ref<Spell>,
    target: Option<&Area>,
    roll: Roll,
) -> Option<Finding> {
    let law = scene.law;
    let what = say!(
        "{wizard} casts {spell}",
        "{wizard} lanza {spell}",
        wizard = wizard.token.title(&wizard.owner),
        spell = spell.name
    );
    let broken = |reason: Text| {
        RULE.against(
            &wizard.token,
            &wizard.owner,
            say!(
                "{what}, but {reason}",
                "{what}, pero {reason}",
                what = what,
                reason = reason
            ),
        )
    };
    let (cost, left, most) = (
        spell.power.value,
        law.power(wizard) - wizard.spent,
        law[Constant::StrategicSpells].value,
    );
    let is_far = wizard
        .token
        .at
        .as_ref()
        .zip(target)
        .is_some_and(|(here, there)| here != there && !here.neighbours.contains(&there.id));
    if !wizard.spells.has(&spell.id) {
        Some(broken(say!("has not learnt it", "no lo ha aprendido")))
    } else if spell.is_strategic && wizard.casts >= most {
        Some(broken(say!(
            "has used up the season's {most} strategic spells",
            "ya ha gastado los {most} hechizos estratégicos de la estación"
        )))
    } else if cost > left {
        Some(
            broken(say!(
                "it takes {cost} power and they have {left}",
                "cuesta {cost} de poder y le queda {left}"
            ))
            .by_values([&spell.power, &wizard.id.power]),
        )
    } else if is_far {
        Some(
            broken(say!(
                "the county is out of reach",
                "el condado queda fuera de su alcance"
            ))
            .by_table(law, "spells"),
        )
    } else {
        let (rank, mut bonus) = (law.mastery(wizard)?, Sum::default());
        bonus.add_times(&rank.name, &rank.bonus, 1);
        Some(wizard.token.blame(RULE.misrolled(&what, roll, &bonus)?))
    }
}

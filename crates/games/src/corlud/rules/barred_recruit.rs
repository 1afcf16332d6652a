//! The rule `corlud/barred-recruit`: A county recruits its own people, within its allowance, if its
//! state allows and it is not building or being repopulated.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::catalog::{Level, Ref};
use crate::corlud::realm::{County, Standing, Unit};
use crate::corlud::scene::{Deed, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/barred-recruit", page)
    .deed(check)
    .watches(
        &["unit.origin", "unit.garrison", "unit.levy", "unit.hired"],
        hint,
    );

fn page() -> [Text; 2] {
    [
        say!(
            "A county recruits its own people, within its allowance, if its state allows and it is not building or \
             being repopulated.",
            "Un condado recluta a su propia gente, dentro de su cupo, si su estado lo permite y no está en obras ni \
             repoblándose."
        ),
        say!(
            "Each season a sparse county gives a novice; a moderate one a novice or a regular; a dense one two \
             novices, a regular or a veteran. Unrest counts as one level less. Reinforcing or re-forming a unit takes \
             the whole allowance. A unit taken from the palette is judged as a recruit of the county where it ends \
             up, and must be paid for.\n\n\
             Example: A dense county in Unrest that recruits two novices breaks this rule.",
            "Cada estación, un condado de población escasa da una unidad novata; uno de moderada, una novata o una \
             regular; uno de densa, dos novatas, una regular o una veterana. La Agitación cuenta como un nivel menos. \
             Reforzar o reorganizar una unidad gasta todo el cupo. Una unidad sacada de la paleta se juzga como \
             recluta del condado en que acaba, y hay que pagarla.\n\n\
             Ejemplo: Un condado de población densa en Agitación que recluta dos novatas incumple esta regla."
        ),
    ]
}

fn hint() -> Text {
    say!(
        "this is fixed when a unit is raised",
        "esto queda fijado al reclutar la unidad"
    )
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let realm = scene.realm;
    let (unit, level) = match deed {
        Deed::Recruit { unit, level } => (realm.units.get(unit)?, Some(level)),
        Deed::Reinforce { unit } | Deed::Reform { unit } => (realm.units.get(unit)?, None),
        _ => return None,
    };
    let county = realm.county_of(&unit.token)?;
    let what = match level {
        Some(level) => say!(
            "recruits {unit} ({level})",
            "recluta {unit} ({level})",
            unit = unit.token.name,
            level = level.name
        ),
        None => say!(
            "makes good the losses of {unit}",
            "repone las bajas de {unit}",
            unit = unit.token.name
        ),
    };
    let broken = |reason: Text| {
        let message = say!(
            "{county} {what}, but {reason}",
            "{county} {what}, pero {reason}",
            county = county.id.name,
            what = what,
            reason = reason
        );
        RULE.against(&unit.token, &unit.owner, message)
    };
    if let Some(reason) = stranger(scene, county, unit, level.is_some()) {
        return Some(broken(reason));
    }
    if realm.stands(&unit.owner, Standing::Founding) {
        return None;
    }
    if let Some(bar) = county.bar_to_recruits(realm.clock) {
        return Some(unit.token.blame(RULE.barred(county, &what, &bar)));
    }
    let (reason, allowed) = excess(scene, county, level)?;
    Some(broken(reason).expected_found(
        say!("at most {allowed}", "como máximo {allowed}"),
        number(county.recruits + 1),
    ))
}

fn stranger(scene: &Scene<'_>, county: &County, unit: &Unit, is_new: bool) -> Option<Text> {
    if county.owner != unit.owner {
        Some(say!(
            "it does not belong to {side}",
            "no pertenece a {side}",
            side = unit.owner.name
        ))
    } else {
        (is_new && !scene.law.raises(county, &unit.id)).then(|| {
            say!(
                "its people ({culture}, {density}) make no such unit",
                "su gente ({culture}, {density}) no forma esa unidad",
                culture = county.culture.name,
                density = county.density.name
            )
        })
    }
}

/// Checks a county's allowance of recruits. With no `level` it is a reinforcement, which needs the
/// allowance to be unused.
fn excess(scene: &Scene<'_>, county: &County, level: Option<&Ref<Level>>) -> Option<(Text, i64)> {
    let law = scene.law;
    let allowed = match level {
        Some(level) => law.allowance(county, level),
        None => law.allowance(county, law.levels.iter().next()?).min(1),
    };
    let reason = if county.recruits >= allowed {
        say!(
            "with its population ({density}) and state ({state}) its allowance is {allowed} a season",
            "con su población ({density}) y su estado ({state}) su cupo es de {allowed} por estación",
            density = county.density.name,
            state = county.state.name
        )
    } else if county.recruits > 0 && county.raised.as_ref() != level {
        say!(
            "it has used this season's allowance on something else",
            "ya ha gastado en otra cosa el cupo de esta estación"
        )
    } else {
        return None;
    };
    Some((reason, allowed.min(county.recruits)))
}

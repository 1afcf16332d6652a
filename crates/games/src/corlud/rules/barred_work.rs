//! The rule `corlud/barred-work`: A work starts in a Calm or Pacified county that has done nothing else
//! that season.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/barred-work", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A work starts in a Calm or Pacified county that has done nothing else that season.",
            "Una obra empieza en un condado Tranquilo o Pacificado que no ha hecho otra cosa esa estación."
        ),
        say!(
            "The county must not have paid taxes, recruited or called levies, nor have another work or a repopulation \
             in progress.\n\n\
             Example: Collecting a county's tax and then starting a road there is an error.",
            "El condado no puede haber pagado impuestos, reclutado ni llamado a levas, ni tener en curso otra obra o \
             una repoblación.\n\n\
             Ejemplo: Recaudar en un condado y empezar después una carretera en él es un error."
        ),
    ]
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Work { county, work, .. } = deed else {
        return None;
    };
    let county = scene.realm.county(county)?;
    let what = say!(
        "starts a work ({work})",
        "empieza una obra ({work})",
        work = work.name
    );
    Some(RULE.barred(county, &what, &county.bar_to_work(scene.realm.clock)?))
}

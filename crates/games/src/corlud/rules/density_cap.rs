//! The rule `corlud/density-cap`: No county is denser than its culture allows.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::Campaign;
use crate::corlud::catalog::{Catalog, Culture, Density, TypedRow};

pub const RULE: Rule = Rule::new("corlud/density-cap", page)
    .data(on_map)
    .state(in_play);

fn page() -> [Text; 2] {
    [
        say!(
            "No county is denser than its culture allows.",
            "Ningún condado tiene más población de la que admite su cultura."
        ),
        say!(
            "Dwarves, elves and trolls never have a Dense county, on the printed map or later. When they repopulate one, it drops to Moderate. \
             Centaurs may have one, though not by repopulation.\n\n\
             Example: Dense Aldemar is given to the elves and left Dense.",
            "Enanos, elfos y trolls nunca tienen un condado de población Densa, ni en el mapa impreso ni después. Si repueblan uno, baja a Moderada. \
             Los centauros pueden tenerlo, aunque no por repoblación.\n\n\
             Ejemplo: Aldemar, de población Densa, pasa a los elfos y sigue siendo Densa."
        ),
    ]
}

fn on_map(catalog: &Catalog<'_>) -> Vec<Finding> {
    let findings = catalog.counties.iter().filter_map(|county| {
        let finding = too_dense(&county.name, &county.culture, &county.density)?;
        Some(finding.cell(catalog.counties.table, Some(&county.id), Some("density")))
    });
    findings.collect()
}

fn in_play(campaign: &Campaign<'_>) -> Vec<Finding> {
    let counties = campaign.counties.iter();
    counties
        .filter_map(|county| {
            Some(county.token.blame(too_dense(
                &county.area.name,
                &county.culture,
                &county.density,
            )?))
        })
        .collect()
}

fn too_dense(
    county: &Text,
    culture: &TypedRow<Culture>,
    density: &TypedRow<Density>,
) -> Option<Finding> {
    if culture.can_reach(density) {
        return None;
    }
    let most = &culture.max_density.name;
    let message = say!(
        "{county} is {density}, but a county of {culture} is at most {most}",
        "{county} tiene población {density}, pero en un condado de {culture} es como máximo {most}",
        county = county,
        density = density.name,
        culture = culture.name,
        most = most,
    );
    let finding = RULE.error(message).expected_found(
        say!("at most {most}", "como máximo {most}", most = most),
        density.name.clone(),
    );
    Some(finding.hint(say!(
        "lower its population, or change its culture",
        "baja su población o cambia su cultura"
    )))
}

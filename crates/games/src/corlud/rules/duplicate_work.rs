//! The rule `corlud/duplicate-work`: A county does not build what it already has.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::Campaign;
use crate::corlud::caveats::{Caveats, Interpretation};

pub const RULE: Rule = Rule::new("corlud/duplicate-work", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A county does not build what it already has.",
            "Un condado no construye lo que ya tiene."
        ),
        say!(
            "A county may have a tower and a castle, but not two towers. When a work is finished, add its building and clear the work in progress.\n\n\
             Example: Valmarca has a tower, and its work in progress is a tower.",
            "Un condado puede tener una torre y un castillo, pero no dos torres. Al acabar una obra, añade su construcción y quita la obra en curso.\n\n\
             Ejemplo: Valmarca tiene una torre, y su obra en curso es una torre."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let findings = campaign.counties.iter().filter_map(|county| {
        let work = county
            .building
            .as_ref()
            .filter(|work| county.built.contains(work))?;
        let message = say!(
            "{county} is building what it already has: {work}",
            "{county} construye lo que ya tiene: {work}",
            county = county.area.name,
            work = work.name
        );
        let finding = RULE
            .error(message)
            .by_interpretation(Interpretation::OneOfEachWork)
            .expected_found(
                say!("a work that it lacks", "una obra que le falte"),
                work.name.clone(),
            )
            .hint(say!(
                "if it has just been finished, clear the work in progress",
                "si acaba de terminarse, quita la obra en curso"
            ));
        Some(county.token.blame(finding))
    });
    findings.collect()
}

//! The rule `corlud/wrong-tax`: A county pays its tax once a season, if its state allows and it is not
//! building or being repopulated.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::Caveats;
use crate::corlud::scene::{Deed, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/wrong-tax", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A county pays its tax once a season, if its state allows and it is not building or being repopulated.",
            "Un condado paga impuestos una vez por estación, si su estado lo permite y no está en obras ni \
             repoblándose."
        ),
        say!(
            "The tax is the population's, at the level chosen. Works and the culture's bonus add their percentages \
             together.\n\n\
             Example: A base of 100 with a road, a castle and a temple is 140.",
            "El impuesto es el de su población, al nivel elegido. Las construcciones y la bonificación de la cultura \
             suman sus porcentajes.\n\n\
             Ejemplo: Una base de 100 con carretera, castillo y templo da 140."
        ),
    ]
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Tax {
        county,
        level,
        amount,
    } = deed
    else {
        return None;
    };
    let county = scene.realm.county(county)?;
    if let Some(bar) = county.bar_to_tax() {
        return Some(RULE.barred(county, &say!("pays taxes", "paga impuestos"), &bar));
    }
    let tax = Some(scene.law.tax(scene.realm, county, level)).filter(|tax| tax.total != *amount)?;
    let message = say!(
        "{county} pays {amount} gold in taxes, but the sum is: {sum}",
        "{county} paga {amount} monedas de impuestos, pero la cuenta es: {sum}",
        county = county.id.name,
        sum = tax.working()
    );
    Some(
        RULE.against(&county.token, &county.owner, message)
            .by_values(&tax.values)
            .expected_found(number(tax.total), number(amount)),
    )
}

//! The rule `corlud/barred-levy`: A county calls its levies once a year, when it is attacked.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::formulas::Bar;
use crate::corlud::realm::Clock;
use crate::corlud::scene::{Deed, Interval, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/barred-levy", page)
    .deed(check)
    .gap(unseen);

fn page() -> [Text; 2] {
    [
        say!(
            "A county calls its levies once a year, when it is attacked.",
            "Un condado llama a levas una vez al año, cuando lo atacan."
        ),
        say!(
            "It must be Calm or Pacified, or have a castle and be no worse than in Unrest, and must not be building, \
             recruiting or being repopulated. It gives 2, 4 or 6 units, by its population.\n\n\
             Example: A county that calls them in spring and again in autumn breaks this rule.",
            "Debe estar Tranquilo o Pacificado, o tener un castillo y no estar peor que en Agitación, y no puede \
             estar en obras, reclutando ni repoblándose. Da 2, 4 o 6 unidades, según su población.\n\n\
             Ejemplo: Un condado que las llama en primavera y otra vez en otoño incumple esta regla."
        ),
    ]
}

fn what() -> Text {
    say!("calls its levies", "llama a levas")
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Levy {
        county: area,
        count,
    } = deed
    else {
        return None;
    };
    let Scene { law, realm, .. } = scene;
    let county = realm.county(area)?;
    if let Some(bar) = law.bar_to_levies(county, realm.clock) {
        let finding = RULE.barred(county, &what(), &bar);
        return Some(match bar {
            Bar::State(state) if state.castle_levies => {
                finding.by_interpretation(Interpretation::CastlesExtendLevies)
            }
            _ => finding,
        });
    }
    let is_attacked = scene.is_battle()
        || realm
            .units_in(area)
            .any(|unit| unit.owner.playable && !county.is_open_to(&unit.owner));
    if !is_attacked {
        return Some(RULE.barred(county, &what(), &Bar::Unattacked));
    }
    let most = Some(county.density.levies.value).filter(|most| count > most)?;
    let message = say!(
        "{county} calls {count} levies, but its population gives {most}",
        "{county} llama a {count} levas, pero su población da {most}",
        county = area.name
    );
    Some(
        RULE.against(&county.token, &county.owner, message)
            .expected_found(number(most), number(count)),
    )
}

fn unseen(gap: &Interval<'_>) -> Vec<Finding> {
    let twice = gap.after.counties.values().filter(|county| {
        let last = gap.before.county(&county.id).map_or(0, |old| old.levied);
        last > 0 && county.levied > last && Clock::year_of(county.levied) == Clock::year_of(last)
    });
    twice
        .map(|county| RULE.barred(county, &what(), &Bar::LeviedThisYear))
        .collect()
}

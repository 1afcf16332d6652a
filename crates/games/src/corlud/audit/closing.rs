//! What happens by itself as a phase ends. None of it is taken from the module's records, so a
//! module that gets it wrong is found out.

use crate::corlud::catalog::{Culture, Density, Ref};
use crate::corlud::law::{Constant, CountyState, Law};
use crate::corlud::realm::{County, Phase, Realm, Side, Standing, for_each_kind};

/// Neutrals calm down, exiles count their seasons, and morale rises or falls.
pub(super) fn begin(law: &Law<'_>, realm: &mut Realm) {
    for county in realm
        .counties
        .values_mut()
        .filter(|county| !county.owner.playable && !county.subdued)
    {
        if let Some(calm) = law.row(CountyState::CALM) {
            county.state = calm;
        }
    }
    for side in playing(realm) {
        count_exile(law, realm, &side);
    }
    let units = realm
        .live_units()
        .filter(|unit| unit.owner.playable && !realm.stands(&unit.owner, Standing::Absent));
    let changes: Vec<_> = units
        .map(|unit| (unit.token.serial.clone(), law.morale_change(realm, unit)))
        .collect();
    for (serial, change) in changes {
        let unit = &mut realm.units[&serial];
        unit.morale += change;
        unit.token.is_fallen = unit.morale <= 0;
    }
}

pub(super) fn end(law: &Law<'_>, realm: &mut Realm, phase: Phase) {
    match phase {
        Phase::Administration => {
            advance_works(law, realm);
            recover(law, realm);
            break_alliances(realm);
        }
        Phase::CountyState => {
            for side in playing(realm) {
                press_claim(realm, &side);
            }
            if law.council_meets(realm) {
                hold_council(law, realm);
            }
            if realm.clock.is_winter() {
                for_each_kind!((pieces in &mut *realm) {
                    pieces.retain(|_, piece| !piece.token.is_fallen);
                });
            }
            realm
                .wizards
                .values_mut()
                .for_each(|wizard| wizard.spent = 0);
        }
        _ => {}
    }
}

fn playing(realm: &Realm) -> Vec<Side> {
    realm
        .standing(Standing::Playing)
        .map(|it| it.owner.clone())
        .collect()
}

fn advance_works(law: &Law<'_>, realm: &mut Realm) {
    let paces: Vec<_> = realm
        .counties
        .values()
        .map(|county| law.pace(realm, county))
        .collect();
    for (county, pace) in realm
        .counties
        .values_mut()
        .zip(paces)
        .filter(|(_, pace)| *pace > 0)
    {
        county.turns_left -= pace;
        if county.turns_left <= 0 {
            if let Some(work) = &county.building {
                county.works.set(work, true);
            }
            let people = county.settlers.as_ref().map(|settlers| {
                (
                    settlers.clone(),
                    law.settled_density(county, settlers).clone(),
                )
            });
            stop_work(county, people);
        }
    }
}

fn recover(law: &Law<'_>, realm: &mut Realm) {
    let rested = realm
        .live_units()
        .filter_map(|unit| Some((unit.token.serial.clone(), law.recovered(realm, unit)?)));
    for (serial, xp) in rested.collect::<Vec<_>>() {
        let unit = &mut realm.units[&serial];
        (unit.xp, unit.casualties) = (xp, 0);
    }
}

fn break_alliances(realm: &mut Realm) {
    let stranded = realm.counties.values().filter(|county| {
        county
            .ally
            .as_ref()
            .is_some_and(|side| !realm.borders(&county.id, side))
    });
    for id in stranded
        .map(|county| county.id.id.clone())
        .collect::<Vec<_>>()
    {
        realm.counties[&id].ally = None;
    }
}

fn count_exile(law: &Law<'_>, realm: &mut Realm, side: &Side) -> Option<()> {
    let is_home = realm.home(side).is_some();
    let treasury = realm.treasury_mut(side)?;
    if is_home {
        treasury.exile = 0;
    } else if treasury.exile <= law[Constant::TurnsToRetake].value {
        treasury.exile = treasury.exile.max(1) + 1;
    } else {
        (treasury.standing, treasury.reign) = (Standing::Out, 0);
        for county in realm.counties.values_mut() {
            county.home.take_if(|home| home == side);
        }
        for_each_kind!((pieces in &mut *realm) {
            let own = pieces.values_mut().filter(|piece| piece.owner == *side && piece.token.can_fall());
            own.for_each(|piece| piece.token.is_fallen = true);
        });
    }
    Some(())
}

fn press_claim(realm: &mut Realm, side: &Side) -> Option<()> {
    let holds_all = realm.counties.values().all(|county| county.owner == *side);
    let mut others = realm
        .treasuries
        .values()
        .filter(|it| it.owner != *side && it.standing != Standing::Absent)
        .peekable();
    let is_alone = others.peek().is_some() && others.all(|it| it.standing == Standing::Out);
    let treasury = realm.treasury_mut(side)?;
    let has_reigned = treasury.reign == 1 && treasury.exile == 0;
    if treasury.reign > 1 || has_reigned {
        treasury.reign -= 1;
    }
    if holds_all || is_alone || has_reigned {
        treasury.standing = Standing::Emperor;
    }
    Some(())
}

fn hold_council(law: &Law<'_>, realm: &mut Realm) {
    for side in playing(realm) {
        if law.votes(realm, &side) >= law.majority(realm)
            && let Some(treasury) = realm.treasury_mut(&side)
        {
            treasury.reign = law[Constant::TurnsToReign].value;
        }
    }
    realm
        .counties
        .values_mut()
        .for_each(|county| county.pledge = None);
}

/// Ends the work or the repopulation, leaving these people if they are others.
pub(super) fn stop_work(county: &mut County, people: Option<(Ref<Culture>, Ref<Density>)>) {
    if let Some(people) = people {
        (county.culture, county.density) = people;
    }
    (county.building, county.settlers, county.turns_left) = (None, None, 0);
}

//! What each deed does, lawful or not. An unlawful one has its finding, and must not cause more.

use std::cmp::Reverse;

use super::closing::{self, stop_work};
use crate::corlud::catalog::Ref;
use crate::corlud::formulas::{Errand, Outcome};
use crate::corlud::law::{Constant, CountyState, Event, Law, Spell};
use crate::corlud::realm::{Area, County, Realm, Side, Standing, for_each_kind};
use crate::corlud::scene::{Attempt, Cause, Deed, Roll};

/// Gives nothing if the deed names a piece that is not there.
pub(super) fn apply(law: &Law<'_>, realm: &mut Realm, seen: &Realm, deed: &Deed) -> Option<()> {
    match deed {
        Deed::Gold {
            side,
            amount,
            local,
            county,
            ..
        } => {
            if let Some(county) = county.as_ref().and_then(|area| realm.county_mut(area)) {
                county.takings += local;
            }
            realm.treasury_mut(side)?.gold += amount;
        }
        Deed::Found { side, county } => {
            let county = realm.county_mut(county)?;
            (county.owner, county.home) = (side.clone(), Some(side.clone()));
            county.state = law.row(CountyState::PACIFIED)?;
            let culture = county.culture.clone();
            let treasury = realm.treasury_mut(side)?;
            (treasury.culture, treasury.standing) = (Some(culture), Standing::Founding);
        }
        Deed::Regular { agent: chosen } => {
            let side = realm.agents.get(chosen)?.owner.clone();
            for (serial, agent) in realm
                .agents
                .iter_mut()
                .filter(|(_, agent)| agent.owner == side)
            {
                let xp = if serial == chosen {
                    Constant::RegularAgentXp
                } else {
                    Constant::NoviceAgentXp
                };
                agent.skills.set_both(law[xp].value);
            }
        }
        Deed::Placed { piece } => for_each_kind!((due in &mut *realm, seen in seen) {
            due.extend(seen.get(piece).map(|it| (piece.clone(), it.clone())));
        }),
        Deed::Lost { piece, is_removed }
        | Deed::Eliminated {
            piece, is_removed, ..
        } => {
            for_each_kind!((pieces in &mut *realm) {
                if *is_removed {
                    pieces.shift_remove(piece);
                } else if let Some(piece) = pieces.get_mut(piece) {
                    piece.token.is_fallen = true;
                }
            });
        }
        Deed::Event {
            side,
            event,
            county,
        } => {
            let struck = realm.counties.values_mut().filter(|it| it.owner == *side);
            for struck in struck.filter(|it| county.as_ref().is_none_or(|area| it.id == *area)) {
                struck.mood += event.state_roll;
                struck.for_life &= event.id != Event::REBELLION;
            }
            let treasury = realm.treasury_mut(side)?;
            if treasury.standing == Standing::Founding {
                treasury.standing = Standing::Playing;
            }
        }
        Deed::Tax { county, level, .. } => realm.county_mut(county)?.taxed = Some(level.clone()),
        Deed::Recruit { unit, level } => {
            let area = realm.units.get(unit)?.token.at.clone()?;
            let county = realm.county_mut(&area)?;
            (county.recruits, county.raised) = (county.recruits + 1, Some(level.clone()));
        }
        Deed::Reinforce { unit } => realm.units.get_mut(unit)?.casualties = 0,
        Deed::Reform { unit } => {
            let unit = realm.units.get_mut(unit)?;
            unit.hired = law.reformed_level(unit)?.clone();
            (unit.xp, unit.casualties, unit.morale) =
                (unit.hired.min_xp.value, 0, unit.id.morale.value);
            unit.origin.clone_from(&unit.token.at);
            unit.equipment.0.clear();
        }
        Deed::Equip { unit, item } => realm.units.get_mut(unit)?.equipment.set(item, true),
        Deed::Ability { piece, ability } => match realm.units.get_mut(piece) {
            Some(unit) => gain([&mut unit.ability1, &mut unit.ability2], law.row(ability)),
            None => {
                let leader = realm.leaders.get_mut(piece)?;
                gain(
                    [&mut leader.ability1, &mut leader.ability2],
                    law.row(ability),
                );
            }
        },
        Deed::Work {
            county,
            work,
            turns,
        } => {
            let county = realm.county_mut(county)?;
            (county.building, county.settlers, county.turns_left) =
                (Some(work.clone()), None, *turns);
        }
        Deed::Settle {
            county,
            settlers,
            turns,
        } => {
            let county = realm.county_mut(county)?;
            (county.building, county.settlers, county.turns_left) =
                (None, Some(settlers.clone()), *turns);
        }
        Deed::Abandon { county } => cut_short(law, realm.county_mut(county)?),
        Deed::Books { side, .. } => {
            let own = realm
                .counties
                .values_mut()
                .filter(|county| county.owner == *side);
            own.for_each(|county| county.takings = 0);
        }
        Deed::State { county, roll } => settle_state(law, realm.county_mut(county)?, *roll)?,
        Deed::Crush { county } => realm.county_mut(county)?.state = law.row(CountyState::REVOLT)?,
        Deed::Owner { county, to, why } => hand_over(law, realm, county, to, *why)?,
        Deed::Plunder { county, razed, .. } => {
            let county = realm.county_mut(county)?;
            county.mood += law[Constant::Conquered].value;
            (county.state, county.for_life) = (law.row(CountyState::REVOLT)?, false);
            county.works.set(razed.as_ref()?, false);
        }
        Deed::Agent(attempt) => attempted(law, realm, attempt)?,
        Deed::Alliance { county, with } => realm.county_mut(county)?.ally.clone_from(with),
        Deed::Commission { leader, rank } => realm.leaders.get_mut(leader)?.rank = rank.clone()?,
        Deed::Learn { wizard, spell } => realm.wizards.get_mut(wizard)?.spells.set(spell, true),
        Deed::Cast {
            wizard,
            spell,
            target,
            roll,
        } => cast(law, realm, wizard, spell, target.as_ref(), *roll)?,
        Deed::SeasonCloses => closing::begin(law, realm),
        Deed::PhaseEnds(phase) => closing::end(law, realm, *phase),
        Deed::Revived { .. }
        | Deed::Levy { .. }
        | Deed::Cross { .. }
        | Deed::Hire { .. }
        | Deed::Battle => {}
    }
    Some(())
}

fn gain<T>([first, second]: [&mut Option<T>; 2], ability: Option<T>) {
    *(if first.is_none() { first } else { second }) = ability;
}

fn cut_short(law: &Law<'_>, county: &mut County) {
    stop_work(county, law.survivors(county));
}

fn settle_state(law: &Law<'_>, county: &mut County, roll: Option<Roll>) -> Option<()> {
    match roll {
        Some(roll) => {
            let result = law.state_result(roll.total)?;
            (county.state, county.mood) = (result.state.clone(), result.next.value);
            county.for_life |= result.for_life;
        }
        // What waits for the next roll goes on waiting through an uprising.
        None if county.subdued || county.state.id == CountyState::UPRISING => {}
        None => county.mood = 0,
    }
    Some(())
}

fn hand_over(law: &Law<'_>, realm: &mut Realm, area: &Area, heir: &Side, why: Cause) -> Option<()> {
    let county = realm.county_mut(area)?;
    let exiled = county.is_home().then(|| county.owner.clone());
    cut_short(law, county);
    if why == Cause::Conquest {
        county.mood += law[Constant::Conquered].value;
    }
    (county.owner, county.state) = (heir.clone(), law.row(CountyState::REVOLT)?);
    (county.takings, county.ally, county.for_life) = (0, None, false);
    realm.treasury_mut(&exiled?)?.exile = 1;
    Some(())
}

fn attempted(law: &Law<'_>, realm: &mut Realm, attempt: &Attempt) -> Option<()> {
    let total = attempt.roll?.total;
    let result = law.result(attempt.errand.table(), total)?;
    let agent = realm.agents.get_mut(&attempt.agent)?;
    agent
        .skills
        .gain(attempt.errand.skill(), law.errand_xp(total));

    let side = Some(agent.owner.clone());
    let nobody = law.sides.iter().find(|side| !side.playable).cloned();
    let county = realm.county_mut(&attempt.county)?;
    match (attempt.errand, result) {
        (Errand::Rumours, _) => {
            county.mood += law.rumours(result);
            county.for_life &= result != Outcome::TRIUMPH;
        }
        (Errand::Bribery { .. }, _) if county.sworn => {}
        (Errand::Bribery { .. }, Outcome::PARTIAL)
        | (Errand::Assassination(_), Outcome::SUCCESS) => county.pledge = nobody,
        (Errand::Bribery { .. }, Outcome::SUCCESS | Outcome::TRIUMPH)
        | (Errand::Assassination(_), Outcome::TRIUMPH) => county.pledge = side,
        (Errand::Assassination(_), Outcome::PARTIAL) => county.pledge = None,
        _ => {}
    }
    Some(())
}

fn cast(
    law: &Law<'_>,
    realm: &mut Realm,
    wizard: &str,
    spell: &Ref<Spell>,
    target: Option<&Area>,
    roll: Roll,
) -> Option<()> {
    let result = law.casting(roll.total)?;
    let wizard = realm.wizards.get_mut(wizard)?;
    match result.id.as_str() {
        Outcome::BACKLASH => wizard.spent = wizard.spent.max(law.power(wizard)),
        Outcome::HESITATION | Outcome::TRIUMPH => {}
        _ => wizard.spent += spell.power.value,
    }
    wizard.xp += result.xp;

    let works =
        [Outcome::SUCCESS, Outcome::GREAT_SUCCESS, Outcome::TRIUMPH].contains(&result.id.as_str());
    let (side, target) = (wizard.owner.clone(), target.filter(|_| works)?);
    match spell.id.as_str() {
        Spell::CONCORD => realm.county_mut(target)?.mood += spell.value,
        Spell::HEALING => {
            let present = realm
                .units
                .values_mut()
                .filter(|unit| unit.owner == side && unit.token.is_in(target));
            // Of those worst off, the oldest.
            let worst = present.min_by_key(|unit| {
                (
                    Reverse(unit.casualties),
                    unit.token.serial.len(),
                    unit.token.serial.clone(),
                )
            })?;
            worst.casualties = (worst.casualties - spell.value).max(0);
        }
        _ => {}
    }
    Some(())
}

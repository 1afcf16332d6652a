//! The deeds that changes made by hand amount to.

use super::{Cell, WHOLE};
use crate::corlud::catalog::Ref;
use crate::corlud::law::Law;
use crate::corlud::realm::{County, Realm, for_each_kind};
use crate::corlud::scene::{Cause, Deed, Scene, dues};

/// Enters a piece that was placed by hand as it would be if it had been bought, so that anything
/// more that it has is judged like any other change. Gives the purchase.
pub(super) fn admit(law: &Law<'_>, due: &mut Realm, seen: &Realm, serial: &str) -> Option<Deed> {
    let piece = serial.to_owned();
    for_each_kind!((due in &mut *due, seen in seen) {
        due.extend(seen.get(serial).map(|it| (piece.clone(), it.clone())));
    });
    if !due.piece(serial)?.1.playable {
        return None;
    }
    if let Some(unit) = due.units.get_mut(serial) {
        unit.hired = law.reformed_level(unit)?.clone();
        (unit.xp, unit.morale, unit.garrison, unit.levy) =
            (unit.hired.min_xp.value, unit.id.morale.value, false, false);
        (unit.ability1, unit.ability2) = (None, None);
        unit.origin.clone_from(&unit.token.at);
        unit.equipment.0.clear();
        Some(Deed::Recruit {
            unit: piece,
            level: unit.hired.clone(),
        })
    } else if let Some(leader) = due.leaders.get_mut(serial) {
        (leader.ability1, leader.ability2) = (None, None);
        Some(Deed::Commission {
            leader: piece,
            rank: None,
        })
    } else if let Some(wizard) = due.wizards.get_mut(serial) {
        wizard.xp = law.masteries.iter().next()?.min_xp;
        wizard.spells.0.clear();
        Some(Deed::Hire { piece })
    } else {
        let agent = due.agents.get_mut(serial)?;
        agent.skills.set_both(law.agent_for_hire(agent).0);
        Some(Deed::Hire { piece })
    }
}

/// Each with the property that shows it.
pub(super) fn deeds(due: &Realm, seen: &Realm) -> Vec<(Cell, Deed)> {
    let mut all = Vec::new();
    let mut add = |serial: &str, property: &str, deed| {
        all.push(((serial.to_owned(), property.replace('-', "_")), deed))
    };
    for_each_kind!((due in due, seen in seen) {
        for (serial, old) in due.iter().filter(|(_, old)| old.token.can_fall()) {
            let (piece, is_fallen) = (serial.clone(), seen.get(serial).map(|new| new.token.is_fallen));
            match (old.token.is_fallen, is_fallen) {
                (true, Some(false)) => add(serial, WHOLE, Deed::Revived { piece }),
                (false, Some(true)) | (_, None) => add(serial, WHOLE, Deed::Eliminated { piece, by: None, is_removed: is_fallen.is_none() }),
                _ => {}
            }
        }
    });
    for (serial, old, new) in pairs(&due.counties, &seen.counties) {
        if let Some((property, deed)) = in_county(old, new) {
            add(serial, property, deed);
        }
    }
    for (serial, old, new) in pairs(&due.leaders, &seen.leaders) {
        if new.rank != old.rank {
            add(
                serial,
                "rank",
                Deed::Commission {
                    leader: serial.clone(),
                    rank: Some(new.rank.clone()),
                },
            );
        }
        for (property, deed) in abilities(
            serial,
            [&old.ability1, &old.ability2],
            [&new.ability1, &new.ability2],
        ) {
            add(serial, property, deed);
        }
    }
    for (serial, old, new) in pairs(&due.units, &seen.units) {
        for item in new.equipment.beyond(&old.equipment) {
            add(
                serial,
                &item.id,
                Deed::Equip {
                    unit: serial.clone(),
                    item: item.clone(),
                },
            );
        }
        for (property, deed) in abilities(
            serial,
            [&old.ability1, &old.ability2],
            [&new.ability1, &new.ability2],
        ) {
            add(serial, property, deed);
        }
    }
    for (serial, old, new) in pairs(&due.wizards, &seen.wizards) {
        for spell in new.spells.beyond(&old.spells) {
            add(
                serial,
                &spell.id,
                Deed::Learn {
                    wizard: serial.clone(),
                    spell: spell.clone(),
                },
            );
        }
    }
    all
}

fn pairs<'a, T>(
    due: &'a indexmap::IndexMap<String, T>,
    seen: &'a indexmap::IndexMap<String, T>,
) -> impl Iterator<Item = (&'a String, &'a T, &'a T)> {
    due.iter()
        .filter_map(|(serial, old)| Some((serial, old, seen.get(serial)?)))
}

fn abilities<T>(
    serial: &str,
    old: [&Option<Ref<T>>; 2],
    new: [&Option<Ref<T>>; 2],
) -> Vec<(&'static str, Deed)> {
    let slots = ["ability1", "ability2"].into_iter().zip(old).zip(new);
    let gained = slots
        .filter_map(|((slot, old), new)| Some((slot, new.as_ref().filter(|_| old.is_none())?)));
    gained
        .map(|(slot, ability)| {
            (
                slot,
                Deed::Ability {
                    piece: serial.to_owned(),
                    ability: ability.id.clone(),
                },
            )
        })
        .collect()
}

fn in_county(old: &County, new: &County) -> Option<(&'static str, Deed)> {
    let (county, turns) = (old.id.clone(), new.turns_left);
    let is_busy = |county: &County| county.building.is_some() || county.settlers.is_some();
    let has_gained = new.works.beyond(&old.works).next().is_some() || new.culture != old.culture;
    Some(if old.owner != new.owner {
        let why = if new.owner.playable {
            Cause::Conquest
        } else {
            Cause::Whim
        };
        (
            "owner",
            Deed::Owner {
                county,
                to: new.owner.clone(),
                why,
            },
        )
    } else if old.ally.is_some() && new.ally.is_none() {
        ("ally", Deed::Alliance { county, with: None })
    } else if is_busy(old) {
        (!is_busy(new) && !has_gained).then_some(("turns_left", Deed::Abandon { county }))?
    } else if let Some(work) = new.building.clone() {
        (
            "building",
            Deed::Work {
                county,
                work,
                turns,
            },
        )
    } else {
        (
            "settlers",
            Deed::Settle {
                county,
                settlers: new.settlers.clone()?,
                turns,
            },
        )
    })
}

/// What the scene's deeds cost: from the county's takings as far as those have gone down, and the
/// rest from the treasury.
pub(super) fn payments(scene: &Scene<'_>) -> Vec<Deed> {
    let drawn = |area| Some(scene.realm.county(area)?.takings - scene.seen.county(area)?.takings);
    let dues = dues(scene);
    let owed = dues.iter().filter(|due| due.amount != 0);
    owed.map(|due| {
        let local = -due
            .county
            .as_ref()
            .and_then(drawn)
            .unwrap_or_default()
            .min(-due.amount)
            .max(0);
        Deed::Gold {
            side: due.side.clone(),
            reason: due.reason,
            amount: due.amount - local,
            local,
            county: due.county.clone(),
        }
    })
    .collect()
}

//! The rule `corlud/long-move`: A unit moves no farther than its points allow, through its own side's
//! counties and allies.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::formulas::Route;
use crate::corlud::law::{Constant, Event};
use crate::corlud::realm::{Phase, Unit};
use crate::corlud::scene::{Deed, Interval, March, Scene};
use crate::corlud::wording::number;

pub const RULE: Rule = Rule::new("corlud/long-move", page)
    .deed(set_out)
    .gap(unseen);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit moves no farther than its points allow, through its own side's counties and allies.",
            "Una unidad no mueve más de lo que dan sus puntos, y solo atraviesa condados propios o aliados."
        ),
        say!(
            "A unit has 2 points a season. A border costs 2, or 1 with a road on both sides. Mountains cost 4, so the \
             unit must set out in one season, without moving, and enter in the next; dwarves, maazhat, orcs and \
             trolls pay 2. Levies and sabotaged units stay put. Only where a unit ends up counts: it may be dragged \
             about until the phase ends or a battle begins.\n\n\
             Example: Human spearmen who cross two borders with no road have spent 4 points of 2.",
            "Una unidad tiene 2 puntos por estación. Una frontera cuesta 2, o 1 con carretera a ambos lados. La \
             montaña cuesta 4, así que la unidad debe ponerse en marcha una estación, sin mover, y entrar en la \
             siguiente; enanos, maazhat, orcos y trolls pagan 2. Las levas y las unidades saboteadas no se mueven. \
             Solo cuenta dónde acaba la unidad: se puede arrastrar hasta que termina la fase o empieza una batalla.\n\n\
             Ejemplo: Unos lanceros humanos que cruzan dos fronteras sin carretera han gastado 4 puntos de 2."
        ),
    ]
}

pub fn check(scene: &Scene<'_>, march: &March<'_>) -> Option<Finding> {
    let Scene { law, realm, .. } = scene;
    let March {
        unit,
        from,
        to,
        spent,
        cost,
    } = *march;
    let points = law[Constant::MovementPoints].value;
    let left = (points - spent).max(0);
    let is_crossing =
        from.neighbours.contains(&to.id) && realm.county(to)?.terrain.entry.value > points;
    let has_set_out = unit.crossing > 0 && unit.crossing == realm.clock.turn - 1 && spent == 0;
    let broken = |reason: Text| {
        let message = say!(
            "{unit} moves from {from} to {to}, but {reason}",
            "{unit} va de {from} a {to}, pero {reason}",
            unit = unit.token.title(&unit.owner),
            from = from.name,
            to = to.name,
            reason = reason
        );
        RULE.against(&unit.token, &unit.owner, message)
    };
    Some(match cost {
        _ if unit.disabled => broken(say!("it has been sabotaged", "ha sufrido un sabotaje")),
        _ if unit.levy => broken(say!(
            "levies only defend their own county",
            "las levas solo defienden su condado"
        )),
        Some(cost) if cost <= left || is_crossing && has_set_out => return None,
        Some(cost) => {
            let finding = broken(say!(
                "the movement points for that are {cost}, and it has {left}",
                "eso cuesta {cost} puntos de movimiento y le quedan {left}"
            ))
            .expected_found(say!("at most {left}", "como máximo {left}"), number(cost));
            if is_crossing && cost > points {
                finding.by_interpretation(Interpretation::MountainsTakeTwoSeasons).hint(say!("set out for the mountains in the unit's menu, and move it next season", "ponla en marcha hacia las montañas desde su menú y muévela la estación siguiente"))
            } else {
                finding
            }
        }
        None if is_crossing && realm.has_event(&unit.owner, Event::STORMS) => broken(say!(
            "storms have closed the mountains",
            "las tormentas han cerrado las montañas"
        ))
        .by_table(law, "events"),
        None => broken(say!(
            "no way leads there through its side's counties and allies",
            "no hay camino por condados propios o aliados"
        )),
    })
}

fn set_out(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Cross { unit } = deed else {
        return None;
    };
    let unit = scene.realm.units.get(unit).filter(|unit| {
        unit.crossing != scene.realm.clock.turn && scene.season.has_marched(&unit.token)
    })?;
    let message = say!(
        "{unit} sets out for the mountains in a season in which it has moved",
        "{unit} se pone en marcha hacia las montañas en una estación en la que ya ha movido",
        unit = unit.token.title(&unit.owner)
    );
    Some(
        RULE.against(&unit.token, &unit.owner, message)
            .by_interpretation(Interpretation::MountainsTakeTwoSeasons),
    )
}

fn unseen(gap: &Interval<'_>) -> Vec<Finding> {
    let Interval { law, before, after } = gap;
    let begun = before.clock.endings(Phase::Armies, after.clock)
        + i64::from(after.clock.phase == Phase::Armies);
    let seasons = begun.max(1);
    let points = law[Constant::MovementPoints].value * seasons;
    let too_far = |unit: &Unit| {
        let old = before
            .units
            .get(&unit.token.serial)
            .filter(|old| old.id == unit.id)?;
        let (from, to) = (old.token.at.as_ref()?, unit.token.at.as_ref()?);
        // A road may have been built or razed meanwhile, and a crossing begun.
        let cost = [before, after]
            .into_iter()
            .filter_map(|realm| law.march(realm, unit, [from, to], Route::Anywhere))
            .min()?;
        let head_start = if old.crossing > 0 && old.crossing >= before.clock.turn - 1 {
            points / seasons
        } else {
            0
        };
        if cost <= points + head_start {
            return None;
        }
        let message = say!(
            "{unit} has gone from {from} to {to}, which takes {cost} movement points; it had {points} between the two saves",
            "{unit} ha ido de {from} a {to}, lo que cuesta {cost} puntos de movimiento; entre las dos partidas guardadas tenía {points}",
            unit = unit.token.title(&unit.owner),
            from = from.name,
            to = to.name
        );
        let longest = law
            .terrains
            .iter()
            .map(|terrain| terrain.entry.value)
            .max()?;
        let could_retreat = after.county(to)?.is_open_to(&unit.owner)
            && cost <= points + head_start + longest * seasons;
        let finding = match could_retreat {
            true => RULE.warning(message).hint(say!(
                "only a retreat from a battle would explain it",
                "solo lo explicaría una retirada tras una batalla"
            )),
            false => RULE.error(message),
        };
        Some(
            unit.token.blame(
                finding
                    .expected_found(
                        say!("at most {points}", "como máximo {points}"),
                        number(cost),
                    )
                    .side(&unit.owner.id),
            ),
        )
    };
    after
        .live_units()
        .filter(|unit| unit.owner.playable && !unit.garrison)
        .filter_map(too_far)
        .collect()
}

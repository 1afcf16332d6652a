//! The rule `corlud/excess-leaders`: A player starts with no more leaders than their army gives.

use liege_rules::{Finding, Text, say};

use super::{Rule, grouped};
use crate::corlud::campaign::{Campaign, Leader};
use crate::corlud::caveats::Caveats;
use crate::corlud::wording::{counted, number};

pub const RULE: Rule = Rule::new("corlud/excess-leaders", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A player starts with no more leaders than their army gives.",
            "Un jugador no empieza con más líderes de los que da su ejército."
        ),
        say!(
            "For each culture and rank, divide the player's units of that culture by the number in CT10 and round down. \
             The garrison and the fallen do not count. Only the set-up is checked, since the rulebook does not say that leaders leave when an army shrinks. Later leaders come under `corlud/barred-hire`.\n\n\
             Example: A player with a single human unit fields three human leaders.",
            "Para cada cultura y rango, divide las unidades de esa cultura del jugador entre la cifra de la CT10 y redondea hacia abajo. \
             No cuentan la guarnición ni los caídos. Solo se comprueba la preparación, porque el reglamento no dice que los líderes se vayan cuando el ejército mengua. Los líderes posteriores son cosa de `corlud/barred-hire`.\n\n\
             Ejemplo: Un jugador con una sola unidad humana tiene tres líderes humanos."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    if !campaign.units.is_complete() || !is_set_up(campaign) {
        return Vec::new();
    }
    let leaders = campaign
        .leaders
        .iter()
        .filter(|leader| leader.token.owner.playable);
    let peers = grouped(leaders, |leader| {
        (
            leader.token.owner.clone(),
            leader.culture.clone(),
            leader.rank.clone(),
        )
    });
    peers
        .values()
        .filter_map(|peers| excess(campaign, peers))
        .collect()
}

/// Whether the game is in its first phase, before any army can have shrunk.
fn is_set_up(campaign: &Campaign<'_>) -> bool {
    let data = campaign.catalog.data;
    data.turn.iter().all(|(level, steps)| {
        let first = steps
            .as_ref()
            .and_then(|it| data.tables.get(it)?.rows.first());
        campaign
            .properties
            .get(level)
            .is_none_or(|now| match first {
                Some((id, row)) => id == now || row.name.matches(now),
                None => now.trim() == "1",
            })
    })
}

/// The finding for too many leaders, if there are. `peers` share their side, culture and rank.
fn excess(campaign: &Campaign<'_>, peers: &[&Leader<'_>]) -> Option<Finding> {
    let first = peers.first()?;
    let Leader {
        token,
        culture,
        rank,
    } = first;
    let units = campaign.units.iter().filter(|unit| {
        unit.token.owner == token.owner
            && unit.culture == *culture
            && !unit.is_garrison
            && !unit.is_levy
    });
    let (units, count) = (
        i64::try_from(units.count()).ok()?,
        i64::try_from(peers.len()).ok()?,
    );
    let divisor = rank.divisor(culture)?;
    let each = divisor.value;
    let allowed = units.checked_div(each).filter(|&allowed| allowed < count)?;
    // The message leaves out where they are and how many units there are, so that the finding stays the
    // same for as long as the excess lasts.
    let message = say!(
        "{side} has {leaders} of rank {rank} from the {culture}, but its units of that culture give {allowed}, one for every {each}",
        "{side} tiene {leaders} de rango {rank} de los {culture}, pero sus unidades de esa cultura dan {allowed}, uno por cada {each}",
        side = token.owner.name,
        leaders = counted(count, ["leader", "leaders"], ["líder", "líderes"]),
        culture = culture.name,
        rank = rank.name,
    );
    let finding = RULE
        .warning(message)
        .by_values([divisor])
        .expected_found(
            say!("at most {allowed}", "como máximo {allowed}"),
            number(count),
        )
        .hint(say!(
            "the garrison and the fallen do not count",
            "la guarnición y los caídos no cuentan"
        ));
    Some(finding.pieces(peers.iter().map(|leader| leader.token.id())))
}

use liege_rules::{Finding, RulePage, say};

use crate::corlud::battle::field::{Field, Fighter, Role, Standing, flag, word};
use crate::corlud::campaign::{Campaign, Place};
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::wording::nothing;

const ID: &str = "corlud/wrong-victor";

pub fn page() -> RulePage {
    super::page(
        ID,
        say!(
            "A battle goes to the side that won it, and the loser leaves the county.",
            "La batalla es del bando que la ha ganado, y el perdedor abandona el condado."
        ),
        say!(
            "A quick resolution's dice decide the winner. Otherwise the players do, but a side with no units left cannot win, and ending a battle before its first turn is a warning, \
             since the loser must have agreed. The beaten retreat to a neighbouring county of their own or an ally's, or are lost.\n\n\
             Example: an attacker whose only unit was eliminated cannot be declared the winner.",
            "En una resolución rápida deciden los dados. Si no, deciden los jugadores, pero no puede ganar un bando sin unidades, y terminar la batalla antes de su primer turno da un aviso, \
             pues el perdedor tiene que haberlo aceptado. Los vencidos se retiran a un condado vecino propio o aliado, o se pierden.\n\n\
             Ejemplo: no se puede declarar vencedor a un atacante cuya única unidad fue eliminada."
        ),
    )
}

pub fn resolved(
    field: &Field<'_>,
    winner: Option<Role>,
    declared: Option<Role>,
) -> Option<Finding> {
    let message = say!(
        "the dice of the quick resolution do not give the battle of {county} to its winner",
        "los dados de la resolución rápida no dan la batalla de {county} a su vencedor",
        county = field.county.name,
    );
    let [expected, found] =
        [winner, declared].map(|role| role.map_or_else(nothing, |it| field.side(it).name.clone()));
    let finding = Finding::error(ID, message).expected_found(expected, found);
    (winner != declared).then(|| field.blame(finding).by_values([&field.tables.quick.basis]))
}

pub fn declared(field: &Field<'_>, winner: Option<Role>) -> Option<Finding> {
    let winner = winner?;
    let stands = |role| field.army(role).count() as i64 > field.losses(role);
    let (side, county) = (&field.side(winner).name, &field.county.name);
    let finding = if !stands(winner) && stands(winner.foe()) {
        let message = say!(
            "{side} wins the battle of {county} with no units left",
            "{side} gana la batalla de {county} sin que le queden unidades",
            side = side,
            county = county,
        );
        Finding::error(ID, message)
    } else if field.clock == 0 {
        let message = say!(
            "{side} wins the battle of {county} before its first turn",
            "{side} gana la batalla de {county} antes de su primer turno",
            side = side,
            county = county,
        );
        Finding::warning(ID, message).hint(say!(
            "if the loser gave way, or the battle was fought elsewhere, waive this",
            "si el perdedor cedió, o la batalla se libró en otro sitio, dispensa este aviso"
        ))
    } else {
        return None;
    };
    Some(field.blame(finding))
}

pub fn retreated(field: &Field<'_>, after: &Campaign<'_>, winner: Option<Role>) -> Vec<Finding> {
    let Some(loser) = winner.map(Role::foe) else {
        return Vec::new();
    };
    let (side, neighbours) = (field.side(loser), field.neighbours());
    // As the counties stood before the battle had its consequences.
    let is_refuge = |place: &Place<'_>| {
        field.campaign.counties.iter().any(|it| {
            let is_friendly =
                it.token.owner == *side || word(&it.token, "ally").as_ref() == Some(&side.id);
            *place == Place::County(it.area.clone())
                && neighbours.contains(&it.area.id)
                && is_friendly
        })
    };
    let fault = |fighter: &Fighter<'_>| {
        let token = &fighter.within(after)?.token;
        let can_march = !fighter.unit.is_garrison && !flag(token, "levy");
        let has_left = token.place == Place::Fallen || (can_march && is_refuge(&token.place));
        let message = say!(
            "{unit} was beaten at {county}, and has neither fallen nor retreated to a friendly neighbour",
            "{unit} fue vencida en {county}, y ni ha caído ni se ha retirado a un vecino amigo",
            unit = token.title(),
            county = field.county.name,
        );
        let finding = Finding::error(ID, message).by_interpretation(Interpretation::BeatenRetreat);
        (!has_left).then(|| token.blame(finding).side(&side.id))
    };
    let beaten = field
        .army(loser)
        .filter(|unit| matches!(unit.standing, Standing::Afield | Standing::Waiting));
    beaten.filter_map(fault).collect()
}

//! The rule `corlud/second-action`: A unit takes one action a turn; an agent who has not moved takes
//! two.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::caveats::{Caveats, Interpretation};
use crate::corlud::realm::{Agent, Area, Side};
use crate::corlud::scene::{Attempt, Cause, Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/second-action", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "A unit takes one action a turn; an agent who has not moved takes two.",
            "Una unidad hace una acción por turno; un agente que no se ha movido hace dos."
        ),
        say!(
            "An army that has conquered or plundered cannot do either again that season, though it may still march. \
             An agent's two actions must differ, and rule out moving afterwards. Asking how a representative will \
             vote is free.\n\n\
             Example: Plundering a county and then conquering it with the same units is an error.",
            "Un ejército que ha conquistado o saqueado no puede volver a hacerlo esa estación, aunque sí marchar. Las \
             dos acciones de un agente deben ser distintas, y le impiden moverse después. Preguntar a quién votará un \
             representante no cuenta.\n\n\
             Ejemplo: Saquear un condado y conquistarlo después con las mismas unidades es un error."
        ),
    ]
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    match deed {
        Deed::Agent(attempt) if attempt.roll.is_some() => by_agent(scene, attempt),
        Deed::Owner {
            county,
            to: side,
            why: Cause::Conquest,
        }
        | Deed::Plunder { side, county, .. } => by_army(scene, county, side),
        _ => None,
    }
}

fn by_army(scene: &Scene<'_>, county: &Area, side: &Side) -> Option<Finding> {
    let mut army = scene
        .realm
        .units_in(county)
        .filter(|unit| unit.owner == *side)
        .peekable();
    let first = *army.peek()?;
    let message = say!(
        "every unit of {side} in {county} has already conquered or plundered this season",
        "todas las unidades de {side} en {county} ya han conquistado o saqueado esta estación",
        side = side.name,
        county = county.name
    );
    army.all(|unit| scene.season.raiders.contains(&unit.token.serial))
        .then(|| {
            RULE.against(&first.token, side, message)
                .by_interpretation(Interpretation::RaidsAreActions)
        })
}

fn by_agent(scene: &Scene<'_>, attempt: &Attempt) -> Option<Finding> {
    let agent = scene.realm.agents.get(&attempt.agent)?;
    let mut earlier = scene
        .season
        .attempts
        .iter()
        .filter(|it| it.agent == attempt.agent);
    let has_moved = agent.token.has_left(agent.post.as_ref())
        || earlier.clone().any(|it| it.county != attempt.county);
    let what = if agent.actions >= 2 {
        say!(
            "acts more than twice this season",
            "actúa más de dos veces esta estación"
        )
    } else if agent.actions >= 1 && has_moved {
        say!(
            "acts twice in a season in which they have moved",
            "actúa dos veces en una estación en la que se ha movido"
        )
    } else if earlier.any(|it| it.task == attempt.task) {
        say!(
            "repeats an action in the same county this season",
            "repite una acción en el mismo condado esta estación"
        )
    } else {
        return None;
    };
    Some(blame(agent, &what))
}

/// Checks an agent who has just been moved.
pub fn moved_on(scene: &Scene<'_>, agent: &Agent) -> Option<Finding> {
    let last = scene
        .season
        .attempts
        .iter()
        .rfind(|it| it.agent == agent.token.serial);
    let acted_at = last.map(|it| &it.county).or(agent.post.as_ref());
    (agent.actions >= 2 && agent.token.has_left(acted_at)).then(|| {
        blame(
            agent,
            &say!(
                "moves after acting twice",
                "se mueve después de actuar dos veces"
            ),
        )
    })
}

fn blame(agent: &Agent, what: &Text) -> Finding {
    let message = say!(
        "{agent} {what}",
        "{agent} {what}",
        agent = agent.token.title(&agent.owner),
        what = what
    );
    RULE.against(&agent.token, &agent.owner, message)
}

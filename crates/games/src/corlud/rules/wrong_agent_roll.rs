//! The rule `corlud/wrong-agent-roll`: An agent's roll has the modifiers that the rules give, and a
//! bribe keeps to its limit.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::formulas::Errand;
use crate::corlud::law::Constant;
use crate::corlud::scene::{Deed, Scene};

pub const RULE: Rule = Rule::new("corlud/wrong-agent-roll", page).deed(check);

fn page() -> [Text; 2] {
    [
        say!(
            "An agent's roll has the modifiers that the rules give, and a bribe keeps to its limit.",
            "La tirada de un agente lleva los modificadores que dan las reglas, y un soborno respeta su límite."
        ),
        say!(
            "The rank counts, as do CT3 or CT2 and the action's own modifiers. Extra gifts add 5 for each 50 gold, up \
             to 250 gold. An agent among the fallen cannot act.\n\n\
             Example: A bribe with six extra gifts is an error.",
            "Cuentan el rango, la CT3 o la CT2 y los modificadores propios de la acción. Los regalos extra suman 5 \
             por cada 50 monedas, hasta 250 monedas. Un agente caído no puede actuar.\n\n\
             Ejemplo: Un soborno con seis regalos extra es un error."
        ),
    ]
}

fn check(scene: &Scene<'_>, deed: &Deed) -> Option<Finding> {
    let Deed::Agent(attempt) = deed else {
        return None;
    };
    let Scene { law, realm, .. } = scene;
    let (agent, county) = (
        realm.agents.get(&attempt.agent)?,
        realm.county(&attempt.county)?,
    );
    let title = agent.token.title(&agent.owner);
    if agent.token.is_fallen {
        let message = say!(
            "{agent} acts, but is among the fallen",
            "{agent} actúa, pero está entre los caídos",
            agent = title
        );
        return Some(RULE.against(&agent.token, &agent.owner, message));
    }
    if let Errand::Bribery { gifts } = attempt.errand {
        let (extra, most) = (
            gifts * law[Constant::Gift].value,
            law[Constant::MostGifts].value,
        );
        if extra > most {
            let message = say!(
                "{agent} adds {extra} gold to a bribe, and the limit is {most}",
                "{agent} añade {extra} monedas a un soborno, y el límite es {most}",
                agent = title
            );
            return Some(RULE.against(&agent.token, &agent.owner, message));
        }
    }
    let modifiers =
        law.errand_modifiers(realm, agent, county, attempt.errand, attempt.task.as_ref());
    let what = say!(
        "{errand} by {agent}",
        "{errand} de {agent}",
        errand = attempt.errand.name(law),
        agent = title
    );
    Some(
        agent.token.blame(
            RULE.misrolled(&what, attempt.roll?, &modifiers)?
                .side(&agent.owner.id),
        ),
    )
}

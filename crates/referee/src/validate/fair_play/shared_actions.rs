//! Says which actions a player may run from another side's piece.

use liege_rules::script::ActionSource;

use crate::loaded_module::LoadedModule;

/// The shared actions of the modules of the first release, which have no `by_anyone`, by ruleset.
#[rustfmt::skip]
const FIRST_RELEASE: [(&str, &[&str]); 6] = [
    ("corlud", &[
        "address", "battle", "battle-figures", "battle-turn", "call-off", "conquer", "credit",
        "credit-alone", "crush", "end-battle", "plunder", "quick-battle", "raze", "sabotage", "secede",
        "take-casualties",
    ]),
    ("combate-avanzado", &["blast", "losses", "stray", "target"]),
    ("confrontation", &["wound"]),
    ("go", &["take"]),
    ("poniente", &["fall", "target"]),
    ("skirmish", &["aim", "rear", "test"]),
];

pub(super) fn is_shared(action: &ActionSource, loaded: &LoadedModule) -> bool {
    let was_shared = || {
        let built = loaded.rule_data().ok()??;
        let ruleset = built
            .ruleset
            .as_ref()
            .filter(|_| !built.data.audit.is_replayable)?;
        let (_, ids) = FIRST_RELEASE
            .iter()
            .find(|(name, _)| *name == ruleset.name)?;
        Some(ids.contains(&action.id.as_str()))
    };
    action.by_anyone || was_shared() == Some(true)
}

//! The skirmish rules for ancient and medieval miniatures.
//!
//! `army` reads pieces as units and officers. `composition` checks their weapons and elements, and
//! `morale` tracks which units flee and which must test morale.

mod army;
mod composition;
mod morale;

use liege_rules::{Ruleset, SIDES};

use crate::requirements::RequiredType::{AnyOf, Flag, Number, OneOf};
use crate::requirements::Requirements;

const REQUIREMENTS: Requirements = Requirements {
    missing_data_rule: "skirmish/missing-figure",
    invalid_value_rule: "skirmish/invalid-value",
    tables: &[
        ("measures", &[("value", Number)]),
        ("classes", &[("standing", Number)]),
        ("ranks", &[("reach", Number)]),
        ("weapons", &[("arms", AnyOf("arms"))]),
        ("fates", &[]),
        (
            "officer",
            &[
                ("side", OneOf(SIDES)),
                ("rank", OneOf("ranks")),
                ("unit", Number),
                ("fate", OneOf("fates")),
            ],
        ),
        (
            "element",
            &[
                ("side", OneOf(SIDES)),
                ("arm", OneOf("arms")),
                ("class", OneOf("classes")),
                ("weapon", OneOf("weapons")),
                ("unit", Number),
                ("order", OneOf("orders")),
                ("fleeing", Flag),
                ("tests", Number),
            ],
        ),
    ],
    rows: &[("measures", morale::PANIC), ("fates", army::IN_COMMAND)],
};

pub(crate) const RULESET: Ruleset = Ruleset::new("skirmish", 1)
    .with_data_check(|data| match REQUIREMENTS.missing(data) {
        missing if missing.is_empty() => composition::wrong_weapons(data),
        missing => missing,
    })
    .with_state_check(|data| {
        Box::new(move |state| {
            REQUIREMENTS.check_state(data, state, || composition::mixed_units(data, state))
        })
    })
    .with_audits(|data, state| vec![Box::new(morale::Morale::new(data, state))])
    .with_pages(|| [REQUIREMENTS.pages(), composition::pages(), morale::pages()].concat());

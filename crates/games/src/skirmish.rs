//! The skirmish rules for ancient and medieval miniatures.
//!
//! `army` reads pieces as units and officers. `muster` judges what they are made of, and `morale`
//! follows who flees and who must test for it.

mod army;
mod morale;
mod muster;

use liege_rules::{Ruleset, SIDES};

use crate::needs::Holds::{AnyOf, Flag, Number, OneOf};
use crate::needs::Needs;

const NEEDS: Needs = Needs {
    missing_figure: "skirmish/missing-figure",
    invalid_value: "skirmish/invalid-value",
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
    .with_data_check(|data| match NEEDS.missing(data) {
        missing if missing.is_empty() => muster::wrong_weapons(data),
        missing => missing,
    })
    .with_state_check(|data| {
        Box::new(move |state| NEEDS.judge(data, state, || muster::mixed_units(data, state)))
    })
    .with_audits(|data, state| vec![Box::new(morale::Morale::new(data, state))])
    .with_pages(|| [NEEDS.pages(), muster::pages(), morale::pages()].concat());

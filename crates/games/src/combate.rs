//! Combate avanzado: the optional rules, the caps on fighters, and battalions.

mod battalions;
mod fighters;
mod mutiny;

use liege_rules::Ruleset;

use crate::checklist::Checklist;
use crate::requirements::RequiredType::{AnyOf, Flag, Number, OneOf};
use crate::requirements::Requirements;

pub(crate) const RULESET: Ruleset = Ruleset::new("combate-avanzado", 1)
    .with_data_check(|data| RULES.check_data(data))
    .with_state_check(|data| Box::new(move |state| RULES.check_state(data, state)))
    .with_audits(|data, _| RULES.audits(data))
    .with_pages(|| RULES.pages());

const FIGHTER: &str = "fighter";
const BATTALION: &str = "battalion";

static RULES: Checklist = Checklist {
    requirements: REQUIREMENTS,
    rules: &[
        fighters::OPTIONS,
        fighters::MASTERY,
        fighters::SPECIALISATION,
        fighters::LUCK,
        fighters::MARTIAL_ARTS,
        battalions::CALCULATED_VALUES,
        battalions::FORMATION,
        mutiny::MUTINY,
    ],
};

const REQUIREMENTS: Requirements = Requirements {
    missing_data_rule: "combate-avanzado/missing-figure",
    invalid_value_rule: "combate-avanzado/invalid-value",
    tables: &[
        ("figures", &[("value", Number)]),
        ("options", &[("excludes", AnyOf("options"))]),
        ("card", &[]),
        ("groups", &[("skill", OneOf("skills"))]),
        ("styles", &[("cost", Number), ("moves", AnyOf("moves"))]),
        ("moves", &[("styles", Number)]),
        ("troops", &[("close_order", Flag)]),
        ("formations", &[("close", Flag), ("needs", OneOf("arms"))]),
        (
            FIGHTER,
            &[
                ("mastered", OneOf("groups")),
                ("mastery", Number),
                ("specialities", AnyOf("groups")),
                ("luck", Number),
            ],
        ),
        (
            BATTALION,
            &[
                ("troop", OneOf("troops")),
                ("arms", AnyOf("arms")),
                ("formation", OneOf("formations")),
                ("leaderless", Flag),
                ("tested", Flag),
                ("muster", Number),
                ("soldiers", Number),
                ("best_dexterity", Number),
                ("worst_dexterity", Number),
                ("best_will", Number),
                ("worst_will", Number),
                ("leader_will", Number),
                ("constitution", Number),
                ("skill", Number),
                ("weapon", Number),
                ("armour", Number),
                ("dexterity", Number),
                ("attack", Number),
                ("defence", Number),
                ("vitality", Number),
                ("damage", Number),
                ("morale", Number),
                ("fortune", Number),
                ("rebels", Number),
            ],
        ),
    ],
    rows: &[
        ("figures", "mastery"),
        ("figures", "specialities"),
        ("figures", "luck"),
        ("figures", "move"),
        ("figures", "vitality"),
        ("figures", "damage"),
        ("figures", "mutiny"),
    ],
};

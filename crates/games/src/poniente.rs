//! A la manera de Poniente: the limits on characters, leaders and units.

mod characters;
mod command;
mod states;
mod terrain;

use liege_rules::{Ruleset, SIDES};

use crate::checklist::Checklist;
use crate::requirements::RequiredType::{AnyOf, Flag, Number, OneOf};
use crate::requirements::Requirements;

pub(crate) const RULESET: Ruleset = Ruleset::new("poniente", 1)
    .with_data_check(|data| RULES.check_data(data))
    .with_state_check(|data| Box::new(move |state| RULES.check_state(data, state)))
    .with_audits(|data, _| RULES.audits(data))
    .with_pages(|| RULES.pages());

const CHARACTER: &str = "character";
const UNIT: &str = "unit";

static RULES: Checklist = Checklist {
    requirements: REQUIREMENTS,
    rules: &[
        characters::WOUNDS,
        characters::FATIGUE,
        characters::FRUSTRATION,
        characters::BONUS_DICE,
        characters::DEFENCE,
        characters::MOVEMENT,
        command::LEADERS,
        command::ORDERS,
        terrain::FORTS,
        terrain::TERRAIN,
        terrain::HIDING,
        states::CHANGE,
    ],
};

const REQUIREMENTS: Requirements = Requirements {
    missing_data_rule: "poniente/missing-figure",
    invalid_value_rule: "poniente/invalid-value",
    tables: &[
        ("figures", &[("value", Number)]),
        ("basics", &[("value", Number)]),
        ("specialties", &[("ability", OneOf("abilities"))]),
        ("sizes", &[("defence", Number)]),
        (
            "weapons",
            &[
                ("defensive", Number),
                ("bulk", Number),
                ("qualities", AnyOf("qualities")),
            ],
        ),
        ("armours", &[("penalty", Number), ("bulk", Number)]),
        ("orders", &[("fumble", OneOf("states"))]),
        (
            "states",
            &[("worse", OneOf("states")), ("better", OneOf("states"))],
        ),
        (
            "terrain",
            &[
                ("cover", Number),
                ("bars", AnyOf("troops")),
                ("road_admits", AnyOf("troops")),
            ],
        ),
        ("fort", &[("capacity", Number)]),
        (
            CHARACTER,
            &[
                ("side", OneOf(SIDES)),
                ("role", OneOf("roles")),
                ("size", OneOf("sizes")),
                ("weapon", OneOf("weapons")),
                ("off_hand", OneOf("weapons")),
                ("armour", OneOf("armours")),
                ("attached", Flag),
                ("agility", Number),
                ("athletics", Number),
                ("awareness", Number),
                ("endurance", Number),
                ("status", Number),
                ("warfare", Number),
                ("will", Number),
                ("run", Number),
                ("health", Number),
                ("defence", Number),
                ("movement", Number),
                ("injuries", Number),
                ("wounds", Number),
                ("fatigue", Number),
                ("frustration", Number),
                ("acted", Number),
                ("orders", Number),
            ],
        ),
        (
            UNIT,
            &[
                ("side", OneOf(SIDES)),
                ("troop", OneOf("troops")),
                ("state", OneOf("states")),
                ("endurance", Number),
                ("health", Number),
                ("setbacks", Number),
            ],
        ),
    ],
    rows: &[
        ("figures", "feeble"),
        ("figures", "bulk"),
        ("figures", "lieutenant"),
        ("basics", "movement"),
        ("qualities", "fast"),
        ("roles", "commander"),
        ("roles", "lieutenant"),
        ("roles", "hero"),
        ("orders", "rally"),
        ("states", "organised"),
        ("states", "destroyed"),
    ],
};

//! Go, by the standard rules: no suicide, and no retaking a ko at once.
//!
//! A [`Board`] knows the rules and nothing else. `stones` reads a game's pieces as stones, `referee`
//! follows them through a log, and `rules` has the messages.

mod board;
mod referee;
mod rules;
mod stones;

use liege_rules::{Ruleset, SIDES};

pub use board::{Board, Colour, IllegalMove, Point};

use crate::requirements::{RequiredType, Requirements};

const REQUIREMENTS: Requirements = Requirements {
    missing_data_rule: "go/missing-figure",
    invalid_value_rule: "go/invalid-value",
    tables: &[
        ("lid", &[("passed", RequiredType::Flag)]),
        (
            "stone",
            &[
                ("side", RequiredType::OneOf(SIDES)),
                ("last", RequiredType::Flag),
                ("took", RequiredType::Number),
            ],
        ),
    ],
    rows: &[(SIDES, "black"), (SIDES, "white")],
};

pub(crate) const RULESET: Ruleset = Ruleset::new("go", 1)
    .with_data_check(|data| REQUIREMENTS.missing(data))
    .with_state_check(|data| {
        Box::new(move |state| {
            REQUIREMENTS.check_state(data, state, || stones::crowded_points(data, state))
        })
    })
    .with_audits(|data, state| match referee::Referee::new(data, state) {
        Some(referee) => vec![Box::new(referee)],
        None => Vec::new(),
    })
    .with_pages(|| {
        REQUIREMENTS
            .pages()
            .into_iter()
            .chain(rules::pages())
            .collect()
    });

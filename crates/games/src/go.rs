//! Go, by the standard rules: no suicide, and no retaking a ko at once.
//!
//! A [`Board`] knows the rules and nothing else. `table` reads a game's pieces as stones, `referee`
//! follows them through a log, and `rules` words what it finds.

mod board;
mod referee;
mod rules;
mod table;

use liege_rules::{Ruleset, SIDES};

pub use board::{Board, Colour, Illegal, Point};

use crate::needs::{Holds, Needs};

const NEEDS: Needs = Needs {
    missing_figure: "go/missing-figure",
    invalid_value: "go/invalid-value",
    tables: &[
        ("lid", &[("passed", Holds::Flag)]),
        (
            "stone",
            &[
                ("side", Holds::OneOf(SIDES)),
                ("last", Holds::Flag),
                ("took", Holds::Number),
            ],
        ),
    ],
    rows: &[(SIDES, "black"), (SIDES, "white")],
};

pub(crate) const RULESET: Ruleset = Ruleset::new("go", 1)
    .with_data_check(|data| NEEDS.missing(data))
    .with_state_check(|data| {
        Box::new(move |state| NEEDS.judge(data, state, || table::crowded_points(data, state)))
    })
    .with_audits(|data, state| match referee::Referee::new(data, state) {
        Some(referee) => vec![Box::new(referee)],
        None => Vec::new(),
    })
    .with_pages(|| NEEDS.pages().into_iter().chain(rules::pages()).collect());

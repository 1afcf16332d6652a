//! Go, by the standard rules: no suicide, and no retaking a ko at once.
//!
//! A [`Board`] knows the rules and nothing else. `table` reads a game's pieces as stones, `referee`
//! follows them through a log, and `rules` words what it finds.

mod board;
mod referee;
mod rules;
mod table;

pub use board::{Board, Colour, Illegal, Point};

use crate::needs::{Holds, Needs};
use crate::{Ruleset, SIDES};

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

pub(crate) const RULESET: Ruleset = Ruleset {
    name: "go",
    version: 1,
    check_data: |data| NEEDS.missing(data),
    judge: |data| {
        Box::new(move |state| NEEDS.judge(data, state, || table::crowded_points(data, state)))
    },
    audit: |data, state| match referee::Referee::new(data, state) {
        Some(referee) => vec![Box::new(referee)],
        None => Vec::new(),
    },
    books: crate::books::PLAIN,
    pages: || NEEDS.pages().into_iter().chain(rules::pages()).collect(),
};

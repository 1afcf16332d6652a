//! The amendments to Confrontation, as far as they bear on an army list.
//!
//! A list is a side's banner and its cards. `magic` checks its spells and miracles, and `immortals` its
//! immortals.

mod immortals;
mod magic;

use liege_rules::{GameData, Piece, Ruleset, SIDES};

use crate::requirements::RequiredType::{self, Flag, Number, OneOf};
use crate::requirements::Requirements;
use crate::row_ref::RowRef;

const SIDE: (&str, RequiredType) = ("side", OneOf(SIDES));
const BEARER: (&str, RequiredType) = ("bearer", OneOf("fighter"));

const REQUIREMENTS: Requirements = Requirements {
    missing_data_rule: "confrontation/missing-figure",
    invalid_value_rule: "confrontation/invalid-value",
    tables: &[
        ("figures", &[("value", Number)]),
        ("callings", &[("spells", Number), ("miracles", Number)]),
        ("peoples", &[("path", OneOf("paths"))]),
        ("banner", &[SIDE, ("people", OneOf("peoples"))]),
        ("card", &[SIDE, ("fighter", OneOf("fighter"))]),
        ("spell", &[SIDE, BEARER, ("power", Number)]),
        (
            "miracle",
            &[SIDE, BEARER, ("fervour", Number), ("special", Flag)],
        ),
        (
            "fighter",
            &[
                SIDE,
                ("people", OneOf("peoples")),
                ("path", OneOf("paths")),
                ("immortal", Flag),
                ("calling", OneOf("callings")),
                ("gift", Number),
            ],
        ),
    ],
    rows: &[("figures", magic::SPECIAL)],
};

pub(crate) const RULESET: Ruleset = Ruleset::new("confrontation", 1)
    .with_data_check(|data| REQUIREMENTS.missing(data))
    .with_state_check(|data| {
        Box::new(move |state| {
            REQUIREMENTS.check_state(data, state, || {
                [magic::check(data, state), immortals::check(data, state)].concat()
            })
        })
    })
    .with_pages(|| {
        [
            &REQUIREMENTS.pages()[..],
            &magic::pages(),
            &[immortals::page()],
        ]
        .concat()
    });

/// The fighter whose card this is.
fn on_card<'d>(data: &'d GameData, piece: &Piece) -> Option<RowRef<'d>> {
    RowRef::of_piece(data, piece, "card")?.one_of("fighter")
}

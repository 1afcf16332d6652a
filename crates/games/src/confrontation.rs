//! The amendments to Confrontation, as far as they bear on an army list.
//!
//! A list is a side's banner and its cards. `repertoire` judges its spells and miracles, and
//! `allegiance` its immortals.

mod allegiance;
mod repertoire;

use liege_rules::{GameData, Piece, Ruleset, SIDES};

use crate::needs::Holds::{self, Flag, Number, OneOf};
use crate::needs::{Entry, Needs};

const SIDE: (&str, Holds) = ("side", OneOf(SIDES));
const BEARER: (&str, Holds) = ("bearer", OneOf("fighter"));

const NEEDS: Needs = Needs {
    missing_figure: "confrontation/missing-figure",
    invalid_value: "confrontation/invalid-value",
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
    rows: &[("figures", repertoire::SPECIAL)],
};

pub(crate) const RULESET: Ruleset = Ruleset::new("confrontation", 1)
    .with_data_check(|data| NEEDS.missing(data))
    .with_state_check(|data| {
        Box::new(move |state| {
            NEEDS.judge(data, state, || {
                [
                    repertoire::judge(data, state),
                    allegiance::judge(data, state),
                ]
                .concat()
            })
        })
    })
    .with_pages(|| {
        [
            &NEEDS.pages()[..],
            &repertoire::pages(),
            &[allegiance::page()],
        ]
        .concat()
    });

/// The fighter whose card this is.
fn on_card<'d>(data: &'d GameData, piece: &Piece) -> Option<Entry<'d>> {
    Entry::of_piece(data, piece, "card")?.one_of("fighter")
}

//! The amendments to Confrontation, as far as they bear on an army list.
//!
//! A list is a side's banner and its cards. `repertoire` judges its spells and miracles, and
//! `allegiance` its immortals.

mod allegiance;
mod repertoire;

use crate::needs::Holds::{Flag, Number, OneOf};
use crate::needs::{Entry, Holds, Needs};
use crate::{GameData, Piece, Ruleset, SIDES};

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

pub(crate) const RULESET: Ruleset = Ruleset {
    name: "confrontation",
    version: 1,
    check_data: |data| NEEDS.missing(data),
    judge: |data| {
        Box::new(move |state| {
            NEEDS.judge(data, state, || {
                [
                    repertoire::judge(data, state),
                    allegiance::judge(data, state),
                ]
                .concat()
            })
        })
    },
    audit: |_, _| Vec::new(),
    books: crate::books::PLAIN,
    pages: || {
        [
            &NEEDS.pages()[..],
            &repertoire::pages(),
            &[allegiance::page()],
        ]
        .concat()
    },
};

/// The fighter whose card this is.
fn on_card<'d>(data: &'d GameData, piece: &Piece) -> Option<Entry<'d>> {
    Entry::of_piece(data, piece, "card")?.one_of("fighter")
}

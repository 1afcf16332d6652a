//! The tables and fields that the rules rely on. Whoever replaces a table must keep these.

use liege_rules::FieldType;

/// The type that a field must have.
#[derive(Clone, Copy, Debug)]
pub enum RequiredType {
    Number,
    /// A number that something is divided by.
    Divisor,
    Flag,
    OneOf(&'static str),
    /// One row, or none.
    MaybeOneOf(&'static str),
    AnyOf(&'static str),
}

use RequiredType::{AnyOf, Divisor, Flag, MaybeOneOf, Number, OneOf};

impl RequiredType {
    pub fn fits(self, holds: &FieldType) -> bool {
        match (self, holds) {
            (Number | Divisor, FieldType::Number { .. }) | (Flag, FieldType::Flag) => true,
            (OneOf(wanted) | MaybeOneOf(wanted), FieldType::OneOf(table))
            | (AnyOf(wanted), FieldType::AnyOf(table)) => wanted == table,
            _ => false,
        }
    }
}

const OWNER: (&str, RequiredType) = ("owner", OneOf("sides"));
const CULTURE: (&str, RequiredType) = ("culture", OneOf("cultures"));

/// Each table, and the fields that it must have.
pub const FIELDS: &[(&str, &[(&str, RequiredType)])] = &[
    ("sides", &[("playable", Flag)]),
    ("seasons", &[]),
    ("phases", &[]),
    ("troops", &[("cavalry", Flag)]),
    (
        "terrains",
        &[
            ("road_turns", Number),
            ("move", Number),
            ("plunder", Number),
        ],
    ),
    (
        "densities",
        &[
            ("rank", Number),
            ("novices", Number),
            ("regulars", Number),
            ("veterans", Number),
            ("levies", Number),
        ],
    ),
    (
        "cultures",
        &[
            ("led_by", AnyOf("cultures")),
            ("sometimes_led_by", AnyOf("cultures")),
            ("refuses", AnyOf("cultures")),
            ("max_density", OneOf("densities")),
            ("max_repopulated", OneOf("densities")),
            ("turns_saved", Number),
            ("tax_bonus", Number),
            ("tax_terrains", AnyOf("terrains")),
            ("mountaineers", Flag),
        ],
    ),
    (
        "breeds",
        &[
            ("culture", MaybeOneOf("cultures")),
            ("min_density", OneOf("densities")),
            ("own_player", Flag),
        ],
    ),
    ("works", &[("tax", Number)]),
    ("levels", &[("min_xp", Number), ("abilities", Number)]),
    ("wizard-ranks", &[("min_xp", Number)]),
    ("leader-ranks", &[("abilities", Number)]),
    ("ct10", &[]),
    ("battle", &[]),
    ("set-up", &[("value", Number)]),
    ("movement", &[("value", Number)]),
    (
        "county",
        &[
            OWNER,
            CULTURE,
            ("density", OneOf("densities")),
            ("terrain", OneOf("terrains")),
            ("home_of", MaybeOneOf("cultures")),
            ("home", MaybeOneOf("sides")),
            ("building", MaybeOneOf("works")),
            ("settlers", MaybeOneOf("cultures")),
            ("turns_left", Number),
            ("neighbours", AnyOf("county")),
        ],
    ),
    (
        "unit",
        &[
            OWNER,
            CULTURE,
            ("breed", OneOf("breeds")),
            ("troop", OneOf("troops")),
            ("cost", Number),
            ("xp", Number),
            ("level", OneOf("levels")),
            ("casualties", Number),
            ("morale", Number),
            ("origin", MaybeOneOf("county")),
            ("garrison", Flag),
            ("levy", Flag),
        ],
    ),
    ("leader", &[OWNER, CULTURE, ("rank", OneOf("leader-ranks"))]),
    (
        "wizard",
        &[
            OWNER,
            CULTURE,
            ("xp", Number),
            ("rank", OneOf("wizard-ranks")),
        ],
    ),
    ("explorer", &[OWNER]),
    ("diplomat", &[OWNER]),
    (
        "treasury",
        &[
            OWNER,
            ("culture", MaybeOneOf("cultures")),
            ("exile", Number),
        ],
    ),
];

/// Tables that must have a field for each row of another.
pub const FIELD_FOR_EACH: &[(&str, &str, RequiredType)] = &[
    ("works", "densities", Number),
    ("county", "works", Flag),
    ("ct10", "leader-ranks", Divisor),
    ("ct2", "cultures", Number),
];

/// Tables that must have a row for each row of another.
pub const ROW_FOR_EACH: &[(&str, &str)] = &[
    ("ct2", "cultures"),
    ("ct10", "cultures"),
    ("rebels", "cultures"),
    ("base-tax", "densities"),
    ("repopulation", "densities"),
    ("unit-prices", "levels"),
    ("quick-troops", "troops"),
];

/// Rows that the rules know by name, and their tables.
pub const ROWS: &[(&str, &str)] = &[
    ("set-up", GARRISON_XP),
    ("movement", "points"),
    ("movement", "road"),
    ("movement", "mountaineers"),
    ("phases", ARMIES),
    ("phases", ADMINISTRATION),
    ("works", ROAD),
    ("works", CASTLE),
    ("works", LIBRARY),
];

pub const TROOP_GOLD: &str = "troop-gold";
pub const GARRISON_XP: &str = "garrison-xp";
pub const ROAD: &str = "road";
pub const CASTLE: &str = "castle";
pub const LIBRARY: &str = "library";
pub const ARMIES: &str = "armies";
pub const ADMINISTRATION: &str = "administration";

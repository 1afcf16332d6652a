//! The module's records as typed values. `module-src/corlud/scripts/README.md` describes them.

use liege_rules::{Text, say};

use crate::corlud::catalog::{Culture, LeaderRank, Level, Ref, Work};
use crate::corlud::formulas::{Books, Errand};
use crate::corlud::law::{Equipment, Event, Spell, Task, TaxLevel};
use crate::corlud::realm::{Area, Phase, Side};

/// Something that the rules allow or forbid. A piece is given by its serial.
#[derive(Clone, Debug)]
pub enum Deed {
    /// The treasury changes by `amount`, and the county's takings by `local`.
    Gold {
        side: Side,
        reason: Reason,
        amount: i64,
        local: i64,
        county: Option<Area>,
    },
    Found {
        side: Side,
        county: Area,
    },
    /// This agent is the regular one of a new realm.
    Regular {
        agent: String,
    },
    Placed {
        piece: String,
    },
    Lost {
        piece: String,
        is_removed: bool,
    },
    /// A piece is put out of play by hand.
    Eliminated {
        piece: String,
        by: Option<Side>,
        is_removed: bool,
    },
    /// One of the fallen is put back by hand.
    Revived {
        piece: String,
    },
    Event {
        side: Side,
        event: Ref<Event>,
        county: Option<Area>,
    },
    Tax {
        county: Area,
        level: Ref<TaxLevel>,
        amount: i64,
    },
    Recruit {
        unit: String,
        level: Ref<Level>,
    },
    Reinforce {
        unit: String,
    },
    Reform {
        unit: String,
    },
    Equip {
        unit: String,
        item: Ref<Equipment>,
    },
    Ability {
        piece: String,
        ability: String,
    },
    Levy {
        county: Area,
        count: i64,
    },
    Work {
        county: Area,
        work: Ref<Work>,
        turns: i64,
    },
    Settle {
        county: Area,
        settlers: Ref<Culture>,
        turns: i64,
    },
    Abandon {
        county: Area,
    },
    Books {
        side: Side,
        books: Books,
    },
    /// A county's state is settled, with a roll or without.
    State {
        county: Area,
        roll: Option<Roll>,
    },
    Crush {
        county: Area,
    },
    Owner {
        county: Area,
        to: Side,
        why: Cause,
    },
    Plunder {
        side: Side,
        county: Area,
        razed: Option<Ref<Work>>,
    },
    Agent(Attempt),
    Alliance {
        county: Area,
        with: Option<Side>,
    },
    Cross {
        unit: String,
    },
    /// An agent or a wizard, who has just been placed.
    Hire {
        piece: String,
    },
    /// A leader takes a rank, on joining or by promotion.
    Commission {
        leader: String,
        rank: Option<Ref<LeaderRank>>,
    },
    Learn {
        wizard: String,
        spell: Ref<Spell>,
    },
    Cast {
        wizard: String,
        spell: Ref<Spell>,
        target: Option<Area>,
        roll: Roll,
    },
    /// Any step of a battle.
    Battle,
    /// Every state has been settled, and the season's last business begins.
    SeasonCloses,
    PhaseEnds(Phase),
}

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    /// What the faces that were recorded come to.
    pub dice: i64,
    /// With the modifiers.
    pub total: i64,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub agent: String,
    pub county: Area,
    pub errand: Errand,
    pub task: Option<Ref<Task>>,
    /// None for the second target of a triumph.
    pub roll: Option<Roll>,
}

/// Why a county changes hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Conquest,
    /// It joined by alliance, rose, was deserted, or its owner is out.
    Rules,
    /// It was made neutral by hand.
    Whim,
}

macro_rules! reasons {
    ($($name:ident $id:literal $en:literal $es:literal,)*) => {
        /// Why gold changes hands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Reason { $($name,)* }

        impl Reason {
            pub fn named(id: &str) -> Option<Self> {
                match id { $($id => Some(Self::$name),)* _ => None }
            }

            pub fn name(self) -> Text {
                match self { $(Self::$name => say!($en, $es),)* }
            }
        }
    };
}

reasons! {
    SetUp "set-up" "set-up" "preparación",
    Event "event" "event" "suceso",
    Tax "tax" "taxes" "impuestos",
    Recruit "recruit" "recruits" "reclutas",
    Reinforce "reinforce" "reinforcements" "refuerzos",
    Reform "reform" "re-forming" "reorganización",
    Equip "equip" "equipment" "equipo",
    Hire "hire" "hiring" "contratación",
    Bribe "bribe" "bribe" "soborno",
    Poison "poison" "poison" "veneno",
    Plunder "plunder" "plunder" "saqueo",
    Home "home" "fall of a home county" "caída de un condado inicial",
    Books "books" "the season's books" "cuentas de la estación",
    Adjust "adjust" "adjustment" "ajuste",
}

impl Deed {
    /// Whether so much follows from it that the game must be in order first.
    pub fn is_decisive(&self) -> bool {
        matches!(
            self,
            Self::Found { .. }
                | Self::Battle
                | Self::Owner { .. }
                | Self::Plunder { .. }
                | Self::PhaseEnds(_)
        )
    }
}

//! Each kind of piece. A field is the property of the same name.

use liege_rules::Piece;

use super::kind::{Difference, Fields, Kind, Token, kinds};
use super::stored::{Flags, Shown, Skills, Stored, Word};
use super::{Area, Side};
use crate::corlud::campaign::Place;
use crate::corlud::catalog::schema::RequiredType;
use crate::corlud::catalog::{Culture, Density, LeaderRank, Level, Ref, Terrain, UnitType, Work};
use crate::corlud::law::{
    CountyState, Equipment, Event, Law, LeaderAbility, Spell, TaxLevel, UnitAbility, WizardType,
};

kinds! {
    County is "county" {
        fixed {
            id: Area,
            terrain: Ref<Terrain>,
        }
        judged {
            owner: Side,
            home: Option<Side>,
            ally: Option<Side>,
            pledge: Option<Side>,
            state: Ref<CountyState>,
            mood: i64,
            for_life: bool,
            culture: Ref<Culture>,
            density: Ref<Density>,
            settlers: Option<Ref<Culture>>,
            works: Flags<Work>,
            building: Option<Ref<Work>>,
            turns_left: i64,
            takings: i64,
        }
        kept {
            capacity: Option<Ref<Density>>,
            tax: Ref<TaxLevel>,
            taxed: Option<Ref<TaxLevel>>,
            tax_change: i64,
            work_change: i64,
            recruits: i64,
            raised: Option<Ref<Level>>,
            levied: i64,
            plague: bool,
            disabled: Option<Ref<Work>>,
            shaken: bool,
            rolled: bool,
            subdued: bool,
            victor: Option<Side>,
            sworn: bool,
            grudge: Option<Side>,
            talks: Option<Side>,
            insulted: Option<Side>,
        }
    }
    Treasury is "treasury" {
        fixed {
            owner: Side,
        }
        judged {
            gold: i64,
            culture: Option<Ref<Culture>>,
            standing: Standing,
            exile: i64,
            reign: i64,
        }
        kept {
            guard: Option<Ref<UnitType>>,
            event: Option<Ref<Event>>,
        }
    }
    Unit is "unit" {
        fixed {
            id: Ref<UnitType>,
        }
        judged {
            owner: Side,
            origin: Option<Area>,
            garrison: bool,
            levy: bool,
            hired: Ref<Level>,
            xp: i64,
            casualties: i64,
            morale: i64,
            ability1: Option<Ref<UnitAbility>>,
            ability2: Option<Ref<UnitAbility>>,
            equipment: Flags<Equipment>,
        }
        kept {
            post: Option<Area>,
            crossing: i64,
            disabled: bool,
        }
    }
    Leader is "leader" {
        fixed {
            culture: Ref<Culture>,
        }
        judged {
            owner: Side,
            rank: Ref<LeaderRank>,
            ability1: Option<Ref<LeaderAbility>>,
            ability2: Option<Ref<LeaderAbility>>,
        }
        kept {}
    }
    Wizard is "wizard" {
        fixed {
            id: Ref<WizardType>,
        }
        judged {
            owner: Side,
            xp: i64,
            spent: i64,
            spells: Flags<Spell>,
        }
        kept {
            post: Option<Area>,
            casts: i64,
            studied: i64,
        }
    }
    Agent is "explorer" | "diplomat" {
        fixed {}
        judged {
            owner: Side,
            skills: Skills,
        }
        kept {
            post: Option<Area>,
            actions: i64,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Absent,
    /// Buying its first troops.
    Founding,
    Playing,
    Out,
    Emperor,
}

impl Standing {
    pub const ALL: [Self; 5] = [
        Self::Absent,
        Self::Founding,
        Self::Playing,
        Self::Out,
        Self::Emperor,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Founding => "founding",
            Self::Playing => "playing",
            Self::Out => "out",
            Self::Emperor => "emperor",
        }
    }
}

impl County {
    /// Whether it is its owner's home.
    pub fn is_home(&self) -> bool {
        self.home.as_ref() == Some(&self.owner)
    }

    /// Its finished works, less the one that is sabotaged.
    pub fn working(&self) -> impl Iterator<Item = &Ref<Work>> {
        self.works
            .0
            .iter()
            .filter(|&work| self.disabled.as_ref() != Some(work))
    }

    pub fn has(&self, work: &str) -> bool {
        self.working().any(|it| it.id == work)
    }

    /// Whether a side's units may pass through it.
    pub fn is_open_to(&self, side: &Side) -> bool {
        self.owner == *side || self.ally.as_ref() == Some(side)
    }
}

impl Unit {
    pub fn abilities(&self) -> impl Iterator<Item = &Ref<UnitAbility>> {
        self.ability1.iter().chain(&self.ability2)
    }
}

impl Leader {
    pub fn abilities(&self) -> impl Iterator<Item = &Ref<LeaderAbility>> {
        self.ability1.iter().chain(&self.ability2)
    }
}

impl Word for Standing {
    const SHAPE: RequiredType = RequiredType::OneOf("standings");

    fn parse(_: &Law<'_>, word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|standing| standing.id() == word)
    }

    fn shown(&self, law: &Law<'_>) -> Shown {
        Shown::Words(law.name("standings", self.id()))
    }
}

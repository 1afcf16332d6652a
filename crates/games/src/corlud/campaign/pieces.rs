//! Each kind of piece, with typed values.

use std::rc::Rc;

use super::place::Place;
use super::record::Record;
use crate::corlud::figures::{
    self, Breed, Culture, Density, Figures, LeaderRank, Level, Ref, Side, Terrain, Work,
};

/// What every piece has.
#[derive(Debug)]
pub struct Token<'a> {
    record: Rc<Record<'a>>,
    pub owner: Ref<Side>,
}

impl<'a> std::ops::Deref for Token<'a> {
    type Target = Record<'a>;

    fn deref(&self) -> &Record<'a> {
        &self.record
    }
}

impl<'a> Token<'a> {
    pub(super) fn read(record: &Rc<Record<'a>>, figures: &Figures<'_>) -> Option<Self> {
        Some(Self {
            record: record.clone(),
            owner: record.one_of("owner", &figures.sides)?,
        })
    }

    pub fn id(&self) -> &'a str {
        &self.record.piece.id
    }

    pub fn is_in_battle(&self) -> bool {
        matches!(self.place, Place::Battlefield { .. })
    }
}

/// A county's marker.
#[derive(Debug)]
pub struct County<'a> {
    pub token: Token<'a>,
    pub area: Ref<figures::County>,
    pub culture: Ref<Culture>,
    pub density: Ref<Density>,
    pub terrain: Ref<Terrain>,
    /// The side that started here, whoever holds it now.
    pub home: Option<Ref<Side>>,
    pub built: Vec<Ref<Work>>,
    pub building: Option<Ref<Work>>,
    pub is_being_settled: bool,
    /// Of the work or the repopulation.
    pub turns_left: i64,
}

impl<'a> County<'a> {
    pub(super) fn read(token: Token<'a>, figures: &Figures<'_>) -> Option<Self> {
        let mut built = Vec::new();
        for work in figures.works.iter() {
            built.extend(token.flag(&work.id)?.then(|| work.clone()));
        }
        Some(Self {
            area: figures.counties.get(token.piece.property("id")?)?.clone(),
            culture: token.one_of("culture", &figures.cultures)?,
            density: token.one_of("density", &figures.densities)?,
            terrain: token.one_of("terrain", &figures.terrains)?,
            home: token.maybe_one_of("home", &figures.sides)?,
            built,
            building: token.maybe_one_of("building", &figures.works)?,
            is_being_settled: token.maybe_one_of("settlers", &figures.cultures)?.is_some(),
            turns_left: token.number("turns_left")?,
            token,
        })
    }
}

#[derive(Debug)]
pub struct Unit<'a> {
    pub token: Token<'a>,
    pub culture: Ref<Culture>,
    pub breed: Ref<Breed>,
    pub xp: i64,
    pub level: Ref<Level>,
    /// As a percentage.
    pub casualties: i64,
    pub morale: i64,
    pub origin: Option<Ref<figures::County>>,
    pub is_garrison: bool,
    /// A levy or a rebel.
    pub is_levy: bool,
}

impl<'a> Unit<'a> {
    pub(super) fn read(token: Token<'a>, figures: &Figures<'_>) -> Option<Self> {
        Some(Self {
            culture: token.one_of("culture", &figures.cultures)?,
            breed: token.one_of("breed", &figures.breeds)?,
            xp: token.number("xp")?,
            level: token.one_of("level", &figures.levels)?,
            casualties: token.number("casualties")?,
            morale: token.number("morale")?,
            origin: token.maybe_one_of("origin", &figures.counties)?,
            is_garrison: token.flag("garrison")?,
            is_levy: token.flag("levy")?,
            token,
        })
    }
}

#[derive(Debug)]
pub struct Leader<'a> {
    pub token: Token<'a>,
    pub culture: Ref<Culture>,
    pub rank: Ref<LeaderRank>,
}

impl<'a> Leader<'a> {
    pub(super) fn read(token: Token<'a>, figures: &Figures<'_>) -> Option<Self> {
        let rank = token.one_of("rank", &figures.leader_ranks)?;
        Some(Self {
            culture: token.one_of("culture", &figures.cultures)?,
            rank,
            token,
        })
    }
}

#[derive(Debug)]
pub struct Wizard<'a> {
    pub token: Token<'a>,
    pub culture: Ref<Culture>,
    pub xp: i64,
    pub rank: Ref<Level>,
}

impl<'a> Wizard<'a> {
    pub(super) fn read(token: Token<'a>, figures: &Figures<'_>) -> Option<Self> {
        let (xp, rank) = (
            token.number("xp")?,
            token.one_of("rank", &figures.wizard_ranks)?,
        );
        Some(Self {
            culture: token.one_of("culture", &figures.cultures)?,
            xp,
            rank,
            token,
        })
    }
}

#[derive(Debug)]
pub struct Treasury<'a> {
    pub token: Token<'a>,
    /// The culture that its player chose.
    pub culture: Option<Ref<Culture>>,
    /// Whether its home has been lost, and has not yet seen a season out since.
    pub is_exiled: bool,
}

impl<'a> Treasury<'a> {
    pub(super) fn read(token: Token<'a>, figures: &Figures<'_>) -> Option<Self> {
        Some(Self {
            culture: token.maybe_one_of("culture", &figures.cultures)?,
            is_exiled: token.number("exile")? > 0,
            token,
        })
    }
}

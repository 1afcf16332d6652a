//! Each kind of piece, with typed values.

use std::rc::Rc;

use super::place::Place;
use super::raw_piece::RawPiece;
use crate::corlud::catalog::{
    self, Breed, Catalog, Culture, Density, LeaderRank, Level, Ref, Side, Terrain, Work,
};

/// The part that all kinds of piece share: the raw piece and its owner.
#[derive(Debug)]
pub struct Token<'a> {
    raw: Rc<RawPiece<'a>>,
    pub owner: Ref<Side>,
}

impl<'a> std::ops::Deref for Token<'a> {
    type Target = RawPiece<'a>;

    fn deref(&self) -> &RawPiece<'a> {
        &self.raw
    }
}

impl<'a> Token<'a> {
    pub(super) fn read(raw: &Rc<RawPiece<'a>>, catalog: &Catalog<'_>) -> Option<Self> {
        Some(Self {
            raw: raw.clone(),
            owner: raw.one_of("owner", &catalog.sides)?,
        })
    }

    pub fn id(&self) -> &'a str {
        &self.raw.piece.id
    }

    pub fn is_in_battle(&self) -> bool {
        matches!(self.place, Place::Battlefield { .. })
    }
}

/// A county's marker.
#[derive(Debug)]
pub struct County<'a> {
    pub token: Token<'a>,
    pub area: Ref<catalog::County>,
    pub culture: Ref<Culture>,
    pub density: Ref<Density>,
    pub terrain: Ref<Terrain>,
    /// The side that started here, whoever holds it now.
    pub home: Option<Ref<Side>>,
    pub built: Vec<Ref<Work>>,
    pub building: Option<Ref<Work>>,
    pub is_being_settled: bool,
    /// The turns left of the work or the repopulation.
    pub turns_left: i64,
}

impl<'a> County<'a> {
    pub(super) fn read(token: Token<'a>, catalog: &Catalog<'_>) -> Option<Self> {
        let mut built = Vec::new();
        for work in catalog.works.iter() {
            built.extend(token.flag(&work.id)?.then(|| work.clone()));
        }
        Some(Self {
            area: catalog.counties.get(token.piece.property("id")?)?.clone(),
            culture: token.one_of("culture", &catalog.cultures)?,
            density: token.one_of("density", &catalog.densities)?,
            terrain: token.one_of("terrain", &catalog.terrains)?,
            home: token.maybe_one_of("home", &catalog.sides)?,
            built,
            building: token.maybe_one_of("building", &catalog.works)?,
            is_being_settled: token.maybe_one_of("settlers", &catalog.cultures)?.is_some(),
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
    /// The losses, as a percentage.
    pub casualties: i64,
    pub morale: i64,
    pub origin: Option<Ref<catalog::County>>,
    pub is_garrison: bool,
    /// Whether it is a levy or a rebel.
    pub is_levy: bool,
}

impl<'a> Unit<'a> {
    pub(super) fn read(token: Token<'a>, catalog: &Catalog<'_>) -> Option<Self> {
        Some(Self {
            culture: token.one_of("culture", &catalog.cultures)?,
            breed: token.one_of("breed", &catalog.breeds)?,
            xp: token.number("xp")?,
            level: token.one_of("level", &catalog.levels)?,
            casualties: token.number("casualties")?,
            morale: token.number("morale")?,
            origin: token.maybe_one_of("origin", &catalog.counties)?,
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
    pub(super) fn read(token: Token<'a>, catalog: &Catalog<'_>) -> Option<Self> {
        let rank = token.one_of("rank", &catalog.leader_ranks)?;
        Some(Self {
            culture: token.one_of("culture", &catalog.cultures)?,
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
    pub(super) fn read(token: Token<'a>, catalog: &Catalog<'_>) -> Option<Self> {
        let (xp, rank) = (
            token.number("xp")?,
            token.one_of("rank", &catalog.wizard_ranks)?,
        );
        Some(Self {
            culture: token.one_of("culture", &catalog.cultures)?,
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
    /// Whether its side has lost its home, and has not yet held it again to the end of a season.
    pub is_exiled: bool,
}

impl<'a> Treasury<'a> {
    pub(super) fn read(token: Token<'a>, catalog: &Catalog<'_>) -> Option<Self> {
        Some(Self {
            culture: token.maybe_one_of("culture", &catalog.cultures)?,
            is_exiled: token.number("exile")? > 0,
            token,
        })
    }
}

//! The parts of the language that only scripts, or only rules, may use.

use std::ops::Range;

use super::Local;

/// A part of the language whose meaning depends on where it is used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// `player`
    Player,
    /// `{faces}`
    Faces,
    /// `p.number`
    SerialNumber,
    /// `p.terrain`
    Terrain,
    /// A number or a field that is not whole, as it was written.
    Fraction(String),
    /// `distance`, or another function that searches a map, by its name.
    MapSearch(String),
    /// Something that must find a place's map from its id alone.
    Place,
    /// `cards_in` or `discards_in`
    Cards,
    /// An [`Audited`](super::Audited) value, by its name.
    Audited(String),
    /// A `/` whose result is not at once rounded up or down.
    Division,
    /// `round_up` or `round_down` of something with a [`Self::Division`] deeper inside it.
    LateRounding,
    /// A call of the formula with this index.
    Formula(usize),
    /// One of the variables that a rule is given.
    Variable(Local),
}

/// A feature, and where it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureUse {
    /// The feature.
    pub feature: Feature,
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// The formula that is called there, if the feature is inside it.
    pub through: Option<String>,
}

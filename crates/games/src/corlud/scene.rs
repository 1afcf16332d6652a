//! The view of a game in play that the audit gives to the rules about changes.

mod deed;
mod dues;
mod season;

pub use deed::{Attempt, Cause, Deed, Reason, Roll};
pub use dues::dues;
pub use season::{Halt, Season};

use super::formulas::Sum;
use super::law::Law;
use super::realm::{Difference, Realm, Side, Token};

/// What a rule sees of the game.
pub struct Scene<'a> {
    pub law: &'a Law<'a>,
    /// The game as it should stand.
    pub realm: &'a Realm,
    /// The game as it stands once the step is over.
    pub seen: &'a Realm,
    pub season: &'a Season,
    /// All that the step did.
    pub deeds: &'a [Deed],
}

/// A unit that stands elsewhere than it did.
pub struct March<'a> {
    pub unit: &'a super::realm::Unit,
    pub from: &'a super::realm::Area,
    pub to: &'a super::realm::Area,
    /// The points that it had already spent this season.
    pub spent: i64,
    /// The points that this takes, if there is a way.
    pub cost: Option<i64>,
}

/// A value that no deed accounts for.
pub struct Edit<'a> {
    pub token: &'a Token,
    pub owner: &'a Side,
    pub difference: &'a Difference,
}

/// Two moments of a game, with no steps between them.
pub struct Interval<'a> {
    pub law: &'a Law<'a>,
    pub before: &'a Realm,
    pub after: &'a Realm,
}

impl Scene<'_> {
    /// A side's treasury this season, entry by entry.
    pub fn books(&self, side: &Side) -> Option<&Sum> {
        self.season.books.get(side)
    }

    pub fn is_battle(&self) -> bool {
        self.deeds.iter().any(|deed| matches!(deed, Deed::Battle))
    }

    /// Whether a rebellion broke out in this step, so that a county rolls its state out of turn.
    pub fn is_rebellion(&self) -> bool {
        let rebels = |deed: &Deed| matches!(deed, Deed::Event { event, .. } if event.id == super::law::Event::REBELLION);
        self.deeds.iter().any(rebels)
    }
}

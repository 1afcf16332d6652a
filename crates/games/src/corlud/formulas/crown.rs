//! The Council of Nations.

use crate::corlud::law::{Constant, Law};
use crate::corlud::realm::{County, Realm, Side, Standing};

impl County {
    /// The side for which its representative votes.
    fn vote(&self) -> Option<&Side> {
        let side = self
            .pledge
            .as_ref()
            .or(self.ally.as_ref())
            .unwrap_or(&self.owner);
        (self.state.taxes && side.playable && self.grudge.as_ref() != Some(side)).then_some(side)
    }
}

impl Law<'_> {
    /// Whether the Council meets as this season closes.
    pub fn council_meets(&self, realm: &Realm) -> bool {
        let since = realm.clock.year() - self[Constant::FirstCouncil].value;
        let is_due = since >= 0 && since % self[Constant::CouncilInterval].value.max(1) == 0;
        is_due
            && realm.clock.is_winter()
            && realm
                .treasuries
                .values()
                .all(|it| it.reign == 0 && it.standing != Standing::Emperor)
    }

    pub fn votes(&self, realm: &Realm, side: &Side) -> i64 {
        let voters = realm
            .counties
            .values()
            .filter(|county| county.vote() == Some(side));
        voters.map(|_| self[Constant::CountyVotes].value).sum()
    }

    /// The fewest votes that elect an emperor.
    pub fn majority(&self, realm: &Realm) -> i64 {
        let all: i64 = realm
            .counties
            .values()
            .map(|_| self[Constant::CountyVotes].value)
            .sum();
        all.saturating_mul(self[Constant::Majority].value) / 100 + 1
    }
}

//! The game as it is seen, kept up to date at the cost of what changes.

use liege_rules::audit::Change;
use liege_rules::{Piece, State};

use crate::corlud::campaign::PlaceIndex;
use crate::corlud::law::Law;
use crate::corlud::realm::{Area, Clock, Kind, Realm, Word, for_each_kind};

pub struct Mirror<'d> {
    places: PlaceIndex<'d>,
    pub seen: Realm,
}

impl<'d> Mirror<'d> {
    pub fn of(law: &Law<'d>, state: &State) -> Self {
        let mut mirror = Self {
            places: PlaceIndex::of(law),
            seen: Realm::default(),
        };
        mirror.seen.clock = Clock::read(law, state).unwrap_or_default();
        let banner = state
            .pieces
            .iter()
            .find(|piece| piece.property("kind") == Some("battle"));
        let contested = banner.and_then(|banner| Area::parse(law, banner.property("county")?));
        for piece in &state.pieces {
            mirror.read(law, piece, contested.as_ref());
        }
        mirror
    }

    /// A piece that cannot be read stays as it was last seen; another rule says what is wrong.
    fn read(&mut self, law: &Law<'_>, piece: &Piece, last: Option<&Area>) {
        let place = self.places.locate(piece);
        for_each_kind!((pieces in &mut self.seen) {
            if let Some(read) = Kind::read(law, piece, &place, last) {
                pieces.insert(piece.serial().to_owned(), read);
            }
        });
    }

    /// Sees a change. What a battle does has rules of its own, so `due` takes that on trust.
    pub fn update(&mut self, law: &Law<'_>, change: &Change, is_battle: bool, due: &mut Realm) {
        let Some(serial) = change.serial() else {
            return;
        };
        let old = self.seen.piece(serial).map(|(token, _)| token.clone());
        let wounds = |realm: &Realm| {
            realm
                .units
                .get(serial)
                .map(|unit| (unit.xp, unit.casualties))
        };
        let old_wounds = wounds(&self.seen);
        match &change.after {
            Some(piece) => self.read(law, piece, old.as_ref().and_then(|token| token.at.as_ref())),
            None => for_each_kind!((pieces in &mut self.seen) {
                pieces.shift_remove(serial);
            }),
        }

        let new = self.seen.piece(serial).map(|(token, _)| token);
        let mut tokens = old.iter().chain(new);
        if !is_battle && !tokens.any(|token| token.is_in_battle) {
            return;
        }
        if let (Some(unit), Some(old), Some(new)) =
            (due.units.get_mut(serial), old_wounds, wounds(&self.seen))
        {
            unit.xp += new.0 - old.0;
            unit.casualties += new.1 - old.1;
        }
        for_each_kind!((pieces in &mut *due) {
            if let Some(piece) = pieces.get_mut(serial) {
                piece.token.is_fallen = new.is_none_or(|token| token.is_fallen);
            }
        });
    }
}

//! What Vassal hides, and from whom.

use std::collections::{BTreeMap, BTreeSet};

use super::Game;
use crate::save::Recording;
use crate::save::command::Command;
use crate::sequence;
use crate::traits::{Trait, TraitKind, deck, invisible, mask};

/// The side of someone who has taken none.
const OBSERVER: &str = "<observer>";

/// What Vassal notes on a piece about where it last moved from.
#[rustfmt::skip]
const FORMER_PLACE: [&str; 13] = [
    "OldBoard", "OldDeckName", "OldLocation", "OldLocationName", "OldMat", "OldMatBasicName", "OldMatID",
    "OldMatOffsetX", "OldMatOffsetY", "OldMatPieceName", "OldX", "OldY", "OldZone",
];
/// What it notes about where the piece's menu was last opened.
const LAST_CLICK: [&str; 2] = ["ClickedX", "ClickedY"];

/// Who is looking at a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum View {
    /// Someone with no side.
    #[default]
    Onlooker,
    /// The player of this side.
    Side(String),
    /// Someone who may see all that is hidden. Passwords are still withheld.
    Everything,
}

/// How much of a piece a viewer sees.
pub(super) enum Sight {
    Full,
    /// Only that something with this name lies there.
    Masked(String),
    None,
}

impl Game<'_> {
    pub(super) fn sight(&self, index: usize, view: &View) -> Sight {
        if *view == View::Everything {
            return Sight::Full;
        }
        let item = &self.table[index];
        let on_private_map = self
            .table
            .position(index)
            .0
            .is_some_and(|map| !self.sees_map(map, view));
        if on_private_map || item.parent.is_some_and(|deck| self.deck_hides(deck, index)) {
            return Sight::None;
        }
        let mut sight = Sight::Full;
        for each in item.piece.traits() {
            match each.kind() {
                TraitKind::Invisible
                    if !self.has_access(
                        &each.get(invisible::ACCESS),
                        &each.raw(invisible::HIDDEN_BY),
                        view,
                    ) =>
                {
                    return Sight::None;
                }
                TraitKind::Mask
                    if !self.has_access(
                        &each.get(mask::ACCESS),
                        &each.raw(mask::MASKED_BY),
                        view,
                    ) =>
                {
                    sight = Sight::Masked(each.get(mask::MASKED_NAME).into());
                }
                TraitKind::Unknown if self.is_custom_mask(each, view) => {
                    sight = Sight::Masked("?".into())
                }
                _ => {}
            }
        }
        sight
    }

    /// A face-up deck shows only its top card, unless players may search it. The cards of one that
    /// starts empty, such as a discard pile, were seen as they were put there.
    fn deck_hides(&self, container: usize, card: usize) -> bool {
        let item = &self.table[container];
        let base = item.piece.base();
        let is_stocked = || {
            let map = self.table.position(container).0.and_then(|it| self.map(it));
            let name = base.get(deck::NAME);
            let place = map.and_then(|map| map.decks.iter().find(|it| it.name == name));
            place.is_none_or(|place| place.is_stocked)
        };
        item.is_face_down()
            || item.is_deck()
                && item.children.last() != Some(&card)
                && !base.flag(deck::DRAW_SPECIFIC)
                && is_stocked()
    }

    /// Removes from the properties of a piece in sight what they tell of its time in hiding.
    pub(super) fn forget_hiding(
        &self,
        index: usize,
        properties: &mut BTreeMap<String, String>,
        view: &View,
    ) {
        let mut invisibility = self.table[index].piece.traits_of(TraitKind::Invisible);
        let can_vanish = *view != View::Everything && invisibility.next().is_some();
        let former_map = properties.get("OldMap").filter(|map| !map.is_empty());
        if can_vanish || former_map.is_some_and(|map| !self.sees_map(map, view)) {
            FORMER_PLACE
                .iter()
                .for_each(|name| drop(properties.remove(*name)));
        }
        // A click may have been in a private window, or have written a secret order.
        if can_vanish || !self.sees_every_map(view) {
            LAST_CLICK
                .iter()
                .for_each(|name| drop(properties.remove(*name)));
        }
    }

    fn is_custom_mask(&self, custom: &Trait, view: &View) -> bool {
        let owner = self.recording.passwords.custom_mask_owner(custom);
        owner.is_some_and(|owner| !self.is_player(&owner, view))
    }

    fn has_access(&self, access: &str, owner: &str, view: &View) -> bool {
        let View::Side(side) = view else {
            return owner == "null";
        };
        if owner == "null" {
            true
        } else if let Some(sides) = access.strip_prefix("sides:") {
            [owner, side]
                .iter()
                .all(|wanted| sequence::split(sides, ':').any(|listed| listed == *wanted))
        } else if access == "side:" {
            owner == side
        } else {
            self.is_player(owner, view)
        }
    }

    /// Whether the viewer may see what belongs to the player with this password.
    pub(super) fn is_player(&self, password: &str, view: &View) -> bool {
        match view {
            View::Onlooker => false,
            View::Side(side) => self
                .seats
                .iter()
                .any(|seat| seat.password == password && seat.side == *side),
            View::Everything => true,
        }
    }

    pub(super) fn sees_map(&self, name: &str, view: &View) -> bool {
        let side = match view {
            View::Onlooker => OBSERVER,
            View::Side(side) => side,
            View::Everything => return true,
        };
        match self.map(name) {
            Some(map) => map
                .visible_to
                .as_ref()
                .is_none_or(|sides| sides.iter().any(|owner| owner == side)),
            // Only the module says which windows are private, but a game's only one is its table.
            None => self.is_lone_map,
        }
    }

    pub(super) fn sees_every_map(&self, view: &View) -> bool {
        match self.module {
            Some(module) => (module.maps().iter()).all(|map| self.sees_map(&map.name, view)),
            None => self.is_lone_map || *view == View::Everything,
        }
    }
}

/// Whether a game has just one map. Vassal saves the boards of each, even of one that has none, so
/// a game with seats and no boards is a fragment that does not say.
pub(super) fn has_one_map(recording: &Recording) -> bool {
    let commands = (recording.setup.iter()).chain(recording.steps.iter().flatten());
    let is_seated = recording.sides().next().is_some();
    if is_seated && recording.boards().next().is_none() {
        return false;
    }
    let of_state = |state: &str| {
        let mut fields = sequence::split(state, ';');
        let map = fields.next().filter(|_| fields.rest().is_some());
        map.map(String::from)
    };
    let maps = commands.filter_map(|command| match command {
        Command::Boards { map, .. } => Some(map.clone()),
        Command::Move(movement) => movement.map.clone(),
        Command::Add(piece) => of_state(piece.base().state_text()),
        _ => None,
    });
    maps.filter(|map| map != "null")
        .collect::<BTreeSet<_>>()
        .len()
        <= 1
}

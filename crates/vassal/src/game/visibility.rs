//! Decides which pieces and maps each viewer may see, by Vassal's rules.

use super::Game;
use super::property_sources::Source;
use crate::save::command::Command;
use crate::save::{Recording, RosterEntry};
use crate::sequence;
use crate::traits::{Trait, TraitKind, deck, invisible, mask};

/// The properties in which Vassal records where a piece last moved from.
#[rustfmt::skip]
const OLD_LOCATION_PROPERTIES: [&str; 13] = [
    "OldBoard", "OldDeckName", "OldLocation", "OldLocationName", "OldMat", "OldMatBasicName", "OldMatID",
    "OldMatOffsetX", "OldMatOffsetY", "OldMatPieceName", "OldX", "OldY", "OldZone",
];
/// The properties in which Vassal records where a piece's menu was last opened.
const CLICK_PROPERTIES: [&str; 2] = ["ClickedX", "ClickedY"];

/// The viewer of a game, who may see only some of it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum View {
    /// Someone with no side.
    #[default]
    Observer,
    /// The player of this side.
    Side(String),
    /// Someone who may see all that is hidden. Passwords are still withheld.
    Everything,
}

impl View {
    /// The side that Vassal gives the viewer.
    pub(super) fn side(&self) -> &str {
        match self {
            Self::Side(side) => side,
            Self::Observer | Self::Everything => RosterEntry::OBSERVER,
        }
    }
}

/// How much of a piece a viewer sees.
pub(super) enum Visibility {
    Full,
    /// Only the piece's position and this masked name.
    Masked(String),
    Hidden,
}

impl Game<'_> {
    pub(super) fn visibility(&self, index: usize, view: &View) -> Visibility {
        if *view == View::Everything {
            return Visibility::Full;
        }
        let item = &self.store[index];
        let on_private_map = self
            .store
            .position(index)
            .0
            .is_some_and(|map| !self.can_see_map(map, view));
        if on_private_map || item.parent.is_some_and(|deck| self.deck_hides(deck, index)) {
            return Visibility::Hidden;
        }
        let mut visibility = Visibility::Full;
        for each in item.piece.traits() {
            match each.kind() {
                TraitKind::Invisible
                    if !self.has_access(
                        &each.get(invisible::ACCESS),
                        &each.raw(invisible::HIDDEN_BY),
                        view,
                    ) =>
                {
                    return Visibility::Hidden;
                }
                TraitKind::Mask if self.is_masked_by(each, view) => {
                    visibility = Visibility::Masked(each.get(mask::MASKED_NAME).into());
                }
                TraitKind::Unknown if self.is_custom_mask(each, view) => {
                    visibility = Visibility::Masked("?".into())
                }
                _ => {}
            }
        }
        visibility
    }

    /// Whether a container hides a card. A face-down deck hides them all. A face-up deck shows only
    /// its top card, unless players may search it or it starts empty, as a discard pile does: those
    /// cards were seen as they were put there.
    fn deck_hides(&self, container: usize, card: usize) -> bool {
        let item = &self.store[container];
        let base = item.piece.base();
        let starts_with_cards = || {
            let map = self.store.position(container).0.and_then(|it| self.map(it));
            let name = base.get(deck::NAME);
            let pile = map.and_then(|map| map.decks.iter().find(|it| it.name == name));
            pile.is_none_or(|pile| pile.starts_with_cards)
        };
        item.is_face_down()
            || item.is_deck()
                && item.children.last() != Some(&card)
                && !base.flag(deck::DRAW_SPECIFIC)
                && starts_with_cards()
    }

    /// Whether a property of a visible piece could reveal where it was while hidden.
    pub(super) fn would_reveal(&self, index: usize, name: &str, view: &View) -> bool {
        let piece = &self.store[index].piece;
        let can_be_invisible =
            || *view != View::Everything && piece.traits_of(TraitKind::Invisible).next().is_some();
        if OLD_LOCATION_PROPERTIES.contains(&name) {
            let was_private = matches!(
                self.store[index].sources().own.get("OldMap"),
                Some((_, Source::Stored(map))) if !map.is_empty() && !self.can_see_map(map, view)
            );
            return was_private || can_be_invisible();
        }
        // A click may have been in a private window, or have written a secret order.
        CLICK_PROPERTIES.contains(&name) && (can_be_invisible() || !self.can_see_every_map(view))
    }

    /// Whether some piece is invisible to the viewer, wherever it is.
    pub(super) fn has_invisible_piece(&self, view: &View) -> bool {
        let pieces = self.store.live().map(|it| &self.store[it].piece);
        let mut hiding = pieces.flat_map(|it| it.traits_of(TraitKind::Invisible));
        *view != View::Everything
            && hiding.any(|it| {
                !self.has_access(
                    &it.get(invisible::ACCESS),
                    &it.raw(invisible::HIDDEN_BY),
                    view,
                )
            })
    }

    pub(super) fn is_masked_by(&self, cover: &Trait, view: &View) -> bool {
        !self.has_access(&cover.get(mask::ACCESS), &cover.raw(mask::MASKED_BY), view)
    }

    pub(super) fn is_custom_mask(&self, custom: &Trait, view: &View) -> bool {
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

    /// Whether the viewer may see the secrets of the player with this password.
    pub(super) fn is_player(&self, password: &str, view: &View) -> bool {
        match view {
            View::Observer => false,
            View::Side(side) => self
                .roster
                .iter()
                .any(|player| player.password == password && player.side == *side),
            View::Everything => true,
        }
    }

    pub(super) fn can_see_map(&self, name: &str, view: &View) -> bool {
        if *view == View::Everything {
            return true;
        }
        let side = view.side();
        match self.map(name) {
            Some(map) => map
                .visible_to
                .as_ref()
                .is_none_or(|sides| sides.iter().any(|owner| owner == side)),
            // Only the module says which maps are private, but a game's only map must be public.
            None => self.is_single_map,
        }
    }

    pub(super) fn can_see_every_map(&self, view: &View) -> bool {
        match self.module {
            Some(module) => (module.maps().iter()).all(|map| self.can_see_map(&map.name, view)),
            None => self.is_single_map || *view == View::Everything,
        }
    }
}

/// Whether a game has just one map. Vassal saves a board command for every map, even one with no
/// boards, so a game with players and no such command is a fragment whose maps are unknown.
pub(super) fn has_one_map(recording: &Recording) -> bool {
    let commands = (recording.setup.iter()).chain(recording.steps.iter().flatten());
    let has_players = recording.sides().next().is_some();
    if has_players && recording.boards().next().is_none() {
        return false;
    }
    let maps = commands.filter_map(|command| match command {
        Command::Boards { map, .. } => Some(map.into()),
        Command::Move(movement) => movement.map.as_ref().map(Into::into),
        Command::Add(piece) => {
            let mut fields = sequence::split(piece.base().state_text(), ';');
            fields.next().filter(|_| fields.rest().is_some())
        }
        _ => None,
    });
    let mut maps = maps.filter(|map| map != "null");
    let first = maps.next();
    maps.all(|map| first.as_ref() == Some(&map))
}

//! What Vassal hides, and from whom.

use super::Game;
use crate::sequence;
use crate::traits::{Trait, TraitKind, invisible, mask};

/// The side of someone who has taken none.
const OBSERVER: &str = "<observer>";

/// Only the module says which windows are private. With none, these words in a name must do.
const PRIVATE_WORDS: [&str; 8] = [
    "hand", "hands", "private", "secret", "hidden", "mano", "privado", "privada",
];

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
        if on_private_map
            || item
                .parent
                .is_some_and(|parent| self.table[parent].is_face_down())
        {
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
            None => !self.looks_private(name) || has_words(name, side),
        }
    }

    fn looks_private(&self, map: &str) -> bool {
        PRIVATE_WORDS.iter().any(|word| has_words(map, word))
            || self.seats.iter().any(|seat| has_words(map, &seat.side))
    }
}

/// Whether `phrase` is among the words of `name`, which may be run together as in `RedHand`.
fn has_words(name: &str, phrase: &str) -> bool {
    let phrase = spaced(phrase);
    !phrase.trim().is_empty() && spaced(name).contains(&phrase)
}

fn spaced(text: &str) -> String {
    let mut out = String::from(" ");
    let mut previous = ' ';
    for next in text.chars().chain([' ']) {
        let starts_word = next.is_uppercase() && previous.is_lowercase()
            || next.is_numeric() != previous.is_numeric();
        if (starts_word || !next.is_alphanumeric()) && !out.ends_with(' ') {
            out.push(' ');
        }
        out.extend(next.to_lowercase().filter(|c| c.is_alphanumeric()));
        previous = next;
    }
    out
}

//! The passwords in a game, gathered so that they can be kept out of its texts.
//!
//! The fields that hold passwords are never exposed. This module stops the other leak: a password
//! that a player typed into a label, a note or the chat.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use super::command::Command;
use crate::traits::{Trait, TraitKind, invisible, mask, restricted_access};
use crate::{Piece, sequence};

const REPLACEMENT: &str = "(password)";
/// The minimum length of a password that is scrubbed. Shorter ones would match ordinary text, and
/// the replacements would give them away.
const MIN_SCRUBBED_LENGTH: usize = 4;
/// The maximum number of passwords that are scrubbed, which bounds the cost. No real game has had
/// so many players.
const MAX_SCRUBBED: usize = 1000;

#[derive(Default)]
pub(crate) struct Passwords {
    all: BTreeSet<String>,
    /// The passwords to remove from text. Longest first, so that one which contains another is
    /// replaced whole.
    scrubbed: Vec<String>,
}

impl Passwords {
    pub(super) fn gather<'a>(commands: impl Iterator<Item = &'a Command>) -> Self {
        let mut all = BTreeSet::new();
        let mut public = BTreeSet::from(["", "null", "nobody"]);
        let mut pieces = HashMap::<&str, &Piece>::new();
        for command in commands {
            match command {
                Command::Join(player) => {
                    all.insert(player.password.clone());
                    public.extend([player.name.as_str(), player.side.as_str()]);
                }
                Command::Leave { password } => all.extend([password.clone()]),
                Command::AllowUnmasking { passwords } => all.extend(passwords.iter().cloned()),
                Command::Move(movement) => all.extend([movement.password.clone()]),
                Command::Note(note) => all.extend([note.password.clone()]),
                Command::Add(piece) if piece.base().kind() != TraitKind::Stack => {
                    pieces.insert(piece.id().unwrap_or_default(), piece);
                    all.extend(
                        piece
                            .traits()
                            .iter()
                            .filter_map(|each| password(each, each.state_text())),
                    );
                }
                Command::Change(change) => {
                    let traits = pieces
                        .get(change.id.as_str())
                        .map_or(&[][..], |piece| piece.traits());
                    all.extend(change.states.iter().filter_map(|(depth, state)| {
                        password(traits.iter().nth_back(*depth)?, state)
                    }));
                }
                _ => {}
            }
        }
        let secret = |password: &&String| {
            password.len() >= MIN_SCRUBBED_LENGTH && !public.contains(password.as_str())
        };
        let mut scrubbed: Vec<_> = all
            .iter()
            .filter(secret)
            .take(MAX_SCRUBBED)
            .cloned()
            .collect();
        scrubbed.sort_by_key(|password| std::cmp::Reverse(password.len()));
        all.retain(|password| !matches!(password.as_str(), "" | "null"));
        Self { all, scrubbed }
    }

    /// The password of the player who has masked a piece with a custom trait. Such traits extend
    /// Mask and keep its state, so they are recognised by the password there, or by the widely used
    /// id `conceal`.
    pub(crate) fn custom_mask_owner<'a>(&self, custom: &'a Trait) -> Option<Cow<'a, str>> {
        let owner = sequence::split(custom.state_text(), ';').text();
        // A short password, such as `1`, could be any trait's state.
        let is_password = self.all.contains(&*owner)
            && (owner.len() >= MIN_SCRUBBED_LENGTH || is_concealment(custom));
        is_password.then_some(owner)
    }

    /// Removes every password from text that a player wrote.
    pub(crate) fn scrub_free_text(&self, text: String) -> String {
        scrub(text, self.scrubbed.iter())
    }

    /// Whether [`scrub_value`](Self::scrub_value) would change `text`.
    pub(crate) fn is_in_value(&self, text: &str) -> bool {
        (self.scrubbed.iter()).any(|password| text.contains(password) && !is_plain(password))
    }

    /// Removes passwords from a value that rules may read. One that is a plain word or number
    /// stays, since `dwarf` or `1000` is far more likely to be the game's own.
    pub(crate) fn scrub_value(&self, text: String) -> String {
        scrub(
            text,
            self.scrubbed.iter().filter(|password| !is_plain(password)),
        )
    }
}

fn is_plain(password: &str) -> bool {
    password.chars().all(char::is_alphabetic) || password.parse::<i64>().is_ok()
}

fn scrub<'a>(text: String, passwords: impl Iterator<Item = &'a String>) -> String {
    passwords.fold(text, |text, password| {
        if text.contains(password) {
            text.replace(password, REPLACEMENT)
        } else {
            text
        }
    })
}

fn is_concealment(custom: &Trait) -> bool {
    custom.id() == "conceal"
}

/// The password in a state of this trait, unless sides own the piece.
fn password(owned: &Trait, state: &str) -> Option<String> {
    let by_player = |access| !owned.get(access).starts_with("side");
    let first = || sequence::split(state, ';').text().into_owned();
    match owned.kind() {
        TraitKind::Mask if !state.starts_with("null;") && by_player(mask::ACCESS) => Some(first()),
        TraitKind::Invisible if by_player(invisible::ACCESS) => Some(state.into()),
        TraitKind::RestrictedAccess if owned.flag(restricted_access::BY_PLAYER) => {
            Some(state.into())
        }
        TraitKind::Unknown if is_concealment(owned) => Some(first()),
        _ => None,
    }
}

//! Where in a command a password can stand.

use std::collections::HashMap;

use super::span::Span;
use crate::piece::MAX_TRAITS;
use crate::traits::TraitKind;

/// A marker that lies within more markers than this is only searched as text.
const DEEPEST_MARKER: usize = 50;
/// More players than any list in a real game has.
const LONGEST_LIST: usize = 10_000;
/// VASL's trait that extends Mask, and its trait that keeps an owner in its definition.
const CONCEALABLE: &[u8] = b"conceal";
const CONCEALMENT: &[u8] = b"concealment";

/// What a stretch of a command is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A player's password, however short or ordinary.
    Password,
    /// The name of a player.
    Name,
    /// Text, into which somebody may have typed a password.
    Text,
    /// The state of a custom trait, where a module's own code may have put one.
    CustomState,
}

/// The stretches of a command that matter, from first to last.
pub(super) type Places<'a> = Vec<(Span<'a>, Role)>;

/// How a trait's state names its owner.
#[derive(Clone, Copy)]
enum State {
    /// The owner, then a list of the players who let others unmask their pieces.
    Mask {
        owner: Role,
    },
    /// Nothing but the owner.
    Owner(Role),
    /// It may extend Mask.
    Custom {
        owner: Role,
    },
    Other,
}

/// Finds the places in each command of one game, in order.
#[derive(Default)]
pub(super) struct Finder {
    /// A change of state does not repeat the piece's traits, so they are kept by its id.
    pieces: HashMap<Vec<u8>, Vec<State>>,
}

impl Finder {
    pub(super) fn places<'a>(&mut self, command: Span<'a>) -> Places<'a> {
        let mut places = Places::new();
        match command.written() {
            [b'+', b'/', ..] => self.pieces.extend(piece(command, 0, &mut places)),
            [b'D', b'/', ..] => {
                let mut fields = command.fields(b'/').skip(1);
                let traits = fields.next().and_then(|id| self.pieces.get(id.written()));
                for states in fields {
                    piece_state(states, traits.map(Vec::as_slice), &mut places);
                }
            }
            [b'M', b'/', ..] => {
                let mover = command.fields(b'/').nth(10);
                places.extend(mover.map(|mover| (mover, Role::Password)));
            }
            [b'C', b'H', b'A', b'T', ..] => places.push((command.after(4), Role::Text)),
            _ => component(command, &mut places),
        }
        places
    }
}

fn component<'a>(command: Span<'a>, places: &mut Places<'a>) {
    use Role::{Name, Password, Text};
    let mut fields = command.fields(b'\t');
    let (first, others): (&[Role], _) = match fields.next().map_or(&[][..], Span::written) {
        b"PLAYER" => (&[Password, Name], Text),
        b"PYREMOVE" | b"PNOTE" => (&[Password], Text),
        b"SNOTE" => (&[Text, Password], Text),
        // A tab of scenario options that a player has locked.
        b"LOCKSPOTAB" => (&[Text, Name, Password], Text),
        b"UNMASK" => (&[], Password),
        _ => {
            let is_word = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'_';
            let word = command.written().iter().take_while(is_word);
            return places.push((command.after(word.count()), Text));
        }
    };
    let roles = first.iter().copied().chain(std::iter::repeat(others));
    places.extend(fields.zip(roles).take(LONGEST_LIST));
}

/// Adds the places in `+/id/type/state`, and gives the id with how each trait names its owner.
fn piece<'a>(
    text: Span<'a>,
    depth: usize,
    places: &mut Places<'a>,
) -> Option<(Vec<u8>, Vec<State>)> {
    let mut fields = text.fields(b'/').skip(1);
    let (id, types) = (fields.next()?, fields.next()?);
    let traits: Vec<_> = types
        .links(MAX_TRAITS)
        .map(|each| definition(each, depth, places))
        .collect();
    piece_state(fields.next()?, Some(&traits), places);
    Some((id.written().to_vec(), traits))
}

/// Adds the places in one trait's type, which are in the pieces that it makes or in its own code's fields.
fn definition<'a>(text: Span<'a>, depth: usize, places: &mut Places<'a>) -> State {
    let mut fields = text.fields(b';');
    let id = fields.next().map_or(&[][..], Span::written);
    let kind = TraitKind::from_id(&format!("{};", id.escape_ascii()));
    let owner = || {
        let is_by_side =
            |field: Span<'_>| field.written() == b"side:" || field.written().starts_with(b"sides:");
        if text.fields(b';').any(is_by_side) {
            Role::Text
        } else {
            Role::Password
        }
    };
    if matches!(
        kind,
        TraitKind::PlaceMarker | TraitKind::Replace | TraitKind::Unknown
    ) {
        for (index, field) in fields.take(LONGEST_LIST).enumerate() {
            let is_piece = field
                .fields(b'/')
                .next()
                .is_some_and(|it| it.written() == b"+");
            if is_piece && depth < DEEPEST_MARKER {
                piece(field, depth + 1, places);
            } else if (id, index) == (CONCEALMENT, 0) {
                places.push((field, Role::Password));
            } else if is_piece || kind == TraitKind::Unknown {
                places.push((field, Role::Text));
            }
        }
    }
    match kind {
        TraitKind::Mask => State::Mask { owner: owner() },
        TraitKind::Unknown if id == CONCEALABLE => State::Mask { owner: owner() },
        TraitKind::Unknown => State::Custom { owner: owner() },
        TraitKind::Invisible => State::Owner(owner()),
        TraitKind::RestrictedAccess => State::Owner(Role::Password),
        _ => State::Other,
    }
}

/// Adds the places in a chain of states. `traits` is `None` for a piece that was never added.
fn piece_state<'a>(states: Span<'a>, traits: Option<&[State]>, places: &mut Places<'a>) {
    let unknown = State::Custom {
        owner: Role::Password,
    };
    for (depth, state) in states
        .links(traits.map_or(MAX_TRAITS, <[_]>::len))
        .enumerate()
    {
        match traits.map_or(unknown, |traits| traits[depth]) {
            State::Mask { owner } => mask(state, owner, places),
            State::Custom { owner } if is_mask(state) => mask(state, owner, places),
            State::Custom { .. } => places.push((state, Role::CustomState)),
            State::Owner(role) => places.push((state, role)),
            State::Other => places.push((state, Role::Text)),
        }
    }
}

/// `OWNER;OVERRIDE|COUNT|PLAYER|PLAYER…`
fn mask<'a>(state: Span<'a>, owner: Role, places: &mut Places<'a>) {
    let mut fields = state.fields(b';');
    places.extend(fields.next().map(|field| (field, owner)));
    let players = fields
        .next()
        .into_iter()
        .flat_map(|options| options.fields(b'|').skip(2));
    places.extend(
        players
            .take(LONGEST_LIST)
            .map(|player| (player, Role::Password)),
    );
    places.extend(
        fields
            .take(LONGEST_LIST)
            .map(|field| (field, Role::CustomState)),
    );
}

/// Whether a state has the shape of a [`mask`]'s.
fn is_mask(state: Span<'_>) -> bool {
    state.fields(b';').nth(1).is_some_and(|options| {
        let mut parts = options.fields(b'|').map(Span::written);
        let has_override = matches!(parts.next(), Some(b"" | b"true" | b"false"));
        let count = parts
            .next()
            .and_then(|count| str::from_utf8(count).ok()?.parse().ok());
        has_override && count == Some(parts.count())
    })
}

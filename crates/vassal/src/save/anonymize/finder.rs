//! Finds the spans of a command that can hold a password.

use std::collections::HashMap;

use super::span::Span;
use crate::piece::MAX_TRAITS;
use crate::traits::TraitKind;

/// The maximum nesting of Place Marker definitions that is parsed. A deeper marker is only searched
/// as text.
const MAX_MARKER_DEPTH: usize = 50;
/// The maximum number of fields read from a list, more than any list of players in a real game has.
const MAX_LIST_LENGTH: usize = 10_000;
/// The ids of VASL's trait that extends Mask, and of its trait that keeps an owner in its
/// definition.
const CONCEALABLE: &[u8] = b"conceal";
const CONCEALMENT: &[u8] = b"concealment";

/// The kind of data in a span of a command.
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

/// The spans of a command that can hold a password or a player's name, in order, each with its
/// role.
pub(super) type RoleSpans<'a> = Vec<(Span<'a>, Role)>;

/// The way in which a trait's state records its owner.
#[derive(Clone, Copy)]
enum StateFormat {
    /// The owner, then a list of the players who let others unmask their pieces.
    Mask {
        owner: Role,
    },
    /// Nothing but the owner.
    Owner(Role),
    /// The state of a custom trait, which may extend Mask.
    Custom {
        owner: Role,
    },
    Other,
}

/// Finds the [`RoleSpans`] in each command of one game, in order.
#[derive(Default)]
pub(super) struct SpanFinder {
    /// The state formats of each piece's traits, by its id. A change of state does not repeat the
    /// traits.
    pieces: HashMap<Vec<u8>, Vec<StateFormat>>,
}

impl SpanFinder {
    pub(super) fn find<'a>(&mut self, command: Span<'a>) -> RoleSpans<'a> {
        let mut spans = RoleSpans::new();
        match command.raw() {
            [b'+', b'/', ..] => self.pieces.extend(scan_piece(command, 0, &mut spans)),
            [b'D', b'/', ..] => {
                let mut fields = command.fields(b'/').skip(1);
                let traits = fields.next().and_then(|id| self.pieces.get(id.raw()));
                for states in fields {
                    scan_states(states, traits.map(Vec::as_slice), &mut spans);
                }
            }
            [b'M', b'/', ..] => {
                let mover = command.fields(b'/').nth(10);
                spans.extend(mover.map(|mover| (mover, Role::Password)));
            }
            [b'C', b'H', b'A', b'T', ..] => spans.push((command.after(4), Role::Text)),
            _ => scan_component(command, &mut spans),
        }
        spans
    }
}

fn scan_component<'a>(command: Span<'a>, spans: &mut RoleSpans<'a>) {
    use Role::{Name, Password, Text};
    let mut fields = command.fields(b'\t');
    let (first, others): (&[Role], _) = match fields.next().map_or(&[][..], Span::raw) {
        b"PLAYER" => (&[Password, Name], Text),
        b"PYREMOVE" | b"PNOTE" => (&[Password], Text),
        b"SNOTE" => (&[Text, Password], Text),
        // A tab of scenario options that a player has locked.
        b"LOCKSPOTAB" => (&[Text, Name, Password], Text),
        b"UNMASK" => (&[], Password),
        _ => {
            let is_word = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'_';
            let word = command.raw().iter().take_while(is_word);
            return spans.push((command.after(word.count()), Text));
        }
    };
    let roles = first.iter().copied().chain(std::iter::repeat(others));
    spans.extend(fields.zip(roles).take(MAX_LIST_LENGTH));
}

/// Adds the spans in `+/id/type/state`, and returns the id with each trait's state format.
fn scan_piece<'a>(
    text: Span<'a>,
    depth: usize,
    spans: &mut RoleSpans<'a>,
) -> Option<(Vec<u8>, Vec<StateFormat>)> {
    let mut fields = text.fields(b'/').skip(1);
    let (id, types) = (fields.next()?, fields.next()?);
    let traits: Vec<_> = types
        .links(MAX_TRAITS)
        .map(|each| scan_type(each, depth, spans))
        .collect();
    scan_states(fields.next()?, Some(&traits), spans);
    Some((id.raw().to_vec(), traits))
}

/// Adds the spans in one trait's type, and returns its state format. They are in the pieces that
/// the trait creates, or in a custom trait's fields.
fn scan_type<'a>(text: Span<'a>, depth: usize, spans: &mut RoleSpans<'a>) -> StateFormat {
    let mut fields = text.fields(b';');
    let id = fields.next().map_or(&[][..], Span::raw);
    let kind = TraitKind::from_id(&format!("{};", id.escape_ascii()));
    let owner = || {
        let is_by_side =
            |field: Span<'_>| field.raw() == b"side:" || field.raw().starts_with(b"sides:");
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
        for (index, field) in fields.take(MAX_LIST_LENGTH).enumerate() {
            let is_piece = field.fields(b'/').next().is_some_and(|it| it.raw() == b"+");
            if is_piece && depth < MAX_MARKER_DEPTH {
                scan_piece(field, depth + 1, spans);
            } else if (id, index) == (CONCEALMENT, 0) {
                spans.push((field, Role::Password));
            } else if is_piece || kind == TraitKind::Unknown {
                spans.push((field, Role::Text));
            }
        }
    }
    match kind {
        TraitKind::Mask => StateFormat::Mask { owner: owner() },
        TraitKind::Unknown if id == CONCEALABLE => StateFormat::Mask { owner: owner() },
        TraitKind::Unknown => StateFormat::Custom { owner: owner() },
        TraitKind::Invisible => StateFormat::Owner(owner()),
        TraitKind::RestrictedAccess => StateFormat::Owner(Role::Password),
        _ => StateFormat::Other,
    }
}

/// Adds the spans in a chain of states. `traits` is `None` for a piece that was never added.
fn scan_states<'a>(states: Span<'a>, traits: Option<&[StateFormat]>, spans: &mut RoleSpans<'a>) {
    let unknown = StateFormat::Custom {
        owner: Role::Password,
    };
    for (depth, state) in states
        .links(traits.map_or(MAX_TRAITS, <[_]>::len))
        .enumerate()
    {
        match traits.map_or(unknown, |traits| traits[depth]) {
            StateFormat::Mask { owner } => scan_mask(state, owner, spans),
            StateFormat::Custom { owner } if is_mask(state) => scan_mask(state, owner, spans),
            StateFormat::Custom { .. } => spans.push((state, Role::CustomState)),
            StateFormat::Owner(role) => spans.push((state, role)),
            StateFormat::Other => spans.push((state, Role::Text)),
        }
    }
}

/// Adds the spans in a Mask's state: `OWNER;OVERRIDE|COUNT|PLAYER|PLAYER…`.
fn scan_mask<'a>(state: Span<'a>, owner: Role, spans: &mut RoleSpans<'a>) {
    let mut fields = state.fields(b';');
    spans.extend(fields.next().map(|field| (field, owner)));
    let players = fields
        .next()
        .into_iter()
        .flat_map(|options| options.fields(b'|').skip(2));
    spans.extend(
        players
            .take(MAX_LIST_LENGTH)
            .map(|player| (player, Role::Password)),
    );
    spans.extend(
        fields
            .take(MAX_LIST_LENGTH)
            .map(|field| (field, Role::CustomState)),
    );
}

/// Whether a state has the form that [`scan_mask`] reads.
fn is_mask(state: Span<'_>) -> bool {
    state.fields(b';').nth(1).is_some_and(|options| {
        let mut parts = options.fields(b'|').map(Span::raw);
        let has_override = matches!(parts.next(), Some(b"" | b"true" | b"false"));
        let count = parts
            .next()
            .and_then(|count| str::from_utf8(count).ok()?.parse().ok());
        has_override && count == Some(parts.count())
    })
}

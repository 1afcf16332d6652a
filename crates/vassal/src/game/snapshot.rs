//! A game at one moment, in plain values, as one viewer may know it.

use std::collections::BTreeMap;

use super::properties::{Evaluation, Reach};
use super::visibility::Visibility;
use super::{Game, Player, View};
use crate::expression::CannotEvaluate;
use crate::module::Module;
use crate::save::command::NoteKind;
use crate::save::{BoardSetup, Scope};
use crate::traits::{basic, deck};
use crate::{Piece, Point};

const CONCEALED: &str = "concealed";

/// A game's state at one moment, as far as a viewer may know it. It holds no password.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The pieces, in the order in which they came into the game; concealed ones last, by place.
    pub pieces: Vec<VisiblePiece>,
    /// The stacks that hold a piece the viewer knows of.
    pub stacks: Vec<Container>,
    /// The decks.
    pub decks: Vec<Container>,
    /// The boards of each map.
    pub boards: BTreeMap<String, Vec<BoardSetup>>,
    /// The global properties, including those of turn trackers.
    pub properties: BTreeMap<Scope, BTreeMap<String, String>>,
    /// The current turn of each turn tracker.
    pub turns: Vec<Turn>,
    /// The players who have joined the game.
    pub players: Vec<Player>,
    /// The notes that are not empty.
    pub notes: Vec<Note>,
    /// Whether something was left out because the viewer may not see it.
    pub withheld: bool,
}

/// A piece as a viewer sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VisiblePiece {
    /// Vassal's id of this instance. A concealed piece has a placeholder, since its real id would
    /// identify it to anyone who had seen it before.
    pub id: String,
    /// Its Basic Piece's name, or the one on its [name plate](super::NAME_PLATE), with its
    /// [number](super::NUMBERED_BY). If layers or labels add to that, the full name is in the property `PieceName`.
    pub name: String,
    /// A name for a piece that has none: the name of its slot, or else of its image.
    pub fallback_name: Option<String>,
    /// The id of the slot that it came from; empty if it has none.
    pub gpid: String,
    /// Its map, if it is on one.
    pub map: Option<String>,
    /// Its centre on the map.
    pub at: Point,
    /// Vassal's name for its place, if that can be known.
    pub location: Option<String>,
    /// The board under it.
    pub board: Option<String>,
    /// The zone under it.
    pub zone: Option<String>,
    /// The name of the deck that it is in.
    pub deck: Option<String>,
    /// The properties that its traits give it.
    pub properties: BTreeMap<String, String>,
    /// The state of the layers, rotations and labels that give no property, as `layer 1` and so on.
    pub unnamed_states: BTreeMap<String, String>,
    /// The properties that were left out, because they depend on chance, Java, the viewer, something
    /// hidden or a missing module.
    pub unevaluated: Vec<String>,
    /// The properties that follow other pieces or global properties, and so may change while the
    /// piece does not. A [`History`](super::History) leaves them unevaluated.
    pub indirect: Vec<String>,
    /// Whether it is masked from the viewer, who then gets only its place and its masked name.
    pub concealed: bool,
}

/// A stack or deck.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Container {
    /// Vassal's id for it.
    pub id: String,
    /// A deck's name; empty for a stack.
    pub name: String,
    /// Its map, if it is on one.
    pub map: Option<String>,
    /// Its centre on the map.
    pub at: Point,
    /// Whether it is a deck that lies face down.
    pub face_down: bool,
    /// How many pieces it has. For a deck this counts those that are not listed.
    pub size: usize,
    /// The ids of the pieces that the viewer knows of, bottom first. A concealed piece is listed as
    /// `concealed`.
    pub pieces: Vec<String>,
}

/// The current turn of a turn tracker.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The tracker's name, or its id if there is no module.
    pub tracker: String,
    /// The turn as the tracker shows it, unless that cannot be evaluated.
    pub text: Option<String>,
}

/// A note from the notes window.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The tab that the note is on.
    pub kind: NoteKind,
    /// A delayed note's name.
    pub title: String,
    /// The writer of a private or delayed note, if they are among the players.
    pub author: Option<Player>,
    /// The note's text.
    pub text: String,
}

impl Game<'_> {
    /// The game's current state, as far as `view` may know it.
    pub fn snapshot(&self, view: &View) -> Snapshot {
        let mut seen = Snapshot::default();
        for index in self.store.live() {
            let item = &self.store[index];
            if !item.is_container() {
                let piece = self.visible_piece(index, view, Reach::Game);
                seen.withheld |= piece.as_ref().is_none_or(|piece| piece.concealed);
                seen.pieces.extend(piece);
            } else if item.is_deck() {
                seen.decks.extend(self.visible_container(index, view));
            } else if !item.children.is_empty() {
                seen.stacks.extend(
                    self.visible_container(index, view)
                        .filter(|stack| stack.size > 0),
                );
            }
        }
        number_concealed_pieces(&mut seen.pieces);
        seen.stacks.sort_by_cached_key(|stack| {
            let has_concealed = stack.pieces.iter().any(|id| id == CONCEALED);
            has_concealed.then(|| (stack.map.clone(), stack.at))
        });
        for (scope, values) in &self.properties {
            if self.can_see_scope(scope, view) {
                let values = values
                    .iter()
                    .map(|(name, value)| (name.clone(), self.scrub_value(value)));
                seen.properties.insert(scope.clone(), values.collect());
            } else {
                seen.withheld = true;
            }
        }
        for note in self
            .notes
            .iter()
            .filter(|note| !note.text.trim().is_empty())
        {
            if note.hidden && !self.is_player(&note.password, view) {
                seen.withheld = true;
                continue;
            }
            let (title, text) = (
                self.scrub_free_text(&note.title),
                self.scrub_free_text(&note.text),
            );
            seen.notes.push(Note {
                kind: note.kind,
                title,
                author: self
                    .player(&note.password)
                    .filter(|_| !note.password.is_empty()),
                text,
            });
        }
        let boards = self
            .boards
            .iter()
            .filter(|(map, _)| self.can_see_map(map, view));
        seen.boards = boards
            .map(|(map, setup)| (map.clone(), setup.to_vec()))
            .collect();
        seen.turns = self.current_turns();
        seen.players = self.players();
        seen
    }

    /// A piece as `view` sees it, or `None` if it is hidden entirely.
    pub(super) fn visible_piece(
        &self,
        index: usize,
        view: &View,
        reach: Reach,
    ) -> Option<VisiblePiece> {
        let visibility = self.visibility(index, view);
        let item = &self.store[index];
        let (map, at) = self.store.position(index);
        let layout = map
            .and_then(|map| self.layout(map))
            .filter(|layout| layout.is_complete());
        let deck = item
            .parent
            .map(|parent| &self.store[parent])
            .filter(|parent| parent.is_deck());
        let mut seen = VisiblePiece {
            id: item.id().into(),
            map: map.map(|map| map.to_string()),
            at,
            location: layout
                .and_then(|layout| layout.location_with(at, &|name| self.global(name)).ok()),
            board: layout
                .and_then(|layout| layout.board_at(at))
                .map(|board| board.name.clone()),
            zone: layout
                .and_then(|layout| layout.zone_at(at))
                .map(|zone| zone.name.clone()),
            deck: deck.map(|deck| deck.piece.base().get(deck::NAME).into()),
            ..VisiblePiece::default()
        };
        match visibility {
            Visibility::Hidden => return None,
            Visibility::Masked(name) => {
                (seen.id, seen.name, seen.concealed) = (CONCEALED.into(), name, true)
            }
            Visibility::Full => {
                self.fill_in_details(&Evaluation::new(self, view, reach), index, &mut seen)
            }
        }
        Some(seen)
    }

    fn fill_in_details(&self, evaluation: &Evaluation, index: usize, seen: &mut VisiblePiece) {
        let (piece, properties) = (&self.store[index].piece, evaluation.piece(index));
        let mut values = Vec::new();
        let mut evaluate = |name: &str, work: &dyn Fn() -> Result<String, CannotEvaluate>| {
            let (value, is_indirect) = evaluation.watch(work);
            match value {
                Ok(_) if is_indirect => seen.indirect.push(name.into()),
                Ok(_) => {}
                Err(_) => seen.unevaluated.push(name.into()),
            }
            Some(self.recording.passwords.scrub_value(value.ok()?))
        };
        let fields = self.global_fields_of(index).into_iter();
        let fields = fields.map(|(name, value)| (name, Some(value)));
        for (name, stored) in properties.own().chain(fields) {
            let value = match stored {
                Some(value) => Some(self.scrub_value(value)),
                None => evaluate(name, &|| {
                    Ok(properties.unchecked_property(name)?.unwrap_or_default())
                }),
            };
            values.extend(value.map(|value| (name.to_owned(), value)));
        }
        let whole_name = evaluate("PieceName", &|| properties.name(false));
        // The names are nearly in order, so this is quicker than inserting each.
        seen.properties = values.into_iter().collect();
        seen.name = self.scrub_value(&piece.basic_name());
        match whole_name {
            Some(typed) if self.store[index].roles().has_own_name => seen.name = typed,
            Some(whole) if whole != seen.name => {
                _ = seen.properties.insert("PieceName".into(), whole)
            }
            _ => {}
        }
        seen.unnamed_states = properties.unnamed_states();
        seen.gpid = piece.gpid().into();
        let mut names = [&seen.name]
            .into_iter()
            .chain(seen.properties.get("PieceName"));
        if names.all(|name| crate::plain_text(name).is_empty()) {
            seen.fallback_name = self.fallback_name(piece);
        }
    }

    fn fallback_name(&self, piece: &Piece) -> Option<String> {
        let slots = self.slot_names.get_or_init(|| {
            let slots = self.module.into_iter().flat_map(Module::slots);
            let slots = slots.filter(|slot| !slot.gpid().is_empty());
            slots
                .map(|slot| (slot.gpid().into(), slot.name().into()))
                .collect()
        });
        let image = piece.base().get(basic::IMAGE);
        let image = image.rsplit_once('.').map_or(&*image, |(stem, _)| stem);
        let slot = slots.get(&*piece.gpid()).map(String::as_str);
        let mut names = slot.into_iter().chain([image]).map(str::trim);
        names.find(|name| !name.is_empty()).map(String::from)
    }

    fn visible_container(&self, index: usize, view: &View) -> Option<Container> {
        let item = &self.store[index];
        let (map, at) = self.store.position(index);
        if map.is_some_and(|map| !self.can_see_map(map, view)) {
            return None;
        }
        let known = item
            .children
            .iter()
            .filter_map(|&child| match self.visibility(child, view) {
                Visibility::Full => Some(self.store[child].id()),
                Visibility::Masked(_) => Some(CONCEALED),
                Visibility::Hidden => None,
            });
        let pieces: Vec<_> = known.map(String::from).collect();
        Some(Container {
            id: item.id().into(),
            name: if item.is_deck() {
                item.piece.base().get(deck::NAME).into()
            } else {
                String::new()
            },
            map: map.map(|map| map.to_string()),
            at,
            face_down: item.is_face_down(),
            size: if item.is_deck() {
                item.children.len()
            } else {
                pieces.len()
            },
            pieces,
        })
    }

    pub(super) fn current_turns(&self) -> Vec<Turn> {
        let turns = self.turns.iter().map(|(id, state)| match self.tracker(id) {
            Some(tracker) => Turn {
                tracker: tracker.name.clone(),
                text: tracker.text(state, &|name| self.global(name)),
            },
            None => Turn {
                tracker: id.clone(),
                text: None,
            },
        });
        turns.collect()
    }

    pub(super) fn can_see_scope(&self, scope: &Scope, view: &View) -> bool {
        scope.map().is_none_or(|map| self.can_see_map(map, view))
    }

    pub(super) fn scrub_value(&self, text: &str) -> String {
        self.recording.passwords.scrub_value(text.to_owned())
    }

    pub(super) fn scrub_free_text(&self, text: &str) -> String {
        self.recording.passwords.scrub_free_text(text.to_owned())
    }
}

/// Moves concealed pieces to the end, sorts them by position and numbers them. Their order of
/// arrival would identify them just as their ids would.
fn number_concealed_pieces(pieces: &mut [VisiblePiece]) {
    pieces.sort_by_cached_key(|piece| {
        piece
            .concealed
            .then(|| (piece.map.clone(), piece.at, piece.name.clone()))
    });
    for (index, piece) in pieces
        .iter_mut()
        .filter(|piece| piece.concealed)
        .enumerate()
    {
        piece.id = format!("{CONCEALED}-{}", index + 1);
    }
}

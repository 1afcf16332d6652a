//! A game in play: its state after any step, and what a given viewer may know of it.
//!
//! ```
//! use liege_vassal::game::View;
//! use liege_vassal::save::{Recording, SaveWriter};
//! use liege_vassal::{Metadata, Piece, Point};
//!
//! let mut save = SaveWriter::new();
//! save.stack("Front", Point::new(40, 60), [Piece::basic("HQ; Corps", "hq.png")])?;
//! let recording = Recording::open(save.finish(&Metadata::new("Example", "1.0.0", ""), "")?)?;
//!
//! let seen = recording.end(None).snapshot(&View::Observer);
//! assert_eq!(seen.pieces[0].name, "HQ; Corps");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appearance;
mod exposure;
mod fields;
mod history;
mod layer;
mod movement;
mod piece_store;
mod piles;
mod properties;
mod property_sources;
mod roster;
mod snapshot;
mod stored_properties;
mod trait_roles;
mod visibility;
mod whole;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

pub use appearance::{Appearance, Part};
pub use exposure::Exposure;
pub use fields::{
    DECK, ENTRY, FACTORY, GLOBAL_FIELDS, NAME_PLATE, NUMBERED_BY, PACKED_FIELDS, STARTING_FIELDS,
    pack_fields, unpack_fields,
};
pub use history::{History, PieceChange, PropertyChange, Step};
pub use piles::{Pile, PileId, PileWatcher};
pub use roster::{Player, SeatChange};
pub use snapshot::{Container, Note, Snapshot, Turn, VisiblePiece};
pub use visibility::View;

pub use crate::save::command::NoteKind;

use crate::Piece;
use crate::expression::{CannotEvaluate, LookupResult, Script};
use crate::module::{Layout, Map, Module, UnsavedProperty};
use crate::save::command::{Command, PlayerInfo, RawNote};
use crate::save::{BoardSetup, Recording, Scope};
use piece_store::PieceStore;

/// The state of a game after some of a recording's steps.
pub struct Game<'a> {
    recording: &'a Recording,
    module: Option<&'a Module>,
    /// Whether there is no module, and only one map.
    is_single_map: bool,
    /// The name of each of the module's slots, by its id.
    slot_names: OnceLock<HashMap<String, String>>,
    /// A cache of parsed expressions, which many pieces share.
    scripts: Mutex<foldhash::HashMap<String, Arc<Script>>>,
    steps_taken: usize,
    store: PieceStore<'a>,
    boards: BTreeMap<String, &'a [BoardSetup]>,
    layouts: BTreeMap<&'a str, Layout<'a>>,
    properties: BTreeMap<Scope, BTreeMap<String, String>>,
    /// Each turn tracker's state, by its id.
    turns: BTreeMap<String, &'a str>,
    roster: Vec<&'a PlayerInfo>,
    notes: Vec<&'a RawNote>,
    /// The global properties that the last step changed, with their values before it.
    previous_values: BTreeMap<(Scope, String), Option<String>>,
}

impl Recording {
    /// The game before the first step. With no module, data that needs one is left out.
    pub fn start<'a>(&'a self, module: Option<&'a Module>) -> Game<'a> {
        Game::new(self, module)
    }

    /// The game after the last step.
    pub fn end<'a>(&'a self, module: Option<&'a Module>) -> Game<'a> {
        let mut game = self.start(module);
        while game.step().is_some() {}
        game
    }
}

impl<'a> Game<'a> {
    fn new(recording: &'a Recording, module: Option<&'a Module>) -> Self {
        let mut game = Self {
            recording,
            module,
            is_single_map: module.is_none() && visibility::has_one_map(recording),
            slot_names: OnceLock::new(),
            scripts: Mutex::default(),
            steps_taken: 0,
            store: PieceStore::new(module, recording.setup.len()),
            boards: BTreeMap::new(),
            layouts: BTreeMap::new(),
            properties: BTreeMap::new(),
            turns: BTreeMap::new(),
            roster: Vec::new(),
            notes: Vec::new(),
            previous_values: BTreeMap::new(),
        };
        game.clear();
        recording
            .setup
            .iter()
            .for_each(|command| game.apply(command));
        game
    }

    /// How many steps have been played.
    pub fn steps_taken(&self) -> usize {
        self.steps_taken
    }

    /// Plays the next step and returns its number, from 1, or `None` after the last.
    pub fn step(&mut self) -> Option<usize> {
        let commands = self.recording.steps.get(self.steps_taken)?;
        self.store.touched.clear();
        self.previous_values.clear();
        commands.iter().for_each(|command| self.apply(command));
        self.touch_owners_of_changed_fields();
        self.steps_taken += 1;
        Some(self.steps_taken)
    }

    /// Every value that the last step assigned to a global property, in order, whether or not it is
    /// hidden.
    pub fn values_assigned(&self, property: &str) -> Vec<&'a str> {
        let last = self
            .steps_taken
            .checked_sub(1)
            .and_then(|step| self.recording.steps.get(step));
        let given = last
            .into_iter()
            .flatten()
            .filter_map(|command| match command {
                Command::Property { name, value, .. } if name == property => Some(value.as_str()),
                _ => None,
            });
        given.collect()
    }

    /// The piece with this id, whether or not it is hidden. To respect a view, take ids from a
    /// [`Snapshot`] and skip [concealed](VisiblePiece::concealed) pieces.
    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.store.find(id).map(|index| &*self.store[index].piece)
    }

    /// The boards of one of the module's maps, as this game has laid them.
    pub fn layout(&self, map: &str) -> Option<&Layout<'a>> {
        self.layouts.get(map)
    }

    /// The boards of every map that `view` may open.
    pub fn layouts(&self, view: &View) -> impl Iterator<Item = (&'a str, &Layout<'a>)> {
        let all = self.layouts.iter().map(|(map, layout)| (*map, layout));
        all.filter(move |(map, _)| self.can_see_map(map, view))
    }

    /// The maps that hold pieces and that the module lacks. They may be private, so their pieces
    /// are hidden.
    pub fn unknown_maps(&self) -> BTreeSet<&str> {
        let pieces = self
            .store
            .live()
            .filter(|&it| !self.store[it].is_container());
        let maps = pieces.filter_map(|index| self.store.position(index).0);
        let maps: BTreeSet<&str> = maps.map(|map| &**map).collect();
        maps.into_iter()
            .filter(|map| self.map(map).is_none())
            .collect()
    }

    fn apply(&mut self, command: &'a Command) {
        match command {
            Command::Begin => self.clear(),
            Command::Add(piece) => self.store.add(piece),
            Command::Remove(id) => self.store.remove(id),
            Command::Change(change) => self.store.change(change),
            Command::Move(movement) => self.move_piece(movement),
            Command::MoveDeck { id, to } => self.move_deck(id, *to),
            Command::Boards { map, setup } => self.set_boards(map, setup),
            // A save also holds the properties of the zones of boards that are not in play.
            Command::Property {
                board: Some(board), ..
            } if !self.is_laid(board) => {}
            Command::Property {
                container,
                name,
                value,
                ..
            } => {
                self.set_property(self.scope(container, name), name, value);
            }
            Command::Turn { tracker, state } => self.set_turn(tracker, state),
            Command::Join(player) => match self
                .roster
                .iter_mut()
                .find(|old| old.password == player.password)
            {
                Some(old) => *old = player,
                None => self.roster.push(player),
            },
            Command::Leave { password } => {
                self.roster.retain(|player| player.password != *password)
            }
            Command::Note(note) => {
                let same = |old: &RawNote| {
                    (old.kind, &old.title, &old.password)
                        == (note.kind, &note.title, &note.password)
                };
                self.notes.retain(|old| !same(old));
                self.notes.push(note);
            }
            _ => {}
        }
    }

    /// Resets the game to the module's defaults, as when Vassal starts to load a game.
    fn clear(&mut self) {
        self.store.clear();
        self.boards.clear();
        self.turns.clear();
        self.roster.clear();
        self.notes.clear();
        let Some(module) = self.module else { return };
        for (scope, name, value) in module.initial_properties() {
            self.set_property(scope, &name, &value);
        }
        for index in 0..module.trackers().len() {
            self.set_turn(&format!("TurnTracker{index}"), "");
        }
        for map in module.maps() {
            self.set_boards(&map.name, &map.default_setup);
        }
    }

    /// Whether the recording lays a board of this name on some map.
    fn is_laid(&self, board: &str) -> bool {
        self.recording
            .boards()
            .any(|(_, laid)| laid.iter().any(|it| it.name == board))
    }

    fn set_boards(&mut self, map: &str, setup: &'a [BoardSetup]) {
        let name = self.map(map).map_or(map, |map| &map.name);
        self.boards.insert(name.to_owned(), setup);
        let Some(module) = self.module else { return };
        for shown in module.maps() {
            let source = shown
                .boards_from
                .as_ref()
                .and_then(|from| module.map(from))
                .unwrap_or(shown);
            if source.name == name {
                self.layouts
                    .insert(&shown.name, Layout::new(module, shown, setup));
                self.store.touch_map(&shown.name);
            }
        }
    }

    fn set_turn(&mut self, id: &str, state: &'a str) {
        self.turns.insert(id.to_owned(), state);
        for (name, value) in self
            .tracker(id)
            .map(|t| t.interpret(state).properties)
            .unwrap_or_default()
        {
            self.set_property(Scope::Module, name, &value);
        }
    }

    fn set_property(&mut self, scope: Scope, name: &str, value: &str) {
        let old = self
            .properties
            .entry(scope.clone())
            .or_default()
            .insert(name.into(), value.into());
        self.previous_values
            .entry((scope, name.into()))
            .or_insert(old);
    }

    /// The scope that a command's container id refers to. Old versions wrote no id, only the
    /// property's name.
    fn scope(&self, container: &str, name: &str) -> Scope {
        if container.is_empty() {
            let declared = self
                .properties
                .iter()
                .find(|(_, values)| values.contains_key(name));
            return declared.map_or(Scope::Module, |(scope, _)| scope.clone());
        }
        let known = self
            .properties
            .keys()
            .find(|scope| scope.has_container_id(container));
        match (known, container.split_once(':')) {
            (Some(scope), _) => scope.clone(),
            _ if Scope::Module.has_container_id(container) => Scope::Module,
            (_, Some((map, zone))) if !self.boards.contains_key(container) => Scope::Zone {
                map: map.into(),
                zone: zone.into(),
            },
            _ => Scope::Map(container.into()),
        }
    }

    fn map(&self, name: &str) -> Option<&'a Map> {
        self.module?.map(name)
    }

    fn tracker(&self, id: &str) -> Option<&'a crate::module::TurnTracker> {
        self.module?.trackers().get(tracker_index(id)?)
    }

    /// A property of the module as a whole.
    fn global(&self, name: &str) -> LookupResult {
        if let Some(value) = self
            .properties
            .get(&Scope::Module)
            .and_then(|it| it.get(name))
        {
            return Ok(Some(value.clone()));
        }
        let module = self.module.ok_or(CannotEvaluate)?;
        match module.unsaved_properties().get(name) {
            Some(UnsavedProperty::Fixed(value)) => Ok(Some(value.clone())),
            Some(UnsavedProperty::Transient) => Ok(Some(String::new())),
            Some(UnsavedProperty::Personal) => Err(CannotEvaluate),
            None if module.is_in_custom_code(name) => Err(CannotEvaluate),
            None => Ok(None),
        }
    }

    /// Whether a step may change the module's property of this name.
    fn is_changeable(&self, name: &str) -> bool {
        let unsaved = self.module.and_then(|it| it.unsaved_properties().get(name));
        unsaved == Some(&UnsavedProperty::Transient)
            || (self.properties.get(&Scope::Module)).is_some_and(|it| it.contains_key(name))
    }
}

/// The place among the module's turn trackers of the one with this id.
fn tracker_index(id: &str) -> Option<usize> {
    id.strip_prefix("TurnTracker")?.parse().ok()
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("steps_taken", &self.steps_taken)
            .finish_non_exhaustive()
    }
}

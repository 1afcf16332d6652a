//! A game at one moment, as one viewer may know it. Its JSON is the export format.

mod piece;
mod scalars;
mod seat_counts;

use std::collections::BTreeMap;

use liege_rules::script::SERIALS;
use liege_rules::{GameData, ModuleId, Player, Record, Seat, State, Text, is_internal, say};
use liege_vassal::game::{self, Game, NoteKind, View};
use liege_vassal::module::{Layout, Map, Module};
use liege_vassal::plain_text;
use liege_vassal::save::{BoardSetup, Recording, Scope};
use serde::{Deserialize, Serialize};

use scalars::texts;

pub use piece::Piece;

/// The version of the export format.
pub(crate) const FORMAT: u64 = 1;
/// Vassal's location name for a point that has no other.
pub(crate) const OFFBOARD: &str = "offboard";

use seat_counts::SeatCounts;

/// The properties that Vassal sets on a piece for its own use whenever it is moved or clicked.
#[rustfmt::skip]
pub(crate) const VASSAL_PROPERTIES: [&str; 19] = [
    "CloneID", "ParentID",
    "ClickedX", "ClickedY", "OldBoard", "OldDeckName", "OldLocation", "OldLocationName", "OldMap", "OldMat",
    "OldMatBasicName", "OldMatID", "OldMatOffsetX", "OldMatOffsetY", "OldMatPieceName", "OldX",
    "OldY", "OldZone", "UniqueID",
];

/// Property values by name.
pub type Properties = BTreeMap<String, String>;

/// A game at one moment, without the things that are hidden from the viewer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Position {
    format: u64,
    /// The module that the game was played with.
    #[serde(default)]
    pub module: ModuleId,
    /// How many steps of the log have been played. `None` for a save.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// How many steps the log has.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    steps: Option<usize>,
    /// Whether something hidden was left out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub withheld: bool,
    /// The players and their sides.
    #[serde(default)]
    pub players: Vec<Player>,
    /// The current turn of each turn tracker.
    #[serde(default)]
    pub turns: Vec<Turn>,
    /// The module's global properties.
    #[serde(default, deserialize_with = "texts")]
    pub properties: Properties,
    /// How many records the module's scripts have written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    records: Option<u32>,
    /// The highest number that the module has given as a serial.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    serials: Option<u32>,
    /// Each seat's share of those two, in a module that counts them by seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counts: Vec<SeatCounts>,
    /// The global properties of maps and zones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub local_properties: Vec<LocalProperties>,
    /// The pieces that the viewer can see, including masked ones.
    pub pieces: Vec<Piece>,
    #[serde(default)]
    stacks: Vec<Stack>,
    /// The decks on every map.
    #[serde(default)]
    pub decks: Vec<Deck>,
    /// The boards laid on each map.
    #[serde(default)]
    pub boards: Vec<Board>,
    /// The notes that the viewer may read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unknown_commands: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unknown_traits: BTreeMap<String, usize>,
}

/// The current turn of a turn tracker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub tracker: String,
    pub text: Option<String>,
}

/// The global properties of a map, or of one of its zones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocalProperties {
    pub map: String,
    pub zone: Option<String>,
    #[serde(deserialize_with = "texts")]
    pub properties: Properties,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stack {
    map: Option<String>,
    x: i32,
    y: i32,
    pieces: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deck {
    pub name: String,
    pub map: Option<String>,
    x: i32,
    y: i32,
    face_down: bool,
    pub size: usize,
    pieces: Vec<String>,
}

/// A board, and its place on a map.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    pub map: String,
    pub name: String,
    column: i32,
    row: i32,
    reversed: bool,
}

/// An entry in Vassal's notes window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub kind: String,
    pub title: String,
    author: Option<Player>,
    pub text: String,
}

impl Position {
    pub(crate) fn new(
        module: ModuleId,
        recording: &Recording,
        game: &Game<'_>,
        view: &View,
    ) -> Self {
        let mut visible = game.snapshot(view);
        let internal_ids = visible
            .pieces
            .extract_if(.., |piece| is_internal(&piece.name));
        let internal_ids: Vec<_> = internal_ids.map(|piece| piece.id).collect();
        visible
            .stacks
            .retain(|stack| !stack.pieces.iter().all(|id| internal_ids.contains(id)));
        let globals = visible.properties.get(&Scope::Module);
        let mut counts = globals.map(SeatCounts::all).unwrap_or_default();
        let records = counts
            .iter()
            .map(|it| it.records)
            .reduce(u32::saturating_add);
        let serials = counts.iter().map(|it| it.serials).max();
        if counts.len() < 2 {
            counts.clear();
        }
        let is_log = recording.steps() > 0;
        let mut position = Self {
            format: FORMAT,
            module,
            step: is_log.then(|| game.steps_taken()),
            steps: is_log.then(|| recording.steps()),
            withheld: visible.withheld,
            records,
            serials,
            counts,
            players: visible.players.into_iter().map(player).collect(),
            turns: visible.turns.into_iter().map(Turn::from).collect(),
            pieces: Vec::from_iter(visible.pieces.into_iter().map(|it| Piece::from(&it))),
            stacks: visible.stacks.into_iter().map(Stack::from).collect(),
            decks: visible.decks.into_iter().map(Deck::from).collect(),
            notes: visible.notes.into_iter().map(Note::from).collect(),
            unknown_commands: recording.unknown_commands(),
            ..Self::default()
        };
        // The count includes hidden pieces, so it would leak information about them.
        if !visible.withheld {
            position.unknown_traits = recording.unknown_traits();
        }
        for (scope, mut properties) in visible.properties {
            properties.retain(|name, _| !is_internal(name));
            match map_and_zone(scope) {
                (Some(map), zone) => position.local_properties.push(LocalProperties {
                    map,
                    zone,
                    properties,
                }),
                (None, _) => position.properties = properties,
            }
        }
        visible.boards.retain(|map, _| !is_internal(map));
        for (map, boards) in visible.boards {
            position
                .boards
                .extend(boards.into_iter().map(|board| Board {
                    map: map.clone(),
                    name: board.name,
                    column: board.column,
                    row: board.row,
                    reversed: board.reversed,
                }));
        }
        position
    }

    /// The state that rules are checked against. Masked pieces are left out, since too little of
    /// them is known.
    pub fn state(&self, data: &GameData) -> State {
        let mut state = State::default();
        state.module = self.module.clone();
        state.players = self.players.clone();
        state.properties = self.properties.clone();
        for (name, count) in [
            (Record::COUNT_PROPERTY, self.records),
            (SERIALS, self.serials),
        ] {
            state
                .properties
                .extend(count.map(|count| (name.to_owned(), count.to_string())));
        }
        let counts = self.counts.iter().flat_map(SeatCounts::properties);
        state.properties.extend(counts);
        state.pieces = self
            .unmasked_pieces()
            .map(|piece| piece.to_rules_piece(data))
            .collect();
        // A piece that was typed into JSON need not name its board.
        for piece in state.pieces.iter_mut().filter(|it| it.board.is_none()) {
            let mut boards = self.boards.iter();
            let boards = boards.find(|board| Some(&board.map) == piece.map.as_ref());
            piece.board = boards.map(|board| board.name.clone());
        }
        state.withheld = self.withheld || state.pieces.len() < self.pieces.len();
        state
    }

    /// How the boards of a map are laid, if that is known.
    pub fn setup(&self, map: &str) -> Option<Vec<BoardSetup>> {
        let boards = self.boards.iter().filter(|board| board.map == map);
        let setup = boards.map(|board| BoardSetup {
            name: board.name.clone(),
            reversed: board.reversed,
            column: board.column,
            row: board.row,
        });
        Some(setup.collect::<Vec<_>>()).filter(|setup| !setup.is_empty())
    }

    /// The boards of one of `module`'s maps, as the game laid them.
    pub(crate) fn layout<'m>(&self, module: &'m Module, map: &'m Map) -> Layout<'m> {
        let setup = self.setup(&map.name);
        Layout::new(module, map, setup.as_deref().unwrap_or(&map.default_setup))
    }

    /// The pieces that are not masked from the viewer.
    pub fn unmasked_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| !piece.concealed)
    }
}

/// A piece's name for use in a sentence. An empty name becomes "(no name)", since `?` would suggest
/// a masked piece.
pub fn title(name: &str) -> Text {
    match &*plain_text(name) {
        "" => say!("(no name)", "(sin nombre)"),
        name => name.into(),
    }
}

/// Whether a property is an internal one that lasts from step to step: a seat's count of records
/// or of serials.
pub(crate) fn is_counter(property: &str) -> bool {
    Seat::is_records_property(property) || Seat::is_serials_property(property)
}

/// The map and zone that a global property belongs to.
pub(crate) fn map_and_zone(scope: Scope) -> (Option<String>, Option<String>) {
    match scope {
        Scope::Module => (None, None),
        Scope::Map(map) => (Some(map), None),
        Scope::Zone { map, zone } => (Some(map), Some(zone)),
    }
}

pub(crate) fn player(game::Player { name, side, .. }: game::Player) -> Player {
    Player { name, side }
}

impl From<game::Turn> for Turn {
    fn from(game::Turn { tracker, text, .. }: game::Turn) -> Self {
        Self { tracker, text }
    }
}

impl From<game::Container> for Stack {
    fn from(
        game::Container {
            map, at, pieces, ..
        }: game::Container,
    ) -> Self {
        Self {
            map,
            x: at.x,
            y: at.y,
            pieces,
        }
    }
}

impl From<game::Container> for Deck {
    fn from(deck: game::Container) -> Self {
        Self {
            name: deck.name,
            map: deck.map,
            x: deck.at.x,
            y: deck.at.y,
            face_down: deck.face_down,
            size: deck.size,
            pieces: deck.pieces,
        }
    }
}

impl From<game::Note> for Note {
    fn from(note: game::Note) -> Self {
        let kind = match note.kind {
            NoteKind::Scenario => "scenario",
            NoteKind::Public => "public",
            NoteKind::Private => "private",
            NoteKind::Delayed => "delayed",
        };
        Self {
            kind: kind.into(),
            title: note.title,
            author: note.author.map(player),
            text: note.text,
        }
    }
}

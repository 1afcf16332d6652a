//! The model of a game whose source has been checked. Nothing here depends on Vassal.

mod built_in_commands;
mod command;
mod deck;
mod grid;
mod kind;
mod map;
mod script;
mod typed_name;

use std::borrow::Cow;

use indexmap::IndexMap;
use liege_art::map::Point;
use liege_reader::{Languages, Shortcut};
use liege_rules::script::Library;
use liege_rules::{ById, Dice, GameData, Lang, Ruleset, TYPED_NAME, Table, Text, Value};

pub use built_in_commands::{BuiltInCommands, BySide, FLIPPED, Range, Steps};
pub use command::{Command, MenuEntry};
pub use deck::Deck;
pub use grid::{AxisNumbering, GridMap, NumberStyle};
pub use kind::{Action, Change, Control, Kind, Label, Layer, Marker, StartsAs};
pub use map::{
    AreaMap, Board, Map, Picture, Place, Scale, Site, SiteMap, Space, TableTop, Terrains, Tray,
    Ways,
};

pub use liege_rules::{ARRIVES, SIDES};
pub use script::{Button, ButtonLabel, Choose, Script, SheetWindow};
pub use typed_name::{MAX_NAME_LENGTH, NamePlate, REPLACED_IN_NAMES, harmless_name};

const HAND_MARGIN: i32 = 40;

/// A checked game. Every id in it refers to something that exists, so its collections may be
/// indexed with them.
#[derive(Debug, Default)]
pub struct Game {
    pub name: String,
    pub version: String,
    pub description: Text,
    pub languages: Languages,
    pub ruleset: Option<&'static Ruleset>,
    pub fonts: Vec<String>,
    pub data: GameData,
    /// The note printed under each table's chart, by table.
    pub notes: IndexMap<String, Text>,
    pub kinds: IndexMap<String, Kind>,
    pub maps: IndexMap<String, Map>,
    pub turn: Vec<TurnLevel>,
    pub dice: IndexMap<String, DiceButton>,
    pub dice_shortcuts: IndexMap<String, Shortcut>,
    pub decks: IndexMap<String, Deck>,
    pub charts: Vec<ChartTab>,
    pub help: IndexMap<String, HelpPage>,
    pub scenarios: IndexMap<String, Scenario>,
    pub palette_by: Option<String>,
    pub inventory_by: Vec<String>,
    /// Whether the toolbar saves room, with menus and with buttons that have only an icon.
    pub has_compact_toolbar: bool,
    pub library: Library,
    pub buttons: IndexMap<String, Button>,
    pub sheets: IndexMap<String, SheetWindow>,
    /// Whether the turn moves on by the Done button, and not by the tracker's own.
    pub has_done_marks: bool,
}

impl Game {
    pub fn language(&self) -> Lang {
        self.languages.own()
    }

    pub fn table(&self, id: &str) -> &Table {
        &self.data.tables[id]
    }

    /// The ids and names of the sides that players take.
    pub fn playable_sides(&self) -> impl Iterator<Item = (&str, &Text)> {
        let sides = self.table(SIDES).rows.iter();
        sides
            .filter(|(_, side)| side.values.get("playable") == Some(&Value::Flag(true)))
            .map(|(id, side)| (id.as_str(), &side.name))
    }

    /// The level of the turn tracker that says whose turn it is, if one does.
    pub fn level_of_sides(&self) -> Option<&TurnLevel> {
        let mut levels = self.turn.iter();
        levels.find(|it| matches!(&it.steps, TurnSteps::RowsOf(table) if table == SIDES))
    }

    /// Whether there is a referee's or a solitaire seat, whose player sees every side's secrets.
    pub fn has_all_seeing_seat(&self) -> bool {
        !self.data.seats.is_empty()
    }

    pub fn has_scripts(&self) -> bool {
        !self.data.scripts.is_empty() || !self.sheets.is_empty()
    }

    /// Whether any piece runs a script when it is dropped.
    pub fn has_drop_scripts(&self) -> bool {
        let mut actions = self.kinds.values().flat_map(|kind| kind.actions.values());
        actions.any(|action| action.script.as_ref().is_some_and(|script| script.on_drop))
    }

    /// The position of a piece of this kind in a place. Each kind has a stack of its own while
    /// there is room.
    pub fn piece_position(&self, place: &Place, kind: &str) -> Point {
        if self.hands().any(|hand| hand == place) {
            // A hand fans out to the right.
            return Point::new(
                HAND_MARGIN + (self.kinds[kind].size[0] / 2).cast_signed(),
                place.anchor.y,
            );
        }
        let mut movable = self.kinds.iter().filter(|(_, kind)| kind.movable);
        movable
            .position(|(id, _)| id == kind)
            .map_or(place.anchor, |index| place.spots[index % place.spots.len()])
    }

    /// The map in each window, in a game that is played on `board`.
    pub fn active_maps(
        &self,
        board: Option<&str>,
    ) -> impl Iterator<Item = (&String, &Map)> + Clone {
        let board = board.and_then(|id| self.maps.get_key_value(id));
        let windows = self.maps.iter().filter(|(_, map)| map.instead_of.is_none());
        windows.map(move |usual| {
            board
                .filter(|(_, map)| map.instead_of.as_ref() == Some(usual.0))
                .unwrap_or(usual)
        })
    }

    pub fn hands(&self) -> impl Iterator<Item = &Place> {
        self.decks.values().flat_map(|deck| deck.hands.values())
    }

    /// The decks of a kind's cards.
    pub fn decks_of(&self, kind: &str) -> impl Iterator<Item = (&String, &Deck)> {
        self.decks
            .iter()
            .filter(move |(id, _)| self.data.decks[*id].kind == kind)
    }

    /// The id of the deck that a piece belongs to.
    pub fn deck_of(&self, piece: &str) -> Option<&str> {
        let mut decks = self.data.decks.iter();
        decks
            .find(|(_, deck)| deck.cards.contains_key(piece))
            .map(|(id, _)| id.as_str())
    }

    /// Whether any kind has this built-in command.
    pub fn has_command(&self, command: Command) -> bool {
        self.kinds.values().any(|kind| kind.built_ins.can(command))
    }

    /// How a piece with these values starts, unless a scenario says otherwise.
    pub fn initial_state(&self, kind: &str, values: &ById<Value>) -> InitialPieceState {
        let side = self
            .table(kind)
            .side_field()
            .and_then(|field| values.get(field)?.word());
        let hidden_by = side.filter(|side| {
            self.kinds[kind].built_ins.starts_hidden
                && self.playable_sides().any(|(id, _)| id == *side)
        });
        InitialPieceState {
            hidden_by: hidden_by.map(str::to_owned),
            ..InitialPieceState::default()
        }
    }

    /// Moves a piece that arrives on a later turn to its waiting place, and notes where it will
    /// enter.
    pub fn hold_back_if_late(&self, mut placement: Placement) -> Placement {
        let is_late = placement.values.get(ARRIVES).and_then(Value::number) > Some(0);
        let wait_in = self.kinds[&placement.kind]
            .built_ins
            .wait_in
            .as_ref()
            .filter(|_| is_late);
        let enters_at = placement
            .initial_state
            .enters_at
            .take()
            .unwrap_or(placement.place);
        (placement.place, placement.initial_state.enters_at) =
            match wait_in.and_then(|places| places.of(&placement.values)) {
                Some(waiting) => (waiting.clone(), Some(enters_at)),
                None => (enters_at, None),
            };
        placement
    }

    /// The kind whose rows include `piece`.
    pub fn kind_of(&self, piece: &str) -> Option<&str> {
        let mut kinds = self.kinds.keys().map(String::as_str);
        kinds.find(|kind| self.table(kind).rows.contains_key(piece))
    }

    /// Places a piece with the values of its row.
    pub fn placement(&self, kind: &str, piece: &str, place: Place) -> Placement {
        let values = self.table(kind).rows[piece].values.clone();
        Placement {
            kind: kind.to_owned(),
            piece: piece.to_owned(),
            place,
            initial_state: self.initial_state(kind, &values),
            values,
        }
    }

    /// The pieces that start every game.
    pub fn starting_pieces(&self) -> impl Iterator<Item = Placement> {
        self.kinds.iter().flat_map(move |(id, kind)| {
            let starts = kind.starts.iter().flatten();
            starts.map(move |(piece, place)| {
                self.hold_back_if_late(self.placement(id, piece, place.clone()))
            })
        })
    }

    /// The properties that a piece with these values has in play, whatever the player's language.
    pub fn properties<'a>(
        &'a self,
        kind: &'a str,
        piece: &'a str,
        values: &'a ById<Value>,
    ) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let table = self.table(kind);
        let own = [
            ("kind", kind),
            ("id", piece),
            ("name", table.rows[piece].name.get(self.language())),
        ];
        let fields = table.fields.keys().map(|field| {
            let value = match values.get(field) {
                Some(Value::Text(name)) if table.renames && field == TYPED_NAME => {
                    harmless_name(name.get(self.language())).into()
                }
                Some(Value::Text(text)) => text.get(self.language()).replace('\n', " ").into(),
                Some(Value::Word(word)) => word.into(),
                value => value.map(Value::to_string).unwrap_or_default().into(),
            };
            (field.as_str(), value)
        });
        own.into_iter()
            .map(|(key, value)| (key, value.into()))
            .chain(fields)
    }
}

/// One level of the turn tracker. The first is the outermost, and advances least often.
#[derive(Debug)]
pub struct TurnLevel {
    pub id: String,
    pub name: Text,
    pub steps: TurnSteps,
}

#[derive(Debug)]
pub enum TurnSteps {
    CountFrom(i32),
    RowsOf(String),
}

#[derive(Debug)]
pub struct DiceButton {
    pub name: Text,
    pub roll: Dice,
}

#[derive(Debug)]
pub struct ChartTab {
    pub name: Text,
    pub charts: Vec<Chart>,
    /// The designer's own picture of a chart, as its id among the charts and its path.
    pub image: Option<(String, String)>,
}

/// A table that is shown as a chart.
#[derive(Debug)]
pub struct Chart {
    /// Unique among the game's charts.
    pub id: String,
    pub name: Text,
    pub table: String,
    pub columns: Vec<String>,
}

#[derive(Debug)]
pub struct HelpPage {
    pub name: Text,
    pub content: HelpContent,
}

#[derive(Debug)]
pub enum HelpContent {
    Markdown(Text),
    /// Each different file, with its language.
    Pdf(Vec<(Lang, Vec<u8>)>),
}

#[derive(Debug)]
pub struct Scenario {
    pub name: Text,
    /// The map that it uses in place of another.
    pub board: Option<String>,
    /// Every piece in play, those that start each game included.
    pub pieces: Vec<Placement>,
    /// What every player is shown.
    pub opening: Opening,
    /// The sides that take part, with what each is shown. Empty if all do.
    pub sides: IndexMap<String, Opening>,
}

impl Scenario {
    /// Whether players cannot take this side.
    pub fn leaves_out(&self, side: &str) -> bool {
        !self.sides.is_empty() && !self.sides.contains_key(side)
    }
}

/// What a player is shown as a game opens.
#[derive(Debug, Default)]
pub struct Opening {
    pub briefing: Option<Text>,
    /// The point of the main map that is in the middle of the window.
    pub centre: Option<Point>,
}

/// One piece at the start of a game.
#[derive(Clone, Debug)]
pub struct Placement {
    pub kind: String,
    pub piece: String,
    pub place: Place,
    pub initial_state: InitialPieceState,
    /// The values of all its fields. An empty field is absent.
    pub values: ById<Value>,
}

/// How a piece starts, apart from its place and its fields.
#[derive(Clone, Debug, Default)]
pub struct InitialPieceState {
    /// The side that alone sees it.
    pub hidden_by: Option<String>,
    /// How many facings it is turned to the right.
    pub turned: u32,
    /// Where it enters play, if it is waiting to.
    pub enters_at: Option<Place>,
}

//! The two versions of a module, and the look-up of a saved piece in one.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::LazyLock;

use liege_rules::{GameData, Table, Text, is_internal};
use liege_vassal::Piece;
use liege_vassal::module::{Catalogue, Module, PieceDefinition, StartingGroup};
use liege_vassal::save::{BoardSetup, SavedGame, Scope};
use liege_vassal::traits::{TraitKind, marker};

use super::UpgradeError;
use crate::error::Error;
use crate::game_file::GameFile;
use crate::loaded_module::LoadedModule;

/// The boards of each map, by the map's name.
pub type Boards = BTreeMap<String, Vec<BoardSetup>>;
/// The values of global properties.
pub type Globals = BTreeMap<(Scope, String), String>;

/// The module that a game is upgraded to and, if it was given, the one that it was played with.
pub struct Versions<'a> {
    pub new: Version<'a>,
    pub old: Option<Version<'a>>,
}

/// One version of a module.
pub struct Version<'a> {
    loaded: &'a LoadedModule,
    pub module: &'a Module,
    pub data: &'a GameData,
    /// The global properties that it declares, with their initial values.
    pub globals: Globals,
    /// The first slot of each row.
    by_id: HashMap<String, &'a PieceDefinition>,
}

impl<'a> Version<'a> {
    /// Fails unless `game` is a game of some version of `loaded`.
    pub fn of(loaded: &'a LoadedModule, game: &GameFile) -> Result<Self, UpgradeError> {
        static NO_DATA: LazyLock<GameData> = LazyLock::new(GameData::default);
        if !loaded.is_renamed_from(game) {
            loaded.check_same_module(game)?;
        }
        if !loaded.missing_extensions.is_empty() {
            return Err(UpgradeError::MissingExtensions {
                module: loaded.path.clone(),
                names: loaded.missing_extensions.join(", "),
            });
        }
        let globals = loaded.module.initial_properties().into_iter();
        let slots = loaded.catalogue().definitions().iter().rev();
        Ok(Self {
            loaded,
            module: &loaded.module,
            data: loaded.rule_data()?.map_or(&NO_DATA, |it| &it.data),
            globals: globals
                .map(|(scope, name, value)| ((scope, name), value))
                .collect(),
            by_id: slots
                .filter_map(|it| Some((row_id(&it.piece)?, it)))
                .collect(),
        })
    }

    /// As [`of`](Self::of), and also fails unless this is the version that saved `game`.
    pub fn played(loaded: &'a LoadedModule, game: &GameFile) -> Result<Self, UpgradeError> {
        let version = Self::of(loaded, game)?;
        match game.module_id() {
            Some(id) if !loaded.has_version(&id.version) => Err(UpgradeError::OtherVersion {
                game: game.path.clone(),
                played: id.version,
                module: loaded.path.clone(),
                given: loaded.module.version().to_owned(),
            }),
            _ => Ok(version),
        }
    }

    /// Whether all its pieces are written in Vassal's own terms, as in a module that Liege did not build.
    pub fn is_foreign(&self) -> bool {
        self.data.tables.is_empty() || self.by_id.is_empty()
    }

    pub fn catalogue(&self) -> &'a Catalogue {
        self.loaded.catalogue()
    }

    /// Fails if the game has pieces and this module has none of them, as when two games share a name.
    pub fn check_knows(&self, saved: &SavedGame, path: &Path) -> Result<(), Error> {
        let mut pieces = saved.pieces().filter(|it| !is_workings(it)).peekable();
        if pieces.peek().is_none()
            || pieces
                .any(|it| self.slot_for(it).is_some() || self.catalogue().source_of(it).is_some())
        {
            return Ok(());
        }
        Err(Error::UnlikeModule {
            game: path.to_owned(),
            module: self.loaded.path.clone(),
        })
    }

    /// The slot that defines a saved piece now. A row's id outranks a slot's number, which differs
    /// for each copy of a card and for a piece that a script placed.
    pub fn slot_for(&self, piece: &Piece) -> Option<&'a PieceDefinition> {
        let id = row_id(piece);
        let numbered = self.loaded.catalogue().with_gpid(&piece.gpid()).next();
        let named = id.as_ref().and_then(|id| self.by_id.get(id).copied());
        let both = numbered.filter(|slot| row_id(&slot.piece) == id);
        both.or(named).or(numbered)
    }

    /// The at-start stacks and decks of a game with these boards.
    pub fn at_start(&self, boards: &Boards) -> Result<Vec<StartingGroup>, UpgradeError> {
        let groups = self.module.at_start(boards);
        groups.map_err(|why| UpgradeError::BadSlot(self.loaded.path.clone(), why))
    }

    /// The table of a piece's kind. A piece that is written in Vassal's own terms has none.
    pub fn kind_of(&self, piece: &Piece) -> Option<&'a Table> {
        self.data.tables.get(&fixed_value(piece, "kind")?)
    }

    /// The name of a piece's row, if this version has it.
    pub fn row_name(&self, piece: &Piece) -> Option<&'a Text> {
        Some(&self.kind_of(piece)?.rows.get(&row_id(piece)?)?.name)
    }

    /// Whether every game has exactly one of this piece.
    pub fn is_unique(&self, piece: &Piece) -> bool {
        self.kind_of(piece).is_some_and(|kind| kind.is_unique)
    }

    /// A name as saves hold it.
    pub fn stored<'t>(&self, name: &'t Text) -> &'t str {
        name.get(self.data.language)
    }
}

impl Versions<'_> {
    /// A piece's name in each language: its row's, or else its own.
    pub fn name_of(&self, piece: &Piece) -> Text {
        let name = self.new.row_name(piece);
        let name = name.or_else(|| self.old.as_ref()?.row_name(piece));
        name.map_or_else(|| crate::position::title(&piece.basic_name()), Text::clone)
    }
}

/// The value that one of a piece's Markers gives to a property.
pub fn fixed_value(piece: &Piece, name: &str) -> Option<String> {
    piece.traits_of(TraitKind::Marker).find_map(|each| {
        let index = each.list(marker::NAMES).iter().position(|it| it == name)?;
        Some(
            each.list(marker::VALUES)
                .into_iter()
                .nth(index)
                .unwrap_or_default(),
        )
    })
}

/// The id of the row that a piece comes from.
pub fn row_id(piece: &Piece) -> Option<String> {
    fixed_value(piece, "kind").and(fixed_value(piece, "id"))
}

/// What the copies of a piece have in common: their row's id, or else their slot's number.
pub fn copy_key(piece: &Piece) -> String {
    row_id(piece).unwrap_or_else(|| format!("#{}", piece.gpid()))
}

/// Whether a piece is part of the module's own workings, and holds nothing of the game.
pub fn is_workings(piece: &Piece) -> bool {
    is_internal(&piece.basic_name())
}

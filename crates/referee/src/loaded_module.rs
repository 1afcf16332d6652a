//! The module that a game is read with, and the checks that it is the right one.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use liege_rules::rule_data::{RuleData, RuleDataError};
use liege_rules::{GameData, ModuleId, Ruleset, Text, say};
use liege_vassal::module::{Catalogue, Module};
use liege_vassal::save::Recording;

use crate::error::{Error, Result};
use crate::game_file::{Content, GameFile};
use crate::rule_data;

/// One version of a module, with a game's extensions.
pub struct LoadedModule {
    /// The path of the module's file or source folder.
    pub path: PathBuf,
    /// The module, with the extensions that were found.
    pub module: Module,
    /// The extensions that the game was played with and that were not found.
    pub(crate) missing_extensions: Vec<String>,
    rule_data: OnceLock<Result<Option<RuleData>, Arc<RuleDataError>>>,
    catalogue: OnceLock<Catalogue>,
}

/// The name and version in a module's build file.
pub fn module_id_of(module: &Module) -> ModuleId {
    ModuleId {
        name: module.name().into(),
        version: module.version().into(),
    }
}

impl LoadedModule {
    /// Wraps `module`, which already includes the game's extensions, except those named in
    /// `missing_extensions`.
    pub fn new(path: PathBuf, module: Module, missing_extensions: Vec<String>) -> Self {
        Self {
            path,
            module,
            missing_extensions,
            rule_data: OnceLock::new(),
            catalogue: OnceLock::new(),
        }
    }

    /// A copy whose games are judged by `data`, which was read from a file of rules, and not by its own.
    #[must_use]
    pub fn with_rules(&self, data: GameData) -> Self {
        let build_file = self
            .module
            .archive()
            .read(self.module.build_entry())
            .unwrap_or_default();
        let rules = RuleData::new(data, Some(Ruleset::HOUSE), &build_file);
        let copy = Self::new(
            self.path.clone(),
            self.module.clone(),
            self.missing_extensions.clone(),
        );
        Self {
            rule_data: OnceLock::from(Ok(Some(rules))),
            ..copy
        }
    }

    /// Whether its pieces have triggers or Java code that Liege did not write.
    pub(crate) fn has_own_logic(&self) -> bool {
        self.game_data().is_none_or(|it| !it.existing.is_empty())
    }

    pub(crate) fn id(&self) -> ModuleId {
        module_id_of(&self.module)
    }

    /// The module's rule data; `None` if Liege did not build it.
    pub(crate) fn rule_data(&self) -> Result<Option<&RuleData>> {
        match self
            .rule_data
            .get_or_init(|| rule_data::read(self.module.archive()).map_err(Arc::new))
        {
            Ok(data) => Ok(data.as_ref()),
            Err(error) => Err(Error::RuleData(self.path.clone(), Arc::clone(error))),
        }
    }

    /// The game's tables and maps, for callers that can work without them. `None` if the rule data
    /// is missing or unreadable.
    pub fn game_data(&self) -> Option<&GameData> {
        Some(&self.rule_data().ok()??.data)
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        self.catalogue.get_or_init(|| self.module.catalogue())
    }

    /// Whether the module has this name, in its build file or in the metadata that saves copy.
    fn has_name(&self, name: &str) -> bool {
        self.module.name() == name
            || self
                .module
                .metadata()
                .is_some_and(|metadata| metadata.name == name)
    }

    /// Whether the module has this version, in its build file or in the metadata that saves copy.
    pub fn has_version(&self, version: &str) -> bool {
        self.module.version() == version
            || self
                .module
                .metadata()
                .is_some_and(|metadata| metadata.version == version)
    }

    /// Whether the module defines most of the piece names in a game. If the game has no pieces,
    /// whether the module has all its maps.
    fn resembles(&self, game: &GameFile) -> bool {
        let names: BTreeSet<_> = match &game.content {
            Content::Recorded(recording) => {
                recording.pieces().map(|piece| piece.basic_name()).collect()
            }
            Content::Exported(position) => position
                .unmasked_pieces()
                .map(|piece| piece.name.as_str().into())
                .collect(),
        };
        let known = names
            .iter()
            .filter(|name| self.catalogue().named(name).next().is_some());
        let mut maps = game.recording().into_iter().flat_map(Recording::boards);
        match names.len() {
            0 => maps.all(|(map, _)| self.module.map(map).is_some()),
            all => known.count() * 2 > all,
        }
    }

    /// Whether the game was played with some version of this module, even under another name.
    pub fn can_read(&self, game: &GameFile) -> bool {
        self.check_same_module(game).is_ok() || self.is_renamed_from(game)
    }

    /// Fails if the game is another module's.
    pub fn check_same_module(&self, game: &GameFile) -> Result<()> {
        match (game.module_id(), game.recording()) {
            (Some(ModuleId { name: named, .. }), _) if !self.has_name(&named) => {
                Err(Error::OtherModule {
                    game: game.path.clone(),
                    named,
                    module: self.path.clone(),
                    name: self.module.name().to_owned(),
                })
            }
            (None, Some(_)) if !self.resembles(game) => Err(Error::UnlikeModule {
                game: game.path.clone(),
                module: self.path.clone(),
            }),
            _ => Ok(()),
        }
    }

    /// Whether the game names another module, of which this seems to be a version: the names start
    /// alike, and so do most of the pieces.
    pub(crate) fn is_renamed_from(&self, game: &GameFile) -> bool {
        game.module_id().is_some_and(|ModuleId { name, .. }| {
            let [old, new] = [&name, self.module.name()]
                .map(|it| it.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""));
            let shared = old
                .chars()
                .zip(new.chars())
                .take_while(|(a, b)| a == b)
                .count();
            !self.has_name(&name)
                && shared * 2 >= old.chars().count().min(new.chars().count())
                && self.resembles(game)
        })
    }

    /// As [`check_same_module`](Self::check_same_module), but accepts a module that was only
    /// renamed, since authors often put the version in the name. Returns notes to show the user.
    pub(crate) fn check_compatible(&self, game: &GameFile) -> Result<Vec<Text>> {
        let mut notes = Vec::new();
        if let Some(ModuleId { name, version }) = game.module_id() {
            let is_renamed = self.is_renamed_from(game);
            if !is_renamed {
                self.check_same_module(game)?;
            }
            if is_renamed || !self.has_version(&version) {
                let (used, used_version) = (self.module.name(), self.module.version());
                notes.push(say!(
                    "note: the game was played with {name} {version}, and is read with {used} {used_version}.",
                    "nota: la partida se jugó con {name} {version}, y se lee con {used} {used_version}.",
                ));
            }
        } else {
            self.check_same_module(game)?;
        }
        let maps = game.recording().into_iter().flat_map(Recording::boards);
        let unknown = maps.filter(|(map, _)| self.module.map(map).is_none());
        let unknown: BTreeSet<_> = unknown.map(|(map, _)| format!("`{map}`")).collect();
        if !unknown.is_empty() {
            let maps = Vec::from_iter(unknown).join(", ");
            notes.push(say!(
                "note: the module lacks these windows, which may be private, so only --reveal shows their pieces: {maps}.",
                "nota: al módulo le faltan estas ventanas, que pueden ser privadas, así que solo --reveal muestra sus fichas: {maps}.",
            ));
        }
        notes.extend(
            self.missing_extensions_message()
                .map(|absent| say!("note: {absent}", "nota: {absent}", absent = absent)),
        );
        Ok(notes)
    }

    /// A message that lists the game's extensions that were not found, if there are any.
    pub(crate) fn missing_extensions_message(&self) -> Option<Text> {
        let names = self.missing_extensions.join(", ");
        (!names.is_empty()).then(|| {
            say!(
                "The game was played with extensions that were not found: {names}.",
                "La partida se jugó con extensiones que no se encontraron: {names}.",
            )
        })
    }
}

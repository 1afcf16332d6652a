//! The module that a game is read with, and whether it is that game's.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use liege_rules::{GameData, ModuleId, Text, say};
use liege_vassal::module::{Catalogue, Grid, Map, Module};
use liege_vassal::save::{BoardSetup, Recording};

use super::{GameFile, read};
use crate::rule_data::RuleData;

/// One version of a module, with a game's extensions.
pub struct Edition {
    pub path: PathBuf,
    pub module: Module,
    /// The extensions that the game was played with and that were not found.
    pub(super) absent_extensions: Vec<String>,
    rule_data: OnceCell<Result<Option<RuleData>>>,
    catalogue: OnceCell<Catalogue>,
}

/// Reads a `.vmod` or `.vmdx`, or builds a module folder.
pub fn open_module(path: &Path) -> Result<Module> {
    let bytes = if path.is_dir() {
        crate::project::build_in_memory(path)?
    } else {
        read(path)?
    };
    Module::open(bytes).with_context(|| format!("cannot read `{}`", path.display()))
}

impl Edition {
    pub(super) fn new(path: PathBuf, module: Module, absent_extensions: Vec<String>) -> Self {
        Self {
            path,
            module,
            absent_extensions,
            rule_data: OnceCell::new(),
            catalogue: OnceCell::new(),
        }
    }

    /// The module's rule data; `None` if Liege did not build it.
    pub(super) fn rule_data(&self) -> Result<Option<&RuleData>> {
        match self
            .rule_data
            .get_or_init(|| RuleData::read(self.module.archive()))
        {
            Ok(data) => Ok(data.as_ref()),
            Err(error) => Err(anyhow!("cannot use `{}`: {error:#}", self.path.display())),
        }
    }

    /// The game's own words and figures, for what can do without them.
    pub fn game_data(&self) -> Option<&GameData> {
        Some(&self.rule_data().ok()??.data)
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        self.catalogue.get_or_init(|| self.module.catalogue())
    }

    /// Whether the module has this name, in its build file or in the metadata that saves copy.
    fn is_called(&self, name: &str) -> bool {
        self.module.name() == name
            || self
                .module
                .metadata()
                .is_some_and(|metadata| metadata.name == name)
    }

    pub(super) fn is_version(&self, version: &str) -> bool {
        self.module.version() == version
            || self
                .module
                .metadata()
                .is_some_and(|metadata| metadata.version == version)
    }

    /// Whether most of a game's kinds of piece are this module's, or with no pieces, its maps are.
    fn resembles(&self, game: &Recording) -> bool {
        let names: BTreeSet<_> = game.pieces().map(|piece| piece.basic_name()).collect();
        let known = names
            .iter()
            .filter(|name| self.catalogue().named(name).next().is_some());
        let has_boards = |(map, setup): (&str, &[BoardSetup])| {
            let map = self.module.map(map);
            map.is_some_and(|map| setup.iter().all(|board| map.board(&board.name).is_some()))
        };
        match names.len() {
            0 => game.boards().all(has_boards),
            all => known.count() * 2 > all,
        }
    }

    /// Fails if the game is another module's.
    pub fn claim(&self, game: &GameFile) -> Result<()> {
        let (path, name, saved) = (self.path.display(), self.module.name(), game.path.display());
        match (game.module_id(), game.recording()) {
            (Some(ModuleId { name: other, .. }), _) if !self.is_called(&other) => {
                bail!("`{saved}` is a game of another module, `{other}`; `{path}` is `{name}`")
            }
            (None, Some(recording)) if !self.resembles(recording) => {
                bail!(
                    "`{saved}` is a game of another module: most of what is in it is not in `{path}`"
                )
            }
            _ => Ok(()),
        }
    }

    /// As [`claim`](Self::claim), but a module that was only renamed will do, since authors often
    /// put the version in the name. Gives what the reader should be warned of.
    pub(super) fn admit(&self, game: &GameFile) -> Result<Vec<Text>> {
        let mut caveats = Vec::new();
        if let Some(ModuleId { name, version }) = game.module_id() {
            let is_renamed = !self.is_called(&name)
                && (self.module.name().starts_with(&name) || name.starts_with(self.module.name()))
                && game
                    .recording()
                    .is_some_and(|recording| self.resembles(recording));
            if !is_renamed {
                self.claim(game)?;
            }
            if is_renamed || !self.is_version(&version) {
                let (used, its_version) = (self.module.name(), self.module.version());
                caveats.push(say!(
                    "note: the game was played with {name} {version}, and is read with {used} {its_version}.",
                    "nota: la partida se jugó con {name} {version}, y se lee con {used} {its_version}.",
                ));
            }
        } else {
            self.claim(game)?;
        }
        caveats.extend(self.absent_extensions.iter().map(|name| {
            say!(
                "note: the game's extension `{name}` was not found, so its maps and boards are unknown.",
                "nota: no se encontró la extensión `{name}` de la partida, así que se desconocen sus mapas y tableros.",
            )
        }));
        Ok(caveats)
    }

    /// The map's name for a place that a person gave by id, in another language or in other case.
    pub(super) fn place_called(&self, map: &Map, typed: &str) -> Option<String> {
        let places = named_places(map)?;
        let typed = typed.trim();
        let in_source = self.game_data().and_then(|data| {
            let source = data
                .maps
                .values()
                .find(|source| source.name.matches(&map.name))?;
            let areas = source
                .areas
                .iter()
                .filter_map(|table| data.tables.get(table));
            let areas = areas
                .flat_map(|table| &table.rows)
                .map(|(id, row)| (id, &row.name));
            areas
                .chain(&source.boxes)
                .find(|(id, name)| *id == typed || name.matches(typed))
        });
        let is_meant = |place: &&&str| {
            place.to_lowercase() == typed.to_lowercase()
                || in_source.is_some_and(|(_, name)| name.matches(place))
        };
        let exact = places.iter().find(|place| **place == typed);
        exact
            .or_else(|| places.iter().find(is_meant))
            .map(|&place| place.to_owned())
    }
}

/// Every name that a point of the map can have, if its places are all zones with plain names.
pub(super) fn named_places(map: &Map) -> Option<Vec<&str>> {
    let mut places = vec!["offboard"];
    places.extend(map.decks.iter().map(|deck| deck.name.as_str()));
    for board in &map.boards {
        let Some(Grid::Zoned {
            zones,
            background: None,
        }) = &board.grid
        else {
            return None;
        };
        for zone in zones {
            places.push((zone.location_format == "$name$").then_some(&zone.name)?);
        }
    }
    Some(places)
}

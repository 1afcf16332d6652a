//! Reads the saved games inside a module, and keeps only the data that the rules need.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use liege_vassal::Piece;
use liege_vassal::game::View;
use liege_vassal::module::{Catalogue, Module};
use liege_vassal::save::Recording;
use liege_vassal::traits::{Trait, TraitKind};
use rayon::prelude::*;

use crate::archive_files::ArchiveFiles;
use crate::component::Component;

/// A pre-defined setup or a tutorial.
pub(crate) struct Scenario {
    /// The path of its component in the editor's tree.
    pub place: String,
    pub file: String,
    pub is_tutorial: bool,
    /// Whether it comes from the checked file.
    pub is_own: bool,
    /// The saved game, or the error from reading it. `None` if the file is missing.
    pub game: Option<Result<SavedGame, liege_vassal::Error>>,
}

/// The pieces and traits at the start of a scenario.
pub(crate) struct SavedGame {
    /// Each piece's gpid, and its name unless it is hidden from an observer.
    pub pieces: Vec<(String, Option<String>)>,
    /// Each distinct trait, and whether an observer can see a piece that has it.
    pub traits: Vec<(Trait, bool)>,
    /// Whether it was saved with extensions loaded, which may hold what the module lacks.
    pub has_extensions: bool,
    /// The maps that hold pieces and that the module lacks.
    pub unknown_maps: Vec<String>,
    /// The map and the name of each board that it lays.
    pub boards: Vec<(String, String)>,
    /// The sides that players have taken in it.
    pub taken_sides: Vec<String>,
    /// How many of its pieces the module now defines differently.
    pub outdated: usize,
}

impl Scenario {
    pub fn read_all(components: &[Component], files: &ArchiveFiles, module: &Module) -> Vec<Self> {
        let catalogue = OnceLock::new();
        let read = |component: &Component| {
            let file = match component.class() {
                "PredefinedSetup"
                    if !component.flag_or("isMenu", false)
                        && component.flag_or("useFile", true) =>
                {
                    component.get("file")?
                }
                "Tutorial" => component.get("logfile")?,
                _ => return None,
            };
            let game = files.find(file).map(|entry| {
                Ok(SavedGame::of(
                    &Recording::open(files.read(entry)?)?,
                    module,
                    catalogue.get_or_init(|| module.catalogue()),
                ))
            });
            Some(Self {
                place: component.to_string(),
                file: file.into(),
                is_tutorial: component.class() == "Tutorial",
                is_own: component.is_own,
                game,
            })
        };
        components.par_iter().filter_map(read).collect()
    }

    /// The saved game, if it exists and could be read.
    pub fn game(&self) -> Option<&SavedGame> {
        self.game.as_ref()?.as_ref().ok()
    }
}

impl SavedGame {
    fn of(recording: &Recording, module: &Module, catalogue: &Catalogue) -> Self {
        let game = recording.start(Some(module));
        let seen = game
            .snapshot(&View::Observer)
            .pieces
            .into_iter()
            .filter(|piece| !piece.concealed);
        let mut names: HashMap<_, _> = seen.map(|piece| (piece.id, piece.name)).collect();
        let all = game.snapshot(&View::Everything).pieces.into_iter();
        let all = all.filter_map(|piece| Some((game.piece(&piece.id)?, names.remove(&piece.id))));
        let mut all: Vec<(&Piece, _)> = all.collect();
        all.sort_by_key(|(_, name)| name.is_none());

        let (mut known, mut traits) = (HashSet::new(), Vec::new());
        for (piece, name) in &all {
            for item in piece.traits() {
                let state = match item.kind() {
                    TraitKind::Label | TraitKind::Marker | TraitKind::DynamicProperty => {
                        item.kind().all_fields().last().map(|field| item.get(field))
                    }
                    _ => None,
                };
                if known.insert((item.type_text(), state)) {
                    traits.push((item.clone(), name.is_some()));
                }
            }
        }
        let boards = recording
            .boards()
            .flat_map(|(map, laid)| laid.iter().map(|it| (map.to_owned(), it.name.clone())));
        let seated = game.players().into_iter().filter(|it| !it.is_observer());
        Self {
            unknown_maps: game.unknown_maps().into_iter().map(String::from).collect(),
            boards: boards.collect(),
            taken_sides: seated.map(|it| it.side).collect(),
            outdated: all
                .iter()
                .filter(|(piece, _)| catalogue.has_changed(piece))
                .count(),
            pieces: all
                .into_iter()
                .map(|(piece, name)| (piece.gpid().into(), name))
                .collect(),
            traits,
            has_extensions: recording.extensions().next().is_some(),
        }
    }
}

//! The saved games inside a module, boiled down to what the rules ask of them.

use std::collections::{HashMap, HashSet};

use liege_vassal::Piece;
use liege_vassal::game::View;
use liege_vassal::module::Module;
use liege_vassal::save::Recording;
use liege_vassal::traits::{Trait, TraitKind};
use rayon::prelude::*;

use crate::files::Files;
use crate::subject::Component;

/// A pre-defined setup or a tutorial.
pub(crate) struct Scenario {
    pub place: String,
    pub file: String,
    pub is_own: bool,
    /// `None` if the file is missing.
    pub content: Option<Result<Content, liege_vassal::Error>>,
}

pub(crate) struct Content {
    /// Each piece's gpid, and its name unless it is hidden from an onlooker.
    pub pieces: Vec<(String, Option<String>)>,
    /// One of each different trait, and whether an onlooker can see a piece that has it.
    pub traits: Vec<(Trait, bool)>,
    /// Whether it was saved with extensions loaded, which may hold what the module lacks.
    pub has_extensions: bool,
}

impl Scenario {
    pub fn read_all(components: &[Component], files: &Files, module: &Module) -> Vec<Self> {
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
            let content = files
                .find(file)
                .map(|entry| Ok(Content::of(&Recording::open(files.read(entry)?)?, module)));
            Some(Self {
                place: component.to_string(),
                file: file.into(),
                is_own: component.is_own,
                content,
            })
        };
        components.par_iter().filter_map(read).collect()
    }

    pub fn content(&self) -> Option<&Content> {
        self.content.as_ref()?.as_ref().ok()
    }
}

impl Content {
    fn of(recording: &Recording, module: &Module) -> Self {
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
        Self {
            pieces: all
                .into_iter()
                .map(|(piece, name)| (piece.gpid().into(), name))
                .collect(),
            traits,
            has_extensions: recording.extensions().next().is_some(),
        }
    }
}

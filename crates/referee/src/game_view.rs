//! A game as one viewer may see it: a game's file, read with its module.

use std::path::Path;
use std::sync::Arc;

use liege_rules::{SIDES, Text, say};
use liege_vassal::game::{Game, View};
use liege_vassal::module::Module;
use liege_vassal::save::Recording;

use crate::deeds::{DeedReader, DiceCounter};
use crate::dice::DiceTally;
use crate::error::{Error, Result};
use crate::game_file::{Content, GameFile};
use crate::history::Step;
use crate::loaded_module::LoadedModule;
use crate::places;
use crate::position::Position;
use crate::records::StepRecords;

/// How much hidden information to show.
#[derive(Clone, Debug, Default)]
pub enum ViewOptions {
    /// Only what an onlooker sees.
    #[default]
    Observer,
    /// Also what this side may see. It is named as the user typed it.
    Side(String),
    /// Everything but passwords.
    Reveal,
}

impl ViewOptions {
    fn view(&self, file: &GameFile, loaded: Option<&LoadedModule>) -> Result<View> {
        Ok(match (self, &file.content) {
            (Self::Reveal, _) => View::Everything,
            (Self::Side(side), Content::Recorded(recording)) => match is_all_seeing(side, loaded) {
                true => View::Everything,
                false => View::Side(resolve_side(side, recording, loaded)?),
            },
            _ => View::Observer,
        })
    }
}

/// Whether the user typed the name or the id of the module's referee's or solitaire seat.
fn is_all_seeing(typed: &str, loaded: Option<&LoadedModule>) -> bool {
    let Some(data) = loaded.and_then(LoadedModule::game_data) else {
        return false;
    };
    let is_a_side = (data.tables.get(SIDES)).is_some_and(|sides| sides.rows.contains_key(typed));
    let mut seats = data.seats.iter();
    !is_a_side && seats.any(|(role, name)| role.id() == typed || name.matches(typed))
}

/// Finds Vassal's spelling of the side that the user typed. If there is a module, an unknown side
/// is an error, because it would see nothing hidden and the game could wrongly look clean.
fn resolve_side(
    typed: &str,
    recording: &Recording,
    loaded: Option<&LoadedModule>,
) -> Result<String> {
    let mut sides: Vec<_> = loaded
        .iter()
        .flat_map(|it| it.module.sides())
        .map(String::from)
        .collect();
    for side in recording.sides() {
        if !sides.iter().any(|known| known == side) {
            sides.push(side.to_owned());
        }
    }
    let source_side = loaded.and_then(|loaded| {
        let rows = &loaded.game_data()?.tables.get("sides")?.rows;
        rows.iter()
            .find(|(id, row)| *id == typed || row.name.matches(typed))
    });
    let is_alias =
        |side: &str| source_side.is_some_and(|(id, row)| id == side || row.name.matches(side));
    let exact = sides.iter().find(|side| *side == typed);
    let loose = || {
        sides
            .iter()
            .find(|side| side.to_lowercase() == typed.to_lowercase() || is_alias(side))
    };
    match exact.or_else(loose) {
        Some(side) => Ok(side.clone()),
        None if loaded.is_none() => Ok(typed.to_owned()),
        None if sides.is_empty() => Err(Error::NoSides),
        None => Err(Error::UnknownSide {
            typed: typed.to_owned(),
            sides,
        }),
    }
}

/// A game's file, its module if one was found, and the viewer.
pub struct GameView {
    /// The save, log or JSON export.
    pub file: GameFile,
    /// The module that the file is read with.
    pub loaded_module: Option<Arc<LoadedModule>>,
    pub(crate) view: View,
}

impl GameView {
    /// Creates the view. Fails if `options` names a side that the game does not have.
    pub fn new(
        file: GameFile,
        loaded: Option<Arc<LoadedModule>>,
        options: &ViewOptions,
    ) -> Result<Self> {
        let view = options.view(&file, loaded.as_deref())?;
        Ok(Self {
            file,
            loaded_module: loaded,
            view,
        })
    }

    /// Creates the view for a command that can work without the module, or with another version of
    /// it. Also returns notes that tell the user what is lost that way. `module` is the module, or
    /// the reason why none was found.
    pub fn with_optional_module(
        file: GameFile,
        module: Result<Arc<LoadedModule>, Text>,
        options: &ViewOptions,
    ) -> Result<(Self, Vec<Text>)> {
        let notes = match &module {
            Ok(loaded) => loaded.check_compatible(&file)?,
            Err(_) if file.recording().is_none() => Vec::new(),
            Err(missing) => vec![say!(
                "note: {missing}. Without it there are no location names, and any window of several may be private, so their pieces are left out unless you give --reveal.",
                "nota: {missing}. Sin él no hay nombres de lugar, y si hay varias ventanas cualquiera puede ser privada, así que sus fichas se omiten salvo con --reveal.",
                missing = missing,
            )],
        };
        Ok((Self::new(file, module.ok(), options)?, notes))
    }

    /// The path of the game's file.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    fn module(&self) -> Option<&Module> {
        self.loaded_module.as_ref().map(|loaded| &loaded.module)
    }

    /// The id that the module's scripts give to the viewer's side.
    fn own_side(&self) -> Option<&str> {
        let View::Side(name) = &self.view else {
            return None;
        };
        let sides = self
            .loaded_module
            .as_ref()?
            .game_data()?
            .tables
            .get(SIDES)?;
        let (id, _) = sides.rows.iter().find(|(_, row)| row.name.matches(name))?;
        Some(id)
    }

    /// The game after `step` steps, or after its last.
    pub fn position(&self, step: Option<usize>) -> Result<Position> {
        Ok(self.replay(step)?.0)
    }

    /// As [`position`](Self::position), but also returns the replayed game, unless the file is
    /// JSON.
    pub(crate) fn replay(&self, step: Option<usize>) -> Result<(Position, Option<Game<'_>>)> {
        let steps = self.file.recording().map_or(0, Recording::steps);
        let step = step.unwrap_or(steps);
        if step > steps {
            let log = self.path().to_owned();
            return Err(match steps {
                0 => Error::NoSteps(log),
                last => Error::PastLastStep { log, last, step },
            });
        }
        let loaded = self.loaded_module.as_deref();
        Ok(match &self.file.content {
            Content::Exported(position) => (places::normalize_places(position, loaded), None),
            Content::Recorded(recording) => {
                let mut game = recording.start(self.module());
                while game.steps_taken() < step && game.step().is_some() {}
                (self.position_of(recording, &game), Some(game))
            }
        })
    }

    /// The viewer's position in `game`, which was replayed from `recording`.
    pub(crate) fn position_of(&self, recording: &Recording, game: &Game<'_>) -> Position {
        let module = self.file.module_id();
        let module = module.or_else(|| self.loaded_module.as_deref().map(LoadedModule::id));
        Position::new(module.unwrap_or_default(), recording, game, &self.view)
    }

    /// Each player's dice in the first `steps` steps, or in every step.
    pub fn dice(&self, steps: Option<usize>) -> DiceTally {
        let mut counter = DiceCounter::default();
        if let Some(recording) = self.file.recording() {
            let mut history = recording.start(self.module()).history(self.view.clone());
            let mut reader = DeedReader::new(self.loaded_module.as_deref());
            while let Some(step) = history.next()
                && steps.is_none_or(|last| step.number <= last)
            {
                reader.read(&step, &StepRecords::of(&step, &history), &history);
            }
            counter.count(&reader.finish(|_| false));
        }
        counter.tally()
    }

    /// The changes made by each of the first `steps` steps, or by every step.
    pub fn history(&self, steps: Option<usize>) -> Vec<Step> {
        let Some(recording) = self.file.recording() else {
            return Vec::new();
        };
        let mut history = recording.start(self.module()).history(self.view.clone());
        std::iter::from_fn(|| Step::next(&mut history, self.own_side()))
            .take(steps.unwrap_or(usize::MAX))
            .collect()
    }
}

//! Puts a game's files in order, finds the module of each, and judges them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use liege_findings::Style;
use liege_referee::report::game_viewer;
use liege_referee::upgrade::{Upgraded, upgrade};
use liege_referee::{
    Books, GameFile, LoadedModule, ValidateOptions, Verdict, ViewOptions, validate,
};
use liege_rules::{SIDES, Text};
use liege_vassal::{Archive, Metadata};

use crate::files::{Dropped, File};
use crate::messages;
use crate::module::waivers;
use crate::outcome::Shown;

/// The finding that a module has changed its pieces, even if not its version.
const CHANGED_PIECE: &str = "game/changed-piece";

/// A game that can be carried over to another version of its module.
pub struct Upgrade {
    game: File,
    new: Arc<LoadedModule>,
    old: Option<Arc<LoadedModule>>,
    view: ViewOptions,
}

impl Upgrade {
    pub fn version(&self) -> &str {
        self.new.module.version()
    }

    pub fn run(&self) -> Result<Upgraded, Text> {
        upgrade(parse(&self.game)?, &self.new, self.old.as_ref(), &self.view)
            .map_err(|it| messages::failed(&it))
    }
}

fn parse(game: &File) -> Result<GameFile, Text> {
    GameFile::from_bytes(Path::new(&game.path), game.bytes.clone()).map_err(|it| messages::of(&it))
}

/// Sorts the files by when Vassal wrote them if they all say so, and otherwise by name.
fn put_in_order(games: &mut [File]) {
    let saved = |game: &File| {
        let entry = Archive::open(game.bytes.clone())
            .ok()?
            .read("savedata")
            .ok()?;
        Metadata::parse(&entry).ok()?.saved
    };
    games.sort_by(|a, b| alphanumeric_sort::compare_str(&a.path, &b.path));
    if games.iter().all(|it| saved(it).is_some()) {
        games.sort_by_cached_key(saved);
    }
}

/// Every module, with the extensions that `game` was played with.
fn load_modules(dropped: &mut Dropped, game: &GameFile) -> Result<Vec<Arc<LoadedModule>>, Text> {
    let wanted = game.recording().into_iter().flat_map(|it| it.extensions());
    let (mut extensions, mut missing) = (Vec::new(), Vec::new());
    for name in BTreeSet::from_iter(wanted.map(|(name, _)| name)) {
        let is_it = |file: &File| {
            Path::new(&file.path)
                .file_stem()
                .is_some_and(|it| it == name)
        };
        match dropped.extensions.iter().position(is_it) {
            Some(at) => extensions.push(dropped.extensions.swap_remove(at).into_module()?),
            None => missing.push(name.to_owned()),
        }
    }
    let load = |file: File| {
        let path = PathBuf::from(&file.path);
        let module = extensions
            .iter()
            .fold(file.into_module()?, |all, it| all.with_extension(it));
        Ok(Arc::new(LoadedModule::new(path, module, missing.clone())))
    };
    dropped.modules.drain(..).map(load).collect()
}

/// The module of the game's own version, or else the last one that can read it.
fn module_for<'m>(
    game: &GameFile,
    modules: &'m [Arc<LoadedModule>],
) -> Option<&'m Arc<LoadedModule>> {
    let fitting = modules.iter().filter(|it| it.can_read(game));
    fitting.max_by_key(|it| {
        game.module_id()
            .is_some_and(|id| it.has_version(&id.version))
    })
}

pub fn judge(
    mut dropped: Dropped,
    view: ViewOptions,
    style: Style,
    progress: &dyn Fn(usize, usize),
) -> Result<(Shown, Option<Upgrade>), Text> {
    let mut games = std::mem::take(&mut dropped.games);
    put_in_order(&mut games);
    let paths = Vec::from_iter(games.iter().map(|it| PathBuf::from(&it.path)));
    let last_file = games.pop().ok_or_else(messages::nothing_to_show)?;
    let last = parse(&last_file)?;
    let modules = load_modules(&mut dropped, &last)?;
    let Some(own) = module_for(&last, &modules).cloned() else {
        let other = modules.last().map(|it| it.module.name());
        let request = Some(messages::module_wanted(
            &last_file.path,
            last.module_id(),
            other,
        ));
        return Ok((
            Shown {
                request,
                ..Shown::default()
            },
            None,
        ));
    };
    let is_played = last
        .module_id()
        .is_none_or(|id| own.has_version(&id.version));
    let other = modules
        .iter()
        .rfind(|it| it.can_read(&last) && it.module.version() != own.module.version());
    let (other, is_recorded) = (other.cloned(), last.recording().is_some());

    #[cfg(feature = "builder")]
    let modules = match crate::builder::with_rules(modules, &own, dropped.rules, style)? {
        Ok(modules) => modules,
        Err(faults) => return Ok((faults, None)),
    };
    let files = games.iter().map(parse).chain([Ok(last)]).map(|game| {
        let game = game?;
        let paths = [&*game.path.to_string_lossy(), &last_file.path].map(str::to_owned);
        let module = module_for(&game, &modules).filter(|it| it.module.name() == own.module.name());
        let module =
            module.ok_or_else(|| messages::two_games(paths.each_ref().map(String::as_str)))?;
        Ok((game, Arc::clone(module)))
    });
    let options = ValidateOptions {
        view: view.clone(),
        waivers: waivers(dropped.waivers.as_ref())?,
        books: Books::Kept,
        progress,
    };
    let verdict =
        validate(files.map(|it| it.map_err(Failure)), options).map_err(|Failure(text)| text)?;
    let viewer = game_viewer(&verdict, &paths, style).map_err(|it| messages::of(&it))?;

    let has_changed = verdict.findings.iter().any(|it| it.rule == CHANGED_PIECE);
    let versions = match other {
        Some(new) if is_played => Some((new, Some(own))),
        _ => (!is_played || has_changed).then_some((own, None)),
    };
    let upgrade = versions.filter(|_| is_recorded).map(|(new, old)| Upgrade {
        game: last_file,
        new,
        old,
        view,
    });
    Ok((
        Shown {
            sides: sides(&verdict),
            ..Shown::of(viewer)
        },
        upgrade,
    ))
}

/// A message, in the type of error that [`validate`] needs.
struct Failure(Text);

impl From<liege_referee::Error> for Failure {
    fn from(error: liege_referee::Error) -> Self {
        Self(messages::of(&error))
    }
}

fn sides(verdict: &Verdict) -> Vec<(String, Text)> {
    let loaded = &verdict.loaded_module;
    let rows = loaded.game_data().and_then(|data| data.tables.get(SIDES));
    let named = |side: &str| {
        let own = rows
            .into_iter()
            .flat_map(|it| it.rows.values())
            .map(|row| &row.name);
        let mut names = own.chain(
            loaded
                .game_data()
                .into_iter()
                .flat_map(|it| it.seats.values()),
        );
        (
            side.to_owned(),
            names
                .find(|it| it.matches(side))
                .cloned()
                .unwrap_or_else(|| side.into()),
        )
    };
    loaded.module.sides().into_iter().map(named).collect()
}

//! Judges the files of one game, in order.
//!
//! Each file is compared with its module by `module_checks`. Its `effective_steps` are then linked
//! to the earlier files through `state_history`, and given to the game's rules. `version_audit`
//! drives this, `fair_play` watches the players, `collector` gathers the findings, and `waivers` are applied last.

mod collector;
mod effective_steps;
mod fair_play;
mod findings;
mod first_position;
mod module_checks;
mod state_history;
mod version_audit;
mod waivers;

use std::sync::Arc;

use liege_rules::{Finding, GameData, Period, Ruleset};
use liege_vassal::game::View;

use crate::dice::DiceTally;
use crate::error::{Error, Result};
use crate::game_file::GameFile;
use crate::game_view::{GameView, ViewOptions};
use crate::loaded_module::LoadedModule;
use crate::position::Position;
use crate::rule_data;
use crate::timeline::Timeline;
use collector::Collector;
pub(crate) use findings::NO_RULES;
use version_audit::VersionAudit;
pub use waivers::Waivers;

/// How to judge a game.
pub struct ValidateOptions<'a> {
    /// How much hidden information the rules may see.
    pub view: ViewOptions,
    /// The findings that the players let pass.
    pub waivers: Waivers,
    /// Whether to keep the sides' books.
    pub books: Books,
    /// Called as each step of a log is played, with its number and the log's length.
    pub progress: &'a dyn Fn(usize, usize),
}

/// The result of validating a game.
pub struct Verdict {
    /// Every finding, including the waived ones.
    pub findings: Vec<Finding>,
    /// The position at the end of the game.
    pub position: Position,
    /// The whole game, step by step. Empty with [`Books::Skipped`].
    pub(crate) timeline: Timeline,
    /// The side whose view it is, as Vassal spells it.
    pub(crate) side: Option<String>,
    /// The module of the last file.
    pub loaded_module: Arc<LoadedModule>,
    /// The sides' books, period by period. Empty with [`Books::Skipped`].
    pub periods: Vec<Period>,
    /// Each player's dice. Empty with [`Books::Skipped`].
    pub dice: DiceTally,
}

/// Whether to keep the sides' books (their gains and spending in each period), measure the dice and
/// draw each step, as a report or a digest needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Books {
    /// Fill in [`Verdict::periods`] and [`Verdict::dice`].
    Kept,
    /// Leave them empty.
    Skipped,
}

/// Judges the files of one game, in order, each with its module. They are taken one at a time, so
/// that a long game need not fit in memory.
pub fn validate<E: From<Error>>(
    files: impl Iterator<Item = Result<(GameFile, Arc<LoadedModule>), E>>,
    options: ValidateOptions<'_>,
) -> Result<Verdict, E> {
    let ValidateOptions {
        view,
        waivers,
        books,
        progress,
    } = options;
    let mut collector = Collector::default();
    let (mut name, mut last, mut side, mut periods) = (None, None, None, Vec::new());
    let mut games = files.map(|found| -> Result<_, E> {
        let (file, loaded) = found?;
        Ok((view_game(file, &loaded, &mut name, &view)?, loaded))
    });
    let mut next = games.next().transpose()?;
    // Each version of the module has its own data, and so gets its own audit.
    while let Some((first, loaded)) = next.take() {
        let rules = ruleset_of(&loaded, &mut collector)?;
        let no_data = GameData::default();
        let data = loaded.game_data().unwrap_or(&no_data);
        let mut audit = VersionAudit::new(&loaded, data, rules, books, progress);
        audit.audit_file(&first, &mut collector)?;
        if let View::Side(name) = &first.view {
            side = Some(name.clone());
        }
        drop(first);
        while let Some((game_view, other)) = games.next().transpose()? {
            if other.path != loaded.path {
                next = Some((game_view, other));
                break;
            }
            audit.audit_file(&game_view, &mut collector)?;
        }
        // Each audit starts with an opening period, but only the first audit's is the game's.
        let opening = usize::from(!periods.is_empty());
        periods.extend(audit.finish(&mut collector).into_iter().skip(opening));
        last = Some(Arc::clone(&loaded));
    }
    let dice = match books {
        Books::Kept => collector.fair_play.dice(),
        Books::Skipped => DiceTally::default(),
    };
    let mut findings = collector.findings;
    collector.fair_play.finish(&mut findings);
    findings.append(&mut collector.limitations);
    waivers.apply(&mut findings, last.as_ref().and_then(|it| it.game_data()));
    Ok(Verdict {
        findings,
        position: collector.position,
        timeline: collector.timeline,
        side,
        loaded_module: last.ok_or(Error::NoGame)?,
        periods,
        dice,
    })
}

/// Pairs a file with its module, and checks that the earlier files had the same one. `name` holds
/// the name of their module.
fn view_game(
    file: GameFile,
    loaded: &Arc<LoadedModule>,
    name: &mut Option<String>,
    view: &ViewOptions,
) -> Result<GameView> {
    if !loaded.is_renamed_from(&file) {
        loaded.check_same_module(&file)?;
    }
    let own = loaded.module.name();
    let first = name.get_or_insert_with(|| own.to_owned());
    if first != own {
        return Err(Error::MixedModules {
            game: file.path,
            own: own.to_owned(),
            first: first.clone(),
        });
    }
    GameView::new(file, Some(Arc::clone(loaded)), view)
}

/// Finds the ruleset that the module was built for. Adds a limitation if there is none, if its
/// version differs, or if the module was edited.
fn ruleset_of(
    loaded: &LoadedModule,
    collector: &mut Collector,
) -> Result<Option<&'static Ruleset>> {
    let path = loaded.path.display().to_string();
    let mut add_limitation = |mut finding: Finding| {
        finding.file = Some(path.clone());
        collector.add_limitation(finding);
    };
    let built = loaded.rule_data()?;
    let Some((built, wanted)) = built.and_then(|built| Some((built, built.ruleset.as_ref()?)))
    else {
        add_limitation(findings::no_rules(loaded.module.name()));
        return Ok(None);
    };
    let Some(rules) = liege_games::ruleset(&wanted.name) else {
        return Err(Error::UnknownRuleset {
            module: loaded.path.clone(),
            name: wanted.name.clone(),
        });
    };
    if rules.version() != wanted.version {
        add_limitation(findings::other_rules(rules, wanted.version));
    }
    if !rule_data::is_unedited(built, &loaded.module) {
        add_limitation(findings::edited_module());
    }
    Ok(Some(rules))
}

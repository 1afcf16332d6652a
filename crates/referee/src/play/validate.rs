//! Judges the files of one game, in order.

use std::collections::HashMap;
use std::rc::Rc;

use liege_rules::audit::Auditor;
use liege_rules::{Finding, GameData, Period, Ruleset, Severity, Turn};
use rayon::prelude::*;

use super::steps::{self, Kept};
use super::thread::{Link, Print, Thread};
use super::{Edition, GameFile, Play, Position, ViewOptions, caveats, fit};
use crate::error::{Error, Result};
use crate::rule_data;
use crate::waivers::Waivers;

/// How to judge a game.
pub struct ValidateOptions {
    /// How much of what is hidden the rules may see.
    pub view: ViewOptions,
    /// The findings that the players let pass.
    pub waivers: Waivers,
    /// Whether to keep the sides' books.
    pub books: Books,
}

/// What was found, and where the game stands.
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub position: Position,
    pub edition: Rc<Edition>,
    /// Empty unless the books were kept.
    pub periods: Vec<Period>,
}

/// Whether to keep the sides' books, which only a report shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Books {
    Kept,
    Skipped,
}

/// Judges the files of one game, in order, each with its module. They are taken one at a time, so
/// that a long game need not fit in memory.
pub fn validate<E: From<Error>>(
    files: impl Iterator<Item = Result<(GameFile, Rc<Edition>), E>>,
    options: ValidateOptions,
) -> Result<Verdict, E> {
    let ValidateOptions {
        view,
        waivers,
        books,
    } = options;
    let mut referee = Referee::default();
    let (mut name, mut last, mut periods) = (None, None, Vec::new());
    let mut plays = files.map(|found| -> Result<_, E> {
        let (file, edition) = found?;
        Ok((open(file, &edition, &mut name, &view)?, edition))
    });
    let mut next = plays.next().transpose()?;
    // A version of the module has its own figures, and so its own audit.
    while let Some((first, edition)) = next.take() {
        let rules = referee.rules_of(&edition)?;
        let no_data = GameData::default();
        let data = edition.game_data().unwrap_or(&no_data);
        let mut sitting = Sitting {
            edition: &edition,
            data,
            rules,
            books,
            auditor: None,
            thread: Thread::default(),
            is_logged: false,
        };
        sitting.review(&first, &mut referee)?;
        drop(first);
        while let Some((play, other)) = plays.next().transpose()? {
            if other.path != edition.path {
                next = Some((play, other));
                break;
            }
            sitting.review(&play, &mut referee)?;
        }
        if let Some(auditor) = &mut sitting.auditor {
            referee.keep(auditor.finish());
            // Only the first sitting's opening is the game's.
            let opening = usize::from(!periods.is_empty());
            periods.extend(auditor.close_books().into_iter().skip(opening));
        }
        last = Some(Rc::clone(&edition));
    }
    let mut findings = referee.findings;
    findings.append(&mut referee.caveats);
    waivers.apply(&mut findings);
    Ok(Verdict {
        findings,
        position: referee.position,
        edition: last.ok_or(Error::NoGame)?,
        periods,
    })
}

/// Pairs a file with its module. `name` is that of the module of the files before it.
fn open(
    file: GameFile,
    edition: &Rc<Edition>,
    name: &mut Option<String>,
    view: &ViewOptions,
) -> Result<Play> {
    edition.claim(&file)?;
    let own = edition.module.name();
    let first = name.get_or_insert_with(|| own.to_owned());
    if first != own {
        return Err(Error::MixedModules {
            game: file.path,
            own: own.to_owned(),
            first: first.clone(),
        });
    }
    Play::new(file, Some(Rc::clone(edition)), view)
}

/// The audit of the files that were played with one version of the module.
struct Sitting<'e> {
    edition: &'e Edition,
    data: &'e GameData,
    rules: Option<&'static Ruleset>,
    books: Books,
    auditor: Option<Auditor<'e>>,
    thread: Thread,
    /// Whether a log led to where the game stands.
    is_logged: bool,
}

impl Sitting<'_> {
    fn review(&mut self, play: &Play, referee: &mut Referee) -> Result<()> {
        let (start, game) = play.replay(Some(0))?;
        let log = play.file.recording().filter(|it| it.steps() > 0);
        let has_rules = self.rules.is_some();
        let (kept, end, misfits) = match (log, game) {
            (Some(log), Some(game)) => {
                let mut history = game.history(play.view.clone());
                let kept = steps::kept(&mut history);
                let end = play.seen(log, history.game());
                let misfits = fit::check(play, self.edition, &end, Some(history.game()), has_rules);
                (kept, Some(end), misfits)
            }
            (_, game) => (
                Vec::new(),
                None,
                fit::check(play, self.edition, &start, game.as_ref(), has_rules),
            ),
        };
        let path = play.path().display().to_string();
        let previous = referee.file.replace(path);
        let is_followed = self.follow(&start, kept, log.is_some(), previous.as_deref(), referee);
        if !is_followed {
            referee.file = previous;
            return Ok(());
        }
        if let Some(end) = &end {
            // A label that follows a global property is out of date until a step touches its piece.
            self.thread.correct(Print::of(&end.state()));
        }
        referee.keep_lasting(misfits, end.as_ref().and_then(|end| end.step));
        referee.position = end.unwrap_or(start);
        if let Some(auditor) = &mut self.auditor {
            auditor.judge();
            referee.keep(auditor.take());
            if auditor.state().withheld {
                referee.caveat(caveats::hidden_not_judged());
            }
        }
        Ok(())
    }

    /// Shows the rules the steps that they have not seen. Gives `false` if the file is an old one.
    fn follow(
        &mut self,
        start: &Position,
        kept: Vec<Kept>,
        is_log: bool,
        previous: Option<&str>,
        referee: &mut Referee,
    ) -> bool {
        let start = start.state();
        let mut prints = vec![Print::of(&start)];
        for added in kept.par_iter().map(Kept::print).collect::<Vec<_>>() {
            prints.push(prints[prints.len() - 1].replacing(None, Some(added)));
        }
        let link = self.thread.link(&prints);
        let known = match link {
            Link::Joins(steps) | Link::Forks(steps) => steps,
            Link::Leaps => 0,
            // A save may well look like an earlier one, if the game keeps no count of its own.
            Link::Earlier if kept.is_empty() => 0,
            Link::Earlier => {
                referee.keep(previous.map(caveats::out_of_order));
                return false;
            }
        };
        self.thread.extend(&prints[known..]);
        let follows_log = self.is_logged;
        self.is_logged = is_log || follows_log && matches!(link, Link::Joins(_));

        // The instance ids may be new even where the state is not.
        let mut steps = kept.into_iter();
        let mut repeat = Auditor::new(self.data, None, start);
        (steps.by_ref().take(known)).for_each(|step| repeat.step(step.into_update()));
        let start = repeat.into_state();

        let auditor = match (&mut self.auditor, previous) {
            (Some(auditor), Some(path)) => {
                let leap = auditor.skip_to(start);
                let mut finding = leap.and_then(|leap| match link {
                    Link::Joins(_) => None,
                    Link::Forks(_) => Some(caveats::forked_log(path)),
                    _ if leap.is_backwards() => Some(caveats::out_of_order(path)),
                    _ if is_log && follows_log => Some(caveats::broken_log(path, &leap)),
                    _ => self.rules.map(|_| caveats::gap(path, &leap)),
                });
                // Another's module may change pieces as it loads, by Java code of its own.
                if let (Some(finding), None) = (&mut finding, self.edition.game_data()) {
                    finding.severity = finding.severity.min(Severity::Warning);
                }
                if let Some(finding) = &mut finding {
                    finding.turn = Turn::of(self.data, auditor.state());
                }
                referee.keep(finding);
                auditor
            }
            (auditor, previous) => {
                let version = self.edition.module.version();
                referee.keep(previous.map(|it| caveats::new_module(it, version)));
                let auditor = auditor.insert(Auditor::new(self.data, self.rules, start));
                if self.books == Books::Kept {
                    auditor.open_books();
                }
                auditor
            }
        };
        for step in steps {
            referee.keep(step.miscount().map(|(counted, held)| {
                let mut finding = caveats::missing_records(counted, held);
                finding.step = Some(step.number());
                finding
            }));
            auditor.step(step.into_update());
            referee.keep(auditor.take());
        }
        true
    }
}

/// Gathers findings.
#[derive(Default)]
struct Referee {
    findings: Vec<Finding>,
    /// The latest file.
    file: Option<String>,
    /// Where it ends.
    position: Position,
    /// How the file before it did not fit its module, and with how many pieces.
    standing: HashMap<Finding, usize>,
    /// What limits the verdict. Each is said once, after the findings.
    caveats: Vec<Finding>,
}

impl Referee {
    fn keep(&mut self, found: impl IntoIterator<Item = Finding>) {
        for mut finding in found {
            finding.file = self.file.clone();
            self.findings.push(finding);
        }
    }

    /// Takes all the misfits of one moment, and keeps those that are new.
    fn keep_lasting(&mut self, found: Vec<Finding>, step: Option<usize>) {
        let standing = std::mem::take(&mut self.standing);
        for mut finding in found {
            // The ids of the pieces change, and so does their order.
            let mut fault = finding.clone();
            let count = std::mem::take(&mut fault.pieces).len();
            if standing.get(&fault).is_none_or(|&known| known < count) {
                finding.step = step;
                self.keep([finding]);
            }
            self.standing.insert(fault, count);
        }
    }

    fn caveat(&mut self, caveat: Finding) {
        if !self.caveats.contains(&caveat) {
            self.caveats.push(caveat);
        }
    }

    /// The rules that the module was built for.
    fn rules_of(&mut self, edition: &Edition) -> Result<Option<&'static Ruleset>> {
        let path = edition.path.display().to_string();
        let mut caveat = |mut finding: Finding| {
            finding.file = Some(path.clone());
            self.caveat(finding);
        };
        let built = edition.rule_data()?;
        let Some((built, wanted)) = built.and_then(|built| Some((built, built.ruleset.as_ref()?)))
        else {
            caveat(caveats::no_rules(edition.module.name()));
            return Ok(None);
        };
        let Some(rules) = Ruleset::named(&wanted.name) else {
            return Err(Error::UnknownRuleset {
                module: edition.path.clone(),
                name: wanted.name.clone(),
            });
        };
        if rules.version() != wanted.version {
            caveat(caveats::other_rules(rules, wanted.version));
        }
        if !rule_data::is_unedited(built, edition.module.archive()) {
            caveat(caveats::edited_module());
        }
        Ok(Some(rules))
    }
}

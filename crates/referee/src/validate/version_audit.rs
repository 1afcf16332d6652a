//! Audits the files that were played with one version of a module, and how each follows the last.

use std::collections::HashMap;
use std::sync::Arc;

use liege_rules::auditor::Auditor;
use liege_rules::{GameData, Period, Ruleset, Severity, State, Turn};
use liege_vassal::game::{Game, History};
use liege_vassal::save::Recording;
use rayon::prelude::*;

use super::collector::Collector;
use super::effective_steps::{EffectiveStep, effective_steps};
use super::fair_play::{FileWatch, LogDeeds};
use super::state_history::{Link, StateHash, StateHistory};
use super::{Books, findings, first_position, module_checks};
use crate::deeds::DeedReader;
use crate::error::Result;
use crate::game_view::GameView;
use crate::loaded_module::LoadedModule;
use crate::timeline::{AuditedFile, Recorder};

/// The audit of the files that were played with one version of the module.
pub(super) struct VersionAudit<'e> {
    loaded_module: &'e Arc<LoadedModule>,
    data: &'e GameData,
    rules: Option<&'static Ruleset>,
    books: Books,
    progress: &'e dyn Fn(usize, usize),
    /// Runs the game's rules. `None` until the first file.
    auditor: Option<Auditor<'e>>,
    states: StateHistory,
    /// Whether a log led to the current state.
    ends_in_log: bool,
    /// The game's first position and its file, until play goes on from it.
    first: Option<(State, Option<String>)>,
}

impl<'e> VersionAudit<'e> {
    pub fn new(
        loaded_module: &'e Arc<LoadedModule>,
        data: &'e GameData,
        rules: Option<&'static Ruleset>,
        books: Books,
        progress: &'e dyn Fn(usize, usize),
    ) -> Self {
        Self {
            loaded_module,
            data,
            rules,
            books,
            progress,
            auditor: None,
            states: StateHistory::default(),
            ends_in_log: false,
            first: None,
        }
    }

    /// Compares the next file with the module, and checks its steps and final position against the
    /// rules.
    pub fn audit_file(&mut self, game_view: &GameView, collector: &mut Collector) -> Result<()> {
        let (start, game) = game_view.replay(Some(0))?;
        let log = game_view.file.recording().filter(|it| it.steps() > 0);
        // A module's own rules know nothing of maps or places that it lacks.
        let has_rules = self
            .rules
            .is_some_and(|rules| rules.name() != Ruleset::HOUSE.name());
        let players = game.as_ref().map(Game::players).unwrap_or_default();
        let mut reader = DeedReader::new(Some(self.loaded_module));
        let mut recorder = (self.books == Books::Kept).then(|| {
            Recorder::new(
                self.loaded_module,
                self.data,
                &game_view.view,
                &start,
                game.as_ref(),
            )
        });
        let path = game_view.path().display().to_string();
        let previous = collector.file.replace(path.clone());
        let is_first = previous.is_none();
        let start_state = start.state(self.data);
        if is_first && self.data.audit.is_replayable {
            self.first = Some((start_state.clone(), collector.file.clone()));
        }

        let (data, loaded) = (self.data, &**self.loaded_module);
        let (mut history, saved) = match log {
            Some(_) => (game.map(|it| it.history(game_view.view.clone())), None),
            None => (None, game),
        };
        let play = |(history, log): (_, &Recording)| {
            effective_steps(history, data, |step, records, it| {
                reader.read(step, records, it);
                if let Some(recorder) = &mut recorder {
                    recorder.step(step, it);
                }
                (self.progress)(step.number, log.steps());
            })
        };
        let first = self.first.as_ref().filter(|_| !is_first || log.is_some());
        let (steps, is_trusted) = join_here(
            || history.as_mut().zip(log).map(play).unwrap_or_default(),
            || first.is_some_and(|(it, _)| !first_position::is_a_start(it, data, game_view)),
        );
        if let Some((first, file)) = self.first.take_if(|_| !is_first || !steps.is_empty())
            && is_trusted
        {
            let mut note = findings::trusted_start();
            (note.file, note.turn) = (file, Turn::of(data, &first));
            collector.add_limitation(note);
        }

        let deeds = LogDeeds {
            reader,
            players,
            view: &game_view.view,
        };
        let compare_with_module = || {
            let game = history.as_ref().map(History::game).or(saved.as_ref());
            let end = log.zip(game).map(|it| game_view.position_of(it.0, it.1));
            let last = end.as_ref().unwrap_or(&start);
            let found = module_checks::check(&game_view.file, loaded, last, game, has_rules);
            (end, found)
        };
        let (is_log, before) = (log.is_some(), previous.as_deref());
        let (audited, (end, mismatches)) = join_here(
            || self.audit_steps(start_state, steps, deeds, is_log, before, collector),
            compare_with_module,
        );
        let Some(audited) = audited else {
            collector.file = previous;
            return Ok(());
        };
        if let Some(recorder) = recorder {
            let ends = [&collector.position, &start];
            collector.timeline.append(path, recorder, audited, ends);
        }
        collector.add_mismatches(mismatches, end.as_ref().and_then(|end| end.step));
        collector.position = end.unwrap_or(start);
        if let Some(auditor) = &mut self.auditor {
            auditor.check_state();
            collector.add(auditor.take());
            if auditor.state().withheld {
                collector.add_limitation(findings::hidden_not_judged());
            }
        }
        Ok(())
    }

    /// Collects the last findings, and returns the periods of the sides' books.
    pub fn finish(self, collector: &mut Collector) -> Vec<Period> {
        let Some(mut auditor) = self.auditor else {
            return Vec::new();
        };
        collector.add(auditor.finish());
        auditor.finish_statistics()
    }

    /// Links a file to the earlier ones, and gives the rules the steps that they have not seen.
    /// Returns `None` if the file is a log that only repeats earlier steps. `previous` is the path
    /// of the file before it.
    fn audit_steps(
        &mut self,
        start: State,
        steps: Vec<EffectiveStep>,
        deeds: LogDeeds<'_>,
        is_log: bool,
        previous: Option<&str>,
        collector: &mut Collector,
    ) -> Option<AuditedFile> {
        let mut hashes = vec![StateHash::of(&start)];
        for added in steps
            .par_iter()
            .map(EffectiveStep::hash_change)
            .collect::<Vec<_>>()
        {
            hashes.push(hashes[hashes.len() - 1].replacing(None, Some(added)));
        }
        let link = self.states.link(&hashes);
        let known = match link {
            Link::Joins(steps) | Link::Forks(steps) => steps,
            Link::Gap => 0,
            // A save may well look like an earlier one, if the game keeps no count of its own.
            Link::Earlier if steps.is_empty() => 0,
            Link::Earlier => {
                collector.add(previous.map(findings::out_of_order));
                return None;
            }
        };
        self.states.extend(&hashes[known..]);
        let follows_log = self.ends_in_log;
        self.ends_in_log = is_log || follows_log && matches!(link, Link::Joins(_));
        let numbers: Vec<_> = steps.iter().map(EffectiveStep::number).collect();
        let state_before = |step| hashes[numbers.partition_point(|&number| number < step)];
        let mut watch = FileWatch::new(self.loaded_module, self.data, collector.file.clone());
        watch.begin(
            &mut collector.fair_play,
            deeds,
            self.auditor.is_none(),
            state_before,
        );

        // Replay the known steps without rules, since the instance ids may be new even where the
        // state is the same.
        let mut steps = steps.into_iter();
        let mut replay = Auditor::new(self.data, None, start);
        (steps.by_ref().take(known)).for_each(|step| replay.step(step.into_update()));
        let start = replay.into_state();

        let auditor = match (&mut self.auditor, previous) {
            (Some(auditor), Some(path)) => {
                let leap = auditor.skip_to(start);
                let mut finding = leap.and_then(|leap| match link {
                    Link::Joins(_) => None,
                    _ if leap.follows_conflict => Some(findings::after_conflict(path)),
                    Link::Forks(_) => Some(findings::forked_log(path)),
                    _ if leap.is_backwards() => Some(findings::out_of_order(path)),
                    _ if is_log && follows_log => Some(findings::broken_log(path, &leap)),
                    _ => self.rules.map(|_| findings::gap(path, &leap)),
                });
                // A module that Liege did not build may have Java code that changes pieces as it
                // loads.
                if let Some(finding) = finding
                    .as_mut()
                    .filter(|_| self.loaded_module.has_own_logic())
                {
                    finding.severity = finding.severity.min(Severity::Warning);
                }
                if let Some(finding) = &mut finding {
                    finding.turn = Turn::of(self.data, auditor.state());
                }
                collector.add(finding);
                auditor
            }
            (auditor, previous) => {
                let version = self.loaded_module.module.version();
                collector.add(previous.map(|it| findings::new_module(it, version)));
                let auditor = auditor.insert(Auditor::new(self.data, self.rules, start));
                if self.books == Books::Kept {
                    auditor.start_statistics();
                }
                auditor
            }
        };
        let (opening, mut lines) = (auditor.statistics(), HashMap::new());
        for step in steps {
            let number = step.number();
            let found = watch.reach(Some(number), auditor.state());
            collector.add(found);
            collector.add(step.record_count_mismatch().map(|(counted, held)| {
                let mut finding = findings::missing_records(counted, held);
                finding.step = Some(number);
                finding
            }));
            let found = watch.step(&mut collector.fair_play, auditor, step.into_update());
            collector.add(found);
            collector.add(auditor.take());
            if self.books == Books::Kept {
                lines.insert(number, auditor.take_lines());
            }
        }
        let (found, deeds) = watch.finish(&mut collector.fair_play, auditor.state());
        collector.add(found);
        Some(AuditedFile {
            deeds,
            lines,
            statistics: [opening, auditor.statistics()],
        })
    }
}

/// As [`rayon::join`], but `here` stays on this thread, and so may use what cannot be sent.
fn join_here<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    let mut other = None;
    let own = rayon::in_place_scope(|scope| {
        scope.spawn(|_| other = Some(there()));
        here()
    });
    (own, other.expect("a scope waits for its jobs"))
}

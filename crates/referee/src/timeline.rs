//! A whole game as one viewer saw it: what lay on the maps, and what was done, step by step.
//!
//! A `recorder` draws one file as it is played, and the [`Timeline`] joins the files. Each [`Pile`]
//! is kept once, with the frames in which it is there, so any frame can be shown without the others.

mod chat;
mod frame;
mod pile;
mod recorder;
mod scenery;
mod spots;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use liege_rules::{Statistic, Text};
use liege_vassal::Point;

pub use chat::{Line, LineKind};
pub use frame::{Change, Frame};
pub use pile::{Counter, Layer, Pile};
pub use recorder::Recorder;
pub use spots::{Spot, Spots};

use crate::deeds::Deed;
use crate::loaded_module::LoadedModule;
use crate::position::Position;
use pile::PileChanges;

/// The frames of a game, and the piles that they show.
#[derive(Default)]
pub struct Timeline {
    /// The first position, and then one for each step and for each jump between files.
    pub frames: Vec<Frame>,
    /// The files, in order, but for those that only repeat earlier ones.
    pub chapters: Vec<Chapter>,
    pub spans: Vec<Span>,
    /// The versions of the module, oldest first.
    pub modules: Vec<Arc<LoadedModule>>,
    /// The indices of the spans that last to the latest frame, by their piles' places.
    open: HashMap<PileKey, Vec<usize>>,
}

type PileKey = (String, Point, Layer);

/// One file of the game.
pub struct Chapter {
    pub path: String,
    /// The frames that it adds.
    pub frames: Range<usize>,
    /// The sides' statistics at its start and at its end.
    pub statistics: [Vec<Statistic>; 2],
}

/// A pile, and the frames in which it is there.
pub struct Span {
    pub pile: Rc<Pile>,
    /// It ends at `usize::MAX` if the pile is there to the last.
    pub frames: Range<usize>,
    /// Its place in the order of drawing, within its layer.
    order: usize,
}

/// What the audit learnt of a file.
#[derive(Default)]
pub struct AuditedFile {
    pub deeds: Vec<Deed>,
    /// The lines that each step's scripts wrote when they were replayed, by the step's number.
    pub lines: HashMap<usize, Vec<Text>>,
    pub statistics: [Vec<Statistic>; 2],
}

impl Timeline {
    /// Adds the next file. `ends` are the position before it and the one that it starts from.
    pub fn append(
        &mut self,
        path: String,
        recorder: Recorder<'_>,
        mut audited: AuditedFile,
        ends: [&Position; 2],
    ) {
        let (module, first) = (Arc::clone(recorder.loaded), self.frames.len());
        let (mut start, steps) = recorder.finish();
        let repeated = audited.deeds.iter().take_while(|it| !it.is_new).count();
        let mut steps = steps.into_iter().zip(&audited.deeds);
        start
            .piles
            .gone
            .extend(self.piles_at(usize::MAX - 1).map(|it| Rc::clone(&it.pile)));
        for (mut step, _) in steps.by_ref().take(repeated) {
            start.piles.gone.append(&mut step.piles.gone);
            start.piles.added.append(&mut step.piles.added);
            start.frame.turn = step.frame.turn;
        }
        let is_new_turn = self
            .frames
            .last()
            .is_none_or(|it| it.turn != start.frame.turn);
        if self.apply(start.piles) || is_new_turn {
            if first > 0 && repeated == 0 {
                start.frame.changes = Change::between(ends);
            }
            self.frames.push(start.frame);
        }
        for (step, deed) in steps {
            self.apply(step.piles);
            let lines = audited.lines.remove(&deed.number).unwrap_or_default();
            self.frames
                .push(step.frame.with_deed(deed, &lines, module.game_data()));
        }
        self.chapters.push(Chapter {
            path,
            frames: first..self.frames.len(),
            statistics: audited.statistics,
        });
        self.modules.pop_if(|last| Arc::ptr_eq(last, &module));
        self.modules.push(module);
    }

    /// Makes the changes in the frame that comes next, and says whether there were any.
    fn apply(&mut self, changes: PileChanges) -> bool {
        let (PileChanges { gone, added }, frame) = (changes.net(), self.frames.len());
        let is_change = !(gone.is_empty() && added.is_empty());
        let mut vacated = HashMap::<_, Vec<_>>::new();
        for pile in gone {
            let open = self.open.entry(pile.key()).or_default();
            if let Some(at) = open.iter().position(|&it| self.spans[it].pile == pile) {
                let span = &mut self.spans[open.remove(at)];
                span.frames.end = frame;
                vacated.entry(pile.key()).or_default().push(span.order);
            }
        }
        for pile in added {
            // As in Vassal, a pile comes to the top only when it moves.
            let kept = vacated.get_mut(&pile.key()).and_then(Vec::pop);
            self.open
                .entry(pile.key())
                .or_default()
                .push(self.spans.len());
            self.spans.push(Span {
                pile,
                frames: frame..usize::MAX,
                order: kept.unwrap_or(self.spans.len()),
            });
        }
        is_change
    }

    /// The number of the last frame.
    pub fn last(&self) -> usize {
        self.frames.len().saturating_sub(1)
    }

    pub fn piles_at(&self, frame: usize) -> impl Iterator<Item = &Span> {
        self.spans
            .iter()
            .filter(move |it| it.frames.contains(&frame))
    }

    /// Every span, in the order in which to draw them.
    pub fn in_drawing_order(&self) -> Vec<&Span> {
        let mut spans = Vec::from_iter(&self.spans);
        spans.sort_by_key(|it| (it.pile.layer, it.order));
        spans
    }

    /// The frame of a step of the file at `path`, or with no step the frame in which the file ends.
    pub fn frame_of(&self, path: &str, step: Option<usize>) -> Option<usize> {
        let chapter = self.chapters.iter().find(|it| it.path == path)?;
        let mut frames = chapter.frames.clone();
        let found = frames.find(|&it| step.is_some() && self.frames[it].step == step);
        found.or(chapter.frames.end.checked_sub(1))
    }
}

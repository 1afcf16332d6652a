//! Recognises the steps that an appended log repeats, including those that leave the game as it was.

use std::collections::HashMap;

use liege_vassal::save::Fate;

use crate::deeds::Deed;
use crate::validate::state_history::StateHash;

/// How often each step was played, by the state before it and its fingerprint.
type Counts = HashMap<(StateHash, u64), usize>;

/// The steps of the files so far.
#[derive(Default)]
pub(super) struct KnownSteps(Counts);

/// One file's steps, as they are compared with the known ones and added to them.
pub(super) struct Comparison<'k> {
    known: &'k mut Counts,
    own: Counts,
    /// Whether the file has had new play, after which nothing is a repeat.
    has_gone_on: bool,
}

impl KnownSteps {
    pub fn compare(&mut self) -> Comparison<'_> {
        Comparison {
            known: &mut self.0,
            own: Counts::new(),
            has_gone_on: false,
        }
    }
}

impl Comparison<'_> {
    /// Whether an earlier file had this step, which is the file's next.
    pub fn is_repeat(&mut self, deed: &Deed, before: StateHash) -> bool {
        // It is counted where it is played again.
        if deed.fate == Fate::Repeated {
            return true;
        }
        let key = (before, deed.fingerprint);
        let (own, known) = (
            self.own.entry(key).or_default(),
            self.known.entry(key).or_default(),
        );
        *own += 1;
        let is_repeat = !self.has_gone_on && *own <= *known;
        *known = usize::max(*known, *own);
        self.has_gone_on |= !is_repeat && deed.is_play && deed.fate != Fate::Undoes;
        is_repeat
    }
}

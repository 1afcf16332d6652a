//! Locates the fields of a command without unescaping it, so that they can be replaced in place.

use std::ops::Range;

use crate::chain;
use crate::sequence::{backslashes_before, unquoted};

/// The delimiters of the sequences that can hold a password.
pub(super) const DELIMITERS: [u8; 4] = *b"\t/;|";
const TAB: usize = 0;

/// A range of a command's text. The text is bytes, since old games are not in UTF-8.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    command: &'a [u8],
    start: usize,
    end: usize,
    /// How many times each of the [`DELIMITERS`] has been escaped in it.
    escapes: [usize; DELIMITERS.len()],
}

impl<'a> Span<'a> {
    pub(super) fn whole(command: &'a [u8]) -> Self {
        Self {
            command,
            start: 0,
            end: command.len(),
            escapes: Default::default(),
        }
    }

    /// The span's byte range in the command.
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Its text, still escaped.
    pub(super) fn raw(self) -> &'a [u8] {
        &self.command[self.range()]
    }

    /// Its text, as Vassal reads it.
    pub(super) fn value(self) -> Vec<u8> {
        let mut value = Vec::new();
        for &byte in self.raw() {
            if let Some(index) = index_of(byte) {
                let escapes = backslashes_before(&value, value.len()).min(self.escapes[index]);
                value.truncate(value.len() - escapes);
            }
            value.push(byte);
        }
        value
    }

    /// The part at `range`, which counts from this span's start.
    pub(super) fn part(self, range: Range<usize>) -> Self {
        Self {
            start: self.start + range.start,
            end: self.start + range.end,
            ..self
        }
    }

    /// All but the first `length` bytes.
    pub(super) fn after(self, length: usize) -> Self {
        self.part(length..self.raw().len())
    }

    /// Its fields, split at one of the [`DELIMITERS`].
    pub(super) fn fields(mut self, delimiter: u8) -> impl Iterator<Item = Self> {
        let index = index_of(delimiter).expect("one of the delimiters");
        let (text, escapes) = (self.raw(), self.escapes[index]);
        self.escapes[index] += 1;
        let all = memchr::memchr_iter(delimiter, text).map(|at| (at, backslashes_before(text, at)));
        let separators = all.filter(move |&(_, run)| run <= escapes);
        let mut start = 0;
        separators.chain([(text.len(), 0)]).map(move |(at, run)| {
            let field = unquoted(text, start..at - run);
            start = at + 1;
            self.part(field)
        })
    }

    /// Splits the span as a chain of traits into at most `max_links` links, outermost first.
    pub(super) fn links(self, max_links: usize) -> impl Iterator<Item = Self> {
        let links = chain::links(self.raw(), self.escapes[TAB], max_links);
        links.into_iter().map(move |link| {
            let mut span = self.part(link.range);
            span.escapes[TAB] = link.escapes;
            span
        })
    }
}

fn index_of(byte: u8) -> Option<usize> {
    DELIMITERS.iter().position(|&delimiter| delimiter == byte)
}

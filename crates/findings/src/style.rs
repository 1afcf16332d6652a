//! The reader's choices: the language, and whether repeats are folded.

use liege_rules::{Finding, Lang, Text};
use liege_text::printable;

use crate::fold::{self, FoldedFinding};

/// How text is worded for people.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The reader's language.
    pub lang: Lang,
    /// Whether to leave findings unfolded, and lines whole.
    pub lists_all: bool,
}

impl Style {
    /// The findings to show, with repeats folded unless `lists_all` is set.
    pub fn fold<'a>(&self, findings: &'a [Finding]) -> Vec<FoldedFinding<'a>> {
        match self.lists_all {
            true => findings.iter().map(FoldedFinding::from).collect(),
            false => fold::fold(findings),
        }
    }

    /// `text` as one line for people, in their language.
    pub fn line(&self, text: &Text) -> String {
        let text = text.get(self.lang);
        match self.lists_all {
            true => printable(text).into_owned(),
            false => printable(&fold::shorten_line(text)).into_owned(),
        }
    }
}

//! The type of a lint rule.

use liege_rules::Text;

use crate::context::LintContext;
use crate::report::Report;

/// A lint rule: the check for one kind of problem, with its id and explanation.
#[derive(Debug)]
pub struct Rule {
    /// Its id, such as `vassal/missing-image`.
    pub id: &'static str,
    pub(crate) explanation: fn() -> Text,
    pub(crate) check: fn(&LintContext, &mut Report),
}

impl Rule {
    /// The text for `liege explain`: what the rule looks for, and why that matters.
    pub fn explanation(&self) -> Text {
        (self.explanation)()
    }
}

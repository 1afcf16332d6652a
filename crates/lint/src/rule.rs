//! The type of a lint rule.

use liege_rules::Text;

use crate::report::Report;
use crate::subject::Subject;

/// One kind of fault.
#[derive(Debug)]
pub struct Rule {
    /// Its id, such as `vassal/missing-image`.
    pub id: &'static str,
    pub(crate) explanation: fn() -> Text,
    pub(crate) check: fn(&Subject, &mut Report),
}

impl Rule {
    /// What the rule looks for, and why that matters.
    pub fn explanation(&self) -> Text {
        (self.explanation)()
    }
}

//! Records the features that a script or a rule uses, as they are parsed.

use std::ops::Range;

use super::Parser;
use crate::script::ast::{Feature, Use};

impl Parser<'_> {
    pub fn note(&mut self, feature: Feature, span: &Range<usize>) {
        self.uses.push(Use {
            feature,
            span: span.clone(),
            through: None,
        });
    }

    /// Notes a call of a formula, and all that the formula uses.
    pub fn note_call(&mut self, index: usize, name: &str, span: &Range<usize>) {
        self.note(Feature::Formula(index), span);
        let features = self.library.formulas[index].features.iter();
        self.uses.extend(features.map(|feature| Use {
            feature: feature.clone(),
            span: span.clone(),
            through: Some(name.to_owned()),
        }));
    }

    /// Reports what a script cannot use, and gives all that this one does.
    pub fn script_uses(&mut self) -> Vec<Use> {
        let mut faults = Vec::from_iter(self.uses.iter().filter_map(Use::fault_in_script));
        faults.dedup_by_key(|fault| fault.span.clone());
        self.failed |= !faults.is_empty();
        self.faults.append(&mut faults);
        std::mem::take(&mut self.uses)
    }
}

//! Records the features that a script or a rule uses, as they are parsed.

use std::ops::Range;

use super::Parser;
use crate::script::ast::{Feature, FeatureUse};

impl Parser<'_> {
    pub fn note(&mut self, feature: Feature, span: &Range<usize>) {
        self.uses.push(FeatureUse {
            feature,
            span: span.clone(),
            through: None,
        });
    }

    /// Records a call of a formula, and every feature that the formula uses.
    pub fn note_call(&mut self, index: usize, name: &str, span: &Range<usize>) {
        self.note(Feature::Formula(index), span);
        let features = self.library.formulas[index].features.iter();
        self.uses.extend(features.map(|feature| FeatureUse {
            feature: feature.clone(),
            span: span.clone(),
            through: Some(name.to_owned()),
        }));
    }

    /// Reports the features that a script may not use, and returns all that this script uses.
    pub fn script_uses(&mut self) -> Vec<FeatureUse> {
        let mut errors = Vec::from_iter(
            self.uses
                .iter()
                .filter_map(|it| it.error_in_script(self.data)),
        );
        errors.dedup_by_key(|error| error.span.clone());
        self.failed |= !errors.is_empty();
        self.errors.append(&mut errors);
        std::mem::take(&mut self.uses)
    }
}

//! Saving, reloading, and Liege's reading of what Vassal saved.

use super::Tour;
use crate::seen;

impl Tour<'_> {
    pub fn save_and_reload(&mut self) {
        let before = self.module.seen(&mut self.engine);
        let save = self.save_and_export("tour");
        self.engine.load(&self.scratch.path(save));
        let after = self.module.seen(&mut self.engine);
        assert_eq!(after.properties, before.properties);
        assert_eq!(after.pieces.len(), before.pieces.len());
        for (after, before) in after.pieces.iter().zip(&before.pieces) {
            assert_eq!(after, before);
        }
    }

    /// Saves the game, checks its export against Vassal's state in memory, and returns the file's name.
    pub(super) fn save_and_export(&mut self, name: &str) -> String {
        let save = format!("{name}.vsav");
        self.engine.save(&self.scratch.path(&save));
        let export = self
            .module
            .run(&self.scratch, &["export", &save])
            .exits(0)
            .json();
        seen::assert_exported(&export, &self.module.seen(&mut self.engine));
        save
    }
}

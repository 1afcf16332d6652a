//! Shortcuts that name a piece by its row id, for games in which no two pieces share a row.

use super::{Step, Twin};
use crate::vassal::Piece;

impl Twin {
    #[track_caller]
    pub fn made_from(&mut self, id: &str) -> Piece {
        self.piece(&self.serial_of(id))
    }

    /// Uses `action` or `action:choice`. Any dice beyond `faces` roll their middle face, and answers are 1.
    #[track_caller]
    pub fn play(&mut self, id: &str, action: &str, faces: &[u32]) {
        let (serial, (action, choice)) = (
            self.serial_of(id),
            action.split_once(':').unwrap_or((action, "")),
        );
        let step = Step::on(&serial, action).choosing(choice).rolling(faces);
        self.act(self.improvise(step));
    }

    /// Moves a piece on its own map.
    #[track_caller]
    pub fn drag_to(&mut self, id: &str, place: &str) {
        let piece = self.made_from(id);
        let spot = self.engine.spot(&piece.spot().map, place);
        self.engine.drag(&piece, &spot);
        self.catch_up();
    }
}

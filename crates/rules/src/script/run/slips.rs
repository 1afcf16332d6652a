//! Notes the values in a chat line that a player could not read.

use super::Run;
use crate::script::ast::{HIDDEN_ROW, Message, Scalar, TextPart};
use crate::script::{RunError, Slip};
use crate::{GameData, Text};

impl Run<'_, '_, '_> {
    /// Notes the slips in the message that was just said. The audit has no use for them.
    pub(super) fn note_slips(
        &mut self,
        message: &Message,
        locals: &mut [Scalar],
    ) -> Result<(), RunError> {
        if self.trace.is_some() {
            return Ok(());
        }
        let (data, line) = (self.program.data, self.outcome.said.len() - 1);
        for part in message.iter().flat_map(|(_, parts)| parts) {
            let slip = match part {
                TextPart::Word(value) => match self.evaluator().word(value, locals)? {
                    word if word.is_empty() => Some(Slip::NoName),
                    word => is_internal_id(data, &word).then_some(Slip::Id(word.into())),
                },
                TextPart::Text {
                    table,
                    row,
                    field: None,
                } => {
                    let id = self.evaluator().word(row, locals)?;
                    let row = data.tables[table].rows.get(&*id);
                    let is_named = row.is_some_and(|it| !it.name.get(data.language).is_empty());
                    (!is_named && id != HIDDEN_ROW).then_some(Slip::NoName)
                }
                _ => None,
            };
            self.outcome.slips.extend(slip.map(|slip| (line, slip)));
        }
        Ok(())
    }
}

/// Whether a word is a serial, or the id of a row, a map or a box that players know by another name.
fn is_internal_id(data: &GameData, word: &str) -> bool {
    let rows = data.tables.values().filter_map(|it| it.rows.get(word));
    let boxes = data.maps.values().filter_map(|it| it.boxes.get(word));
    let maps = data.maps.get(word).map(|it| &it.name);
    let names = Vec::<&Text>::from_iter(rows.map(|it| &it.name).chain(boxes).chain(maps));
    // A cell's number may also be the id of a row of a dice table.
    let is_cell = || {
        let mut grids = data.maps.values().filter_map(|it| it.grid.as_ref());
        grids.any(|grid| grid.find(word).is_some())
    };
    let is_renamed = !names.is_empty() && !names.iter().any(|it| it.matches(word));
    (word.starts_with('#') && word[1..].parse::<u32>().is_ok() || is_renamed) && !is_cell()
}

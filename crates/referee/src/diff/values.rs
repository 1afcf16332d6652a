//! Describes changes to the values of pieces and properties.

use liege_rules::Text;
use liege_vassal::plain_text;

use super::outline::transition;
use crate::change::ValueChange;
use crate::position::Piece;
use crate::wording::Wording;

/// Describes the changes to a piece's properties, leaving out redundant ones.
pub fn piece_changes(wording: &Wording<'_>, piece: &Piece, changes: &[ValueChange]) -> Vec<Text> {
    let Some(kind) = wording.kind_of(piece) else {
        return changes
            .iter()
            .filter(|change| !is_redundant(&change.name, changes))
            .map(raw_change)
            .collect();
    };
    let worded = changes.iter().filter_map(|change| {
        let field = kind.fields.get(&change.name)?;
        let [before, after] = [&change.before, &change.after]
            .map(|value| wording.value(&field.holds, value.as_deref()));
        Some(transition(&field.name, &before, &after))
    });
    let others = changes.iter().filter(|change| {
        !kind.fields.contains_key(&change.name) && !is_redundant(&change.name, changes)
    });
    worded.chain(others.map(raw_change)).collect()
}

/// Describes a change by Vassal's own property name and values.
pub fn raw_change(change: &ValueChange) -> Text {
    let values = [&change.before, &change.after].map(|it| it.as_deref().unwrap_or_default());
    let [before, after] = match values.map(plain_text) {
        // A label may change in its colour alone.
        [before, after] if before == after => values.map(|value| Text::from(value.trim())),
        words => words.map(|words| Text::from(&*words)),
    };
    transition(&change.name.as_str().into(), &before, &after)
}

/// Whether another of the `changes` already describes this property's. A layer or rotation has
/// several properties that change together, and only the plainest is shown.
fn is_redundant(name: &str, changes: &[ValueChange]) -> bool {
    const PLAINEST_FIRST: [&str; 6] = ["Name", "Active", "Level", "Image", "Facing", "Degrees"];
    if name == "PieceName" {
        return changes.len() > 1;
    }
    let Some((stem, suffix)) = name
        .rsplit_once('_')
        .filter(|(_, suffix)| PLAINEST_FIRST.contains(suffix))
    else {
        return false;
    };
    let mut plainer = PLAINEST_FIRST
        .iter()
        .take_while(|plainer| **plainer != suffix);
    plainer.any(|plainer| {
        changes
            .iter()
            .any(|change| change.name == format!("{stem}_{plainer}"))
    })
}

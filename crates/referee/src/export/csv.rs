//! Writes a position or a history as CSV, escaped so that no cell is a formula.

use std::collections::BTreeSet;

use liege_text::printable;

use crate::change::{PieceChange, Place, ValueChange};
use crate::dice::DiceTally;
use crate::error::Result;
use crate::history::Step;
use crate::position::Position;

const PIECE_COLUMNS: [&str; 6] = ["id", "name", "map", "x", "y", "location"];
const HISTORY_COLUMNS: [&str; 9] = [
    "step", "undo", "player", "change", "id", "name", "property", "before", "after",
];
#[rustfmt::skip]
const DICE_COLUMNS: [&str; 12] = [
    "player", "side", "dice", "count", "undone", "mean", "fair_mean", "spread", "fair_spread",
    "mean_chance", "spread_chance", "luck",
];

/// Writes one row for each piece, and one column for each property that any piece has.
pub fn render_pieces(position: &Position) -> Result<String> {
    let properties: BTreeSet<_> = position
        .pieces
        .iter()
        .flat_map(|piece| piece.properties.keys().chain(piece.unnamed.keys()))
        .collect();
    let headings = properties
        .iter()
        .map(|name| match PIECE_COLUMNS.contains(&name.as_str()) {
            true => format!("properties.{name}"),
            false => name.to_string(),
        });
    let mut writer = CsvWriter::default();
    writer.row(PIECE_COLUMNS.map(String::from).into_iter().chain(headings))?;
    for piece in &position.pieces {
        let (name, x, y) = (piece.plain_name(), piece.x.to_string(), piece.y.to_string());
        let fixed = [
            Some(&piece.id),
            Some(&name),
            piece.map.as_ref(),
            Some(&x),
            Some(&y),
            piece.location.as_ref(),
        ];
        let cells = fixed.into_iter().chain(
            properties
                .iter()
                .map(|name| piece.properties.get(*name).or(piece.unnamed.get(*name))),
        );
        writer.row(cells.map(|cell| cell.map_or("", String::as_str)))?;
    }
    writer.finish()
}

/// Writes one row for each change, chat message and record of each step.
pub fn render_history(history: &[Step]) -> Result<String> {
    let mut writer = CsvWriter::default();
    writer.row(HISTORY_COLUMNS)?;
    for step in history {
        let player = step.player.as_ref().map(|player| player.name.clone());
        let when = [
            step.step.to_string(),
            step.undo.to_string(),
            player.unwrap_or_default(),
        ];
        let mut events: Vec<_> = step
            .chat
            .iter()
            .map(|line| event("chat", ["", "", "", "", line]))
            .collect();
        for seat in &step.seats {
            let [from, to] = [&seat.from, &seat.to].map(|it| it.as_deref().unwrap_or_default());
            events.push(event("seat", ["", &seat.name, "", from, to]));
        }
        let records = step.records.iter();
        events.extend(records.map(|it| event("record", ["", "", "", "", &it.to_string()])));
        events.extend(step.pieces.iter().flat_map(piece_events));
        for change in &step.properties {
            let owner: Vec<_> = change
                .map
                .iter()
                .chain(&change.zone)
                .map(String::as_str)
                .collect();
            events.push(value_event("", &owner.join(": "), &change.value));
        }
        for turn in &step.turns {
            events.push(event(
                "turn",
                [
                    "",
                    &turn.tracker,
                    "",
                    "",
                    turn.text.as_deref().unwrap_or_default(),
                ],
            ));
        }
        for event in events {
            writer.row(when.iter().chain(&event))?;
        }
    }
    writer.finish()
}

/// Writes one row for each player and kind of dice.
pub fn render_dice(tally: &DiceTally) -> Result<String> {
    let mut writer = CsvWriter::default();
    writer.row(DICE_COLUMNS)?;
    for row in &tally.rows {
        let figures = [
            row.mean,
            row.fair_mean,
            row.spread,
            row.fair_spread,
            row.mean_chance,
            row.spread_chance,
        ];
        let names = [&row.player, &row.side].map(|it| it.clone().unwrap_or_default());
        let counts = [row.count, row.undone].map(|it| it.to_string());
        let cells = names.into_iter().chain([row.dice.clone()]).chain(counts);
        let figures = figures.map(|it| it.map(|it| it.to_string()).unwrap_or_default());
        writer.row(cells.chain(figures).chain([row.luck.id().to_owned()]))?;
    }
    writer.finish()
}

/// The cells of a history row, from the `change` column on.
type Event = [String; 6];

fn event(change: &str, [id, name, property, before, after]: [&str; 5]) -> Event {
    [change, id, name, property, before, after].map(String::from)
}

fn value_event(id: &str, name: &str, change: &ValueChange) -> Event {
    let [before, after] =
        [&change.before, &change.after].map(|value| value.as_deref().unwrap_or_default());
    event("set", [id, name, &change.name, before, after])
}

fn piece_events(piece: &PieceChange) -> Vec<Event> {
    let PieceChange {
        id, name, from, to, ..
    } = piece;
    let place = |place: &Option<Place>| match place {
        Some(place @ Place { map: Some(map), .. }) => format!("{map}: {}", place.label()),
        _ => String::new(),
    };
    let mut events = Vec::new();
    if from != to {
        let change = match (from, to) {
            (None, _) => "arrived",
            (_, None) => "left",
            _ => "moved",
        };
        events.push(event(change, [id, name, "", &place(from), &place(to)]));
    }
    events.extend(
        piece
            .was
            .iter()
            .map(|was| event("renamed", [id, name, "", was, name])),
    );
    events.extend(
        piece
            .properties
            .iter()
            .map(|change| value_event(id, name, change)),
    );
    events
}

/// A CSV writer that escapes formulas in every cell.
struct CsvWriter(csv::Writer<Vec<u8>>);

impl Default for CsvWriter {
    fn default() -> Self {
        Self(csv::Writer::from_writer(Vec::new()))
    }
}

impl CsvWriter {
    fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        Ok(self
            .0
            .write_record(cells.into_iter().map(|cell| escape_formulas(cell.as_ref())))?)
    }

    fn finish(self) -> Result<String> {
        let bytes = self
            .0
            .into_inner()
            .map_err(|error| csv::Error::from(error.into_error()))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula. Each part after a
/// semicolon is checked too, since many spreadsheets start a new cell there whatever the file's
/// separator is.
fn escape_formulas(text: &str) -> String {
    let is_formula = |cell: &str| {
        let cell = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_negative = cell
            .strip_prefix('-')
            .is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_digit() || b == b'.'));
        cell.starts_with(['=', '+', '-', '@']) && !is_negative
    };
    let text = printable(text);
    let cells = text
        .split(';')
        .map(|cell| format!("{}{cell}", if is_formula(cell) { "'" } else { "" }));
    cells.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::escape_formulas;

    #[test]
    fn formulas_are_defused_and_the_rest_is_kept() {
        for formula in ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "-A1"] {
            assert_eq!(escape_formulas(formula), format!("'{formula}"));
        }
        assert_eq!(escape_formulas("a;=1"), "a;'=1");
        assert_eq!(escape_formulas("\t=1"), r"\t=1");
        for plain in ["-3", "-0.5", "1/506 PIR", "HQ; Corps", "Nórdicos", ""] {
            assert_eq!(escape_formulas(plain), plain);
        }
    }
}

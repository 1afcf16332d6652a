//! Writes a position as JSON, and reads it back, perhaps after it was edited by hand or written by
//! another program.

use std::borrow::Cow;
use std::collections::HashSet;

use liege_findings::json::json_text;
use liege_text::decode;
use serde::Serialize;
use serde_json::Value;

use crate::dice::DiceTally;
use crate::error::FileError;
use crate::history::Step;
use crate::position::{FORMAT, Piece, Position};

#[derive(Serialize)]
struct Export<'a> {
    #[serde(flatten)]
    position: &'a Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<&'a [Step]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice: Option<&'a DiceTally>,
}

/// Writes a position as JSON, with the steps that led to it and the dice rolled in them if they are given.
pub fn render(
    position: &Position,
    history: Option<&[Step]>,
    dice: Option<&DiceTally>,
) -> serde_json::Result<String> {
    json_text(&Export {
        position,
        history,
        dice,
    })
}

/// Returns the file's text if it starts like JSON.
pub(crate) fn detect(bytes: &[u8]) -> Option<Cow<'_, str>> {
    const PREFIX_LENGTH: usize = 4096;
    let start = decode(&bytes[..bytes.len().min(PREFIX_LENGTH)]);
    let is_json = start.trim_start().starts_with(['{', '[']);
    is_json.then(|| decode(bytes))
}

/// Parses an export, after checking its `format`.
pub(crate) fn parse(json: &str) -> Result<Position, FileError> {
    let explain = |error: serde_json::Error| match error.classify() {
        serde_json::error::Category::Eof => FileError::TruncatedJson(error.line()),
        _ => FileError::InvalidJson(plain_message(&error)),
    };
    let document: Value = serde_json::from_str(json).map_err(explain)?;
    match document.get("format") {
        Some(format) if *format != FORMAT => {
            return Err(FileError::OtherFormat {
                found: format.to_string(),
                readable: FORMAT,
            });
        }
        Some(_) if document.get("pieces").is_some() => {}
        _ => return Err(FileError::NotAnExport),
    }
    // Read again from the text, so that an error has its line.
    let mut position: Position = serde_json::from_str(json).map_err(explain)?;
    give_distinct_ids(&mut position.pieces);
    Ok(position)
}

/// The error's message, with plain words in place of the Rust type that was expected.
fn plain_message(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let plain = text.rsplit_once(", expected ").and_then(|(found, rest)| {
        let (expected, place) = rest.split_once(" at line ")?;
        let expected = match expected.split(' ').next()? {
            "struct" => "an object in braces",
            "i32" | "u32" | "u64" | "usize" => "a whole number",
            _ => return None,
        };
        Some(format!("{found}, expected {expected} at line {place}"))
    });
    plain.unwrap_or(text)
}

/// Makes the pieces' ids unique. A piece that was pasted or typed in has a duplicate id or none,
/// and must still count as a separate piece.
fn give_distinct_ids(pieces: &mut [Piece]) {
    let mut taken = HashSet::new();
    for (index, piece) in pieces.iter_mut().enumerate() {
        while piece.id.is_empty() || !taken.insert(piece.id.clone()) {
            piece.id = format!("{}#{}", piece.id, index + 1);
        }
    }
}

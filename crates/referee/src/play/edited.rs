//! Exported JSON coming back, perhaps edited by hand or written by another program.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use liege_text::decode;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::position::{FORMAT, Properties};
use super::{Piece, Position};
use crate::error::FileError;

/// The text of a file that starts as JSON does.
pub(super) fn text_of(bytes: &[u8]) -> Option<Cow<'_, str>> {
    const ENOUGH_TO_TELL: usize = 4096;
    let start = decode(&bytes[..bytes.len().min(ENOUGH_TO_TELL)]);
    let is_json = start.trim_start().starts_with(['{', '[']);
    is_json.then(|| decode(bytes))
}

pub(super) fn parse(json: &str) -> Result<Position, FileError> {
    let explain = |error: serde_json::Error| match error.classify() {
        serde_json::error::Category::Eof => FileError::TruncatedJson(error.line()),
        _ => FileError::InvalidJson(in_plain_words(&error)),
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

/// The error, without the name of the Rust type that was expected.
fn in_plain_words(error: &serde_json::Error) -> String {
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

/// A piece that was pasted or typed in has another's id or none, and must still count as one more.
fn give_distinct_ids(pieces: &mut [Piece]) {
    let mut taken = HashSet::new();
    for (index, piece) in pieces.iter_mut().enumerate() {
        while piece.id.is_empty() || !taken.insert(piece.id.clone()) {
            piece.id = format!("{}#{}", piece.id, index + 1);
        }
    }
}

/// A value as Vassal would hold it: people type `5` and `true` without their quotes.
struct Scalar(Option<String>);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(from)? {
            Value::Null => None,
            Value::String(text) => Some(text),
            Value::Bool(flag) => Some(flag.to_string()),
            Value::Number(number) if number.is_f64() => {
                number.as_f64().map(|real| real.to_string())
            }
            Value::Number(number) => Some(number.to_string()),
            _ => return Err(D::Error::custom("expected a text or a number")),
        }))
    }
}

pub(super) fn optional_text<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<String>, D::Error> {
    Ok(Scalar::deserialize(from)?.0.filter(|text| !text.is_empty()))
}

pub(super) fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(optional_text(from)?.unwrap_or_default())
}

pub(super) fn texts<'de, D: Deserializer<'de>>(from: D) -> Result<Properties, D::Error> {
    let values = BTreeMap::<String, Scalar>::deserialize(from)?.into_iter();
    Ok(values
        .map(|(name, value)| (name, value.0.unwrap_or_default()))
        .collect())
}

pub(super) fn pixels<'de, D: Deserializer<'de>>(from: D) -> Result<i32, D::Error> {
    optional_text(from)?.map_or(Ok(0), |text| {
        let wrong = |_| D::Error::custom(format!("`{text}` is not a whole number of pixels"));
        text.trim().parse().map_err(wrong)
    })
}

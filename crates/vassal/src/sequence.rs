//! Delimited fields, the encoding under all of Vassal's pieces and commands.
//!
//! A delimiter inside a field gets a backslash before it. Backslashes themselves are never
//! escaped, so a field that starts with one is quoted, and one that ends with one is refused.

use std::borrow::Cow;

use crate::EncodeError;

/// Joins fields with `delimiter`.
///
/// ```
/// # use liege_vassal::sequence;
/// assert_eq!(sequence::join(["HQ; Corps", "3"], ';').unwrap(), r"HQ\; Corps;3");
/// ```
pub fn join<S: AsRef<str>>(
    fields: impl IntoIterator<Item = S>,
    delimiter: char,
) -> Result<String, EncodeError> {
    let mut out = String::new();
    for (index, field) in fields.into_iter().enumerate() {
        if index > 0 {
            out.push(delimiter);
        }
        push_field(&mut out, field.as_ref(), delimiter, 1)?;
    }
    Ok(out)
}

/// Appends one field as it looks after `depth` rounds of escaping.
pub(crate) fn push_field(
    out: &mut String,
    field: &str,
    delimiter: char,
    depth: usize,
) -> Result<(), EncodeError> {
    let quoted = field.starts_with('\\') || (field.starts_with('\'') && field.ends_with('\''));
    if !quoted && field.ends_with('\\') {
        return Err(EncodeError::TrailingBackslash);
    }
    out.extend(quoted.then_some('\''));
    for (index, part) in field.split(delimiter).enumerate() {
        if index > 0 {
            out.extend(std::iter::repeat_n('\\', depth));
            out.push(delimiter);
        }
        out.push_str(part);
    }
    out.extend(quoted.then_some('\''));
    Ok(())
}

/// Splits `text` into its fields. Empty text is one empty field.
pub fn split(text: &str, delimiter: char) -> Fields<'_> {
    Fields {
        rest: Some(text),
        delimiter,
    }
}

/// Reads a comma-separated list, where empty text is an empty list.
pub fn list(text: &str) -> Vec<String> {
    if text.is_empty() {
        return Vec::new();
    }
    split(text, ',').map(Cow::into_owned).collect()
}

/// The fields of a sequence, borrowed wherever they hold no escape.
#[derive(Clone)]
pub struct Fields<'a> {
    rest: Option<&'a str>,
    delimiter: char,
}

impl<'a> Fields<'a> {
    /// The text not yet read, still escaped, or `None` after the last field.
    pub fn rest(&self) -> Option<&'a str> {
        self.rest
    }

    /// The next field, or empty text after the last.
    pub fn text(&mut self) -> Cow<'a, str> {
        self.next().unwrap_or_default()
    }

    /// The next field as a number, or `default` if it is missing or not one.
    pub fn int_or(&mut self, default: i32) -> i32 {
        self.next()
            .and_then(|field| field.parse().ok())
            .unwrap_or(default)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest.take()?;
        let mut unescaped = String::new();
        let (mut start, mut end) = (0, text.len());
        for (at, found) in text.match_indices(self.delimiter) {
            if let Some(before) = text[start..at].strip_suffix('\\') {
                unescaped.push_str(before);
                start = at;
            } else {
                end = at;
                self.rest = Some(&text[at + found.len()..]);
                break;
            }
        }
        if start == 0 {
            return Some(Cow::Borrowed(unquote(&text[..end])));
        }
        unescaped.push_str(&text[start..end]);
        Some(unquote_cow(Cow::Owned(unescaped)))
    }
}

pub(crate) fn unquote(field: &str) -> &str {
    field
        .strip_prefix('\'')
        .and_then(|inner| inner.strip_suffix('\''))
        .unwrap_or(field)
}

pub(crate) fn unquote_cow(field: Cow<'_, str>) -> Cow<'_, str> {
    match field {
        Cow::Borrowed(text) => Cow::Borrowed(unquote(text)),
        Cow::Owned(text) if unquote(&text).len() == text.len() => Cow::Owned(text),
        Cow::Owned(text) => Cow::Owned(unquote(&text).to_owned()),
    }
}

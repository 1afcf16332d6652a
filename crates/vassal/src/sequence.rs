//! Joins and splits delimited fields, like Vassal's `SequenceEncoder`. All pieces and commands use
//! this encoding.
//!
//! A delimiter inside a field gets a backslash before it. Backslashes themselves are never
//! escaped, so a field that starts with one is quoted, and one that ends with one is refused.

use std::borrow::Cow;
use std::ops::Range;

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
    // Room for most traits.
    let mut out = String::with_capacity(128);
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
    if field.is_empty() {
        return Ok(());
    }
    let quoted = field.starts_with('\\') || (field.starts_with('\'') && field.ends_with('\''));
    if !quoted && field.ends_with('\\') {
        return Err(EncodeError::TrailingBackslash);
    }
    out.extend(quoted.then_some('\''));
    let mut start = 0;
    for at in delimiter_positions(field, delimiter) {
        out.push_str(&field[start..at]);
        out.extend(std::iter::repeat_n('\\', depth));
        start = at;
    }
    out.push_str(&field[start..]);
    out.extend(quoted.then_some('\''));
    Ok(())
}

/// The byte offsets of `delimiter` in `text`. This search is most of the work on pieces, so it uses
/// `memchr`: `str::find` is slow to start.
fn delimiter_positions(text: &str, delimiter: char) -> impl Iterator<Item = usize> {
    let first = delimiter.encode_utf8(&mut [0; 4]).as_bytes()[0];
    memchr::memchr_iter(first, text.as_bytes())
        .filter(move |&at| delimiter.is_ascii() || text[at..].starts_with(delimiter))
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

/// An iterator over the fields of a sequence. A field with no escape is borrowed.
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

    /// The next field, still escaped, and whether it has an escaped delimiter.
    pub(crate) fn next_raw(&mut self) -> Option<(&'a str, bool)> {
        let text = self.rest.take()?;
        let mut has_escape = false;
        for at in delimiter_positions(text, self.delimiter) {
            if !text[..at].ends_with('\\') {
                self.rest = Some(&text[at + self.delimiter.len_utf8()..]);
                return Some((&text[..at], has_escape));
            }
            has_escape = true;
        }
        Some((text, has_escape))
    }

    /// Skips a field without unescaping it.
    pub(crate) fn skip_field(&mut self) -> Option<()> {
        self.next_raw().map(drop)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let (raw, has_escape) = self.next_raw()?;
        if !has_escape {
            return Some(Cow::Borrowed(unquote(raw)));
        }
        let mut unescaped = String::with_capacity(raw.len());
        let mut start = 0;
        for at in delimiter_positions(raw, self.delimiter) {
            unescaped.push_str(&raw[start..at - 1]);
            start = at;
        }
        unescaped.push_str(&raw[start..]);
        Some(unquote_cow(Cow::Owned(unescaped)))
    }
}

pub(crate) fn unquote(field: &str) -> &str {
    field
        .strip_prefix('\'')
        .and_then(|inner| inner.strip_suffix('\''))
        .unwrap_or(field)
}

/// A `range` of `text`, without the quotes around it.
pub(crate) fn unquoted(text: &[u8], range: Range<usize>) -> Range<usize> {
    match text[range.clone()] {
        [b'\'', .., b'\''] => range.start + 1..range.end - 1,
        _ => range,
    }
}

/// How many times the delimiter at `at` has been escaped.
pub(crate) fn backslashes_before(text: &[u8], at: usize) -> usize {
    let before = text[..at].iter().rev();
    before.take_while(|&&byte| byte == b'\\').count()
}

fn unquote_cow(field: Cow<'_, str>) -> Cow<'_, str> {
    match field {
        Cow::Borrowed(text) => Cow::Borrowed(unquote(text)),
        Cow::Owned(text) if unquote(&text).len() == text.len() => Cow::Owned(text),
        Cow::Owned(text) => Cow::Owned(unquote(&text).to_owned()),
    }
}

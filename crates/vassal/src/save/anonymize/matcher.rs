//! Finds passwords in text, where somebody typed them.

use std::cmp::Reverse;
use std::ops::Range;

use super::span::DELIMITERS;

/// The minimum lengths of the passwords that are matched. Shorter words and numbers turn up by
/// chance.
const MIN_WORD_LENGTH: usize = 4;
const MIN_NUMBER_LENGTH: usize = 6;
/// The maximum number of passwords, which bounds the cost of a search. No real module has had so
/// many authors.
const MAX_PASSWORDS: usize = 1000;

/// A matcher for the passwords that are long enough to be recognised in text.
pub(super) struct PasswordMatcher {
    /// The passwords, longest first, so that one which contains another is found whole.
    passwords: Vec<Vec<u8>>,
    /// For each byte value, whether a match can start with it.
    starts: [bool; 256],
}

impl PasswordMatcher {
    pub(super) fn new<'a>(passwords: impl Iterator<Item = &'a Vec<u8>>) -> Self {
        let is_long = |password: &&Vec<u8>| {
            password.len()
                >= if is_number(password) {
                    MIN_NUMBER_LENGTH
                } else {
                    MIN_WORD_LENGTH
                }
        };
        let mut passwords: Vec<_> = passwords
            .filter(is_long)
            .take(MAX_PASSWORDS)
            .cloned()
            .collect();
        passwords.sort_by_key(|password| Reverse(password.len()));
        let mut starts = [false; 256];
        for password in &passwords {
            starts[usize::from(password[0])] = true;
            starts[usize::from(b'\\')] |= DELIMITERS.contains(&password[0]);
        }
        Self { passwords, starts }
    }

    /// Each password in `text`, with its byte range.
    pub(super) fn find<'a>(
        &'a self,
        text: &'a [u8],
    ) -> impl Iterator<Item = (Range<usize>, &'a [u8])> {
        let mut from = if self.passwords.is_empty() {
            text.len()
        } else {
            0
        };
        std::iter::from_fn(move || {
            let mut starts = (from..text.len()).filter(|&at| {
                let is_mid_escape = at > from && text[at - 1..=at] == *br"\\";
                self.starts[usize::from(text[at])] && !is_mid_escape
            });
            let (range, password) = starts.find_map(|start| {
                let mut passwords = self.passwords.iter();
                passwords.find_map(|it| Some((start..match_end(it, text, start)?, it.as_slice())))
            })?;
            from = range.end;
            Some((range, password))
        })
    }
}

/// The end of `password`, if it is at `start` with its delimiters escaped any number of times. A
/// plain word or number does not match inside a longer one.
fn match_end(password: &[u8], text: &[u8], start: usize) -> Option<usize> {
    let mut end = start;
    for byte in password {
        while DELIMITERS.contains(byte) && text.get(end) == Some(&b'\\') {
            end += 1;
        }
        (text.get(end) == Some(byte)).then(|| end += 1)?;
    }
    let is_plain = is_number(password) || password.iter().all(is_letter);
    let mut neighbours = text[..start].last().into_iter().chain(text.get(end));
    let is_inside = neighbours.any(|byte| is_letter(byte) || byte.is_ascii_digit());
    (!is_plain || !is_inside).then_some(end)
}

fn is_number(password: &[u8]) -> bool {
    password.iter().all(u8::is_ascii_digit)
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

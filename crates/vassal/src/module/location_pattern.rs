//! Parses a location's name by the `$property$` format that produced it.

use std::collections::HashSet;

use crate::sequence;

/// The maximum number of parts in a pattern, far more than any real format has.
const MAX_PARTS: usize = 64;

/// A pattern for one segment of a location's name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Part {
    /// Exactly this text.
    Text(String),
    /// A number of at least this many digits.
    Digits(usize),
    /// One capital letter, which may be repeated.
    Letters,
    /// Any text.
    Anything,
}

/// The parts of a `$property$` format, each with the tag that `property` gave it.
pub(super) fn parts<Tag>(
    format: &str,
    property: impl Fn(&str) -> Vec<(Part, Option<Tag>)>,
) -> Vec<(Part, Option<Tag>)> {
    let mut parts = Vec::new();
    let mut tokens = sequence::split(format, '$');
    let mut is_property = false;
    while let Some(token) = tokens.next() {
        if is_property && tokens.rest().is_some() {
            parts.extend(property(&token));
        } else if !token.is_empty() {
            parts.push((Part::Text(token.into()), None));
        }
        is_property = !is_property;
    }
    parts
}

/// The segment of `name` that matches each part. As in Vassal, earlier parts match greedily.
pub(super) fn split<'a, Tag>(parts: &[(Part, Tag)], name: &'a str) -> Option<Vec<&'a str>> {
    if parts.is_empty() || parts.len() > MAX_PARTS {
        return None;
    }
    let mut segments = split_backwards(parts, name, &mut HashSet::new())?;
    segments.reverse();
    Some(segments)
}

/// Matches by backtracking, and returns the segments last first. `tried` records the positions
/// already attempted.
fn split_backwards<'a, Tag>(
    parts: &[(Part, Tag)],
    name: &'a str,
    tried: &mut HashSet<(usize, usize)>,
) -> Option<Vec<&'a str>> {
    let Some(((part, _), later)) = parts.split_first() else {
        return name.is_empty().then(Vec::new);
    };
    if !tried.insert((parts.len(), name.len())) {
        return None;
    }
    let unsigned = name.strip_prefix('-').unwrap_or(name);
    let sign = name.len() - unsigned.len();
    let run = |fits: &dyn Fn(&u8) -> bool| sign + unsigned.bytes().take_while(fits).count();
    let lengths = match part {
        Part::Text(text) => name.starts_with(text).then_some(text.len()..=text.len())?,
        Part::Digits(min_digits) => sign + min_digits..=run(&u8::is_ascii_digit),
        Part::Letters => {
            let letter = unsigned.bytes().next().filter(u8::is_ascii_uppercase)?;
            sign + 1..=run(&|&byte| byte == letter)
        }
        Part::Anything => 0..=name.len(),
    };
    lengths.rev().find_map(|length| {
        let (segment, rest) = name.split_at_checked(length)?;
        let mut segments = split_backwards(later, rest, tried)?;
        segments.push(segment);
        Some(segments)
    })
}

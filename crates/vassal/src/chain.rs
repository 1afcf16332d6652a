//! The tab-separated chain that holds the types, or the states, of a piece's traits.
//!
//! Vassal writes `outer TAB escape(inner)`, so the separator after the nth trait carries n - 1
//! backslashes. Unescaping level by level is cubic in the number of traits; counting the
//! backslashes before each tab reads the chain in one pass.

use std::borrow::Cow;

use crate::EncodeError;
use crate::sequence::{self, push_field, unquote, unquote_cow};

/// Splits a chain into at most `most` links, outermost first.
pub(crate) fn split(text: &str, most: usize) -> Vec<Cow<'_, str>> {
    if is_flat(text) {
        return sequence::split(text, '\t').take(most).collect();
    }
    let mut links = Vec::new();
    let mut rest = text;
    loop {
        let depth = links.len();
        if depth + 1 >= most {
            links.push(unescape(rest, depth));
            return links;
        }
        let separator = tabs(rest).find(|&(_, run)| run <= depth);
        let Some((at, run)) = separator else {
            links.push(unquote_cow(unescape(rest, depth + 1)));
            return links;
        };
        links.push(unquote_cow(unescape(&rest[..at - run], depth + 1)));
        rest = unquote(&rest[at + 1..]);
    }
}

/// Vassal 3.8 no longer nests: three or more top-level fields are one trait each.
fn is_flat(text: &str) -> bool {
    text.match_indices('\t')
        .filter(|&(at, _)| !text[..at].ends_with('\\'))
        .nth(1)
        .is_some()
}

/// Each tab's position, with the number of backslashes just before it.
fn tabs(text: &str) -> impl Iterator<Item = (usize, usize)> {
    text.match_indices('\t').map(|(at, _)| {
        let run = text.as_bytes()[..at]
            .iter()
            .rev()
            .take_while(|&&byte| byte == b'\\');
        (at, run.count())
    })
}

fn unescape(link: &str, levels: usize) -> Cow<'_, str> {
    if !link.contains('\t') {
        return Cow::Borrowed(link);
    }
    let mut out = String::with_capacity(link.len());
    let mut start = 0;
    for (at, run) in tabs(link) {
        out.push_str(&link[start..at - run.min(levels)]);
        start = at;
    }
    out.push_str(&link[start..]);
    Cow::Owned(out)
}

/// Joins links, outermost first, in the nested form.
pub(crate) fn join(links: &[&str]) -> Result<String, EncodeError> {
    let Some((&base, outer)) = links.split_last() else {
        return Ok(String::new());
    };
    // The base is escaped once less than it is unescaped, so a tab in it would end it.
    if base.contains('\t') {
        return Err(EncodeError::Character {
            character: '\t',
            place: "a basic piece",
        });
    }
    let mut out = String::new();
    let mut open_quotes = 0;
    let ends_in_quote = base.ends_with('\'') || base.starts_with('\\');
    for (depth, link) in outer.iter().enumerate() {
        // A tail that is in quotes by chance is quoted again, like any other field.
        if depth > 0 && ends_in_quote && link.starts_with(['\'', '\\']) {
            out.push('\'');
            open_quotes += 1;
        }
        push_field(&mut out, link, '\t', depth + 1)?;
        out.extend(std::iter::repeat_n('\\', depth));
        out.push('\t');
    }
    if outer.is_empty() {
        out.push_str(base);
    } else {
        push_field(&mut out, base, '\t', 0)?;
    }
    out.extend(std::iter::repeat_n('\'', open_quotes));
    Ok(out)
}

#[cfg(test)]
mod tests {
    use super::{join, split};
    use crate::sequence;

    /// Takes one link off at a time, as Vassal does.
    fn peeled(text: &str, count: usize) -> Vec<String> {
        let (mut links, mut rest) = (Vec::new(), text.to_owned());
        for _ in 1..count {
            let mut fields = sequence::split(&rest, '\t');
            links.push(fields.text().into_owned());
            rest = fields.text().into_owned();
        }
        links.push(rest);
        links
    }

    #[test]
    fn a_tail_that_is_in_quotes_because_its_ends_are_is_quoted_again() {
        let text = join(&["a", r"\b", r"\c"]).unwrap();
        assert_eq!(text, "a\t''\\b'\\\t'\\c''");
    }

    #[test]
    fn links_come_back_however_they_start_and_end() {
        let bases = ["", "a", "'", "'a", "a'", "'a'", r"\", r"\a", r"\a'"];
        let outer = [&bases[..], &["\t", "\ta", "a\t", "'\t'", "\\\t"]].concat();
        for base in bases {
            for index in 0..outer.len().pow(3) {
                let link = |place| outer[index / outer.len().pow(place) % outer.len()];
                let links = [link(0), link(1), link(2), base];
                let text = join(&links).unwrap();
                assert_eq!(peeled(&text, links.len()), links, "{text:?}");
                assert_eq!(split(&text, links.len()), links, "{text:?}");
            }
        }
    }
}

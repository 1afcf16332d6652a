//! The tab-separated chain that holds the types, or the states, of a piece's traits.
//!
//! Vassal has always nested a chain as `outer TAB escape(inner)`, so the separator after the nth
//! trait carries n - 1 backslashes. Vassal 3.8 writes its own traits flat, and still nests what
//! lies inside a custom trait. One rule reads both: the last field of a level may be a chain of
//! the next level. Unescaping level by level is cubic in the number of traits; counting the
//! backslashes before each tab is linear.

use std::borrow::Cow;
use std::ops::Range;

use crate::EncodeError;
use crate::sequence::{backslashes_before, push_field, unquoted};

/// The maximum number of tabs that are read, far more than any real piece has. It bounds the memory
/// that a hostile chain takes.
const MAX_TABS: usize = 1 << 22;

/// The position of one trait's type or state in a chain.
pub(crate) struct Link {
    /// The link's bytes, without the quotes around them.
    pub(crate) range: Range<usize>,
    /// How many times a tab in it has been escaped.
    pub(crate) escapes: usize,
}

/// Splits a chain into at most `max_links` links, outermost first.
pub(crate) fn split(text: &str, max_links: usize) -> Vec<Cow<'_, str>> {
    let links = links(text.as_bytes(), 0, max_links).into_iter();
    links
        .map(|link| unescape(&text[link.range], link.escapes))
        .collect()
}

/// Finds at most `max_links` links, outermost first, of a chain that has been escaped `level`
/// times.
pub(crate) fn links(text: &[u8], mut level: usize, max_links: usize) -> Vec<Link> {
    // List each tab with the fewest backslashes that any later tab has. A nesting level continues
    // while some later tab is escaped no more than that level.
    let all = tabs(text).take(MAX_TABS);
    let mut tabs: Vec<_> = all.map(|(at, run)| (at, run, usize::MAX)).collect();
    let mut fewest = usize::MAX;
    for (_, run, later) in tabs.iter_mut().rev() {
        *later = fewest;
        fewest = fewest.min(*run);
    }
    let mut tabs = tabs.into_iter();
    let (mut links, mut rest) = (Vec::new(), 0..text.len());
    let mut starts_level = true;
    loop {
        let is_last = links.len() + 1 >= max_links;
        if is_last && starts_level {
            links.push(Link {
                range: rest,
                escapes: level,
            });
            return links;
        }
        let separator = tabs.find(|&(_, run, _)| run <= level);
        let end = separator.map_or(rest.end, |(at, run, _)| at - run);
        links.push(Link {
            range: unquoted(text, rest.start..end),
            escapes: level + 1,
        });
        let Some((at, _, later)) = separator.filter(|_| !is_last) else {
            return links;
        };
        rest.start = at + 1;
        starts_level = later > level;
        if starts_level {
            rest = unquoted(text, rest);
            level += 1;
        }
    }
}

/// Each tab's position, with the number of backslashes just before it.
fn tabs(text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    memchr::memchr_iter(b'\t', text).map(|at| (at, backslashes_before(text, at)))
}

fn unescape(link: &str, levels: usize) -> Cow<'_, str> {
    if !link.contains('\t') {
        return Cow::Borrowed(link);
    }
    let mut out = String::with_capacity(link.len());
    let mut start = 0;
    for (at, run) in tabs(link.as_bytes()) {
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
    let mut out = String::with_capacity(links.iter().map(|it| it.len() + links.len()).sum());
    let mut open_quotes = 0;
    let ends_in_quote = base.ends_with('\'') || base.starts_with('\\');
    for (depth, link) in outer.iter().enumerate() {
        // If the rest of the chain happens to start and end with a quote, it is quoted again, like
        // any other field.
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

    /// Splits a chain by unescaping one link at a time, as Vassal does.
    fn split_level_by_level(text: &str, count: usize) -> Vec<String> {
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
    fn any_trait_may_nest_what_is_inside_it() {
        let links = ["a\tb", "", r"\c", "'d'", "e\t", "base"];
        for nesting in 0..1 << (links.len() - 1) {
            let mut fields = vec![links[links.len() - 1].to_owned()];
            for (depth, link) in links.iter().enumerate().rev().skip(1) {
                if nesting >> depth & 1 == 1 {
                    fields = vec![sequence::join(&fields, '\t').unwrap()];
                }
                fields.insert(0, (*link).to_owned());
            }
            let text = sequence::join(&fields, '\t').unwrap();
            assert_eq!(split(&text, links.len()), links, "{text:?}");
            assert_eq!(split(&text, usize::MAX), links, "{text:?}");
        }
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
                assert_eq!(split_level_by_level(&text, links.len()), links, "{text:?}");
                assert_eq!(split(&text, links.len()), links, "{text:?}");
            }
        }
    }
}

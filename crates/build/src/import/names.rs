//! Short names for files, keys and columns, made from what a module calls things.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_SLUG_LENGTH: usize = 32;

/// `Main Map (1805)` as `main-map-1805`. It may be empty.
pub fn slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let plain: String = lower
        .nfd()
        .filter(|&c| !is_combining_mark(c))
        .nfc()
        .collect();
    let words: Vec<_> = plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let short: String = words.join("-").chars().take(MAX_SLUG_LENGTH).collect();
    short.trim_end_matches('-').to_owned()
}

/// The names that have been given out in one place.
#[derive(Default)]
pub struct UsedNames(HashSet<String>);

impl UsedNames {
    /// `name`, with `joint` and a number after it if need be.
    pub fn claim(&mut self, name: &str, joint: char) -> String {
        let mut free = name.to_owned();
        let mut number = 1;
        while !self.0.insert(free.clone()) {
            number += 1;
            free = format!("{name}{joint}{number}");
        }
        free
    }

    /// A path in `folder` for the file of something called `name`, with no ending.
    pub fn path(&mut self, folder: &str, name: &str, otherwise: &str) -> String {
        let slug = Some(slug(name)).filter(|slug| !slug.is_empty());
        let stem = super::files::portable(&slug.unwrap_or_else(|| self::slug(otherwise)));
        // Upper case and back makes one of the letters that a case-blind disk takes for the same.
        self.claim(
            &format!("{folder}/{}", stem.to_uppercase().to_lowercase()),
            '-',
        )
    }
}

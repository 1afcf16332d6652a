//! Short names for files, keys and columns, made from what a module calls things.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_SLUG_LENGTH: usize = 32;

/// Turns `Main Map (1805)` into `main-map-1805`. The result may be empty.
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

/// The names in use in one scope.
#[derive(Default)]
pub struct UsedNames(HashSet<String>);

impl UsedNames {
    /// Takes `name`, adding `joint` and a number if it is in use.
    pub fn claim(&mut self, name: &str, joint: char) -> String {
        let mut free = name.to_owned();
        let mut number = 1;
        while !self.0.insert(free.clone()) {
            number += 1;
            free = format!("{name}{joint}{number}");
        }
        free
    }

    /// Takes a path in `folder`, with no extension, for the file of something called `name`.
    pub fn path(&mut self, folder: &str, name: &str, otherwise: &str) -> String {
        let slug = Some(slug(name)).filter(|slug| !slug.is_empty());
        let stem = super::files::portable(&slug.unwrap_or_else(|| self::slug(otherwise)));
        // Converting to upper case and back merges the letters that a case-insensitive file system
        // treats as equal.
        self.claim(
            &format!("{folder}/{}", stem.to_uppercase().to_lowercase()),
            '-',
        )
    }
}

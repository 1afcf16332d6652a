//! Keeps the names of files, keys and columns apart.

use std::collections::HashSet;

use crate::names::slug;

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
        let slug = Some(slug(&spaced(name))).filter(|slug| !slug.is_empty());
        let stem = super::files::portable(&slug.unwrap_or_else(|| self::slug(&spaced(otherwise))));
        // Converting to upper case and back merges the letters that a case-insensitive file system
        // treats as equal.
        self.claim(
            &format!("{folder}/{}", stem.to_uppercase().to_lowercase()),
            '-',
        )
    }
}

/// Puts a space where a small letter meets a capital, as in `CommandCards`.
fn spaced(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        text.extend((letter.is_uppercase() && text.ends_with(char::is_lowercase)).then_some(' '));
        text.push(letter);
    }
    text
}

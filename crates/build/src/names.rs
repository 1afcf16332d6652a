//! Short names for files, keys and ids, made from what a module calls things.

use liege_vassal::plain_text;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_SLUG_LENGTH: usize = 32;

/// Turns `Main Map (1805)` into `main-map-1805`. A long name loses its last words, and the result may
/// be empty.
pub fn slug(name: &str) -> String {
    let lower = plain_text(name).to_lowercase();
    let plain: String = lower
        .nfd()
        .filter(|&c| !is_combining_mark(c))
        .nfc()
        .collect();
    let mut words = plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut slug = String::from_iter(
        words
            .next()
            .unwrap_or_default()
            .chars()
            .take(MAX_SLUG_LENGTH),
    );
    for word in words {
        if slug.chars().count() + 1 + word.chars().count() > MAX_SLUG_LENGTH {
            break;
        }
        slug.extend(["-", word]);
    }
    slug
}

/// A slug that is also an id, which has only ASCII. `None` if nothing is left of the name.
pub fn id_from(name: &str) -> Option<String> {
    Some(slug(&slug(name).replace(|c: char| !c.is_ascii(), " "))).filter(|it| !it.is_empty())
}

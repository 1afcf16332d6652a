//! Hints for a word that is not one of those allowed.
//!
//! This is shared with the command line, and may change in any release.

use crate::text::say;
use crate::{Text, is_internal};

const MAX_LISTED: usize = 16;

/// The choice that `typed` is most likely a typo for, if any is close.
pub fn nearest<'c>(typed: &str, choices: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let typed = typed.to_lowercase();
    let edits_allowed = typed.chars().count().div_ceil(3).min(3);
    let edits = |choice: &str| strsim::osa_distance(&typed, &choice.to_lowercase());
    let choices = choices.into_iter().filter(|choice| !is_internal(choice));
    let near = choices.map(|choice| (edits(choice), choice));
    let (_, choice) = near
        .filter(|(edits, _)| *edits <= edits_allowed)
        .min_by_key(|(edits, _)| *edits)?;
    Some(choice)
}

pub(crate) fn did_you_mean(near: &str) -> Text {
    say!("did you mean `{near}`?", "¿querías decir `{near}`?")
}

/// A hint that gives the nearest spelling, or else lists the choices.
pub fn suggest<'c>(typed: &str, choices: impl IntoIterator<Item = &'c str>) -> Text {
    let choices = Vec::from_iter(choices.into_iter().filter(|choice| !is_internal(choice)));
    if let Some(near) = nearest(typed, choices.iter().copied()) {
        return did_you_mean(near);
    }
    if choices.is_empty() {
        return say!("none is declared yet", "aún no se ha declarado ninguno");
    }
    let more = if choices.len() > MAX_LISTED {
        ", ..."
    } else {
        ""
    };
    let list = choices[..choices.len().min(MAX_LISTED)].join("`, `");
    say!("use one of `{list}`{more}", "usa uno de `{list}`{more}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_likely_slip_is_suggested() {
        let keys = ["name", "color", "playable"];
        assert_eq!(nearest("nmae", keys), Some("name"));
        assert_eq!(nearest("Colour", keys), Some("color"));
        assert_eq!(nearest("size", keys), None);
    }
}

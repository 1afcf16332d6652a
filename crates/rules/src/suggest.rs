//! Hints for a word that is not one of those allowed.
//!
//! This is shared with the command line, and may change in any release.

use crate::text::say;
use crate::{Text, is_internal};

const MOST_LISTED: usize = 16;

/// The choice that `typed` looks like a slip for.
pub fn nearest<'c>(typed: &str, choices: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let typed = typed.to_lowercase();
    let slips_allowed = typed.chars().count().div_ceil(3).min(3);
    let slips = |choice: &str| strsim::osa_distance(&typed, &choice.to_lowercase());
    let choices = choices.into_iter().filter(|choice| !is_internal(choice));
    let near = choices.map(|choice| (slips(choice), choice));
    let (_, choice) = near
        .filter(|(slips, _)| *slips <= slips_allowed)
        .min_by_key(|(slips, _)| *slips)?;
    Some(choice)
}

pub(crate) fn did_you_mean(near: &str) -> Text {
    say!("did you mean `{near}`?", "¿querías decir `{near}`?")
}

/// The nearest spelling, or else what is allowed.
pub fn suggest<'c>(typed: &str, choices: impl IntoIterator<Item = &'c str>) -> Text {
    let choices = Vec::from_iter(choices.into_iter().filter(|choice| !is_internal(choice)));
    if let Some(near) = nearest(typed, choices.iter().copied()) {
        return did_you_mean(near);
    }
    if choices.is_empty() {
        return say!("none is declared yet", "aún no se ha declarado ninguno");
    }
    let more = if choices.len() > MOST_LISTED {
        ", ..."
    } else {
        ""
    };
    let list = choices[..choices.len().min(MOST_LISTED)].join("`, `");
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

//! Phrases that several rules share.

use indexmap::IndexSet;
use liege_rules::{Lang, Text};

/// The most things that a list names, which is enough for every culture. It counts the rest.
const MAX_LISTED: usize = 13;
/// The most characters that a message quotes of what a player typed.
const MAX_QUOTED: usize = 40;

/// "A, B and C", without repeats.
pub fn all_of<'a>(names: impl IntoIterator<Item = &'a Text>) -> Text {
    list(names, &Text::new("and", "y"))
}

/// "A, B or C", without repeats.
pub fn one_of<'a>(names: impl IntoIterator<Item = &'a Text>) -> Text {
    list(names, &Text::new("or", "o"))
}

fn list<'a>(names: impl IntoIterator<Item = &'a Text>, conjunction: &Text) -> Text {
    let names: IndexSet<_> = names.into_iter().collect();
    Text::each(|lang| {
        let mut words: Vec<_> = names.iter().map(|name| name.get(lang).to_owned()).collect();
        if words.len() > MAX_LISTED {
            let rest = words.drain(MAX_LISTED - 1..).count();
            words.push(format!(
                "{rest} {}",
                if lang == Lang::Es { "más" } else { "more" }
            ));
        }
        match words.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                format!("{} {} {last}", rest.join(", "), conjunction.get(lang))
            }
            _ => words.concat(),
        }
    })
}

/// Text from a game file, cut short if it would swamp the message.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A value from a game file, as typed.
pub fn quoted(text: &str) -> Text {
    match text {
        "" => nothing(),
        _ => format!("`{}`", shortened(text)).into(),
    }
}

pub fn nothing() -> Text {
    Text::new("nothing", "nada")
}

pub fn number(number: impl ToString) -> Text {
    number.to_string().into()
}

/// "1 turn" or "3 turns", from the singular and plural in English and then in Spanish.
pub fn counted(count: i64, en: [&str; 2], es: [&str; 2]) -> Text {
    let form = usize::from(count != 1);
    Text::new(
        format!("{count} {}", en[form]),
        format!("{count} {}", es[form]),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(names: &str) -> Text {
        all_of(&names.split_whitespace().map(Text::from).collect::<Vec<_>>())
    }

    #[test]
    fn lists_drop_repeats_and_stay_short() {
        assert_eq!(listed("a").get(Lang::En), "a");
        assert_eq!(listed("a b a c").get(Lang::Es), "a, b y c");
        assert_eq!(
            listed("a b c d e f g h i j k l m n").get(Lang::En),
            "a, b, c, d, e, f, g, h, i, j, k, l and 2 more"
        );
    }

    #[test]
    fn long_values_are_cut_between_characters() {
        assert_eq!(shortened(&"ñ".repeat(41)), format!("{}…", "ñ".repeat(40)));
    }
}

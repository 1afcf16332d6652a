//! Collects the module's texts, and writes their translations.
//!
//! A designer's text never goes into a format or an expression, where Vassal would evaluate it. It
//! becomes a *message*, a constant property whose value is shown as it is.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;

use liege_rules::{Lang, Text};
use liege_vassal::traits::Value;
use liege_vassal::{Element, EncodeError};

use super::beanshell;
use super::component::Component;
use crate::game::Game;

pub struct Translations<'g> {
    game: &'g Game,
    /// The texts in traits, keyed by their wording in the module's language, which is how Vassal
    /// looks them up.
    piece_texts: BTreeMap<String, Text>,
    messages: BTreeMap<String, Text>,
    /// The name that each message of a [`lookup_by_name`](Self::lookup_by_name) stands for.
    named: HashMap<String, String>,
    /// Two names that Vassal reads as one number, if a look-up must tell such a pair apart.
    pub confused: Option<[String; 2]>,
}

/// The start of the names of the messages in a [look-up](Translations::lookup).
pub fn prefix(lookup: &str) -> String {
    format!("liege_{lookup}.")
}

impl<'g> Translations<'g> {
    pub fn new(game: &'g Game) -> Self {
        // Names come first, since unlike menu entries they cannot be padded.
        let names = game
            .kinds
            .keys()
            .flat_map(|kind| game.table(kind).rows.values())
            .map(|row| &row.name);
        let piece_texts = names
            .map(|name| (name.get(game.language()).to_owned(), name.clone()))
            .collect();
        Self {
            game,
            piece_texts,
            messages: BTreeMap::new(),
            named: HashMap::new(),
            confused: None,
        }
    }

    /// Registers `text`, and returns the string to put in a trait. Vassal has one translation for
    /// each string, and a submenu takes every entry with a listed label, so the string is padded
    /// with spaces until it clashes with no other and is not `taken`.
    pub fn piece_text(&mut self, text: &Text, taken: &mut HashSet<String>) -> String {
        let mut own = text.get(self.game.language()).to_owned();
        let translations = self.game.languages.translations();
        let differs = |other: &Text| {
            translations
                .iter()
                .any(|&lang| other.get(lang) != text.get(lang))
        };
        while taken.contains(&own) || self.piece_texts.get(&own).is_some_and(differs) {
            own.push(' ');
        }
        taken.insert(own.clone());
        self.piece_texts.insert(own.clone(), text.clone());
        own
    }

    /// Adds `text` as a message, and returns its property's name.
    pub fn message(&mut self, name: &str, text: &Text) -> String {
        let name = format!("liege_{name}");
        self.add(name.clone(), text.clone());
        name
    }

    /// Adds `text` as a message, in the property with this very name.
    pub fn add(&mut self, property: String, text: Text) {
        self.messages.insert(property, text);
    }

    /// Adds a message for each entry, named by a shared prefix and the entry's key. Returns the
    /// prefix.
    pub fn lookup<K: AsRef<str>>(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (K, Text)>,
    ) -> String {
        for (key, text) in entries {
            self.message(&format!("{name}.{}", key.as_ref()), &text);
        }
        prefix(name)
    }

    /// As [`lookup`](Self::lookup), for keys that are names, which an expression may read as numbers.
    pub fn lookup_by_name<'a>(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (&'a str, Text)>,
    ) -> String {
        for (key, text) in entries {
            for reading in beanshell::readings(key) {
                let message = prefix(name) + &reading;
                let earlier = self.named.insert(message.clone(), key.to_owned());
                let replaced = self.messages.insert(message, text.clone());
                if let Some(earlier) = earlier.filter(|it| it != key)
                    && replaced.as_ref() != Some(&text)
                {
                    self.confused = Some([earlier, key.to_owned()]);
                }
            }
        }
        prefix(name)
    }

    /// As [`lookup`](Self::lookup), for the ids of a table's rows by their names in any language.
    pub fn ids_by_name(&mut self, table: &str) -> String {
        let game = self.game;
        let ids = game.table(table).rows.iter().flat_map(|(id, row)| {
            game.languages
                .iter()
                .rev()
                .map(move |&lang| (row.name.get(lang), Text::from(id.as_str())))
        });
        self.lookup_by_name(&format!("id.{table}"), ids)
    }

    /// As [`lookup`](Self::lookup), for names to show. Each starts with a space, without which an
    /// expression would read the name `007` as the number 7.
    pub fn names<'a>(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (&'a str, &'a Text)>,
    ) -> String {
        let spaced = |text: &Text| text.map(|it| format!(" {it}"));
        self.lookup(
            &format!("name.{name}"),
            entries.into_iter().map(|(key, text)| (key, spaced(text))),
        )
    }

    pub fn messages(&self) -> Component {
        let messages = self.messages.iter().map(|(name, text)| {
            Component::new("module.properties.GlobalTranslatableMessage")
                .named_by("name")
                .with("name", name)
                .with_translated("initialValue", text.clone())
        });
        Component::unprefixed("module.properties.GlobalTranslatableMessages")
            .with_children(messages)
    }

    pub fn languages(&self) -> Component {
        let translation = |lang: &Lang| {
            Element::new("VASSAL.i18n.Translation").with("locale", format!("{lang},"))
        };
        Element::new("VASSAL.i18n.Language")
            .with_children(self.game.languages.translations().iter().map(translation))
            .into()
    }

    /// The name and the text of each translation's properties file.
    pub fn bundles(&self, module: &Component) -> Vec<(String, String)> {
        let own = self.game.language();
        let mut texts = Vec::new();
        module.translations(own, "", &mut texts);
        texts.extend(
            self.piece_texts
                .iter()
                .map(|(original, text)| (format!("Piece.{original}"), text)),
        );
        let bundle = |&lang: &Lang| {
            let translated = texts
                .iter()
                .filter(|(_, text)| text.get(lang) != text.get(own));
            let lines = translated
                .map(|(key, text)| format!("{}={}\n", escaped(key), escaped(text.get(lang))));
            (format!("Module_{lang}.properties"), lines.collect())
        };
        self.game
            .languages
            .translations()
            .iter()
            .map(bundle)
            .collect()
    }
}

/// A list of texts, as one attribute.
pub fn list<'a>(texts: impl IntoIterator<Item = &'a Text> + Clone) -> Result<Text, EncodeError> {
    try_each(texts.clone(), |lang| {
        texts
            .clone()
            .into_iter()
            .map(|text| text.get(lang))
            .collect::<Vec<_>>()
            .to_field()
    })
}

/// As [`Text::each_of`], where a wording may fail.
pub fn try_each<'t>(
    parts: impl IntoIterator<Item = &'t Text>,
    write: impl Fn(Lang) -> Result<String, EncodeError>,
) -> Result<Text, EncodeError> {
    let languages = Text::each_of(parts, |_| String::new()).languages();
    languages
        .into_iter()
        .try_fold(Text::default(), |text, lang| {
            Ok(text.with(lang, write(lang)?))
        })
}

/// Escapes a toolbar button's label. Vassal 3.7 evaluates labels and 3.6 does not, so only HTML
/// entities work in both.
pub fn label(text: &Text) -> Text {
    text.map(|text| {
        if !text.contains(['$', '{']) {
            return text.to_owned();
        }
        format!("<html><nobr>{}", as_entities(text))
    })
}

/// A text as HTML entities, none of which Vassal can take for a format or a tag.
pub fn as_entities(text: &str) -> String {
    text.chars()
        .map(|c| format!("&#{};", u32::from(c)))
        .collect()
}

/// A text in all the module's languages at once, for the places where Vassal translates nothing.
pub fn in_all_languages(game: &Game, text: &Text) -> String {
    let mut wordings: Vec<_> = game.languages.iter().map(|&lang| text.get(lang)).collect();
    wordings.dedup();
    wordings.join(" / ")
}

/// Escapes a key or a value of a Java properties file.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for unit in text.encode_utf16() {
        match u8::try_from(unit).map(char::from) {
            Ok(c @ (' ' | '\\' | '=' | ':' | '#' | '!')) => escaped.extend(['\\', c]),
            Ok(c) if c.is_ascii_graphic() => escaped.push(c),
            _ => drop(write!(escaped, "\\u{unit:04x}")),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn a_properties_file_is_ascii_with_its_syntax_escaped() {
        assert_eq!(escaped(" a=b:\\ñ𝄞"), r"\ a\=b\:\\\u00f1\ud834\udd1e");
    }
}

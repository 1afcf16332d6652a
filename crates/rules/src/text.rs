//! Text that people read, in their language.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A language of game text and findings.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Spanish.
    Es,
}

impl Lang {
    /// Every language.
    pub const ALL: &[Self] = &[Self::En, Self::Es];

    /// The ISO 639-1 code.
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Es => "es",
        }
    }

    /// The language with this ISO 639-1 code.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|lang| lang.code() == code)
    }
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// One text in one or more languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text(BTreeMap<Lang, String>);

impl Text {
    /// A text in English and Spanish. [`say!`](crate::say) formats both at once.
    pub fn new(en: impl Into<String>, es: impl Into<String>) -> Self {
        Self::from(en.into()).with(Lang::Es, es)
    }

    /// A text made by calling `write` for each language.
    pub fn each(write: impl Fn(Lang) -> String) -> Self {
        Self(Lang::ALL.iter().map(|&lang| (lang, write(lang))).collect())
    }

    /// This text, with its wording in `lang` set.
    #[must_use]
    pub fn with(mut self, lang: Lang, text: impl Into<String>) -> Self {
        self.0.insert(lang, text.into());
        self
    }

    /// The wording in `lang`, or else in the first language that has one.
    pub fn get(&self, lang: Lang) -> &str {
        let wording = self.0.get(&lang).or_else(|| self.0.values().next());
        wording.map_or("", String::as_str)
    }

    /// Whether `text` is the wording in some language.
    pub fn matches(&self, text: &str) -> bool {
        self.0.values().any(|wording| wording == text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::default().with(Lang::En, text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// Formats a [`Text`] in English and Spanish. Named arguments are themselves [`Text`]s, and
/// appear in the matching language.
///
/// ```
/// use liege_rules::{Lang, Text, say};
///
/// let (count, terrain) = (3, Text::new("forest", "bosque"));
/// let text = say!("{count} in {terrain}", "{count} en {terrain}", terrain = terrain);
/// assert_eq!(text.get(Lang::Es), "3 en bosque");
/// ```
#[macro_export]
macro_rules! say {
    ($en:literal, $es:literal $(, $name:ident = $text:expr)* $(,)?) => {
        $crate::Text::new(
            format!($en $(, $name = $text.get($crate::Lang::En))*),
            format!($es $(, $name = $text.get($crate::Lang::Es))*),
        )
    };
}

pub(crate) use say;

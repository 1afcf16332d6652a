//! Text that people read, in their language.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A language, by its ISO 639-1 code. Liege's own words are in [two](Self::ALL), and a game's may be in any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lang(u8);

/// Every code, with those of Liege's own words first.
const CODES: &str = "en es \
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el eo et eu \
    fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk \
    kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv \
    ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th \
    ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu";

#[allow(
    non_upper_case_globals,
    reason = "they are used as the variants of an enum are"
)]
impl Lang {
    /// English.
    pub const En: Self = Self(0);
    /// Spanish.
    pub const Es: Self = Self(1);
    /// The languages of Liege's own words.
    pub const ALL: &[Self] = &[Self::En, Self::Es];

    /// The ISO 639-1 code.
    pub fn code(self) -> &'static str {
        &CODES[3 * usize::from(self.0)..][..2]
    }

    /// The language with this ISO 639-1 code.
    pub fn from_code(code: &str) -> Option<Self> {
        (0..)
            .zip(CODES.split(' '))
            .find(|(_, it)| *it == code)
            .map(|(nth, _)| Self(nth))
    }

    /// Whether Liege's own words are in it.
    pub fn is_built_in(self) -> bool {
        Self::ALL.contains(&self)
    }
}

impl Default for Lang {
    fn default() -> Self {
        Self::En
    }
}

impl Serialize for Lang {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> Deserialize<'de> for Lang {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        Self::from_code(&code)
            .ok_or_else(|| serde::de::Error::custom(format!("`{code}` is not a language")))
    }
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// One text in one or more languages.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "BTreeMap<Lang, String>")]
pub struct Text(
    /// In the order of the languages. A list is far smaller than a map of so few, and quicker to search.
    Vec<(Lang, String)>,
);

impl Text {
    /// A text in English and Spanish. [`say!`](crate::say) formats both at once.
    pub fn new(en: impl Into<String>, es: impl Into<String>) -> Self {
        Self::from(en.into()).with(Lang::Es, es)
    }

    /// A text made by calling `write` for each language of Liege's own words.
    pub fn each(write: impl Fn(Lang) -> String) -> Self {
        Self::each_of([], write)
    }

    /// The same, and for each other language that one of its `parts` has.
    pub fn each_of<'t>(
        parts: impl IntoIterator<Item = &'t Self>,
        write: impl Fn(Lang) -> String,
    ) -> Self {
        let mut text = Self(Lang::ALL.iter().map(|&it| (it, write(it))).collect());
        for lang in parts.into_iter().flat_map(Self::written_in) {
            if let Err(at) = text.find(lang) {
                text.0.insert(at, (lang, write(lang)));
            }
        }
        text
    }

    fn written_in(&self) -> impl Iterator<Item = Lang> {
        self.0.iter().map(|(lang, _)| *lang)
    }

    fn find(&self, lang: Lang) -> Result<usize, usize> {
        self.0.binary_search_by_key(&lang, |(lang, _)| *lang)
    }

    /// This text, with `change` made to its wording in each language.
    #[must_use]
    pub fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self::each_of([self], |lang| change(self.get(lang)))
    }

    /// The languages of Liege's own words, and then any others that this text has.
    pub fn languages(&self) -> Vec<Lang> {
        let others = self.written_in().filter(|it| !it.is_built_in());
        Lang::ALL.iter().copied().chain(others).collect()
    }

    /// This text, with its wording in `lang` set.
    #[must_use]
    pub fn with(mut self, lang: Lang, text: impl Into<String>) -> Self {
        match self.find(lang) {
            Ok(at) => self.0[at].1 = text.into(),
            Err(at) => self.0.insert(at, (lang, text.into())),
        }
        self
    }

    /// The wording in `lang`, or else in the first language that has one.
    pub fn get(&self, lang: Lang) -> &str {
        let wording = self.0.get(self.find(lang).unwrap_or(0));
        wording.map_or("", |(_, wording)| wording)
    }

    /// Itself, through any number of references. [`say!`](crate::say) needs it.
    #[doc(hidden)]
    pub fn as_text(&self) -> &Self {
        self
    }

    /// Whether `text` is the wording in some language.
    pub fn matches(&self, text: &str) -> bool {
        self.0.iter().any(|(_, wording)| wording == text)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wordings = self.0.iter().map(|(lang, it)| (lang.code(), it));
        f.debug_map().entries(wordings).finish()
    }
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(lang, it)| (lang, it)))
    }
}

impl From<BTreeMap<Lang, String>> for Text {
    fn from(wordings: BTreeMap<Lang, String>) -> Self {
        Self(wordings.into_iter().collect())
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
/// appear in the matching language. Any other language that they have gets the English words.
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
    ($en:literal, $es:literal $(,)?) => {
        $crate::Text::new(format!($en), format!($es))
    };
    ($en:literal, $es:literal $(, $name:ident = $text:expr)+ $(,)?) => {
        match ($(&$text,)+) {
            ($($name,)+) => $crate::Text::each_of([$($name.as_text()),+], |lang| match lang {
                $crate::Lang::Es => format!($es $(, $name = $name.get(lang))+),
                _ => format!($en $(, $name = $name.get(lang))+),
            }),
        }
    };
}

pub(crate) use say;

//! Reads text for players, in each of a module's languages.

use liege_rules::{Lang, Text, say};
use unicode_normalization::UnicodeNormalization;

use crate::error_code::ErrorCode;
use crate::node::{Node, RawValue};
use crate::reader::Reader;
use crate::source_files::Span;

const LONGEST_TEXT: usize = 2000;

/// The message and hint for text that ends in a backslash.
pub fn trailing_backslash_error() -> (Text, Text) {
    (
        say!(
            "Vassal cannot carry text that ends in a backslash",
            "Vassal no admite un texto que acaba en barra invertida"
        ),
        say!(
            "remove it, or put something after it",
            "quítala o escribe algo detrás"
        ),
    )
}

impl Reader<'_> {
    /// Reads one line for players, in each language.
    pub fn text(&mut self, node: &Node) -> Option<Text> {
        self.translated(node, Self::line)
    }

    /// Reads text that may have several lines, since it is only ever drawn in an image.
    pub fn paragraph(&mut self, node: &Node) -> Option<Text> {
        self.translated(node, |reader, node| {
            let text = reader.string(node)?.trim();
            reader
                .check_displayable(&text.replace('\n', " "), node.span)
                .then(|| compose_accents(text))
        })
    }

    /// Reads one line for players that is the same in every language.
    pub fn line(&mut self, node: &Node) -> Option<String> {
        let text = self.string(node)?.trim();
        self.check_displayable(text, node.span)
            .then(|| compose_accents(text))
    }

    /// Reads one value for all languages, or a table with one for each.
    pub fn translated(
        &mut self,
        node: &Node,
        read: impl Fn(&mut Self, &Node) -> Option<String>,
    ) -> Option<Text> {
        let RawValue::Table(entries) = &node.raw else {
            return read(self, node).map(Text::from);
        };
        let mut text = Some(Text::default());
        for (code, entry) in entries {
            let wording = self.language(code, entry.key).zip(read(self, &entry.node));
            text = text
                .zip(wording)
                .map(|(text, (lang, wording))| text.with(lang, wording));
        }
        // A language with no wording of its own falls back on English, which falls back on the module's.
        let own = self.languages.own();
        if !own.is_built_in()
            && entries.contains_key(own.code())
            && !entries.contains_key(Lang::En.code())
        {
            text = text.map(|it| it.clone().with(Lang::En, it.get(own)));
        }
        if entries.is_empty() {
            return self.wrong_type(node, say!("text", "un texto"), "{ en = \"Forest\" }");
        }
        text
    }

    /// Looks up `code` among the module's languages.
    pub fn language(&mut self, code: &str, span: Span) -> Option<Lang> {
        let lang = Lang::from_code(code).filter(|lang| self.languages.contains(lang));
        if lang.is_none() {
            self.error(
                ErrorCode::UnknownKey,
                span,
                say!(
                    "`{code}` is not one of the module's languages",
                    "`{code}` no es un idioma del módulo"
                ),
                say!(
                    "module.toml lists them, as in: languages = [\"en\", \"es\"]",
                    "module.toml los enumera, por ejemplo: languages = [\"en\", \"es\"]"
                ),
            );
        }
        lang
    }

    /// Whether Vassal can show `text` as typed. Reports the reason if not.
    fn check_displayable(&mut self, text: &str, span: Span) -> bool {
        let unprintable = |c: &char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let (message, hint) = if text.is_empty() {
            (
                say!("this text is empty", "este texto está vacío"),
                say!(
                    "write something, or leave the key out",
                    "escribe algo o quita la clave"
                ),
            )
        } else if let Some(c) = text.chars().find(unprintable) {
            let code = u32::from(c);
            (
                say!(
                    "Vassal cannot carry the character U+{code:04X}",
                    "Vassal no admite el carácter U+{code:04X}"
                ),
                say!(
                    "keep the text to one line, with no tabs",
                    "deja el texto en una línea y sin tabuladores"
                ),
            )
        } else if text.ends_with('\\') {
            trailing_backslash_error()
        } else if text
            .get(..5)
            .is_some_and(|start| start.eq_ignore_ascii_case("<html"))
        {
            (
                say!(
                    "Vassal would show this text as a web page",
                    "Vassal mostraría este texto como una página web"
                ),
                say!("do not start it with `<html`", "no lo empieces con `<html`"),
            )
        } else if let Some(entity) = html_entity(text) {
            (
                say!(
                    "Vassal's chat would read `{entity}` as the code of a character",
                    "el chat de Vassal leería `{entity}` como el código de un carácter"
                ),
                say!(
                    "type the character itself, or put a space after `&`",
                    "escribe el propio carácter, o pon un espacio tras `&`"
                ),
            )
        } else if text.chars().count() > LONGEST_TEXT {
            (
                say!("this text is too long", "este texto es demasiado largo"),
                say!(
                    "keep it to {LONGEST_TEXT} characters",
                    "déjalo en {LONGEST_TEXT} caracteres"
                ),
            )
        } else {
            return true;
        };
        self.error(ErrorCode::UnsafeText, span, message, hint);
        false
    }
}

/// Normalises text to NFC. Some programs save `ó` as a letter and an accent, which looks the same
/// but compares as different.
pub(super) fn compose_accents(text: &str) -> String {
    match text.is_ascii() {
        true => text.to_owned(),
        false => text.nfc().collect(),
    }
}

/// The first part of `text` that looks like an HTML entity, such as `&amp;` or `&#38;`.
fn html_entity(text: &str) -> Option<&str> {
    text.match_indices('&').find_map(|(at, _)| {
        let rest = &text[at + 1..];
        let length = rest
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '#')
            .unwrap_or(rest.len());
        match rest[length..].starts_with(';') {
            true if length > 1 => Some(&text[at..at + length + 2]),
            _ => (length > 1 && rest.starts_with('#')).then(|| &text[at..=at + length]),
        }
    })
}

//! Java's regular expressions, as far as `regex-lite` reads them the same way.

use regex_lite::{Captures, Regex, RegexBuilder};

use super::{CannotEvaluate, MAX_LENGTH};

/// The limits on a compiled pattern, in bytes, and on a text. A search takes time in proportion to
/// their product.
const MAX_PATTERN: usize = 1 << 15;
const MAX_TEXT: usize = 1 << 12;

/// Syntax that both libraries accept, with different meanings.
#[rustfmt::skip]
const UNLIKE_JAVA: [&str; 17] = [
    "++", "*+", "?+", "}+", "**", "+*", "?*", "}*", "}{", "[:", r"\<", r"\>", r"\v", r"\b", r"\B", "(?P", "(?x",
];

/// A pattern, with the text in which it is looked for.
pub(super) struct Pattern<'a> {
    regex: Regex,
    text: &'a str,
}

impl<'a> Pattern<'a> {
    pub fn new(pattern: &str, text: &'a str) -> Result<Self, CannotEvaluate> {
        let unescaped = pattern
            .replace(r"\\", "_")
            .replace(r"\+", "_")
            .replace(r"\*", "_")
            .replace(r"\?", "_");
        let has_lines = text.contains(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
        if has_lines || text.len() > MAX_TEXT || UNLIKE_JAVA.iter().any(|it| unescaped.contains(it))
        {
            return Err(CannotEvaluate);
        }
        let regex = RegexBuilder::new(pattern).size_limit(MAX_PATTERN).build();
        let regex = regex.map_err(|_| CannotEvaluate)?;
        Ok(Self { regex, text })
    }

    /// Whether the whole of `text` fits `pattern`.
    pub fn matches(pattern: &str, text: &str) -> Result<bool, CannotEvaluate> {
        // Compiled alone first, so that a stray bracket cannot pair with those added here.
        Pattern::new(pattern, text)?;
        Ok(Pattern::new(&format!("^(?:{pattern})$"), text)?
            .regex
            .is_match(text))
    }

    /// Each match in turn. Unlike `regex-lite`, Java finds an empty match right after another.
    fn all(&self) -> impl Iterator<Item = Captures<'a>> {
        let mut from = Some(0);
        std::iter::from_fn(move || {
            let found = self.regex.captures_at(self.text, from?)?;
            let whole = found.get(0)?;
            from = match whole.is_empty() {
                true => self.text[whole.end()..]
                    .chars()
                    .next()
                    .map(|it| whole.end() + it.len_utf8()),
                false => Some(whole.end()),
            };
            Some(found)
        })
    }

    /// The text with up to `limit` matches replaced. In `with`, `$1` stands for a group.
    pub fn replace(&self, with: &str, limit: usize) -> Result<String, CannotEvaluate> {
        let (mut out, mut done) = (String::new(), 0);
        for found in self.all().take(limit) {
            let whole = found.get(0).ok_or(CannotEvaluate)?;
            out.push_str(&self.text[done..whole.start()]);
            done = whole.end();
            let mut chars = with.chars();
            while let Some(next) = chars.next() {
                match next {
                    '\\' => out.push(chars.next().ok_or(CannotEvaluate)?),
                    '$' => {
                        let group = chars
                            .next()
                            .and_then(|it| it.to_digit(10))
                            .map(|it| it as usize);
                        let group = group.filter(|it| *it < found.len() && found.len() <= 10);
                        out.extend(
                            found
                                .get(group.ok_or(CannotEvaluate)?)
                                .map(|it| it.as_str()),
                        );
                    }
                    _ => out.push(next),
                }
                if out.len() > MAX_LENGTH {
                    return Err(CannotEvaluate);
                }
            }
        }
        Ok(out + &self.text[done..])
    }

    /// The parts between the matches. As in Java, empty ones at the end are dropped.
    pub fn split(&self) -> Vec<String> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for found in self
            .all()
            .filter_map(|it| it.get(0))
            .filter(|it| it.end() > 0)
        {
            parts.push(self.text[done..found.start()].to_owned());
            done = found.end();
        }
        parts.push(self.text[done..].to_owned());
        while done > 0 && parts.pop_if(|it| it.is_empty()).is_some() {}
        parts
    }
}

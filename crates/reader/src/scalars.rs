//! Reads numbers, flags and ids, as TOML and sheets write them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use liege_rules::{DiceError, Text, say};
use liege_vassal::Key;

use crate::dates;
use crate::error_code::ErrorCode;
use crate::node::{Node, RawValue};
use crate::reader::Reader;
use crate::shortcuts::Shortcut;
use crate::source_files::Span;
use crate::texts::compose_accents;

/// The widest range of a number in a source. Vassal's numbers are Java `int`s, and this leaves room
/// to add to them.
pub const ANY_NUMBER: RangeInclusive<i32> = -999_999_999..=999_999_999;

const LONGEST_ID: usize = 64;
const YES: &[&str] = &[
    "true",
    "yes",
    "y",
    "sí",
    "si",
    "s",
    "verdadero",
    "vrai",
    "wahr",
    "x",
    "✓",
    "✔",
];
const NO: &[&str] = &["false", "no", "n", "falso", "faux", "falsch", "-", "–", "—"];

impl Reader<'_> {
    /// Reads a string, or the text that a cell shows.
    pub fn string<'n>(&mut self, node: &'n Node) -> Option<&'n str> {
        match &node.raw {
            RawValue::String(text) | RawValue::Cell { text, .. } => {
                Some(node.shown().unwrap_or(text))
            }
            _ => self.wrong_type(node, say!("text", "un texto"), "\"text\""),
        }
    }

    /// Reads text or a bare number, as a roll or a hex may be written.
    pub fn word(&mut self, node: &Node) -> Option<String> {
        match &node.raw {
            RawValue::Integer(number) => Some(number.to_string()),
            RawValue::Cell { text, .. } if text.contains(['.', ',']) => {
                Some(whole_number(text).map_or_else(|| text.clone(), |it| it.to_string()))
            }
            RawValue::Cell { text, .. } => Some(text.clone()),
            _ => self.string(node).map(|text| text.trim().to_owned()),
        }
    }

    /// Reads an id. An invalid one is reported, but still returned.
    pub fn id(&mut self, node: &Node) -> Option<String> {
        let id = self.word(node)?;
        self.check_id(&id, node.span);
        Some(id)
    }

    /// Reports `id` if it is empty, too long, or has anything but ASCII letters, digits, `-` and
    /// `_`.
    pub fn check_id(&mut self, id: &str, span: Span) {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if id.is_empty() || id.len() > LONGEST_ID || !id.chars().all(allowed) {
            let hint = say!(
                "use up to {LONGEST_ID} ASCII letters, digits, `-` and `_`; what players read goes in `name`",
                "usa hasta {LONGEST_ID} letras ASCII, dígitos, `-` y `_`; lo que leen los jugadores va en `name`"
            );
            self.error(
                ErrorCode::BadId,
                span,
                say!("`{id}` cannot be an id", "`{id}` no puede ser un id"),
                hint,
            );
        }
    }

    /// Reads a whole number within `range`.
    pub fn number(&mut self, node: &Node, range: RangeInclusive<i32>) -> Option<i32> {
        let number = match &node.raw {
            RawValue::Integer(number) => Some(*number),
            RawValue::Cell { text, .. } if is_ambiguous(text) => {
                let (small, large) = (text.replace(',', "."), text.replace(['.', ','], ""));
                let small = small.trim_end_matches('0').trim_end_matches('.');
                let message = say!(
                    "`{text}` could be {small} or {large}",
                    "`{text}` podría ser {small} o {large}"
                );
                let hint = say!(
                    "write a whole number, with no point or comma",
                    "escribe un número entero, sin puntos ni comas"
                );
                self.error(ErrorCode::WrongType, node.span, message, hint);
                return None;
            }
            RawValue::Cell { text, .. } => whole_number(text),
            _ => None,
        };
        let number = number
            .or_else(|| self.wrong_type(node, say!("a whole number", "un número entero"), "3"))?;
        if let Some(number) = i32::try_from(number)
            .ok()
            .filter(|number| range.contains(number))
        {
            return Some(number);
        }
        self.out_of_range(node, &number, number < (*range.start()).into(), range)
    }

    pub(super) fn out_of_range<T>(
        &mut self,
        node: &Node,
        number: &dyn Display,
        is_low: bool,
        range: RangeInclusive<i32>,
    ) -> Option<T> {
        let (min, max) = range.into_inner();
        let hint = if is_low {
            say!("the least allowed is {min}", "el mínimo permitido es {min}")
        } else {
            say!("the most allowed is {max}", "el máximo permitido es {max}")
        };
        let message = say!("{number} is out of range", "{number} está fuera de rango");
        self.error(ErrorCode::OutOfRange, node.span, message, hint);
        None
    }

    /// Reads a size or a count.
    pub fn count(&mut self, node: &Node, min: u16, max: u16) -> Option<u32> {
        self.number(node, min.into()..=max.into())
            .map(i32::unsigned_abs)
    }

    /// Reads two numbers, such as a point or a size.
    pub fn pair(&mut self, node: &Node, range: RangeInclusive<i32>) -> Option<[i32; 2]> {
        match &node.raw {
            RawValue::List(items) if items.len() == 2 => {
                let first = self.number(&items[0], range.clone());
                let second = self.number(&items[1], range);
                Some([first?, second?])
            }
            _ => self.wrong_type(node, say!("two numbers", "dos números"), "[120, 80]"),
        }
    }

    /// Reads `true` or `false`. A cell may also hold 1 or 0, a tick, or yes or no in several
    /// languages.
    pub fn flag(&mut self, node: &Node) -> Option<bool> {
        match &node.raw {
            RawValue::Flag(flag) => Some(*flag),
            RawValue::Cell { text, .. } if whole_number(text) == Some(1) => Some(true),
            RawValue::Cell { text, .. } if whole_number(text) == Some(0) => Some(false),
            RawValue::Cell { text, .. }
                if YES.contains(&&*compose_accents(&text.to_lowercase())) =>
            {
                Some(true)
            }
            RawValue::Cell { text, .. } if NO.contains(&text.to_lowercase().as_str()) => {
                Some(false)
            }
            _ => self.wrong_type(node, say!("`true` or `false`", "`true` o `false`"), "true"),
        }
    }

    /// Reads a colour such as `#b3261e`, and returns it in lower case.
    pub fn color(&mut self, node: &Node) -> Option<String> {
        let is_color = |text: &str| {
            let digits = text.strip_prefix('#').unwrap_or_default();
            digits.len() == 6 && digits.chars().all(|c| c.is_ascii_hexdigit())
        };
        match &node.raw {
            RawValue::String(text) | RawValue::Cell { text, .. } if is_color(text) => {
                Some(text.to_lowercase())
            }
            _ => self.wrong_type(node, say!("a colour", "un color"), "\"#b3261e\""),
        }
    }

    /// Reads and claims a shortcut for the menu of the piece kind `kind`, or else for the toolbar.
    /// An empty one gives `None`.
    pub fn shortcut(&mut self, node: Option<&Node>, kind: Option<&str>) -> Option<Shortcut> {
        let node = node?;
        let text = self.word(node).filter(|text| !text.is_empty())?;
        let Some(key) = Key::from_shortcut(&text) else {
            let message = say!("`{text}` is not a shortcut", "`{text}` no es un atajo");
            let hint = say!(
                "write it like \"Ctrl+R\", \"Ctrl+Shift+Up\" or \"F5\"",
                "escríbelo como \"Ctrl+R\", \"Ctrl+Shift+Up\" o \"F5\""
            );
            self.error(ErrorCode::WrongType, node.span, message, hint);
            return None;
        };
        let shortcut = Shortcut(key.to_string());
        let at = self.files.describe(node.span);
        let clash_hint = say!("it is also used at {at}", "también se usa en {at}");
        self.claim_shortcut(&shortcut, kind, node.span, clash_hint);
        Some(shortcut)
    }

    /// Records that `kind` uses `shortcut`, and reports it if it is taken. `clash_hint` is shown if
    /// a later use clashes with this one.
    pub fn claim_shortcut(
        &mut self,
        shortcut: &Shortcut,
        kind: Option<&str>,
        span: Span,
        clash_hint: Text,
    ) {
        if let Some(hint) = self.shortcuts.claim(shortcut, kind, clash_hint) {
            let message = say!(
                "the shortcut {shortcut} is taken",
                "el atajo {shortcut} ya está en uso"
            );
            self.error(ErrorCode::Conflict, span, message, hint);
        }
    }

    /// Reads dice, or a range of totals.
    pub fn dice<T: FromStr<Err = DiceError>>(&mut self, node: &Node) -> Option<T> {
        let word = self.word(node)?;
        self.reject_date(node, dates::of_bare_serial(&word))?;
        // A number format can make 6 into `6+`.
        if let Some(Ok(roll)) = node.shown().map(str::parse) {
            return Some(roll);
        }
        let message = say!(
            "cannot read the roll `{word}`",
            "no se entiende la tirada `{word}`"
        );
        let parsed = word.parse::<T>();
        parsed
            .map_err(|error| self.error(ErrorCode::WrongType, node.span, message, error.explain()))
            .ok()
    }
}

/// Parses a cell as a whole number. A spreadsheet may save 3 as `3.0` or `3,00`, and 1200 as
/// `1 200` or `1,200.00`. `3.000` is three in some countries and three thousand in others, so it is
/// refused.
pub(super) fn whole_number(text: &str) -> Option<i128> {
    if let Ok(plain) = text.parse() {
        return Some(plain);
    }
    let text = text.replace(['−', '–'], "-");
    if text.contains(['E', 'e']) {
        // Scientific notation, as in `1.20E+03`.
        let number: f64 = text
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|_| text.contains(['+', '-']))?;
        return (number.fract() == 0.0).then_some(number as i128);
    }
    if is_ambiguous(&text) {
        return None;
    }
    let (whole, point) = match text.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0') => {
            let point = text[whole.len()..].chars().next();
            point
                .filter(|&it| !whole.contains(it))
                .map_or((&*text, None), |_| (whole, point))
        }
        _ => (&*text, None),
    };
    // A single point or comma that remains is a decimal mark, so the number is not whole.
    if point.is_none() && ['.', ','].iter().any(|&it| whole.matches(it).count() == 1) {
        return None;
    }
    let mut groups = whole.split(|c| is_separator(c) && Some(c) != point);
    let first = groups.next().filter(|first| !first.is_empty())?;
    let digits = groups.try_fold(first.to_owned(), |digits, group| {
        (group.len() == 3 && !digits.trim_start_matches(['-', '+']).starts_with('0'))
            .then(|| digits + group)
    });
    digits?.parse().ok()
}

fn is_separator(c: char) -> bool {
    matches!(c, '.' | ',' | '\'' | '’' | '\u{a0}' | '\u{202f}' | ' ')
}

/// Whether the one point or comma in `text` could mark either decimals or thousands.
pub(super) fn is_ambiguous(text: &str) -> bool {
    text.split_once(['.', ',']).is_some_and(|(whole, rest)| {
        whole
            .parse::<i16>()
            .is_ok_and(|it| it != 0 && it.unsigned_abs() < 1000)
            && rest.len() == 3
            && rest.bytes().all(|digit| digit.is_ascii_digit())
    })
}

#[cfg(test)]
mod tests {
    use super::whole_number;

    #[test]
    fn a_cell_is_a_whole_number_only_when_it_is_unambiguous() {
        for (cells, number) in [
            (&["3", "+3", "3.0", "3,00", "3.0000", "03"][..], 3),
            (&["−3", "–3", "-3,0"], -3),
            (
                &["1\u{a0}200", "1,200.00", "1.200,0", "1200.000", "1.20E+03"],
                1200,
            ),
            (&["1,000,000", "1.000.000"], 1_000_000),
            (&["0.000"], 0),
        ] {
            for cell in cells {
                assert_eq!(whole_number(cell), Some(number), "{cell}");
            }
        }
        for cell in [
            "3.5",
            "3.000",
            "1,000",
            "0.125",
            "1234.567",
            "1 234,567",
            "1 2",
            "three",
            "",
        ] {
            assert_eq!(whole_number(cell), None, "{cell}");
        }
    }
}

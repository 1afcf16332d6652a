//! Exact fractions, such as the ½ that a road costs.

use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;
use serde::{Deserialize, Serialize};

use crate::Text;
use crate::text::say;

/// The fractions that have a character of their own, which is how rulebooks print them.
const GLYPHS: [(char, i64, i64); 9] = [
    ('½', 1, 2),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
];

/// A rational number, which may be whole. It is stored as its numerator and its denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i64; 2]", into = "[i64; 2]")]
pub struct Fraction(Ratio<i64>);

/// Why a text is not a [`Fraction`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FractionError {
    /// The text is not written as a fraction, or is too large.
    #[error("this is not a fraction")]
    Unreadable,
    /// A decimal such as 0.33, which may or may not stand for this many thirds.
    #[error("this decimal is nearly {0}/3")]
    NearlyThirds(i64),
}

impl FractionError {
    /// The error message for `text`.
    pub fn message(self, text: &str) -> Text {
        match self {
            Self::Unreadable => say!("`{text}` is not a number", "`{text}` no es un número"),
            Self::NearlyThirds(thirds) => say!(
                "`{text}` is not quite {thirds}/3, so three of them would not add up",
                "`{text}` no es exactamente {thirds}/3, así que tres no sumarían un entero"
            ),
        }
    }

    /// A hint on what to write instead.
    pub fn hint(self) -> Text {
        match self {
            Self::Unreadable => say!(
                "write it as in `2`, `0.5` or `1/3`",
                "escríbelo como `2`, `0.5` o `1/3`"
            ),
            Self::NearlyThirds(thirds) => say!(
                "if you mean thirds, write `{thirds}/3`; if not, write it over a power of ten, as in `33/100`",
                "si son tercios, escribe `{thirds}/3`; si no, divídelo por una potencia de diez, como en `33/100`"
            ),
        }
    }
}

impl Fraction {
    /// A fraction in lowest terms. `None` if the denominator is 0, or if either part is then too large.
    pub fn new(numerator: i128, denominator: i128) -> Option<Self> {
        Self::narrowed((denominator != 0).then(|| Ratio::new(numerator, denominator))?)
    }

    fn narrowed(wide: Ratio<i128>) -> Option<Self> {
        let [numerator, denominator] = [wide.numer(), wide.denom()].map(|&it| it.try_into().ok());
        Some(Self(Ratio::new_raw(numerator?, denominator?)))
    }

    /// Applies `operation` to two fractions, or returns `None` if the result is too large. The
    /// operation has 128 bits, so it cannot overflow.
    pub(crate) fn combine(
        self,
        other: Self,
        operation: impl FnOnce(Ratio<i128>, Ratio<i128>) -> Ratio<i128>,
    ) -> Option<Self> {
        let wide = |Self(it)| Ratio::new_raw((*it.numer()).into(), (*it.denom()).into());
        Self::narrowed(operation(wide(self), wide(other)))
    }

    /// The sum, or `None` if it is too large.
    pub(crate) fn checked_add(self, other: Self) -> Option<Self> {
        match self.whole().zip(other.whole()) {
            Some((a, b)) => a.checked_add(b).map(Self::from),
            None => self.combine(other, |a, b| a + b),
        }
    }

    /// The number, if it is whole.
    pub fn whole(self) -> Option<i64> {
        self.0.is_integer().then(|| *self.0.numer())
    }

    /// The number, rounded down.
    pub fn floor(self) -> i64 {
        self.0.numer().div_euclid(*self.0.denom())
    }

    /// The nearest decimal number.
    pub fn to_f64(self) -> f64 {
        *self.0.numer() as f64 / *self.0.denom() as f64
    }

    pub(crate) fn is_glyph(c: char) -> bool {
        GLYPHS.iter().any(|&(glyph, ..)| glyph == c)
    }
}

impl From<i64> for Fraction {
    fn from(whole: i64) -> Self {
        Self(whole.into())
    }
}

impl TryFrom<[i64; 2]> for Fraction {
    type Error = FractionError;

    fn try_from([numerator, denominator]: [i64; 2]) -> Result<Self, FractionError> {
        Self::new(numerator.into(), denominator.into()).ok_or(FractionError::Unreadable)
    }
}

impl From<Fraction> for [i64; 2] {
    fn from(Fraction(ratio): Fraction) -> Self {
        [*ratio.numer(), *ratio.denom()]
    }
}

/// Reads `2`, `-0.5`, `3/2`, `1 1/2` and `1½`.
impl FromStr for Fraction {
    type Err = FractionError;

    fn from_str(text: &str) -> Result<Self, FractionError> {
        let (sign, text) = match text.strip_prefix(['-', '−', '–']) {
            Some(rest) => (-1, rest),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        let glyph = |&(glyph, numerator, denominator): &(char, i64, i64)| {
            let whole = text.strip_suffix(glyph)?;
            Some((whole, [numerator, denominator].map(i128::from)))
        };
        let (whole, [numerator, denominator]) = if let Some(parts) = GLYPHS.iter().find_map(glyph) {
            parts
        } else if let Some((before, denominator)) = text.split_once(['/', '⁄']) {
            let before = before.trim_end();
            let (whole, numerator) = before
                .split_once(char::is_whitespace)
                .unwrap_or(("", before));
            (whole, [digits(numerator)?, digits(denominator)?])
        } else if let Some((whole, places)) = text.split_once('.') {
            (
                whole,
                decimals(digits(places).and(Ok(places))?, whole, sign)?,
            )
        } else {
            ("", [digits(text)?, 1])
        };
        let whole = if whole.is_empty() { 0 } else { digits(whole)? };
        Self::new(sign * (whole * denominator + numerator), denominator)
            .ok_or(FractionError::Unreadable)
    }
}

fn digits(text: &str) -> Result<i128, FractionError> {
    let text = text.trim();
    let is_digits = text.len() <= 18 && text.bytes().all(|it| it.is_ascii_digit());
    let number = text.parse().ok().filter(|_| is_digits);
    number.ok_or(FractionError::Unreadable)
}

/// The numerator and the denominator for the `places` after a decimal point.
fn decimals(places: &str, whole: &str, sign: i128) -> Result<[i128; 2], FractionError> {
    let places = places.trim().trim_end_matches('0');
    let (numerator, scale) = (
        digits(places).unwrap_or(0),
        10_i128.pow(places.len() as u32),
    );
    // The numerator over `denominator` that is the same to seven places, or to all that there are.
    let over = |denominator: i128| {
        let nearest = (numerator * denominator + scale / 2) / scale;
        let error = (numerator * denominator - nearest * scale).abs();
        (error < denominator * (scale / 10_000_000).max(1)).then_some(nearest)
    };
    let simple = match (places.len(), over(3)) {
        // A spreadsheet saves a third as 0.333333333333333.
        (7.., _) => (1..=100).find_map(|denominator| Some([over(denominator)?, denominator])),
        (2.., Some(thirds)) if !places.ends_with('4') => {
            let thirds = sign * (3 * digits(whole).unwrap_or(0) + thirds);
            return Err(FractionError::NearlyThirds(thirds as i64));
        }
        _ => None,
    };
    Ok(simple.unwrap_or([numerator, scale]))
}

/// Formats as a rulebook does: `3`, `½`, `2⅓`, `1.2` or `1 5/6`.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [numerator, denominator] = <[i64; 2]>::from(*self).map(i128::from);
        let (whole, rest) = (numerator.abs() / denominator, numerator.abs() % denominator);
        let lead = |gap| match whole {
            0 => String::new(),
            _ => format!("{whole}{gap}"),
        };
        let is_it = |&&(_, n, d): &&(char, i64, i64)| [rest, denominator] == [n, d].map(i128::from);
        let text = match GLYPHS.iter().find(is_it) {
            _ if rest == 0 => whole.to_string(),
            Some((glyph, ..)) => format!("{}{glyph}", lead("")),
            None if 1000 % denominator == 0 => {
                let places = format!("{:03}", rest * 1000 / denominator);
                format!("{whole}.{}", places.trim_end_matches('0'))
            }
            None => format!("{}{rest}/{denominator}", lead(" ")),
        };
        f.pad_integral(numerator >= 0, "", &text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_read_as_people_and_spreadsheets_write_it_and_shown_as_rulebooks_do() {
        for (texts, parts, shown) in [
            (
                &["1/2", "0.5", ".50", "½", "2 / 4", "+1/2"][..],
                [1, 2],
                "½",
            ),
            (&["3/2", "1 1/2", "1½", "1 ½", "1.5"], [3, 2], "1½"),
            (&["-1 1/3", "−4/3", "-1.3333333333333333"], [-4, 3], "-1⅓"),
            (&["0.666666666666667", "0.66666666"], [2, 3], "⅔"),
            (&["0.3", "0.30000000000000004"], [3, 10], "0.3"),
            (&["0.34"], [17, 50], "0.34"),
            (&["11/6", "1.83333333333333"], [11, 6], "1 5/6"),
            (&["0.0078125"], [1, 128], "1/128"),
            (&["3", "3.0", "6/2", "2.99999999999999"], [3, 1], "3"),
        ] {
            for text in texts {
                let fraction: Fraction = text.parse().expect(text);
                assert_eq!(<[i64; 2]>::from(fraction), parts, "{text}");
                assert_eq!(fraction.to_string(), shown);
                assert_eq!(shown.parse(), Ok(fraction));
            }
        }
    }

    #[test]
    fn what_is_in_doubt_is_refused() {
        for (text, thirds) in [("0.33", 1), ("0.66", 2), ("1.667", 5), ("-0.3330", -1)] {
            let error = FractionError::NearlyThirds(thirds);
            assert_eq!(text.parse::<Fraction>(), Err(error), "{text}");
        }
        let huge = "9".repeat(40);
        for text in ["", "1/0", "1.", "1/2/3", "1-1/2", "--1", "1.5/2", &huge] {
            let error = FractionError::Unreadable;
            assert_eq!(text.parse::<Fraction>(), Err(error), "{text}");
        }
    }
}

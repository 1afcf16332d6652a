//! Applies Excel's number formats, which decide what a cell displays: 2 is `+2` under `+0;-0;0`.

use ooxml_numfmt::ast::{FormatPart, FractionPart, Section};
use ooxml_numfmt::{FormatOptions, NumberFormat};

/// Excel's own limits, in characters.
const LONGEST_CODE: usize = 255;
const LONGEST_TEXT: usize = 32_767;
const GENERAL: &str = "general";

/// A format for numbers or text, and not for dates.
pub struct Format(NumberFormat);

impl Format {
    /// Parses a format code. `None` if a cell with this code displays its plain value.
    pub fn parse(code: &str) -> Option<Self> {
        let lower = code.to_ascii_lowercase();
        if [GENERAL, "@"].contains(&&*lower) || code.chars().count() > LONGEST_CODE {
            return None;
        }
        // The library takes a section that is only `General` for an empty one. An empty quote tells them apart.
        let mut code = code.to_owned();
        for (at, _) in lower.rmatch_indices(GENERAL) {
            code.insert_str(at + GENERAL.len(), "\"\"");
        }
        let format = NumberFormat::parse(&code).ok()?;
        (!format.is_date_format()).then_some(Self(format))
    }

    pub fn is_percentage(&self) -> bool {
        self.0.is_percentage()
    }

    /// Formats a number, without the spaces that align it.
    pub fn number(&self, number: f64) -> Option<String> {
        let index = self.0.select_section_index(number);
        let section = &self.0.sections()[index];
        if section.parts().is_empty() {
            return Some(String::new());
        }
        let show = |format: &NumberFormat, number: f64| {
            let text = format.try_format(number, &FormatOptions::default()).ok()?;
            Some(Vec::from_iter(text.split_ascii_whitespace()).join(" "))
        };
        if !(0.0..largest(section)).contains(&number.abs()) {
            None
        } else if self.0.has_condition() {
            show(&self.0, number)
        } else if index == 1 && section.parts().contains(&FormatPart::GeneralNumber) {
            // The section for negative numbers brings its own sign.
            let alone = NumberFormat::from_sections(vec![section.clone()]).ok()?;
            show(&alone, -number)
        } else {
            // 1.005 is stored as slightly less, and must still round up.
            let text = show(&self.0, number * (1.0 + f64::EPSILON))?;
            let zero = show(&self.0, 0.0).filter(|zero| text.strip_prefix('-') == Some(zero));
            zero.filter(|_| index == 0).or(Some(text))
        }
    }

    /// Formats a text.
    pub fn text(&self, text: &str) -> Option<String> {
        (text.len() <= LONGEST_TEXT).then(|| self.0.format_text(text, &FormatOptions::default()))
    }
}

/// The size below which a section can format a number. A spreadsheet keeps 15 digits, but the
/// library overflows sooner on a fraction such as `7/2`.
fn largest(section: &Section) -> f64 {
    let count = |is_it: fn(&FractionPart) -> bool| {
        let parts = section.parts().iter();
        parts
            .filter(|part| matches!(part, FormatPart::Fraction(it) if is_it(it)))
            .count()
    };
    let below = count(|part| matches!(part, FractionPart::DenominatorDigit(_)));
    if below > 0 && count(|part| matches!(part, FractionPart::IntegerDigit(_))) == 0 {
        (0..below).fold(1e8, |largest, _| largest / 10.0)
    } else {
        1e15
    }
}

#[cfg(test)]
mod tests {
    use super::Format;

    #[test]
    fn a_number_is_shown_as_a_spreadsheet_shows_it() {
        for (code, number, shown) in [
            ("+0;-0;0", 2.0, "+2"),
            ("+0;-0;0", -2.0, "-2"),
            ("+0;-0;0", 0.0, "0"),
            ("+0;-0;;@", 0.0, ""),
            ("+General;-General;0", -0.5, "-0.5"),
            ("[Red]General", 2.5, "2.5"),
            ("# ?/?", 1.0 / 3.0, "1/3"),
            ("# ??/??", 1.5, "1 1/2"),
            ("# ?/?\\\"", 2.5, "2 1/2\""),
            ("?/?", 3.5, "7/2"),
            ("0000", 205.0, "0205"),
            ("00\\.00", 205.0, "02.05"),
            ("0.00", 1.005, "1.01"),
            ("0.0", -0.04, "0.0"),
            ("0%", 0.125, "13%"),
            ("0\":1\"", 2.0, "2:1"),
            ("#,##0,\"k\"", 1_234_567.0, "1,235k"),
            ("#,##0\\ [$€-C0A]", 1200.0, "1,200 €"),
            ("[=1]0\" step\";0\" steps\"", 1.0, "1 step"),
            ("0.00E+00", 1200.0, "1.20E+03"),
        ] {
            let format = Format::parse(code).unwrap();
            assert_eq!(format.number(number).unwrap(), shown, "{code}");
        }
        let vast = Format::parse("0/#########").unwrap();
        assert_eq!(vast.number(1_234_567.891), None);
    }
}

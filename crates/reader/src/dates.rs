//! Recognises cells that a spreadsheet turned into a date or time, such as `1-2`, `1/2` and `1:2`,
//! and works out what was probably typed.

use liege_rules::{Text, say};

/// The abbreviations of each month, in English, Spanish, French and German.
const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fév",
    "mar mär mrz",
    "apr abr avr",
    "may mai",
    "jun",
    "jul",
    "aug ago aoû",
    "sep",
    "oct okt",
    "nov",
    "dec dic déc dez",
];

/// A date or a time, with the two numbers that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Date {
    /// `2-Jan`.
    DayAndMonth(u32, u32),
    /// `Jan-15`, or `2026-01-02` and the like.
    Other(u32, u32),
    /// `01:02:00`.
    Time(u32, u32),
}

impl Date {
    /// The date or time that a spreadsheet would show as `text`.
    pub fn shown_as(text: &str) -> Option<Self> {
        // Most cells are a word or a number.
        if !text.contains(['-', '/', '.', ':']) {
            return None;
        }
        let text = text.to_lowercase();
        let text = text.trim_end_matches(" 00:00:00").trim_end_matches(" 0:00");
        let clock = text.trim_end_matches(['a', 'p', 'm', '.', ' ', '\u{a0}', '\u{202f}']);
        if let [hours, minutes, "00"] = clock.split(':').collect::<Vec<_>>()[..] {
            return Some(Self::Time(
                small_number(hours, 99)?,
                small_number(minutes, 59)?,
            ));
        }
        let text = text.replace(". ", "-");
        let parts: Vec<_> = text.trim_end_matches('.').split(['-', '/', '.']).collect();
        let is_year = |part: &str| matches!(part.len(), 2 | 4) && part.parse::<u16>().is_ok();
        match parts[..] {
            [a, b] => match month(a) {
                Some(month) => Some(Self::Other(month, small_number(b, 99)?)),
                None => Some(Self::DayAndMonth(small_number(a, 31)?, month(b)?)),
            },
            [year, month, day] if year.len() == 4 && is_year(year) => Some(Self::Other(
                small_number(month, 12)?,
                small_number(day, 31)?,
            )),
            [a, b, year] if is_year(year) => Some(Self::Other(
                small_number(a, 31)?,
                small_number(b, 31).or(month(b))?,
            )),
            _ => None,
        }
    }

    /// Whether this spelling is typical of spreadsheets and rare from people, as `2-Jan` and
    /// `01:02:00` are.
    pub fn is_spreadsheet_style(self) -> bool {
        !matches!(self, Self::Other(..))
    }
}

/// Parses one or two digits as a number from 1 to `max`.
fn small_number(digits: &str, max: u32) -> Option<u32> {
    let number = digits.parse().ok()?;
    (digits.len() <= 2 && (1..=max).contains(&number)).then_some(number)
}

fn month(name: &str) -> Option<u32> {
    let name = match name {
        "sept" | "janv" | "févr" | "mars" | "août" => &name[..name.len() - 1],
        name => name,
    };
    let has_name = |names: &str| names.split(' ').any(|it| it == name);
    let (number, _) = (1..).zip(MONTHS).find(|(_, names)| has_name(names))?;
    Some(number)
}

/// Whether `text` is two small numbers joined as in `13-20`, `1/2` or `3:1`.
pub fn is_range(text: &str) -> bool {
    let is_number = |digits: &str| digits.parse::<u8>().is_ok();
    text.split_once(['-', '–', '/', ':'])
        .is_some_and(|(a, b)| is_number(a) && is_number(b))
}

/// The date with this serial number, as `2026-01-02`. Spreadsheets count days from 30 December
/// 1899.
pub fn of_serial(serial: u32) -> String {
    let is_leap =
        |year: u32| year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
    let (mut year, mut month, mut day) = (1900, 1, serial.saturating_sub(1).clamp(1, 200_000));
    loop {
        let days = match month {
            2 => 28 + u32::from(is_leap(year)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day <= days {
            return format!("{year}-{month:02}-{day:02}");
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - days);
    }
}

/// The date, if `text` is the serial number of a day of this century. A date cell shows that number
/// once its format is cleared.
pub fn of_bare_serial(text: &str) -> Option<Date> {
    let serial = text
        .parse()
        .ok()
        .filter(|it| (36_526..=73_050).contains(it))?;
    Date::shown_as(&of_serial(serial))
}

/// The message and hint for a cell that was turned into a date or time, and now shows `text`.
pub fn explain(text: &str, date: Option<Date>) -> (Text, Text) {
    let message = match date {
        Some(Date::Time(a, b)) => say!(
            "a spreadsheet has turned this into a time, `{text}`; it was probably `{a}:{b}`",
            "una hoja de cálculo ha convertido esto en una hora, `{text}`; seguramente era `{a}:{b}`"
        ),
        Some(Date::DayAndMonth(a, b) | Date::Other(a, b)) => {
            let (low, high) = (a.min(b), a.max(b));
            say!(
                "a spreadsheet has turned this into a date, `{text}`; it may have been the range `{low}-{high}` or the fraction `{low}/{high}`",
                "una hoja de cálculo ha convertido esto en una fecha, `{text}`; puede que fuera el intervalo `{low}-{high}` o la fracción `{low}/{high}`"
            )
        }
        None => say!(
            "a spreadsheet has turned this into a date or a time, `{text}`",
            "una hoja de cálculo ha convertido esto en una fecha o una hora, `{text}`"
        ),
    };
    let hint = say!(
        "format the column as Text and type it again; if you mean a date, spell it out, as in `2 January`",
        "da a la columna el formato Texto y escríbelo de nuevo; si es una fecha, escríbela entera, como `2 de enero`"
    );
    (message, hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_known_in_every_spreadsheets_spelling() {
        for text in [
            "2-Jan",
            "01-feb",
            "02. Jan",
            "2-janv.",
            "Jan-02",
            "1/2/2026",
            "01.02.26",
            "2-Jan-26",
            "2026-01-02",
            "2026-01-02 00:00:00",
        ] {
            let (message, _) = explain(text, Date::shown_as(text));
            assert!(
                message
                    .get(liege_rules::Lang::En)
                    .ends_with("`1-2` or the fraction `1/2`"),
                "{text}"
            );
        }
        assert_eq!(Date::shown_as("03:01:00 AM"), Some(Date::Time(3, 1)));
        for text in [
            "1-2",
            "1/506",
            "4-4-6",
            "2-Marines",
            "3:1",
            "-10..-1",
            "1.0",
            "",
        ] {
            assert_eq!(Date::shown_as(text), None, "{text}");
        }
    }

    #[test]
    fn days_are_counted_as_spreadsheets_count_them() {
        assert_eq!(of_serial(46_085), "2026-03-04");
        assert_eq!(of_serial(36_526), "2000-01-01");
        assert_eq!(of_serial(45_351), "2024-02-29");
    }
}

//! Finds and parses the header row, allowing for different spellings of a column's name.

use liege_reader::dates::{self, Date};
use liege_reader::{ErrorCode, FileId, Reader, Span};
use liege_rules::suggest::{nearest, suggest};
use liege_rules::{Finding, Lang, say};

use super::Record;

/// How many rows of title may stand above the header.
pub const MAX_TITLE_ROWS: usize = 30;

/// Words that mark a column of notes, which is ignored unless a field has that name.
const NOTES: &str = "note comment remark memo todo nota comentario observación observaciones";

/// A column, and the key under which its cells are stored.
pub struct Column {
    pub key: String,
    /// The language of a column such as `name.es`.
    pub language: Option<String>,
    pub header: Span,
    /// Whether it holds things like `1-2`, which spreadsheets take for dates.
    pub has_ranges: bool,
}

/// Finds the header row. Returns how many `known` columns it names, and its index.
pub fn find(records: &[Record], known: &[&str]) -> Option<(usize, usize)> {
    let score = |record: &Record| {
        record
            .texts()
            .filter_map(|text| parse_header(text, known))
            .count()
    };
    let mut best = None;
    for (index, record) in records.iter().enumerate().take(MAX_TITLE_ROWS + 1) {
        let to_beat = best.map_or(0, |(score, _)| score);
        // Most rows have too few cells to be worth a look.
        if record.texts().count() > to_beat {
            best = Some((score(record), index))
                .filter(|it| it.0 > to_beat)
                .or(best);
        }
    }
    best
}

/// Whether the sheet has a header that names all of `required`.
pub fn has_all(records: &[Record], known: &[&str], required: &[&str]) -> bool {
    find(records, known).is_some_and(|(_, at)| {
        let keys = || {
            records[at]
                .texts()
                .filter_map(|text| parse_header(text, known))
        };
        required.iter().all(|key| keys().any(|(it, _)| it == *key))
    })
}

fn words(header: &str) -> Vec<String> {
    let words = header.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The letters and digits of a key, in lower case.
fn letters(key: &str) -> impl Iterator<Item = char> {
    let letters = key.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase)
}

/// The key and the language that a header names: `Min XP` is `min_xp`, and `Name (es)` is `name.es`.
fn parse_header<'k>(header: &str, known: &[&'k str]) -> Option<(&'k str, Option<String>)> {
    if header.starts_with('#') {
        return None;
    }
    if let Some(key) = numeric_key(header, known) {
        return Some((key, None));
    }
    let key = |words: &[String]| {
        let (joined, squashed) = (words.join("_"), words.concat());
        let keys = known.iter().copied();
        let mut keys = keys.filter(|key| key.starts_with(char::is_alphabetic));
        let exact = keys.clone().find(|key| *key == joined);
        exact.or_else(|| keys.find(|key| letters(key).eq(squashed.chars())))
    };
    let words = words(header);
    key(&words).map(|key| (key, None)).or_else(|| {
        let (code, rest) = words.split_last()?;
        let key = key(rest)?;
        // `name.xx` is surely meant as a language, even though there is none such.
        let is_language =
            Lang::from_code(code).is_some() || code.len() == 2 && header.contains('.');
        is_language.then(|| (key, Some(code.clone())))
    })
}

/// The key of a column such as `1:2` or `3-4`, whose punctuation matters. A spreadsheet may have
/// turned it into a time or a date, which the declared columns allow to be undone.
fn numeric_key<'k>(header: &str, known: &[&'k str]) -> Option<&'k str> {
    let typed = header.replace(['–', '−'], "-").replace(' ', "");
    let clock = Date::shown_as(&format!("{header}:00"));
    let spellings = match Date::shown_as(header).or(clock) {
        Some(Date::Time(a, b)) => vec![format!("{a}:{b}")],
        Some(Date::DayAndMonth(a, b) | Date::Other(a, b)) => {
            // `1-2` and `2-1` make the same date in different countries.
            let both = vec![format!("{a}-{b}"), format!("{b}-{a}")];
            let is_doubtful = a != b && both.iter().all(|it| known.contains(&it.as_str()));
            if is_doubtful { Vec::new() } else { both }
        }
        None => vec![
            format!("+{typed}"),
            typed.trim_start_matches('+').to_owned(),
        ],
    };
    let mut spellings = std::iter::once(&typed).chain(&spellings);
    spellings.find_map(|it| known.iter().copied().find(|key| key == it))
}

/// Parses the header into columns. Also returns the keys that it lacks or has misspelt.
pub fn columns(
    reader: &mut Reader<'_>,
    file: FileId,
    header: &Record,
    known: &[&str],
    required: &[&str],
) -> (Vec<Option<Column>>, Vec<String>) {
    let mut columns: Vec<Option<Column>> = Vec::new();
    let mut missing_columns = Vec::new();
    for cell in &header.cells {
        let (typed, span) = (&cell.text, file.span(cell.bytes.clone()));
        // `Range (km)` is not in Khmer, unless the module is.
        let is_meant = |(_, code): &(&str, Option<String>)| {
            let lang = code.as_deref().and_then(Lang::from_code);
            typed.contains('.')
                || lang.is_none_or(|it| it.is_built_in() || reader.languages.contains(&it))
        };
        let Some((key, language)) = parse_header(typed, known).filter(is_meant) else {
            missing_columns
                .extend(check_unknown_header(reader, typed, span, known).map(str::to_owned));
            columns.push(None);
            continue;
        };
        let own = reader.languages.own().code();
        let same = |column: &Column| {
            column.key == key
                && column.language.as_deref().unwrap_or(own) == language.as_deref().unwrap_or(own)
        };
        let is_usable = if columns.iter().flatten().any(same) {
            let message = say!(
                "the column `{typed}` appears twice",
                "la columna `{typed}` aparece dos veces"
            );
            let hint = say!("remove one of them", "quita una de las dos");
            reader.error(ErrorCode::DuplicateKey, span, message, hint);
            false
        } else {
            let code = language.as_deref();
            code.is_none_or(|code| reader.language(code, span).is_some())
        };
        columns.push(is_usable.then(|| Column {
            key: key.to_owned(),
            language,
            header: span,
            has_ranges: false,
        }));
    }
    for &key in required {
        let is_present = columns.iter().flatten().any(|column| column.key == key);
        if !is_present && !missing_columns.iter().any(|meant| meant == key) {
            reader.error(
                ErrorCode::MissingKey,
                file.span(header.bytes()),
                say!("the column `{key}` is missing", "falta la columna `{key}`"),
                say!(
                    "add it, or give its field a `default`",
                    "añádela o da a su campo un `default`"
                ),
            );
            missing_columns.push(key.to_owned());
        }
    }
    (columns, missing_columns)
}

/// Reports a header that names no field. Returns the field that it seems to be a misspelling of.
fn check_unknown_header<'k>(
    reader: &mut Reader<'_>,
    typed: &str,
    span: Span,
    known: &[&'k str],
) -> Option<&'k str> {
    let words = words(typed);
    let is_note = |word: &String| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        NOTES
            .split(' ')
            .any(|note| note == word || note == singular)
    };
    if words.is_empty() || typed.starts_with('#') || words.iter().any(is_note) {
        return None;
    }
    if let Some(date) = Date::shown_as(typed) {
        let (message, hint) = dates::explain(typed, Some(date));
        reader.error(ErrorCode::TurnedIntoDate, span, message, hint);
        return None;
    }
    let key = typed.split('.').next().unwrap_or(typed);
    let near = nearest(key, known.iter().copied());
    if near.is_some() {
        let message = say!("unknown column `{typed}`", "columna desconocida `{typed}`");
        let hint = suggest(key, known.iter().copied());
        reader.error(ErrorCode::UnknownKey, span, message, hint);
    } else {
        let message = say!(
            "the column `{typed}` is not a field, so it is left out",
            "la columna `{typed}` no es un campo, así que se omite"
        );
        let hint = say!(
            "declare it under `fields`, or start its header with `#` to make it a comment; or else {known}",
            "declárala en `fields`, o empieza su cabecera con `#` para que sea un comentario; o bien {known}",
            known = suggest(key, known.iter().copied())
        );
        let finding = Finding::warning(ErrorCode::UnusedColumn.rule(), message);
        reader.report(span, finding.hint(hint));
    }
    near
}

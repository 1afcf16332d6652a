//! The text of the source files, and places in it.

use std::ops::Range;

use liege_rules::{Finding, Position};

/// One of the files in [`Files`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId(usize);

impl FileId {
    pub fn span(self, bytes: Range<usize>) -> Span {
        Span {
            file: self,
            start: bytes.start,
            end: bytes.end,
        }
    }
}

/// Some bytes of a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    file: FileId,
    start: usize,
    end: usize,
}

impl Span {
    /// Some of its bytes, counted from its start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        self.file
            .span(self.start + bytes.start..self.start + bytes.end)
    }
}

#[derive(Debug)]
struct File {
    shown_as: String,
    text: String,
    line_starts: Vec<usize>,
}

/// Every source file read so far.
#[derive(Debug, Default)]
pub struct Files(Vec<File>);

impl Files {
    pub fn add(&mut self, shown_as: String, text: String) -> FileId {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.0.push(File {
            shown_as,
            text,
            line_starts,
        });
        FileId(self.0.len() - 1)
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.0[file.0].text
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file)
            .get(span.start..span.end)
            .unwrap_or_default()
    }

    /// Where `word` is in a list of ids, or else the whole list.
    pub fn word_in(&self, list: Span, word: &str) -> Span {
        let text = self.slice(list);
        let in_id = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let alone = |at: &usize| {
            !text[..*at].ends_with(in_id) && !text[at + word.len()..].starts_with(in_id)
        };
        text.match_indices(word)
            .map(|(at, _)| at)
            .find(alone)
            .map_or(list, |at| list.part(at..at + word.len()))
    }

    /// `finding`, placed at `span`.
    pub fn place(&self, span: Span, mut finding: Finding) -> Finding {
        finding.file = Some(self.0[span.file.0].shown_as.clone());
        finding.position = Some(self.position(span));
        finding
    }

    /// `file:line`, for a hint that points somewhere else.
    pub fn describe(&self, span: Span) -> String {
        format!(
            "{}:{}",
            self.0[span.file.0].shown_as,
            self.position(span).line
        )
    }

    fn position(&self, span: Span) -> Position {
        let File {
            text, line_starts, ..
        } = &self.0[span.file.0];
        let start = text.floor_char_boundary(span.start);
        let line = line_starts.partition_point(|&at| at <= start);
        let line_start = line_starts[line - 1];
        let source_line = text[line_start..].lines().next().unwrap_or_default();
        let within = |at: usize| source_line.floor_char_boundary(at.saturating_sub(line_start));
        let underline = within(start)..within(span.end.max(start));
        Position {
            line,
            column: source_line[..underline.start].chars().count() + 1,
            source_line: source_line.to_owned(),
            underline,
        }
    }
}

/// Where some bytes are in a file that is not otherwise read as source, such as a template.
pub fn position_in(text: String, bytes: Range<usize>) -> Position {
    let mut files = Files::default();
    let file = files.add(String::new(), text);
    files.position(file.span(bytes))
}

/// Text as editors and spreadsheets save it: UTF-8 or UTF-16, or else Windows-1252, with any line ending.
pub fn decode(bytes: &[u8]) -> String {
    let guess = match bytes {
        [0, second, ..] if *second != 0 => encoding_rs::UTF_16BE,
        [first, 0, ..] if *first != 0 => encoding_rs::UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    let (text, ..) = guess.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str| {
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        };
        for bytes in [
            "Nórdicos\n".as_bytes(),
            "\u{feff}Nórdicos\r\n".as_bytes(),
            b"N\xf3rdicos\r",
            &utf16("\u{feff}Nórdicos\r\n"),
            &utf16("Nórdicos\n"),
        ] {
            assert_eq!(decode(bytes), "Nórdicos\n");
        }
    }

    #[test]
    fn columns_count_characters_and_underlines_stay_on_one_line() {
        let mut files = Files::default();
        let file = files.add("a.toml".into(), "a\nñu = [\n]\n".into());
        let position = files.position(file.span(8..11));
        assert_eq!((position.line, position.column), (2, 6));
        assert_eq!(&position.source_line[position.underline], "[");
        assert_eq!(files.position(file.span(99..99)).line, 4);
    }
}

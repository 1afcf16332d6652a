//! SVG text that remembers where it came from.

use std::ops::Range;

use minijinja::{OutputSpan, OutputSpanKind};
use resvg::usvg::roxmltree;

use crate::raster::Colors;
use crate::template::Filling;
use crate::{Error, ErrorKind};

/// The text of an SVG document. Errors in it are traced back to the template that wrote it.
#[derive(Clone, Debug)]
pub struct Svg {
    path: String,
    text: String,
    /// `None` for a plain file.
    filling: Option<Filling>,
    pub(crate) colors: Colors,
}

impl Svg {
    /// A document that no template wrote. `path` names it in errors.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            filling: None,
            colors: Colors::All,
        }
    }

    pub(crate) fn rendered(path: &str, text: String, filling: Filling) -> Self {
        Self {
            filling: Some(filling),
            ..Self::new(path, text)
        }
    }

    /// For the large, flat pictures that would otherwise be most of a module's size.
    pub(crate) fn in_few_colors(self) -> Self {
        Self {
            colors: Colors::Few,
            ..self
        }
    }

    /// The document.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn xml(&self) -> Result<roxmltree::Document<'_>, Error> {
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        roxmltree::Document::parse_with_options(&self.text, options).map_err(|error| {
            // The parser's position is in the output, which would mislead beside the template's.
            let message = error
                .to_string()
                .replace(&format!(" at {}", error.pos()), "");
            self.error(ErrorKind::Svg(message), self.character_at(error.pos()))
        })
    }

    /// Gives an error that has no place yet the first mention of its cause in this document.
    pub(crate) fn blame(&self, error: Error) -> Error {
        if error.path.is_some() {
            return error;
        }
        let cause = match &error.kind {
            ErrorKind::MissingFile(name)
            | ErrorKind::ForeignPath(name)
            | ErrorKind::BadFile { path: name, .. }
            | ErrorKind::UnknownFont(name) => Some(name.clone()),
            ErrorKind::MissingCharacter(character) => Some(character.to_string()),
            _ => None,
        };
        let bytes = cause.and_then(|cause| {
            let start = self.text.find(&cause)?;
            Some(start..start + cause.len())
        });
        self.error(error.kind, bytes)
    }

    /// An error at these bytes of the text.
    pub(crate) fn error(&self, kind: ErrorKind, bytes: Option<Range<usize>>) -> Error {
        let mut error = Error::new(kind);
        error.path = Some(self.path.clone());
        let Some(bytes) = bytes else { return error };
        let breaks_since = |start: usize| self.text[start..bytes.start].matches('\n').count();

        let Some(filling) = &self.filling else {
            error.line = Some(1 + breaks_since(0));
            error.span = Some(bytes);
            return error;
        };
        let origins = filling.origins(&self.path);
        let wrote_it = |origin: &&OutputSpan| origin.output_range().contains(&bytes.start);
        if let Some(origin) = origins.iter().find(wrote_it) {
            let (output, source) = (origin.output_range(), origin.source_range());
            error.path = Some(origin.name().to_owned());
            if origin.kind() == OutputSpanKind::Raw && output.len() == source.len() {
                let in_source = |byte: usize| source.start + byte.min(output.end) - output.start;
                error.line = Some(origin.line() + breaks_since(output.start));
                error.span = Some(in_source(bytes.start)..in_source(bytes.end));
            } else {
                error.line = Some(origin.line());
                error.span = Some(source);
            }
        }
        error
    }

    fn character_at(&self, position: roxmltree::TextPos) -> Option<Range<usize>> {
        let rows_above = (position.row as usize).checked_sub(1)?;
        let above = self.text.split_inclusive('\n').take(rows_above);
        let row: usize = above.map(str::len).sum();
        let column = (position.col as usize).checked_sub(1)?;
        let (offset, character) = self.text[row..].char_indices().nth(column)?;
        Some(row + offset..row + offset + character.len_utf8())
    }
}

/// Text made safe for an XML attribute or element.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

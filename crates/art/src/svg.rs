//! An SVG document's text and origin, and the locating of errors in it.

use std::ops::Range;

use resvg::usvg::roxmltree;

use crate::limits::{self, Limit};
use crate::picture::ColorMode;
use crate::source_map::SourceMap;
use crate::{Error, ErrorKind, Size, css_colors};

/// The text of an SVG document. Errors in it are traced back to the template that wrote it.
#[derive(Clone, Debug)]
pub struct Svg {
    path: String,
    text: String,
    /// `None` for a plain file.
    source_map: Option<SourceMap>,
    pub(crate) colors: ColorMode,
    /// The file that it is drawn over, and the size at which that is shown.
    pub(crate) backdrop: Option<(String, Size)>,
}

impl Svg {
    /// A document that no template wrote. `path` names it in errors.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: css_colors::with_plain_colors(text.into()),
            source_map: None,
            colors: ColorMode::All,
            backdrop: None,
        }
    }

    pub(crate) fn rendered(path: &str, text: String, source_map: SourceMap) -> Self {
        Self {
            source_map: Some(source_map),
            ..Self::new(path, text)
        }
    }

    /// Marks the document to be drawn in 256 colours. Maps and charts would otherwise be most of a
    /// module's size.
    pub(crate) fn with_palette_colors(self) -> Self {
        Self {
            colors: ColorMode::Palette,
            ..self
        }
    }

    /// The document's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn path(&self) -> &str {
        &self.path
    }

    pub(crate) fn is_from_template(&self) -> bool {
        self.source_map.is_some()
    }

    pub(crate) fn xml(&self) -> Result<roxmltree::Document<'_>, Error> {
        limits::check_text(&self.text).map_err(|limit| self.error(limit.into(), None))?;
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            // The text between elements is a node too.
            nodes_limit: 3 * limits::ELEMENTS as u32,
            ..Default::default()
        };
        roxmltree::Document::parse_with_options(&self.text, options).map_err(|error| {
            if error == roxmltree::Error::NodesLimitReached {
                return self.error(Limit::Elements.into(), None);
            }
            // Remove the parser's position from the message. It refers to the template's output,
            // and would mislead beside the template's own line.
            let message = error
                .to_string()
                .replace(&format!(" at {}", error.pos()), "");
            self.error(ErrorKind::Svg(message), self.character_at(error.pos()))
        })
    }

    /// Locates an error at the first mention of its cause in this document, unless it has a
    /// location.
    pub(crate) fn locate(&self, error: Error) -> Error {
        if error.path.is_some() {
            return error;
        }
        let cause = match &error.kind {
            ErrorKind::MissingFile(name)
            | ErrorKind::PathOutsideFolder(name)
            | ErrorKind::BadFile { path: name, .. }
            | ErrorKind::AmbiguousLink { href: name, .. }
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

    /// An error at the start of an element of this document.
    pub(crate) fn error_at(&self, kind: ErrorKind, element: roxmltree::Node<'_, '_>) -> Error {
        self.error(kind, Some(self.tag_name(element)))
    }

    /// The bytes of an element's `<` and name.
    pub(crate) fn tag_name(&self, element: roxmltree::Node<'_, '_>) -> Range<usize> {
        let start = element.range().start;
        let length = self.text[start..].find([' ', '\t', '\r', '\n', '/', '>']);
        start..start + length.unwrap_or_default()
    }

    /// An error at the element with the first of these ids that the document has.
    pub(crate) fn error_at_id(&self, kind: &ErrorKind, ids: &[String]) -> Option<Error> {
        let xml = self.xml().ok()?;
        let find = |id: &String| xml.descendants().find(|it| it.attribute("id") == Some(id));
        Some(self.error_at(kind.clone(), ids.iter().find_map(find)?))
    }

    /// An error at these bytes of the text.
    pub(crate) fn error(&self, kind: ErrorKind, bytes: Option<Range<usize>>) -> Error {
        let mut error = Error::new(kind);
        error.path = Some(self.path.clone());
        let Some(bytes) = bytes else { return error };
        let breaks_since = |start: usize| self.text[start..bytes.start].matches('\n').count();

        let Some(source_map) = &self.source_map else {
            error.line = Some(1 + breaks_since(0));
            error.span = Some(bytes);
            return error;
        };
        if let Some(origin) = source_map.origin(&self.path, bytes.start) {
            let (output, source) = (origin.output, origin.source);
            error.path = Some(origin.path);
            if origin.is_copied {
                let in_source = |byte: usize| source.start + byte.min(output.end) - output.start;
                error.line = Some(origin.line + breaks_since(output.start));
                error.span = Some(in_source(bytes.start)..in_source(bytes.end));
            } else {
                error.line = Some(origin.line);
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

/// Escapes text for an XML attribute or element.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

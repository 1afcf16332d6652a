//! Traces a template's output back to its source as the designer wrote it, for error messages.
//!
//! The source that is compiled is "guarded": it has checks inserted, each between two [`MARK`]s.

use std::ops::Range;
use std::sync::Arc;

use minijinja::{Environment, OutputSpanKind, Value};

/// The delimiter of inserted text: a form feed, which is white space to the template's lexer and
/// forbidden in XML.
pub(crate) const MARK: &str = "\x0c";

/// The environment and context of one rendering. To trace an error, the template is rendered again
/// with them.
#[derive(Clone, Debug)]
pub(crate) struct SourceMap {
    pub environment: Arc<Environment<'static>>,
    pub context: Value,
}

/// The part of a template that wrote a range of its output.
pub(crate) struct Origin {
    pub path: String,
    pub line: usize,
    pub source: Range<usize>,
    pub output: Range<usize>,
    /// Whether the output is a literal copy of the source.
    pub is_copied: bool,
}

impl SourceMap {
    /// Finds the source of one byte of the output of the template at `path`.
    pub fn origin(&self, path: &str, byte: usize) -> Option<Origin> {
        let template = self.environment.get_template(path).ok()?;
        let (_, spans) = template.render_with_spans(self.context.clone()).ok()?;
        let span = spans.iter().find(|it| it.output_range().contains(&byte))?;
        let writer = self.environment.get_template(span.name()).ok()?;
        let source = original_range(writer.source(), span.source_range());
        let output = span.output_range();
        Some(Origin {
            path: span.name().to_owned(),
            line: span.line(),
            is_copied: span.kind() == OutputSpanKind::Raw && output.len() == source.len(),
            source,
            output,
        })
    }
}

/// Removes the inserted text from guarded source.
pub(crate) fn original(guarded: &str) -> String {
    guarded.split(MARK).step_by(2).collect()
}

/// Converts a byte range of guarded source into the range in the original.
pub(crate) fn original_range(guarded: &str, bytes: Range<usize>) -> Range<usize> {
    let offset = |at| {
        let before = guarded.get(..at).unwrap_or(guarded);
        before.split(MARK).step_by(2).map(str::len).sum()
    };
    offset(bytes.start)..offset(bytes.end)
}

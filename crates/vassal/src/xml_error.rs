//! The errors for which Java's parser, and so Vassal, refuses an XML document.

/// The first place where a document is not well formed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
pub struct XmlError {
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters counted from 1.
    pub column: usize,
    /// The rule that is broken.
    pub kind: XmlErrorKind,
}

/// A rule of XML that a document breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum XmlErrorKind {
    #[error("`{0}` is not the name of an encoding")]
    UnknownEncoding(String),
    #[error("the text is not in the encoding `{0}`")]
    NotInEncoding(String),
    #[error("the `<?xml …?>` line has a wrong or missing `{0}`")]
    Declaration(&'static str),
    #[error("`<?xml` must be the very first thing in the file")]
    LateDeclaration,
    #[error("the `DOCTYPE` names a file that Vassal cannot find")]
    ExternalDoctype,
    #[error("XML does not allow the character U+{:04X}", u32::from(*.0))]
    Character(char),
    #[error(
        "an `&` must be written `&amp;`, unless it starts the code of a character that XML allows"
    )]
    Reference,
    #[error("XML has no entity `&{0};`")]
    UnknownEntity(String),
    #[error("a `<` in a value must be written `&lt;`, or else a closing quote is missing")]
    LessThanInValue,
    #[error("the attribute `{0}` is given twice")]
    RepeatedAttribute(String),
    #[error("`</{found}>` comes where `<{open}>` is still open")]
    WrongEndTag { open: String, found: String },
    #[error("a tag or attribute needs a name here, or else a `<` must be written `&lt;`")]
    Name,
    #[error("a comment may not have `--` inside it")]
    DashesInComment,
    #[error("`]]>` must be written `]]&gt;`")]
    SectionEnd,
    #[error("`{0}` does not belong here")]
    Unexpected(char),
    #[error("the file ends too soon")]
    EndsTooSoon,
}

impl XmlError {
    /// An error located just after the text `before`.
    pub(crate) fn at(before: &str, kind: XmlErrorKind) -> Self {
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: 1 + before.matches('\n').count(),
            column: 1 + last_line.chars().count(),
            kind,
        }
    }

    /// Whether the parser gets past `start`, the first part of the document, before this error.
    pub(crate) fn comes_after(&self, start: &str) -> bool {
        let end = Self::at(start, XmlErrorKind::EndsTooSoon);
        (self.line, self.column) > (end.line, end.column)
    }
}

/// An entry of a module that is not well-formed XML.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MalformedXml {
    /// The entry's name in the archive.
    pub entry: &'static str,
    /// The position and kind of the error.
    pub error: XmlError,
    /// Whether Vassal therefore loads none of the file. If not, it only misses some metadata.
    pub is_fatal: bool,
}

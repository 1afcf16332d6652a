//! The errors of drawing, with their locations and hints.

use std::fmt;
use std::ops::Range;

use crate::limits::{MAX_OUTPUT, MAX_PIXELS, MAX_SIDE};
use crate::{Limit, Unsupported};

/// A failure to draw, with its place in a template or image where that is known.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The cause.
    pub kind: ErrorKind,
    /// The file that has the error. For an unreadable file, this is the file that refers to it.
    pub path: Option<String>,
    /// The line in that file, from 1.
    pub line: Option<usize>,
    /// The byte range of the error in that file.
    pub span: Option<Range<usize>>,
}

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A template, image or font does not exist.
    #[error("there is no file `{0}`")]
    MissingFile(String),
    /// A path is absolute, a URL, or leads out of the folder.
    #[error("`{0}` is not a path inside the module's folder")]
    PathOutsideFolder(String),
    /// A file exists, but is unreadable, damaged or of the wrong type.
    #[error("cannot read `{path}`: {reason}")]
    BadFile {
        /// The file.
        path: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A template has bad syntax or failed as it ran.
    #[error("{0}")]
    Template(String),
    /// A template uses a value that it was not given.
    #[error("`{0}` has no value here")]
    Undefined(String),
    /// A template ran for too long, or made too much text. The value is its limit, in steps.
    #[error("the template takes too many steps or makes too much text; the limit is {0} steps")]
    OutOfFuel(u64),
    /// A template wrote too much.
    #[error("the template writes too much; the limit is {} MiB", MAX_OUTPUT >> 20)]
    TooLong,
    /// A template or an SVG is past another of its limits.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// An SVG has something that cannot be drawn.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// A link in an SVG file could mean either of two different files.
    #[error("the link `{href}` could be that file in the module's folder, or `{beside}`")]
    AmbiguousLink {
        /// The link.
        href: String,
        /// The file that it names if it starts at the SVG's own folder.
        beside: String,
    },
    /// The text is not a valid SVG document.
    #[error("invalid SVG: {0}")]
    Svg(String),
    /// No font has this family name.
    #[error("there is no font family `{0}`")]
    UnknownFont(String),
    /// No font can draw this character.
    #[error("no font has the character {:?} (U+{:04X})", .0, u32::from(*.0))]
    MissingCharacter(char),
    /// The text is not a colour.
    #[error("`{0}` is not a colour")]
    BadColor(String),
    /// The picture would take too much memory.
    #[error(
        "the picture is {width} by {height} pixels; the limit is {MAX_SIDE} a side and {MAX_PIXELS} in all"
    )]
    TooLarge {
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
    },
    /// A row of a chart does not have one cell for each column.
    #[error("row {row} of the chart has {cells} cells for {columns} columns")]
    RaggedChart {
        /// The row, from 1.
        row: usize,
        /// How many cells it has.
        cells: usize,
        /// How many columns the chart has.
        columns: usize,
    },
}

impl ErrorKind {
    /// Advice on how to fix the error, if there is any.
    pub fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::MissingFile(_) | Self::PathOutsideFolder(_) => {
                "paths start at the module's folder and use `/`, as in `art/flag.svg`"
            }
            Self::Undefined(_) => "check its spelling, or give a fallback with `| default(...)`",
            Self::Limit(limit) => limit.hint(),
            Self::Unsupported(what) => what.hint(),
            Self::AmbiguousLink { .. } => "rename one of the two",
            Self::OutOfFuel(_) | Self::TooLong => {
                "look for a loop that runs far more often than it should"
            }
            Self::UnknownFont(_) => {
                "use `sans-serif`, `serif`, `DejaVu Sans Condensed` or `DejaVu Serif Condensed`, \
                 add the font's file to the module, or turn the text into paths in its editor"
            }
            Self::MissingCharacter(_) => "add a font that has it to the module",
            Self::BadColor(_) => "write it as `#a3261f`, `rgb(163, 38, 31)` or a name like `navy`",
            _ => return None,
        })
    }

    pub(crate) fn bad_file(path: &str, reason: impl ToString) -> Self {
        Self::BadFile {
            path: path.to_owned(),
            reason: reason.to_string(),
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind) -> Self {
        Self {
            kind,
            path: None,
            line: None,
            span: None,
        }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self::new(kind)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{path}:{line}: {}", self.kind),
            (Some(path), None) => write!(f, "{path}: {}", self.kind),
            (None, _) => self.kind.fmt(f),
        }
    }
}

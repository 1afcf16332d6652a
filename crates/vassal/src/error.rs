//! The errors from reading and writing Vassal's files.

use crate::xml_error::MalformedXml;

/// Why a file, or a part of one, could not be read.
///
/// No message quotes a save's commands, since they hold the players' passwords.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The file does not start as a zip archive does.
    #[error("the file is not one of Vassal's: it is not a zip archive")]
    NotAnArchive,
    /// The file has a valid start, but cannot be read to its end.
    #[error("the file is truncated or damaged: {0}")]
    Damaged(String),
    /// The file is intact, but not the kind that was asked for.
    #[error("the file is {found}, not {expected}")]
    WrongKind {
        /// The kind of file that was asked for.
        expected: &'static str,
        /// The kind of file that it seems to be.
        found: &'static str,
    },
    /// The archive lacks an entry.
    #[error("the archive has no `{0}`")]
    MissingEntry(String),
    /// An XML document is not well formed.
    #[error("the XML is malformed at line {line}: {reason}")]
    Xml {
        /// The line, counted from 1.
        line: usize,
        /// The parser's message.
        reason: String,
    },
    /// A module's build file is not well formed.
    #[error("its `{}` is malformed at {}", .0.entry, .0.error)]
    BuildFile(Box<MalformedXml>),
    /// A piece's definition is not `+/id/type/state`.
    #[error("a piece cannot be read: {0}")]
    Piece(&'static str),
    /// The input exceeds a size limit, set above the needs of any real game.
    #[error("the file exceeds the limit of {limit} {unit}")]
    Limit {
        /// The maximum that is accepted.
        limit: usize,
        /// The unit of the limit, such as `traits in a piece`.
        unit: &'static str,
    },
}

/// Why a value cannot be written so that Vassal reads it back the same.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// Vassal would take the backslash as escaping the delimiter that follows.
    #[error("Vassal cannot carry text that ends in a backslash")]
    TrailingBackslash,
    /// The character is reserved in this place, and cannot be escaped.
    #[error("Vassal cannot carry the character {character:?} in {place}")]
    Character {
        /// The offending character.
        character: char,
        /// The kind of text that was being written, such as `a piece`.
        place: &'static str,
    },
    /// A field was set on a trait that does not have it.
    #[error("this {trait_name} trait has no field `{field}`")]
    NoSuchField {
        /// The [name](crate::traits::TraitKind::name) of the trait that was being written.
        trait_name: &'static str,
        /// The field's name.
        field: &'static str,
    },
    /// Two entries of an archive have the same name.
    #[error("the archive already has an entry named `{0}`")]
    DuplicateEntry(String),
    /// An archive is too large to be written.
    #[error("it would be larger than 4 GiB, which is the limit")]
    ArchiveTooLarge,
}

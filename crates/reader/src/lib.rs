//! Reads the files that people type, and reports each mistake at its place.
//!
//! A [`Folder`] gives the bytes. A [`Reader`] turns TOML into a tree of [`Node`]s, each with the
//! [`Span`] where it was written, and reads numbers, text and choices out of that tree. It collects
//! every error instead of stopping at the first. Module sources and waivers are both read with it.

pub mod dates;
mod error_code;
mod folder;
mod fractions;
mod languages;
mod node;
mod reader;
mod scalars;
mod shortcuts;
mod source_files;
mod syntax_hint;
mod texts;

pub use error_code::ErrorCode;
pub use folder::{
    Folder, InputFingerprint, Journal, MANIFEST, ReadError, Storage, fingerprint, fingerprint_of,
};
pub use languages::Languages;
pub use node::{Clash, Node, RawValue, TableEntries, TableEntry, merge};
pub use reader::{IdEntry, Reader, Section};
pub use scalars::ANY_NUMBER;
pub use shortcuts::Shortcut;
pub use source_files::{CellIndex, FileId, SourceFiles, Span, decode, position_in};
pub use texts::trailing_backslash_error;

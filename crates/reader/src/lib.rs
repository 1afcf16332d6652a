//! Reads the files that people type, and reports each mistake at its place.
//!
//! A [`Folder`] gives the bytes. A [`Reader`] turns TOML into a tree of [`Node`]s, each with the
//! [`Span`] where it was written, and reads numbers, text and choices out of that tree. It collects
//! every error instead of stopping at the first. Module sources and waivers are both read with it.

pub mod dates;
mod fault;
mod files;
mod folder;
mod fractions;
mod languages;
mod node;
mod reader;
mod scalars;
mod shortcuts;
mod syntax_hint;

pub use fault::Fault;
pub use files::{FileId, Files, Grid, Span, decode, position_in};
pub use folder::{Folder, InputFingerprint, Journal, MANIFEST, ReadError, Storage, fingerprint};
pub use languages::Languages;
pub use node::{Clash, Entries, Entry, Node, Raw, merge};
pub use reader::{Named, Reader, Section};
pub use scalars::{ANY_NUMBER, final_backslash};
pub use shortcuts::Shortcut;

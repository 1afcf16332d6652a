//! Turns a module folder into a Vassal module, and a module back into a folder.
//!
//! A [`Project`] is read from a [`Folder`](liege_reader::Folder) in three steps: `source` checks it
//! into a `Game`, `drawing` renders every picture, and `compile` puts both in Vassal's terms.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! use liege_build::Project;
//! use liege_reader::Folder;
//!
//! let starter = ["module.toml", "units.csv", "combat.csv", "help/playing.md"].map(|file| {
//!     let bytes = liege_templates::read(&format!("templates/starter/{file}"));
//!     (file.to_owned(), bytes.unwrap_or_default().to_vec())
//! });
//! let folder = Folder::new("clash".into(), "clash".into(), BTreeMap::from(starter));
//! let mut project = Project::read("clash".as_ref(), folder, &[])?;
//!
//! let module = project.compile(&|_| {})?;
//! assert_eq!(project.findings(), []);
//! assert!(module.is_some());
//! # Ok::<(), liege_build::Error>(())
//! ```

mod art_files;
mod compile;
pub mod cut;
mod drawing;
mod error;
mod game;
mod grid_source;
mod import;
mod names;
mod native;
mod passwords;
mod preview;
mod project;
mod roll;
mod source;
mod value_text;

pub use compile::CompileError;
pub use drawing::{Cache, CacheFile, Medium, Progress};
pub use error::Error;
pub use grid_source::grid_source;
pub use import::{Import, ImportError};
pub use names::id_from;
pub use preview::{Paper, Preview, PreviewError, booklet, gallery};
pub use project::{Project, RecompileOutput};
pub use roll::{RollError, Roller};
pub use source::{IDS_LOCK, read_rules};

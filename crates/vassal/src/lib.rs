//! Reads and writes Vassal's modules, saves and logs.
//!
//! The crate works on bytes and values, and knows no game. It reads what Vassal has written since
//! version 2, and writes only what Vassal 3.6 reads.
//!
//! ```
//! use liege_vassal::traits::{Trait, TraitKind, layer};
//! use liege_vassal::{Key, Piece};
//!
//! let flip = Trait::new(TraitKind::Layer)
//!     .with(layer::IMAGES, ["", "506-back.png"])
//!     .with(layer::INCREASE_COMMAND, "Flip")
//!     .with(layer::INCREASE_KEY, Key::ctrl('F'));
//! let text = Piece::basic("1/506 PIR", "506.png").with(flip).encode()?;
//!
//! assert_eq!(Piece::decode(&text)?.basic_name(), "1/506 PIR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod board_setup;
mod chain;
pub mod classes;
pub mod editor;
mod error;
pub mod expression;
pub mod game;
mod geometry;
mod group;
mod html;
mod key;
mod metadata;
pub mod metadata_sync;
pub mod module;
mod piece;
mod prototype;
pub mod save;
mod scope;
pub mod sequence;
mod set_property;
pub mod traits;
mod value;
mod value_type;
mod xml;
mod xml_error;

pub use archive::{Archive, ArchiveEntry, ArchiveWriter, ChecksummedFile};
pub use error::{EncodeError, Error};
pub use geometry::Point;
pub use html::{chat_text, is_html, plain_text};
pub use key::Key;
pub use metadata::{Metadata, VASSAL_VERSION};
pub use piece::Piece;
pub use prototype::{PrototypeError, Prototypes};
pub use xml::Element;
pub use xml_error::{XmlError, XmlErrorKind};

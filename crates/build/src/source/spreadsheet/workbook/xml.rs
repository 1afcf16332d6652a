//! A streaming parser for a workbook's XML files, which are too large to load as a tree.

use liege_vassal::Archive;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::Error;

/// A parser event. Names come without their prefixes, which vary from program to program.
pub enum Item<'a> {
    Open(&'a str, Tag<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        self.all(name).next()
    }

    /// The value of each attribute that has this name, under any prefix.
    pub fn all(&self, name: &str) -> impl Iterator<Item = String> {
        let mut attributes = self.0.attributes();
        attributes.with_checks(false);
        let found = (attributes.map_while(Result::ok)).filter(move |it| local(it.key.0) == name);
        found.filter_map(|it| {
            Some(
                it.normalized_value(XmlVersion::Implicit1_0)
                    .ok()?
                    .into_owned(),
            )
        })
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(matches!(&*self.get(name)?, "1" | "true"))
    }

    /// Its length in bytes, with its attributes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        // Small enough that sums of them cannot overflow.
        self.get(name)?.parse::<u32>().ok()?.try_into().ok()
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// The archive's file `name`, if it has at most `limit` bytes.
pub fn unpack(archive: &Archive, name: &str, limit: usize) -> Result<Vec<u8>, Error> {
    match archive.read_start(name, limit + 1) {
        Ok(bytes) if bytes.len() > limit => Err(Error::TooLarge),
        Ok(bytes) => Ok(bytes),
        Err(error) => Err(Error::Damaged(format!("{name}: {error}"))),
    }
}

/// Calls `visit` for each item of the file `name`. Only XML's predefined entities are expanded.
pub fn walk(
    name: &str,
    bytes: &[u8],
    mut visit: impl FnMut(Item<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let damaged = |why: &dyn std::fmt::Display| Error::Damaged(format!("{name}: {why}"));
    let text = liege_text::decode(bytes);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(tag) => {
                depth += 1;
                visit(Item::Open(local(tag.name().0), Tag(&tag)))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Item::Close(local(tag.name().0)))?;
            }
            Event::Text(text) => visit(Item::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Item::Text(&text.xml10_content()))?,
            Event::GeneralRef(entity) => {
                let entity = format!("&{};", &*entity);
                let text = escape::unescape(&entity).map_err(|error| damaged(&error))?;
                visit(Item::Text(&text))?;
            }
            Event::Eof if depth > 0 => return Err(damaged(&"it ends too soon")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

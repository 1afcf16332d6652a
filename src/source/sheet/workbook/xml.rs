//! A walk through one XML file of a workbook, which is too large to be worth a tree.

use liege_vassal::Archive;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Error, MOST_BYTES};

/// Names come without their prefixes, which vary from program to program.
pub enum Item<'a> {
    Open(&'a str, Tag<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let found = attributes.find(|it| local(it.key.0) == name)?;
        Some(
            found
                .normalized_value(XmlVersion::Implicit1_0)
                .ok()?
                .into_owned(),
        )
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        // Small enough that sums of them cannot overflow.
        self.get(name)?.parse::<u32>().ok()?.try_into().ok()
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Shows `visit` each part of the archive's file `name`. No entity but XML's own is expanded.
pub fn walk(
    archive: &Archive,
    name: &str,
    mut visit: impl FnMut(Item<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let damaged = |why: &dyn std::fmt::Display| Error::Damaged(format!("{name}: {why}"));
    let bytes = archive.read_start(name, MOST_BYTES + 1);
    let bytes = bytes.map_err(|error| damaged(&error))?;
    if bytes.len() > MOST_BYTES {
        return Err(Error::TooLarge);
    }
    let text = liege_text::decode(&bytes);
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

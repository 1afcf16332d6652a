//! The XML tree of a build file.

mod encoding;
mod strict;

use std::borrow::Cow;

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

pub(crate) use encoding::decode;
pub(crate) use strict::first_error;

use crate::value::Value;
use crate::{EncodeError, Error};

const MAX_DEPTH: usize = 200;
/// The maximum number of elements and attributes. An empty element takes thirty times the memory of
/// its text.
const MAX_NODES: usize = 4_000_000;
/// The maximum number of attributes in one element. The strict parser compares each with all the
/// others.
const MAX_ATTRIBUTES: usize = 1000;

/// An XML element. In a build file its name is a Java class, and it stands for one component.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Element {
    /// The tag.
    pub name: String,
    /// Names and values, in the order in which they are written.
    pub attributes: Vec<(String, String)>,
    /// The text directly inside, without the space around it.
    pub text: String,
    /// The elements directly inside.
    pub children: Vec<Element>,
    /// The first error from setting a value, reported when the document is written.
    deferred_error: Option<EncodeError>,
}

impl Element {
    /// An empty element.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// Sets an attribute. A failure is reported when the document is written.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Value) -> Self {
        self.set(name, value);
        self
    }

    /// As [`with`](Self::with), in place.
    pub fn set(&mut self, name: &str, value: impl Value) {
        let value = self.encode_or_defer(value);
        match self.attributes.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = value,
            None => self.attributes.push((name.to_owned(), value)),
        }
    }

    /// Sets the text, which for a piece slot or prototype is a [`Piece`](crate::Piece).
    #[must_use]
    pub fn with_text(mut self, text: impl Value) -> Self {
        self.text = self.encode_or_defer(text);
        self
    }

    fn encode_or_defer(&mut self, value: impl Value) -> String {
        value.to_field().unwrap_or_else(|error| {
            self.deferred_error.get_or_insert(error);
            String::new()
        })
    }

    /// Appends a child.
    #[must_use]
    pub fn with_child(self, child: Self) -> Self {
        self.with_children([child])
    }

    /// Appends children.
    #[must_use]
    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// An attribute's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }

    /// An attribute's value, or empty text.
    pub fn get_or_empty(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// An attribute as a number, or `default` if it is missing or not one.
    pub(crate) fn number_or<T: std::str::FromStr>(&self, name: &str, default: T) -> T {
        self.get(name)
            .and_then(|text| text.trim().parse().ok())
            .unwrap_or(default)
    }

    /// An attribute as a flag.
    pub fn flag_or(&self, name: &str, default: bool) -> bool {
        self.get(name)
            .map_or(default, |text| text.eq_ignore_ascii_case("true"))
    }

    /// The children, with each of the editor's folders replaced by its contents.
    pub fn flattened_children(&self) -> Vec<&Self> {
        let is_folder = |child: &Self| child.class().ends_with("Folder");
        let groups = self.children.iter().map(|c| {
            if is_folder(c) {
                c.flattened_children()
            } else {
                vec![c]
            }
        });
        groups.flatten().collect()
    }

    /// The name without its Java package: `Map` for `VASSAL.build.module.Map`.
    pub fn class(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is a component of a custom Java class, which may do anything.
    pub fn is_custom(&self) -> bool {
        self.name.contains('.') && !self.name.starts_with("VASSAL.")
    }

    /// The [`class`](Self::class) of one of Vassal's built-in components, or `None` for a custom
    /// one. A custom class of the same name may behave in any way.
    pub fn built_in_class(&self) -> Option<&str> {
        self.name
            .starts_with("VASSAL.build.module.")
            .then(|| self.class())
    }

    /// The children of one [`class`](Self::class).
    pub fn children_of(&self, class: &str) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter(move |child| child.class() == class)
    }

    /// This element and everything inside it, in document order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// Reads a document, even some that Vassal [refuses](crate::module::Module::malformed_xml).
    /// Entities other than XML's own are refused, never expanded.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = decode(bytes);
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut nodes) = (Vec::new(), 0);
        // The strict parser reserves memory in proportion to the number of `<` and `=`.
        let markup_count = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).count();
        loop {
            if nodes > MAX_NODES || markup_count > 2 * MAX_NODES {
                return Err(Error::Limit {
                    limit: MAX_NODES,
                    unit: "XML elements and attributes",
                });
            }
            if open.len() > MAX_DEPTH {
                return Err(Error::Limit {
                    limit: MAX_DEPTH,
                    unit: "levels of nested XML",
                });
            }
            if open
                .last()
                .is_some_and(|it: &Self| it.attributes.len() > MAX_ATTRIBUTES)
            {
                return Err(Error::Limit {
                    limit: MAX_ATTRIBUTES,
                    unit: "attributes in an XML element",
                });
            }
            match read_event(&mut reader, &mut open, &mut nodes) {
                Ok(None) => {}
                Ok(Some(root)) => return Ok(root),
                Err(reason) => {
                    let read = text.bytes().take(reader.buffer_position() as usize);
                    let line = 1 + read.filter(|&byte| byte == b'\n').count();
                    return Err(Error::Xml {
                        line,
                        reason: reason.to_string(),
                    });
                }
            }
        }
    }

    /// Writes a whole document, indented.
    pub fn to_xml(&self) -> Result<String, EncodeError> {
        // Room for most documents, since a large one is slow to move.
        let lengths = self.descendants().map(|it| it.text.len() + 256);
        let mut out = String::with_capacity(lengths.sum());
        out.push_str("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n");
        self.write(&mut out, 0)?;
        Ok(out)
    }

    fn write(&self, out: &mut String, depth: usize) -> Result<(), EncodeError> {
        if let Some(error) = &self.deferred_error {
            return Err(error.clone());
        }
        let indent = "  ".repeat(depth);
        out.extend([&indent, "<", &self.name]);
        for (name, value) in &self.attributes {
            out.extend([" ", name, "=\""]);
            push_escaped(out, value, true)?;
            out.push('"');
        }
        if self.text.is_empty() && self.children.is_empty() {
            out.push_str("/>\n");
            return Ok(());
        }
        out.push('>');
        push_escaped(out, &self.text, false)?;
        if !self.children.is_empty() {
            out.push('\n');
            self.children
                .iter()
                .try_for_each(|child| child.write(out, depth + 1))?;
            out.push_str(&indent);
        }
        out.extend(["</", &self.name, ">\n"]);
        Ok(())
    }
}

type ParseError = Box<dyn std::error::Error>;

/// Applies one parser event to the stack of open elements, and returns the root once it closes.
fn read_event(
    reader: &mut Reader<&[u8]>,
    open: &mut Vec<Element>,
    nodes: &mut usize,
) -> Result<Option<Element>, ParseError> {
    match (reader.read_event()?, open.last_mut()) {
        (Event::Start(tag), _) => {
            let element = read_start_tag(&tag)?;
            *nodes += 1 + element.attributes.len();
            open.push(element);
        }
        (Event::End(_), _) => {
            let mut closed = open.pop().ok_or("an end tag has no start")?;
            closed.text = closed.text.trim_matches(|c| c <= ' ').to_owned();
            match open.last_mut() {
                Some(parent) => parent.children.push(closed),
                None => return Ok(Some(closed)),
            }
        }
        (Event::Text(text), Some(inner)) => inner.text.push_str(&text.xml10_content()),
        (Event::CData(text), Some(inner)) => inner.text.push_str(&text.xml10_content()),
        (Event::GeneralRef(name), Some(inner)) => inner.text.push_str(&resolve_entity(&name)?),
        (Event::Eof, _) => return Err("the document ends too soon".into()),
        _ => {}
    }
    Ok(None)
}

fn read_start_tag(tag: &BytesStart<'_>) -> Result<Element, ParseError> {
    let mut element = Element::new(tag.name().0);
    for attribute in tag.attributes().with_checks(false).take(MAX_ATTRIBUTES + 1) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element
            .attributes
            .push((attribute.key.0.to_owned(), value.into_owned()));
    }
    Ok(element)
}

fn resolve_entity(name: &BytesRef<'_>) -> Result<Cow<'static, str>, ParseError> {
    if let Some(character) = name.resolve_char_ref()? {
        return Ok(character.to_string().into());
    }
    let name: &str = name;
    Ok(escape::resolve_xml_entity(name)
        .ok_or_else(|| format!("unknown entity `&{name};`"))?
        .into())
}

fn push_escaped(out: &mut String, text: &str, in_attribute: bool) -> Result<(), EncodeError> {
    // Most text needs no escape. Looking at all of it, with no early end, is quickest.
    let is_plain = |byte: u8| {
        let is_among = |bytes: &[u8]| bytes.iter().fold(false, |any, it| any | (byte == *it));
        let is_quoted = is_among(b"\"\t\n");
        (is_quoted & !in_attribute) | (!is_quoted & (byte >= b' ') & !is_among(b"&<>\xef"))
    };
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        out.push_str(text);
        return Ok(());
    }
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\r' => out.push_str("&#13;"),
            '"' if in_attribute => out.push_str("&quot;"),
            '\t' if in_attribute => out.push_str("&#9;"),
            '\n' if in_attribute => out.push_str("&#10;"),
            '\t' | '\n' => out.push(character),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => {
                return Err(EncodeError::Character {
                    character,
                    place: "a module",
                });
            }
            _ => out.push(character),
        }
    }
    Ok(())
}

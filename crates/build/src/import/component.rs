//! A component of the imported module, with its settings decoded into source values.

use liege_vassal::Element;

use super::decoder::Decoder;
use super::document::Table;
use super::names::slug;

/// An element, and what it says in the source's words.
pub struct DecodedComponent<'a> {
    pub element: &'a Element,
    pub settings: Table,
    pub children: Vec<DecodedComponent<'a>>,
    /// The kind whose row it is, if it is one.
    pub kind: Option<usize>,
}

impl<'a> DecodedComponent<'a> {
    pub fn decode(element: &'a Element, decoder: &mut Decoder) -> Self {
        Self {
            element,
            settings: decoder.settings(element),
            children: element
                .children
                .iter()
                .map(|child| Self::decode(child, decoder))
                .collect(),
            kind: None,
        }
    }

    /// What its author calls it, which may be nothing.
    pub fn name(&self) -> String {
        let element = self.element;
        let others = [
            "property",
            "description",
            "desc",
            "text",
            "buttonText",
            "locale",
        ]
        .map(|key| element.get_or_empty(key));
        let own = match element.name.as_str() {
            "entry" => element.text.as_str().into(),
            _ if element.class() == "SetupStack" && !element.get_or_empty("name").is_empty() => {
                element.get_or_empty("name").into()
            }
            _ => element.editor_name(),
        };
        let mut slugs = std::iter::once(&*own).chain(others).map(slug);
        slugs.find(|slug| !slug.is_empty()).unwrap_or_default()
    }

    /// The folder of its file, if its sort always has a file.
    pub fn folder(&self) -> Option<&'static str> {
        let is_map = self
            .element
            .children
            .iter()
            .any(|child| child.class().ends_with("BoardPicker"));
        match self.element.class() {
            "PrototypeDefinition" => Some("prototypes"),
            "PieceWindow" => Some("palettes"),
            _ => is_map.then_some("maps"),
        }
    }
}

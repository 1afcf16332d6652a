//! A component of the imported module, with its settings decoded into source values.

use liege_vassal::Element;

use super::decoder::Decoder;
use super::document::Table;
use crate::names::slug;

/// An element of the build file, with its settings as the source writes them.
pub struct DecodedComponent<'a> {
    pub element: &'a Element,
    pub settings: Table,
    pub children: Vec<DecodedComponent<'a>>,
    /// The index of the kind that has this piece as a row, if any.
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

    /// The component's name as a slug, which may be empty.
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

    /// The folder for its file, if its class always gets a file of its own.
    pub fn folder(&self) -> Option<&'static str> {
        let is_map = self
            .element
            .children
            .iter()
            .any(|child| child.class().ends_with("BoardPicker"));
        match self.element.class() {
            "PrototypeFolder" => Some("prototypes"),
            "PieceWindow" => Some("palettes"),
            _ => is_map.then_some("maps"),
        }
    }
}

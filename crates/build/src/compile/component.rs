//! A component of the build file, with the translations of its attributes.

use liege_rules::{Lang, Text};
use liege_vassal::Element;
use liege_vassal::traits::Value;

pub struct Component {
    element: Element,
    /// The component's part of the keys under which Vassal looks up translations.
    prefix: Prefix,
    translated: Vec<(&'static str, Text)>,
    /// Texts that Vassal translates as attributes, but stores elsewhere.
    translation_only: Vec<(&'static str, Text)>,
    children: Vec<Self>,
}

enum Prefix {
    Nothing,
    Class,
    /// Its class, with no dot after it.
    Undotted,
    /// Its class, and its name, which is the attribute given.
    Named(&'static str),
}

impl Component {
    /// A component of the class `VASSAL.build.{class}`.
    pub fn new(class: &str) -> Self {
        let mut component = Self::from(Element::new(format!("VASSAL.build.{class}")));
        if class != "GameModule" {
            component.prefix = Prefix::Class;
        }
        component
    }

    /// A component that adds no prefix to translation keys.
    pub fn unprefixed(class: &str) -> Self {
        Self {
            prefix: Prefix::Nothing,
            ..Self::new(class)
        }
    }

    /// A component whose class runs straight into the attribute in translation keys.
    pub fn undotted(class: &str) -> Self {
        Self {
            prefix: Prefix::Undotted,
            ..Self::new(class)
        }
    }

    /// Sets which attribute names the component in translation keys.
    pub fn named_by(mut self, attribute: &'static str) -> Self {
        self.prefix = Prefix::Named(attribute);
        self
    }

    pub fn with(mut self, attribute: &str, value: impl Value) -> Self {
        self.element.set(attribute, value);
        self
    }

    pub fn set(&mut self, attribute: &str, value: impl Value) {
        self.element.set(attribute, value);
    }

    /// Sets an attribute that players read in their own language.
    pub fn with_translated(mut self, attribute: &'static str, text: Text) -> Self {
        self.translated.push((attribute, text));
        self
    }

    /// Adds a translation for a text that Vassal treats as an attribute, but stores as child
    /// elements.
    pub fn with_translation_only(mut self, attribute: &'static str, text: Text) -> Self {
        self.translation_only.push((attribute, text));
        self
    }

    pub fn with_text(mut self, text: impl Value) -> Self {
        self.element = self.element.with_text(text);
        self
    }

    pub fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.extend(children);
        self
    }

    pub fn push(&mut self, child: Self) {
        self.children.push(child);
    }

    pub fn extend(&mut self, children: impl IntoIterator<Item = Self>) {
        self.children.extend(children);
    }

    /// Every translated attribute in the tree, by the key that Vassal gives it in a module whose language is `own`.
    pub fn translations<'a>(&'a self, own: Lang, outer: &str, into: &mut Vec<(String, &'a Text)>) {
        // Most components are slots, with nothing to translate.
        if self.translated.is_empty()
            && self.translation_only.is_empty()
            && self.children.is_empty()
        {
            return;
        }
        let class = self.element.class();
        let prefix = match self.prefix {
            Prefix::Nothing => String::new(),
            Prefix::Class => format!("{class}."),
            Prefix::Undotted => class.to_owned(),
            Prefix::Named(attribute) => {
                let translated = self.translated.iter().find(|(name, _)| *name == attribute);
                let name = translated
                    .map(|(_, text)| text.get(own))
                    .or(self.element.get(attribute));
                format!("{class}.{}.", name.unwrap_or_default())
            }
        };
        let joint = if outer.is_empty() || prefix.is_empty() {
            ""
        } else {
            "."
        };
        let prefix = format!("{outer}{joint}{prefix}");
        into.extend(
            self.translated
                .iter()
                .chain(&self.translation_only)
                .map(|(attribute, text)| (format!("{prefix}{attribute}"), text)),
        );
        for child in &self.children {
            child.translations(own, &prefix, into);
        }
    }

    pub fn into_element(mut self, own: Lang) -> Element {
        for (attribute, text) in &self.translated {
            self.element.set(attribute, text.get(own));
        }
        let children = self
            .children
            .into_iter()
            .map(|child| child.into_element(own));
        self.element.with_children(children)
    }
}

impl From<Element> for Component {
    fn from(element: Element) -> Self {
        Self {
            element,
            prefix: Prefix::Nothing,
            translated: Vec::new(),
            translation_only: Vec::new(),
            children: Vec::new(),
        }
    }
}

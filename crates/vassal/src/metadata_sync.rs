//! Keeps the XML of a `moduledata` or `extensiondata` entry in step with the build file.
//!
//! The entry repeats the name, version and description in the build file's root element, called
//! `root` here. These functions compare and edit an existing entry as a tree, so that its
//! translations and other elements are kept. To read only the main values, or to write a new entry,
//! use [`Metadata`](crate::Metadata).

use crate::Element;
use crate::module::build_file_for;

/// Each element of a module's metadata, and the attribute of the root that it repeats.
const MODULE_ELEMENTS: &[(&str, &str)] = &[
    ("name", "name"),
    ("version", "version"),
    ("description", "description"),
    ("VassalVersion", "VassalVersion"),
    ("extra1", "ModuleOther1"),
    ("extra2", "ModuleOther2"),
];
/// The same for an extension.
const EXTENSION_ELEMENTS: &[(&str, &str)] = &[
    ("version", "version"),
    ("description", "description"),
    ("VassalVersion", "vassalVersion"),
];

/// The element that says when the module was saved.
pub const DATE_SAVED: &str = "dateSaved";

/// Whether Vassal writes an element of this name in the metadata of a module or an extension.
pub fn is_standard_element(name: &str) -> bool {
    [DATE_SAVED, "universal"].contains(&name)
        || MODULE_ELEMENTS.iter().any(|(known, _)| *known == name)
}

/// Whether `root` is the root of an extension's build file.
pub fn is_extension(root: &Element) -> bool {
    root.class() == "ModuleExtension"
}

/// The name of the entry that holds the metadata.
pub fn entry_name(root: &Element) -> &'static str {
    if is_extension(root) {
        "extensiondata"
    } else {
        "moduledata"
    }
}

/// The index of the element called `name`, skipping translations, which have a `lang` attribute.
fn position(metadata: &Element, name: &str) -> Option<usize> {
    let mut children = metadata.children.iter();
    children.position(|child| child.name == name && child.get("lang").is_none())
}

fn get<'a>(metadata: &'a Element, name: &str) -> &'a str {
    position(metadata, name).map_or("", |at| &metadata.children[at].text)
}

/// Sets the text of an element of the metadata, adding the element if need be.
pub fn set(metadata: &mut Element, name: &str, value: &str) {
    let element = Element::new(name).with_text(value);
    match position(metadata, name) {
        Some(at) => metadata.children[at] = element,
        None => metadata.children.push(element),
    }
}

/// Whether an element of the metadata only repeats a value in the build file.
pub fn repeats_build_file(element: &Element, root: &Element) -> bool {
    let is_plain = element.attributes.is_empty() && element.children.is_empty();
    is_plain
        && expected_elements(root).any(|it| it == (element.name.as_str(), element.text.as_str()))
}

/// The names of the elements of `metadata` that disagree with the build file, each with the build
/// file's value.
pub fn stale_elements<'a>(metadata: &Element, root: &'a Element) -> Vec<(&'static str, &'a str)> {
    expected_elements(root)
        .filter(|&(name, value)| get(metadata, name) != value)
        .collect()
}

/// Each element that the metadata should have, with its text.
fn expected_elements(root: &Element) -> impl Iterator<Item = (&'static str, &str)> {
    let elements = if is_extension(root) {
        EXTENSION_ELEMENTS
    } else {
        MODULE_ELEMENTS
    };
    elements
        .iter()
        .map(|&(name, setting)| (name, root.get_or_empty(setting).trim()))
}

/// The name of the build file that Vassal looks for, which depends on the Vassal version in the
/// metadata, or in `root` if there is no metadata.
pub fn build_file_name(metadata: Option<&Element>, root: &Element) -> &'static str {
    let version = metadata.map_or(root.get_or_empty("VassalVersion"), |it| {
        get(it, "VassalVersion")
    });
    build_file_for(version)
}

//! The entry that repeats a module's name and version, and that decides what its build file is called.

use crate::Element;
use crate::module::build_file_for;

/// Each element of the metadata, and the setting that it repeats.
const OF_MODULE: &[(&str, &str)] = &[
    ("name", "name"),
    ("version", "version"),
    ("description", "description"),
    ("VassalVersion", "VassalVersion"),
    ("extra1", "ModuleOther1"),
    ("extra2", "ModuleOther2"),
];
const OF_EXTENSION: &[(&str, &str)] = &[
    ("version", "version"),
    ("description", "description"),
    ("VassalVersion", "vassalVersion"),
];

/// The element that says when the module was saved.
pub const DATE: &str = "dateSaved";

/// Whether Vassal writes an element of this name in the metadata of a module or an extension.
pub fn is_known(name: &str) -> bool {
    [DATE, "universal"].contains(&name) || OF_MODULE.iter().any(|(known, _)| *known == name)
}

/// Whether `root` is the root of an extension's build file.
pub fn is_extension(root: &Element) -> bool {
    root.class() == "ModuleExtension"
}

/// The name of the entry that holds the metadata.
pub fn entry(root: &Element) -> &'static str {
    if is_extension(root) {
        "extensiondata"
    } else {
        "moduledata"
    }
}

/// Translations repeat an element with a `lang` attribute.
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

/// Whether an element of the metadata says only what the build file does.
pub fn repeats(element: &Element, root: &Element) -> bool {
    let is_plain = element.attributes.is_empty() && element.children.is_empty();
    is_plain && repeated(root).any(|it| it == (element.name.as_str(), element.text.as_str()))
}

/// The elements of `metadata` that disagree with the build file, each with what that says.
pub fn disagreements<'a>(metadata: &Element, root: &'a Element) -> Vec<(&'static str, &'a str)> {
    repeated(root)
        .filter(|&(name, value)| get(metadata, name) != value)
        .collect()
}

/// Each element that the metadata should have, with its text.
fn repeated(root: &Element) -> impl Iterator<Item = (&'static str, &str)> {
    let repeated = if is_extension(root) {
        OF_EXTENSION
    } else {
        OF_MODULE
    };
    repeated
        .iter()
        .map(|&(name, setting)| (name, root.get_or_empty(setting).trim()))
}

/// The entry in which Vassal looks for the components.
pub fn build_file(metadata: Option<&Element>, root: &Element) -> &'static str {
    let version = metadata.map_or(root.get_or_empty("VassalVersion"), |it| {
        get(it, "VassalVersion")
    });
    build_file_for(version)
}

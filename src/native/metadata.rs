//! The entry that repeats a module's name and version, and that decides what its build file is called.

use liege_vassal::Element;

use crate::rule_data::BUILD_FILE;

/// What the build file was called before Vassal 3.5.
const OLD_BUILD_FILE: &str = "buildFile";
pub const BUILD_FILES: [&str; 2] = [BUILD_FILE, OLD_BUILD_FILE];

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

pub fn is_extension(root: &Element) -> bool {
    root.class() == "ModuleExtension"
}

/// Each key of the manifest that is a setting of the module, and that setting.
pub fn manifest_keys(root: &Element) -> [(&'static str, &'static str); 3] {
    let name = if is_extension(root) { "module" } else { "name" };
    [
        ("name", name),
        ("version", "version"),
        ("description", "description"),
    ]
}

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

pub fn set(metadata: &mut Element, name: &str, value: &str) {
    let element = Element::new(name).with_text(value);
    match position(metadata, name) {
        Some(at) => metadata.children[at] = element,
        None => metadata.children.push(element),
    }
}

/// The elements of `metadata` that disagree with the build file, each with what that says.
pub fn disagreements<'a>(metadata: &Element, root: &'a Element) -> Vec<(&'static str, &'a str)> {
    let repeated = if is_extension(root) {
        OF_EXTENSION
    } else {
        OF_MODULE
    };
    let values = repeated
        .iter()
        .map(|&(name, setting)| (name, root.text_at(setting).trim()));
    values
        .filter(|&(name, value)| get(metadata, name) != value)
        .collect()
}

/// The entry in which Vassal looks for the components.
pub fn build_file(metadata: Option<&Element>, root: &Element) -> &'static str {
    let version = metadata.map_or(root.text_at("VassalVersion"), |it| get(it, "VassalVersion"));
    let mut numbers = version
        .split(|c: char| !c.is_ascii_digit())
        .map(|number| number.parse::<u32>().unwrap_or(0));
    if (numbers.next(), numbers.next()) < (Some(3), Some(5)) {
        OLD_BUILD_FILE
    } else {
        BUILD_FILE
    }
}

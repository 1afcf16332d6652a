//! The classes of Vassal's components and their settings, parsed from `classes.txt`.

use std::sync::LazyLock;

use indexmap::IndexMap;

pub use crate::value_type::ValueType;

static CLASSES: LazyLock<IndexMap<String, Class>> =
    LazyLock::new(|| parse(include_str!("classes.txt")).expect("a test reads the table"));

/// One of Vassal's own types of component.
#[derive(Clone, Debug)]
pub struct Class {
    /// Its XML tag in a build file, such as `VASSAL.build.module.Map`.
    pub tag: &'static str,
    /// Its attributes in a build file, by name.
    pub settings: IndexMap<&'static str, Setting>,
}

/// One attribute of a component.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The type of its value.
    pub value_type: ValueType,
    /// The value that a build writes if the source leaves the setting out.
    pub default: Option<&'static str>,
}

impl Class {
    /// The class that a source calls `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        CLASSES.get(name)
    }

    /// The class with this XML tag. `None` for a custom class.
    pub fn of(tag: &str) -> Option<&'static Self> {
        Self::named(&Self::name_of(tag)).filter(|class| class.tag == tag)
    }

    /// The name that a source uses for each class.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CLASSES.keys().map(String::as_str)
    }

    /// The name that a source uses for any tag: `Map` for `VASSAL.build.module.Map`, and `Entry`
    /// for `entry`.
    pub fn name_of(tag: &str) -> String {
        let last = tag.rsplit('.').next().unwrap_or_default();
        let mut name = last.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert_str(0, "Component");
        }
        name[..1].make_ascii_uppercase();
        name
    }
}

/// Parses `classes.txt`. `None` if a line is invalid, or two classes have the same name.
fn parse(table: &'static str) -> Option<IndexMap<String, Class>> {
    let mut classes = IndexMap::<String, Class>::new();
    let is_entry = |line: &&str| !line.is_empty() && !line.starts_with('#');
    for line in table.lines().filter(is_entry) {
        if let Some(setting) = line.strip_prefix("  ") {
            let (head, default) = split(setting, " =");
            let (name, value_type) = split(head, ":");
            let value_type = value_type.map_or(Some(ValueType::Text), ValueType::named)?;
            let (_, class) = classes.last_mut()?;
            class.settings.insert(
                name,
                Setting {
                    value_type,
                    default,
                },
            );
            continue;
        }
        let (tag, base) = split(line, " like");
        let settings = match base {
            Some(other) => classes.get(other)?.settings.clone(),
            None => IndexMap::new(),
        };
        let earlier = classes.insert(Class::name_of(tag), Class { tag, settings });
        earlier.is_none().then_some(())?;
    }
    Some(classes)
}

/// Splits a line at the first `separator`, if it has one, and trims the second part.
fn split(text: &'static str, separator: &str) -> (&'static str, Option<&'static str>) {
    text.split_once(separator)
        .map_or((text, None), |(head, rest)| (head, Some(rest.trim())))
}

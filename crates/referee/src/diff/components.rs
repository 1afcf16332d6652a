//! Compares the component trees of two modules. Piece slots and prototypes are compared in
//! `pieces`.

use std::collections::BTreeSet;

use liege_rules::{Text, say};
use liege_vassal::classes::{Class, Setting, ValueType};
use liege_vassal::module::Slot;
use liege_vassal::{Element, Key, editor};

use super::outline::{OutlineEntry, added, changed, removed, transition};
use super::pairing::Pairing;
use super::reasons::Reasons;

/// Settings that Vassal's editor keeps for its own use, and rewrites on every save.
const EDITOR_SETTINGS: [&str; 1] = ["nextPieceSlotId"];
/// The settings by which slots and prototypes are paired, and the size that the editor last drew them at.
const IGNORED_IN_DEFINITIONS: [&str; 5] = ["entryName", "name", "gpid", "width", "height"];

/// Lists the differences between two build files. Changes that Liege does not understand are also
/// added to `risks`.
pub fn differences(old: &Element, new: &Element, risks: &mut Reasons) -> Vec<OutlineEntry> {
    let mut entries = Vec::new();
    compare(old, new, "", &mut entries, risks);
    entries
}

/// How two slots or prototypes differ in anything but their pieces, names and ids.
pub fn definition_differences(
    old: &Element,
    new: &Element,
    name: &str,
    risks: &mut Reasons,
) -> Vec<Text> {
    let mut details = settings(old, new, &IGNORED_IN_DEFINITIONS, name, risks);
    if old.children != new.children {
        details.push(say!("its parts changed", "sus partes cambiaron"));
        add_risk(name, risks);
    }
    details
}

/// Whether a component, or one inside it, has a class or a setting that is not Vassal's own.
pub fn has_unknown(component: &Element) -> bool {
    component.descendants().any(|element| {
        let mut names = element.attributes.iter().map(|(name, _)| name.as_str());
        Class::of(&element.name)
            .is_none_or(|class| names.any(|name| !class.settings.contains_key(name)))
    })
}

fn add_risk(name: &str, risks: &mut Reasons) {
    let reason = say!(
        "These components changed in a class or setting that Liege does not know:",
        "Estos componentes cambiaron en una clase o un ajuste que Liege no conoce:",
    );
    risks.add(reason, name);
}

fn compare(
    old: &Element,
    new: &Element,
    path: &str,
    entries: &mut Vec<OutlineEntry>,
    risks: &mut Reasons,
) {
    if old == new {
        return;
    }
    let mut children = Pairing::new(components(old).enumerate(), components(new).enumerate())
        .by(|&(_, child)| Some((&child.name, attributes(child), &child.text)))
        .by(|&(_, child)| Some((&child.name, label(child))))
        .by(|&(_, child)| Some(&child.name));
    let in_order = children.sort();

    let name = if path.is_empty() { &label(new) } else { path };
    let mut details = settings(old, new, &EDITOR_SETTINGS, name, risks);
    if old.text != new.text {
        details.push(transition(
            &"text".into(),
            &old.text.as_str().into(),
            &new.text.as_str().into(),
        ));
    }
    details.extend((!in_order).then(|| {
        say!(
            "its parts are in another order",
            "sus partes están en otro orden"
        )
    }));
    if !details.is_empty() {
        entries.push(OutlineEntry {
            line: changed(name),
            details,
        });
    }
    let has_other_parts = !children.removed.is_empty() || !children.added.is_empty() || !in_order;
    let has_text = matches!(new.name.as_str(), "entry" | "option" | "setup");
    if old.text != new.text && !has_text || has_other_parts && Class::of(&new.name).is_none() {
        add_risk(name, risks);
    }
    for (_, child) in children.removed.iter().chain(&children.added) {
        if has_unknown(child) {
            add_risk(&child_path(path, child), risks);
        }
    }
    entries.extend(
        children
            .removed
            .iter()
            .map(|(_, child)| removed(&child_path(path, child)).into()),
    );
    entries.extend(
        children
            .added
            .iter()
            .map(|(_, child)| added(&child_path(path, child)).into()),
    );
    for ((_, before), (_, after)) in children.kept {
        compare(before, after, &child_path(path, after), entries, risks);
    }
}

fn components(parent: &Element) -> impl Iterator<Item = &Element> {
    parent
        .children
        .iter()
        .filter(|child| Slot::of(child).is_none() && child.class() != "PrototypeDefinition")
}

fn attributes(element: &Element) -> BTreeSet<&(String, String)> {
    element.attributes.iter().collect()
}

/// Compares the classes and settings of two components. A setting in `ignored` is skipped if it is
/// one of Vassal's own.
fn settings(
    old: &Element,
    new: &Element,
    ignored: &[&str],
    name: &str,
    risks: &mut Reasons,
) -> Vec<Text> {
    let class = Class::of(&new.name);
    let mut details = Vec::new();
    // The editor has had two names for the module's own class.
    let is_known = class.is_some() && Class::of(&old.name).is_some();
    if old.name != new.name && !(is_known && new.class().ends_with("Module")) {
        details.push(transition(
            &"class".into(),
            &old.name.as_str().into(),
            &new.name.as_str().into(),
        ));
        if !is_known {
            add_risk(name, risks);
        }
    }
    let keys = old.attributes.iter().chain(&new.attributes);
    for key in BTreeSet::from_iter(keys.map(|(key, _)| key.as_str())) {
        let setting = class.and_then(|class| class.settings.get(key));
        let [before, after] =
            [old, new].map(|element| normalized_value(element.get(key), key, setting));
        if before != after && !(setting.is_some() && ignored.contains(&key)) {
            let [before, after] = [before, after]
                .map(|it| it.map_or_else(|| say!("(not set)", "(sin definir)"), Text::from));
            details.push(transition(&key.into(), &before, &after));
            if setting.is_none() {
                add_risk(name, risks);
            }
        }
    }
    details
}

/// A setting's value in a form that does not depend on how the editor spelt it. A key is shown as
/// it is typed, since the number of a named key changes whenever the editor saves. An unknown
/// setting is left unchanged.
fn normalized_value(value: Option<&str>, key: &str, setting: Option<&Setting>) -> Option<String> {
    let Some(setting) = setting else {
        return value.map(String::from);
    };
    let value = value.or(setting.default.is_none_or(str::is_empty).then_some(""))?;
    if setting.value_type == ValueType::KEYS {
        let keys: Vec<_> = Key::decode_list(value).iter().map(Key::to_string).collect();
        return Some(keys.join(", "));
    }
    let is_key = setting.value_type == ValueType::Key || key.to_lowercase().ends_with("key");
    Some(match Key::decode(value) {
        key @ (Key::Stroke { .. } | Key::Named(_))
            if is_key && matches!(value.split(',').count(), 2 | 3) =>
        {
            key.to_string()
        }
        _ => value.to_owned(),
    })
}

/// A component's label in the editor's tree. A side in a roster has no label there, so its text is
/// used.
fn label(element: &Element) -> String {
    if element.name == "entry" {
        element.text.clone()
    } else {
        editor::label(element)
    }
}

/// The path of a child of the component at `path`.
pub fn child_path(path: &str, child: &Element) -> String {
    editor::join(path, &label(child))
}

//! Two trees of components. Piece slots and prototypes are compared apart from it.

use std::collections::BTreeSet;

use liege_rules::{Text, say};
use liege_vassal::module::Slot;
use liege_vassal::{Element, Key};

use super::outline::{Entry, added, changed, removed, transition};
use super::pairing::Pairing;
use crate::lint::editor;
use crate::native::{Class, Form};

/// What the editor keeps for itself, and rewrites on every save.
const HOUSEKEEPING: [&str; 1] = ["nextPieceSlotId"];

pub fn differences(old: &Element, new: &Element) -> Vec<Entry> {
    let mut entries = Vec::new();
    compare(old, new, "", &mut entries);
    entries
}

fn compare(old: &Element, new: &Element, path: &str, entries: &mut Vec<Entry>) {
    if old == new {
        return;
    }
    let mut children = Pairing::new(components(old).enumerate(), components(new).enumerate())
        .by(|&(_, child)| Some((&child.name, attributes(child), &child.text)))
        .by(|&(_, child)| Some((&child.name, label(child))))
        .by(|&(_, child)| Some(&child.name));
    let in_order = children.sort();

    let mut details = settings(old, new);
    details.extend((!in_order).then(|| {
        say!(
            "its parts are in another order",
            "sus partes están en otro orden"
        )
    }));
    if !details.is_empty() {
        let line = if path.is_empty() {
            changed(&label(new))
        } else {
            changed(path)
        };
        entries.push(Entry { line, details });
    }
    entries.extend(
        children
            .removed
            .iter()
            .map(|(_, child)| removed(&below(path, child)).into()),
    );
    entries.extend(
        children
            .added
            .iter()
            .map(|(_, child)| added(&below(path, child)).into()),
    );
    for ((_, before), (_, after)) in children.kept {
        compare(before, after, &below(path, after), entries);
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

fn settings(old: &Element, new: &Element) -> Vec<Text> {
    let names: BTreeSet<_> = old
        .attributes
        .iter()
        .chain(&new.attributes)
        .map(|(name, _)| name.as_str())
        .collect();
    let names = names
        .into_iter()
        .filter(|name| !HOUSEKEEPING.contains(name));
    let values = names.map(|name| (name, [old, new].map(|element| meaning(element, name))));
    let values = values.chain([("text", [old.text.clone(), new.text.clone()])]);
    let differing = values.filter(|(_, [before, after])| before != after);
    differing
        .map(|(name, [before, after])| transition(&name.into(), &before.into(), &after.into()))
        .collect()
}

/// A key is shown as it is typed. The number of a named one changes whenever the editor saves.
fn meaning(element: &Element, name: &str) -> String {
    let value = element.text_at(name);
    let setting = Class::of(&element.name).and_then(|class| class.settings.get(name));
    let form = setting.map(|setting| setting.form);
    if form == Some(Form::KEYS) {
        let keys: Vec<_> = Key::decode_list(value).iter().map(Key::to_string).collect();
        return keys.join(", ");
    }
    let is_key =
        (form == Some(Form::Key) || name.to_lowercase().ends_with("key")) && value.contains(',');
    match Key::decode(value) {
        key @ (Key::Stroke { .. } | Key::Named(_)) if is_key => key.to_string(),
        _ => value.to_owned(),
    }
}

/// Its line in the editor's tree. The sides in a roster have no lines there, and only a text.
fn label(element: &Element) -> String {
    if element.name == "entry" {
        element.text.clone()
    } else {
        editor::label(element)
    }
}

/// The path of a child of the component at `path`.
pub fn below(path: &str, child: &Element) -> String {
    editor::join(path, &label(child))
}

//! Reads a kind's `menu`: the names and shortcuts of its built-in commands.

use std::collections::BTreeMap;

use liege_reader::{Node, RawValue, Reader, Span};
use liege_rules::say;

use crate::game::{Command, MenuEntry};

/// The entries for a kind's `commands`, with the names and shortcuts that its `menu` gives.
pub fn entries(
    reader: &mut Reader<'_>,
    kind: &str,
    menu: Option<&Node>,
    commands: &[Command],
    span: Span,
) -> BTreeMap<Command, MenuEntry> {
    let ids: Vec<_> = commands.iter().map(|command| command.id()).collect();
    let menu = menu.and_then(|node| reader.section(node, &ids));
    let mut entries = BTreeMap::new();
    let mut chosen = Vec::new();
    for &command in commands {
        let (id, mut entry) = (command.id(), command.default_entry());
        let (name, shortcut) = match menu.as_ref().and_then(|menu| menu.get(id)) {
            Some(node) if matches!(node.raw, RawValue::String(_)) => (Some(node), None),
            node => node
                .and_then(|node| reader.section(node, &["name", "shortcut"]))
                .map_or((None, None), |section| {
                    (section.get("name"), section.get("shortcut"))
                }),
        };
        entry.name = name
            .and_then(|node| reader.text(node))
            .unwrap_or(entry.name);
        match (shortcut, &entry.shortcut) {
            (None, Some(usual)) => {
                let by = say!(
                    "`{kind}` uses it for “{name}”; choose another, or free it with: menu.{id}.shortcut = \"\"",
                    "`{kind}` lo usa para «{name}»; elige otro o libéralo con: menu.{id}.shortcut = \"\"",
                    name = entry.name
                );
                reader.claim_shortcut(usual, Some(kind), span, by);
            }
            _ => chosen.push((command, shortcut)),
        }
        entries.insert(command, entry);
    }
    // Claimed after the default shortcuts, so that a clash is reported where the designer wrote it.
    for (command, node) in chosen {
        let shortcut = reader.shortcut(node, Some(kind));
        entries
            .entry(command)
            .and_modify(|entry| entry.shortcut = shortcut);
    }
    entries
}

//! Keyboard shortcuts, and the entries that Liege puts in a kind's menu.

use std::collections::BTreeMap;

use liege_rules::{Text, say};
use liege_vassal::Key;

use super::files::Span;
use super::node::{Node, Raw};
use super::reader::{Fault, Reader};
use crate::game::{Command, Entry, Shortcut};

/// The shortcuts in use. Two kinds may share one, but the toolbar's are heard wherever the mouse is.
#[derive(Default)]
pub struct Shortcuts(Vec<Claim>);

struct Claim {
    shortcut: Shortcut,
    /// `None` for the toolbar.
    kind: Option<String>,
    by: Text,
}

impl Reader<'_> {
    /// A shortcut in the menu of `kind`, or else of the toolbar. An empty one is none.
    pub fn shortcut(&mut self, node: Option<&Node>, kind: Option<&str>) -> Option<Shortcut> {
        let node = node?;
        let text = self.word(node).filter(|text| !text.is_empty())?;
        let Some(key) = Key::from_shortcut(&text) else {
            let message = say!("`{text}` is not a shortcut", "`{text}` no es un atajo");
            let hint = say!(
                "write it like \"Ctrl+R\", \"Ctrl+Shift+Up\" or \"F5\"",
                "escríbelo como \"Ctrl+R\", \"Ctrl+Shift+Up\" o \"F5\""
            );
            self.error(Fault::WrongType, node.span, message, hint);
            return None;
        };
        let shortcut = Shortcut(key.to_string());
        let at = self.files.describe(node.span);
        let by = say!("it is also used at {at}", "también se usa en {at}");
        self.claim(&shortcut, kind, node.span, by);
        Some(shortcut)
    }

    fn claim(&mut self, shortcut: &Shortcut, kind: Option<&str>, span: Span, by: Text) {
        let clashes = |other: &&Claim| {
            other.shortcut == *shortcut
                && kind.zip(other.kind.as_deref()).is_none_or(|(a, b)| a == b)
        };
        if let Some(hint) = self
            .shortcuts
            .0
            .iter()
            .find(clashes)
            .map(|other| other.by.clone())
        {
            let message = say!(
                "the shortcut {shortcut} is taken",
                "el atajo {shortcut} ya está en uso"
            );
            self.error(Fault::Conflict, span, message, hint);
        }
        self.shortcuts.0.push(Claim {
            shortcut: shortcut.clone(),
            kind: kind.map(str::to_owned),
            by,
        });
    }
}

/// The entries for a kind's `commands`, with the names and shortcuts that its `menu` gives.
pub fn entries(
    reader: &mut Reader<'_>,
    kind: &str,
    menu: Option<&Node>,
    commands: &[Command],
    span: Span,
) -> BTreeMap<Command, Entry> {
    let ids: Vec<_> = commands.iter().map(|command| command.id()).collect();
    let menu = menu.and_then(|node| reader.section(node, &ids));
    let mut entries = BTreeMap::new();
    let mut chosen = Vec::new();
    for &command in commands {
        let (id, mut entry) = (command.id(), command.entry());
        let (name, shortcut) = match menu.as_ref().and_then(|menu| menu.get(id)) {
            Some(node) if matches!(node.raw, Raw::String(_)) => (Some(node), None),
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
                reader.claim(usual, Some(kind), span, by);
            }
            _ => chosen.push((command, shortcut)),
        }
        entries.insert(command, entry);
    }
    // After the usual ones, so that a clash is reported where the designer wrote it.
    for (command, node) in chosen {
        let shortcut = reader.shortcut(node, Some(kind));
        entries
            .entry(command)
            .and_modify(|entry| entry.shortcut = shortcut);
    }
    entries
}

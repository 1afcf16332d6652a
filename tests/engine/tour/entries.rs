//! The right-click menu that a kind should have, according to its source.

use liege_rules::{FieldType, Text, Value, say};

use super::Tour;
use crate::source::{Action, Change, Words, name_or};

/// The most rows that a submenu offers.
const MAX_SUBMENU_ROWS: usize = 8;

pub struct Promise<'a> {
    pub path: Vec<String>,
    /// The rows to pick from the lists that the entry opens.
    pub picks: Vec<String>,
    pub effect: Effect<'a>,
}

pub enum Effect<'a> {
    Set(&'a str, String),
    /// Sets a flag, and is in the menu only while that would change it.
    Flag(&'a str, bool),
    Toggle(&'a str),
    Add(&'a str, i64),
    Type(&'a str),
    Here(&'a str),
    Act(&'a Action),
    Turn,
    Clone,
    Delete,
}

impl<'a> Tour<'a> {
    pub(super) fn promised_menu(&self, id: &str) -> Vec<Promise<'a>> {
        let kind = &self.module.source.kinds[id];
        let mut menu = Vec::new();
        let mut offer = |submenu: &Option<Words>, path: Vec<&str>, picks: Vec<&str>, effect| {
            let path = submenu.iter().map(|name| name.get(self.lang)).chain(path);
            menu.push(Promise {
                path: path.map(str::to_owned).collect(),
                picks: picks.into_iter().map(str::to_owned).collect(),
                effect,
            });
        };
        for (id, action) in kind
            .actions
            .iter()
            .filter(|(_, action)| !action.is_scripted())
        {
            offer(
                &action.menu,
                vec![name_or(&action.name, id, self.lang)],
                Vec::new(),
                Effect::Act(action),
            );
        }
        for (field, change) in kind.changes() {
            let entries = self.field_entries(id, field, &change);
            let rows = entries
                .iter()
                .filter(|(_, it)| matches!(it, Effect::Set(_, row) if !row.is_empty()));
            let (rows, choose) = (rows.count(), say!("Choose…", "Elegir…"));
            let (is_long, has_others) = (rows > MAX_SUBMENU_ROWS, rows < entries.len());
            for (path, effect) in entries {
                let path = Vec::from_iter(path.iter().map(|text| self.shown(text)));
                match &effect {
                    Effect::Add(..) if self.is_listed(id, field) => {}
                    _ if self.is_listed(id, field) => {
                        let picks = path.len() - usize::from(matches!(effect, Effect::Type(_)));
                        let entry = self.list_entry(id, &change.menu);
                        let entry = entry.iter().map(String::as_str).collect();
                        offer(&None, entry, path[..picks].to_vec(), effect);
                    }
                    Effect::Set(_, row) if is_long && !row.is_empty() => {
                        let alone = format!("{}…", path[0]);
                        let entry = match has_others {
                            true => vec![path[0], self.shown(&choose)],
                            false => vec![alone.as_str()],
                        };
                        offer(&change.menu, entry, path[1..].to_vec(), effect);
                    }
                    _ => offer(&change.menu, path, Vec::new(), effect),
                }
            }
        }
        let can = |what: &str| kind.can.iter().any(|can| can == what);
        let handling = [
            (
                kind.facings.is_some(),
                say!("Turn right", "Girar a la derecha"),
                Effect::Turn,
            ),
            (
                kind.facings.is_some(),
                say!("Turn left", "Girar a la izquierda"),
                Effect::Turn,
            ),
            (can("clone"), say!("Clone", "Clonar"), Effect::Clone),
            (can("delete"), say!("Delete", "Borrar"), Effect::Delete),
        ];
        let keyed = handling
            .into_iter()
            .zip(["turn_right", "turn_left", "clone", "delete"]);
        let labelled: Vec<_> = keyed
            .filter(|((offered, ..), _)| *offered)
            .map(|((_, usual, effect), key)| (kind.label(key, &usual, self.lang), effect))
            .collect();
        for (label, effect) in labelled {
            menu.push(Promise {
                path: vec![label],
                picks: Vec::new(),
                effect,
            });
        }
        menu
    }

    /// Whether a field is picked from a list: in a module with scripts, where a kind has over eight
    /// fields with no shortcut, those of any menu that has three or more.
    fn is_listed(&self, kind: &str, field: &str) -> bool {
        let changes = self.module.source.kinds[kind].changes();
        let plain = Vec::from_iter(changes.into_iter().filter(|(_, it)| !it.has_shortcut()));
        let Some((_, own)) = plain.iter().find(|(id, _)| *id == field) else {
            return false;
        };
        let beside = plain
            .iter()
            .filter(|(_, it)| self.menu_name(&it.menu) == self.menu_name(&own.menu));
        !self.module.data.scripts.is_empty() && plain.len() > 8 && beside.count() >= 3
    }

    fn menu_name(&self, menu: &Option<Words>) -> Option<String> {
        menu.as_ref().map(|it| it.get(self.lang).to_owned())
    }

    /// The path to the entry that lists the fields of a menu. It takes the place of a submenu that
    /// has nothing else.
    fn list_entry(&self, id: &str, menu: &Option<Words>) -> Vec<String> {
        let (kind, name) = (&self.module.source.kinds[id], self.menu_name(menu));
        let mut changes = kind.changes();
        let is_shared = kind
            .actions
            .values()
            .any(|it| self.menu_name(&it.menu) == name)
            || changes.any(|(_, it)| it.has_shortcut() && self.menu_name(&it.menu) == name);
        let change = self.shown(&say!("Change…", "Cambiar…")).to_owned();
        match name {
            Some(name) if !is_shared => vec![format!("{name}…")],
            name => name.into_iter().chain([change]).collect(),
        }
    }

    fn field_entries(
        &self,
        kind: &str,
        id: &'a str,
        change: &Change,
    ) -> Vec<(Vec<Text>, Effect<'a>)> {
        let field = &self.module.table(kind).fields[id];
        let under = |label: Text| vec![field.name.clone(), label];
        let mut entries = Vec::new();
        match &field.holds {
            FieldType::Flag if change.shortcut.is_some() => {
                entries.push((vec![field.name.clone()], Effect::Toggle(id)))
            }
            FieldType::Flag => {
                let on = say!("Add: {name}", "Añadir: {name}", name = field.name);
                let off = say!("Remove: {name}", "Quitar: {name}", name = field.name);
                for (value, own, usual) in [(true, &change.on, on), (false, &change.off, off)] {
                    let label = own.as_ref().map_or(usual, |own| own.get(self.lang).into());
                    entries.push((vec![label], Effect::Flag(id, value)));
                }
            }
            FieldType::Number { .. } => {
                for step in change.steps.clone().unwrap_or(vec![1]) {
                    entries.push((under(format!("+{step}").into()), Effect::Add(id, step)));
                    entries.push((under(format!("−{step}").into()), Effect::Add(id, -step)));
                }
                entries.push((
                    under(say!("Type a number…", "Escribir un número…")),
                    Effect::Type(id),
                ));
            }
            FieldType::OneOf(table) => {
                let is_long = self.module.table(table).rows.len() > MAX_SUBMENU_ROWS;
                for (choice, row) in &self.module.table(table).rows {
                    let mut path = under(row.name.clone());
                    if let Some(by) = change
                        .group_by
                        .as_ref()
                        .filter(|_| !self.is_listed(kind, id) && !is_long)
                    {
                        let group = Value::to_string(&row.values[by]);
                        path.insert(1, self.module.choices(table, by).rows[&group].name.clone());
                    }
                    entries.push((path, Effect::Set(id, choice.clone())));
                }
                let mut maps = self.module.data.maps.values();
                if maps.any(|map| map.areas.as_ref() == Some(table)) {
                    entries.push((
                        under(say!("Where it is now", "Donde está ahora")),
                        Effect::Here(id),
                    ));
                }
                if field.optional {
                    entries.push((under(none()), Effect::Set(id, String::new())));
                }
            }
            other => panic!("`{id}` holds {other:?}, which cannot change"),
        }
        entries
    }
}

pub fn none() -> Text {
    say!("None", "Ninguno")
}

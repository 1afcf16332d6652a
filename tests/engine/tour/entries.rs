//! The right-click menu that a kind should have, according to its source.

use liege_rules::{FieldType, Text, Value, say};

use super::Tour;
use crate::source::{Action, Change, Words, name_or};

pub struct Promise<'a> {
    pub path: Vec<String>,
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
        let mut offer = |submenu: &Option<Words>, path: Vec<&str>, effect| {
            let path = submenu.iter().map(|name| name.get(self.lang)).chain(path);
            menu.push(Promise {
                path: path.map(str::to_owned).collect(),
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
                Effect::Act(action),
            );
        }
        for (field, change) in kind.changes() {
            for (path, effect) in self.field_entries(id, field, &change) {
                offer(
                    &change.menu,
                    path.iter().map(|text| self.shown(text)).collect(),
                    effect,
                );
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
                effect,
            });
        }
        menu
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
                for (choice, row) in &self.module.table(table).rows {
                    let mut path = under(row.name.clone());
                    if let Some(by) = &change.group_by {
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

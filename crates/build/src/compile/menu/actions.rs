//! Generates the menu entries of a kind's actions.

use liege_rules::{Text, Value, say};

use super::{Menu, with_ellipsis};
use crate::compile::common_traits::when;
use crate::compile::keys::{key, key_for, moved_key};
use crate::compile::program::{Form, Offer, Program, is_never_empty};
use crate::compile::properties::BUSY;
use crate::compile::requests::Request;
use crate::compile::state_traits;
use crate::game::{Action, Script, harmless_name};

/// The label of an entry that stands outside the submenu that would have held it. It starts with
/// that submenu's name.
fn within(submenu: &Text, text: &Text) -> Text {
    Text::each_of([submenu, text], |lang| {
        match (submenu.get(lang), text.get(lang)) {
            (submenu, text) if text.starts_with(&format!("{submenu} ")) => text.to_owned(),
            (submenu, text) => format!("{submenu}: {text}"),
        }
    })
}

impl<'a> Menu<'a, '_> {
    /// Adds the entries of the actions that have scripts.
    pub(super) fn script_actions(&mut self, program: &Program) {
        let offer_of = |id: &str| program.offers.get(&[self.id, id].map(str::to_owned));
        let kind = self.kind;
        // Vassal cannot hide a submenu, so the designer's own is left out if it could be empty.
        let is_shown = |group: &Text| {
            let mut fields = kind.changes.values();
            let members = kind.actions.iter();
            let members = members.filter(|(_, it)| it.menu.as_ref() == Some(group));
            let members =
                members.filter(|(_, it)| !it.script.as_ref().is_some_and(|it| it.on_drop));
            let conditions = members.flat_map(|(id, _)| match offer_of(id) {
                Some(offer) if offer.form != Form::Submenu => {
                    Vec::from_iter(offer.entries.iter().map(|(_, it)| it.as_slice()))
                }
                _ => vec![&[][..]],
            });
            is_never_empty(&Vec::from_iter(conditions))
                || fields.any(|it| it.in_menu && it.menu.as_ref() == Some(group))
        };
        let actions = kind.actions.iter().filter_map(|(id, action)| {
            let is_in_group = action.menu.as_ref().is_none_or(is_shown);
            Some((
                id,
                action,
                action.script.as_ref()?,
                offer_of(id)?,
                is_in_group,
            ))
        });
        for (id, action, script, offer, is_in_group) in Vec::from_iter(actions) {
            let (name, group) = match &action.menu {
                Some(group) if !is_in_group => (within(group, &action.name), None),
                group => (action.name.clone(), group.as_ref()),
            };
            let entries = self.script_action(id, action, script, offer, &name);
            if !entries.is_empty() {
                self.add_to_group(group, entries);
            }
        }
    }

    /// Adds the entries of one scripted action, and returns the labels of the outermost.
    fn script_action(
        &mut self,
        id: &str,
        action: &Action,
        script: &Script,
        offer: &Offer,
        name: &Text,
    ) -> Vec<String> {
        let table = script.choose.as_ref().map(|it| self.game.table(&it.table));
        let mut entries = Vec::new();
        for (choice, conditions) in &offer.entries {
            let row = table.and_then(|table| table.rows.get(choice));
            let label = match (offer.form, row) {
                _ if script.on_drop => String::new(),
                (Form::Prompt, _) => self.unique_label(&with_ellipsis(name)),
                (Form::Submenu, Some(row)) => self.unique_label(&row.name),
                (_, Some(row)) => self.unique_label(&within(name, &row.name)),
                (_, None) => self.unique_label(name),
            };
            let shortcut = action.shortcut.as_ref();
            let shortcut = shortcut.map(|it| key_for(Some(it), key("do", id)));
            let key = self.request(&label, shortcut, Request::Run(id), choice);
            for hide in conditions {
                self.hide_if(&key, hide.condition.clone());
            }
            if script.on_drop {
                // Vassal sends the same key when a script moves the piece.
                let by_hand = format!("!({})", state_traits::flag_is_set(BUSY));
                let trigger = when(&[moved_key()], Some(&by_hand), &[key]);
                self.background_traits.push(trigger);
            } else {
                entries.push((choice.as_str(), label));
            }
        }
        let Some(table) = table.filter(|_| offer.form == Form::Submenu) else {
            return entries.into_iter().map(|(_, label)| label).collect();
        };
        // A group of rows could be empty if any of them can be hidden.
        let is_fixed = offer.entries.iter().all(|(_, it)| it.is_empty());
        let group_by = script.choose.as_ref().and_then(|it| it.group_by.as_deref());
        let entries = self.grouped(table, group_by.filter(|_| is_fixed), entries);
        vec![self.submenu(name, &entries)]
    }

    /// Adds the entry of an action that has no script.
    pub(super) fn action(&mut self, id: &str, action: &'a Action) {
        let name = self
            .translations
            .message(&format!("action.{}.{id}", self.id), &action.name);
        let piece = self.piece_in_reports();
        let text = say!(
            "Used “${name}$” on {piece}",
            "Usa «${name}$» con {piece}",
            piece = piece
        );
        let mut keys =
            vec![self.report_unless_hidden(key("announce", &format!("action {id}")), &text)];
        for (field, value) in &action.set {
            let value = match value {
                Value::Text(name) => harmless_name(name.get(self.game.language())),
                value => value.to_string(),
            };
            keys.push(self.propose(field, key("set", &format!("{id} {field}")), value));
        }
        for (field, &amount) in &action.add {
            keys.push(self.propose(
                field,
                key("add", &format!("{id} {field}")),
                self.stepped(field, amount),
            ));
        }
        keys.extend(
            action
                .send_to
                .as_ref()
                .map(|place| self.send(key("send", id), place)),
        );
        let entry = self.entry(
            &action.name,
            key_for(action.shortcut.as_ref(), key("do", id)),
            &keys,
        );
        self.add_to_group(action.menu.as_ref(), vec![entry]);
    }
}

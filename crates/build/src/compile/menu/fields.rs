//! Generates the menu entries that change one field.

use indexmap::IndexMap;
use liege_reader::Shortcut;
use liege_rules::{Field, FieldType, TYPED_NAME, Table, Text, Value, say};
use liege_vassal::Key;
use liege_vassal::traits::PropertyChanger;

use super::{Menu, none_label, short_key, with_ellipsis};
use crate::compile::beanshell::{self, evaluated};
use crate::compile::keys::{key, key_for};
use crate::compile::requests::{self, Request};
use crate::game::{Change, Control};

impl<'a> Menu<'a, '_> {
    /// Adds the entries that change fields by hand.
    pub(super) fn fields(&mut self) {
        let listed = requests::listed_fields(self.game, self.kind);
        for (id, change) in self.kind.changes.iter().filter(|(_, it)| it.in_menu) {
            match listed.get(&change.menu.as_ref()) {
                Some(fields) if fields[0] == id => self.list(change.menu.as_ref(), fields),
                Some(fields) if fields.contains(&id.as_str()) => {}
                _ => self.field(id, change),
            }
        }
    }

    /// Adds the one entry that changes any of these fields. It takes the place of their submenu,
    /// unless that has other entries.
    fn list(&mut self, menu: Option<&'a Text>, fields: &[&str]) {
        let actions = self.kind.actions.values().map(|it| &it.menu);
        let changes = self.kind.changes.values().filter(|it| it.in_menu);
        let members = actions.chain(changes.map(|it| &it.menu));
        let is_alone = members.filter(|it| it.as_ref() == menu).count() == fields.len();
        let name = menu.filter(|_| is_alone);
        let name = name.map_or_else(|| say!("Change", "Cambiar"), Text::clone);
        let label = self.unique_label(&with_ellipsis(&name));
        self.request(&label, None, Request::Change(fields[0]), "");
        self.add_to_group(menu.filter(|_| !is_alone), vec![label]);
        for field in fields {
            self.change_report(field);
        }
    }

    /// Adds an entry that has the machine ask for a field's value. Returns its label.
    fn prompt(&mut self, id: &'a str, text: &Text) -> String {
        self.prompt_with_key(id, text, None)
    }

    /// Adds the entry that asks for the piece's name.
    pub(super) fn renaming(&mut self, text: &Text, key: Key) {
        if self.game.has_scripts() {
            let label = self.unique_label(&with_ellipsis(text));
            self.request(&label, Some(key), Request::Ask(TYPED_NAME), "");
            self.change_report(TYPED_NAME);
        } else {
            self.prompt_with_key(TYPED_NAME, text, Some(key));
        }
    }

    fn prompt_with_key(&mut self, id: &'a str, text: &Text, key: Option<Key>) -> String {
        let label = self.unique_label(&with_ellipsis(text));
        let key = self.request(&label, key, Request::Ask(id), "");
        // In place of a choice, the request has the value from which a typed answer starts.
        let value = format!("\"{},\"+{}", Request::Ask(id), self.read_text(id));
        if let Some(request) = self.requests.last_mut() {
            request.change = PropertyChanger::Set(evaluated(&value));
        }
        self.proposing_keys.entry(id).or_default().push(key);
        self.prompted.insert(id);
        label
    }

    fn field(&mut self, id: &'a str, change: &'a Change) {
        let field = &self.table.fields[id];
        let entries = match &change.control {
            // Two entries cannot share a shortcut, so a flag with a shortcut gets one entry that
            // toggles it.
            Control::Flag { .. } if change.shortcuts[0].is_some() => {
                let other = format!(
                    "{}?\"false\":\"true\"",
                    beanshell::holds(&self.read_text(id), Some(&Value::Flag(true)))
                );
                self.propose(
                    id,
                    key_for(change.shortcuts[0].as_ref(), Key::None),
                    evaluated(&other),
                );
                vec![self.show_last_command(&field.name)]
            }
            Control::Flag { on, off } => vec![self.flag(id, true, on), self.flag(id, false, off)],
            Control::Number { steps } => {
                let entries = self.number(id, steps, &change.shortcuts);
                vec![self.submenu(&field.name, &entries)]
            }
            Control::Choice { table, .. }
                if requests::is_long(self.game, table)
                    && !requests::is_area(self.game, table)
                    && !field.optional =>
            {
                vec![self.prompt(id, &field.name)]
            }
            Control::Choice { table, group_by } => {
                let entries = self.choice(id, field, table, group_by.as_deref());
                vec![self.submenu(&field.name, &entries)]
            }
        };
        self.add_to_group(change.menu.as_ref(), entries);
    }

    pub(super) fn flag(&mut self, id: &'a str, value: bool, text: &Text) -> String {
        let key = self.propose(id, key(&value.to_string(), id), value.to_string());
        let not = if value { "" } else { "!" };
        self.hide_if(&key, format!("{not}{}", self.read(id)));
        self.show_last_command(text)
    }

    pub(super) fn number(
        &mut self,
        id: &'a str,
        steps: &[i32],
        shortcuts: &[Option<Shortcut>; 2],
    ) -> Vec<String> {
        let mut entries = Vec::new();
        for amount in steps
            .iter()
            .rev()
            .copied()
            .chain(steps.iter().map(|step| -step))
        {
            let amount_text = format!("{amount:+}");
            let shortcut = shortcuts[usize::from(amount < 0)]
                .as_ref()
                .filter(|_| steps.first() == Some(&amount.abs()));
            self.propose(
                id,
                key_for(shortcut, key(&amount_text, id)),
                self.stepped(id, amount),
            );
            entries.push(self.show_last_command(&amount_text.replace('-', "−").into()));
        }
        let typing = say!("Type a number", "Escribir un número");
        entries.push(self.prompt(id, &typing));
        entries
    }

    pub(super) fn stepped(&self, id: &str, amount: i32) -> String {
        let (min, max) = match self.table.fields[id].holds {
            FieldType::Number { min, max } => (min, max),
            _ => (None, None),
        };
        evaluated(&beanshell::stepped(&self.read(id), amount, min, max))
    }

    pub(super) fn choice(
        &mut self,
        id: &'a str,
        field: &Field,
        table: &str,
        group_by: Option<&str>,
    ) -> Vec<String> {
        let game = self.game;
        let options = game.table(table);
        let mut entries = Vec::new();
        if requests::is_area(game, table) {
            self.propose_by_name(id, key("here", id), table, "CurrentZone");
            entries.push(self.show_last_command(&say!("Where it is now", "Donde está ahora")));
        }
        if field.optional {
            self.propose(id, key("clear", id), String::new());
            entries.push(self.show_last_command(&none_label()));
        }
        if requests::is_long(game, table) {
            entries.push(self.prompt(id, &say!("Choose", "Elegir")));
            return entries;
        }
        let mut rows = Vec::new();
        for (option, row) in &options.rows {
            self.propose(id, short_key("pick", self.commands.len()), option.clone());
            rows.push((option.as_str(), self.show_last_command(&row.name)));
        }
        entries.extend(self.grouped(options, group_by, rows));
        entries
    }

    /// Proposes the row of `table` whose name is in one of Vassal's properties, if there is such a row.
    pub(super) fn propose_by_name(
        &mut self,
        id: &'a str,
        key: Key,
        table: &str,
        property: &str,
    ) -> Key {
        let own = self.game.language();
        let ids = self
            .game
            .table(table)
            .rows
            .iter()
            .map(|(id, row)| (row.name.get(own), id.as_str().into()));
        let row = beanshell::look_up(
            &self.translations.lookup(&format!("id.{table}"), ids),
            property,
        );
        let value =
            beanshell::first_of([(format!("\"_\"+{row}==\"_\""), self.read_text(id))], &row);
        self.propose(id, key, evaluated(&value))
    }

    /// Puts entries for the rows of a table into submenus, by their field `group_by`.
    pub(super) fn grouped(
        &mut self,
        options: &Table,
        group_by: Option<&str>,
        entries: Vec<(&str, String)>,
    ) -> Vec<String> {
        let mut groups: IndexMap<Option<&str>, Vec<String>> = IndexMap::new();
        for (option, entry) in entries {
            groups
                .entry(group_by.and_then(|by| options.rows[option].values.get(by)?.word()))
                .or_default()
                .push(entry);
        }
        let mut entries = groups.swap_remove(&None).unwrap_or_default();
        if let Some(FieldType::OneOf(table)) = group_by.map(|by| &options.fields[by].holds) {
            for (group, row) in &self.game.table(table).rows {
                entries.extend(
                    groups
                        .get(&Some(group.as_str()))
                        .map(|members| self.submenu(&row.name, members)),
                );
            }
        }
        entries
    }
}

//! Generates the menu entries of a kind's actions.

use liege_rules::say;
use liege_rules::script::SERIAL;
use liege_vassal::traits::{Trait, TraitKind, global_hotkey};

use super::{Menu, short_key};
use crate::compile::common_traits::{self, when};
use crate::compile::keys::{key, key_for, moved_key, run_key};
use crate::compile::program::{Availability, Program};
use crate::compile::properties::{BUSY, COMMAND};
use crate::compile::state_traits;
use crate::game::{Action, Script};

impl<'a> Menu<'a, '_> {
    /// Adds the entries of the actions that have scripts. Each only tells the machine what was
    /// chosen.
    pub(super) fn script_actions(&mut self, program: &Program) {
        let mut commands = Vec::new();
        for (id, action) in &self.kind.actions {
            let Some(script @ Script { choose, .. }) = &action.script else {
                continue;
            };
            let options = choose
                .as_ref()
                .map(|choose| (self.game.table(&choose.table), choose.group_by.as_deref()));
            let mut entries = Vec::new();
            for choice in script.choices(self.game) {
                let mut command = common_traits::command(
                    key_for(action.shortcut.as_ref(), short_key("do", commands.len())),
                    format!("{id},{choice},${SERIAL}$"),
                );
                match program
                    .availability
                    .get(&[self.id, id, choice].map(str::to_owned))
                {
                    Some(Availability::Never) => continue,
                    Some(Availability::Unless(hide_conditions)) => {
                        for hide_condition in hide_conditions {
                            self.hide_if(&command.key, hide_condition.clone());
                        }
                    }
                    None => {}
                }
                if script.on_drop {
                    // Vassal sends the same key when a script moves the piece.
                    let by_hand = format!("!({})", state_traits::flag_is_set(BUSY));
                    let run = std::slice::from_ref(&command.key);
                    self.background_traits
                        .push(when(&[moved_key()], Some(&by_hand), run));
                    commands.push(command);
                    continue;
                }
                command.menu = self.unique_label(
                    options.map_or(&action.name, |(table, _)| &table.rows[choice].name),
                );
                entries.push((choice, command.menu.clone()));
                commands.push(command);
            }
            let entries = match options {
                Some((table, group_by)) => {
                    let entries = self.grouped(table, group_by, entries);
                    vec![self.submenu(&action.name, &entries)]
                }
                None => entries.into_iter().map(|(_, entry)| entry).collect(),
            };
            self.add_to_group(action.menu.as_ref(), entries);
        }
        if commands.is_empty() {
            return;
        }
        let (keys, run): (Vec<_>, _) = (
            commands.iter().map(|command| command.key.clone()).collect(),
            run_key(self.id),
        );
        self.background_traits.push(
            Trait::new(TraitKind::GlobalHotkey)
                .with(global_hotkey::KEY, key("call", "the machine"))
                .with(global_hotkey::HOTKEY, run),
        );
        self.background_traits
            .push(when(&keys, None, &[key("call", "the machine")]));
        self.entry_keys.extend(keys);
        // Scripted actions come first in the menu, before the entries that correct fields by hand.
        self.submenus
            .insert(0, common_traits::setter(COMMAND, &commands));
        self.groups.values_mut().for_each(|(index, _)| *index += 1);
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
            keys.push(self.propose(
                field,
                key("set", &format!("{id} {field}")),
                value.to_string(),
            ));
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

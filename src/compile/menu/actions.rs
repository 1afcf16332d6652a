//! The entries that do more than change one field.

use indexmap::IndexMap;
use liege_rules::say;
use liege_rules::script::SERIAL;
use liege_vassal::Key;
use liege_vassal::traits::{self, Trait, TraitKind, global_hotkey, rotate, send_to_location};

use super::{Menu, restriction};
use crate::compile::ports::{self, COMMAND, key, when};
use crate::compile::program::{Offer, Program, run_key};
use crate::game::{Action, Script};

impl<'a> Menu<'a, '_> {
    /// The entries of the actions that have scripts. They only tell the machine what was chosen.
    pub(super) fn scripted(&mut self, program: &Program) {
        let mut commands = Vec::new();
        let mut conditions: IndexMap<&str, Vec<Key>> = IndexMap::new();
        for (id, action) in &self.kind.actions {
            let Some(script @ Script { choose, .. }) = &action.script else {
                continue;
            };
            let options = choose
                .as_ref()
                .map(|choose| (self.game.table(&choose.table), choose.group_by.as_deref()));
            let mut entries = Vec::new();
            for choice in script.choices(self.game) {
                let mut command = ports::command(
                    key("do", format!("{id} {choice}").trim_end()),
                    format!("{id},{choice},${SERIAL}$"),
                );
                match program
                    .offers
                    .get(&[self.id, id, choice].map(str::to_owned))
                {
                    Some(Offer::Never) => continue,
                    Some(Offer::When(condition)) => conditions
                        .entry(condition)
                        .or_default()
                        .push(command.key.clone()),
                    None => {}
                }
                command.menu =
                    self.word(options.map_or(&action.name, |(table, _)| &table.rows[choice].name));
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
            self.file_under(action.menu.as_ref(), entries);
        }
        if commands.is_empty() {
            return;
        }
        let (keys, run): (Vec<_>, _) = (
            commands.iter().map(|command| command.key.clone()).collect(),
            run_key(self.id),
        );
        self.hidden.push(
            Trait::new(TraitKind::GlobalHotkey)
                .with(global_hotkey::KEY, key("call", "the machine"))
                .with(global_hotkey::HOTKEY, run),
        );
        self.hidden
            .push(when(&keys, None, &[key("call", "the machine")]));
        self.restrictions.extend(
            conditions
                .iter()
                .map(|(condition, keys)| restriction("Hide", &format!("!({condition})"), keys)),
        );
        self.shown.extend(keys);
        // What the game does comes first in the menu, before the corrections.
        self.submenus.insert(0, ports::setter(COMMAND, &commands));
        self.groups.values_mut().for_each(|(index, _)| *index += 1);
    }

    pub(super) fn action(&mut self, id: &str, action: &'a Action) {
        let name = self
            .wording
            .message(&format!("action.{}.{id}", self.id), &action.name);
        let piece = self.piece_in_reports();
        let text = say!(
            "Used “${name}$” on {piece}",
            "Usa «${name}$» con {piece}",
            piece = piece
        );
        let mut keys = vec![self.report(key("announce", id), &text)];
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
        if let Some(place) = &action.send_to {
            let map = self.wording.message(
                &format!("map.{}", place.map),
                &self.game.maps[&place.map]
                    .name
                    .get(self.game.language())
                    .into(),
            );
            let (send, spot) = (key("send", id), self.game.spot(place, self.id));
            self.hidden.push(
                Trait::new(TraitKind::SendToLocation)
                    .with(send_to_location::KEY, &send)
                    .with(send_to_location::MAP, format!("${map}$"))
                    .with(send_to_location::X, spot.x)
                    .with(send_to_location::Y, spot.y),
            );
            keys.push(send);
        }
        let entry = self.entry(&action.name, key("do", id), &keys);
        self.file_under(action.menu.as_ref(), vec![entry]);
    }

    /// Turning, cloning and deleting.
    pub(super) fn handling(&mut self) {
        let piece = self.piece_in_reports();
        if let Some(facings) = self.kind.facings {
            let (right, left) = (Key::ctrl(']'), Key::ctrl('['));
            let turn = Trait::new(TraitKind::Rotate)
                .with(rotate::FACINGS, facings)
                .with(rotate::CLOCKWISE_KEY, &right)
                .with(rotate::COUNTERCLOCKWISE_KEY, &left)
                .with(
                    rotate::CLOCKWISE_COMMAND,
                    self.word(&say!("Turn right", "Girar a la derecha")),
                )
                .with(
                    rotate::COUNTERCLOCKWISE_COMMAND,
                    self.word(&say!("Turn left", "Girar a la izquierda")),
                );
            self.entries.push(turn);
            self.report(
                right,
                &say!(
                    "Turned {piece} right",
                    "Gira {piece} a la derecha",
                    piece = piece
                ),
            );
            self.report(
                left,
                &say!(
                    "Turned {piece} left",
                    "Gira {piece} a la izquierda",
                    piece = piece
                ),
            );
        }
        if self.kind.can_clone {
            let copy = key("copy", "piece");
            self.hidden
                .push(Trait::new(TraitKind::Clone).with(traits::clone::KEY, &copy));
            let told = self.report(
                key("announce", "a copy"),
                &say!("Cloned {piece}", "Clona {piece}", piece = piece),
            );
            // Nothing reaches the copy, so it keeps the serial and the original takes a new one.
            let renumber = ports::numbering()
                .into_iter()
                .filter(|_| self.game.has_scripts() && self.kind.starts.is_none());
            let keys: Vec<_> = [told, copy].into_iter().chain(renumber).collect();
            self.entry(&say!("Clone", "Clonar"), Key::ctrl('C'), &keys);
        }
        if self.kind.can_delete {
            let remove = key("delete", "piece");
            self.hidden
                .push(Trait::new(TraitKind::Delete).with(traits::delete::KEY, &remove));
            let told = self.report(
                key("announce", "a removal"),
                &say!("Deleted {piece}", "Borra {piece}", piece = piece),
            );
            self.entry(&say!("Delete", "Borrar"), Key::ctrl('D'), &[told, remove]);
        }
    }
}

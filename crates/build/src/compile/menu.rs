//! Generates a kind's prototype: the traits behind its right-click menu and its reports.
//!
//! Refresh Counters keeps a value only if its trait's whole definition is unchanged. So each field
//! lives in a [trait that never changes](super::storage), and a menu entry
//! only *proposes* a value, by putting it in the global property [`NEXT`]. One trigger for each
//! field then reports the change and stores the value.
//!
//! An entry that runs a script or opens a prompt makes a [request](super::requests) of the machine.

mod actions;
mod built_in_commands;
mod cards;
mod fields;
mod reports;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use liege_rules::script::SERIAL;
use liege_rules::{Table, Text, say};
use liege_vassal::traits::{
    self, PropertyCommand, Trait, TraitKind, global_hotkey, restrict_commands, sub_menu, trigger,
};
use liege_vassal::{Key, Piece};

use super::beanshell::evaluated;
use super::common_traits;
use super::keys::{key, run_key, store_key};
use super::program::Program;
use super::properties::{COMMAND, FIELD, NEXT};
use super::requests::Request;
use super::roles;
use super::script_traits;
use super::state_traits;
use super::storage::{self, Storage};
use super::translations::Translations;
use crate::game::{Command, Game, Kind};

/// A short key name, for menus with many entries. Each piece lists the key several times, and
/// Vassal copies the list once for each trait outside it whenever it loads or saves, so a longer
/// name costs seconds.
fn short_key(verb: &str, index: usize) -> Key {
    Key::named(format!("{verb}{index}"))
}

/// The traits that all pieces of a kind share.
pub fn prototype(
    game: &Game,
    id: &str,
    program: &Program,
    translations: &mut Translations<'_>,
) -> Piece {
    let mut menu = Menu {
        game,
        id,
        kind: &game.kinds[id],
        table: game.table(id),
        translations,
        used_labels: HashSet::new(),
        commands: Vec::new(),
        proposing_keys: IndexMap::new(),
        groups: IndexMap::new(),
        entry_keys: Vec::new(),
        requests: Vec::new(),
        prompted: HashSet::new(),
        has_change_report: false,
        named: IndexSet::new(),
        submenus: Vec::new(),
        entries: Vec::new(),
        background_traits: state_traits::public_traits(&game.kinds[id]),
        hide_conditions: IndexMap::new(),
        restrictions: Vec::new(),
    };
    if game.has_scripts() {
        menu.background_traits
            .extend(script_traits::traits(game, id, menu.translations));
    }
    menu.script_actions(program);
    menu.fields();
    for (name, action) in game.kinds[id]
        .actions
        .iter()
        .filter(|(_, action)| action.script.is_none())
    {
        menu.action(name, action);
    }
    menu.built_in_commands();
    menu.add_request_traits();
    menu.add_change_triggers();
    menu.inventory_names();
    menu.finish()
}

/// Collects the traits of one kind's prototype.
struct Menu<'a, 'g> {
    game: &'a Game,
    id: &'a str,
    kind: &'a Kind,
    table: &'a Table,
    translations: &'a mut Translations<'g>,
    /// The labels of the entries so far.
    used_labels: HashSet<String>,
    /// The commands that set [`NEXT`].
    commands: Vec<PropertyCommand>,
    /// For each field, the keys that propose a value for it.
    proposing_keys: IndexMap<&'a str, Vec<Key>>,
    /// The designer's own submenus: the index of each in `submenus`, and its entries.
    groups: IndexMap<&'a Text, (usize, Vec<String>)>,
    /// The keys of all entries.
    entry_keys: Vec<Key>,
    /// The commands that set [`COMMAND`].
    requests: Vec<PropertyCommand>,
    /// The fields whose values may come from a prompt, which may be cancelled.
    prompted: HashSet<&'a str>,
    has_change_report: bool,
    /// The fields that a key names in [`FIELD`].
    named: IndexSet<&'a str>,
    submenus: Vec<Trait>,
    /// Traits with entries of their own, top first.
    entries: Vec<Trait>,
    /// Traits with no menu entry.
    background_traits: Vec<Trait>,
    /// For each condition, the entries that it hides.
    hide_conditions: IndexMap<String, Vec<Key>>,
    restrictions: Vec<Trait>,
}

impl<'a> Menu<'a, '_> {
    fn unique_label(&mut self, text: &Text) -> String {
        self.translations.piece_text(text, &mut self.used_labels)
    }

    /// The expression for the value of one of the piece's fields.
    fn read(&self, field: &str) -> String {
        storage::read(self.game, self.id, field)
    }

    /// As [`read`](Self::read), where the value is only compared or shown as text.
    fn read_text(&self, field: &str) -> String {
        storage::read_text(self.game, self.id, field)
    }

    /// The key that names a field in [`FIELD`].
    fn name(&mut self, field: &'a str) -> Key {
        self.named.insert(field);
        key("name", field)
    }

    /// The keys that store [`NEXT`] in a field.
    fn store(&mut self, field: &'a str) -> Vec<Key> {
        match Storage::of(self.game, self.id) {
            Storage::Separate => vec![key("store", field)],
            _ => vec![self.name(field), store_key()],
        }
    }

    /// Adds a command that makes a request of the machine. It is in the menu if it has a `label`.
    fn request(
        &mut self,
        label: &str,
        key: Option<Key>,
        request: Request<'_>,
        choice: &str,
    ) -> Key {
        let key = key.unwrap_or_else(|| short_key("m", self.requests.len()));
        let value = match choice {
            "" => request.to_string(),
            choice => format!("{request},{choice}"),
        };
        let mut command = common_traits::command(key.clone(), value);
        label.clone_into(&mut command.menu);
        self.requests.push(command);
        self.entry_keys.push(key.clone());
        key
    }

    /// Adds the traits that pass the requests to the machine. They lie inside the triggers of the
    /// fields, so the machine has answered by the time that those fire.
    fn add_request_traits(&mut self) {
        if self.requests.is_empty() {
            return;
        }
        let keys = Vec::from_iter(self.requests.iter().map(|it| it.key.clone()));
        let call = key("call", "the machine");
        let serial = match self.game.has_scripts() {
            true => format!("${SERIAL}$"),
            false => String::new(),
        };
        let whole = format!("${COMMAND}$,,{serial}");
        self.requests
            .push(common_traits::command(call.clone(), whole));
        self.background_traits.extend([
            Trait::new(TraitKind::GlobalHotkey)
                .with(global_hotkey::KEY, &call)
                .with(global_hotkey::HOTKEY, run_key(self.id)),
            common_traits::when(&keys, None, &[call]),
        ]);
    }

    /// Adds a command that proposes `value` for `field`.
    fn propose(&mut self, field: &'a str, key: Key, value: String) -> Key {
        self.proposing_keys
            .entry(field)
            .or_default()
            .push(key.clone());
        self.commands.push(PropertyCommand {
            menu: String::new(),
            key: key.clone(),
            change: traits::PropertyChanger::Set(value),
        });
        key
    }

    /// Puts the last command in the menu, and returns its label.
    fn show_last_command(&mut self, text: &Text) -> String {
        let label = self.unique_label(text);
        if let Some(command) = self.commands.last_mut() {
            command.menu.clone_from(&label);
            self.entry_keys.push(command.key.clone());
        }
        label
    }

    fn hide_if(&mut self, entry: &Key, condition: String) {
        self.hide_conditions
            .entry(condition)
            .or_default()
            .push(entry.clone());
    }

    fn submenu(&mut self, text: &Text, entries: &[String]) -> String {
        let name = self.unique_label(text);
        self.submenus.push(
            Trait::new(TraitKind::SubMenu)
                .with(sub_menu::NAME, &name)
                .with(sub_menu::COMMANDS, entries),
        );
        name
    }

    fn add_to_group(&mut self, group: Option<&'a Text>, entries: Vec<String>) {
        let Some(group) = group else { return };
        if !self.groups.contains_key(group) {
            self.groups.insert(group, (self.submenus.len(), Vec::new()));
            self.submenu(group, &[]);
        }
        let (index, members) = &mut self.groups[group];
        members.extend(entries);
        self.submenus[*index] = self.submenus[*index]
            .clone()
            .with(sub_menu::COMMANDS, &*members);
    }

    /// Adds an entry that fires `keys`, and returns its label.
    fn entry(&mut self, text: &Text, key: Key, keys: &[Key]) -> String {
        let label = self.unique_label(text);
        let fire = Trait::new(TraitKind::Trigger)
            .with(trigger::COMMAND, &label)
            .with(trigger::KEY, &key);
        self.entries.push(fire.with(trigger::ACTION_KEYS, keys));
        self.entry_keys.push(key);
        label
    }

    /// Assembles the prototype. Vassal's menu lists the outermost trait first, and a restriction
    /// governs only the traits inside it.
    fn finish(mut self) -> Piece {
        let setter = |property, commands: &[PropertyCommand]| {
            (!commands.is_empty()).then(|| common_traits::setter(property, commands))
        };
        let (scratch, requests) = (
            setter(NEXT, &self.commands),
            setter(COMMAND, &self.requests),
        );
        let namings = self.named.iter();
        let namings = namings.map(|field| common_traits::command(key("name", field), *field));
        self.background_traits
            .extend(setter(FIELD, &Vec::from_iter(namings)));
        // Every trait slows the piece, so conditions that hide the same entries share one.
        let mut shared: IndexMap<&[Key], Vec<&str>> = IndexMap::new();
        for (condition, keys) in &self.hide_conditions {
            shared.entry(keys).or_default().push(condition);
        }
        self.restrictions.extend(shared.into_iter().map(
            |(keys, conditions)| match conditions[..] {
                [only] => restriction("Hide", only, keys),
                _ => restriction("Hide", &format!("({})", conditions.join(")||(")), keys),
            },
        ));
        if !self.entry_keys.is_empty() && self.kind.starts.is_none() {
            // Changing the palette's own piece would change every one drawn from it.
            self.restrictions
                .push(restriction("Disable", "CurrentMap==\"\"", &self.entry_keys));
        }
        if self.kind.built_ins.can(Command::Hide) {
            self.restrictions.push(restriction(
                "Hide",
                &roles::unless_seeing_all(self.game, state_traits::is_hidden_from_me()),
                &self.entry_keys,
            ));
        }
        let menu = self
            .entries
            .into_iter()
            .rev()
            .chain(scratch)
            .chain(self.submenus.into_iter().rev())
            .chain(requests);
        self.background_traits
            .into_iter()
            .chain(menu)
            .chain(self.restrictions)
            .fold(Piece::basic("", ""), Piece::with)
    }
}

fn none_label() -> Text {
    say!("None", "Ninguno")
}

fn restriction(action: &str, condition: &str, keys: &[Key]) -> Trait {
    Trait::new(TraitKind::RestrictCommands)
        .with(restrict_commands::ACTION, action)
        .with(restrict_commands::CONDITION, evaluated(condition))
        .with(restrict_commands::KEYS, keys)
}

/// The label of an entry that opens a prompt.
fn with_ellipsis(text: &Text) -> Text {
    text.map(|it| format!("{}…", it.trim_end_matches('…')))
}

//! What a kind's pieces do: their right-click menu, and its reports.
//!
//! Refresh Counters keeps a value only if its trait's whole definition is unchanged. So each field
//! lives in a trait that never changes ([`store`]), and every entry merely puts a candidate in the
//! global property [`NEXT`]. One trigger for each field then reports the change and copies it in.

mod actions;
mod cards;
mod conduct;
mod fields;
mod reports;

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_rules::{Table, Text, say};
use liege_vassal::traits::{
    self, Limits, PropertyCommand, Trait, TraitKind, restrict_commands, set_global_property,
    sub_menu, trigger,
};
use liege_vassal::{Key, Piece};

use super::common_traits;
use super::machine::LARGEST;
use super::ports;
use super::program::Program;
use super::properties::NEXT;
use super::script::evaluated;
use super::stance;
use super::wording::Wording;
use crate::game::{Command, Game, Kind};

/// The key of one of many entries. Each piece lists it several times, and Vassal copies the list
/// once for each trait outside it whenever it loads or saves, so a longer name costs seconds.
fn brief_key(verb: &str, index: usize) -> Key {
    Key::named(format!("{verb}{index}"))
}

/// The traits that all pieces of a kind share.
pub fn prototype(game: &Game, id: &str, program: &Program, wording: &mut Wording<'_>) -> Piece {
    let mut menu = Menu {
        game,
        id,
        kind: &game.kinds[id],
        table: game.table(id),
        wording,
        taken: HashSet::new(),
        commands: Vec::new(),
        sources: IndexMap::new(),
        groups: IndexMap::new(),
        shown: Vec::new(),
        submenus: Vec::new(),
        entries: Vec::new(),
        hidden: stance::in_the_open(&game.kinds[id]),
        objections: IndexMap::new(),
        restrictions: Vec::new(),
    };
    if game.has_scripts() {
        menu.hidden
            .extend(ports::traits(game, id, program.measures, menu.wording));
    }
    menu.scripted(program);
    for (field, change) in game.kinds[id]
        .changes
        .iter()
        .filter(|(_, change)| change.in_menu)
    {
        menu.field(field, change);
    }
    for (name, action) in game.kinds[id]
        .actions
        .iter()
        .filter(|(_, action)| action.script.is_none())
    {
        menu.action(name, action);
    }
    menu.conduct();
    menu.consequences();
    menu.inventory_names();
    menu.finish()
}

struct Menu<'a, 'g> {
    game: &'a Game,
    id: &'a str,
    kind: &'a Kind,
    table: &'a Table,
    wording: &'a mut Wording<'g>,
    /// The wordings of the entries so far.
    taken: HashSet<String>,
    /// The commands of [`NEXT`].
    commands: Vec<PropertyCommand>,
    /// For each field, the keys that propose a value for it.
    sources: IndexMap<&'a str, Vec<Key>>,
    /// The designer's own submenus: the place of each in `submenus`, and its entries.
    groups: IndexMap<&'a Text, (usize, Vec<String>)>,
    /// The keys of all entries.
    shown: Vec<Key>,
    submenus: Vec<Trait>,
    /// Traits with entries of their own, top first.
    entries: Vec<Trait>,
    hidden: Vec<Trait>,
    /// For each condition, the entries that it hides.
    objections: IndexMap<String, Vec<Key>>,
    restrictions: Vec<Trait>,
}

impl<'a> Menu<'a, '_> {
    fn word(&mut self, text: &Text) -> String {
        self.wording.piece_text(text, &mut self.taken)
    }

    /// Adds a command that proposes `value` for `field`.
    fn propose(&mut self, field: &'a str, key: Key, value: String) -> Key {
        self.sources.entry(field).or_default().push(key.clone());
        self.commands.push(PropertyCommand {
            menu: String::new(),
            key: key.clone(),
            change: traits::PropertyChanger::Set(value),
        });
        key
    }

    /// Puts the last command in the menu, and gives its wording.
    fn offer(&mut self, text: &Text) -> String {
        let wording = self.word(text);
        if let Some(command) = self.commands.last_mut() {
            command.menu.clone_from(&wording);
            self.shown.push(command.key.clone());
        }
        wording
    }

    fn withhold(&mut self, entry: &Key, condition: String) {
        self.objections
            .entry(condition)
            .or_default()
            .push(entry.clone());
    }

    fn submenu(&mut self, text: &Text, entries: &[String]) -> String {
        let name = self.word(text);
        self.submenus.push(
            Trait::new(TraitKind::SubMenu)
                .with(sub_menu::NAME, &name)
                .with(sub_menu::COMMANDS, entries),
        );
        name
    }

    fn file_under(&mut self, group: Option<&'a Text>, entries: Vec<String>) {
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

    /// Adds an entry that fires `keys`, and gives its wording.
    fn entry(&mut self, text: &Text, key: Key, keys: &[Key]) -> String {
        let wording = self.word(text);
        let fire = Trait::new(TraitKind::Trigger)
            .with(trigger::COMMAND, &wording)
            .with(trigger::KEY, &key);
        self.entries.push(fire.with(trigger::ACTION_KEYS, keys));
        self.shown.push(key);
        wording
    }

    /// Vassal's menu lists the outermost trait first, and a restriction governs only what is inside it.
    fn finish(mut self) -> Piece {
        let scratch = (!self.commands.is_empty()).then(|| {
            common_traits::setter(NEXT, &self.commands).with(
                set_global_property::LIMITS,
                Limits {
                    min: -LARGEST,
                    max: LARGEST,
                    wrap: false,
                },
            )
        });
        // Every trait slows the piece, so conditions that hide the same entries share one.
        let mut shared: IndexMap<&[Key], Vec<&str>> = IndexMap::new();
        for (condition, keys) in &self.objections {
            shared.entry(keys).or_default().push(condition);
        }
        self.restrictions.extend(shared.into_iter().map(
            |(keys, conditions)| match conditions[..] {
                [only] => restriction("Hide", only, keys),
                _ => restriction("Hide", &format!("({})", conditions.join(")||(")), keys),
            },
        ));
        if !self.shown.is_empty() && self.kind.starts.is_none() {
            // Changing the palette's own piece would change every one drawn from it.
            self.restrictions
                .push(restriction("Disable", "CurrentMap==\"\"", &self.shown));
        }
        if self.kind.conduct.can(Command::Hide) {
            self.restrictions.push(restriction(
                "Hide",
                &stance::is_hidden_from_me(),
                &self.shown,
            ));
        }
        let menu = self
            .entries
            .into_iter()
            .rev()
            .chain(scratch)
            .chain(self.submenus.into_iter().rev());
        self.hidden
            .into_iter()
            .chain(menu)
            .chain(self.restrictions)
            .fold(Piece::basic("", ""), Piece::with)
    }
}

fn nothing() -> Text {
    say!("None", "Ninguno")
}

fn restriction(action: &str, condition: &str, keys: &[Key]) -> Trait {
    Trait::new(TraitKind::RestrictCommands)
        .with(restrict_commands::ACTION, action)
        .with(restrict_commands::CONDITION, evaluated(condition))
        .with(restrict_commands::KEYS, keys)
}

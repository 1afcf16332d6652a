//! What a kind's pieces do: their right-click menu, and its reports.
//!
//! Refresh Counters keeps a value only if its trait's whole definition is unchanged. So each field
//! lives in a trait that never changes ([`store`]), and every entry merely puts a candidate in the
//! scratch property [`NEXT`]. One trigger for each field then reports the change and copies it in.

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_rules::{Field, FieldType, Table, Text, Value, say};
use liege_vassal::traits::{
    self, Limits, PropertyCommand, Trait, TraitKind, calculated_property, dynamic_property, report,
    restrict_commands, rotate, send_to_location, sub_menu, trigger,
};
use liege_vassal::{Key, Piece};

use super::script::{self, evaluated};
use super::wording::{Wording, polyglot};
use crate::game::{Action, Change, Control, Game, Kind, StartsAs};

const NEXT: &str = "liege_next";
const LARGEST: i32 = 999_999_999;

/// What a map sends to a piece that has been dropped on it.
pub fn moved_key() -> Key {
    Key::named("liege moved")
}

/// The property with the name, in the player's language, of the row in `field`.
pub fn name_property(field: &str) -> String {
    format!("liege_name_of_{field}")
}

/// The trait that holds a changing field. Never change it: running games would lose their values.
pub fn store(field: &str, value: &str) -> Trait {
    let copy = traits::Change::Set(format!("${NEXT}$"));
    Trait::new(TraitKind::DynamicProperty)
        .with(dynamic_property::NAME, field)
        .with(
            dynamic_property::COMMANDS,
            [PropertyCommand {
                menu: String::new(),
                key: key("store", field),
                change: copy,
            }],
        )
        .with(dynamic_property::VALUE, value)
}

fn key(verb: &str, subject: &str) -> Key {
    Key::named(format!("{verb} {subject}"))
}

/// The traits that all pieces of a kind share.
pub fn prototype(game: &Game, id: &str, wording: &mut Wording<'_>) -> Piece {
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
        hidden: Vec::new(),
        restrictions: Vec::new(),
    };
    for (field, change) in &game.kinds[id].changes {
        menu.field(field, change);
    }
    for (name, action) in &game.kinds[id].actions {
        menu.action(name, action);
    }
    menu.handling();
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
            change: traits::Change::Set(value),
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

    fn field(&mut self, id: &'a str, change: &'a Change) {
        let field = &self.table.fields[id];
        let entries = match &change.control {
            Control::Flag { on, off } => vec![self.flag(id, true, on), self.flag(id, false, off)],
            Control::Number { steps } => {
                let entries = self.number(id, field, steps);
                vec![self.submenu(&field.name, &entries)]
            }
            Control::Choice { table, group_by } => {
                let entries = self.choice(id, field, table, group_by.as_deref());
                vec![self.submenu(&field.name, &entries)]
            }
        };
        self.file_under(change.menu.as_ref(), entries);
    }

    fn flag(&mut self, id: &'a str, value: bool, text: &Text) -> String {
        let key = self.propose(id, key(&value.to_string(), id), value.to_string());
        self.restrictions.push(restriction(
            "Hide",
            &script::holds(id, Some(&Value::Flag(value))),
            &[key],
        ));
        self.offer(text)
    }

    fn number(&mut self, id: &'a str, field: &Field, steps: &[i32]) -> Vec<String> {
        let mut entries = Vec::new();
        for amount in steps
            .iter()
            .rev()
            .copied()
            .chain(steps.iter().map(|step| -step))
        {
            let amount_text = format!("{amount:+}");
            self.propose(id, key(&amount_text, id), self.stepped(id, amount));
            entries.push(self.offer(&amount_text.replace('-', "−").into()));
        }
        // The prompt starts from the scratch value, and leaves it alone if it is cancelled.
        let (load, ask) = (key("load", id), key("ask", id));
        let prompt = traits::Change::Ask(polyglot(self.game, &field.name));
        self.commands.push(PropertyCommand {
            menu: String::new(),
            key: load.clone(),
            change: traits::Change::Set(format!("${id}$")),
        });
        self.commands.push(PropertyCommand {
            menu: String::new(),
            key: ask.clone(),
            change: prompt,
        });
        self.sources.entry(id).or_default().push(ask.clone());
        entries.push(self.entry(
            &say!("Type a number…", "Escribir un número…"),
            key("type", id),
            &[load, ask],
        ));
        entries
    }

    fn stepped(&self, id: &str, amount: i32) -> String {
        let (min, max) = match self.table.fields[id].holds {
            FieldType::Number { min, max } => (min, max),
            _ => (None, None),
        };
        evaluated(&script::stepped(id, amount, min, max))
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

    fn choice(
        &mut self,
        id: &'a str,
        field: &Field,
        table: &str,
        group_by: Option<&str>,
    ) -> Vec<String> {
        let game = self.game;
        let options = game.table(table);
        let mut entries = Vec::new();
        if game
            .data
            .maps
            .values()
            .any(|map| map.areas.as_deref() == Some(table))
        {
            self.propose_by_name(id, key("here", id), table, "CurrentZone");
            entries.push(self.offer(&say!("Where it is now", "Donde está ahora")));
        }
        if field.optional {
            self.propose(id, key("clear", id), String::new());
            entries.push(self.offer(&nothing()));
        }
        let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
        for (option, row) in &options.rows {
            self.propose(id, key("choose", &format!("{id} {option}")), option.clone());
            let entry = self.offer(&row.name);
            match group_by.and_then(|by| row.values.get(by)?.word()) {
                Some(group) => groups.entry(group).or_default().push(entry),
                None => entries.push(entry),
            }
        }
        if let Some(FieldType::OneOf(table)) = group_by.map(|by| &options.fields[by].holds) {
            for (group, row) in &game.table(table).rows {
                entries.extend(
                    groups
                        .get(group.as_str())
                        .map(|members| self.submenu(&row.name, members)),
                );
            }
        }
        entries
    }

    /// Proposes the row of `table` whose name is in one of Vassal's properties, if there is such a row.
    fn propose_by_name(&mut self, id: &'a str, key: Key, table: &str, property: &str) -> Key {
        let own = self.game.language();
        let ids = self
            .game
            .table(table)
            .rows
            .iter()
            .map(|(id, row)| (row.name.get(own), id.as_str().into()));
        let row = script::look_up(&self.wording.lookup(&format!("id.{table}"), ids), property);
        let value = script::first_of([(format!("\"_\"+{row}==\"_\""), script::get(id))], &row);
        self.propose(id, key, evaluated(&value))
    }

    fn action(&mut self, id: &str, action: &'a Action) {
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
            let (send, spot) = (key("send", id), place.spots[0]);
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

    /// A piece that stands for its place would only be named twice.
    fn piece_in_reports(&self) -> Text {
        if self.kind.movable {
            "$newPieceName$ ($LocationName$)"
        } else {
            "$newPieceName$"
        }
        .into()
    }

    /// The chat takes a leading `!` and the like for a colour, so `text` must start with our own words.
    fn report(&mut self, key: Key, text: &Text) -> Key {
        let format = self.wording.piece_text(text, &mut HashSet::new());
        self.hidden.push(
            Trait::new(TraitKind::Report)
                .with(report::KEYS, [&key])
                .with(report::FORMAT, format),
        );
        key
    }

    /// Turning, cloning and deleting.
    fn handling(&mut self) {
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
            self.entry(&say!("Clone", "Clonar"), Key::ctrl('C'), &[told, copy]);
        }
        if self.kind.can_delete {
            let remove = key("remove", "piece");
            self.hidden
                .push(Trait::new(TraitKind::Delete).with(traits::delete::KEY, &remove));
            let told = self.report(
                key("announce", "a removal"),
                &say!("Deleted {piece}", "Borra {piece}", piece = piece),
            );
            self.entry(&say!("Delete", "Borrar"), Key::ctrl('D'), &[told, remove]);
        }
    }

    /// What happens to a proposed value: it is reported and stored, and other fields follow it.
    fn consequences(&mut self) {
        let mut followers: IndexMap<&str, Vec<Key>> = IndexMap::new();
        let mut on_arrival = Vec::new();
        for (id, change) in &self.kind.changes {
            if let Some(follows) = &change.follows {
                let number = script::get(&follows.field);
                let cases = follows.thresholds[1..]
                    .iter()
                    .rev()
                    .map(|(row, least)| (format!("{number}>=({least})"), format!("\"{row}\"")));
                let row = script::first_of(cases, &format!("\"{}\"", follows.thresholds[0].0));
                followers
                    .entry(&follows.field)
                    .or_default()
                    .push(self.propose(id, key("follow", id), evaluated(&row)));
            }
            if let (Some(starts_as), Control::Choice { table, .. }) =
                (change.starts_as, &change.control)
            {
                let property = match starts_as {
                    StartsAs::Player => "PlayerSide",
                    StartsAs::Here => "CurrentZone",
                };
                let start = self.propose_by_name(id, key("start", id), table, property);
                // The map reports the new piece, so its first values are stored in silence.
                self.sources[id.as_str()].pop();
                on_arrival.extend([start, key("store", id)]);
            }
        }
        if !on_arrival.is_empty() {
            self.hidden
                .push(when(&[moved_key()], "OldMap==\"\"", &on_arrival));
        }
        for (id, sources) in std::mem::take(&mut self.sources) {
            let told = self.report_change(id);
            let keys = [
                vec![told, key("store", id)],
                followers.swap_remove(id).unwrap_or_default(),
            ]
            .concat();
            self.hidden
                .push(when(&sources, &script::differ(NEXT, id), &keys));
        }
    }

    fn report_change(&mut self, id: &str) -> Key {
        let field = &self.table.fields[id];
        let name = self
            .wording
            .message(&format!("field.{}.{id}", self.id), &field.name);
        let change = match &field.holds {
            FieldType::OneOf(table) => format!(
                "→${}$",
                self.row_name(&format!("liege_next_in_{table}"), table, NEXT)
            ),
            FieldType::Flag => {
                let words = self.wording.names(
                    "#flag",
                    [("true", &say!("yes", "sí")), ("false", &say!("no", "no"))],
                );
                format!(
                    "→${}$",
                    self.calculated("liege_next_flag", &script::look_up(&words, NEXT))
                )
            }
            _ => format!("${id}$ → ${NEXT}$"),
        };
        let piece = self.piece_in_reports();
        let text = say!(
            "Changed {piece}: ${name}$ {change}",
            "Cambia {piece}: ${name}$ {change}",
            piece = piece
        );
        self.report(key("report", id), &text)
    }

    /// Makes `property` the name of the row of `table` whose id is in `source`.
    fn row_name(&mut self, property: &str, table: &str, source: &str) -> String {
        let none = nothing();
        let rows = self
            .game
            .table(table)
            .rows
            .iter()
            .map(|(id, row)| (id.as_str(), &row.name));
        let names = self.wording.names(table, rows.chain([("", &none)]));
        self.calculated(property, &script::look_up(&names, &script::get(source)))
    }

    fn calculated(&mut self, property: &str, expression: &str) -> String {
        let calculated = Trait::new(TraitKind::CalculatedProperty)
            .with(calculated_property::NAME, property)
            .with(calculated_property::EXPRESSION, evaluated(expression));
        if !self.hidden.contains(&calculated) {
            self.hidden.push(calculated);
        }
        property.to_owned()
    }

    fn inventory_names(&mut self) {
        for by in &self.game.inventory_by {
            if by == "kind" {
                let names = self.wording.names("#kind", [(self.id, &self.table.name)]);
                self.calculated(&name_property(by), &script::look_up(&names, by));
            } else if let Some(FieldType::OneOf(table)) =
                self.table.fields.get(by).map(|field| &field.holds)
            {
                self.row_name(&name_property(by), table, by);
            }
        }
    }

    /// Vassal's menu lists the outermost trait first, and a restriction governs only what is inside it.
    fn finish(mut self) -> Piece {
        let scratch = (!self.commands.is_empty()).then(|| {
            Trait::new(TraitKind::DynamicProperty)
                .with(dynamic_property::NAME, NEXT)
                .with(
                    dynamic_property::LIMITS,
                    Limits {
                        min: -LARGEST,
                        max: LARGEST,
                        wrap: false,
                    },
                )
                .with(dynamic_property::COMMANDS, &self.commands)
        });
        if !self.shown.is_empty() {
            // Changing the palette's own piece would change every one drawn from it.
            self.restrictions
                .push(restriction("Disable", "CurrentMap==\"\"", &self.shown));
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

/// Fires `keys` after any of `watched`, if `condition` holds.
fn when(watched: &[Key], condition: &str, keys: &[Key]) -> Trait {
    Trait::new(TraitKind::Trigger)
        .with(trigger::WATCH_KEYS, watched)
        .with(trigger::CONDITION, evaluated(condition))
        .with(trigger::ACTION_KEYS, keys)
}

fn restriction(action: &str, condition: &str, keys: &[Key]) -> Trait {
    Trait::new(TraitKind::RestrictCommands)
        .with(restrict_commands::ACTION, action)
        .with(restrict_commands::CONDITION, evaluated(condition))
        .with(restrict_commands::KEYS, keys)
}

//! Generates the traits that report a field's change, store it, and update the fields that follow
//! it.

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_rules::{FieldType, STEP, Text, say};
use liege_vassal::Key;
use liege_vassal::traits::{Trait, TraitKind, report};

use super::{Menu, none_label};
use crate::compile::beanshell::{self, evaluated};
use crate::compile::common_traits::{self, when};
use crate::compile::keys::{key, moved_key, report_key};
use crate::compile::properties::{CANCELLED, FIELD, NEXT, name_property};
use crate::compile::state_traits;
use crate::compile::storage::{self, Storage};
use crate::game::{Command, Control, FLIPPED, StartsAs};

impl Menu<'_, '_> {
    /// The format that names a piece in reports. An immovable piece stands for its place, so its
    /// location is left out.
    pub(super) fn piece_in_reports(&self) -> Text {
        if self.kind.movable {
            "$newPieceName$ ($LocationName$)"
        } else {
            "$newPieceName$"
        }
        .into()
    }

    /// Adds a report for `key`. `text` must start with our own words, since the chat takes a
    /// leading `!` and the like for a colour.
    pub(super) fn report(&mut self, key: Key, text: &Text) -> Key {
        let format = self.translations.piece_text(text, &mut HashSet::new());
        self.background_traits.push(
            Trait::new(TraitKind::Report)
                .with(report::KEYS, [&key])
                .with(report::FORMAT, format),
        );
        key
    }

    /// Adds a report that is replaced by a vaguer one while the piece is hidden.
    pub(super) fn report_unless_hidden(&mut self, own: Key, text: &Text) -> Key {
        if !self.kind.built_ins.can(Command::Hide) {
            return self.report(own, text);
        }
        let vague = key("report", "a secret");
        let open = self.report(key("openly", &own.to_string()), text);
        let watched = [own.clone()];
        self.background_traits.push(when(
            &watched,
            Some(&format!("!({})", state_traits::is_hidden())),
            &[open],
        ));
        self.background_traits
            .push(when(&watched, Some(&state_traits::is_hidden()), &[vague]));
        own
    }

    /// Adds the triggers that report and store a proposed value, and update the fields that follow
    /// it.
    pub(super) fn add_change_triggers(&mut self) {
        let mut followers: IndexMap<&str, Vec<Key>> = IndexMap::new();
        if self.kind.built_ins.can(Command::Hide) {
            let text = say!(
                "Changed {piece}",
                "Cambia {piece}",
                piece = self.piece_in_reports()
            );
            self.report(key("report", "a secret"), &text);
        }
        let mut on_arrival = Vec::new();
        for (id, change) in &self.kind.changes {
            let follows = self.table.fields[id].follows.as_ref();
            if let Some(follows) = follows.filter(|it| self.proposing_keys.contains_key(&*it.field))
            {
                let number = self.read(&follows.field);
                let cases = follows.thresholds[1..]
                    .iter()
                    .rev()
                    .map(|(row, least)| (format!("{number}>=({least})"), format!("\"{row}\"")));
                let row = beanshell::first_of(cases, &format!("\"{}\"", follows.thresholds[0].0));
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
                // The map reports the new piece, so its first values are stored without a report.
                self.proposing_keys[id.as_str()].pop();
                on_arrival.push(start);
                on_arrival.extend(self.store(id));
            }
        }
        if !on_arrival.is_empty() {
            self.background_traits
                .push(when(&[moved_key()], Some("OldMap==\"\""), &on_arrival));
        }
        for (id, proposing_keys) in std::mem::take(&mut self.proposing_keys)
            .into_iter()
            .filter(|(_, keys)| !keys.is_empty())
        {
            let mut keys = Vec::new();
            if self.kind.implicit.iter().any(|implicit| implicit == id)
                && [STEP, FLIPPED].contains(&id)
            {
                keys.push(self.report_step_or_flip(id));
            } else {
                keys.extend([self.name(id), self.change_report(id)]);
            }
            keys.extend(
                self.store(id)
                    .into_iter()
                    .filter(|it| !keys.contains(it))
                    .collect::<Vec<_>>(),
            );
            keys.extend(followers.swap_remove(id).unwrap_or_default());
            let mut is_new = beanshell::differ(NEXT, &self.read_text(id));
            if self.prompted.contains(id) {
                is_new += &format!("&&{}", beanshell::differ(NEXT, &format!("\"{CANCELLED}\"")));
            }
            self.background_traits
                .push(when(&proposing_keys, Some(&is_new), &keys));
        }
    }

    /// The key of the report of a change to a field, which [`FIELD`] must name.
    pub(super) fn change_report(&mut self, id: &str) -> Key {
        self.add_field_messages(id);
        if !std::mem::replace(&mut self.has_change_report, true) {
            self.report_change();
        }
        report_key()
    }

    /// Makes the messages that name a field and its values.
    fn add_field_messages(&mut self, id: &str) {
        let field = &self.table.fields[id];
        self.translations
            .names(&format!("#field.{}", self.id), [(id, &field.name)]);
        let names = match &field.holds {
            FieldType::OneOf(table) => self.row_names(table),
            FieldType::Flag => self.translations.names(
                "#flag",
                [("true", &say!("yes", "sí")), ("false", &say!("no", "no"))],
            ),
            _ => return,
        };
        // The expression supplies the prefix, since Vassal takes empty text plus a number for a sum.
        let names = names.trim_start_matches("liege_");
        self.translations
            .lookup(&format!("values.{}", self.id), [(id, names.into())]);
    }

    /// Adds the report for whichever field is named in [`FIELD`]. One for each would slow the piece.
    fn report_change(&mut self) {
        let names = self.translations.names(&format!("#field.{}", self.id), []);
        let values = format!("values.{}", self.id);
        let values = beanshell::look_up(&self.translations.lookup::<&str>(&values, []), FIELD);
        let change = format!(
            "{}+\" \"+({values}==\"\"?{}+\" → \"+{NEXT}:\"→\"+GetProperty(\"liege_\"+{values}+{NEXT}))",
            beanshell::look_up(&names, FIELD),
            storage::read_named(Storage::of(self.game, self.id)),
        );
        let change = self.calculated("liege_change", &change);
        let text = say!(
            "Changed {piece}:${change}$ ($PlayerName$)",
            "Cambia {piece}:${change}$ ($PlayerName$)",
            piece = self.piece_in_reports()
        );
        self.report_unless_hidden(report_key(), &text);
    }

    /// The report of a change of step, or of a flip.
    fn report_step_or_flip(&mut self, id: &str) -> Key {
        let most = self.kind.built_ins.steps.as_ref().map(|steps| steps.most);
        let word = |step: i64| match (step - 1, most) {
            (0, _) => say!("full strength", "fuerza completa"),
            (_, Some(2)) => say!("reduced", "reducida"),
            (1, _) => say!("1 step lost", "1 paso perdido"),
            (lost, _) => say!("{lost} steps lost", "{lost} pasos perdidos"),
        };
        let sides = [
            ("false".into(), say!("front", "anverso")),
            ("true".into(), say!("back", "reverso")),
        ];
        let words: Vec<(String, Text)> = most.map_or(sides.into(), |most| {
            (1..=most)
                .map(|step| (step.to_string(), word(step)))
                .collect()
        });
        let words = self.translations.names(
            &format!("#up.{}", self.id),
            words.iter().map(|(key, text)| (key.as_str(), text)),
        );
        let (up, piece) = (
            self.calculated("liege_next_up", &beanshell::look_up(&words, NEXT)),
            self.piece_in_reports(),
        );
        let text = match most {
            Some(3..) => say!(
                "Changed {piece}:${up}$",
                "Cambia {piece}:${up}$",
                piece = piece
            ),
            _ => say!(
                "Flipped {piece}:${up}$",
                "Voltea {piece}:${up}$",
                piece = piece
            ),
        };
        self.report_unless_hidden(key("report", id), &text)
    }

    /// Adds the messages that name the rows of `table`, and returns their prefix.
    fn row_names(&mut self, table: &str) -> String {
        let none = none_label();
        let rows = self
            .game
            .table(table)
            .rows
            .iter()
            .map(|(id, row)| (id.as_str(), &row.name));
        self.translations.names(table, rows.chain([("", &none)]))
    }

    /// Adds a Calculated Property, unless the piece has it already, and returns its name.
    pub(super) fn calculated(&mut self, property: &str, expression: &str) -> String {
        // Vassal saves `{1}` as `1`, and the piece would then look changed.
        let is_number = expression.parse::<i32>().is_ok();
        let expression = if is_number {
            expression.to_owned()
        } else {
            evaluated(expression)
        };
        let calculated = common_traits::calculated(property, &expression);
        if !self.background_traits.contains(&calculated) {
            self.background_traits.push(calculated);
        }
        property.to_owned()
    }

    pub(super) fn inventory_names(&mut self) {
        let kind = self.id;
        let sheets = self.game.sheets.values().filter(|sheet| sheet.kind == kind);
        for by in self
            .game
            .inventory_by
            .iter()
            .chain(sheets.flat_map(|sheet| &sheet.by))
        {
            if by == "kind" {
                let names = self
                    .translations
                    .names("#kind", [(self.id, &self.table.name)]);
                self.calculated(&name_property(by), &beanshell::look_up(&names, by));
            } else if let Some(FieldType::OneOf(table)) =
                self.table.fields.get(by).map(|field| &field.holds)
            {
                let names = self.row_names(table);
                self.calculated(
                    &name_property(by),
                    &beanshell::look_up(&names, &self.read_text(by)),
                );
            }
        }
    }
}

//! Every entry of every kind of piece: what it does, and what it reports.

use std::collections::BTreeSet;

use liege_rules::{FieldType, say};

use super::Tour;
use super::entries::{Effect, Promise, none};
use super::pieces::Properties;
use crate::source::{Action, name_or};
use crate::vassal::{Answer, MenuEntry, Piece, Prompt, joined};

/// What the player types when asked for a number.
const TYPED: i64 = 37;

impl Tour<'_> {
    pub fn menus(&mut self) {
        let module = self.module;
        let (_, somewhere) = &module.place_ids()[0];
        for (id, kind) in &module.source.kinds {
            let (row, _) = module.table(id).rows.first().expect("a piece of each kind");
            let piece = match kind.start_at {
                Some(_) => self.engine.piece(row),
                None => module.bring(&mut self.engine, row, somewhere),
            };
            self.engine.chat();
            self.use_built_in_commands(&piece);
            self.menu(piece);
        }
    }

    fn menu(&mut self, mut piece: Piece) {
        let mut pending = self.promised_menu(piece.get("kind"));
        if self.lang == self.module.source.languages[0] {
            self.limits(&piece, &pending);
        } else {
            // A translation changes only words, so one entry for each field is enough.
            let mut fields = BTreeSet::new();
            pending.retain(|promise| match &promise.effect {
                Effect::Set(field, value) => value != piece.get(field) && fields.insert(*field),
                Effect::Add(field, _) => fields.insert(*field),
                _ => true,
            });
        }
        while !pending.is_empty() {
            piece = self.engine.reread(&piece);
            self.expect_menu(&piece);
            // An entry that would change nothing proves nothing, so prefer one that changes the piece.
            let now = self.module.values_of(&piece);
            let is_telling = |promise: &Promise| self.outcome(&piece, &promise.effect) != now;
            let next = pending.iter().position(is_telling).unwrap_or(0);
            self.fire(&piece, &pending.remove(next));
        }
    }

    fn expect_menu(&mut self, piece: &Piece) {
        let mut promised = self.promised_menu(piece.get("kind"));
        promised.retain(|promise| match promise.effect {
            Effect::Flag(field, value) if promise.picks.is_empty() => {
                piece.get(field) != value.to_string()
            }
            _ => true,
        });
        let menu = self.engine.menu(piece);
        let mut entries = Vec::from_iter(&menu);
        while let Some(entry) = entries.pop() {
            assert!(entry.enabled, "`{}` is an empty submenu", entry.label);
            entries.extend(&entry.entries);
        }
        let mut found = MenuEntry::paths(&menu);
        let mut lists = BTreeSet::new();
        let entries = promised.iter();
        for Promise { path, .. } in
            entries.filter(|it| it.picks.is_empty() || lists.insert(&it.path))
        {
            let index = found.iter().position(|found| found == path);
            found.swap_remove(index.unwrap_or_else(|| panic!("no {path:?} among {found:?}")));
        }
        let actions = self.module.source.kinds[piece.get("kind")].actions.iter();
        for (id, action) in actions.filter(|(_, action)| action.is_scripted()) {
            let submenu = action.menu.iter().map(|menu| menu.get(self.lang));
            let start: Vec<_> = submenu
                .chain([name_or(&action.name, id, self.lang)])
                .collect();
            let start = joined(&start);
            let is_its = |text: String| {
                [": ", " "]
                    .iter()
                    .any(|end| format!("{text}: ").starts_with(&format!("{start}{end}")))
            };
            found.retain(|path| !is_its(joined(path)));
        }
        let built_in = self.built_in_entries(piece.get("kind"));
        found.retain(|path| !built_in.iter().any(|(_, label)| *path == [label.as_str()]));
        assert!(found.is_empty(), "the source promises none of {found:?}");
        self.read.extend(
            promised
                .into_iter()
                .flat_map(|it| [it.path, it.picks].concat()),
        );
    }

    /// A typed number may pass a limit, steps stop at it, and a cancelled prompt changes nothing.
    fn limits(&mut self, piece: &Piece, menu: &[Promise]) {
        for typing in menu {
            let Effect::Type(field) = typing.effect else {
                continue;
            };
            let before = self.engine.reread(piece);
            self.click(piece, typing, Some(Answer::Cancel));
            self.expect_change(&before, &self.module.values_of(&before), 0);

            let (min, max) = self.range(piece, field);
            let near = [min, max]
                .into_iter()
                .flatten()
                .flat_map(|limit| limit - 1..=limit + 1);
            for start in near {
                for step in menu
                    .iter()
                    .filter(|step| matches!(step.effect, Effect::Add(f, _) if f == field))
                {
                    self.click(piece, typing, Some(Answer::Give(&start.to_string())));
                    let piece = self.engine.reread(piece);
                    assert_eq!(piece.get(field), start.to_string());
                    self.engine.chat();
                    self.fire(&piece, step);
                }
            }
            self.click(piece, typing, Some(Answer::Give(before.get(field))));
            self.engine.chat();
        }
    }

    fn range(&self, piece: &Piece, field: &str) -> (Option<i64>, Option<i64>) {
        self.range_of(piece.get("kind"), field)
    }

    pub(super) fn range_of(&self, kind: &str, field: &str) -> (Option<i64>, Option<i64>) {
        match self.module.table(kind).fields[field].holds {
            FieldType::Number { min, max } => (min, max),
            _ => panic!("`{field}` is not a number"),
        }
    }

    /// The properties that the piece should have after the effect.
    fn outcome(&self, piece: &Piece, effect: &Effect) -> Properties {
        let mut properties = self.module.values_of(piece);
        let stepped = |field: &str, amount: i64| {
            let now: i64 = piece.get(field).parse().expect("a number");
            let (min, max) = self.range(piece, field);
            let (min, max) = (
                min.unwrap_or(i64::MIN).min(now),
                max.unwrap_or(i64::MAX).max(now),
            );
            (now + amount).clamp(min, max).to_string()
        };
        let changes: Vec<(&str, String)> = match effect {
            Effect::Set(field, value) => vec![(field, value.clone())],
            Effect::Flag(field, value) => vec![(field, value.to_string())],
            Effect::Toggle(field) => vec![(field, (piece.get(field) != "true").to_string())],
            Effect::Add(field, amount) => vec![(field, stepped(field, *amount))],
            Effect::Type(field) => vec![(field, TYPED.to_string())],
            Effect::Here(field) => {
                let areas = self.module.choices(piece.get("kind"), field).rows.iter();
                let here = areas.filter(|(_, area)| {
                    piece.location.as_deref() == Some(self.module.stored(&area.name))
                });
                here.map(|(id, _)| (*field, id.clone())).collect()
            }
            Effect::Act(action) => {
                let set = action
                    .set
                    .iter()
                    .map(|(field, value)| (field.as_str(), value.to_string()));
                let added = action
                    .add
                    .iter()
                    .map(|(field, &amount)| (field.as_str(), stepped(field, amount)));
                set.chain(added).collect()
            }
            Effect::Turn | Effect::Clone | Effect::Delete => Vec::new(),
        };
        for (field, value) in changes {
            if properties[field] != value {
                self.set(&mut properties, field, value);
            }
        }
        properties
    }

    /// Fires an entry, picks its rows, and gives any last prompt the answer `typed`.
    fn click(&mut self, piece: &Piece, promise: &Promise, typed: Option<Answer>) -> Vec<Prompt> {
        let path = Vec::from_iter(promise.path.iter().map(String::as_str));
        let picks = promise.picks.iter().map(|row| Answer::Give(row));
        self.engine
            .fire_answering(piece, &path, &Vec::from_iter(picks.chain(typed)))
    }

    fn fire(&mut self, piece: &Piece, promise: &Promise) {
        let Promise {
            path,
            picks,
            effect,
        } = promise;
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        println!("{}: {path:?} {picks:?}", piece.name);
        let outcome = self.outcome(piece, effect);
        match effect {
            Effect::Type(field) => {
                let prompts = self.click(piece, promise, Some(Answer::Give(&TYPED.to_string())));
                let name = self.shown(&self.module.table(piece.get("kind")).fields[*field].name);
                assert!(prompts[picks.len()].message.contains(name), "{prompts:?}");
                self.expect_change(piece, &outcome, 0);
            }
            Effect::Act(action) => self.act(piece, &path, action, &outcome),
            Effect::Turn => {
                let before = self.engine.draw(piece);
                self.engine.fire(piece, &path);
                self.expect_report(&[&piece.shown]);
                assert_ne!(self.engine.draw(piece), before);
            }
            Effect::Clone => {
                let before = self.ids();
                self.engine.fire(piece, &path);
                self.expect_report(&[&piece.shown]);
                let mut copies = self.engine.pieces();
                copies.retain(|piece| !before.contains(&piece.id));
                assert_eq!(copies.len(), 1);
                assert_eq!(self.module.values_of(&copies[0]), outcome);
                assert_eq!(copies[0].location, piece.location);
            }
            Effect::Delete => {
                let mut rest = self.ids();
                rest.remove(&piece.id);
                self.engine.fire(piece, &path);
                self.expect_report(&[&piece.shown]);
                assert_eq!(self.ids(), rest);
                self.undo(piece);
            }
            Effect::Set(..)
            | Effect::Flag(..)
            | Effect::Toggle(_)
            | Effect::Add(..)
            | Effect::Here(_) => {
                self.click(piece, promise, None);
                self.expect_change(piece, &outcome, 0);
            }
        }
    }

    fn act(&mut self, piece: &Piece, path: &[&str], action: &Action, outcome: &Properties) {
        self.engine.fire(piece, path);
        let announced = self.expect_change(piece, outcome, 1);
        let name = path.last().expect("a label");
        assert!(
            announced[0].contains(name) && announced[0].contains(&piece.shown),
            "{announced:?}"
        );
        if let Some(to) = &action.send_to {
            let (place, sent) = (self.module.place(to, None), self.engine.reread(piece));
            assert_eq!(
                sent.location.as_deref(),
                Some(self.module.stored(&place.name))
            );
            assert_eq!(sent.map, Some(place.map));
        }
        self.undo(piece);
    }

    /// Checks that one undo takes back everything that an entry did.
    pub(super) fn undo(&mut self, before: &Piece) {
        self.engine.undo();
        self.engine.chat();
        let after = self.engine.reread(before);
        assert_eq!(self.module.values_of(&after), self.module.values_of(before));
        assert_eq!(after.spot(), before.spot());
    }

    fn ids(&mut self) -> BTreeSet<String> {
        self.engine
            .pieces()
            .into_iter()
            .map(|piece| piece.id)
            .collect()
    }

    /// Checks that the piece has the `outcome` and that each change was reported. Returns the
    /// remaining reports, which must number `others`.
    fn expect_change(
        &mut self,
        before: &Piece,
        outcome: &Properties,
        others: usize,
    ) -> Vec<String> {
        let after = self.engine.reread(before);
        assert_eq!(self.module.values_of(&after), *outcome);
        let drawing = self.engine.draw(&after);
        assert!(!drawing.blank, "{drawing:?}");

        let mut reports = self.engine.chat();
        self.read.extend(reports.iter().cloned());
        let kind = before.get("kind");
        for (id, value) in outcome
            .iter()
            .filter(|(id, value)| before.get(id) != *value)
        {
            let field = &self.module.table(kind).fields[id];
            let change = match &field.holds {
                FieldType::Flag if value == "true" => say!("→ yes", "→ sí"),
                FieldType::Flag => "→ no".into(),
                FieldType::OneOf(table) => {
                    let row = self.module.table(table).rows.get(value);
                    say!(
                        "→ {name}",
                        "→ {name}",
                        name = row.map_or_else(none, |row| row.name.clone())
                    )
                }
                _ => format!("{} → {value}", before.get(id)).into(),
            };
            let ending = format!(
                ": {} {} (Tester)",
                self.shown(&field.name),
                self.shown(&change)
            );
            let index = reports
                .iter()
                .position(|line| line.ends_with(&ending) && line.contains(&before.shown));
            reports.remove(index.unwrap_or_else(|| {
                panic!(
                    "no report of {} ends in {ending:?}: {reports:?}",
                    before.shown
                )
            }));
        }
        assert_eq!(reports.len(), others, "{reports:?}");
        reports
    }
}

//! Compiles the prompts by which players change a field by hand.

use liege_rules::script::ast::{Expr, Operator, PieceAttribute, Scalar};
use liege_rules::{TYPED_NAME, Text, say};

use super::Compiler;
use super::code::{Code, Precedence, as_text, quoted};
use super::prompts::{as_html, row};
use crate::compile::keys::report_key;
use crate::compile::machine::Op;
use crate::compile::properties::{CANCELLED, COMMAND, FIELD, NEXT, PIECE};
use crate::compile::requests::{self, Request};
use crate::game::Control;

// The ids of two rows of a list that are in no table.
const NONE: &str = "(none)";
const HERE: &str = "(here)";

fn word(word: &str) -> Code {
    Code::constant(Scalar::Word(word.into()))
}

fn is(value: &Code, id: &str) -> Code {
    value.apply(Operator::Equal, &word(id))
}

/// The expression for the choice in [`COMMAND`].
pub fn requested_choice() -> String {
    format!("{}.split(\",\",-1)[1]", as_text(COMMAND))
}

/// The expression for the serial in [`COMMAND`].
pub fn requesting_piece() -> String {
    format!("{}.replaceAll(\".*,\",\"\")", as_text(COMMAND))
}

impl<'g> Compiler<'_, 'g> {
    /// The requests about fields that a kind's menu can make, each with its instructions.
    pub(super) fn field_requests(&mut self, kind: &str) -> Vec<(Request<'g>, Vec<Op>)> {
        let game = self.game;
        let listed = requests::listed_fields(game, &game.kinds[kind]);
        let mut blocks = Vec::new();
        for (menu, fields) in &listed {
            let title = menu.map_or_else(|| say!("Change", "Cambiar"), Text::clone);
            let block = self.definition(0, |it| it.change_one_of(kind, &title, fields));
            blocks.push((Request::Change(fields[0]), block));
        }
        for (id, change) in &game.kinds[kind].changes {
            let has_prompt = match &change.control {
                Control::Number { .. } => true,
                Control::Choice { table, .. } => requests::is_long(game, table),
                Control::Flag { .. } => false,
            };
            let is_listed = listed.values().any(|fields| fields.contains(&id.as_str()));
            if change.in_menu && has_prompt && !is_listed {
                let block = self.definition(0, |it| it.propose(kind, id));
                blocks.push((Request::Ask(id), block));
            }
        }
        if game.table(kind).renames {
            blocks.push((Request::Ask(TYPED_NAME), self.renaming(kind)));
        }
        blocks
    }

    /// Asks for a value of a field, and leaves it in [`NEXT`] for the piece to store.
    fn propose(&mut self, kind: &str, field: &str) {
        let name = &self.game.table(kind).fields[field].name;
        let answer = match &self.game.kinds[kind].changes[field].control {
            Control::Choice { table, group_by } => {
                self.pick_row(name, table, group_by.as_deref(), &[])
            }
            // The entry sends the field's value in place of a choice.
            _ => self.ask(name, &requested_choice()),
        };
        let value = is(&answer, "").choose(&word(CANCELLED), &answer);
        self.ops.push(Op::set(NEXT, value.text));
    }

    /// Asks for one of some `extra` rows, or a row of a table.
    fn pick_row(
        &mut self,
        question: &Text,
        table: &str,
        group_by: Option<&str>,
        extra: &[(&str, Text)],
    ) -> Code {
        let (labels, ids) = self.labels(table, group_by);
        for (id, label) in extra {
            self.translations
                .add(format!("{labels}{id}"), row(id, label));
        }
        let extra = extra.iter().map(|(id, _)| *id);
        let ids = Vec::from_iter(extra.chain(ids.iter().map(String::as_str)));
        let list: String = ids.iter().flat_map(|id| [id, ","]).collect();
        self.pick_id(question, &labels, &word(&list), ids.len())
    }

    /// Asks which of the fields to change and to what, and changes it.
    fn change_one_of(&mut self, kind: &str, title: &Text, fields: &[&str]) {
        let piece = self.in_new_register(&requesting_piece());
        self.ops.push(Op::set(PIECE, "\"\""));
        let rows = fields.iter().map(|it| self.field_row(kind, &piece, it));
        let rows = rows.collect();
        let picked = self.pick(title, rows);
        for field in fields {
            self.branch(&is(&picked, field).at(Precedence::And), |compiler| {
                let free = compiler.next_register;
                compiler.change(kind, &piece, field);
                compiler.next_register = free;
            });
        }
    }

    pub(super) fn field_value(&mut self, kind: &str, piece: &Code, field: &str) -> Code {
        let what = PieceAttribute::Field(field.to_owned());
        self.machine_value(&attribute(kind, what), std::slice::from_ref(piece))
    }

    /// The expression for a field's row in the list. A flag's says what picking it does, and any
    /// other shows the field's value.
    fn field_row(&mut self, kind: &str, piece: &Code, field: &str) -> String {
        let game = self.game;
        let value = self.field_value(kind, piece, field);
        let family = format!("field.{kind}.{field}");
        let name = &game.table(kind).fields[field].name;
        let start = row(field, &name.map(|it| format!("{it}: ")));
        let names = match &game.kinds[kind].changes[field].control {
            Control::Flag { on, off } => {
                let rows = [("false", row(field, on)), ("true", row(field, off))];
                return value
                    .looked_up(&self.translations.lookup(&family, rows), "")
                    .text;
            }
            Control::Number { .. } => None,
            Control::Choice { table, .. } => {
                let none = say!("None", "Ninguno");
                let rows = game.table(table).rows.iter();
                let names = rows.map(|(id, row)| (id.as_str(), &row.name));
                let names = names
                    .chain([("", &none)])
                    .map(|(id, name)| (id, name.map(|it| format!("<!---->{}", as_html(it)))));
                Some(self.translations.lookup(&format!("html.{table}"), names))
            }
        };
        let value = names.map_or(value.clone(), |names| value.looked_up(&names, ""));
        let start = self.translations.message(&family, &start);
        format!("GetProperty({})+{}", quoted(&start), value.for_concat())
    }

    /// Asks for a field's new value, and stores it.
    fn change(&mut self, kind: &str, piece: &Code, id: &str) {
        let game = self.game;
        let (table, old) = (game.table(kind), self.field_value(kind, piece, id));
        let field = &table.fields[id];
        let (answer, value) = match &game.kinds[kind].changes[id].control {
            Control::Flag { .. } => (word("yes"), old.not()),
            Control::Number { .. } => {
                let answer = self.ask(&field.name, &old.text);
                (answer.clone(), answer)
            }
            Control::Choice { table, group_by } => {
                let is_area = requests::is_area(game, table);
                let here = is_area.then(|| (HERE, say!("Where it is now", "Donde está ahora")));
                let none = field.optional.then(|| (NONE, say!("None", "Ninguno")));
                let extra = Vec::from_iter(here.into_iter().chain(none));
                let mut answer = self.pick_row(&field.name, table, group_by.as_deref(), &extra);
                if is_area {
                    let id = Box::new(attribute(kind, PieceAttribute::Place));
                    let table = table.clone();
                    let area =
                        self.machine_value(&Expr::AsRow { table, id }, std::slice::from_ref(piece));
                    answer = self.in_new_register(&is(&answer, HERE).choose(&area, &answer).text);
                }
                (answer.clone(), is(&answer, NONE).choose(&word(""), &answer))
            }
        };
        let value = self.in_new_register(&value.text);
        self.branch(&is(&answer, "").not().text, |compiler| {
            compiler.report_and_store(kind, piece, id, &value);
        });
    }

    /// Stores a value that differs from the field's, and updates the fields that follow it.
    pub(super) fn report_and_store(&mut self, kind: &str, piece: &Code, id: &str, value: &Code) {
        let table = self.game.table(kind);
        let old = self.field_value(kind, piece, id);
        self.branch(&old.apply(Operator::Equal, value).not().text, |compiler| {
            compiler.ops.extend([
                Op::set(NEXT, &value.text),
                Op::set(FIELD, quoted(id)),
                Op::set(PIECE, &piece.text),
                Op::Report(report_key(), PIECE),
            ]);
            compiler.store(kind, piece, id, value);
            for (follower, field) in &table.fields {
                let Some(follows) = field.follows.as_ref().filter(|it| it.field == id) else {
                    continue;
                };
                let mut rows = follows.thresholds.iter();
                let lowest = word(rows.next().map_or("", |(row, _)| row));
                let row = rows.fold(lowest, |lower, (row, least)| {
                    let least = Code::constant(Scalar::Number(*least as i32));
                    least
                        .apply(Operator::AtMost, value)
                        .choose(&word(row), &lower)
                });
                let row = compiler.in_new_register(&row.text);
                compiler.report_and_store(kind, piece, follower, &row);
            }
        });
    }
}

/// An attribute of the piece in the first variable.
pub fn attribute(kind: &str, what: PieceAttribute) -> Expr {
    Expr::Attribute {
        kind: kind.to_owned(),
        piece: Box::new(Expr::Local(0)),
        what,
    }
}

//! Compiles the prompts for a number, and for one of a list.
//!
//! Other players' steps come in while a prompt is open. They leave the registers alone, but for the
//! few that pieces set.

use liege_rules::{FieldType, Record, Text, say};
use liege_vassal::Key;

use super::Compiler;
use super::code::{Code, as_text, quoted};
use crate::compile::keys::key;
use crate::compile::machine::Op;
use crate::compile::properties::PIECE;
use crate::compile::translations::in_all_languages;

/// What the player typed or picked. It is empty between steps, so a step that comes in cannot turn
/// a cancelled prompt into an answer.
pub const ANSWER: &str = "liege_answer";
/// The ids on offer in a list, each followed by a comma, and then a comma for each blank row.
const OPTIONS: &str = "liege_options";
/// The prefix of the messages that label them.
const LABELS: &str = "liege_labels";
/// Stands in [`OPTIONS`] for the row which says that there are none.
const NOTHING: &str = "(nothing)";
/// A row that shows nothing. Vassal 3.7 would drop one that is empty.
const BLANK: &str = "<html>";
/// The fewest rows that Swing shows as a list. It hides fewer in a drop-down box, which takes two
/// more clicks. Blank rows take up almost no room.
const MIN_ROWS: usize = 20;

/// Text as HTML, in which Vassal finds nothing to evaluate.
pub fn as_html(text: &str) -> String {
    let escape = |c: char| match "&<>${}".contains(c) {
        true => format!("&#{};", u32::from(c)),
        false => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// A row of a list, which shows `label` and hides its `id` in a comment.
pub fn row(id: &str, label: &Text) -> Text {
    label.map(|label| format!("<html><nobr><!--:{id}:-->{}", as_html(label)))
}

impl Compiler<'_, '_> {
    /// Asks for a number, starting from `suggestion`. Returns a register that holds it, or is empty
    /// if the player cancels.
    pub(super) fn ask(&mut self, question: &Text, suggestion: &str) -> Code {
        let prompt = Op::Ask(ANSWER.into(), in_all_languages(self.game, question));
        self.prompt(vec![Op::store(ANSWER, suggestion), prompt], ANSWER)
    }

    /// Asks for one of some [rows](row), each given by an expression. Returns a register that holds
    /// its id, or is empty if the player cancels.
    pub(super) fn pick(&mut self, question: &Text, rows: Vec<String>) -> Code {
        let prompt = self.list_prompt(question, rows);
        self.picked(vec![prompt])
    }

    /// As [`pick`](Self::pick), among the ids in the list `ids`, which has at most `most`. `labels`
    /// is the prefix of the messages that hold their rows.
    pub(super) fn pick_id(
        &mut self,
        question: &Text,
        labels: &str,
        ids: &Code,
        most: usize,
    ) -> Code {
        let split = format!("{}.split(\",\",-1)", as_text(OPTIONS));
        self.translations.add(labels.to_owned(), BLANK.into());
        let nothing = say!(
            "(Nothing can be chosen now)",
            "(Ahora no hay nada que elegir)"
        );
        let blanks = ",".repeat(most.max(MIN_ROWS));
        let ids_or_nothing = format!(
            "\"_\"+{0}==\"_\"?\"{NOTHING}{blanks}\":{0}+\"{blanks}\"",
            ids.text
        );
        let mut block = vec![
            Op::set(LABELS, quoted(labels)),
            Op::set(OPTIONS, ids_or_nothing),
        ];
        self.translations
            .add(format!("{labels}{NOTHING}"), row("", &nothing));
        let prompt = |rows: usize| {
            let rows = (0..rows).map(|at| format!("GetProperty({LABELS}+{split}[{at}])"));
            self.list_prompt(question, rows.collect())
        };
        if most <= MIN_ROWS || ids.constant.is_some() {
            block.push(prompt(most.max(MIN_ROWS)));
        } else {
            // Most lists that are filtered come out short.
            let is_short = Code::atom(format!("(\"_\"+{split}[{MIN_ROWS}]==\"_\")"));
            block.extend([
                Op::when(&is_short.text, vec![prompt(MIN_ROWS)]),
                Op::when(&is_short.not().text, vec![prompt(most)]),
            ]);
        }
        self.picked(block)
    }

    fn list_prompt(&self, question: &Text, mut rows: Vec<String>) -> Op {
        rows.resize(rows.len().max(MIN_ROWS), quoted(BLANK));
        Op::Pick(ANSWER.into(), in_all_languages(self.game, question), rows)
    }

    fn picked(&mut self, mut block: Vec<Op>) -> Code {
        // A value that no row has, so that none starts selected.
        block.insert(0, Op::store(ANSWER, "\"none\""));
        let id = format!("(\"\"+{ANSWER}+\"<!--::\").split(\"<!--:\")[1].split(\":\",-1)[0]");
        self.prompt(block, &id)
    }

    /// Runs `block`, which opens a prompt, and returns a register with the value of `answer`.
    pub(super) fn prompt(&mut self, block: Vec<Op>, answer: &str) -> Code {
        self.ops.extend(block);
        if self.game.has_scripts() {
            self.ops.push(Op::Fire(after_prompt_key()));
        }
        self.loaded = None;
        let answer = self.in_new_register(answer);
        self.ops.push(Op::store(ANSWER, "\"\""));
        answer
    }

    /// Adds a message for each row of a table, as a [row] of a list. Returns their prefix, and
    /// their ids in order. With `group_by`, each label starts with its group's name.
    pub(super) fn labels(&mut self, id: &str, group_by: Option<&str>) -> (String, Vec<String>) {
        let table = self.game.table(id);
        let groups = group_by.and_then(|by| match &table.fields[by].holds {
            FieldType::OneOf(groups) => Some((by, &self.game.table(groups).rows)),
            _ => None,
        });
        let rows = table.rows.iter().map(|(id, it)| {
            let group = groups.and_then(|(by, groups)| groups.get_full(it.values.get(by)?.word()?));
            let label = Text::each_of(
                group.map(|it| &it.2.name).into_iter().chain([&it.name]),
                |lang| match group {
                    Some((_, _, group)) => {
                        format!("{} › {}", group.name.get(lang), it.name.get(lang))
                    }
                    None => it.name.get(lang).to_owned(),
                },
            );
            (group.map(|(order, ..)| order), id, row(id, &label))
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|(order, ..)| *order);
        let ids = rows.iter().map(|(_, id, _)| (*id).clone()).collect();
        let family = format!("row.{id}.{}", group_by.unwrap_or_default());
        let rows = rows.into_iter().map(|(_, id, row)| (id, row));
        (self.translations.lookup(&family, rows), ids)
    }

    /// Adds the routine that allows for the steps which came in during a prompt.
    pub(super) fn after_prompts(&mut self) {
        let block = [
            Op::set(PIECE, "\"\""),
            // An action that has changed nothing yet comes after those steps.
            Op::when(&Self::has_touched_nothing(), vec![self.note_seen()]),
            // Vassal does not log a value that the property has already.
            Op::store(Record::PROPERTY, "\"\""),
        ];
        self.machine.routine(&after_prompt_key(), &block);
    }
}

fn after_prompt_key() -> Key {
    key("close", "a prompt")
}

//! Reads `[done]`, and generates its scripts: each side marks itself done, and the last to do so
//! moves the turn on to the next step that needs somebody.

use std::ops::Range;

use liege_reader::{ErrorCode, Node, Reader, Span};
use liege_rules::script::ActionSource;
use liege_rules::side_fields::{AWAITED, DONE};
use liege_rules::{Field, FieldType, Text, say};

use super::generated_scripts::{GeneratedButton, quoted};
use crate::game::{ButtonLabel, Game, SIDES, TurnSteps};

pub const KEYS: &[&str] = &["task", "do"];

/// The condition that no side is waited for.
const ALL_DONE: &str = "not any(_s in sides where waits_for(_s))";
const INDENT: &str = " ";

pub struct DoneMarks<'n> {
    span: Span,
    /// A script file with the designer's `task` and `do`, and the definitions that use them.
    library: String,
    /// Where each line of `task` and `do` is in that file, with its string and its offset there.
    lines: Vec<(Range<usize>, &'n Node, usize)>,
    /// Whether the tracker already shows whose move it is.
    follows_tracker: bool,
}

impl<'n> DoneMarks<'n> {
    /// Reads the section, and gives the sides their marks.
    pub fn read(reader: &mut Reader<'_>, node: Option<&'n Node>, game: &mut Game) -> Option<Self> {
        let (span, section) = (node?.span, reader.section(node?, KEYS)?);
        if game.turn.is_empty() {
            let message = say!(
                "`done` moves the turn on, and the game has no turn tracker",
                "`done` hace avanzar el turno, y el juego no tiene contador de turnos"
            );
            let hint = say!("give it a `[[turn]]`", "dale un `[[turn]]`");
            reader.error(ErrorCode::MissingKey, span, message, hint);
            return None;
        }
        game.has_done_marks = true;
        for (id, name) in [
            (DONE, say!("Done", "Listo")),
            (AWAITED, say!("To move", "Le toca")),
        ] {
            let mut field = Field::default();
            (field.name, field.holds, field.changes) = (name, FieldType::Flag, true);
            game.data.tables[SIDES].fields.insert(id.to_owned(), field);
        }
        let is_of_sides = |steps: &TurnSteps| matches!(steps, TurnSteps::RowsOf(it) if it == SIDES);
        let in_turn = game.turn.iter().find(|it| is_of_sides(&it.steps));
        let task = section.get("task");
        let mut done = Self {
            span,
            library: String::new(),
            lines: Vec::new(),
            follows_tracker: in_turn.is_some() && task.is_none(),
        };
        let (is_needed, waiting) = match (task, in_turn) {
            (Some(task), _) => {
                done.library += "formula liege_task(this: sides) = (\n";
                done.include(reader, task);
                done.library += ")\n";
                let line = say!(
                    "Waiting for {{_s}}: {{liege_task(_s)}}",
                    "Le toca a {{_s}}: {{liege_task(_s)}}"
                );
                (" and liege_task(_s) != none".to_owned(), line)
            }
            (None, level) => (
                level.map_or(String::new(), |it| {
                    format!(" and _s == {}", name_of(&it.id))
                }),
                say!("Waiting for {{_s}}.", "Le toca a {{_s}}."),
            ),
        };
        done.library += "routine liege_end_step():\n";
        match section.get("do") {
            Some(script) => done.include(reader, script),
            None => done.library += " advance\n",
        }
        let (waiting, nobody) = (
            quoted(&waiting),
            quoted(&say!(
                "Nobody has anything left to do here. Press Done to go on.",
                "A nadie le queda nada que hacer aquí. Pulsa Listo para seguir."
            )),
        );
        done.library += &format!(
            "formula waits_for(_s: sides) = _s.playable and not _s.{DONE}{is_needed}
routine say_whose_move():
 for _s in sides where _s.playable:
  _s.{AWAITED} = waits_for(_s)
  if _s.{AWAITED}: say {waiting}
 if not any(_s in sides where _s.{AWAITED}): say {nobody}
"
        );
        Some(done)
    }

    /// Copies a string of the source into the library, indented.
    fn include(&mut self, reader: &mut Reader<'_>, node: &'n Node) {
        let mut offset = 0;
        for line in reader.string(node).unwrap_or_default().split('\n') {
            self.library += INDENT;
            let start = self.library.len();
            self.lines
                .push((start..start + line.len() + 1, node, offset));
            self.library.extend([line, "\n"]);
            offset += line.len() + 1;
        }
    }

    pub fn library(&self) -> String {
        self.library.clone()
    }

    /// The place in the source of these bytes of the library.
    pub fn locate(&self, reader: &mut Reader<'_>, bytes: Range<usize>) -> Span {
        let mut lines = self.lines.iter();
        let Some((line, node, offset)) = lines.find(|(it, ..)| it.contains(&bytes.start)) else {
            return self.span;
        };
        reader.locate_text(node).map_or(node.span, |(string, at)| {
            let start = at + offset + bytes.start - line.start;
            string.part(start..start + bytes.len().min(line.end - 1 - bytes.start))
        })
    }

    /// Adds the Done button, and the one that says whose move it is.
    pub fn add_buttons(&self, reader: &mut Reader<'_>, game: &mut Game) {
        let mut add = |id: &str, name: Text, script: String, icon, game: &mut Game| {
            let (id, choose, shortcut) = (id.to_owned(), None, None);
            GeneratedButton {
                id,
                name,
                script,
                choose,
                shortcut,
                icon,
            }
            .add(reader, self.span, game);
        };
        if !self.follows_tracker {
            let name = say!("Whose move", "Le toca");
            add("done.who", name, "say_whose_move()".into(), "waiting", game);
        }
        add(
            "done.mark",
            say!("Done", "Listo"),
            done_script(game),
            "done",
            game,
        );
        if let Some(button) = game.buttons.get_mut("done.who") {
            button.label = ButtonLabel::WithAwaitedSides;
        }
        // Only one player can be the last to be done. But anyone can press when nobody is waited for.
        let for_anyone = format!("player == none or {ALL_DONE}");
        let for_anyone =
            (game.library).condition(&game.data, &ActionSource::default(), &for_anyone);
        if let Some(button) = game.buttons.get_mut("done.mark") {
            button.baton_when = for_anyone.ok();
        }
    }
}

/// What a script calls a level of the turn.
fn name_of(level: &str) -> String {
    level.replace('-', "_")
}

/// The script of the Done button. It runs on for at most one round of the turn's listed steps, and
/// stops at a step that the designer's script does not end.
fn done_script(game: &Game) -> String {
    let lengths = game.turn.iter().map(|level| match &level.steps {
        TurnSteps::CountFrom(_) => 1,
        TurnSteps::RowsOf(table) => game.table(table).rows.len(),
    });
    // Vassal lets a loop run fewer than 500 times.
    let most = lengths.fold(1, usize::saturating_mul).min(400);
    let levels = || game.turn.iter().map(|level| name_of(&level.id));
    let remember = String::from_iter(levels().map(|it| format!(" let _was_{it} = {it}\n")));
    let is_same = Vec::from_iter(levels().map(|it| format!("_was_{it} == {it}"))).join(" and ");
    let [one, all] = [
        say!("{{player}} is done.", "{{player}} ha terminado."),
        say!(
            "Every side is marked as done.",
            "Se marca a todos los bandos como listos."
        ),
    ]
    .map(|line| quoted(&line));
    format!(
        "if waits_for(player):
 player.{DONE} = true
 say {one}
elif player == none and not ({ALL_DONE}):
 for _s in sides where waits_for(_s): _s.{DONE} = true
 say {all}
let _left = {most}
while _left > 0 and {ALL_DONE}:
{remember} liege_end_step()
 _left = if {is_same} then 0 else _left - 1
say_whose_move()
"
    )
}

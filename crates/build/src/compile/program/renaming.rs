//! Compiles the prompt in which a player types a piece's name.
//!
//! Vassal evaluates whatever is typed in a prompt of its own, before any expression can see it. So
//! one expression opens Swing's prompt, and makes the answer harmless.

use liege_rules::{TYPED_NAME, say};

use super::Compiler;
use super::code::{Code, as_text, quoted};
use super::fields::requesting_piece;
use super::prompts::ANSWER;
use crate::compile::machine::Op;
use crate::compile::properties::{CANCELLED, COMMAND, NEXT, PIECE};
use crate::game::{MAX_NAME_LENGTH, REPLACED_IN_NAMES};

const WINDOW: &str =
    "java.awt.KeyboardFocusManager.getCurrentKeyboardFocusManager().getActiveWindow()";
/// Swing's number for a dialog with a question mark.
const QUESTION: u8 = 3;

impl Compiler<'_, '_> {
    /// The instructions that answer a request to rename a piece of this kind. In a module with scripts
    /// they store the name, which keeps the piece small. Otherwise they leave it in [`NEXT`].
    pub(super) fn renaming(&mut self, kind: &str) -> Vec<Op> {
        self.definition(0, |compiler| {
            if !compiler.game.has_scripts() {
                // The request is its first words, the present name, and two commas.
                let name = compiler.ask_name(&replaced(&as_text(COMMAND), "^[^,]*,|,,$", ""));
                return compiler.ops.push(Op::set(NEXT, name.text));
            }
            let piece = compiler.in_new_register(&requesting_piece());
            compiler.ops.push(Op::set(PIECE, "\"\""));
            let present = compiler.field_value(kind, &piece, TYPED_NAME);
            let name = compiler.ask_name(&as_text(&present.text));
            let is_given = format!("\"_\"+{}!=\"_{CANCELLED}\"", name.text);
            compiler.branch(&is_given, |it| {
                it.report_and_store(kind, &piece, TYPED_NAME, &name)
            });
        })
    }

    /// Asks for a name. Returns a register that holds it, or [`CANCELLED`].
    fn ask_name(&mut self, present: &str) -> Code {
        let question = say!(
            "Name, or nothing for its usual one",
            "Nombre, o nada para el de siempre"
        );
        let question = self.translations.message("name prompt", &question);
        let dialog = format!(
            "javax.swing.JOptionPane.showInputDialog(\
             {WINDOW},GetProperty(\"{question}\"),\"\",{QUESTION},null,null,{present})"
        );
        let typed = format!("java.util.Objects.toString({dialog},\"{CANCELLED}\")");
        self.prompt(vec![Op::store(ANSWER, harmless(typed))], ANSWER)
    }
}

fn replaced(text: &str, pattern: &str, by: &str) -> String {
    format!("{text}.replaceAll({},{})", quoted(pattern), quoted(by))
}

/// The expression that does to `name` what [`harmless_name`](crate::game::harmless_name) does.
fn harmless(mut name: String) -> String {
    for (characters, instead) in REPLACED_IN_NAMES {
        let escaped = String::from_iter(characters.chars().flat_map(|c| ['\\', c]));
        name = replaced(&name, &format!("[{escaped}]"), instead);
    }
    name = replaced(&name, r"[\p{C}\p{Z}]+", " ");
    name = replaced(&name, &format!("^(.{{{MAX_NAME_LENGTH}}}).*"), "$1");
    replaced(&format!("{name}.trim()"), "^(?=[-+.0-9]+$)", "#")
}

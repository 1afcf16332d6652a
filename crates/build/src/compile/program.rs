//! Compiles a game's scripts into instructions for the [machine](super::machine).

mod cards;
mod code;
mod loops;
mod rolls;
mod statements;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;
use liege_reader::ErrorCode;
use liege_rules::script::SERIALS;
use liege_rules::script::ast::{Body, CHOICE, Condition, Expr, Operator, Scalar, THIS};
use liege_rules::{Finding, Record, Text, say};
use liege_vassal::Key;

use super::component::Component;
use super::error::Refusal;
use super::keys::{key, key_for, run_key};
use super::machine::{Machine, Op};
use super::properties::{self, COMMAND};
use super::translations::{Translations, label};
use crate::drawing::icon;
use crate::game::{Button, Game, SheetWindow};
use crate::source::Origins;
use code::Code;

/// The register that `stop` sets, to skip the rest of the script.
const STOPPED: &str = "liege_stopped";

/// The results of compiling the scripts that the rest of the module needs.
#[derive(Default)]
pub struct Program {
    pub buttons: Vec<Component>,
    /// When each menu entry that has a condition is shown, by kind, action and choice.
    pub availability: HashMap<[String; 3], Availability>,
    /// Each sheet's compiled condition and line.
    pub sheets: IndexMap<String, (Option<String>, Text)>,
    /// The kinds that scripts place.
    pub placed: BTreeSet<String>,
    /// Whether scripts ask a piece for its `x` or `y`.
    pub reads_coordinates: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Availability {
    Never,
    /// Shown unless any of these conditions holds.
    Unless(Vec<String>),
}

/// The error for an expression that a piece cannot evaluate without the machine.
struct NeedsMachine;

/// Where the expression being compiled will be evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Machine,
    /// On each piece, as the filter of a search. The machine can first calculate the parts that are
    /// the same for all.
    Filter,
    /// On a piece while no script is running, as for a menu condition or a sheet.
    Standalone,
}

struct Compiler<'a, 'g> {
    game: &'g Game,
    translations: &'a mut Translations<'g>,
    machine: &'a mut Machine,
    mode: Mode,
    /// The block being written.
    ops: Vec<Op>,
    next_register: usize,
    most_registers: usize,
    /// The piece whose values are in [`properties::PIECE`].
    loaded: Option<String>,
    /// Each routine's variables, and whether it may stop the script.
    routines: Vec<(Vec<Code>, bool)>,
    placed: BTreeSet<String>,
    reads_coordinates: bool,
}

pub fn compile<'g>(
    game: &'g Game,
    translations: &mut Translations<'g>,
    machine: &mut Machine,
) -> Result<Program, Refusal> {
    let mut program = Program::default();
    if game.has_scripts() {
        declare(game, translations, machine);
    }
    let mut compiler = Compiler {
        game,
        translations,
        machine,
        mode: Mode::Machine,
        ops: Vec::new(),
        next_register: 0,
        most_registers: 0,
        loaded: None,
        routines: Vec::new(),
        placed: BTreeSet::new(),
        reads_coordinates: false,
    };
    compiler.library();
    for kind in game.kinds.keys() {
        compiler.menu(kind, &mut program)?;
    }
    let mut labels = HashSet::new();
    for (id, button) in &game.buttons {
        program
            .buttons
            .extend(compiler.button(id, button, &mut labels));
    }
    for (id, sheet) in &game.sheets {
        let compiled = compiler
            .sheet(sheet)
            .map_err(|NeedsMachine| needs_machine(Origins::SHEETS, id))?;
        program.sheets.insert(id.clone(), compiled);
    }
    (program.placed, program.reads_coordinates) = (compiler.placed, compiler.reads_coordinates);
    Ok(program)
}

fn declare(game: &Game, translations: &mut Translations<'_>, machine: &mut Machine) {
    for register in [
        properties::PIECE,
        properties::LIST,
        COMMAND,
        Record::PROPERTY,
    ]
    .into_iter()
    .chain(properties::DESTINATION)
    {
        machine.declare(register, "");
    }
    machine.declare(SERIALS, "0");
    machine.declare(Record::COUNT_PROPERTY, "0");
    for (id, kind) in game.kinds.iter().filter(|(_, kind)| kind.starts.is_some()) {
        let table = game.table(id);
        for field in kind.changes.keys() {
            for row in table.rows.keys() {
                machine.declare(
                    &properties::mirror_property(row, field),
                    &Scalar::cell(table, row, field).to_string(),
                );
            }
            translations.message(
                &format!("of..{field}"),
                &Scalar::empty(&table.fields[field].holds).to_string().into(),
            );
        }
    }
}

fn needs_machine(table: &str, row: &str) -> Refusal {
    let message = say!(
        "a piece cannot work this out on its own, since it is too long, or it counts, searches or reads other pieces",
        "una ficha no puede calcular esto por sí sola, porque es demasiado largo, o cuenta, busca o lee otras fichas"
    );
    let hint = say!(
        "test it in a script, or keep the answer in a field",
        "compruébalo en un guion, o guarda la respuesta en un campo"
    );
    Refusal(Box::new(
        Finding::error(ErrorCode::Script.rule(), message)
            .hint(hint)
            .cell(table, Some(row), None),
    ))
}

impl Compiler<'_, '_> {
    fn register(&mut self) -> Code {
        self.next_register += 1;
        self.most_registers = self.most_registers.max(self.next_register);
        Code::atom(format!("liege_r{}", self.next_register))
    }

    fn variables(&mut self, count: usize) -> Vec<Code> {
        (0..count).map(|_| self.register()).collect()
    }

    /// Compiles the library's routines. None is recursive, so each can have registers of its own.
    fn library(&mut self) {
        for (name, routine) in &self.game.library.routines {
            self.loaded = None;
            let variables = self.variables(routine.body.locals);
            let block = self.nested(|compiler| compiler.block(&routine.body.block, &variables));
            self.machine.routine(&key("call", name), &block);
            let stops = self.may_stop(&routine.body.block);
            self.routines.push((variables, stops));
            self.next_register = self.most_registers;
        }
    }

    fn menu(&mut self, kind: &str, program: &mut Program) -> Result<(), Refusal> {
        let game = self.game;
        let mut dispatch = Vec::new();
        for (id, script) in game.kinds[kind]
            .actions
            .iter()
            .filter_map(|(id, action)| Some((id, action.script.as_ref()?)))
        {
            dispatch.push(Op::when(
                &format!("{}.startsWith(\"{id},\")", code::as_text(COMMAND)),
                self.action(id, &script.body, None),
            ));
            let Some(when) = &script.when else { continue };
            for choice in script.choices(game) {
                let availability = self
                    .availability(when, choice)
                    .map_err(|NeedsMachine| needs_machine(&Origins::actions(kind), id))?;
                program
                    .availability
                    .insert([kind, id, choice].map(str::to_owned), availability);
            }
        }
        if !dispatch.is_empty() {
            self.machine.routine(&run_key(kind), &dispatch);
        }
        Ok(())
    }

    /// Compiles a menu entry's condition. Each term of an `and` is kept apart, since other entries
    /// are likely to share it.
    fn availability(
        &mut self,
        when: &Condition,
        choice: &str,
    ) -> Result<Availability, NeedsMachine> {
        let (mut terms, mut hide_conditions) = (vec![&when.holds], Vec::new());
        while let Some(term) = terms.pop() {
            let (term, is_negated) = match term {
                Expr::Binary(Operator::And, both) => {
                    terms.extend(both.iter().rev());
                    continue;
                }
                Expr::Not(inner) => (&**inner, true),
                term => (term, false),
            };
            let code =
                self.compile_standalone(when.locals, choice, |it, locals| it.value(term, locals))?;
            let hide_condition = if is_negated { code } else { code.not() };
            match hide_condition.constant {
                Some(Scalar::Flag(true)) => return Ok(Availability::Never),
                Some(_) => {}
                None => hide_conditions.push(hide_condition.text),
            }
        }
        Ok(Availability::Unless(hide_conditions))
    }

    /// Compiles a toolbar button. One with a choice becomes a menu with a button for each row. The
    /// menu finds them by label, so no label may be `taken` already.
    fn button(&mut self, id: &str, button: &Button, taken: &mut HashSet<String>) -> Vec<Component> {
        let decorate = |it: Component| {
            it.with("icon", icon(button.icon))
                .with_translated("text", label(&button.name))
                .with_translated("tooltip", button.name.clone())
        };
        let Some(table) = &button.choose else {
            let block = self.action(id, &button.body, Some(""));
            return vec![
                decorate(self.machine.button(&format!("button {id}"), &block))
                    .with("hotkey", key_for(button.shortcut.as_ref(), Key::None)),
            ];
        };
        let (mut components, mut items) = (Vec::new(), Vec::new());
        let game = self.game;
        for (choice, row) in &game.table(table).rows {
            let block = self.action(id, &button.body, Some(choice));
            let (mut text, own) = (label(&row.name), game.language());
            loop {
                text = Text::each(|lang| format!("{} ", text.get(lang)));
                if taken.insert(text.get(own).to_owned()) {
                    break;
                }
            }
            items.push(text.get(own).to_owned());
            components.push(
                self.machine
                    .button(&format!("button {id} {choice}"), &block)
                    .with_translated("text", text),
            );
        }
        components.push(
            decorate(Component::new("module.ToolbarMenu").named_by("text"))
                .with("menuItems", items),
        );
        components
    }

    /// Compiles an action's script. A button passes its `choice`, which may be empty. A menu entry
    /// passes `None`, and the choice is read from [`COMMAND`] in play.
    fn action(&mut self, id: &str, body: &Body, choice: Option<&str>) -> Vec<Op> {
        // No two actions run at once, so all share the registers after the routines'.
        let first = self.next_register;
        self.loaded = None;
        let mut variables = self.variables(body.locals);
        let block = self.nested(|compiler| {
            for (local, word) in [(CHOICE, 1), (THIS, 2)] {
                if choice.is_none() {
                    compiler.ops.push(Op::set(
                        &variables[local].text,
                        format!("{}.split(\",\",-1)[{word}]", code::as_text(COMMAND)),
                    ));
                } else {
                    let word = choice.filter(|_| local == CHOICE).unwrap_or_default();
                    variables[local] = Code::constant(Scalar::Word(word.to_owned()));
                }
            }
            compiler.ops.push(Op::set(STOPPED, "false"));
            let (id, player) = (
                Code::constant(Scalar::Word(id.to_owned())),
                compiler.player(),
            );
            compiler.record(
                "action",
                &[
                    ("id", id),
                    ("side", player),
                    ("piece", variables[THIS].clone()),
                    ("choice", variables[CHOICE].clone()),
                ],
            );
            let is_guarded = compiler.game.has_drop_scripts();
            let busy = |value| is_guarded.then(|| Op::set(properties::BUSY, value));
            compiler.ops.extend(busy("true"));
            compiler.block(&body.block, &variables);
            compiler.ops.extend(busy("false"));
        });
        self.next_register = first;
        block
    }

    fn compile_standalone<T>(
        &mut self,
        locals: usize,
        choice: &str,
        compile: impl FnOnce(&mut Self, &mut [Code]) -> T,
    ) -> T {
        let mut variables = vec![Code::constant(Scalar::Word(choice.to_owned())); locals];
        variables[THIS] = Code::this_piece();
        self.mode = Mode::Standalone;
        let compiled = compile(self, &mut variables);
        self.mode = Mode::Machine;
        compiled
    }

    fn standalone_condition(
        &mut self,
        condition: &Condition,
        choice: &str,
    ) -> Result<Code, NeedsMachine> {
        self.compile_standalone(condition.locals, choice, |compiler, variables| {
            compiler.value(&condition.holds, variables)
        })
    }

    fn sheet(&mut self, sheet: &SheetWindow) -> Result<(Option<String>, Text), NeedsMachine> {
        let when = sheet
            .when
            .as_ref()
            .map(|when| self.standalone_condition(when, ""))
            .transpose()?;
        let mut line = Text::default();
        for (lang, template) in &sheet.line {
            line = line.with(
                *lang,
                self.compile_standalone(template.locals, "", |compiler, variables| {
                    compiler.sentence("", &template.parts, variables)
                })?,
            );
        }
        Ok((when.map(|when| when.text), line))
    }

    /// The instructions that `write` adds, as a block of their own.
    fn nested(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Op> {
        let outer = std::mem::take(&mut self.ops);
        write(self);
        std::mem::replace(&mut self.ops, outer)
    }
}

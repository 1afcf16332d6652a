//! Compiles a game's scripts into instructions for the [machine](super::machine).

mod cards;
mod code;
mod loops;
mod rolls;
mod statements;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;
use liege_reader::Fault;
use liege_rules::script::SERIALS;
use liege_rules::script::ast::{Body, CHOICE, Condition, Expr, Operator, Scalar, THIS};
use liege_rules::{Finding, Record, Text, say};
use liege_vassal::Key;

use super::component::Component;
use super::error::Refusal;
use super::keys::{key, key_for, run_key};
use super::machine::{Machine, Op};
use super::properties::{self, COMMAND};
use super::wording::{Wording, label};
use crate::drawing::icon;
use crate::game::{Button, Game, Sheet};
use crate::source::Origins;
use code::Code;

/// Set by `stop`, to skip whatever is left.
const STOPPED: &str = "liege_stopped";

/// What the rest of the module needs to know of its scripts.
#[derive(Default)]
pub struct Program {
    pub buttons: Vec<Component>,
    /// When each entry is offered, by kind, action and choice, if it has a condition.
    pub offers: HashMap<[String; 3], Offer>,
    /// Which pieces each sheet lists, and what it says of each.
    pub sheets: IndexMap<String, (Option<String>, Text)>,
    /// The kinds that scripts place.
    pub placed: BTreeSet<String>,
    /// Whether scripts ask a piece for its `x` or `y`.
    pub measures: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Offer {
    Never,
    /// Unless any of these holds.
    Unless(Vec<String>),
}

/// An expression cannot be worked out by a piece on its own.
struct NeedsMachine;

/// Who works out the expression being compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Machine,
    /// Each piece, to see if it answers a roll call. The machine can prepare what is the same for all.
    Filter,
    /// A piece, with the machine at rest.
    Alone,
}

struct Compiler<'a, 'g> {
    game: &'g Game,
    wording: &'a mut Wording<'g>,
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
    measures: bool,
}

pub fn compile<'g>(
    game: &'g Game,
    wording: &mut Wording<'g>,
    machine: &mut Machine,
) -> Result<Program, Refusal> {
    let mut program = Program::default();
    if game.has_scripts() {
        declare(game, wording, machine);
    }
    let mut compiler = Compiler {
        game,
        wording,
        machine,
        mode: Mode::Machine,
        ops: Vec::new(),
        next_register: 0,
        most_registers: 0,
        loaded: None,
        routines: Vec::new(),
        placed: BTreeSet::new(),
        measures: false,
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
    (program.placed, program.measures) = (compiler.placed, compiler.measures);
    Ok(program)
}

fn declare(game: &Game, wording: &mut Wording<'_>, machine: &mut Machine) {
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
                    &properties::mirror(row, field),
                    &Scalar::cell(table, row, field).to_string(),
                );
            }
            wording.message(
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
        Finding::error(Fault::Script.rule(), message)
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

    /// No routine calls itself, so each can have registers of its own.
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
                let offer = self
                    .offer(when, choice)
                    .map_err(|NeedsMachine| needs_machine(&Origins::actions(kind), id))?;
                program
                    .offers
                    .insert([kind, id, choice].map(str::to_owned), offer);
            }
        }
        if !dispatch.is_empty() {
            self.machine.routine(&run_key(kind), &dispatch);
        }
        Ok(())
    }

    /// Each term of an `and` is kept apart, since other entries are likely to share it.
    fn offer(&mut self, when: &Condition, choice: &str) -> Result<Offer, NeedsMachine> {
        let (mut terms, mut objections) = (vec![&when.holds], Vec::new());
        while let Some(term) = terms.pop() {
            let (term, is_negated) = match term {
                Expr::Binary(Operator::And, both) => {
                    terms.extend(both.iter().rev());
                    continue;
                }
                Expr::Not(inner) => (&**inner, true),
                term => (term, false),
            };
            let code = self.on_its_own(when.locals, choice, |it, locals| it.value(term, locals))?;
            let objection = if is_negated { code } else { code.not() };
            match objection.known {
                Some(Scalar::Flag(true)) => return Ok(Offer::Never),
                Some(_) => {}
                None => objections.push(objection.text),
            }
        }
        Ok(Offer::Unless(objections))
    }

    /// With a choice, it is a menu that takes in a button for each row by its label, so none may be `taken`.
    fn button(&mut self, id: &str, button: &Button, taken: &mut HashSet<String>) -> Vec<Component> {
        let dress = |it: Component| {
            it.with("icon", icon(button.icon))
                .saying("text", label(&button.name))
                .saying("tooltip", button.name.clone())
        };
        let Some(table) = &button.choose else {
            let block = self.action(id, &button.body, Some(""));
            return vec![
                dress(self.machine.button(&format!("button {id}"), &block))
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
                    .saying("text", text),
            );
        }
        components.push(
            dress(Component::new("module.ToolbarMenu").named_by("text")).with("menuItems", items),
        );
        components
    }

    /// A button's has its `choice`, or an empty one. A menu entry's is told what was chosen.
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
                    variables[local] = Code::known(Scalar::Word(word.to_owned()));
                }
            }
            compiler.ops.push(Op::set(STOPPED, "false"));
            let (id, player) = (Code::known(Scalar::Word(id.to_owned())), compiler.player());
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

    fn on_its_own<T>(
        &mut self,
        locals: usize,
        choice: &str,
        compile: impl FnOnce(&mut Self, &mut [Code]) -> T,
    ) -> T {
        let mut variables = vec![Code::known(Scalar::Word(choice.to_owned())); locals];
        variables[THIS] = Code::own();
        self.mode = Mode::Alone;
        let compiled = compile(self, &mut variables);
        self.mode = Mode::Machine;
        compiled
    }

    fn alone(&mut self, condition: &Condition, choice: &str) -> Result<Code, NeedsMachine> {
        self.on_its_own(condition.locals, choice, |compiler, variables| {
            compiler.value(&condition.holds, variables)
        })
    }

    fn sheet(&mut self, sheet: &Sheet) -> Result<(Option<String>, Text), NeedsMachine> {
        let when = sheet
            .when
            .as_ref()
            .map(|when| self.alone(when, ""))
            .transpose()?;
        let mut line = Text::default();
        for (lang, wording) in &sheet.line {
            line = line.with(
                *lang,
                self.on_its_own(wording.locals, "", |compiler, variables| {
                    compiler.sentence("", &wording.parts, variables)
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

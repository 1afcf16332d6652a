//! Compiles a game's scripts into instructions for the [machine](super::machine).

mod actions;
mod cards;
mod code;
mod fields;
mod loops;
mod offers;
mod places;
mod prompts;
mod renaming;
mod rolls;
mod seats;
mod solitaire;
mod statements;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use liege_reader::ErrorCode;
use liege_rules::script::ast::{Condition, Scalar, Statement, THIS};
use liege_rules::{Finding, Text, say, side_fields};

use super::component::Component;
use super::error::Refusal;
use super::keys::key;
use super::machine::{Machine, Op};
use super::properties;
use super::storage;
use super::translations::Translations;
use super::turn;
use crate::game::{Game, SIDES, SheetWindow};
use crate::source::{Origins, PieceIds};
use code::Code;

pub use offers::{Form, Offer, is_never_empty};
pub use seats::upgrade_notice;

/// The register that `stop` sets, to skip the rest of the script.
const STOPPED: &str = "liege_stopped";

/// The results of compiling the scripts that the rest of the module needs.
#[derive(Default)]
pub struct Program {
    pub buttons: Vec<Component>,
    /// How the menus offer each scripted action, by kind and action.
    pub offers: HashMap<[String; 2], Offer>,
    /// Each sheet's compiled condition and line.
    pub sheets: IndexMap<String, (Option<String>, Text)>,
    /// The kinds that scripts place.
    pub placed: BTreeSet<String>,
}

/// The error for an expression that a piece cannot evaluate without the machine.
struct NeedsMachine;

/// Where the expression being compiled will be evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Machine,
    /// For each member, as the filter of a search. The machine can first calculate the parts that are
    /// the same for all.
    Filter,
    /// On a piece while no script is running, as for a menu condition or a sheet.
    Standalone,
}

/// What a block may do, itself or through the routines that it calls.
#[derive(Clone, Copy, Default)]
struct Reach {
    stops: bool,
    advances: bool,
    places: bool,
    /// The highest register that those routines use.
    registers: usize,
}

struct Compiler<'a, 'g> {
    game: &'g Game,
    ids: &'a PieceIds,
    is_imported: bool,
    translations: &'a mut Translations<'g>,
    machine: &'a mut Machine,
    mode: Mode,
    /// The kind whose menu or sheet is being compiled.
    kind: &'g str,
    /// The block being written.
    ops: Vec<Op>,
    next_register: usize,
    /// The highest register of the definition being compiled.
    most_registers: usize,
    /// The piece whose values are in [`properties::PIECE`].
    loaded: Option<String>,
    /// Each routine's variables, and what a call of it may do.
    routines: Vec<(Vec<Code>, Reach)>,
    /// The constant lists, each of which is a message.
    lists: IndexSet<String>,
    /// How many loops have an index.
    loops: usize,
    placed: BTreeSet<String>,
}

pub fn compile<'g>(
    game: &'g Game,
    ids: &PieceIds,
    is_imported: bool,
    translations: &mut Translations<'g>,
    machine: &mut Machine,
) -> Result<Program, Refusal> {
    let mut program = Program::default();
    let mut compiler = Compiler {
        game,
        ids,
        is_imported,
        translations,
        machine,
        mode: Mode::Machine,
        kind: "",
        ops: Vec::new(),
        next_register: 0,
        most_registers: 0,
        loaded: None,
        routines: Vec::new(),
        lists: IndexSet::new(),
        loops: 0,
        placed: BTreeSet::new(),
    };
    if game.has_scripts() {
        compiler.seats();
    }
    compiler.library();
    for kind in game.kinds.keys() {
        compiler.kind = kind;
        compiler.menu(kind, &mut program)?;
    }
    let mut labels = HashSet::new();
    for (id, button) in &game.buttons {
        program
            .buttons
            .extend(compiler.button(id, button, &mut labels)?);
    }
    for (id, sheet) in &game.sheets {
        compiler.kind = &sheet.kind;
        let compiled = compiler
            .sheet(sheet)
            .map_err(|NeedsMachine| needs_machine(Origins::SHEETS, id))?;
        program.sheets.insert(id.clone(), compiled);
    }
    if game.has_scripts() {
        compiler.after_prompts();
        declare(game, compiler.translations, compiler.machine);
    }
    program.placed = compiler.placed;
    Ok(program)
}

/// Declares the properties that pieces set, and the messages for the fields of `none`.
fn declare(game: &Game, translations: &mut Translations<'_>, machine: &mut Machine) {
    machine.declare(properties::PIECE, "");
    for register in properties::DESTINATION {
        machine.reserve(register);
    }
    let [name, value] = properties::UNTOUCHED;
    machine.declare(name, value);
    let sides = game.table(SIDES);
    for (field, _) in sides.fields.iter().filter(|(_, it)| it.changes) {
        for side in sides.rows.keys().map(String::as_str).chain([""]) {
            let value = Scalar::cell(sides, side, field).to_string();
            let name = side_fields::property(side, field);
            // Nobody plays such a side, so its fields never change.
            if game.playable_sides().all(|(it, _)| it != side) {
                translations.add(name, value.into());
                continue;
            }
            machine.declare(&name, &value);
            if field == side_fields::AWAITED {
                machine.declare(&turn::name_switch_property(side), "");
            }
        }
    }
    for (id, kind) in &game.kinds {
        let table = game.table(id);
        for field in kind.changes.keys().filter(|_| kind.starts.is_some()) {
            // What a script reads from `none`.
            let empty = Scalar::empty(&table.fields[field].holds).to_string();
            translations.add(storage::global_name("", field), empty.into());
        }
    }
}

fn register_name(number: usize) -> String {
    format!("liege_r{number}")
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
        Code::atom(register_name(self.next_register))
    }

    fn variables(&mut self, count: usize) -> Vec<Code> {
        (0..count).map(|_| self.register()).collect()
    }

    /// Compiles a routine or an action. None is recursive, so it is enough that its registers come
    /// after `first`, the highest of the routines that it calls.
    fn definition(&mut self, first: usize, write: impl FnOnce(&mut Self)) -> Vec<Op> {
        (self.next_register, self.most_registers) = (first, first);
        self.loaded = None;
        self.nested(write)
    }

    fn library(&mut self) {
        for (name, routine) in &self.game.library.routines {
            let (reach, mut variables) = (self.reach(&routine.body.block), Vec::new());
            let block = self.definition(reach.registers, |compiler| {
                variables = compiler.variables(routine.body.locals);
                compiler.block(&routine.body.block, &variables);
            });
            self.machine.routine(&key("call", name), &block);
            let registers = self.most_registers;
            self.routines
                .push((variables, Reach { registers, ..reach }));
        }
    }

    fn reach(&self, block: &[Statement]) -> Reach {
        let of = |statement: &Statement| match statement {
            Statement::Call(index, _) | Statement::CallInto(_, index, _) => {
                vec![self.routines[*index].1]
            }
            Statement::If(_, then, otherwise) => vec![self.reach(then), self.reach(otherwise)],
            Statement::While(_, body) | Statement::For(_, body) => vec![self.reach(body)],
            other => vec![Reach {
                stops: matches!(other, Statement::Stop | Statement::Ask(..)),
                advances: matches!(other, Statement::Advance),
                places: matches!(other, Statement::Place { .. }),
                registers: 0,
            }],
        };
        let parts = block.iter().flat_map(of);
        parts.fold(Reach::default(), |a, b| Reach {
            stops: a.stops || b.stops,
            advances: a.advances || b.advances,
            places: a.places || b.places,
            registers: a.registers.max(b.registers),
        })
    }

    fn compile_standalone<T>(
        &mut self,
        locals: usize,
        choice: &str,
        compile: impl FnOnce(&mut Self, &mut [Code]) -> T,
    ) -> T {
        let mut variables = vec![Code::constant(Scalar::Word(choice.into())); locals];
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

//! The virtual machine that runs scripts, built from Vassal's own components.
//!
//! An instruction is a hidden button that answers to a named key, and a block is a button that fires
//! its instructions' keys in turn. Its registers are properties that are neither saved nor logged, so
//! each player has their own. It all lives in the module, not in the pieces, so pieces stay small, and
//! a corrected script reaches games already under way.

mod calculation;
mod op;

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use liege_rules::script::SERIAL;
use liege_vassal::Key;
use liege_vassal::traits::{PropertyChanger, Target};

use super::beanshell::{evaluated, quoted};
use super::component::Component;
use super::factory::{FACTORY, IS_FACTORY};
use super::keys::key;
use super::properties::DECK;
use calculation::{Calculation, is_calculable, setting, split_end, split_start};

pub use op::{Op, Pieces, Turns};

/// The largest number that a player may type, which leaves room to add to it without overflow.
pub const MAX_TYPED_NUMBER: i32 = 999_999_999;

/// The register for a value that is on its way to a global property.
const STORED: &str = "liege_stored";

/// What one hidden button does.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    Op(Op),
    /// Evaluates a [`Calculation`].
    Calculate(String),
    /// Runs a block if a calculation gives true, and then evaluates another, unless that is empty.
    Branch(String, Vec<Op>, String),
    /// Copies [`STORED`] to a global property.
    Copy(String),
}

#[derive(Default)]
pub struct Machine {
    globals: IndexMap<String, Component>,
    registers: IndexSet<String>,
    /// The buttons that only evaluate expressions and fire keys.
    blocks: Vec<Component>,
    /// The buttons that report, or that reach pieces.
    buttons: Vec<Component>,
    /// Each step's key. Identical steps share a button, since Vassal limits the number of named keys.
    keys: HashMap<Step, Key>,
    /// The [depth](Self::depth) of a call of each routine.
    depths: HashMap<Key, usize>,
}

impl Machine {
    /// Makes a global property, unless it exists. A register must be one if a piece sets it too.
    pub fn declare(&mut self, name: &str, initial: &str) -> &mut Component {
        let new = || {
            Component::new("module.properties.GlobalProperty")
                .with("name", name)
                .with("initialValue", initial)
        };
        self.globals.entry(name.to_owned()).or_insert_with(new)
    }

    /// Makes a register that pieces read, even if no instruction sets it.
    pub fn reserve(&mut self, register: &str) {
        self.registers.insert(register.to_owned());
    }

    /// A button that runs `block` as one step of the log. With no text and no icon, it is hidden.
    pub fn button(&mut self, name: &str, block: &[Op]) -> Component {
        let keys = self.keys(block);
        hidden_button(name)
            .with("doHotkey", true)
            .with("hotkeys", keys)
    }

    /// Makes `key` run `block`.
    pub fn routine(&mut self, key: &Key, block: &[Op]) {
        let button = self.button(&key.to_string(), block).with("hotkey", key);
        self.blocks.push(button);
        self.depths.insert(key.clone(), 1 + self.depth(block));
    }

    /// The most buttons, traits and expressions that a block may have under way at once.
    pub fn depth(&self, block: &[Op]) -> usize {
        const EXPRESSION: usize = 3;
        // Placing a piece takes the most: the factory, a mould and the piece each pass a key on.
        const PIECE: usize = 10;
        let of = |op: &Op| match op {
            _ if is_calculable(op) => EXPRESSION,
            Op::If(_, block)
            | Op::Shared(block)
            | Op::Repeat(_, block)
            | Op::While(_, block)
            | Op::Loop { block, .. } => 1 + self.depth(block),
            Op::Fire(key) => self.depths.get(key).copied().unwrap_or(PIECE),
            Op::Send { .. } | Op::SendToPile { .. } | Op::Report(..) | Op::Read { .. } => PIECE,
            Op::Set(..) | Op::Store(..) | Op::Ask(..) | Op::Pick(..) | Op::Say(_) => EXPRESSION,
        };
        block.iter().map(of).max().unwrap_or_default()
    }

    /// The keys that run a block.
    fn keys(&mut self, mut block: &[Op]) -> Vec<Key> {
        let mut keys = Vec::new();
        while !block.is_empty() {
            let (before, rest) = split_start(block);
            let next = rest.first().filter(|op| !is_calculable(op));
            block = &rest[usize::from(next.is_some())..];
            let calculation = self.calculation(Calculation::default(), before);
            let steps = match next {
                Some(Op::If(condition, body)) => {
                    let (start, body) = split_start(body);
                    let (body, end) = split_end(body);
                    let start = self.calculation(calculation.test(condition), start);
                    let end = self.calculation(Calculation::default(), end);
                    match body.is_empty() && end.text().is_empty() {
                        true => vec![Step::Calculate(start.text())],
                        false => vec![Step::Branch(start.text(), body.to_vec(), end.text())],
                    }
                }
                Some(Op::Store(property, value)) if !before.is_empty() => {
                    let last = [Op::set(STORED, value)];
                    let all = self.calculation(calculation, &last).text();
                    vec![Step::Calculate(all), Step::Copy(property.clone())]
                }
                _ => {
                    let first = (!before.is_empty()).then(|| Step::Calculate(calculation.text()));
                    Vec::from_iter(first.into_iter().chain(next.cloned().map(Step::Op)))
                }
            };
            keys.extend(steps.into_iter().map(|step| self.key(step)));
        }
        keys
    }

    /// Adds instructions to a calculation, and makes the registers that they set.
    fn calculation<'a>(&mut self, so_far: Calculation<'a>, block: &'a [Op]) -> Calculation<'a> {
        let all = so_far.run(block);
        self.registers.extend(all.registers().map(str::to_owned));
        all
    }

    fn key(&mut self, step: Step) -> Key {
        if let Step::Op(Op::Fire(key)) = step {
            return key;
        }
        if let Some(key) = self.keys.get(&step) {
            return key.clone();
        }
        let number = self.keys.len();
        let name = format!("op {number}");
        let key = Key::named(&name);
        self.keys.insert(step.clone(), key.clone());
        match step {
            Step::Op(op) => self.instruction(&name, &op),
            Step::Calculate(calculation) => {
                let never = Turns::While(format!("{calculation}&&false"));
                self.add(&name, looping(hidden_button(&name), &never));
            }
            Step::Branch(start, block, end) => {
                // A counted loop of zero turns would do, but early versions of 3.6 run it once.
                let index = format!("liege_turn_of_{number}");
                let once = Turns::While(match end.is_empty() {
                    true => format!("{index}==0&&{start}"),
                    false => format!("{index}==0?{start}:{end}&&false"),
                });
                let button = looping(self.button(&name, &block), &once);
                self.add(&name, indexed(button, &index));
            }
            Step::Copy(property) => {
                self.setter(
                    &name,
                    &property,
                    PropertyChanger::Set(format!("${STORED}$")),
                );
            }
        }
        key
    }

    /// Adds the button for an instruction that is no part of a calculation.
    fn instruction(&mut self, name: &str, op: &Op) {
        match op {
            Op::Store(property, value) => {
                self.setter(name, property, PropertyChanger::Set(evaluated(value)));
            }
            Op::Ask(property, question) => {
                let global = self.declare(property, "");
                global.set("isNumeric", true);
                global.set("min", -MAX_TYPED_NUMBER);
                global.set("max", MAX_TYPED_NUMBER);
                self.setter(name, property, PropertyChanger::Ask(question.clone()));
            }
            Op::Pick(property, question, values) => {
                let choose = PropertyChanger::Choose {
                    prompt: question.clone(),
                    options: Vec::from_iter(values.iter().map(|it| evaluated(it))),
                };
                self.setter(name, property, choose);
            }
            Op::Loop {
                index,
                turns,
                block,
            } => {
                let button = self.looping_block(name, turns, block);
                self.add(name, indexed(button, index));
            }
            Op::Shared(block) => {
                let button = self.button(name, block);
                self.add(name, button);
            }
            Op::Repeat(times, block) => {
                let button = self.looping_block(name, &Turns::Times(*times as usize), block);
                self.add(name, button);
            }
            Op::While(condition, block) => {
                let button = self.looping_block(name, &Turns::While(condition.clone()), block);
                self.add(name, button);
            }
            Op::Say(text) => {
                let button = hidden_button(name)
                    .with("hotkey", Key::named(name))
                    .with("doReport", true)
                    .with_translated("reportFormat", text.map(evaluated));
                self.buttons.push(button);
            }
            Op::Report(key, register) => {
                let piece = target(&Pieces::WithSerialIn(register));
                self.buttons
                    .push(sender(name, key, piece).with("reportSingle", false));
            }
            Op::Send { key, to, filter } => self.send(name, key, to, filter.clone()),
            Op::Read {
                from,
                filter,
                register,
                value,
            } => {
                // The filter does the work, and lets no piece have the key. For each that had it,
                // Vassal would first calculate all its properties.
                self.reserve(register);
                let terms = [filter.clone(), Some(setting(register, value))];
                let terms = String::from_iter(terms.into_iter().flatten().map(|it| it + "&&"));
                self.send(name, &key("move", "piece"), from, Some(terms + "false"));
            }
            Op::SendToPile {
                key,
                pile,
                all,
                deck,
            } => {
                let own = deck.as_ref().map(|it| format!("&&\"_\"+{DECK}==\"_{it}\""));
                let is_in = format!(
                    "\"_\"+{}==\"_{pile}\"{}",
                    liege_rules::PILE,
                    own.unwrap_or_default()
                );
                let command = sender(name, key, Target::default())
                    .with("filter", evaluated(&is_in))
                    .with("deckCount", if *all { -1 } else { 1 });
                self.buttons.push(command);
            }
            Op::Set(..) | Op::If(..) | Op::Fire(_) => unreachable!("it has a step of its own"),
        }
    }

    fn add(&mut self, name: &str, button: Component) {
        self.blocks.push(button.with("hotkey", Key::named(name)));
    }

    fn setter(&mut self, name: &str, property: &str, change: PropertyChanger) {
        let button = Component::new("module.properties.ChangePropertyButton")
            .with("text", "")
            .with("hotkey", Key::named(name))
            .with("propChanger", change)
            .with("reportFormat", "");
        self.declare(property, "").push(button);
    }

    fn send(&mut self, name: &str, key: &Key, to: &Pieces, filter: Option<String>) {
        let filter = filter.as_deref().map(evaluated).unwrap_or_default();
        let command = sender(name, key, target(to)).with("filter", filter);
        // A card in a pile is not in play.
        self.buttons.push(command.with("deckCount", 0));
    }

    /// A button that runs a block in a loop. The loop's test does what it can of the block.
    fn looping_block(&mut self, name: &str, turns: &Turns, block: &[Op]) -> Component {
        let Turns::While(condition) = turns else {
            return looping(self.button(name, block), turns);
        };
        let (start, block) = split_start(block);
        let test = self.calculation(Calculation::default().test(condition), start);
        looping(self.button(name, block), &Turns::While(test.text()))
    }

    pub fn finish(mut self) -> Parts {
        // A loop's index is the one property that Vassal does not save.
        let registers = self.registers.iter();
        let registers = registers.filter(|name| !self.globals.contains_key(*name));
        self.blocks.extend(registers.map(|name| {
            let button = hidden_button(&format!("register {name}"));
            indexed(looping(button, &Turns::Times(1)), name)
        }));
        Parts {
            globals: self.globals.into_values().collect(),
            blocks: self.blocks,
            buttons: self.buttons,
        }
    }
}

/// The components of a finished [`Machine`].
pub struct Parts {
    pub globals: Vec<Component>,
    /// The hidden buttons that work wherever they are in the module.
    pub blocks: Vec<Component>,
    /// The hidden buttons that must be on the toolbar.
    pub buttons: Vec<Component>,
}

fn hidden_button(name: &str) -> Component {
    Component::new("module.DoActionButton")
        .named_by("name")
        .with("name", format!("liege {name}"))
        .with("text", "")
}

fn looping(button: Component, turns: &Turns) -> Component {
    let button = button.with("doLoop", true);
    match turns {
        Turns::Times(times) => button.with("loopType", "counted").with("loopCount", times),
        Turns::While(condition) => button
            .with("loopType", "while")
            .with("whileExpression", evaluated(condition)),
    }
}

fn indexed(looping: Component, index: &str) -> Component {
    looping
        .with("index", true)
        .with("indexProperty", index)
        .with("indexStart", 0)
        .with("indexStep", 1)
}

/// How Vassal finds the pieces, without evaluating anything on them.
fn target(pieces: &Pieces) -> Target {
    match pieces {
        Pieces::WithSerialIn(register) => Target::property(SERIAL, format!("${register}$")),
        Pieces::OfKind(kind) => Target::property("kind", evaluated(&quoted(kind))),
        Pieces::Factory => {
            let mut target = Target::property(IS_FACTORY, "true");
            (target.place, target.map) = (Some("MAP".into()), FACTORY.into());
            target
        }
    }
}

/// A hidden button that sends `key` to pieces, and leaves the reports to the script.
fn sender(name: &str, key: &Key, mut target: Target) -> Component {
    target.sender = "MODULE".into();
    Component::new("module.GlobalKeyCommand")
        .with("name", format!("liege {name}"))
        .with("buttonText", "")
        .with("buttonHotkey", Key::named(name))
        .with("hotkey", key)
        .with("target", target)
        .with("reportSingle", true)
        .with("reportFormat", "")
}

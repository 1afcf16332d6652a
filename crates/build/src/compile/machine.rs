//! The virtual machine that runs scripts, built from Vassal's own components.
//!
//! Its registers are global properties. Each instruction is a hidden button that answers to a named
//! key, and a block is a button that fires its instructions' keys in turn. It all lives in the module,
//! not in the pieces, so pieces stay small, and a corrected script reaches games already under way.

use std::collections::HashMap;

use indexmap::IndexMap;
use liege_rules::Text;
use liege_rules::script::SERIAL;
use liege_vassal::Key;
use liege_vassal::traits::{PropertyChanger, Target};

use super::beanshell::evaluated;
use super::component::Component;
use super::properties::DECK;

/// The largest number that a player may type, which leaves room to add to it without overflow.
pub const MAX_TYPED_NUMBER: i32 = 999_999_999;

/// An instruction. Its strings are BeanShell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Set(String, String),
    /// Prompts the player for a number to put in a register. Cancelling leaves the register
    /// unchanged.
    Ask(String, String),
    /// As `Ask`, for one of a list of values.
    Pick(String, String, Vec<String>),
    If(String, Vec<Op>),
    /// Runs one of two blocks, whatever the first does to the condition.
    Either(String, Vec<Op>, Vec<Op>),
    /// Runs a block this many times, and at least once.
    Repeat(u32, Vec<Op>),
    While(String, Vec<Op>),
    /// Runs a block, with the property `index` counting the turns from 0.
    Loop {
        index: String,
        turns: Turns,
        block: Vec<Op>,
    },
    /// Sends a key to the piece with this serial, and lets its reports reach the chat.
    Report(Key, String),
    /// Sends a key to the pieces whose `property` equals `value`, and that pass the filter.
    Send {
        key: Key,
        property: &'static str,
        value: String,
        filter: Option<String>,
    },
    /// Sends a key to one card of a pile, or to all.
    SendToPile {
        key: Key,
        pile: String,
        all: bool,
        /// The deck that they must belong to.
        deck: Option<String>,
    },
    Say(Text),
    Fire(Key),
}

/// How long a [`Op::Loop`] goes on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Turns {
    /// This many times, and at least once.
    Times(usize),
    While(String),
}

impl Op {
    pub fn send(key: Key, property: &'static str, value: &str, filter: Option<String>) -> Self {
        let value = value.to_owned();
        Self::Send {
            key,
            property,
            value,
            filter,
        }
    }

    pub fn set(register: &str, value: impl Into<String>) -> Self {
        Self::Set(register.to_owned(), value.into())
    }

    /// An `If` instruction. `condition` must bind at least as tightly as `&&`.
    pub fn when(condition: &str, block: Vec<Self>) -> Self {
        match &block[..] {
            // One expression is quicker than a button that fires another.
            [Self::Set(register, value)] => {
                Self::set(register, format!("{condition}?{value}:{register}"))
            }
            _ => Self::If(condition.to_owned(), block),
        }
    }
}

#[derive(Default)]
pub struct Machine {
    registers: IndexMap<String, Component>,
    buttons: Vec<Component>,
    /// Each instruction's key. Identical instructions share a button, since Vassal limits the
    /// number of named keys.
    keys: HashMap<Op, Key>,
}

impl Machine {
    /// Makes a register, unless it exists.
    pub fn declare(&mut self, name: &str, initial: &str) -> &mut Component {
        let new = || {
            Component::new("module.properties.GlobalProperty")
                .with("name", name)
                .with("initialValue", initial)
        };
        self.registers.entry(name.to_owned()).or_insert_with(new)
    }

    /// A button that runs `block` as one step of the log. With no text and no icon, it is hidden.
    pub fn button(&mut self, name: &str, block: &[Op]) -> Component {
        let keys: Vec<_> = block.iter().map(|op| self.key(op)).collect();
        let button = Component::new("module.DoActionButton")
            .named_by("name")
            .with("name", format!("liege {name}"));
        button
            .with("text", "")
            .with("doHotkey", true)
            .with("hotkeys", keys)
    }

    /// Makes `key` run `block`.
    pub fn routine(&mut self, key: &Key, block: &[Op]) {
        let button = self.button(&key.to_string(), block).with("hotkey", key);
        self.buttons.push(button);
    }

    fn key(&mut self, op: &Op) -> Key {
        if let Op::Fire(key) = op {
            return key.clone();
        }
        if let Some(key) = self.keys.get(op) {
            return key.clone();
        }
        let number = self.keys.len();
        let name = format!("op {number}");
        let key = Key::named(&name);
        self.keys.insert(op.clone(), key.clone());
        let setter = |change: PropertyChanger| {
            let button = Component::new("module.properties.ChangePropertyButton");
            button
                .with("text", "")
                .with("hotkey", &key)
                .with("propChanger", change)
                .with("reportFormat", "")
        };
        let button = match op {
            Op::Set(register, value) => {
                self.declare(register, "")
                    .push(setter(PropertyChanger::Set(evaluated(value))));
                return key;
            }
            Op::Ask(register, question) => {
                let register = self.declare(register, "");
                register.set("isNumeric", true);
                register.set("min", -MAX_TYPED_NUMBER);
                register.set("max", MAX_TYPED_NUMBER);
                register.push(setter(PropertyChanger::Ask(question.clone())));
                return key;
            }
            Op::Pick(register, question, values) => {
                let values = Vec::from_iter(values.iter().map(|it| evaluated(it)));
                let choose = PropertyChanger::Choose {
                    prompt: question.clone(),
                    options: values,
                };
                self.declare(register, "").push(setter(choose));
                return key;
            }
            Op::Either(condition, then, otherwise) => {
                // The loop's index says whether the first block ran. Unlike a register, it is safe
                // from a step that comes in while that block has a prompt open.
                let (index, turns) = once(number, condition);
                let other = Op::If(format!("{index}==0"), otherwise.clone());
                let block = then.clone();
                self.button(
                    &name,
                    &[
                        Op::Loop {
                            index,
                            turns,
                            block,
                        },
                        other,
                    ],
                )
            }
            Op::Loop {
                index,
                turns,
                block,
            } => indexed(self.button(&name, block), index, turns),
            Op::Report(sent, serial) => {
                sender(&name, sent, Target::property(SERIAL, evaluated(serial)))
                    .with("reportSingle", false)
            }
            Op::Repeat(times, block) => {
                looping(self.button(&name, block), &Turns::Times(*times as usize))
            }
            Op::If(condition, block) => {
                let (index, turns) = once(number, condition);
                indexed(self.button(&name, block), &index, &turns)
            }
            Op::While(condition, block) => {
                looping(self.button(&name, block), &Turns::While(condition.clone()))
            }
            Op::Say(text) => {
                let format = text.map(evaluated);
                self.button(&name, &[])
                    .with("doReport", true)
                    .with_translated("reportFormat", format)
            }
            Op::Send {
                key: sent,
                property,
                value,
                filter,
            } => {
                let command = sender(&name, sent, Target::property(*property, evaluated(value)));
                // A card in a pile is not in play.
                command
                    .with(
                        "filter",
                        filter.as_deref().map(evaluated).unwrap_or_default(),
                    )
                    .with("deckCount", 0)
            }
            Op::SendToPile {
                key: sent,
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
                sender(&name, sent, Target::default())
                    .with("filter", evaluated(&is_in))
                    .with("deckCount", if *all { -1 } else { 1 })
            }
            Op::Fire(_) => return key,
        };
        let is_sender = matches!(op, Op::Send { .. } | Op::SendToPile { .. } | Op::Report(..));
        self.buttons
            .push(button.with(if is_sender { "buttonHotkey" } else { "hotkey" }, &key));
        key
    }

    /// The registers, and the hidden buttons.
    pub fn finish(self) -> (Vec<Component>, Vec<Component>) {
        (self.registers.into_values().collect(), self.buttons)
    }
}

/// The index and the turns of a loop that runs once if the condition holds. A counted loop of zero
/// turns would do, but early versions of 3.6 run it once.
fn once(instruction: usize, condition: &str) -> (String, Turns) {
    let index = format!("liege_turn_of_{instruction}");
    let turns = Turns::While(format!("{index}==0&&{condition}"));
    (index, turns)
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

fn indexed(button: Component, index: &str, turns: &Turns) -> Component {
    looping(button, turns)
        .with("index", true)
        .with("indexProperty", index)
        .with("indexStart", 0)
        .with("indexStep", 1)
}

/// A hidden button that sends `key` to pieces, and leaves the reports to the script.
fn sender(name: &str, key: &Key, mut target: Target) -> Component {
    target.sender = "MODULE".into();
    Component::new("module.GlobalKeyCommand")
        .with("name", format!("liege {name}"))
        .with("buttonText", "")
        .with("hotkey", key)
        .with("target", target)
        .with("reportSingle", true)
        .with("reportFormat", "")
}

//! Evaluates the tree of an expression.

use std::cell::Cell;
use std::sync::Arc;

use super::operators::Operand;
use super::parser::{Node, Suffix};
use super::{
    CannotEvaluate, Function, LookupResult, MAX_LENGTH, Script, Stop, Value, has_leading_zero,
    methods, without_dollars,
};

/// What an expression runs in: a piece of a game, or nothing.
pub(crate) trait Host {
    /// Calls one of Vassal's functions, with a number of arguments that it takes.
    fn call(&self, function: &Function, arguments: &[Value]) -> Result<Value, Stop>;

    /// Whether the module keeps numbers with leading zeros as text.
    fn keeps_zeros(&self) -> Result<bool, CannotEvaluate>;

    /// Counts work done, and fails once there has been too much.
    fn spend(&self, steps: usize) -> Result<(), CannotEvaluate>;

    /// Parses an expression.
    fn parse(&self, code: &str) -> Result<Arc<Script>, CannotEvaluate> {
        Script::parse(code)
            .map(Arc::new)
            .map_err(|_| CannotEvaluate)
    }

    /// Calls `run`, unless `code` is already running. Vassal shares the variables of identical
    /// expressions, so one that is reached again from inside itself goes wrong.
    fn run_once(
        &self,
        code: &str,
        run: &dyn Fn() -> Result<String, CannotEvaluate>,
    ) -> Result<String, CannotEvaluate>;
}

/// The host of an expression that is about no piece, such as the format of a location's name.
#[derive(Default)]
pub(super) struct NoPiece(Cell<usize>);

impl Host for NoPiece {
    fn call(&self, _: &Function, _: &[Value]) -> Result<Value, Stop> {
        Err(Stop::Unknown)
    }

    fn keeps_zeros(&self) -> Result<bool, CannotEvaluate> {
        Err(CannotEvaluate)
    }

    fn spend(&self, steps: usize) -> Result<(), CannotEvaluate> {
        const MAX_STEPS: usize = 20_000;
        self.0.set(self.0.get().saturating_add(steps));
        (self.0.get() <= MAX_STEPS)
            .then_some(())
            .ok_or(CannotEvaluate)
    }

    fn run_once(
        &self,
        _: &str,
        run: &dyn Fn() -> Result<String, CannotEvaluate>,
    ) -> Result<String, CannotEvaluate> {
        run()
    }
}

pub(super) struct Interpreter<'a> {
    script: &'a Script,
    host: &'a dyn Host,
    value_of: &'a dyn Fn(&str) -> LookupResult,
    /// The variables that are text whatever they look like, with their values.
    texts: Vec<(&'a str, String)>,
}

impl<'a> Interpreter<'a> {
    /// The expression's value. One that fails in Vassal is empty there, and so it is here.
    pub fn run(
        script: &'a Script,
        host: &'a dyn Host,
        value_of: &'a dyn Fn(&str) -> LookupResult,
    ) -> Result<String, CannotEvaluate> {
        let tree = script.tree.as_ref().ok_or(CannotEvaluate)?;
        host.run_once(&script.code, &|| {
            let mut texts = Vec::new();
            for name in script.text_variables() {
                let text = value_of(without_dollars(name))?.unwrap_or_default();
                // Vassal pastes these into the code without escaping them.
                if text.contains(['\\', '\n', '\r']) {
                    return Err(CannotEvaluate);
                }
                host.spend(1 + text.len() / 64)?;
                texts.push((name, text));
            }
            let interpreter = Self {
                script,
                host,
                value_of,
                texts,
            };
            match interpreter.value(tree).and_then(|it| it.to_text()) {
                Ok(text) => Ok(text),
                Err(Stop::Fails) => Ok(String::new()),
                Err(Stop::Unknown) => Err(CannotEvaluate),
            }
        })
    }

    fn value(&self, node: &Node) -> Result<Value, Stop> {
        Ok(self.operand(node)?.value)
    }

    fn values(&self, nodes: &[Node]) -> Result<Vec<Value>, Stop> {
        nodes.iter().map(|it| self.value(it)).collect()
    }

    fn operand(&self, node: &Node) -> Result<Operand, Stop> {
        self.counted(match node {
            Node::Literal(value) => value.clone().into(),
            Node::Variable(name) => self.variable(name)?.into(),
            Node::Call {
                target: None,
                name,
                arguments,
            } => self.function(name, self.values(arguments)?)?,
            Node::Call {
                target: Some(target),
                name,
                arguments,
            } => self.method(target, name, &self.values(arguments)?)?.into(),
            Node::Unary(operator, inner) => operator.apply(self.operand(inner)?)?,
            Node::Cast(to, inner) => to.cast(&self.value(inner)?)?.into(),
            Node::Chain(first, rest) => {
                let mut left = self.operand(first)?;
                for (operator, right) in rest {
                    left = match operator.is_settled_by(&left.value) {
                        true => left.value.into(),
                        false => self.counted(operator.apply(&left, &self.operand(right)?)?)?,
                    };
                }
                left
            }
            Node::Choice(cases, last) => self.operand(self.choose(cases)?.unwrap_or(last))?,
            Node::Suffixed(first, suffixes) => {
                let apply = |target: Operand, suffix| {
                    self.counted(self.suffix(&target.value, suffix)?.into())
                };
                suffixes.iter().try_fold(self.operand(first)?, apply)?
            }
        })
    }

    /// Counts the work of making a value, by its size.
    fn counted(&self, operand: Operand) -> Result<Operand, Stop> {
        let size = match &operand.value {
            Value::Text(text) => text.len(),
            Value::Texts(texts) => texts.len() * 16,
            _ => 0,
        };
        self.host.spend(1 + size / 64)?;
        (size <= MAX_LENGTH).then_some(operand).ok_or(Stop::Unknown)
    }

    fn choose<'n>(&self, cases: &'n [(Node, Node)]) -> Result<Option<&'n Node>, Stop> {
        for (condition, value) in cases {
            match self.value(condition)? {
                Value::Bool(true) => return Ok(Some(value)),
                Value::Bool(false) => {}
                _ => return Err(Stop::Fails),
            }
        }
        Ok(None)
    }

    fn variable(&self, name: &str) -> Result<Value, Stop> {
        if let Some((_, text)) = self.texts.iter().find(|(known, _)| *known == name) {
            return Ok(Value::Text(text.clone()));
        }
        let text = (self.value_of)(without_dollars(name))?.unwrap_or_default();
        match has_leading_zero(&text) && self.host.keeps_zeros()? {
            true => Ok(Value::Text(text)),
            false => Value::of_variable(text),
        }
    }

    fn function(&self, name: &str, mut arguments: Vec<Value>) -> Result<Operand, Stop> {
        let function = Function::named(name).ok_or(Stop::Unknown)?;
        match (name, &arguments[..]) {
            _ if !function.arguments.contains(&arguments.len()) => Err(Stop::Fails),
            ("If", &[Value::Bool(condition), ..]) => Ok(Operand {
                value: arguments.swap_remove(if condition { 1 } else { 2 }),
                is_boxed: true,
            }),
            ("If", _) => Err(Stop::Fails),
            _ => self.host.call(function, &arguments).map(Operand::from),
        }
    }

    /// Calls a method of a variable or a class. Vassal reads a variable only if it also stands
    /// alone somewhere, or before a method that Vassal knows to be one of text.
    fn method(&self, target: &str, name: &str, arguments: &[Value]) -> Result<Value, Stop> {
        // Liege's own modules read their fields so. Another property may be no text to Java.
        if let ("_source", "getProperty", [Value::Text(property)]) = (target, name, arguments)
            && property.starts_with("liege_")
        {
            return (self.value_of)(property)?
                .map(Value::Text)
                .ok_or(Stop::Unknown);
        }
        let is_target = |node: &Node| matches!(node, Node::Variable(it) if it == target);
        self.host.spend(self.script.code.len() / 64)?;
        match self.texts.iter().any(|(it, _)| *it == target) || self.script.nodes().any(is_target) {
            true => methods::call(&self.variable(target)?, name, arguments),
            false => methods::call_static(target, name, arguments),
        }
    }

    fn suffix(&self, target: &Value, suffix: &Suffix) -> Result<Value, Stop> {
        match (suffix, target) {
            (Suffix::Method(name, arguments), _) => {
                methods::call(target, name, &self.values(arguments)?)
            }
            (Suffix::Field(name), Value::Texts(texts)) if name == "length" => {
                Ok(Value::Int(texts.len() as i32))
            }
            (Suffix::Index(index), Value::Texts(texts)) => match self.value(index)? {
                Value::Int(index) => {
                    let text = usize::try_from(index).ok().and_then(|it| texts.get(it));
                    text.cloned().map(Value::Text).ok_or(Stop::Fails)
                }
                _ => Err(Stop::Unknown),
            },
            _ => Err(Stop::Unknown),
        }
    }
}

//! A parsed BeanShell expression, and the properties and functions that it uses.

use super::functions::Function;
use super::parser::{self, Node, Suffix};
use super::{SyntaxError, Value, without_dollars};

/// The methods that make Vassal treat the variable before them as text, throughout the expression.
#[rustfmt::skip]
pub(super) const TEXT_METHODS: [&str; 28] = [
    "compareTo", "compareToIgnoreCase", "contains", "endsWith", "equals", "equalsIgnoreCase", "format", "hashCode",
    "indexOf", "isBlank", "isEmpty", "lastIndexOf", "length", "matches", "regionMatches", "repeat", "replace",
    "replaceAll", "replaceFirst", "startsWith", "strip", "stripLeading", "stripTrailing", "substring", "toLowerCase",
    "toUpperCase", "toString", "trim",
];

/// The code between an expression's braces, parsed.
#[derive(Debug, Clone)]
pub struct Script {
    pub(super) code: String,
    /// `None` for a Java program, which is not parsed.
    pub(super) tree: Option<Node>,
}

/// A call of a function, such as `Sum("Attack", "{Side == 1}")`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call<'a> {
    /// The function's name.
    pub name: &'a str,
    /// For each argument, its text if it is a constant.
    pub arguments: Vec<Option<&'a str>>,
}

impl Script {
    /// Parses the code between the braces. Statements and other Java beyond a formula are accepted
    /// if their brackets and quotes pair up.
    pub fn parse(code: &str) -> Result<Self, SyntaxError> {
        let tree = parser::parse(code)?;
        let code = code.to_owned();
        Ok(Self { code, tree })
    }

    /// Whether it is a Java program rather than a formula. Nothing is known of what that uses.
    pub fn is_java(&self) -> bool {
        self.tree.is_none()
    }

    /// The properties that it names as variables. Vassal reads them all before it evaluates
    /// anything, even those in a branch that is not taken.
    pub fn variables(&self) -> Vec<&str> {
        let plain = self.nodes().filter_map(|node| match node {
            Node::Variable(name) => Some(name.as_str()),
            _ => None,
        });
        // `String.format(…)` makes a variable of the class, which no author means.
        let texts = self.text_variables().filter(|name| *name != "String");
        plain.chain(texts).map(without_dollars).collect()
    }

    /// The properties that it names, as variables or in calls. Those of filters are left out.
    pub fn properties(&self) -> Vec<&str> {
        let calls = self.calls().into_iter();
        let mut names = self.variables();
        names.extend(calls.filter_map(|call| call.property()));
        names
    }

    /// The calls of functions. Methods are left out.
    pub fn calls(&self) -> Vec<Call<'_>> {
        let calls = self.nodes().filter_map(|node| match node {
            Node::Call {
                target: None,
                name,
                arguments,
            } => Some(Call {
                name,
                arguments: arguments.iter().map(constant_text).collect(),
            }),
            _ => None,
        });
        calls.collect()
    }

    /// The variables on which a method of text is called.
    pub(super) fn text_variables(&self) -> impl Iterator<Item = &str> {
        self.nodes().filter_map(|node| match node {
            Node::Call { target, name, .. } if TEXT_METHODS.contains(&name.as_str()) => {
                target.as_deref()
            }
            _ => None,
        })
    }

    /// Every node of the tree, from left to right.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut pending = Vec::from_iter(&self.tree);
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let start = pending.len();
            match node {
                Node::Literal(_) | Node::Variable(_) => {}
                Node::Call { arguments, .. } => pending.extend(arguments),
                Node::Unary(_, inner) | Node::Cast(_, inner) => pending.push(inner),
                Node::Chain(first, rest) => {
                    pending.push(first);
                    pending.extend(rest.iter().map(|(_, it)| it));
                }
                Node::Choice(cases, last) => {
                    pending.extend(cases.iter().flat_map(|(when, then)| [when, then]));
                    pending.push(last);
                }
                Node::Suffixed(first, suffixes) => {
                    pending.push(first);
                    pending.extend(suffixes.iter().flat_map(|suffix| match suffix {
                        Suffix::Method(_, arguments) => &arguments[..],
                        Suffix::Index(index) => std::slice::from_ref(index),
                        Suffix::Field(_) => &[],
                    }));
                }
            }
            pending[start..].reverse();
            Some(node)
        })
    }
}

fn constant_text(node: &Node) -> Option<&str> {
    match node {
        Node::Literal(Value::Text(text)) => Some(text),
        _ => None,
    }
}

impl<'a> Call<'a> {
    /// The function, if Vassal has one of this name.
    pub fn function(&self) -> Option<&'static Function> {
        Function::named(self.name)
    }

    /// The property that the call reads, if a constant names it.
    pub fn property(&self) -> Option<&'a str> {
        let name = (*self.arguments.get(self.function()?.property?)?)?;
        (!name.is_empty() && !name.starts_with('{')).then_some(name)
    }

    /// The constant filters by which the call chooses pieces.
    pub fn filters(&self) -> impl Iterator<Item = &'a str> {
        let takes_filter = ["Sum", "Count", "Range", "GetAttach"]
            .iter()
            .any(|it| self.name.starts_with(it));
        let constants = self.arguments.iter().flatten().copied();
        constants.filter(move |it| takes_filter && it.trim_start().starts_with('{'))
    }
}

//! BeanShell with as few brackets as will do: its parser's time doubles with each pair nested.

use liege_rules::Record;
use liege_rules::script::SERIAL;
use liege_rules::script::ast::{Operator, Scalar};

/// How tightly an expression holds together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    binding: Binding,
    /// Its value, if that is the same in every game.
    pub known: Option<Scalar>,
    /// Whether it reads the piece that works it out.
    pub reads_own: bool,
}

/// A register's value as a Java string, though it look like a number.
pub fn as_text(register: &str) -> String {
    // Vassal would take `""+3` for a sum.
    format!("(\"_\"+{register}).substring(1)")
}

/// Text as a Java literal. Nothing that Vassal looks for in an expression is left in it.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| {
        if "\"'\\{}$".contains(c) {
            format!("\\{:03o}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Whether a word fits [`MISREAD`](crate::compile::ports::MISREAD).
fn is_misread(word: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let word = word.strip_prefix('-').unwrap_or(word);
    let is_decimal = |(whole, part)| is_digits(whole) && is_digits(part);
    word.strip_prefix('0').is_some_and(is_digits) || word.split_once('.').is_some_and(is_decimal)
}

/// A word as a register holds it.
pub fn as_stored(word: &str) -> String {
    match is_misread(word) {
        true => format!("{}{word}", Record::TEXT_MARK),
        false => word.to_owned(),
    }
}

impl Code {
    pub fn atom(text: String) -> Self {
        Self {
            text,
            binding: Binding::Atom,
            known: None,
            reads_own: false,
        }
    }

    /// Something that the piece at work knows of itself.
    pub fn of_own(text: String) -> Self {
        Self {
            reads_own: true,
            ..Self::atom(text)
        }
    }

    /// The piece at work.
    pub fn own() -> Self {
        Self::of_own(SERIAL.to_owned())
    }

    pub fn is_own(&self) -> bool {
        self.text == SERIAL
    }

    pub fn known(value: Scalar) -> Self {
        let text = match &value {
            Scalar::Number(number) if *number < 0 => format!("({number})"),
            Scalar::Word(word) => quoted(&as_stored(word)),
            value => value.to_string(),
        };
        Self {
            known: Some(value),
            ..Self::atom(text)
        }
    }

    /// Built from `parts`.
    pub fn of(text: String, binding: Binding, parts: &[&Self]) -> Self {
        Self {
            text,
            binding,
            known: None,
            reads_own: parts.iter().any(|part| part.reads_own),
        }
    }

    /// Its text, bracketed unless it holds together at least as tightly as `needed`.
    pub fn at(&self, needed: Binding) -> String {
        if self.binding >= needed {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// Its text, fit to be joined to a string with `+`.
    pub fn joined(&self) -> String {
        self.at(Binding::Product)
    }

    /// Whether it should be worked out into a register before it goes into anything else.
    pub fn is_unwieldy(&self) -> bool {
        let depths = self.text.chars().scan(0, |depth, c| {
            *depth += i32::from(c == '(') - i32::from(c == ')');
            Some(*depth)
        });
        self.known.is_none() && (self.text.len() > 600 || depths.max().unwrap_or_default() > 2)
    }

    /// The member of a family of properties that this names.
    pub fn looked_up(&self, prefix: &str, suffix: &str) -> Self {
        let suffix = if suffix.is_empty() {
            String::new()
        } else {
            format!("+\"{suffix}\"")
        };
        Self::of(
            format!("GetProperty(\"{prefix}\"+{}{suffix})", self.joined()),
            Binding::Atom,
            &[self],
        )
    }

    pub fn not(&self) -> Self {
        match self.known {
            Some(Scalar::Flag(flag)) => Self::known(Scalar::Flag(!flag)),
            _ => Self::of(
                format!("!{}", self.at(Binding::Atom)),
                Binding::Product,
                &[self],
            ),
        }
    }

    pub fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        let text = format!(
            "{}?{}:{}",
            self.at(Binding::Or),
            then.at(Binding::Or),
            otherwise.text
        );
        Self::of(text, Binding::Choice, &[self, then, otherwise])
    }

    pub fn apply(&self, operator: Operator, right: &Self) -> Self {
        use Binding::{And, Atom, Choice, Comparison, Or, Product, Sum};
        match (operator, &self.known, &right.known) {
            (_, Some(a), Some(b)) => return Self::known(operator.apply(a, b)),
            (Operator::And | Operator::Or, Some(Scalar::Flag(flag)), _) => {
                return if *flag == (operator == Operator::And) {
                    right
                } else {
                    self
                }
                .clone();
            }
            (Operator::And | Operator::Or, _, Some(Scalar::Flag(flag))) => {
                return if *flag == (operator == Operator::And) {
                    self
                } else {
                    right
                }
                .clone();
            }
            _ => {}
        }
        let infix = |sign: &str, left, own, other| {
            (format!("{}{sign}{}", self.at(left), right.at(other)), own)
        };
        let call = |name: &str| format!("Math.{name}({},{})", self.text, right.text);
        let (text, binding) = match operator {
            Operator::Add => infix("+", Sum, Sum, Product),
            Operator::Subtract => infix("-", Sum, Sum, Product),
            Operator::Multiply => infix("*", Product, Product, Atom),
            Operator::Less => infix("<", Sum, Comparison, Sum),
            Operator::AtMost => infix("<=", Sum, Comparison, Sum),
            Operator::And => infix("&&", And, And, And),
            Operator::Or => infix("||", Or, Or, Or),
            Operator::Min => (call("min"), Atom),
            Operator::Max => (call("max"), Atom),
            Operator::Length => (format!("Math.round({})", call("hypot")), Atom),
            Operator::Gap => (
                format!("Math.abs({}-{})", self.at(Sum), right.at(Product)),
                Atom,
            ),
            Operator::Divide | Operator::DivideDown | Operator::Remainder => {
                let call = call(if operator == Operator::Remainder {
                    "floorMod"
                } else {
                    "floorDiv"
                });
                match right.known {
                    Some(Scalar::Number(1..)) => (call, Atom),
                    _ => (format!("{}==0?0:{call}", right.at(Sum)), Choice),
                }
            }
            // As text, since Vassal makes a number of an id that looks like one.
            Operator::Equal => (
                format!("\"_\"+{}==\"_\"+{}", self.joined(), right.joined()),
                Comparison,
            ),
            Operator::In => (
                format!(
                    "(\",\"+{}).contains(\",\"+{}+\",\")",
                    right.joined(),
                    self.joined()
                ),
                Atom,
            ),
        };
        Self::of(text, binding, &[self, right])
    }
}

//! Builds BeanShell expressions with as few brackets as possible: its parser's time doubles with
//! each nested pair.

use liege_rules::Record;
use liege_rules::script::SERIAL;
use liege_rules::script::ast::{Operator, Scalar};

pub use crate::compile::beanshell::quoted;

/// The precedence of an expression's outermost operator, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Ternary,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

/// A BeanShell expression.
#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    precedence: Precedence,
    /// Its value, if that is known at compile time.
    pub constant: Option<Scalar>,
    /// Whether it reads the piece that evaluates it.
    pub reads_this_piece: bool,
    /// Its opposite, if that needs no more brackets than it does.
    opposite: Option<(String, Precedence)>,
}

/// A register's value as a Java string, even if it looks like a number.
pub fn as_text(register: &str) -> String {
    // Vassal would take `""+3` for a sum.
    format!("(\"_\"+{register}).substring(1)")
}

/// Whether a word matches [`NUMBER_LIKE_NAMES`](crate::compile::script_traits::NUMBER_LIKE_NAMES).
fn looks_like_number(word: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let word = word.strip_prefix('-').unwrap_or(word);
    let is_decimal = |(whole, part)| is_digits(whole) && is_digits(part);
    word.strip_prefix('0').is_some_and(is_digits) || word.split_once('.').is_some_and(is_decimal)
}

/// A word as a register stores it, marked as text if it looks like a number.
pub fn as_stored(word: &str) -> String {
    match looks_like_number(word) {
        true => format!("{}{word}", Record::TEXT_MARK),
        false => word.to_owned(),
    }
}

impl Code {
    pub fn atom(text: String) -> Self {
        Self {
            text,
            precedence: Precedence::Atom,
            constant: None,
            reads_this_piece: false,
            opposite: None,
        }
    }

    /// An expression that reads the piece that evaluates it.
    pub fn of_this_piece(text: String) -> Self {
        Self {
            reads_this_piece: true,
            ..Self::atom(text)
        }
    }

    /// The serial of the piece that evaluates the expression.
    pub fn this_piece() -> Self {
        Self::of_this_piece(SERIAL.to_owned())
    }

    pub fn is_this_piece(&self) -> bool {
        self.text == SERIAL
    }

    pub fn constant(value: Scalar) -> Self {
        let text = match &value {
            Scalar::Number(number) if *number < 0 => format!("({number})"),
            Scalar::Word(word) => quoted(&as_stored(word)),
            value => value.to_string(),
        };
        Self {
            constant: Some(value),
            ..Self::atom(text)
        }
    }

    /// An expression whose `text` was built from `parts`.
    pub fn of(text: String, precedence: Precedence, parts: &[&Self]) -> Self {
        Self {
            text,
            precedence,
            constant: None,
            reads_this_piece: parts.iter().any(|part| part.reads_this_piece),
            opposite: None,
        }
    }

    /// Its text, in brackets if its precedence is lower than `needed`.
    pub fn at(&self, needed: Precedence) -> String {
        if self.precedence >= needed {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// Its text, fit to be joined to a string with `+`.
    pub fn for_concat(&self) -> String {
        self.at(Precedence::Product)
    }

    /// Whether it is longer than `length`, or has brackets nested deeper than `depth`.
    pub fn exceeds(&self, length: usize, depth: i32) -> bool {
        let depths = self.text.chars().scan(0, |depth, c| {
            *depth += i32::from(c == '(') - i32::from(c == ')');
            Some(*depth)
        });
        self.constant.is_none()
            && (self.text.len() > length || depths.max().unwrap_or_default() > depth)
    }

    /// The property whose name is this value between `prefix` and `suffix`.
    pub fn looked_up(&self, prefix: &str, suffix: &str) -> Self {
        let suffix = if suffix.is_empty() {
            String::new()
        } else {
            format!("+\"{suffix}\"")
        };
        Self::of(
            format!("GetProperty(\"{prefix}\"+{}{suffix})", self.for_concat()),
            Precedence::Atom,
            &[self],
        )
    }

    pub fn not(&self) -> Self {
        if let Some(Scalar::Flag(flag)) = self.constant {
            return Self::constant(Scalar::Flag(!flag));
        }
        let plain = || {
            (
                format!("!{}", self.at(Precedence::Atom)),
                Precedence::Product,
            )
        };
        let (text, precedence) = self.opposite.clone().unwrap_or_else(plain);
        Self {
            opposite: Some((self.text.clone(), self.precedence)),
            ..Self::of(text, precedence, &[self])
        }
    }

    /// Its value as text after a `_`, since Vassal makes a number of an id that looks like one.
    fn marked(&self) -> String {
        match &self.constant {
            Some(Scalar::Word(word)) => quoted(&format!("_{}", as_stored(word))),
            _ => format!("\"_\"+{}", self.for_concat()),
        }
    }

    /// A comparison of two texts, by the first of the signs. The second is its opposite.
    fn comparison(&self, right: &Self, texts: [String; 2], signs: [&str; 2]) -> Self {
        let [text, opposite] = signs.map(|sign| texts.join(sign));
        Self {
            opposite: Some((opposite, Precedence::Comparison)),
            ..Self::of(text, Precedence::Comparison, &[self, right])
        }
    }

    pub fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        let text = format!(
            "{}?{}:{}",
            self.at(Precedence::Or),
            then.at(Precedence::Or),
            otherwise.text
        );
        Self::of(text, Precedence::Ternary, &[self, then, otherwise])
    }

    pub fn apply(&self, operator: Operator, right: &Self) -> Self {
        use Precedence::{And, Atom, Or, Product, Sum, Ternary};
        match (operator, &self.constant, &right.constant) {
            (_, Some(a), Some(b)) => return Self::constant(operator.apply(a, b)),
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
        let numbers = || [self.at(Sum), right.at(Sum)];
        let call = |name: &str| format!("Math.{name}({},{})", self.text, right.text);
        let (text, precedence) = match operator {
            Operator::Add => infix("+", Sum, Sum, Product),
            Operator::Subtract => infix("-", Sum, Sum, Product),
            Operator::Multiply => infix("*", Product, Product, Atom),
            Operator::Less => return self.comparison(right, numbers(), ["<", ">="]),
            Operator::AtMost => return self.comparison(right, numbers(), ["<=", ">"]),
            Operator::And => infix("&&", And, And, And),
            Operator::Or => infix("||", Or, Or, Or),
            Operator::Min => (call("min"), Atom),
            Operator::Max => (call("max"), Atom),
            Operator::Length => (format!("Math.round({})", call("hypot")), Atom),
            Operator::AbsDiff => (
                format!("Math.abs({}-{})", self.at(Sum), right.at(Product)),
                Atom,
            ),
            Operator::Divide | Operator::DivideDown | Operator::Remainder => {
                let call = call(if operator == Operator::Remainder {
                    "floorMod"
                } else {
                    "floorDiv"
                });
                match right.constant {
                    Some(Scalar::Number(1..)) => (call, Atom),
                    _ => (format!("{}==0?0:{call}", right.at(Sum)), Ternary),
                }
            }
            Operator::Equal => {
                return self.comparison(right, [self.marked(), right.marked()], ["==", "!="]);
            }
            Operator::In => (
                format!(
                    "(\",\"+{}).contains(\",\"+{}+\",\")",
                    right.for_concat(),
                    self.for_concat()
                ),
                Atom,
            ),
        };
        Self::of(text, precedence, &[self, right])
    }
}

//! Parses and evaluates Vassal's expressions: plain text, `$property$` formats and `{BeanShell}`.
//!
//! No Java is run. A value is either the one that Vassal gives, or is not given at all.
//!
//! ```
//! use liege_vassal::expression::Script;
//!
//! let script = Script::parse(r#"Steps > 1 && GetProperty("Out of supply") != 1"#)?;
//! assert_eq!(script.properties(), ["Steps", "Out of supply"]);
//! assert!(Script::parse("Steps > 1 &&").is_err());
//! # Ok::<(), liege_vassal::expression::SyntaxError>(())
//! ```

mod filter;
mod functions;
mod interpreter;
mod lexer;
mod methods;
mod operators;
mod parser;
mod regex;
mod script;
mod syntax_error;
mod value;

pub use filter::Comparison;
pub(crate) use filter::Filter;
pub use functions::Function;
pub(crate) use interpreter::Host;
pub use script::{Call, Script};
pub use syntax_error::SyntaxError;
pub(crate) use value::{Stop, Value};

use crate::sequence;
use interpreter::Interpreter;

/// The maximum length of a result, longer than any real label. Labels that quote each other could
/// otherwise keep doubling in length.
const MAX_LENGTH: usize = 1 << 20;

/// The error for a value that depends on chance, Java, the viewer, something hidden or a missing
/// module, or that takes too long to work out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CannotEvaluate;

/// A property's value, or `None` if there is no such property.
pub(crate) type LookupResult = Result<Option<String>, CannotEvaluate>;

/// The code between the braces, if Vassal takes `text` for BeanShell.
pub fn beanshell_body(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{')?.strip_suffix('}')
}

/// The text inside the quotes, if `code` is one quoted string. Vassal uses that without parsing it.
pub fn string_literal(code: &str) -> Option<&str> {
    let inner = code.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.contains('"')).then_some(inner)
}

/// The value of an expression, unless it depends on the game. Vassal reads `0101` as the number
/// 101, unless the module has it keep leading zeros.
pub fn constant(text: &str, keeps_zeros: bool) -> Option<String> {
    if let Some(code) = beanshell_body(text) {
        let number = code.parse::<i32>().ok().map(|number| number.to_string());
        return number.or_else(|| string_literal(code).map(String::from));
    }
    let trimmed = text.trim();
    match trimmed.parse::<i32>() {
        Ok(number) if !(keeps_zeros && has_leading_zero(trimmed)) => Some(number.to_string()),
        _ if trimmed.is_empty() => Some(String::new()),
        _ => (!text.contains('$')).then(|| text.to_owned()),
    }
}

/// The names between the dollar signs of a format.
pub fn format_names(format: &str) -> Vec<String> {
    let mut parts: Vec<_> = sequence::split(format, '$').collect();
    parts.pop();
    let names = parts.into_iter().skip(1).step_by(2);
    names
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

/// Whether `text` is a number such as `0101`, which a module may choose to keep as text.
fn has_leading_zero(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|it| it.is_ascii_digit())
}

/// Evaluates an expression that is about no piece, with `value_of` giving its properties.
pub(crate) fn evaluate(
    text: &str,
    value_of: impl Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    evaluate_in(&interpreter::NoPiece::default(), text, &value_of)
}

/// Evaluates plain text, a format or BeanShell.
pub(crate) fn evaluate_in(
    host: &dyn Host,
    text: &str,
    value_of: &dyn Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    let keeps_zeros = has_leading_zero(text.trim()) && host.keeps_zeros()?;
    match (constant(text, keeps_zeros), beanshell_body(text)) {
        (Some(value), _) => Ok(value),
        (None, Some(code)) => run(host, code, value_of),
        (None, None) => substitute(text.trim(), value_of),
    }
}

/// Evaluates a Calculated Property, which is BeanShell with or without its braces. A bare name
/// gives that property's text unchanged.
pub(crate) fn calculate(
    host: &dyn Host,
    text: &str,
    value_of: &dyn Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    let code = beanshell_body(text).unwrap_or(text);
    if let Ok(number) = code.parse::<i32>() {
        Ok(number.to_string())
    } else if lexer::is_name(text.trim()) {
        Ok(value_of(without_dollars(text.trim()))?.unwrap_or_default())
    } else {
        run(host, code, value_of)
    }
}

/// Evaluates what a Layer follows: BeanShell, or the name of a property.
pub(crate) fn follow(
    host: &dyn Host,
    text: &str,
    value_of: &dyn Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    match beanshell_body(text) {
        Some(code) => calculate(host, code.trim(), value_of),
        None => Ok(value_of(without_dollars(text.trim()))?.unwrap_or_default()),
    }
}

/// The property that `name` or `$name$` stands for.
pub fn without_dollars(name: &str) -> &str {
    let inner = name.strip_prefix('$').and_then(|it| it.strip_suffix('$'));
    inner.filter(|it| !it.is_empty()).unwrap_or(name)
}

fn run(
    host: &dyn Host,
    code: &str,
    value_of: &dyn Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    if code.trim().is_empty() {
        return Ok(String::new());
    }
    host.spend(code.len() / 8)?;
    Interpreter::run(&*host.parse(code)?, host, value_of)
}

/// Replaces each `$name$` by its value. As in Vassal, a name with no value is replaced by the bare
/// name.
pub(crate) fn substitute(
    format: &str,
    value_of: impl Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    let mut out = String::new();
    let mut parts = sequence::split(format, '$');
    while let Some(literal) = parts.next() {
        out.push_str(&literal);
        let name = parts.text();
        if name.is_empty() || parts.rest().is_none() {
            out.push_str(&name);
        } else {
            out.push_str(value_of(&name)?.as_deref().unwrap_or(&name));
        }
        if out.len() > MAX_LENGTH {
            return Err(CannotEvaluate);
        }
    }
    Ok(out)
}

/// The value of an expression that uses only the given properties, and none of Vassal's functions
/// on pieces. `None` if it needs more.
pub fn evaluate_with(text: &str, value_of: impl Fn(&str) -> Option<String>) -> Option<String> {
    evaluate(text, |name| value_of(name).map(Some).ok_or(CannotEvaluate)).ok()
}

/// The value of an expression on a piece that has no properties but those that `property` gives.
pub fn evaluate_on<'a>(text: &str, property: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    evaluate(text, |name| Ok(property(name).map(str::to_owned))).ok()
}

#[cfg(test)]
mod tests;

//! Helpers that write BeanShell, Vassal's expression language.
//!
//! Vassal turns a property that looks like a number or a flag into one before an expression sees it.
//! Only ids, numbers and flags are written here, never a designer's text.

use liege_rules::Value;

/// Field names that BeanShell would not take for variables.
const RESERVED: &[&str] = &[
    "abstract",
    "assert",
    "boolean",
    "break",
    "bsh",
    "byte",
    "case",
    "catch",
    "char",
    "class",
    "const",
    "continue",
    "default",
    "do",
    "double",
    "else",
    "enum",
    "extends",
    "false",
    "final",
    "finally",
    "float",
    "for",
    "global",
    "goto",
    "if",
    "implements",
    "import",
    "instanceof",
    "int",
    "interface",
    "long",
    "native",
    "new",
    "null",
    "package",
    "private",
    "protected",
    "public",
    "return",
    "short",
    "static",
    "strictfp",
    "super",
    "switch",
    "synchronized",
    "this",
    "throw",
    "throws",
    "transient",
    "true",
    "try",
    "void",
    "volatile",
    "while",
];

/// Wraps an expression in the braces that make Vassal evaluate it.
pub fn evaluated(expression: &str) -> String {
    format!("{{{expression}}}")
}

/// The value of a property.
pub fn get(property: &str) -> String {
    if RESERVED.contains(&property) {
        format!("GetProperty(\"{property}\")")
    } else {
        property.to_owned()
    }
}

/// The condition that a property holds `value`, compared as text.
pub fn holds(property: &str, value: Option<&Value>) -> String {
    let value = value.map(Value::to_string).unwrap_or_default();
    // The id `007` arrives as the number 7.
    let value = value
        .parse::<i32>()
        .map_or(value, |number| number.to_string());
    format!("\"_\"+{}==\"_{value}\"", get(property))
}

pub fn differ(a: &str, b: &str) -> String {
    format!("\"_\"+{}!=\"_\"+{}", get(a), get(b))
}

/// The message named by `prefix` and the value of `key`, or `""`.
pub fn look_up(prefix: &str, key: &str) -> String {
    format!("GetProperty(\"{prefix}\"+{key})")
}

/// The result of the first case whose condition holds.
pub fn first_of(cases: impl IntoIterator<Item = (String, String)>, otherwise: &str) -> String {
    let cases: String = cases
        .into_iter()
        .map(|(condition, result)| format!("{condition}?{result}:"))
        .collect();
    format!("({cases}{otherwise})")
}

/// A number after adding `amount`, stopping at its limits. One already past a limit is not pulled back to it.
pub fn stepped(property: &str, amount: i32, min: Option<i64>, max: Option<i64>) -> String {
    let (now, sum) = (get(property), format!("{}+({amount})", get(property)));
    match if amount < 0 { ("<", min) } else { (">", max) } {
        (past, Some(limit)) => {
            let cases = [
                (format!("{now}{past}({limit})"), now),
                (format!("{sum}{past}({limit})"), format!("({limit})")),
            ];
            first_of(cases, &sum)
        }
        (_, None) => sum,
    }
}

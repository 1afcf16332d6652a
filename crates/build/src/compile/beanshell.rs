//! Helpers that write BeanShell, Vassal's expression language.
//!
//! Vassal turns a property that looks like a number or a flag into one before an expression sees it.
//! Only ids, numbers and flags are written here, never a designer's text.

use liege_rules::Value;

/// The condition that this Vassal is one whose Java methods are known.
pub const IS_KNOWN: &str = "VASSAL.Info.getVersion().matches(\"3[.][6-8][.].*\")";
/// Vassal's object for the open module. Its methods may be called only if [`IS_KNOWN`].
pub const MODULE: &str = "VASSAL.build.GameModule.getGameModule()";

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

/// A condition that makes a call with no result, and holds. Vassal lets no other operator take one.
pub fn done(call: &str) -> String {
    format!("{call}instanceof int==false")
}

/// Text as a Java literal, with every character that Vassal looks for in an expression escaped.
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

/// The value of a property. An expression is left as it is, so the functions below take either.
pub fn get(property: &str) -> String {
    if RESERVED.contains(&property) {
        format!("GetProperty(\"{property}\")")
    } else {
        property.to_owned()
    }
}

/// A value as text, once an expression has read it from a property: the id `007` is the number 7.
pub fn as_seen(value: Option<&Value>) -> String {
    let value = value.map(Value::to_string).unwrap_or_default();
    value
        .parse::<i32>()
        .map_or(value, |number| number.to_string())
}

/// A name, and each other text that an expression may make of it: `0600` is 600, and `1.50` is 1.5.
pub fn readings(name: &str) -> Vec<String> {
    let is_decimal = name.bytes().all(|it| b"+-.0123456789".contains(&it));
    let number = match (name.parse::<i32>(), name.parse::<f32>()) {
        (Ok(whole), _) => Some(whole.to_string()),
        (_, Ok(decimal)) if is_decimal => Some(format!("{decimal:?}")),
        _ => None,
    };
    let number = number.filter(|it| it != name);
    Vec::from_iter([name.to_owned()].into_iter().chain(number))
}

/// The condition that a property holds `value`, compared as text.
pub fn holds(property: &str, value: Option<&Value>) -> String {
    format!("\"_\"+{}==\"_{}\"", get(property), as_seen(value))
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
    let now = get(property);
    match (amount < 0, min, max) {
        (true, Some(min), _) => format!("Math.max({now}+({amount}),Math.min({now}+0,{min}))"),
        (false, _, Some(max)) => format!("Math.min({now}+{amount},Math.max({now}+0,{max}))"),
        _ => format!("{now}+({amount})"),
    }
}

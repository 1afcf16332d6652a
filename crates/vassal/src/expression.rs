//! Evaluates Vassal's expressions, as far as that is possible without running BeanShell.

use crate::sequence;

/// The maximum length of a result, longer than any real label. Labels that quote each other could
/// otherwise keep doubling in length.
const MAX_LENGTH: usize = 1 << 20;

/// The error for a value that needs BeanShell, the module, or a player at the keyboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CannotEvaluate;

/// A property's value, or `None` if there is no such property.
pub(crate) type LookupResult = Result<Option<String>, CannotEvaluate>;

/// Evaluates plain text, `$property$` text, or `{BeanShell}` that is one constant or property.
pub(crate) fn evaluate(
    format: &str,
    value_of: impl Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    let trimmed = format.trim();
    if let Some(script) = beanshell_body(trimmed) {
        evaluate_beanshell(script, value_of)
    } else if let Ok(number) = trimmed.parse::<i32>() {
        Ok(number.to_string())
    } else if trimmed.is_empty() || trimmed.contains('$') {
        substitute(trimmed, value_of)
    } else {
        Ok(format.to_owned())
    }
}

/// The code between the braces, if `text` is BeanShell.
pub(crate) fn beanshell_body(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{')?.strip_suffix('}')
}

/// Evaluates BeanShell that is one constant or one property's name.
pub(crate) fn evaluate_beanshell(
    script: &str,
    value_of: impl Fn(&str) -> LookupResult,
) -> Result<String, CannotEvaluate> {
    let script = script.trim();
    let quoted = script
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    if let Ok(number) = script.parse::<i32>() {
        Ok(number.to_string())
    } else if let Some(text) = quoted.filter(|text| !text.contains(['"', '\\', '$'])) {
        Ok(text.to_owned())
    } else if matches!(script, "" | "true" | "false") {
        Ok(script.to_owned())
    } else if !script.starts_with(|c: char| c.is_ascii_digit())
        && script.chars().all(|c| c.is_alphanumeric() || c == '_')
    {
        Ok(value_of(script)?.unwrap_or_default())
    } else {
        Err(CannotEvaluate)
    }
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

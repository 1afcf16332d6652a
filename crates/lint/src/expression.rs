//! Reads Vassal's expressions without running them.

/// The code between the braces, if Vassal treats `text` as BeanShell.
pub(crate) fn beanshell(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{')?.strip_suffix('}')
}

/// The text inside the quotes, if `code` is one quoted string. Vassal uses that without parsing it.
pub(crate) fn string_literal(code: &str) -> Option<&str> {
    let inner = code.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.contains('"')).then_some(inner)
}

/// The value of an expression, unless it depends on the game. Vassal reads `0101` as the number
/// 101, unless the module has it keep leading zeros.
pub(crate) fn constant(text: &str, keeps_zeros: bool) -> Option<String> {
    if text.contains('$') {
        return None;
    }
    if let Some(code) = beanshell(text) {
        let number = code.parse::<i32>().ok().map(|number| number.to_string());
        return number.or_else(|| string_literal(code).map(String::from));
    }
    Some(match text.trim().parse::<i32>() {
        Ok(number) if !(keeps_zeros && text.trim().starts_with('0')) => number.to_string(),
        _ if text.trim().is_empty() => String::new(),
        _ => text.to_owned(),
    })
}

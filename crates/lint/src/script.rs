//! What can be told of Vassal's expressions without running them.

/// What is between the braces, if Vassal takes `text` for BeanShell.
pub(crate) fn beanshell(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{')?.strip_suffix('}')
}

/// The text of BeanShell that is one quoted string, which Vassal takes without parsing it.
pub(crate) fn string(script: &str) -> Option<&str> {
    let inner = script.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.contains('"')).then_some(inner)
}

/// The value of an expression, unless it depends on the game. Vassal reads `0101` as the number
/// 101, unless the module has it keep leading zeros.
pub(crate) fn constant(text: &str, keeps_zeros: bool) -> Option<String> {
    if text.contains('$') {
        return None;
    }
    if let Some(script) = beanshell(text) {
        let number = script.parse::<i32>().ok().map(|number| number.to_string());
        return number.or_else(|| string(script).map(String::from));
    }
    Some(match text.trim().parse::<i32>() {
        Ok(number) if !(keeps_zeros && text.trim().starts_with('0')) => number.to_string(),
        _ if text.trim().is_empty() => String::new(),
        _ => text.to_owned(),
    })
}

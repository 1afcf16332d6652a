//! Vassal's `$property$` substitution.

/// Replaces each `$name$` by its value. As in Vassal, a name with no value stands for itself.
pub(crate) fn substitute(format: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut out = String::new();
    let mut parts = crate::sequence::split(format, '$');
    while let Some(literal) = parts.next() {
        out.push_str(&literal);
        let Some(name) = parts.next() else { break };
        if name.is_empty() {
            continue;
        }
        if parts.rest().is_none() {
            out.push_str(&name);
        } else {
            out.push_str(value_of(&name).as_deref().unwrap_or(&name));
        }
    }
    out
}

//! Checks, before an SVG's text is parsed, that the XML parser cannot expand it beyond the limits.

use super::{ATTRIBUTES, BYTES, Limit};

/// How many entities the parser expands for one reference in the document.
const MAX_NESTED: u64 = 256;
/// How far an entity's value may be from the start of its declaration.
const LONGEST_NAME: usize = 256;

pub(crate) fn check_text(text: &str) -> Result<(), Limit> {
    let count = |byte| text.bytes().filter(|it| *it == byte).count();
    if text.len() as u64 > BYTES {
        return Err(Limit::Bytes);
    }
    if text.len() > ATTRIBUTES && count(b'=') > ATTRIBUTES {
        return Err(Limit::Attributes);
    }
    let (mut entities, mut longest, mut expansions) = (0, 0, 1);
    for (start, _) in text.match_indices("<!ENTITY") {
        let value = entity_value(&text[start..]).unwrap_or(text);
        entities += 1;
        longest = longest.max(value.len() as u64);
        if expansions == 1 && value.contains('&') {
            expansions = MAX_NESTED;
        }
    }
    // Each reference also searches the list of entities.
    let each = (longest + entities) * expansions;
    if entities > 0 && each.saturating_mul(count(b'&') as u64) > BYTES {
        return Err(Limit::Bytes);
    }
    Ok(())
}

fn entity_value(declaration: &str) -> Option<&str> {
    let mut name = declaration.char_indices().take(LONGEST_NAME);
    let (at, quote) = name.find(|(_, it)| matches!(it, '"' | '\''))?;
    declaration[at + 1..].split(quote).next()
}

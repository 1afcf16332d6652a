//! Converts values between the source's form and Vassal's. Any value may also be `""`, for nothing,
//! or `{ raw = "…" }`.

use liege_vassal::sequence;

/// The ways to change a property, and Vassal's letter for each.
pub const CHANGES: [(&str, &str); 4] = [("set", "P"), ("add", "I"), ("ask", "R"), ("choose", "E")];

/// Splits `text`, if joining the items again gives exactly the same text.
pub fn split_exactly(text: &str, delimiter: char) -> Option<Vec<String>> {
    let items: Vec<String> = sequence::split(text, delimiter).map(String::from).collect();
    (sequence::join(&items, delimiter).ok()? == text).then_some(items)
}

/// `#ff8000`, which Vassal writes as `255,128,0`. A fourth part is the opacity.
pub mod colour {
    pub fn encode(typed: &str) -> Option<String> {
        let digits = typed.strip_prefix('#')?;
        if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|it| it.is_ascii_hexdigit()) {
            return None;
        }
        let part = |at| {
            Some(
                u8::from_str_radix(&digits[at..at + 2], 16)
                    .ok()?
                    .to_string(),
            )
        };
        let parts: Option<Vec<_>> = (0..digits.len()).step_by(2).map(part).collect();
        Some(parts?.join(","))
    }

    pub fn decode(text: &str) -> Option<String> {
        let digits = |part: &str| Some(format!("{:02x}", part.parse::<u8>().ok()?));
        let typed = format!(
            "#{}",
            text.split(',').map(digits).collect::<Option<String>>()?
        );
        (encode(&typed)? == text).then_some(typed)
    }
}

/// `Ctrl+F`, or `@flip` for a named command.
pub mod key {
    use liege_vassal::Key;

    /// The codes of named commands, which Vassal assigns afresh each time that it loads a module.
    pub const NAMED_CODES: std::ops::RangeInclusive<u32> = 0xE000..=0xF8FF;

    pub fn encode(typed: &str) -> Option<String> {
        let Some(named) = typed.strip_prefix('@') else {
            return Key::from_shortcut(typed)?.encode().ok();
        };
        let (name, code) = match named.split_once(',') {
            Some((name, code)) => (
                name,
                code.parse().ok().filter(|it| NAMED_CODES.contains(it))?,
            ),
            None => (named, *NAMED_CODES.start()),
        };
        (!name.is_empty()).then(|| format!("{code},0,{name}"))
    }

    /// Decodes a key. `with_code` keeps a named command's number, for places where Vassal keeps the
    /// text verbatim.
    pub fn decode(text: &str, with_code: bool) -> Option<String> {
        let exact = |typed: String| (encode(&typed)? == text).then_some(typed);
        match Key::decode(text) {
            Key::Named(name) => {
                let numbered = exact(format!("@{name},{}", text.split(',').next()?))?;
                let bare = format!("@{name}");
                Some(if with_code {
                    exact(bare).unwrap_or(numbered)
                } else {
                    bare
                })
            }
            stroke => exact(stroke.to_string()),
        }
    }
}

/// `PanelWidget:Markers`: a class, and the name of the component if it has one.
pub mod step {
    use liege_vassal::sequence;

    use liege_vassal::classes::Class;

    pub fn encode(typed: &str) -> Option<String> {
        let mut parts: Vec<_> = typed.splitn(2, ':').collect();
        parts[0] = Class::named(parts[0]).map_or(parts[0], |class| class.tag);
        sequence::join(parts, ':').ok()
    }

    pub fn decode(text: &str) -> Option<String> {
        let mut parts = super::split_exactly(text, ':')?;
        if Class::of(&parts[0]).is_some() {
            parts[0] = Class::name_of(&parts[0]);
        }
        let typed = parts.join(":");
        (encode(&typed)? == text).then_some(typed)
    }
}

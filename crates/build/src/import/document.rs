//! Writes TOML that suits people and git: a line for each setting, and for each trait.

use std::fmt::Write;

use indexmap::IndexMap;

/// The longest list that stays on one line. A longer one has a line for each item.
const WIDTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// A number or a flag.
    Bare(String),
    List(Vec<Value>),
    Table(Table),
}

pub type Table = IndexMap<String, Value>;

/// A TOML table that has a header, and the tables under it.
#[derive(Debug, Default)]
pub struct Section {
    pub settings: Table,
    pub parts: IndexMap<String, Section>,
}

pub fn table<const N: usize>(entries: [(&str, Value); N]) -> Table {
    entries
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Table> for Section {
    fn from(settings: Table) -> Self {
        Self {
            settings,
            parts: IndexMap::new(),
        }
    }
}

impl Section {
    /// Renders the section as a whole file.
    pub fn render(&self) -> String {
        let mut out = String::new();
        // Where the header is short, each field of a trait can have a line of its own.
        let traits = match self.settings.get("traits") {
            Some(Value::List(traits)) => traits.as_slice(),
            _ => &[],
        };
        let others = self
            .settings
            .iter()
            .filter(|(key, _)| *key != "traits" || traits.is_empty());
        write_settings(&mut out, others);
        for each in traits {
            if let Value::Table(fields) = each {
                out.push_str("\n[[traits]]\n");
                write_settings(&mut out, fields.iter());
            }
        }
        self.write_parts(&mut out, "");
        out.trim_start().to_owned()
    }

    fn write_parts(&self, out: &mut String, outer: &str) {
        let mut follows_bare_header = false;
        for (name, part) in &self.parts {
            let header = format!("{outer}{}", key(name));
            let is_bare = part.settings.is_empty() && part.parts.is_empty();
            // A section with only subsections needs no header of its own.
            if is_bare || !part.settings.is_empty() {
                let gap = if is_bare && follows_bare_header {
                    ""
                } else {
                    "\n"
                };
                let _ = writeln!(out, "{gap}[{header}]");
            }
            follows_bare_header = is_bare;
            write_settings(out, part.settings.iter());
            part.write_parts(out, &format!("{header}."));
        }
    }
}

fn write_settings<'a>(out: &mut String, settings: impl Iterator<Item = (&'a String, &'a Value)>) {
    for (name, value) in settings {
        let _ = writeln!(out, "{} = {}", key(name), value.render(0));
    }
}

impl Value {
    pub fn render(&self, depth: usize) -> String {
        match self {
            Self::Text(text) => quoted(text, true),
            Self::Bare(word) => word.clone(),
            Self::Table(entries) if entries.is_empty() => "{}".into(),
            Self::Table(entries) => {
                let entries = entries
                    .iter()
                    .map(|(name, value)| format!("{} = {}", key(name), value.render(depth)));
                format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
            }
            Self::List(items) => {
                let texts: Vec<_> = items.iter().map(|item| item.render(depth + 1)).collect();
                let line = texts.join(", ");
                let has_records = items
                    .iter()
                    .any(|item| matches!(item, Self::Table(it) if it.len() > 1));
                if line.len() <= WIDTH && (!has_records || items.len() == 1 && depth > 0) {
                    return format!("[{line}]");
                }
                let indent = "  ".repeat(depth);
                let lines: String = texts
                    .iter()
                    .map(|text| format!("{indent}  {text},\n"))
                    .collect();
                format!("[\n{lines}{indent}]")
            }
        }
    }
}

fn key(name: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.is_empty() && name.chars().all(is_bare) {
        name.to_owned()
    } else {
        quoted(name, false)
    }
}

/// Quotes `text`, choosing the quotes that avoid escapes.
fn quoted(text: &str, may_be_long: bool) -> String {
    let has_controls = text.contains(|c: char| c.is_control() && c != '\n');
    let has_lines = text.contains('\n');
    if !has_controls && !has_lines {
        if !text.contains(['"', '\\']) {
            return format!("\"{text}\"");
        } else if !text.contains('\'') {
            return format!("'{text}'");
        }
    }
    if may_be_long && !has_controls && !text.contains("'''") {
        // A line break just after the quotes is not part of the text.
        return format!("'''{}{text}'''", if has_lines { "\n" } else { "" });
    }
    let mut out = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => out.extend(c.escape_default()),
            c if c.is_control() => drop(write!(out, "\\u{:04X}", u32::from(c))),
            c => out.push(c),
        }
    }
    out + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_read_back_as_it_was() {
        let parts = [
            "", "a", "'", "\"", "\\", "\n", "\r", "\t", "\u{7f}", "ñ ", "''",
        ];
        for first in parts {
            for (second, third) in parts
                .iter()
                .flat_map(|second| parts.map(|third| (second, third)))
            {
                let text = [first, second, third].concat();
                let file = Section::from(table([(&text, text.as_str().into())])).render();
                let read: toml::Table = toml::from_str(&file).expect(&file);
                assert_eq!(read[&text].as_str(), Some(text.as_str()), "{file}");
            }
        }
    }
}

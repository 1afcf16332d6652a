//! Writes TOML that suits people and git: a line for each setting, trait and small component.

use std::fmt::Write;

use indexmap::IndexMap;

/// The longest list that stays on one line. A longer one has a line for each item.
const WIDTH: usize = 100;
/// The longest component that is written on one line.
const LONGEST_COMPONENT: usize = 240;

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
        self.write_body(&mut out, "");
        out.trim_start().to_owned()
    }

    /// Writes its settings and then its parts, whose headers start with `outer`. A small part is a line
    /// among the settings, as long as no part before it needs a header.
    fn write_body(&self, out: &mut String, outer: &str) {
        write_settings(out, self.settings.iter());
        let lines = Vec::from_iter(self.lines_of_small_parts());
        out.extend(lines.iter().map(|it| format!("{it}\n")));
        let mut follows_bare_header = false;
        for (name, part) in self.parts.iter().skip(lines.len()) {
            let header = format!("{outer}{}", key(name));
            let is_bare = part.settings.is_empty() && part.parts.is_empty();
            // A section with only subsections needs no header of its own.
            if is_bare || !part.settings.is_empty() || part.lines_of_small_parts().next().is_some()
            {
                let gap = if is_bare && follows_bare_header {
                    ""
                } else {
                    "\n"
                };
                let _ = writeln!(out, "{gap}[{header}]");
            }
            follows_bare_header = is_bare;
            part.write_body(out, &format!("{header}."));
        }
    }

    /// A line for each of its parts, up to the first that is too large for one.
    fn lines_of_small_parts(&self) -> impl Iterator<Item = String> {
        self.parts.iter().map_while(|(name, part)| {
            // Only components start with a capital. The manifest's own tables keep their headers.
            let is_component = name.starts_with(char::is_uppercase);
            let line = format!(
                "{} = {}",
                key(name),
                part.as_value(0).filter(|_| is_component)?.render(0)
            );
            (line.len() <= LONGEST_COMPONENT && !line.contains('\n')).then_some(line)
        })
    }

    /// The section as an inline table, unless it is nested too deep to be read as one.
    fn as_value(&self, depth: usize) -> Option<Value> {
        let parts = self
            .parts
            .iter()
            .map(|(name, it)| Some((name.clone(), (depth < 1).then(|| it.as_value(depth + 1))??)));
        let settings = self
            .settings
            .iter()
            .map(|(name, it)| Some((name.clone(), it.clone())));
        settings
            .chain(parts)
            .collect::<Option<_>>()
            .map(Value::Table)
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

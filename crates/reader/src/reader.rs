//! The [`Reader`], with its methods for files, tables and lists. Those for single values are in
//! `scalars.rs` and `fractions.rs`.

use liege_rules::suggest::{nearest, suggest};
use liege_rules::{Finding, Severity, Text, say};
use unicode_normalization::UnicodeNormalization;

use crate::dates::{self, Date};
use crate::error_code::ErrorCode;
use crate::folder::{Folder, ReadError};
use crate::languages::Languages;
use crate::node::{Node, RawValue, TableEntries};
use crate::shortcuts::Shortcuts;
use crate::source_files::{self, FileId, SourceFiles, Span};
use crate::syntax_hint;

/// Reads typed values out of [`Node`]s, and collects every error instead of stopping at the first.
/// A method that returns `None` has already reported why.
pub struct Reader<'a> {
    /// The folder that files are loaded from.
    pub folder: &'a Folder,
    /// The files loaded so far.
    pub files: SourceFiles,
    /// The errors and warnings reported so far.
    pub findings: Vec<Finding>,
    /// The module's languages, its own first.
    pub languages: Languages,
    pub(crate) shortcuts: Shortcuts,
    /// If set, collects the keys that each table was allowed, for a test to compare with the schema.
    pub allowed_keys: Option<Vec<(Span, Vec<String>)>>,
}

impl<'a> Reader<'a> {
    /// A reader with no files loaded, and English as its only language.
    pub fn new(folder: &'a Folder) -> Self {
        Self {
            folder,
            files: SourceFiles::default(),
            findings: Vec::new(),
            languages: Languages::default(),
            shortcuts: Shortcuts::default(),
            allowed_keys: None,
        }
    }

    /// Reports an error at `span`.
    pub fn error(&mut self, code: ErrorCode, span: Span, message: Text, hint: Text) {
        self.report(span, Finding::error(code.rule(), message).hint(hint));
    }

    /// Reports a finding of any severity at `span`.
    pub fn report(&mut self, span: Span, finding: Finding) {
        self.findings.push(self.files.place(span, finding));
    }

    /// The number of errors reported so far.
    pub fn error_count(&self) -> usize {
        self.findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
            .count()
    }

    /// Reports that `node` is not of the `expected` type, with an `example` of one that is. Always
    /// returns `None`.
    pub fn wrong_type<T>(&mut self, node: &Node, expected: Text, example: &str) -> Option<T> {
        match &node.raw {
            RawValue::Broken => return None,
            RawValue::Cell { text, .. } => self.reject_date(node, Date::shown_as(text))?,
            _ => {}
        }
        let message = say!(
            "expected {expected}, found {found}",
            "se esperaba {expected}, pero hay {found}",
            expected = expected,
            found = node.describe()
        );
        let hint = say!("write it like this: {example}", "escríbelo así: {example}");
        self.error(ErrorCode::WrongType, node.span, message, hint);
        None
    }

    /// Reports that a spreadsheet turned the cell `node` into `date`, and returns `None`. Does
    /// nothing if there is no date, or `node` is not a cell.
    pub fn reject_date(&mut self, node: &Node, date: Option<Date>) -> Option<()> {
        if let (RawValue::Cell { text, .. }, Some(_)) = (&node.raw, date) {
            let (message, hint) = dates::explain(text, date);
            self.error(ErrorCode::TurnedIntoDate, node.span, message, hint);
            return None;
        }
        Some(())
    }

    /// A string's span, and the offset in it at which the text starts. `None` if the string has
    /// escapes.
    pub fn locate_text(&mut self, node: &Node) -> Option<(Span, usize)> {
        let text = self.string(node)?;
        Some((node.span, self.files.slice(node.span).find(text)?))
    }

    /// Reads a text file of the module, so that findings can point into it.
    pub fn load(&mut self, path: &str) -> Result<FileId, ReadError> {
        let text = source_files::decode(&self.folder.read(path)?)?;
        Ok(self
            .files
            .add(self.folder.path(path).display().to_string(), text))
    }

    /// Reads a path, and normalises its slashes and accents so that it is the same on every system.
    pub fn written_path(&mut self, node: &Node) -> Option<String> {
        let path = self.string(node)?;
        // In TOML, "art\new.png" has a line break in it.
        let typed = self.files.slice(node.span);
        if path.contains(char::is_control) && typed.contains('\\') {
            let message = say!(
                "the backslash in {typed} is read as the code of a character",
                "la barra invertida de {typed} se lee como el código de un carácter"
            );
            self.error(
                ErrorCode::Syntax,
                node.span,
                message,
                syntax_hint::backslash(),
            );
            return None;
        }
        Some(path.replace('\\', "/").nfc().collect())
    }

    /// Reads the text file that `node` names.
    pub fn load_named(&mut self, node: &Node) -> Option<FileId> {
        let path = self.written_path(node)?;
        self.load(&path)
            .map_err(|error| self.missing_file(node.span, &path, &error))
            .ok()
    }

    /// Reads a path, and checks that the file exists.
    pub fn path(&mut self, node: &Node) -> Option<String> {
        let path = self.written_path(node)?;
        let found = self.folder.has_file(&path);
        found
            .map_err(|error| self.missing_file(node.span, &path, &error))
            .ok()?;
        Some(path)
    }

    /// Reports that the file at `path` cannot be read, and suggests a path that may have been
    /// meant.
    pub fn missing_file(&mut self, span: Span, path: &str, error: &ReadError) {
        let files = self.folder.files(".").unwrap_or_default();
        let files = files.iter().map(String::as_str);
        // A full path may end in the path of one of the module's files.
        let ends_in = |file: &&str| path.strip_suffix(file).is_some_and(|it| it.ends_with('/'));
        let inside = files.clone().filter(ends_in).max_by_key(|file| file.len());
        let hint = match (error, inside, nearest(path, files)) {
            (ReadError::NotText, ..) => say!("save it as UTF-8", "guárdalo como UTF-8"),
            (ReadError::Outside, Some(file), _) => say!(
                "a path starts at the folder of module.toml: write `{file}`",
                "una ruta parte de la carpeta de module.toml: escribe `{file}`"
            ),
            (ReadError::Outside, None, _) => say!(
                "copy the file into the folder of module.toml, and write its path from there",
                "copia el archivo a la carpeta de module.toml y escribe su ruta desde ahí"
            ),
            (_, _, Some(near)) => say!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            (_, _, None) => say!(
                "a path starts at the folder of module.toml, and stays inside it",
                "una ruta parte de la carpeta de module.toml y no sale de ella"
            ),
        };
        self.error(ErrorCode::MissingFile, span, error.explain(path), hint);
    }

    /// Parses a loaded TOML file into a tree.
    pub fn toml(&mut self, file: FileId) -> Option<TableEntries> {
        let mut errors = match Node::parse(file, self.files.text(file)) {
            Ok(entries) => return Some(entries),
            Err(errors) => errors,
        };
        // The parser's further errors on a line only restate its first.
        errors.sort_by_key(|(span, _)| *span);
        errors.dedup_by_key(|(span, _)| self.files.describe(*span));
        for (span, why) in errors {
            if why.contains("duplicate key") {
                let message = say!("this key is set twice", "esta clave aparece dos veces");
                let hint = say!(
                    "rename or remove one of them",
                    "cambia el nombre de una o quítala"
                );
                self.error(ErrorCode::DuplicateKey, span, message, hint);
            } else {
                let message = say!(
                    "this is not valid TOML: {why}",
                    "esto no es TOML válido: {why}"
                );
                let (line, marked) = (self.files.line(span), self.files.slice(span));
                let hint = syntax_hint::for_error(&why, &line, marked);
                self.error(ErrorCode::Syntax, span, message, hint);
            }
        }
        None
    }

    /// Reads a table whose keys the designer chooses.
    pub fn entries<'n>(&mut self, node: &'n Node) -> Option<&'n TableEntries> {
        match &node.raw {
            RawValue::Table(entries) => Some(entries),
            _ => self.wrong_type(node, say!("a table", "una tabla"), "{ key = value }"),
        }
    }

    /// Reads a table, and reports each key that is not among `known`.
    pub fn section<'n>(&mut self, node: &'n Node, known: &[&str]) -> Option<Section<'n>> {
        let entries = self.entries(node)?;
        if let Some(allowed_keys) = &mut self.allowed_keys {
            allowed_keys.push((node.span, known.iter().map(|&key| key.to_owned()).collect()));
        }
        let mut misspelt = Vec::new();
        for (key, entry) in entries
            .iter()
            .filter(|(key, _)| !known.contains(&key.as_str()))
        {
            let message = say!("unknown key `{key}`", "clave desconocida `{key}`");
            self.error(
                ErrorCode::UnknownKey,
                entry.key,
                message,
                suggest(key, known.iter().copied()),
            );
            misspelt.extend(nearest(key, known.iter().copied()).map(str::to_owned));
        }
        Some(Section {
            span: node.span,
            entries,
            misspelt,
        })
    }

    /// Reads the entries of a section such as `[dice.ID]`, and checks that each key is a valid id.
    pub fn named<'n>(&mut self, node: Option<&'n Node>) -> Vec<IdEntry<'n>> {
        let entries = node
            .and_then(|node| self.entries(node))
            .into_iter()
            .flatten();
        entries
            .map(|(id, entry)| {
                self.check_id(id, entry.key);
                IdEntry {
                    id,
                    key: entry.key,
                    node: &entry.node,
                }
            })
            .collect()
    }

    /// Reads the items of a list. There are none if it is left out.
    pub fn list<'n>(&mut self, node: Option<&'n Node>) -> &'n [Node] {
        match node {
            None => &[],
            Some(Node {
                raw: RawValue::List(items),
                ..
            }) => items,
            Some(node) => self
                .wrong_type(node, say!("a list", "una lista"), "[a, b]")
                .unwrap_or_default(),
        }
    }

    /// Reads one of `choices`. `what` describes them in the error message. Case matters only where
    /// it tells two apart.
    pub fn choice<'c>(
        &mut self,
        node: &Node,
        what: &Text,
        choices: impl IntoIterator<Item = &'c str> + Clone,
    ) -> Option<&'c str> {
        let word = self.word(node)?;
        let found = |same: fn(&str, &str) -> bool| {
            choices
                .clone()
                .into_iter()
                .find(|choice| same(choice, &word))
        };
        let choice = found(|a, b| a == b).or_else(|| found(str::eq_ignore_ascii_case));
        if choice.is_none() {
            self.reject_date(node, Date::shown_as(&word))?;
            let message = say!(
                "`{word}` is not {what}",
                "`{word}` no es {what}",
                what = what
            );
            self.error(
                ErrorCode::DanglingReference,
                node.span,
                message,
                suggest(&word, choices),
            );
        }
        choice
    }

    /// Adds `name` to `taken`, and reports it if it is already there in any language. Vassal tells
    /// sides, maps and areas apart by their names.
    pub fn unique_name(&mut self, name: &Text, span: Span, taken: &mut Vec<(Text, Span)>) {
        let same = |(other, first): &(Text, Span)| {
            let lang = self
                .languages
                .iter()
                .find(|&&lang| other.get(lang) == name.get(lang))?;
            Some((name.get(*lang), self.files.describe(*first)))
        };
        if let Some((name, first)) = taken.iter().find_map(same) {
            self.error(
                ErrorCode::DuplicateId,
                span,
                say!(
                    "the name `{name}` is taken",
                    "el nombre `{name}` ya está en uso"
                ),
                say!(
                    "it is first used at {first}",
                    "se usa por primera vez en {first}"
                ),
            );
        }
        taken.push((name.clone(), span));
    }

    /// Reports that the id at `span` was already used at `first`.
    pub fn duplicate(&mut self, id: &str, span: Span, first: Span) {
        let first = self.files.describe(first);
        self.error(
            ErrorCode::DuplicateId,
            span,
            say!("duplicate id `{id}`", "id duplicado `{id}`"),
            say!(
                "it is first used at {first}",
                "se usa por primera vez en {first}"
            ),
        );
    }
}

/// A table's entry whose key is an id.
#[derive(Clone, Copy)]
pub struct IdEntry<'n> {
    /// The key.
    pub id: &'n str,
    /// The span of the key.
    pub key: Span,
    /// The value.
    pub node: &'n Node,
}

/// A table whose unknown keys have been reported.
#[derive(Clone)]
pub struct Section<'n> {
    /// The span of the table.
    pub span: Span,
    entries: &'n TableEntries,
    /// Keys that were probably meant, and so are not also reported as missing.
    misspelt: Vec<String>,
}

impl<'n> Section<'n> {
    /// Wraps a table whose keys have been checked already. `None`, with no report, if `node` is not
    /// a table.
    pub fn of(node: &'n Node) -> Option<Self> {
        match &node.raw {
            RawValue::Table(entries) => Some(Self {
                span: node.span,
                entries,
                misspelt: Vec::new(),
            }),
            _ => None,
        }
    }

    /// The value of `key`, if it is set.
    pub fn get(&self, key: &str) -> Option<&'n Node> {
        self.entries.get(key).map(|entry| &entry.node)
    }

    /// As [`get`](Self::get), but an empty cell counts as left out.
    pub fn get_non_blank(&self, key: &str) -> Option<&'n Node> {
        self.get(key).filter(|node| !node.is_blank())
    }

    /// The span of the value of `key`, or of the table if the key is not set.
    pub fn span_of(&self, key: &str) -> Span {
        self.get(key).map_or(self.span, |node| node.span)
    }

    /// Whether an unknown key was reported as a likely misspelling of `key`.
    pub fn is_misspelt(&self, key: &str) -> bool {
        self.misspelt.iter().any(|meant| meant == key)
    }

    /// The value of `key`. Reports it if it is blank or left out, unless it was reported as
    /// misspelt.
    pub fn require(&self, reader: &mut Reader<'_>, key: &str) -> Option<&'n Node> {
        let span = self.span_of(key);
        let node = self.get_non_blank(key);
        if node.is_none() && !self.is_misspelt(key) {
            let message = say!("`{key}` is missing", "falta `{key}`");
            let hint = say!("give `{key}` a value here", "da aquí un valor a `{key}`");
            reader.error(ErrorCode::MissingKey, span, message, hint);
        }
        node
    }

    /// Reads `key` as `true` or `false`, if it is set.
    pub fn flag(&self, reader: &mut Reader<'_>, key: &str) -> Option<bool> {
        reader.flag(self.get(key)?)
    }

    /// Reads `key` as one line for players, if it is set.
    pub fn text(&self, reader: &mut Reader<'_>, key: &str) -> Option<Text> {
        reader.text(self.get(key)?)
    }

    /// Reads the key `name`, and falls back on `id`.
    pub fn name(&self, reader: &mut Reader<'_>, id: &str) -> Text {
        self.text(reader, "name").unwrap_or_else(|| id.into())
    }

    /// Reports each of `keys` that is set. `needs` describes the condition under which they would
    /// apply.
    pub fn forbid(&self, reader: &mut Reader<'_>, keys: &[&str], needs: &Text) {
        for (key, entry) in keys
            .iter()
            .filter_map(|key| self.entries.get_key_value(*key))
        {
            let message = say!("`{key}` does not apply here", "`{key}` no se aplica aquí");
            let hint = say!("it needs {needs}", "necesita {needs}", needs = needs);
            reader.error(ErrorCode::Conflict, entry.key, message, hint);
        }
    }
}

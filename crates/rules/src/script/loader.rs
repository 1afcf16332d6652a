//! Parses a game's script files into a [`Library`], whatever the order of their definitions.
//!
//! The parser needs the types of everything that a definition calls. So definitions are tried in the
//! order of the source, and one that calls an unparsed definition waits on a stack until that one is
//! done, and is then parsed again. A call of a waiting definition closes a circle, and is an error.
//! Files in which nothing is used before it is declared are parsed once, and keep their order.

use std::ops::Range;

use super::declarations::{Declaration, Status};
use super::lexer::{self, Kind, Token};
use super::parser::{Definition, Parser, is_built_in};
use super::{Library, ScriptError};
use crate::GameData;
use crate::text::say;

/// The words of the language that a bracket may follow without their being called.
const KEYWORDS: &[&str] = &[
    "across", "and", "around", "at", "by", "costing", "within", "elif", "else", "hex", "highest",
    "if", "in", "lowest", "move", "not", "of", "or", "remove", "return", "rows", "then", "times",
    "to", "where", "while",
];

/// An error about a longer circle names only the definitions at its two ends.
const MAX_NAMED: usize = 12;

/// One definition, and any stray lines between it and the next.
struct Section<'t> {
    file: usize,
    /// The declared name. `None` for stray lines at the top of a file.
    name: Option<&'t str>,
    /// The tokens from the section's start to the end of its file.
    tokens: &'t [Token<'t>],
    /// How many of `tokens` belong to the section.
    length: usize,
}

/// A section on the stack.
struct Frame<'t> {
    position: usize,
    /// The names to parse before the section is tried again, last first.
    needs: Vec<&'t str>,
}

struct Loader<'t> {
    data: &'t GameData,
    sections: Vec<Section<'t>>,
    library: Library,
    errors: Vec<(usize, ScriptError)>,
    /// On the heap, so that a chain of definitions may be of any length.
    stack: Vec<Frame<'t>>,
}

/// Does the work of [`Library::parse`].
pub fn load(data: &GameData, files: &[&str]) -> (Library, Vec<(usize, ScriptError)>) {
    let lexed = Vec::from_iter(files.iter().map(|text| lexer::tokens(text, 0)));
    let mut loader = Loader {
        data,
        sections: Vec::new(),
        library: Library::default(),
        errors: Vec::new(),
        stack: Vec::new(),
    };
    let mut unreadable = Vec::new();
    for (file, tokens) in lexed.iter().enumerate() {
        match tokens {
            Ok(tokens) => loader.declare(file, tokens, &mut unreadable),
            Err(error) => {
                loader.errors.push((file, error.clone()));
                unreadable.extend(files[file].lines().filter_map(declared_in_line));
            }
        }
    }
    for name in unreadable {
        let entry = loader.library.declared.entry(name.to_owned());
        entry.or_insert(Declaration::UNREADABLE);
    }
    for position in 0..loader.sections.len() {
        let status = loader.declaration_at(position).map(|it| it.status);
        if status.is_none_or(|status| status == Status::Unparsed) {
            loader.parse_with_needs(position);
        }
    }
    let errors = &mut loader.errors;
    errors.sort_by_key(|(file, error)| (*file, error.span.start));
    (loader.library, loader.errors)
}

impl<'t> Loader<'t> {
    /// Splits a file into sections, and declares their names. Adds to `unreadable` the second word of
    /// each stray line, which may be a definition whose first word is misspelt.
    fn declare(&mut self, file: usize, tokens: &'t [Token<'t>], unreadable: &mut Vec<&'t str>) {
        let word = |at: usize| Some(tokens.get(at).filter(|it| it.kind == Kind::Name)?.text);
        let last = tokens.len() - 1;
        let mut starts = Vec::new();
        for at in (0..last).filter(|&at| at == 0 || tokens[at].kind == Kind::Line(0)) {
            match (word(at + 1), word(at + 2)) {
                (Some("formula" | "routine"), Some(name)) => {
                    starts.push((at, Some(name)));
                    continue;
                }
                // These may go on with a routine that is written on one line.
                (Some("elif" | "else"), _) => {}
                (_, name) => unreadable.extend(name),
            }
            if at == 0 {
                starts.push((at, None));
            }
        }
        let ends = starts.iter().skip(1).map(|&(at, _)| at).chain([last]);
        for (&(start, name), end) in starts.iter().zip(ends) {
            if let Some(name) = name {
                let entry = self.library.declared.entry(name.to_owned());
                entry.or_insert(Declaration {
                    position: self.sections.len(),
                    place: (file, tokens[start + 2].span.start),
                    is_formula: word(start + 1) == Some("formula"),
                    status: Status::Unparsed,
                });
            }
            self.sections.push(Section {
                file,
                name,
                tokens: &tokens[start..],
                length: end - start,
            });
        }
    }

    /// The declaration that a section makes. `None` if it has no name, or repeats an earlier one.
    fn declaration_at(&mut self, position: usize) -> Option<&mut Declaration> {
        let declaration = self.library.declared.get_mut(self.sections[position].name?);
        declaration.filter(|it| it.position == position)
    }

    fn set_status(&mut self, position: usize, status: Status) {
        if let Some(declaration) = self.declaration_at(position) {
            declaration.status = status;
        }
    }

    fn push(&mut self, position: usize) {
        self.set_status(position, Status::Waiting(self.stack.len()));
        let needs = Vec::new();
        self.stack.push(Frame { position, needs });
    }

    /// Parses a section, after every definition that it uses.
    fn parse_with_needs(&mut self, position: usize) {
        self.push(position);
        while let Some(frame) = self.stack.last_mut() {
            let position = frame.position;
            match frame.needs.pop() {
                Some(name) => {
                    let declaration = self.library.declared.get(name);
                    if let Some(it) = declaration.filter(|it| it.status == Status::Unparsed) {
                        self.push(it.position);
                    }
                }
                None => match self.try_parse(position) {
                    Ok(()) => drop(self.stack.pop()),
                    Err(needs) => {
                        let top = self.stack.len() - 1;
                        self.stack[top].needs = needs;
                    }
                },
            }
        }
    }

    /// Parses the section on top of the stack, or returns the names to parse first, last first.
    fn try_parse(&mut self, position: usize) -> Result<(), Vec<&'t str>> {
        let Section {
            file,
            name,
            tokens,
            length,
        } = self.sections[position];
        let mut parser = Parser::new(self.data, &self.library, tokens);
        parser.position = position;
        let definition = parser.definition();
        while parser.at < length {
            // A stray line, which only adds an error.
            parser.definition();
        }
        let Parser {
            errors, blocked, ..
        } = parser;

        let declared = &self.library.declared;
        let unparsed = blocked.iter().map(|(index, _)| &declared[*index]);
        let unparsed = unparsed.filter(|it| it.status == Status::Unparsed);
        let unparsed = Vec::from_iter(unparsed.filter_map(|it| self.sections[it.position].name));
        if !unparsed.is_empty() {
            // The parser stops at the first such call of a line. To try again for each of the others
            // would take quadratic time.
            let all = called_names(&tokens[..length]).into_iter().chain(unparsed);
            return Err(all.rev().collect());
        }

        self.errors.extend(errors.into_iter().map(|it| (file, it)));
        for (index, span) in blocked {
            if let Status::Waiting(depth) = self.library.declared[index].status {
                self.errors.push((file, self.circle_error(depth, span)));
                self.library.declared[index].status = Status::Broken;
            }
        }
        let name = name.unwrap_or_default().to_owned();
        let status = match definition {
            Some(Definition::Formula(formula)) => {
                self.library.formulas.insert(name, formula);
                Status::Parsed
            }
            Some(Definition::Routine(routine)) => {
                self.library.routines.insert(name, routine);
                Status::Parsed
            }
            None => Status::Broken,
        };
        self.set_status(position, status);
        Ok(())
    }

    /// The error for a call, at `span`, of the definition that waits at this depth of the stack.
    fn circle_error(&self, depth: usize, span: Range<usize>) -> ScriptError {
        let name_of = |frame: &Frame<'_>| self.sections[frame.position].name.unwrap_or_default();
        let frames = &self.stack[depth..];
        let mut names = Vec::new();
        if frames.len() <= MAX_NAMED {
            names.extend(frames.iter().map(name_of));
        } else {
            names.extend(frames[..MAX_NAMED / 2].iter().map(name_of));
            names.push("…");
            names.extend(frames[frames.len() - MAX_NAMED / 2..].iter().map(name_of));
        }
        let (name, circle) = (names[0], names.join(" → "));
        ScriptError {
            first: None,
            span,
            message: say!(
                "`{name}` uses itself: {circle} → {name}",
                "`{name}` se usa a sí misma: {circle} → {name}"
            ),
            hint: say!(
                "remove one of these calls; to repeat something, use `while` or `for` in a routine",
                "quita una de estas llamadas; para repetir algo, usa `while` o `for` en una rutina"
            ),
        }
    }
}

/// The names that a section calls, in order, found without parsing it. Keywords and built-in
/// functions are left out, since only the parser can tell when one stands for a definition.
fn called_names<'t>(tokens: &[Token<'t>]) -> Vec<&'t str> {
    let (mut names, mut is_in_say) = (Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |before| tokens[before].text);
        match token.kind {
            Kind::Name if is_call(before, token.text, tokens.get(at + 1)) => names.push(token.text),
            // Braces hold values in the text of a `say` or a `warn`, but not in that of an `ask`.
            Kind::Name if before == "ask" => is_in_say = false,
            Kind::Name if ["say", "headline", "warn"].contains(&token.text) => is_in_say = true,
            Kind::Quoted if is_in_say => {
                let values = token.text.split('{').skip(1);
                for (value, _) in values.filter_map(|rest| rest.split_once('}')) {
                    names.extend(called_names(&lexer::tokens(value, 0).unwrap_or_default()));
                }
            }
            _ => {}
        }
    }
    names
}

fn is_call(before: &str, name: &str, after: Option<&Token<'_>>) -> bool {
    after.is_some_and(|it| it.kind == Kind::Sign && it.text == "(")
        && ![".", "formula", "routine"].contains(&before)
        && !KEYWORDS.contains(&name)
        && !is_built_in(name)
}

/// The name that a line declares, in a file that cannot be split into tokens.
fn declared_in_line(line: &str) -> Option<&str> {
    let mut words = line.split([' ', '\t', '(']).filter(|word| !word.is_empty());
    matches!(words.next()?, "formula" | "routine").then(|| words.next())?
}

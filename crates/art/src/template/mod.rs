//! SVG templates, in the Jinja language.

mod guard;
mod values;

use std::collections::BTreeSet;
use std::error::Error as _;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, OutputSpanKind, UndefinedBehavior, Value};
use serde::Serialize;

use crate::assets::Assets;
use crate::{Error, ErrorKind, Limit, Svg, files, functions};

/// Steps that any rendering may take. Each 64 bytes that it makes is a step too, so this also
/// holds its memory to 256 MiB.
const FUEL: u64 = 4_000_000;
/// A large map gets a million steps more for each so many values in its context.
const VALUES_PER_MILLION: u64 = 50_000;
const MOST_FUEL: u64 = 20_000_000;
pub(crate) const MAX_OUTPUT: usize = 256 << 20;

/// A compiled template.
#[derive(Clone, Debug)]
pub struct Template<'studio> {
    environment: &'studio Arc<Environment<'static>>,
    compiled: minijinja::Template<'studio, 'studio>,
    variables: BTreeSet<String>,
}

impl<'studio> Template<'studio> {
    pub(crate) fn load(
        environment: &'studio Arc<Environment<'static>>,
        path: &str,
    ) -> Result<Self, Error> {
        let compile = |path: &str| environment.get_template(path);
        let compiled = compile(path).map_err(|error| explain(environment, &error))?;

        let mut variables = BTreeSet::new();
        let mut sources = Vec::new();
        let mut seen = BTreeSet::from([path.to_owned()]);
        let mut pending = vec![compiled.clone()];
        while let Some(template) = pending.pop() {
            variables.extend(template.undeclared_variables(false));
            sources.push(guard::original(template.source()));
            for other in named_templates(template.source()) {
                // One that does not load is reported by `render`, at the line that needs it.
                if seen.insert(other.to_owned()) {
                    pending.extend(compile(other).ok());
                }
            }
        }
        // A field may have a function's name, and is then read where the name is not called.
        for (function, _) in environment.globals() {
            if !sources.iter().any(|source| is_read(source, function)) {
                variables.remove(function);
            }
        }
        Ok(Self {
            environment,
            compiled,
            variables,
        })
    }

    /// The path that it was read from.
    pub fn path(&self) -> &str {
        self.compiled.name()
    }

    /// The top-level variables that it may read from its context, counting those of the templates
    /// that it includes, imports or extends by a quoted path.
    pub fn variables(&self) -> &BTreeSet<String> {
        &self.variables
    }

    /// Fills it in. Values are escaped as XML, and using one that `context` lacks is an error.
    pub fn render(&self, context: &impl Serialize) -> Result<Svg, Error> {
        let (context, mut page) = (Value::from(Serde(context)), Page(Vec::new()));
        let mut environment = Arc::clone(self.environment);
        if let millions @ 1.. = count_values(&context) / VALUES_PER_MILLION {
            let fuel = (FUEL + millions * 1_000_000).min(MOST_FUEL);
            Arc::make_mut(&mut environment).set_fuel(Some(fuel));
        }
        let rendered = environment.get_template(self.path()).and_then(|template| {
            (template.render_captured_to(context.clone(), &mut page)).map(drop)
        });
        if let Err(error) = rendered {
            let mut explained = explain(&environment, &error);
            if error.kind() == minijinja::ErrorKind::WriteFailure {
                explained.kind = ErrorKind::TooLong;
            }
            explained.path.get_or_insert_with(|| self.path().to_owned());
            return Err(explained);
        }
        let text = String::from_utf8(page.0).expect("a template writes text");
        let filling = Filling(environment, context);
        Ok(Svg::rendered(self.path(), text, filling))
    }
}

/// What a template was filled in with, kept to trace an error back to it.
#[derive(Clone, Debug)]
pub(crate) struct Filling(Arc<Environment<'static>>, Value);

/// The part of a template that wrote a stretch of its output.
pub(crate) struct Origin {
    pub path: String,
    pub line: usize,
    pub source: Range<usize>,
    pub output: Range<usize>,
    /// Whether the output is those very bytes.
    pub is_copied: bool,
}

impl Filling {
    /// What wrote this byte of the output of the template at `path`.
    pub fn origin(&self, path: &str, byte: usize) -> Option<Origin> {
        let template = self.0.get_template(path).ok()?;
        let (_, spans) = template.render_with_spans(self.1.clone()).ok()?;
        let span = spans.iter().find(|it| it.output_range().contains(&byte))?;
        let writer = self.0.get_template(span.name()).ok()?;
        let source = guard::original_range(writer.source(), span.source_range());
        let output = span.output_range();
        Some(Origin {
            path: span.name().to_owned(),
            line: span.line(),
            is_copied: span.kind() == OutputSpanKind::Raw && output.len() == source.len(),
            source,
            output,
        })
    }
}

fn count_values(value: &Value) -> u64 {
    let inner = value.as_object().and_then(|it| it.try_iter_pairs());
    1 + inner.map_or(0, |pairs| pairs.map(|(_, it)| count_values(&it)).sum())
}

/// A template's output, which refuses to grow past [`MAX_OUTPUT`].
struct Page(Vec<u8>);

impl io::Write for Page {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn environment(assets: &Arc<Assets>) -> Environment<'static> {
    let mut environment = Environment::new();
    // HTML's escapes are all XML's too.
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL));
    environment.set_recursion_limit(100);
    // Otherwise errors would have spans in debug builds only.
    environment.set_debug(true);
    functions::register(&mut environment, assets);
    values::register(&mut environment);
    // It prints every variable, unmetered.
    environment.remove_global("debug");

    let assets = Arc::clone(assets);
    environment.set_path_join_callback(|path, _| files::plain(path).into());
    environment.set_loader(move |path| {
        let bytes = files::read(&*assets.files, path).map_err(carry)?;
        let source = liege_text::decode(&bytes);
        let guarded = guard::guarded(&source)
            .map_err(|(kind, bytes)| carry(Svg::new(path, &*source).error(kind, Some(bytes))));
        guarded.map(Some)
    });
    environment
}

/// Whether `name` is anywhere used as a value.
fn is_read(source: &str, name: &str) -> bool {
    source.match_indices(name).any(|(at, _)| {
        let after = source[at + name.len()..].trim_start();
        source[..at].ends_with([' ', '(', '{'])
            && [".id", ".name", "|", "is ", ",", "}}", "%}"]
                .iter()
                .any(|next| after.starts_with(next))
    })
}

/// The quoted paths in `include`, `import`, `from` and `extends` tags. minijinja does not list them.
fn named_templates(source: &str) -> impl Iterator<Item = &str> {
    let tags = source
        .split("{%")
        .skip(1)
        .filter_map(|rest| rest.split("%}").next());
    tags.map(|tag| tag.trim_start_matches(['-', '+']).trim_start())
        .filter(|tag| {
            ["include", "import", "from", "extends"]
                .iter()
                .any(|it| tag.starts_with(it))
        })
        .flat_map(|tag| tag.split(['"', '\'']).skip(1).step_by(2))
}

/// Wraps one of our errors for its trip through the template engine; [`explain`] unwraps it.
pub(crate) fn carry(error: impl Into<Error>) -> minijinja::Error {
    let error = error.into();
    misuse(error.to_string()).with_source(error)
}

pub(crate) fn misuse(message: String) -> minijinja::Error {
    minijinja::Error::new(minijinja::ErrorKind::InvalidOperation, message)
}

fn explain(environment: &Environment, mut error: &minijinja::Error) -> Error {
    // An error in an included template arrives wrapped in one for each tag that led to it.
    while let Some(inner) = error.source().and_then(|source| source.downcast_ref()) {
        error = inner;
    }
    let (span, culprit) = place(environment, error).unzip();
    let kind = match error
        .source()
        .and_then(|source| source.downcast_ref::<Error>())
    {
        Some(ours) if ours.path.is_some() => return ours.clone(),
        Some(ours) => ours.kind.clone(),
        None if let Some(name) = undefined(error) => ErrorKind::Undefined(guard::original(name)),
        None => match (error.kind(), error.detail()) {
            (minijinja::ErrorKind::OutOfFuel, _) => {
                ErrorKind::OutOfFuel(environment.fuel().unwrap_or(FUEL))
            }
            (minijinja::ErrorKind::UndefinedError, _) => {
                ErrorKind::Undefined(culprit.unwrap_or_default())
            }
            // The engine's own messages do not say what these limits are.
            (_, Some("recursion limit exceeded")) => Limit::Recursion.into(),
            (_, Some("range has too many elements")) => Limit::Range.into(),
            (_, Some("template exceeds maximum recursion limits")) => Limit::TagNesting.into(),
            (_, Some("repeated string is too large" | "repeated sequence is too large")) => {
                ErrorKind::OutOfFuel(environment.fuel().unwrap_or(FUEL))
            }
            (kind, Some(detail)) => ErrorKind::Template(format!("{kind}: {detail}")),
            (kind, None) => ErrorKind::Template(kind.to_string()),
        },
    };
    Error {
        kind,
        path: error.name().map(str::to_owned),
        line: error.line(),
        span,
    }
}

/// The expression that had no value, which the engine gives only in its message.
fn undefined(error: &minijinja::Error) -> Option<&str> {
    let (before, _) = error.detail()?.rsplit_once("` is undefined")?;
    Some(before.rsplit_once('`')?.1)
}

/// The bytes and the text of the expression that failed, as it was written.
fn place(environment: &Environment, error: &minijinja::Error) -> Option<(Range<usize>, String)> {
    let template = environment.get_template(error.name()?).ok();
    // One that does not compile is known only to its error.
    let source = template.as_ref().map(minijinja::Template::source);
    let source = source.or(error.template_source())?;
    let bytes = guard::original_range(source, error.range()?);
    let text = guard::original(source).get(bytes.clone())?.to_owned();
    Some((bytes, text))
}

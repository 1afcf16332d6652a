//! SVG templates, in the Jinja language.

mod errors;
mod functions;
mod guard;
mod values;

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value};
use serde::Serialize;

use crate::limits::MAX_OUTPUT;
use crate::measure::TextMeasurer;
use crate::resolve::SvgResolver;
use crate::source_map::{self, SourceMap};
use crate::{Error, ErrorKind, Svg, files};
use errors::{convert_error, wrap_error};

/// The counter of a piece that has no picture of its own. Its context is `width`, `height`,
/// `name`, `color` and `values`, a short list of `{name, value}`.
pub const COUNTER_TEMPLATE: &str = "templates/counter.svg";

/// The steps allowed to any rendering. Each 64 bytes that it makes is a step too, so this also
/// limits its memory to 256 MiB.
const FUEL: u64 = 4_000_000;
/// The number of values in a context that earns a million more steps, which a large map needs.
const VALUES_PER_MILLION: u64 = 50_000;
const MAX_FUEL: u64 = 20_000_000;

/// A compiled template.
#[derive(Clone, Debug)]
pub struct Template<'renderer> {
    environment: &'renderer Arc<Environment<'static>>,
    compiled: minijinja::Template<'renderer, 'renderer>,
    variables: BTreeSet<String>,
}

impl<'renderer> Template<'renderer> {
    pub(crate) fn load(
        environment: &'renderer Arc<Environment<'static>>,
        path: &str,
    ) -> Result<Self, Error> {
        let compile = |path: &str| environment.get_template(path);
        let compiled = compile(path).map_err(|error| convert_error(environment, &error))?;

        let mut variables = BTreeSet::new();
        let mut sources = Vec::new();
        let mut seen = BTreeSet::from([path.to_owned()]);
        let mut pending = vec![compiled.clone()];
        while let Some(template) = pending.pop() {
            variables.extend(template.undeclared_variables(false));
            sources.push(source_map::original(template.source()));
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

    /// Renders the template. Values are escaped as XML, and using one that `context` lacks is an
    /// error.
    pub fn render(&self, context: &impl Serialize) -> Result<Svg, Error> {
        let (context, mut output) = (Value::from(Serde(context)), BoundedOutput(Vec::new()));
        let mut environment = Arc::clone(self.environment);
        if let millions @ 1.. = count_values(&context) / VALUES_PER_MILLION {
            let fuel = (FUEL + millions * 1_000_000).min(MAX_FUEL);
            Arc::make_mut(&mut environment).set_fuel(Some(fuel));
        }
        let rendered = environment.get_template(self.path()).and_then(|template| {
            (template.render_captured_to(context.clone(), &mut output)).map(drop)
        });
        if let Err(error) = rendered {
            let mut explained = convert_error(&environment, &error);
            if error.kind() == minijinja::ErrorKind::WriteFailure {
                explained.kind = ErrorKind::TooLong;
            }
            explained.path.get_or_insert_with(|| self.path().to_owned());
            return Err(explained);
        }
        let text = String::from_utf8(output.0).expect("a template writes text");
        let source_map = SourceMap {
            environment,
            context,
        };
        Ok(Svg::rendered(self.path(), text, source_map))
    }
}

fn count_values(value: &Value) -> u64 {
    let inner = value.as_object().and_then(|it| it.try_iter_pairs());
    1 + inner.map_or(0, |pairs| pairs.map(|(_, it)| count_values(&it)).sum())
}

/// A template's output, which refuses to grow past [`MAX_OUTPUT`].
struct BoundedOutput(Vec<u8>);

impl io::Write for BoundedOutput {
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

/// Sets up minijinja with the limits, the functions and the loader that templates use.
pub(crate) fn environment(
    resolver: &Arc<SvgResolver>,
    measurer: &Arc<TextMeasurer>,
) -> Environment<'static> {
    let mut environment = Environment::new();
    // HTML's escapes are all XML's too.
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL));
    environment.set_recursion_limit(100);
    // Otherwise errors would have spans in debug builds only.
    environment.set_debug(true);
    functions::register(&mut environment, resolver, measurer);
    values::register(&mut environment);
    // `debug()` prints every variable, and uses no fuel.
    environment.remove_global("debug");

    let resolver = Arc::clone(resolver);
    environment.set_path_join_callback(|path, _| files::normalize(path).into());
    environment.set_loader(move |path| {
        let bytes = files::read(&*resolver.assets.files, path).map_err(wrap_error)?;
        let source = liege_text::decode(&bytes);
        let guarded = guard::guarded(&source)
            .map_err(|(kind, bytes)| wrap_error(Svg::new(path, &*source).error(kind, Some(bytes))));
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

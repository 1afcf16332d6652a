//! Converts between this crate's errors and minijinja's.

use std::error::Error as _;
use std::ops::Range;

use minijinja::Environment;

use super::FUEL;
use crate::{Error, ErrorKind, Limit, source_map};

/// Wraps one of this crate's errors so that it can pass through minijinja. [`convert_error`]
/// unwraps it.
pub(super) fn wrap_error(error: impl Into<Error>) -> minijinja::Error {
    let error = error.into();
    invalid_operation(error.to_string()).with_source(error)
}

pub(super) fn invalid_operation(message: String) -> minijinja::Error {
    minijinja::Error::new(minijinja::ErrorKind::InvalidOperation, message)
}

/// Converts a minijinja error, with its location in the source as it was written.
pub(super) fn convert_error(environment: &Environment, mut error: &minijinja::Error) -> Error {
    // An error in an included template arrives wrapped in one for each tag that led to it.
    while let Some(inner) = error.source().and_then(|source| source.downcast_ref()) {
        error = inner;
    }
    let (span, expression) = failed_expression(environment, error).unzip();
    let kind = match error
        .source()
        .and_then(|source| source.downcast_ref::<Error>())
    {
        Some(ours) if ours.path.is_some() => return ours.clone(),
        Some(ours) => ours.kind.clone(),
        None if let Some(name) = undefined(error) => {
            ErrorKind::Undefined(source_map::original(name))
        }
        None => match (error.kind(), error.detail()) {
            (minijinja::ErrorKind::OutOfFuel, _) => {
                ErrorKind::OutOfFuel(environment.fuel().unwrap_or(FUEL))
            }
            (minijinja::ErrorKind::UndefinedError, _) => {
                ErrorKind::Undefined(expression.unwrap_or_default())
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
fn failed_expression(
    environment: &Environment,
    error: &minijinja::Error,
) -> Option<(Range<usize>, String)> {
    let template = environment.get_template(error.name()?).ok();
    // One that does not compile is known only to its error.
    let source = template.as_ref().map(minijinja::Template::source);
    let source = source.or(error.template_source())?;
    let bytes = source_map::original_range(source, error.range()?);
    let text = source_map::original(source).get(bytes.clone())?.to_owned();
    Some((bytes, text))
}

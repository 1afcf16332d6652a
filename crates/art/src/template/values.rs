//! The filter that [`guard`](super::guard) puts on each list and map that a template makes. It
//! charges fuel for all that the value holds, and bounds its depth.

use minijinja::value::{DynObject, ObjectRepr, Rest, Tuple, ValueOrKwargs};
use minijinja::{Environment, Error, State, Value};

use super::errors::{invalid_operation, wrap_error};
use crate::ErrorKind;
use crate::limits::{Limit, VALUE_NESTING};

/// The name of the filter for a new list or map.
pub(super) const FILTER: &str = "_made";
/// The name of the filter for a value that is stored in a namespace.
pub(super) const STORING_FILTER: &str = "_stored";
/// The bytes of text that cost one step. It is minijinja's own rate.
const BYTES_PER_STEP: usize = 64;

pub(super) fn register(environment: &mut Environment<'static>) {
    for (name, depth) in [(FILTER, 0), (STORING_FILTER, 1)] {
        environment.add_filter(name, move |state: &State, value: Value| {
            Ok::<_, Error>(charge(state, &value, depth)?.unwrap_or(value))
        });
    }
    let is_maker = |(name, _): &(&str, Value)| matches!(*name, "dict" | "namespace");
    let makers = environment.globals().filter(is_maker);
    for (name, make) in Vec::from_iter(makers.map(|(name, make)| (name.to_owned(), make))) {
        let function = move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
            let arguments = arguments.into_values();
            for argument in &arguments {
                charge(state, argument, 0)?;
            }
            make.call(state, &arguments)
        };
        environment.add_function(name, function);
    }
}

/// Charges fuel for a value that is `depth` levels inside another. Returns a plain copy if any of
/// it is lazy, since a lazy list hides how many others it wraps.
fn charge(state: &State, value: &Value, depth: usize) -> Result<Option<Value>, Error> {
    let Some(object) = value.as_object() else {
        if depth > 0 {
            state.consume_fuel((value.as_str().map_or(0, str::len) / BYTES_PER_STEP) as u64)?;
        }
        return Ok(None);
    };
    if is_one_of(object, &["Namespace", "Loop", "Module"]) {
        // These can change after they are charged for, and even come to hold themselves.
        let message =
            "a namespace, a `loop` or an import cannot be kept in a list, map or namespace";
        return if depth == 0 {
            Ok(None)
        } else {
            Err(invalid_operation(message.into()))
        };
    }
    if depth >= VALUE_NESTING {
        return Err(wrap_error(ErrorKind::from(Limit::ValueNesting)));
    }
    let mut is_lazy =
        object.repr() == ObjectRepr::Iterable || is_one_of(object, &["MergeSeq", "MergeDict"]);
    let mut item = |item: Value| {
        state.consume_fuel(1)?;
        let copy = charge(state, &item, depth + 1)?;
        is_lazy |= copy.is_some();
        Ok::<_, Error>(copy.unwrap_or(item))
    };
    if object.repr() == ObjectRepr::Map {
        let pairs = object.try_iter_pairs().into_iter().flatten();
        let pairs = pairs.map(|(key, value)| Ok((item(key)?, item(value)?)));
        let pairs = pairs.collect::<Result<Vec<_>, Error>>()?;
        return Ok(is_lazy.then(|| Value::from_pairs(pairs)));
    }
    let items = object.try_iter().into_iter().flatten().map(item);
    // `collect` would reserve memory for the whole of a huge list before the fuel ran out.
    let mut copy = Vec::new();
    for item in items {
        copy.push(item?);
    }
    // A copy of what `groupby` gives would lack its `grouper` and `list`.
    is_lazy &= !is_one_of(object, &["GroupTuple"]);
    Ok(is_lazy.then(|| match value.is_tuple() {
        true => Value::from(Tuple::from(copy)),
        false => Value::from(copy),
    }))
}

/// Whether an object's type has one of these names. minijinja's types are private, so only their
/// names can be compared.
fn is_one_of(object: &DynObject, names: &[&str]) -> bool {
    let name = object.type_name().rsplit("::").next();
    name.is_some_and(|name| names.contains(&name))
}

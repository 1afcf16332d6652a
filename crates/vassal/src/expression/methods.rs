//! The methods of Java that modules use: those of text, and a few of `Math` and the number classes.

use super::operators::NumberType;
use super::regex::Pattern;
use super::script::TEXT_METHODS;
use super::{MAX_LENGTH, Stop, Value};

/// Calls a method of a value.
pub(super) fn call(target: &Value, name: &str, arguments: &[Value]) -> Result<Value, Stop> {
    match (target, name, arguments) {
        (Value::Text(text), ..) => of_text(text, name, arguments),
        (_, "toString", []) => target.to_text().map(Value::Text),
        (_, "equals" | "compareTo" | "hashCode" | "toString", _) => Err(Stop::Unknown),
        _ if TEXT_METHODS.contains(&name) || name == "split" => Err(Stop::Fails),
        _ => Err(Stop::Unknown),
    }
}

fn of_text(text: &str, name: &str, arguments: &[Value]) -> Result<Value, Stop> {
    use Value::{Bool, Char, Int, Text, Texts};

    // Java counts in UTF-16.
    let units = |text: &str| Vec::from_iter(text.encode_utf16());
    let position = |at: Option<usize>| Int(at.map_or(-1, |at| units(&text[..at]).len() as i32));
    let slice = |from: i32, to: i32| {
        let range = usize::try_from(from).ok().zip(usize::try_from(to).ok());
        let part =
            range.and_then(|(from, to)| Some(String::from_utf16(units(text).get(from..to)?)));
        part.ok_or(Stop::Fails)?.map_err(|_| Stop::Unknown)
    };
    let length = || units(text).len() as i32;
    let is_space = |it: char| {
        it.is_whitespace() && !"\u{85}\u{a0}\u{2007}\u{202f}".contains(it)
            || ('\x1c'..='\x1f').contains(&it)
    };
    let fits = |count: usize, each: usize| {
        (count.saturating_mul(each) <= MAX_LENGTH)
            .then_some(())
            .ok_or(Stop::Unknown)
    };
    Ok(match (name, arguments) {
        ("length", []) => Int(length()),
        ("isEmpty", []) => Bool(text.is_empty()),
        ("isBlank", []) => Bool(text.chars().all(is_space)),
        ("toString", []) => Text(text.into()),
        ("toUpperCase", []) => Text(text.to_uppercase()),
        ("toLowerCase", []) => Text(text.to_lowercase()),
        ("trim", []) => Text(text.trim_matches(|it| it <= ' ').into()),
        ("strip", []) => Text(text.trim_matches(is_space).into()),
        ("stripLeading", []) => Text(text.trim_start_matches(is_space).into()),
        ("stripTrailing", []) => Text(text.trim_end_matches(is_space).into()),
        ("equals", [other]) => Bool(matches!(other, Text(other) if other == text)),
        ("equalsIgnoreCase", [Text(other)]) if text.is_ascii() && other.is_ascii() => {
            Bool(text.eq_ignore_ascii_case(other))
        }
        ("compareTo", [Text(other)]) => {
            let mut pairs = text.encode_utf16().zip(other.encode_utf16());
            let difference = pairs
                .find(|(a, b)| a != b)
                .map(|(a, b)| i32::from(a) - i32::from(b));
            Int(difference.unwrap_or(length() - units(other).len() as i32))
        }
        ("contains", [Text(part)]) => Bool(text.contains(part)),
        ("startsWith", [Text(part)]) => Bool(text.starts_with(part)),
        ("endsWith", [Text(part)]) => Bool(text.ends_with(part)),
        ("indexOf", [part @ (Text(_) | Char(_))]) => position(text.find(&part.to_text()?)),
        ("indexOf", [part @ (Text(_) | Char(_)), Int(from)]) if text.is_ascii() => {
            let from = usize::try_from(*from).unwrap_or(0).min(text.len());
            position(text[from..].find(&part.to_text()?).map(|at| from + at))
        }
        ("lastIndexOf", [part @ (Text(_) | Char(_))]) => position(text.rfind(&part.to_text()?)),
        ("substring", &[Int(from)]) => Text(slice(from, length())?),
        ("substring", &[Int(from), Int(to)]) => Text(slice(from, to)?),
        ("charAt", &[Int(at)]) => Char(units(&slice(at, at.saturating_add(1))?)[0]),
        ("concat", [Text(more)]) => Text(text.to_owned() + more),
        ("repeat", &[Int(times)]) => {
            let times = usize::try_from(times).map_err(|_| Stop::Fails)?;
            fits(times, text.len())?;
            Text(text.repeat(times))
        }
        ("replace", [old @ Text(_), new @ Text(_)] | [old @ Char(_), new @ Char(_)]) => {
            let (old, new) = (old.to_text()?, new.to_text()?);
            fits(text.matches(&old).count(), new.len())?;
            Text(text.replace(&old, &new))
        }
        ("matches", [Text(pattern)]) => Bool(Pattern::matches(pattern, text)?),
        ("replaceAll", [Text(pattern), Text(new)]) => {
            Text(Pattern::new(pattern, text)?.replace(new, usize::MAX)?)
        }
        ("replaceFirst", [Text(pattern), Text(new)]) => {
            Text(Pattern::new(pattern, text)?.replace(new, 1)?)
        }
        ("split", [Text(pattern)]) => Texts(Pattern::new(pattern, text)?.split()),
        // A property that looks like a number is one, and Java converts none to text.
        ("contains" | "startsWith" | "endsWith" | "matches" | "concat", [_])
        | ("substring" | "repeat" | "charAt", [Text(_)])
        | ("replace" | "replaceAll" | "replaceFirst", [_, _]) => return Err(Stop::Fails),
        _ => return Err(Stop::Unknown),
    })
}

/// Calls a static method, such as `Math.max`.
pub(super) fn call_static(class: &str, name: &str, arguments: &[Value]) -> Result<Value, Stop> {
    use Value::{Double, Float, Int, Text};

    let is_decimal = |text: &str| text.bytes().all(|it| b"+-.0123456789".contains(&it));
    match (class, name, arguments) {
        ("Math", ..) => of_math(name, arguments),
        ("Integer", "parseInt", [Text(text)]) if text.is_ascii() => {
            text.parse().map(Int).map_err(|_| Stop::Fails)
        }
        ("Integer", "parseInt", [Int(_) | Float(_) | Value::Bool(_)]) => Err(Stop::Fails),
        ("Float", "parseFloat", [Text(text)]) if is_decimal(text) => {
            text.parse().map(Float).map_err(|_| Stop::Fails)
        }
        ("Double", "parseDouble", [Text(text)]) if is_decimal(text) => {
            text.parse().map(Double).map_err(|_| Stop::Fails)
        }
        ("String", "valueOf", [value @ (Text(_) | Int(_) | Value::Bool(_))]) => {
            value.to_text().map(Text)
        }
        _ => Err(Stop::Unknown),
    }
}

fn of_math(name: &str, arguments: &[Value]) -> Result<Value, Stop> {
    use Value::{Double, Float, Int, Long};

    let types = arguments.iter().map(NumberType::of_value);
    let types = types.collect::<Option<Vec<_>>>().ok_or(Stop::Fails)?;
    let widest = types.into_iter().max().ok_or(Stop::Unknown)?;
    let numbers = arguments.iter().map(|it| widest.cast(it));
    let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
    let decimals = Vec::from_iter(numbers.iter().filter_map(Value::as_double));
    // Java rounds a half upwards.
    let round = |it: f64| it.floor() + f64::from(it - it.floor() >= 0.5);
    Ok(match (name, &numbers[..], &decimals[..]) {
        _ if decimals.iter().any(|it| it.is_nan()) => return Err(Stop::Unknown),
        ("min" | "max", [one, other], [a, b]) => {
            let order = (one.as_long().cmp(&other.as_long())).then(a.total_cmp(b));
            if order.is_lt() == (name == "min") {
                one
            } else {
                other
            }
            .clone()
        }
        ("abs", [Int(it)], _) => Int(it.wrapping_abs()),
        ("abs", [Long(it)], _) => Long(it.wrapping_abs()),
        ("abs", [_], [it]) => widest.cast(&Double(it.abs()))?,
        ("round", [Double(it)], _) => Long(round(*it) as i64),
        ("round", [Float(it)], _) => Int(round((*it).into()) as i32),
        ("round", [Int(it)], _) => Int(*it as f32 as i32),
        ("floor", _, [it]) => Double(it.floor()),
        ("ceil", _, [it]) => Double(it.ceil()),
        ("sqrt", _, [it]) => Double(it.sqrt()),
        ("pow", [Int(base), Int(power)], _) => {
            let exact = u32::try_from(*power)
                .ok()
                .and_then(|it| base.checked_pow(it));
            Double(exact.ok_or(Stop::Unknown)?.into())
        }
        ("floorMod", &[Int(a), Int(b)], _) if b > 0 => Int(a.rem_euclid(b)),
        ("floorDiv", &[Int(a), Int(b)], _) if b > 0 => Int(a.div_euclid(b)),
        _ => return Err(Stop::Unknown),
    })
}

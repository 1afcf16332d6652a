//! Expressions that Vassal cannot parse, or that cannot give what their field needs.

use std::cmp::Ordering;

use liege_rules::{Severity, Text, say};
use liege_vassal::editor::shorten;
use liege_vassal::expression::{self, Call, Function, SyntaxError};
use liege_vassal::sequence;

use crate::context::LintContext;
use crate::expression_fields::{Expects, ExpressionField};
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNBALANCED: Rule = Rule {
    id: "vassal/unbalanced-expression",
    explanation: || {
        say!(
            "An expression has a bracket or quote with no partner. Between braces, Vassal reports Bad Data each time it is evaluated; with a brace missing, it is taken for plain text. A `$property$` with one dollar sign is a warning. Fields that their trait or component has switched off are not checked.",
            "Una expresión tiene un paréntesis o una comilla sin pareja. Entre llaves, Vassal avisa de datos erróneos cada vez que la evalúa; si falta una llave, la toma por texto. Una `$propiedad$` con un solo signo de dólar es un aviso. No se comprueban los campos que su rasgo o componente tiene desactivados."
        )
    },
    check: |context, report| check(context, report, imbalance),
};

pub(super) const INVALID: Rule = Rule {
    id: "vassal/invalid-expression",
    explanation: || {
        say!(
            "An expression is not valid BeanShell, calls a function that Vassal lacks, or gives a word where a number is needed. Vassal reports Bad Data each time, and takes the value for blank or the condition for false. Java statements, and functions that other Java code defines, are not checked.",
            "Una expresión no es BeanShell válido, llama a una función que Vassal no tiene, o da una palabra donde hace falta un número. Vassal avisa de datos erróneos cada vez, y toma el valor por vacío o la condición por falsa. No se comprueban las sentencias de Java, ni las funciones que defina otro código Java."
        )
    },
    check: |context, report| check(context, report, invalidity),
};

/// What is wrong with an expression, and how to mend it.
struct Fault {
    severity: Severity,
    cause: Text,
    hint: Text,
}

fn check(context: &LintContext, report: &mut Report, fault: fn(&ExpressionField) -> Option<Fault>) {
    let problem = |field: &ExpressionField| {
        let Fault {
            severity,
            cause,
            hint,
        } = fault(field)?;
        let (text, shown) = (field.text.trim(), shorten(field.text.trim()));
        let message = say!(
            "{cause} in the expression `{shown}`",
            "{cause} en la expresión `{shown}`",
            cause = cause
        );
        Some(Problem::new(severity, text, message).hint(hint))
    };
    for (item, fields) in context.own_trait_expressions() {
        (fields.iter().filter_map(problem)).for_each(|it| report.add(&context.action(item), it));
    }
    for (component, fields) in context.own_component_expressions() {
        (fields.iter().filter_map(problem)).for_each(|it| report.add(component, it));
    }
}

fn imbalance(field: &ExpressionField) -> Option<Fault> {
    let text = field.text.trim();
    let (severity, cause) = match field.script() {
        Some(Err(SyntaxError::Unclosed(opener))) => (Severity::Error, unclosed(opener)),
        Some(Err(SyntaxError::Unopened(closer))) => (Severity::Error, unopened(closer)),
        _ if expression::beanshell_body(text).is_some() => return None,
        _ if text.starts_with('{') || text.ends_with('}') => {
            let cause = match text.matches('{').count().cmp(&text.matches('}').count()) {
                Ordering::Equal => return None,
                Ordering::Greater => unclosed('{'),
                Ordering::Less => unopened('}'),
            };
            let is_message = field.expects == Expects::Message;
            (
                if is_message {
                    Severity::Warning
                } else {
                    Severity::Error
                },
                cause,
            )
        }
        _ if has_lone_dollar(text) => (Severity::Warning, unclosed('$')),
        _ => return None,
    };
    let hint = say!("add its partner, or remove it", "añade su pareja o quítalo");
    Some(Fault {
        severity,
        cause,
        hint,
    })
}

fn unclosed(opener: char) -> Text {
    say!(
        "a `{opener}` is never closed",
        "hay un `{opener}` sin cerrar"
    )
}

fn unopened(closer: char) -> Text {
    say!(
        "a `{closer}` closes nothing",
        "hay un `{closer}` que no cierra nada"
    )
}

/// Whether dollar signs are odd in number, and none looks like money.
fn has_lone_dollar(text: &str) -> bool {
    let parts: Vec<_> = sequence::split(text, '$').collect();
    let is_name = |part: &str| part.starts_with(char::is_alphabetic);
    let is_price = |part: &str| part.starts_with(|c: char| c.is_ascii_digit());
    parts.len() % 2 == 0
        && parts[1..].iter().any(|part| is_name(part))
        && !parts[1..].iter().any(|part| is_price(part))
}

fn invalidity(field: &ExpressionField) -> Option<Fault> {
    let (cause, hint) = match field.script() {
        Some(Err(error)) => syntax(&error)?,
        Some(Ok(script)) => script.calls().iter().find_map(bad_call)?,
        None if field.expects == Expects::Number && imbalance(field).is_none() => {
            let value = expression::constant(&field.text, false)?;
            if value.is_empty() || value.parse::<i32>().is_ok() {
                return None;
            }
            (
                say!("a whole number is needed", "hace falta un número entero"),
                say!(
                    "write a number, or put a formula between braces",
                    "escribe un número, o pon una fórmula entre llaves"
                ),
            )
        }
        None => return None,
    };
    let severity = Severity::Error;
    Some(Fault {
        severity,
        cause,
        hint,
    })
}

/// The cause of a syntax error and a hint, unless it is about brackets or quotes.
fn syntax(error: &SyntaxError) -> Option<(Text, Text)> {
    let in_quotes = || {
        say!(
            "text goes in straight double quotes, and a property with an odd name in `GetProperty(\"…\")`",
            "el texto va entre comillas dobles rectas, y una propiedad de nombre raro en `GetProperty(\"…\")`"
        )
    };
    let (spanish, hint) = match error {
        SyntaxError::Unclosed(_) | SyntaxError::Unopened(_) => return None,
        SyntaxError::Unexpected(word)
            if word.starts_with(|it: char| it.is_ascii_punctuation() && !"'\"_$".contains(it)) =>
        {
            (
                format!("`{word}` está fuera de lugar"),
                say!(
                    "look for a missing value or a doubled sign",
                    "busca un valor que falte o un signo repetido"
                ),
            )
        }
        SyntaxError::Unexpected(word) => (
            format!("`{word}` está fuera de lugar"),
            say!(
                "look for a missing `+` or `&&` before it; {rest}",
                "busca un `+` o un `&&` que falte delante; {rest}",
                rest = in_quotes()
            ),
        ),
        SyntaxError::EndsTooSoon => (
            "falta algo al final".into(),
            say!(
                "finish it, or remove its last sign",
                "termínala, o quita su último signo"
            ),
        ),
        SyntaxError::Assignment => ("`=` no compara".into(), say!("write `==`", "escribe `==`")),
        SyntaxError::Escape(letter) => (
            format!("`\\{letter}` no vale dentro de un texto"),
            say!(
                "write the backslash twice",
                "escribe dos veces la barra invertida"
            ),
        ),
        SyntaxError::ReservedWord(word) if word == "if" => (
            "`if` es una palabra reservada".into(),
            say!(
                "write `If(test, a, b)` or `test ? a : b`",
                "escribe `If(prueba, a, b)` o `prueba ? a : b`"
            ),
        ),
        SyntaxError::ReservedWord(word) => {
            (format!("`{word}` es una palabra reservada"), in_quotes())
        }
        SyntaxError::Number(word) => (format!("`{word}` no es un número en Java"), in_quotes()),
    };
    Some((say!("{error}", "{spanish}"), hint))
}

fn bad_call(call: &Call) -> Option<(Text, Text)> {
    let (name, given) = (call.name, call.arguments.len());
    let Some(function) = call.function() else {
        let names = Function::ALL.iter().map(|it| it.name);
        let alike = names.clone().find(|it| it.eq_ignore_ascii_case(name));
        let hint = match alike.or_else(|| liege_rules::suggest::nearest(name, names)) {
            Some(near) => say!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            None => say!(
                "the editor's Expression Builder lists them",
                "el Expression Builder del editor las enumera"
            ),
        };
        return Some((
            say!(
                "Vassal lacks the function `{name}`",
                "Vassal no tiene la función `{name}`"
            ),
            hint,
        ));
    };
    let (least, most) = (function.arguments.start(), function.arguments.end());
    (!function.arguments.contains(&given)).then(|| {
        let hint = match least == most {
            true => say!("give it {least}", "dale {least}"),
            false => say!(
                "give it from {least} to {most}",
                "dale entre {least} y {most}"
            ),
        };
        (
            say!(
                "`{name}` has the wrong number of values, {given},",
                "`{name}` tiene un número erróneo de valores, {given},"
            ),
            hint,
        )
    })
}

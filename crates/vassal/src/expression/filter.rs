//! Filters, which choose pieces: BeanShell, or the older form `Side = Red && Steps > 1`.

use super::interpreter::Interpreter;
use super::regex::Pattern;
use super::{CannotEvaluate, Host, LookupResult, Script, beanshell_body};

/// The operators of the older form, in the order in which Vassal looks for them.
const OPERATORS: [&str; 8] = ["!=", "<=", ">=", ">", "<", "=~", "=", "!~"];

pub(crate) enum Filter {
    Script(Script),
    /// Alternatives, each of comparisons that must all hold.
    Comparisons(Vec<Vec<Comparison>>),
}

/// One test in a filter of the older form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Comparison {
    /// The property that is tested.
    pub property: String,
    operator: &'static str,
    value: String,
}

impl Comparison {
    /// The alternatives of a filter, each with its tests. Vassal skips a part with no operator.
    pub fn parse_all(filter: &str) -> Vec<Vec<Self>> {
        let parse = |text: &str| {
            let operator = OPERATORS.into_iter().find(|it| text.contains(it))?;
            let mut parts = text.split(operator).map(|it| it.trim().to_owned());
            let (property, value) = (parts.next()?, parts.next()?);
            Some(Self {
                property,
                operator,
                value,
            })
        };
        let tests = |all: &str| all.split("&&").filter_map(parse).collect();
        filter.split("||").map(tests).collect()
    }

    fn holds(&self, value_of: &dyn Fn(&str) -> LookupResult) -> Result<bool, CannotEvaluate> {
        let actual = value_of(&self.property)?.unwrap_or_else(|| "null".into());
        let order = match (actual.parse::<i32>(), self.value.parse::<i32>()) {
            (Ok(actual), Ok(wanted)) => actual.cmp(&wanted),
            _ => actual.encode_utf16().cmp(self.value.encode_utf16()),
        };
        Ok(match self.operator {
            "=" => actual == self.value,
            "!=" => actual != self.value,
            "<" => order.is_lt(),
            "<=" => order.is_le(),
            ">" => order.is_gt(),
            ">=" => order.is_ge(),
            operator => Pattern::matches(&self.value, &actual)? == (operator == "=~"),
        })
    }
}

impl Filter {
    /// Parses the filter that is given to a function, with each `$name$` filled in from the caller.
    pub fn of_argument(
        text: &str,
        value_of: &dyn Fn(&str) -> LookupResult,
    ) -> Result<Self, CannotEvaluate> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('$') {
            let name;
            (name, rest) = after.split_once('$').ok_or(CannotEvaluate)?;
            let value = value_of(name)?.filter(|it| !it.contains('$'));
            filled.extend([before, &value.ok_or(CannotEvaluate)?]);
            if filled.len() > super::MAX_LENGTH {
                return Err(CannotEvaluate);
            }
        }
        Self::parse(&(filled + rest).replace("\\\"", "\""))
    }

    pub fn parse(text: &str) -> Result<Self, CannotEvaluate> {
        match beanshell_body(text) {
            Some(code) => Script::parse(code)
                .map(Self::Script)
                .map_err(|_| CannotEvaluate),
            None => Ok(Self::Comparisons(Comparison::parse_all(text))),
        }
    }

    /// Whether the piece whose properties `value_of` gives passes the filter.
    pub fn accepts(
        &self,
        host: &dyn Host,
        value_of: &dyn Fn(&str) -> LookupResult,
    ) -> Result<bool, CannotEvaluate> {
        let alternatives = match self {
            Self::Script(script) => return Ok(Interpreter::run(script, host, value_of)? == "true"),
            Self::Comparisons(alternatives) => alternatives,
        };
        'alternatives: for tests in alternatives {
            for test in tests {
                if !test.holds(value_of)? {
                    continue 'alternatives;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

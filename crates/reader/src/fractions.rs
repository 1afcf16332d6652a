//! Fractions, as TOML and sheets write them.

use std::ops::RangeInclusive;

use liege_rules::{Field, Fraction, FractionError, say};

use crate::dates;
use crate::fault::Fault;
use crate::node::{Node, Raw};
use crate::reader::Reader;
use crate::scalars::{is_ambiguous, whole_number};

impl Reader<'_> {
    pub fn fraction(&mut self, node: &Node, range: RangeInclusive<i32>) -> Option<Fraction> {
        if let Raw::Cell { text, .. } = &node.raw {
            self.not_a_date(node, dates::of_bare_serial(text))?;
        }
        let (message, hint) = match written(node) {
            Some((_, Ok(number))) => {
                let [min, max] = [range.start(), range.end()].map(|&it| i64::from(it).into());
                if (min..=max).contains(&number) {
                    return Some(number);
                }
                return self.out_of_range(node, &number, number < min, range);
            }
            Some((text, Err(error @ FractionError::NearlyThirds(_)))) => {
                (error.message(text), error.hint())
            }
            Some((text, _)) if is_ambiguous(text) => (
                say!(
                    "`{text}` could have decimals or thousands",
                    "`{text}` podría tener decimales o millares"
                ),
                say!(
                    "write it as in `1.5`, `9/8` or `1500`",
                    "escríbelo como `1.5`, `9/8` o `1500`"
                ),
            ),
            _ => {
                let expected = say!("a number or a fraction", "un número o una fracción");
                return self.wrong_type(node, expected, "2, 0.5, \"1/3\"");
            }
        };
        self.error(Fault::WrongType, node.span, message, hint);
        None
    }

    /// The value of a field of whole numbers. One that could hold fractions instead is told how.
    pub fn whole_value(
        &mut self,
        node: &Node,
        range: RangeInclusive<i32>,
        field: &Field,
    ) -> Option<i32> {
        let number = self.number(node, range);
        if number.is_none()
            && !field.changes
            && matches!(written(node), Some((_, Ok(it))) if it.whole().is_none())
            && let Some(finding) = self.findings.last_mut()
        {
            finding.hint = Some(say!(
                "write a whole number, or give the field type = \"fraction\"",
                "escribe un número entero, o da al campo type = \"fraction\""
            ));
        }
        number
    }
}

/// How a number was written, and its value.
fn written(node: &Node) -> Option<(&str, Result<Fraction, FractionError>)> {
    let whole = |number| Some(("", Ok(Fraction::new(number, 1)?)));
    match &node.raw {
        Raw::Integer(number) => whole(*number),
        Raw::String(text) | Raw::Other(text) => Some((text, text.trim().parse())),
        Raw::Cell { text, .. } if is_ambiguous(text) => {
            Some((text, Err(FractionError::Unreadable)))
        }
        Raw::Cell { text, .. } => match whole_number(text) {
            Some(number) => whole(number),
            None => Some((text, text.replace(',', ".").parse())),
        },
        _ => None,
    }
}

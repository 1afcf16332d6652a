//! Reads fractions, as TOML and sheets write them.

use std::ops::RangeInclusive;

use liege_rules::{Field, Fraction, FractionError, say};

use crate::dates;
use crate::error_code::ErrorCode;
use crate::node::{Node, RawValue};
use crate::reader::Reader;
use crate::scalars::{is_ambiguous, whole_number};

impl Reader<'_> {
    /// Reads a whole number, a decimal or a fraction such as `1/3`, within `range`.
    pub fn fraction(&mut self, node: &Node, range: RangeInclusive<i32>) -> Option<Fraction> {
        if let RawValue::Cell { text, .. } = &node.raw {
            self.reject_date(node, dates::of_bare_serial(text))?;
        }
        let (message, hint) = match parse_fraction(node) {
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
        self.error(ErrorCode::WrongType, node.span, message, hint);
        None
    }

    /// Reads the value of a whole-number field. If it is a fraction, and the field never changes in
    /// play, the hint suggests the type `fraction`.
    pub fn whole_value(
        &mut self,
        node: &Node,
        range: RangeInclusive<i32>,
        field: &Field,
    ) -> Option<i32> {
        let number = self.number(node, range);
        if number.is_none()
            && !field.changes
            && matches!(parse_fraction(node), Some((_, Ok(it))) if it.whole().is_none())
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

/// The text of a number (empty for a whole one), and the result of parsing it. `None` if the node
/// is of another type.
fn parse_fraction(node: &Node) -> Option<(&str, Result<Fraction, FractionError>)> {
    let whole = |number| Some(("", Ok(Fraction::new(number, 1)?)));
    match &node.raw {
        RawValue::Integer(number) => whole(*number),
        RawValue::String(text) | RawValue::Other(text) => Some((text, text.trim().parse())),
        RawValue::Cell { text, .. } if is_ambiguous(text) => {
            Some((text, Err(FractionError::Unreadable)))
        }
        RawValue::Cell { text, .. } => match whole_number(text) {
            Some(number) => whole(number),
            None => Some((text, text.replace(',', ".").parse())),
        },
        _ => None,
    }
}

//! The lexer, which splits a script into names, numbers, quotations, signs and line starts.

use std::ops::Range;

use super::{ScriptError, typos};
use crate::text::say;
use crate::{Fraction, Text};

const SIGNS: &[&str] = &[
    "==", "!=", "<=", ">=", "+=", "-=", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", "[", "]",
    ",", ".", ":",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// A quotation. The token's text leaves out the quotes.
    Quoted,
    Sign,
    /// The start of a line, with its indentation. The last token is always `Line(0)`.
    Line(usize),
}

#[derive(Clone, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub span: Range<usize>,
}

/// Splits `text` into tokens. `offset` is where it starts in the script.
pub fn tokens(text: &str, offset: usize) -> Result<Vec<Token<'_>>, ScriptError> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut open = Vec::new();
    let (mut at, mut line_start, mut is_new_line) = (0, 0, true);
    let error = |span: Range<usize>, message: Text, hint: Text| ScriptError {
        first: None,
        span: offset + span.start..offset + span.end,
        message,
        hint,
    };
    // An error about the end of a line points just past its last token.
    let line = |indent, tokens: &[Token<'_>]| {
        let end = tokens.last().map_or(offset, |token| token.span.end);
        Token {
            kind: Kind::Line(indent),
            text: "",
            span: end..end,
        }
    };
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
        let (kind, length) = match c {
            '\n' => {
                at += 1;
                (line_start, is_new_line) = (at, is_new_line || open.is_empty());
                continue;
            }
            '#' => {
                at += run(|c| c != '\n');
                continue;
            }
            c if c.is_whitespace() => {
                at += c.len_utf8();
                continue;
            }
            c if c.is_ascii_digit() || Fraction::is_glyph(c) => (Kind::Number, number(rest)),
            // `.5`, which is no field.
            '.' if starts_with_digit(&rest[1..]) && !text[..at].ends_with(ends_a_value) => {
                (Kind::Number, number(rest))
            }
            'a'..='z' | 'A'..='Z' | '_' => {
                (Kind::Name, run(|c| c.is_ascii_alphanumeric() || c == '_'))
            }
            '"' | '\'' => match rest[1..]
                .find([c, '\n'])
                .filter(|&end| rest[1 + end..].starts_with(c))
            {
                Some(end) => (Kind::Quoted, end + 2),
                None => {
                    let message = say!(
                        "this quotation is not closed",
                        "estas comillas no se cierran"
                    );
                    let mut line = rest.chars().take_while(|&c| c != '\n');
                    let hint = match line.any(typos::is_curly_quote) {
                        true => typos::straight_quotes(),
                        false => say!("close it on the same line", "ciérralas en la misma línea"),
                    };
                    return Err(error(at..at + 1, message, hint));
                }
            },
            _ => match sign(rest) {
                Some(length) => (Kind::Sign, length),
                None => {
                    let (message, hint) = typos::of_character(c);
                    return Err(error(at..at + c.len_utf8(), message, hint));
                }
            },
        };
        if std::mem::take(&mut is_new_line) {
            let indent = text[line_start..at]
                .chars()
                .map(|c| if c == '\t' { 4 } else { 1 })
                .sum();
            tokens.push(line(indent, &tokens));
        }
        match c {
            '(' | '[' => open.push(at),
            ')' | ']' => drop(open.pop()),
            _ => {}
        }
        let inner = if kind == Kind::Quoted {
            &rest[1..length - 1]
        } else {
            &rest[..length]
        };
        tokens.push(Token {
            kind,
            text: inner,
            span: offset + at..offset + at + length,
        });
        at += length;
    }
    if let Some(&at) = open.first() {
        return Err(error(
            at..at + 1,
            say!("this bracket is not closed", "este paréntesis no se cierra"),
            say!("close it", "ciérralo"),
        ));
    }
    tokens.push(line(0, &tokens));
    Ok(tokens)
}

/// The length of the longest sign that `text` starts with. Known typos count as signs, so that the
/// parser can name them and go on.
fn sign(text: &str) -> Option<usize> {
    let typos = typos::SIGNS.iter().map(|(typed, _)| typed);
    let signs = SIGNS
        .iter()
        .chain(typos)
        .filter(|it| text.starts_with(**it));
    signs.map(|sign| sign.len()).max()
}

/// The length of the number that `text` starts with. It takes in any letters, so that `2d6` is refused whole.
fn number(text: &str) -> usize {
    let is_part = |(at, c): (usize, char)| {
        c.is_ascii_alphanumeric()
            || Fraction::is_glyph(c)
            || c == '.' && starts_with_digit(&text[at + 1..])
    };
    let end = text.char_indices().find(|&it| !is_part(it));
    end.map_or(text.len(), |(at, _)| at)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn ends_a_value(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_)]".contains(c)
}

//! Splits BeanShell into tokens.

use super::{SyntaxError, Value};

/// The operators and punctuation, each before any that it starts with.
#[rustfmt::skip]
const SYMBOLS: [&str; 44] = [
    ">>>", "==", "=~", "!=", "!~", "<=", ">=", "&&", "||", "<<", ">>", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "=", "<", ">", "!", "~", "?", ":", "+", "-", "*", "/", "%", "&", "|", "^", "(", ")", "[", "]", "{", "}", ",", ".", ";",
];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum TokenKind {
    Name,
    Literal(Value),
    Symbol,
    /// Valid BeanShell whose meaning Liege does not follow.
    Exotic,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

/// Whether BeanShell takes a character for a letter. The gaps are punctuation, such as curly quotes.
fn is_letter(it: char) -> bool {
    matches!(it,
        '$' | '_' | 'a'..='z' | 'A'..='Z' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{1fff}' | '\u{3040}'..='\u{318f}'
        | '\u{3300}'..='\u{337f}' | '\u{3400}'..='\u{3d2d}' | '\u{4e00}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
}

fn name_length(text: &str) -> usize {
    text.find(|it: char| !is_letter(it) && !it.is_ascii_digit())
        .unwrap_or(text.len())
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(is_letter) && name_length(text) == text.len()
}

/// Whether BeanShell skips a character. That includes all of Latin-1, where it starts no longer name.
fn is_skipped(it: char) -> bool {
    matches!(it, '\0'..=' ' | '\u{80}'..='ÿ')
}

pub(super) fn tokens(code: &str) -> Result<Vec<Token<'_>>, SyntaxError> {
    let (mut tokens, mut rest) = (Vec::new(), code);
    while let Some(first) = rest.chars().next() {
        let skipped = rest.find(|it| !is_skipped(it)).unwrap_or(rest.len());
        let (kind, length) = if is_letter(first) && name_length(rest) > skipped {
            let length = name_length(rest);
            let literal = rest[..length].parse().map(Value::Bool);
            (literal.map_or(TokenKind::Name, TokenKind::Literal), length)
        } else if skipped > 0 {
            rest = &rest[skipped..];
            continue;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment
                .split_once("*/")
                .ok_or(SyntaxError::Unclosed('/'))?
                .1;
            continue;
        } else if rest.starts_with("//") {
            // Vassal puts code of its own after the expression, on the same line.
            let end = rest.find(['\n', '\r']);
            rest = &rest[end.ok_or(SyntaxError::Unexpected("//".into()))?..];
            continue;
        } else {
            token_at(rest, first)?
        };
        let text;
        (text, rest) = rest.split_at(length);
        tokens.push(Token { kind, text });
    }
    Ok(tokens)
}

/// The literal or symbol at the start of `rest`, and its length.
fn token_at(rest: &str, first: char) -> Result<(TokenKind, usize), SyntaxError> {
    let after_point = rest.strip_prefix('.').unwrap_or(rest);
    if after_point.starts_with(|it: char| it.is_ascii_digit()) {
        return number(rest);
    }
    if let Some(long) = rest.strip_prefix(r#"""""#) {
        let end = long.find(r#"""""#).ok_or(SyntaxError::Unclosed('"'))?;
        return Ok((TokenKind::Exotic, end + 6));
    }
    match first {
        '"' | '\'' => quoted(rest, first),
        '@' if name_length(&rest[1..]) > 0 => Ok((TokenKind::Exotic, 1 + name_length(&rest[1..]))),
        _ => match SYMBOLS.iter().find(|it| rest.starts_with(**it)) {
            Some(symbol) => Ok((TokenKind::Symbol, symbol.len())),
            None => Err(SyntaxError::Unexpected(first.into())),
        },
    }
}

fn number(rest: &str) -> Result<(TokenKind, usize), SyntaxError> {
    let digits = |from: usize| {
        let end = rest[from..].find(|it: char| !it.is_ascii_digit());
        end.map_or(rest.len(), |end| from + end)
    };
    let whole = digits(0);
    let end = match rest[whole..].starts_with('.') {
        true => digits(whole + 1),
        false => whole,
    };
    let (text, suffix) = (&rest[..end], &rest[end..end + name_length(&rest[end..])]);
    let radix = if text.starts_with('0') { 8 } else { 10 };
    let value = match (suffix, end == whole) {
        ("", true) => i32::from_str_radix(text, radix).ok().map(Value::Int),
        ("l" | "L", true) => i64::from_str_radix(text, radix).ok().map(Value::Long),
        ("f" | "F", _) => text.parse().ok().map(Value::Float),
        ("" | "d" | "D", _) => text.parse().ok().map(Value::Double),
        _ => None,
    };
    let length = end + suffix.len();
    let is_huge = suffix.is_empty() && text.len() > 9;
    let is_hexadecimal = text == "0" && suffix.starts_with(['x', 'X']);
    let has_exponent = suffix
        .trim_end_matches(|it: char| it.is_ascii_digit() || "fFdD".contains(it))
        .eq_ignore_ascii_case("e");
    match value {
        Some(value) => Ok((TokenKind::Literal(value), length)),
        None if is_huge || is_hexadecimal || has_exponent => Ok((TokenKind::Exotic, length)),
        None => Err(SyntaxError::Number(rest[..length].into())),
    }
}

/// A text or a character in quotes.
fn quoted(rest: &str, quote: char) -> Result<(TokenKind, usize), SyntaxError> {
    let (mut text, mut is_exotic) = (String::new(), false);
    let mut chars = rest[1..].chars();
    loop {
        let next = chars.next().filter(|it| !matches!(it, '\n' | '\r'));
        text.push(match next.ok_or(SyntaxError::Unclosed(quote))? {
            closer if closer == quote => break,
            '\\' => match chars.next().ok_or(SyntaxError::Unclosed(quote))? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\x08',
                'f' => '\x0c',
                same @ ('\\' | '\'' | '"') => same,
                'u' => {
                    let code = chars.as_str().get(..4);
                    let code = code.and_then(|it| u32::from_str_radix(it, 16).ok());
                    let plain = char::from_u32(code.ok_or(SyntaxError::Escape('u'))?)
                        .filter(|it| !"\"'\\\n\r".contains(*it));
                    chars.nth(3);
                    is_exotic |= plain.is_none();
                    plain.unwrap_or_default()
                }
                octal @ '0'..='7' => {
                    is_exotic = true;
                    octal
                }
                other => return Err(SyntaxError::Escape(other)),
            },
            plain => plain,
        });
    }
    let length = rest.len() - chars.as_str().len();
    let kind = match (quote, &text.encode_utf16().collect::<Vec<_>>()[..]) {
        _ if is_exotic => TokenKind::Exotic,
        ('"', _) => TokenKind::Literal(Value::Text(text)),
        (_, &[unit]) => TokenKind::Literal(Value::Char(unit)),
        _ => return Err(SyntaxError::Unexpected(rest[..length].into())),
    };
    Ok((kind, length))
}

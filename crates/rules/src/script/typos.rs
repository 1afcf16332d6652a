//! Common typos, from the habits of other languages, spreadsheets and word processors, and their
//! corrections.

use crate::Text;
use crate::text::say;

/// Signs that the language lacks, each with what to write instead.
pub const SIGNS: &[(&str, &str)] = &[
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=!", "!="),
    ("~=", "!="),
    ("≠", "!="),
    ("=>", ">="),
    ("≥", ">="),
    ("=<", "<="),
    ("≤", "<="),
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("|", "or"),
    ("!", "not"),
    (":=", "="),
    ("++", "+= 1"),
    ("*=", "x = x * …"),
    ("/=", "x = x / …"),
    ("**", "x * x"),
    ("^", "x * x"),
    ("?", "if … then … else …"),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
    ("//", "#"),
];

/// Words that people type for an operator, each with what to write instead.
pub const OPERATORS: &[(&str, &str)] = &[
    ("is", "=="),
    ("equals", "=="),
    ("mod", "%"),
    ("x", "*"),
    ("y", "and"),
    ("o", "or"),
    ("xor", "!="),
];

/// Words that people type for a value, a function or a statement, each with what to write instead.
const NAMES: &[(&str, &str)] = &[
    ("null", "none"),
    ("nil", "none"),
    ("yes", "true"),
    ("no", "false"),
    ("self", "this"),
    ("var", "let"),
    ("elseif", "elif"),
    ("elsif", "elif"),
    ("floor", "round_down"),
    ("int", "round_down"),
    ("ceil", "round_up"),
    ("ceiling", "round_up"),
    ("round", "round_down(x + 0.5)"),
    ("all", "not any(x in S where not …)"),
    ("every", "not any(x in S where not …)"),
];

/// Misplaced tokens: the expected one, the one found, and what to write instead.
const MISPLACED: &[(&str, &str, &str)] = &[
    ("=", "==", "="),
    (":", "then", ":"),
    (":", "do", ":"),
    (":", "if", "where"),
    ("then", ":", "then"),
    ("then", ",", "then"),
    ("else", "elif", "else if"),
    ("else", ",", "else"),
    (")", "if", "where"),
    (")", "with", "where"),
];

/// The words that start a statement.
pub const STATEMENTS: &[&str] = &[
    "let", "elif", "while", "for", "roll", "ask", "say", "headline", "record", "place", "move",
    "remove", "draw", "discard", "disclose", "shuffle", "advance", "stop", "return",
];

pub const KEYWORDS: &[&str] = &[
    "and", "or", "not", "in", "if", "then", "else", "where", "true", "false", "none", "formula",
    "routine",
];

/// The error message for a typo, and its hint.
pub type Typo = (Text, Text);

pub fn meaningless(typed: &str) -> Text {
    say!(
        "`{typed}` has no meaning here",
        "`{typed}` no significa nada aquí"
    )
}

/// The hint for an expression that goes on in the next line.
pub fn use_brackets() -> Text {
    say!(
        "to write an expression on several lines, put it in round brackets",
        "para escribir una expresión en varias líneas, ponla entre paréntesis"
    )
}

pub fn written_as(typed: &str, meant: &str) -> Typo {
    let hint = say!("write `{meant}`", "escribe `{meant}`");
    (meaningless(typed), hint)
}

pub fn look_up(table: &[(&str, &str)], typed: &str) -> Option<Typo> {
    let mut entries = table.iter();
    let (_, meant) = entries.find(|(typo, _)| typo.eq_ignore_ascii_case(typed))?;
    Some(written_as(typed, meant))
}

pub fn in_capitals(typed: &str, words: &[&str]) -> Option<Typo> {
    let is_it = |word: &&&str| **word != typed && word.eq_ignore_ascii_case(typed);
    let word = words.iter().find(is_it)?;
    let hint = say!(
        "write `{word}`, in lower case",
        "escribe `{word}`, en minúsculas"
    );
    Some((meaningless(typed), hint))
}

/// The typo that an unknown name is, if it is a known one.
pub fn of_name(typed: &str) -> Option<Typo> {
    in_capitals(typed, KEYWORDS)
        .or_else(|| in_capitals(typed, STATEMENTS))
        .or_else(|| look_up(NAMES, typed))
}

/// The typo that `found` is in place of `wanted`, if it is a known one.
pub fn instead_of(wanted: &str, found: &str) -> Option<Typo> {
    let mut entries = MISPLACED.iter();
    let (.., meant) = entries.find(|entry| (entry.0, entry.1) == (wanted, found))?;
    Some(written_as(found, meant))
}

/// The error for a character that starts no token.
pub fn of_character(c: char) -> Typo {
    let hint = match c {
        c if is_curly_quote(c) || "`´".contains(c) => straight_quotes(),
        ';' => say!(
            "values are parted by `,`, and each statement has a line of its own",
            "los valores se separan con `,`, y cada instrucción va en su línea"
        ),
        '{' | '}' | '$' => say!(
            "write a name on its own; braces are for the text of a message, and blocks are indented",
            "escribe el nombre solo; las llaves son para el texto de un mensaje, y los bloques van con sangría"
        ),
        c if c.is_alphabetic() => say!(
            "a name has only ASCII letters, digits and `_`",
            "un nombre solo lleva letras ASCII, dígitos y `_`"
        ),
        _ => say!("remove it", "quítalo"),
    };
    if c.is_ascii_graphic() || c.is_alphabetic() || is_curly_quote(c) {
        return (meaningless(&c.to_string()), hint);
    }
    // It may be invisible.
    let code = u32::from(c);
    let message = say!(
        "the character U+{code:04X} has no meaning here",
        "el carácter U+{code:04X} no significa nada aquí"
    );
    (message, hint)
}

pub fn is_curly_quote(c: char) -> bool {
    "“”„‘’«»".contains(c)
}

pub fn straight_quotes() -> Text {
    say!(
        "use straight quotes, ' or \", at both ends",
        "usa comillas rectas, ' o \", en ambos extremos"
    )
}

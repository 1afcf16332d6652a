//! Hints for the usual mistakes in TOML.

use liege_rules::{Text, say};

/// The hint for a syntax error. `why` is the parser's message, and `marked` is the text in `line`
/// that it points at.
pub fn for_error(why: &str, line: &str, marked: &str) -> Text {
    let mut words = marked.split_whitespace();
    let first = words.next().unwrap_or_default();
    let is_value = |word: &str| word.parse::<f64>().is_ok() || matches!(word, "true" | "false");
    let in_brackets = line.contains(['[', ']', '{', '}']) || !line.contains('=');
    if line.contains(|c: char| c.is_whitespace() && !c.is_ascii() || c == '\u{200b}') {
        say!(
            "this line has a special space, as web pages and word processors write; type it again",
            "esta línea tiene un espacio especial, de una web o un procesador de textos; escríbela de nuevo"
        )
    } else if line
        .find('=')
        .is_some_and(|at| line[at..].starts_with("=="))
    {
        say!(
            "a key takes its value after one `=`",
            "una clave lleva su valor tras un solo `=`"
        )
    } else if why.contains("escaped value") || why.contains("unicode") || marked.contains('\\') {
        backslash()
    } else if why.contains("missing comma") {
        say!(
            "put a comma after the item before this one",
            "pon una coma tras el elemento anterior a este"
        )
    } else if has_bare_fraction(line) {
        say!(
            "write a fraction with a point, as in 0.5, or in quotes, as in \"1/2\"",
            "escribe una fracción con punto, como 0.5, o entre comillas, como \"1/2\""
        )
    } else if in_brackets && is_value(first) && words.next().is_some() {
        // The parser takes `[120 80]` for one text without its quotes.
        say!("put a comma after `{first}`", "pon una coma tras `{first}`")
    } else if let Some(word) = value_with_leading_zero(line).filter(|_| marked.starts_with('0')) {
        say!(
            "a number cannot start with 0; a hex or an id goes in quotes: \"{word}\"",
            "un número no puede empezar por 0; un hexágono o un id va entre comillas: \"{word}\""
        )
    } else {
        say!(
            "text goes in straight \"double quotes\", and every bracket must close",
            "el texto va entre \"comillas rectas\", y todo corchete o llave se cierra"
        )
    }
}

/// The hint for a Windows path in double quotes.
pub fn backslash() -> Text {
    say!(
        "write a path with `/`, in quotes, as in \"art/map.png\"; between double quotes, a backslash is written `\\\\`",
        "escribe las rutas con `/` y entre comillas, como \"art/map.png\"; entre comillas dobles, la barra invertida se escribe `\\\\`"
    )
}

/// The first unquoted value of a line that is written like `0205`.
fn value_with_leading_zero(line: &str) -> Option<&str> {
    let words = line.split(|c: char| c.is_whitespace() || "=,[]{}#".contains(c));
    words.into_iter().find(|word| {
        let rest = word.strip_prefix('0').unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Whether a key of a line has an unquoted value such as `1/2`, `½`, `.5` or `0,5`.
fn has_bare_fraction(line: &str) -> bool {
    let outside_quotes = line.split(['"', '\'']).step_by(2);
    let mut values = outside_quotes.flat_map(|part| part.split('=').skip(1));
    values.any(|value| {
        let word = value.split_whitespace().next().unwrap_or_default();
        let word = word.trim_end_matches([',', '}', ']']);
        let is_number = word.chars().all(|c| c.is_numeric() || "/.,".contains(c));
        is_number && (word.contains(['/', ',']) || word.starts_with('.') || !word.is_ascii())
    })
}

//! Recognises common typos at the parser's position.

use super::Parser;
use crate::script::lexer::{Kind, Token};
use crate::script::typos::{
    KEYWORDS, OPERATORS, SIGNS, Typo, in_capitals, look_up, meaningless, written_as,
};
use crate::text::say;

impl Parser<'_> {
    /// The typo that the next token is, whatever was expected there.
    pub fn typo(&self) -> Option<Typo> {
        let token = self.peek(0);
        let before = &self.tokens[self.at.saturating_sub(1)];
        match (token.kind, before.kind) {
            (Kind::Name, _) => in_capitals(token.text, KEYWORDS),
            (Kind::Sign, Kind::Sign) if token.text == "=" && "<>=".contains(before.text) => {
                let sign = before.text;
                Some(written_as(&format!("{sign} ="), &format!("{sign}=")))
            }
            (Kind::Sign, _) if token.text == "//" => Some((
                meaningless("//"),
                say!(
                    "a comment starts with `#`, and a whole division is `round_down(a / b)`",
                    "un comentario empieza por `#`, y una división entera es `round_down(a / b)`"
                ),
            )),
            (Kind::Sign, _) => look_up(SIGNS, token.text),
            (Kind::Number, Kind::Number) => Some((
                say!("two numbers stand together", "hay dos números seguidos"),
                say!(
                    "write one and a half as `1.5` or `3/2`, and a thousand as `1000`",
                    "escribe uno y medio como `1.5` o `3/2`, y mil como `1000`"
                ),
            )),
            _ => None,
        }
    }

    /// The typo, if the next token is the comma or the decimals of a number such as `0,5`.
    pub fn decimal_comma(&self) -> Option<Typo> {
        let around = self.tokens[self.at.saturating_sub(2)..].windows(3);
        around.take(2).find_map(|three| match three {
            [whole, comma, places]
                if [whole.kind, places.kind] == [Kind::Number; 2]
                    && comma.text == ","
                    && whole.span.end + 1 == places.span.start =>
            {
                let (whole, places) = (whole.text, places.text);
                let typed = format!("{whole},{places}");
                Some(written_as(&typed, &format!("{whole}.{places}")))
            }
            _ => None,
        })
    }

    /// Reports a typo after a value, before the value can be reported for having the wrong type.
    pub fn no_typo_follows(&mut self) -> Option<()> {
        let token = self.peek(0);
        let typo = match token.kind {
            Kind::Sign if token.text == "=" && !self.peek_is(1, "=") => Some((
                say!(
                    "`=` sets a value, and does not compare",
                    "`=` asigna un valor, no compara"
                ),
                say!("write `==`", "escribe `==`"),
            )),
            Kind::Sign if ["=", "!"].contains(&token.text) && self.peek_is(1, "=") => {
                let sign = token.text;
                Some(written_as(&format!("{sign} ="), &format!("{sign}=")))
            }
            // The next key of a `record`.
            Kind::Name if self.peek_is(1, "=") => None,
            Kind::Name => look_up(OPERATORS, token.text).or_else(|| self.typo()),
            _ => self.typo(),
        };
        typo.map_or(Some(()), |typo| self.refuse(token, typo))
    }

    pub fn refuse<T>(&mut self, token: &Token<'_>, (message, hint): Typo) -> Option<T> {
        self.fail(token.span.clone(), message, hint)
    }
}

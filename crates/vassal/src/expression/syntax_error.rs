//! The reasons why Vassal cannot parse an expression.

/// What is wrong with some BeanShell.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    /// A bracket, quote or comment is never closed.
    #[error("a `{0}` is never closed")]
    Unclosed(char),
    /// A closing bracket has no partner.
    #[error("a `{0}` closes nothing")]
    Unopened(char),
    /// A word or sign is out of place.
    #[error("`{0}` is not expected there")]
    Unexpected(String),
    /// The code ends where a value, or the `:` of a `?`, should come.
    #[error("something is missing at the end")]
    EndsTooSoon,
    /// A single `=`, which assigns and does not compare.
    #[error("`=` does not compare")]
    Assignment,
    /// A backslash in a text is followed by this character, which it cannot escape.
    #[error("`\\{0}` is not allowed in a text")]
    Escape(char),
    /// One of Java's reserved words stands for a property.
    #[error("`{0}` is a reserved word")]
    ReservedWord(String),
    /// A number that Java cannot read, such as `08`.
    #[error("`{0}` is not a number in Java")]
    Number(String),
}

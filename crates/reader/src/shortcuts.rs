//! Keyboard shortcuts, and which are taken.

use std::fmt;

use liege_rules::Text;

/// Keys on the keyboard, spelt one way only: `Ctrl+Shift+F`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut(pub String);

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The shortcuts in use. Two kinds may share one, but the toolbar's work wherever the mouse is.
#[derive(Default)]
pub(crate) struct Shortcuts(Vec<Claim>);

struct Claim {
    shortcut: Shortcut,
    /// `None` for the toolbar.
    kind: Option<String>,
    /// The hint for whoever wants the shortcut next.
    by: Text,
}

impl Shortcuts {
    /// Records a use of `shortcut`. If it clashes with an earlier one, gives that one's hint.
    pub fn claim(&mut self, shortcut: &Shortcut, kind: Option<&str>, by: Text) -> Option<Text> {
        let clashes = |other: &&Claim| {
            other.shortcut == *shortcut
                && kind.zip(other.kind.as_deref()).is_none_or(|(a, b)| a == b)
        };
        let hint = self.0.iter().find(clashes).map(|other| other.by.clone());
        self.0.push(Claim {
            shortcut: shortcut.clone(),
            kind: kind.map(str::to_owned),
            by,
        });
        hint
    }
}

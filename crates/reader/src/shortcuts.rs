//! Keyboard shortcuts, and which are taken.

use std::fmt;

use liege_rules::Text;

/// A key combination in its standard spelling, such as `Ctrl+Shift+F`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shortcut(pub String);

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The shortcuts in use. Two piece kinds may share one. A toolbar shortcut clashes with any other
/// use, since it works wherever the mouse is.
#[derive(Default)]
pub(crate) struct Shortcuts(Vec<Claim>);

/// One use of a shortcut.
struct Claim {
    shortcut: Shortcut,
    /// The piece kind whose menu has it, or `None` for the toolbar.
    kind: Option<String>,
    /// The hint to show if a later use clashes with this one.
    clash_hint: Text,
}

impl Shortcuts {
    /// Records a use of `shortcut`. If it clashes with an earlier one, gives that one's hint.
    pub fn claim(
        &mut self,
        shortcut: &Shortcut,
        kind: Option<&str>,
        clash_hint: Text,
    ) -> Option<Text> {
        let clashes = |other: &&Claim| {
            other.shortcut == *shortcut
                && kind.zip(other.kind.as_deref()).is_none_or(|(a, b)| a == b)
        };
        let hint = self
            .0
            .iter()
            .find(clashes)
            .map(|other| other.clash_hint.clone());
        self.0.push(Claim {
            shortcut: shortcut.clone(),
            kind: kind.map(str::to_owned),
            clash_hint,
        });
        hint
    }
}

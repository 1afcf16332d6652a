//! The built-in menu commands, with their default names and shortcuts.

use liege_reader::Shortcut;
use liege_rules::{Text, say};

/// A built-in command, which a piece can have with no action written for it. Menus list them in
/// this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Command {
    Rename,
    Play,
    Take,
    Discard,
    PutBack,
    Enter,
    Flip,
    LoseStep,
    RegainStep,
    Hide,
    TurnRight,
    TurnLeft,
    Range,
    Moved,
    Trail,
    Eliminate,
    Clone,
    Delete,
}

/// The name and shortcut of a [`Command`] in a menu.
#[derive(Debug)]
pub struct MenuEntry {
    pub name: Text,
    pub shortcut: Option<Shortcut>,
}

impl Command {
    /// Its key in a kind's `menu`.
    pub fn id(self) -> &'static str {
        self.defaults().0
    }

    /// Its entry, unless the designer changes it.
    pub fn default_entry(self) -> MenuEntry {
        let (_, key, name) = self.defaults();
        MenuEntry {
            name,
            shortcut: Some(Shortcut(format!("Ctrl+{key}"))),
        }
    }

    fn defaults(self) -> (&'static str, char, Text) {
        match self {
            Self::Rename => ("rename", 'R', say!("Rename", "Poner nombre")),
            Self::Play => ("play", 'P', say!("Play", "Jugar")),
            Self::Take => ("take", 'K', say!("Take into my hand", "Llevar a mi mano")),
            Self::Discard => ("discard", 'X', say!("Discard", "Descartar")),
            Self::PutBack => (
                "put_back",
                'B',
                say!("Shuffle into the deck", "Barajar en el mazo"),
            ),
            Self::Enter => ("enter", 'N', say!("Enter play", "Entrar en juego")),
            Self::Flip => ("flip", 'F', say!("Flip", "Voltear")),
            Self::LoseStep => ("lose_step", 'L', say!("Lose a step", "Perder un paso")),
            Self::RegainStep => (
                "regain_step",
                'G',
                say!("Regain a step", "Recuperar un paso"),
            ),
            Self::Hide => ("hide", 'H', say!("Hide or reveal", "Ocultar o revelar")),
            Self::TurnRight => ("turn_right", ']', say!("Turn right", "Girar a la derecha")),
            Self::TurnLeft => ("turn_left", '[', say!("Turn left", "Girar a la izquierda")),
            Self::Range => (
                "range",
                'A',
                say!("Show or hide range", "Mostrar u ocultar el alcance"),
            ),
            Self::Moved => (
                "moved",
                'M',
                say!("Mark or unmark as moved", "Marcar o desmarcar como movida"),
            ),
            Self::Trail => (
                "trail",
                'T',
                say!("Show or hide trail", "Mostrar u ocultar el rastro"),
            ),
            Self::Eliminate => ("eliminate", 'E', say!("Eliminate", "Eliminar")),
            Self::Clone => ("clone", 'C', say!("Clone", "Clonar")),
            Self::Delete => ("delete", 'D', say!("Delete", "Borrar")),
        }
    }
}

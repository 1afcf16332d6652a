//! Key strokes and named key commands.

use std::fmt;

use crate::value::Value;
use crate::{EncodeError, sequence};

/// The name and bit mask of each modifier. Java reports a modifier twice, by its old bit and its
/// new one, so each mask has both.
const MODIFIERS: [(&str, u32); 4] = [
    ("Ctrl", CTRL),
    ("Alt", 0x208),
    ("Meta", 0x104),
    ("Shift", 0x41),
];
const CTRL: u32 = 0x82;
/// The key code written for every named command. Vassal gives each name a code of its own on
/// loading, so any code in its private range will do.
const NAMED_CODE: u32 = 0xE000;
const F1: u32 = 112;
#[rustfmt::skip]
const KEY_NAMES: [(&str, u32); 33] = [
    ("Backspace", 8), ("Tab", 9), ("Enter", 10), ("Escape", 27), ("Space", 32), ("PageUp", 33),
    ("PageDown", 34), ("End", 35), ("Home", 36), ("Left", 37), ("Up", 38), ("Right", 39),
    ("Down", 40), ("Multiply", 106), ("Add", 107), ("Subtract", 109), ("Divide", 111),
    ("Delete", 127), ("Insert", 155), ("Quote", 222), ("Plus", 521), ("Decimal", 110),
    ("Backquote", 192), ("Numpad0", 96), ("Numpad1", 97), ("Numpad2", 98), ("Numpad3", 99),
    ("Numpad4", 100), ("Numpad5", 101), ("Numpad6", 102), ("Numpad7", 103), ("Numpad8", 104),
    ("Numpad9", 105),
];

/// The trigger of a command: a key stroke, a name, or nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    /// Nothing fires the command.
    #[default]
    None,
    /// A key on the keyboard.
    Stroke {
        /// Java's virtual key code.
        code: u32,
        /// Java's modifier mask.
        modifiers: u32,
    },
    /// A named command, which only menus and other components can send.
    Named(String),
}

impl Key {
    /// A named command. The name cannot hold a comma.
    pub fn named(name: impl Into<String>) -> Self {
        Self::Named(name.into())
    }

    /// Ctrl with a letter or digit.
    pub fn ctrl(key: char) -> Self {
        Self::Stroke {
            code: key.to_ascii_uppercase().into(),
            modifiers: CTRL,
        }
    }

    /// Reads a stroke as people write it: `Ctrl+Shift+F`, `Delete`, `F5`, `Alt+]`.
    pub fn from_shortcut(text: &str) -> Option<Self> {
        let mut parts = text.rsplit('+').map(str::trim);
        let code = key_code(parts.next()?)?;
        let modifiers = parts.try_fold(0, |mask, part| Some(mask | look_up(&MODIFIERS, part)?))?;
        Some(Self::Stroke { code, modifiers })
    }

    /// Reads Vassal's encoding of a key. As in Vassal, unreadable text gives [`Key::None`].
    pub fn decode(text: &str) -> Self {
        if !text.contains(',') {
            return text
                .chars()
                .next()
                .map_or(Self::None, Self::from_old_letter);
        }
        let mut parts = text.split(',');
        let mut number = || parts.next()?.parse::<u32>().ok();
        let (Some(code), Some(mask)) = (number(), number()) else {
            return Self::None;
        };
        match parts.next() {
            Some(name) if !name.is_empty() => Self::named(name),
            _ if code == 0 && mask == 0 => Self::None,
            _ => {
                let held = MODIFIERS.iter().filter(|(_, both)| mask & both != 0);
                Self::Stroke {
                    code,
                    modifiers: held.fold(mask, |mask, (_, both)| mask | both),
                }
            }
        }
    }

    /// Reads a list of keys, or the run of letters that old versions wrote.
    pub fn decode_list(text: &str) -> Vec<Self> {
        if !text.contains(',') {
            return text.chars().map(Self::from_old_letter).collect();
        }
        let keys = sequence::split(text, ',').filter(|key| key.contains(','));
        keys.map(|key| Self::decode(&key))
            .filter(|key| *key != Self::None)
            .collect()
    }

    fn from_old_letter(letter: char) -> Self {
        Self::Stroke {
            code: letter.into(),
            modifiers: CTRL,
        }
    }

    /// Writes Vassal's encoding of the key, for a trait's field or a component's attribute.
    pub fn encode(&self) -> Result<String, EncodeError> {
        match self {
            Self::None => Ok(String::new()),
            Self::Stroke { code, modifiers } => Ok(format!("{code},{modifiers}")),
            Self::Named(name) if name.is_empty() => Ok(String::new()),
            Self::Named(name) if name.contains(',') => Err(EncodeError::Character {
                character: ',',
                place: "the name of a key command",
            }),
            Self::Named(name) => Ok(format!("{NAMED_CODE},0,{name}")),
        }
    }
}

impl Value for Key {
    fn to_field(&self) -> Result<String, EncodeError> {
        self.encode()
    }
}

fn look_up(table: &[(&str, u32)], name: &str) -> Option<u32> {
    table
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|&(_, value)| value)
}

/// Whether Java's code for this key is the character's own code.
fn is_character_key(key: char) -> bool {
    key.is_ascii_uppercase() || key.is_ascii_digit() || ",-./;=[\\]".contains(key)
}

fn key_code(name: &str) -> Option<u32> {
    let name = name.to_ascii_uppercase();
    if let Ok(key) = name.parse::<char>() {
        return is_character_key(key).then_some(key.into());
    }
    if let Some(number @ 1..=12) = name.strip_prefix('F').and_then(|n| n.parse::<u32>().ok()) {
        return Some(F1 + number - 1);
    }
    look_up(&KEY_NAMES, &name).or_else(|| name.strip_prefix('#')?.parse().ok())
}

impl fmt::Display for Key {
    /// Writes a name unchanged, and a stroke in the form that [`Key::from_shortcut`] reads.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (code, modifiers) = match self {
            Self::None => return Ok(()),
            Self::Named(name) => return f.write_str(name),
            Self::Stroke { code, modifiers } => (*code, *modifiers),
        };
        for (name, _) in MODIFIERS.iter().filter(|(_, mask)| modifiers & mask != 0) {
            write!(f, "{name}+")?;
        }
        if let Some((name, _)) = KEY_NAMES.iter().find(|(_, known)| *known == code) {
            f.write_str(name)
        } else if let Some(key) = char::from_u32(code).filter(|&key| is_character_key(key)) {
            write!(f, "{key}")
        } else if (F1..F1 + 12).contains(&code) {
            write!(f, "F{}", code - F1 + 1)
        } else {
            write!(f, "#{code}")
        }
    }
}

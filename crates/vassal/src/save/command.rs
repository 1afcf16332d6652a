//! The commands that saves and logs consist of.
//!
//! Several hold passwords, so no command is public or can be printed.

use std::sync::Arc;

use crate::board_setup::{BoardSetup, MAX_BOARDS, board_setups};
use crate::piece::{Interner, MAX_TRAITS};
use crate::sequence::{self, Fields};
use crate::{Error, Piece, Point, chain};

/// The prefixes of Vassal's built-in commands that leave nothing behind in a game.
#[rustfmt::skip]
const IGNORED_PREFIXES: [&str; 7] = [
    "AUDIO\t", "CHECK", "FLARE\t", "SETUP_STACK", "SHOW_RESULTS\t", "begin_log", "end_log",
];

/// The prefixes of those that set some state which this crate does not report.
#[rustfmt::skip]
const OPAQUE_PREFIXES: [&str; 8] = [
    "CLOCK\t", "CLOCKCONTROL\t", "Events", "LOCKSPOTAB", "LOS\t", "PLUGIN\t", "SEMAIL\t", "SGKC\t",
];

pub(crate) enum Command {
    /// Clears the game.
    Begin,
    End,
    Add(Piece),
    Remove(String),
    Change(Box<StateChange>),
    Move(Box<Move>),
    /// Shifts a deck on its map, as Refresh Counters does in Vassal 3.5 and 3.6.
    MoveDeck {
        id: String,
        to: Point,
    },
    Boards {
        map: String,
        setup: Vec<BoardSetup>,
    },
    Property {
        /// The board of a zone's property, which only a save names.
        board: Option<String>,
        container: String,
        name: String,
        value: String,
        /// The value that it replaces, if the command says.
        old: String,
    },
    Turn {
        tracker: String,
        state: String,
    },
    Join(PlayerInfo),
    Leave {
        password: String,
    },
    /// The players whose masked pieces others may unmask.
    AllowUnmasking {
        passwords: Vec<String>,
    },
    Note(Box<RawNote>),
    Chat(String),
    Extension {
        name: String,
        version: String,
    },
    Undo,
    /// The text of one of Vassal's own commands whose state is only passed on, such as a chess
    /// clock's time.
    Opaque(String),
    Ignored,
    /// The text of a custom or unreadable command.
    Unknown(String),
}

pub(crate) struct StateChange {
    pub(crate) id: String,
    /// The new state of each trait that changed, by its depth from the outermost.
    pub(crate) states: Vec<(usize, Arc<str>)>,
    /// For a stack or deck, the new state even if it is the same, and the old one if known.
    pub(crate) container_state: Option<(Arc<str>, Option<Arc<str>>)>,
}

pub(crate) struct Move {
    pub(crate) id: String,
    pub(crate) map: Option<String>,
    pub(crate) to: Point,
    /// The piece that it lands on.
    pub(crate) onto: Option<String>,
    pub(crate) password: String,
}

/// A player's entry in the roster.
#[derive(Clone)]
pub(crate) struct PlayerInfo {
    pub(crate) password: String,
    pub(crate) name: String,
    pub(crate) side: String,
}

/// The start of the password that holds a seat which a scenario does not offer.
pub(super) const CLOSED_SEAT: &str = "liege closed seat: ";

impl PlayerInfo {
    /// Whether the entry is no player's, and only keeps its side from being taken.
    pub(crate) fn is_closed_seat(&self) -> bool {
        self.password.starts_with(CLOSED_SEAT)
    }
}

/// The tab of the notes window that a note is on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    /// The scenario's description.
    Scenario,
    /// A note that any player can read and edit.
    Public,
    /// A note that only its writer can read.
    Private,
    /// A note that only its writer can read until they reveal it.
    Delayed,
}

/// A note as the save has it, with its writer's password.
pub(crate) struct RawNote {
    pub(crate) kind: NoteKind,
    pub(crate) title: String,
    pub(crate) password: String,
    pub(crate) hidden: bool,
    pub(crate) text: String,
    /// The whole command, which for a delayed note also has its date and its writer's name.
    pub(crate) command: String,
}

impl Command {
    /// Whether it does something to a piece, a stack or a deck that is already there.
    pub(crate) fn acts_on_pieces(&self) -> bool {
        matches!(
            self,
            Self::Remove(_) | Self::Change(_) | Self::Move(_) | Self::MoveDeck { .. }
        )
    }

    /// Reads one command. An unreadable one becomes `Unknown`, and only an exceeded limit is an
    /// error.
    pub(crate) fn decode(text: &str, interner: &mut Interner) -> Result<Self, Error> {
        let known = match text.split_at_checked(2) {
            Some(("+/", _)) => match Piece::decode_interned(text, interner) {
                Err(limit @ Error::Limit { .. }) => return Err(limit),
                piece => piece.ok().map(Self::Add),
            },
            Some(("-/", id)) => Some(Self::Remove(id.into())),
            Some(("D/", rest)) => decode_change(sequence::split(rest, '/'), interner),
            Some(("M/", rest)) => decode_move(sequence::split(rest, '/')),
            _ => decode_component(text),
        };
        if matches!(&known, Some(Self::Boards { setup, .. }) if setup.len() > MAX_BOARDS) {
            return Err(Error::Limit {
                limit: MAX_BOARDS,
                unit: "boards on a map",
            });
        }
        Ok(known.unwrap_or_else(|| Self::Unknown(text.into())))
    }
}

/// A short name for an unknown command or trait, with none of its data.
pub(crate) fn label(text: &str) -> String {
    let word: String = text
        .chars()
        .take_while(|&c| c.is_alphabetic() || c == '_')
        .take(24)
        .collect();
    if word.is_empty() {
        text.chars().take(1).collect()
    } else {
        word
    }
}

fn decode_change(mut fields: Fields<'_>, interner: &mut Interner) -> Option<Command> {
    let (id, new, old) = (fields.next()?, fields.next()?, fields.next());
    let new = chain::split(&new, MAX_TRAITS);
    let old = old
        .as_deref()
        .map(|old| chain::split(old, MAX_TRAITS))
        .unwrap_or_default();
    let changed = new
        .iter()
        .enumerate()
        .filter(|&(depth, state)| old.get(depth) != Some(state));
    let states = changed
        .map(|(depth, state)| (depth, interner.intern(state)))
        .collect();
    let container_state = match new.as_slice() {
        [only] => Some((
            interner.intern(only),
            old.first().map(|old| interner.intern(old)),
        )),
        _ => None,
    };
    Some(Command::Change(Box::new(StateChange {
        id: id.into(),
        states,
        container_state,
    })))
}

fn decode_move(mut fields: Fields<'_>) -> Option<Command> {
    let optional = |text: &str| (text != "null").then(|| text.to_owned());
    Some(Command::Move(Box::new(Move {
        id: fields.next()?.into(),
        map: optional(&fields.next()?),
        to: Point::new(fields.next()?.parse().ok()?, fields.next()?.parse().ok()?),
        onto: optional(&fields.next()?),
        password: fields.nth(4).unwrap_or_default().into(),
    })))
}

fn decode_component(text: &str) -> Option<Command> {
    if let Some(message) = text.strip_prefix("CHAT") {
        return Some(Command::Chat(message.into()));
    }
    let mut fields = sequence::split(text, '\t');
    let head = fields.text();
    let rest = fields.rest().unwrap_or_default();
    let mut next = || fields.text().into_owned();
    let note = |kind, title, password, hidden, lines: &str| {
        Command::Note(Box::new(RawNote {
            kind,
            title,
            password,
            hidden,
            text: sequence::split(lines, '|').collect::<Vec<_>>().join("\n"),
            command: text.into(),
        }))
    };
    Some(match &*head {
        "begin_save" => Command::Begin,
        "end_save" => Command::End,
        "GlobalProperty" => {
            let mut fields = sequence::split(rest, ';').skip(1).map(String::from);
            let (id, value) = (fields.next()?, fields.next().unwrap_or_default());
            let (name, container, board) = match Vec::from_iter(id.split('\t'))[..] {
                [name, zone, board, map] => {
                    (name.into(), format!("{map}:{zone}"), Some(board.into()))
                }
                _ => (id, fields.next().unwrap_or_default(), None),
            };
            Command::Property {
                name,
                value,
                old: String::new(),
                container,
                board,
            }
        }
        "MutableProperty" => {
            let (name, old) = (next(), next());
            Command::Property {
                name,
                old,
                value: next(),
                container: next(),
                board: None,
            }
        }
        "DECKREPOS" => Command::MoveDeck {
            id: next(),
            to: Point::new(next().parse().ok()?, next().parse().ok()?),
        },
        "PLAYER" => Command::Join(PlayerInfo {
            password: next(),
            name: next(),
            side: next(),
        }),
        "PYREMOVE" => Command::Leave { password: next() },
        "UNMASK" => Command::AllowUnmasking {
            passwords: fields.map(String::from).collect(),
        },
        "NOTES" => note(
            NoteKind::Scenario,
            String::new(),
            String::new(),
            false,
            rest,
        ),
        "PNOTES" => note(NoteKind::Public, String::new(), String::new(), false, rest),
        "PNOTE" => note(NoteKind::Private, String::new(), next(), true, &next()),
        "SNOTE" => note(NoteKind::Delayed, next(), next(), next() == "true", &next()),
        "EXT" => Command::Extension {
            name: next(),
            version: next(),
        },
        "UNDO" => Command::Undo,
        // Vassal writes `null` for a logged command that it has no text for.
        "" | "null" => Command::Ignored,
        _ => {
            if let Some(map) = head.strip_suffix("BoardPicker") {
                Command::Boards {
                    map: map.into(),
                    setup: board_setups(text),
                }
            } else if let Some(tracker) = head.strip_prefix("TURN") {
                Command::Turn {
                    tracker: tracker.into(),
                    state: next(),
                }
            } else if OPAQUE_PREFIXES.iter().any(|start| text.starts_with(start)) {
                Command::Opaque(text.into())
            } else {
                IGNORED_PREFIXES
                    .iter()
                    .any(|start| text.starts_with(start))
                    .then_some(Command::Ignored)?
            }
        }
    })
}

//! Parses a save or log into commands.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufRead, Read};

use super::command::{Command, label};
use super::empty_stacks::EmptyStacks;
use super::passwords::Passwords;
use super::{BoardSetup, Fate, encoding, undo};
use crate::archive::{MAX_UNPACKED, too_large, unpacking_failed};
use crate::piece::Interner;
use crate::traits::TraitKind;
use crate::{Archive, Error, Metadata, Piece, sequence};

pub(super) const ESCAPE: u8 = 0x1b;
const MAX_COMMANDS: usize = 10_000_000;
const MAX_COMMAND_LENGTH: usize = 64 << 20;
const EXPECTED: &str = "a saved game or log";

/// A `.vsav` or `.vlog`: a game's state, and for a log the steps that follow it.
#[derive(Default)]
pub struct Recording {
    module: Option<Metadata>,
    save: Option<Metadata>,
    pub(crate) setup: Vec<Command>,
    pub(crate) steps: Vec<Vec<Command>>,
    /// What became of each step.
    pub(crate) fates: Vec<Fate>,
    pub(crate) passwords: Passwords,
}

impl Recording {
    /// Reads the bytes of a save or log, in any encoding that Vassal has used.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        if encoding::is_bare_game(&bytes) {
            return Self::read(bytes.as_slice());
        }
        let archive = Archive::open(bytes)?;
        if !archive.contains("savedGame") {
            return Err(Error::WrongKind {
                expected: EXPECTED,
                found: archive.description(),
            });
        }
        let mut recording = archive.stream("savedGame", |entry, _| Self::read(entry))?;
        recording.module = Metadata::of_module(&archive).filter(|module| !module.name.is_empty());
        recording.save = archive
            .read("savedata")
            .and_then(|bytes| Metadata::parse(&bytes))
            .ok();
        Ok(recording)
    }

    /// A game with these pieces on no map, as in a palette. The id of each is its index.
    pub fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let add = |(index, mut piece): (usize, Piece)| {
            piece.set_id(index.to_string());
            // A definition may keep the map on which its author last had it.
            _ = piece.place("null", crate::Point::default());
            Command::Add(piece)
        };
        let setup = Vec::from_iter(pieces.into_iter().enumerate().map(add));
        Self {
            passwords: Passwords::gather(setup.iter()),
            setup,
            ..Self::default()
        }
    }

    /// Parses the commands as a stream. They nest by escaping their separator, so the number of
    /// backslashes before one is its depth. Only depth 0 matters, as it starts a step, so the whole
    /// text is never in memory.
    fn read(source: impl Read) -> Result<Self, Error> {
        let plain = encoding::decode(source).map_err(unpacking_failed)?;
        let mut plain = plain.take(MAX_UNPACKED as u64 + 1);
        let mut recording = Self::default();
        let (mut interner, mut bytes) = (Interner::default(), Vec::new());
        let (mut at_top, mut in_step) = (true, false);
        let mut empty_stacks = EmptyStacks::default();
        for count in 0.. {
            if !read_command(&mut plain, count, &mut bytes)? {
                break;
            }
            if plain.limit() == 0 {
                return Err(too_large());
            }
            let (text, next_at_top) = split_separator(&bytes);
            let text = sequence::unquote(&text);
            let logged = text.strip_prefix("LOG\t");
            in_step &= !at_top;
            if !in_step && logged.is_some_and(|logged| logged != "null") {
                recording.steps.push(Vec::new());
                in_step = true;
            }
            at_top = next_at_top;
            if !in_step && empty_stacks.set_aside(text, recording.setup.len()) {
                continue;
            }
            match (
                Command::decode(logged.unwrap_or(text), &mut interner)?,
                recording.steps.last_mut(),
            ) {
                (Command::Ignored, _) => {}
                (command, Some(step)) if in_step => step.push(command),
                (command, _) => recording.setup.push(command),
            }
        }
        if !recording.steps.is_empty() || recording.setup.iter().any(Command::acts_on_pieces) {
            empty_stacks.put_back(&mut recording.setup, &mut interner)?;
        }
        if !recording
            .setup
            .iter()
            .any(|command| matches!(command, Command::End))
        {
            return Err(Error::Damaged("the game in it has no end".into()));
        }
        recording.passwords = Passwords::gather(recording.commands());
        recording.fates = undo::fates(&recording.steps);
        Ok(recording)
    }

    fn commands(&self) -> impl Iterator<Item = &Command> {
        self.setup.iter().chain(self.steps.iter().flatten())
    }

    /// The module that the game was saved from. Old files do not say.
    pub fn module(&self) -> Option<&Metadata> {
        self.module.as_ref()
    }

    /// The version of Vassal that wrote the file. Old files do not say.
    pub fn vassal_version(&self) -> Option<&str> {
        self.save.as_ref().map(|save| save.vassal_version.as_str())
    }

    /// How many times Vassal's step button can be pressed: 0 for a save. An undo is a step too.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The maps that the game starts with, as it names them, and their boards.
    pub fn boards(&self) -> impl Iterator<Item = (&str, &[BoardSetup])> {
        self.setup.iter().filter_map(|command| match command {
            Command::Boards { map, setup } => Some((map.as_str(), setup.as_slice())),
            _ => None,
        })
    }

    /// The side in each command by which a player joins or changes sides.
    pub fn sides(&self) -> impl Iterator<Item = &str> {
        self.commands().filter_map(|command| match command {
            Command::Join(player) if !player.is_closed_seat() => Some(player.side.as_str()),
            _ => None,
        })
    }

    /// Each piece as it was added, hidden or not, without the stacks and decks.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.commands().filter_map(|command| match command {
            Command::Add(piece)
                if !matches!(piece.base().kind(), TraitKind::Stack | TraitKind::Deck) =>
            {
                Some(piece)
            }
            _ => None,
        })
    }

    /// The names and versions of the extensions that were loaded.
    pub fn extensions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.setup.iter().filter_map(|command| match command {
            Command::Extension { name, version } => Some((name.as_str(), version.as_str())),
            _ => None,
        })
    }

    /// The number of custom or unreadable commands that were skipped, by prefix.
    pub fn unknown_commands(&self) -> BTreeMap<String, usize> {
        self.tally_unknown(self.commands())
    }

    /// As [`unknown_commands`](Self::unknown_commands), for the steps of a log alone.
    pub fn unknown_commands_in_steps(&self) -> BTreeMap<String, usize> {
        self.tally_unknown(self.steps.iter().flatten())
    }

    fn tally_unknown<'a>(
        &self,
        commands: impl Iterator<Item = &'a Command>,
    ) -> BTreeMap<String, usize> {
        self.tally(commands.filter_map(|command| match command {
            Command::Unknown(text) => Some(label(text)),
            _ => None,
        }))
    }

    /// The number of custom traits that the pieces have, by id. Hidden pieces count too.
    pub fn unknown_traits(&self) -> BTreeMap<String, usize> {
        let unknown = self
            .pieces()
            .flat_map(|piece| piece.traits_of(TraitKind::Unknown));
        self.tally(unknown.map(|custom| label(custom.id())))
    }

    fn tally(&self, labels: impl Iterator<Item = String>) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        for label in labels {
            *counts
                .entry(self.passwords.scrub_free_text(label))
                .or_default() += 1;
        }
        counts
    }
}

/// Reads the next command into `bytes`, with its separator, and returns whether there was one.
/// `count` is the number of commands read so far.
pub(super) fn read_command(
    plain: impl BufRead,
    count: usize,
    bytes: &mut Vec<u8>,
) -> Result<bool, Error> {
    bytes.clear();
    let mut command = plain.take(MAX_COMMAND_LENGTH as u64);
    match command
        .read_until(ESCAPE, bytes)
        .map_err(unpacking_failed)?
    {
        0 => Ok(false),
        MAX_COMMAND_LENGTH => Err(Error::Limit {
            limit: MAX_COMMAND_LENGTH >> 20,
            unit: "MiB in one command",
        }),
        _ if count >= MAX_COMMANDS => Err(Error::Limit {
            limit: MAX_COMMANDS,
            unit: "commands in a game",
        }),
        _ => Ok(true),
    }
}

/// A command's text, and whether the separator after it is at the top level.
fn split_separator(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (command, at_top) = match bytes.strip_suffix(&[ESCAPE]) {
        Some(escaped) => {
            let length = escaped
                .iter()
                .rposition(|&byte| byte != b'\\')
                .map_or(0, |last| last + 1);
            (&escaped[..length], length == escaped.len())
        }
        None => (bytes, true),
    };
    // Old versions wrote the platform's encoding.
    (liege_text::decode(command), at_top)
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("Recording");
        out.field("module", &self.module)
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}

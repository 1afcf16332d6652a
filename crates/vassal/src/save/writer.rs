//! Writes a saved game, such as a scenario, in the form that Vassal 3.6 reads.

use std::collections::HashSet;

use super::command::CLOSED_SEAT;
use crate::board_setup::BoardSetup;
use crate::scope::Scope;
use crate::traits::{Trait, TraitKind, Value, deck, stack};
use crate::{ArchiveWriter, EncodeError, Metadata, Piece, Point, sequence};

/// The XOR key of a written save. Any key will do, and a fixed one keeps the bytes the same.
const OBFUSCATION_KEY: u8 = 0x4c;
/// The id of the first piece. Vassal takes ids from the clock, so small ones never collide with
/// pieces made in play.
const FIRST_ID: usize = 1_000_001;

/// The state of one level of a turn tracker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TurnLevelState {
    /// A counter. The save overrides the module's loop settings, so they must be repeated here.
    Counter {
        /// The current number.
        value: i32,
        /// The number after which it starts again, if it loops.
        loop_limit: Option<i32>,
    },
    /// A list.
    List {
        /// The current item, from 0.
        index: usize,
        /// How many items it has.
        length: usize,
    },
}

impl TurnLevelState {
    /// The state of a tracker whose `levels` are nested, outermost first.
    pub fn encode(levels: &[Self]) -> Result<String, EncodeError> {
        let mut inner = None;
        for level in levels.iter().rev() {
            let own = match *level {
                Self::Counter { value, loop_limit } => {
                    format!(
                        "{value};0;{};{}",
                        loop_limit.is_some(),
                        loop_limit.unwrap_or(-1)
                    )
                }
                Self::List { index, length } => {
                    format!("{index};0;0;{}", vec![true; length].to_field()?)
                }
            };
            inner = Some(match inner {
                Some(inner) => format!("{own};{}", sequence::join([inner], ';')?),
                None => own,
            });
        }
        Ok(format!("0|{}", inner.unwrap_or_default()))
    }

    /// The reverse of [`encode`](Self::encode). Of levels that stand side by side, it reads the first.
    pub fn decode(state: &str) -> Vec<Self> {
        let mut levels = Vec::new();
        let mut next = sequence::split(state, '|').nth(1).map(String::from);
        while let Some(level) = next.filter(|level| !level.is_empty()) {
            let mut fields = sequence::split(&level, ';');
            let current = fields.int_or(0);
            // A counter says here whether it loops, and a list gives the number of its first item.
            let loops = fields.nth(1).and_then(|flag| flag.parse::<bool>().ok());
            let last = fields.text();
            levels.push(match loops {
                Some(loops) => Self::Counter {
                    value: current,
                    loop_limit: last.parse().ok().filter(|_| loops),
                },
                None => Self::List {
                    index: current.try_into().unwrap_or(0),
                    length: sequence::list(&last).len(),
                },
            });
            next = fields.next().map(String::from);
        }
        levels
    }
}

/// Builds a saved game. Pieces must have their [prototypes expanded](crate::Prototypes::expand)
/// and their [gpid set](Piece::with_gpid); those added later are drawn on top.
#[derive(Default)]
pub struct SaveWriter {
    pieces: Vec<String>,
    pub(super) components: Vec<String>,
    /// The ids that pieces have brought with them, and that no other may get.
    taken_ids: HashSet<String>,
    ids_tried: usize,
}

impl SaveWriter {
    /// A game with nothing in it. The module's at-start stacks are not placed when it is loaded.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`new`](Self::new), for a game in which some pieces already have these ids.
    pub(super) fn avoiding_ids<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        Self {
            taken_ids: ids.map(String::from).collect(),
            ..Self::default()
        }
    }

    fn new_id(&mut self) -> String {
        loop {
            let id = (FIRST_ID + self.ids_tried).to_string();
            self.ids_tried += 1;
            if !self.taken_ids.contains(&id) {
                return id;
            }
        }
    }

    /// Lays out a map's boards. Every map needs this, even one with a single board.
    pub fn boards(&mut self, map: &str, boards: &[BoardSetup]) -> Result<(), EncodeError> {
        let mut fields = vec![format!("{map}BoardPicker")];
        for board in boards {
            let name = [board.name.as_str()]
                .into_iter()
                .chain(board.reversed.then_some("rev"));
            fields.extend([
                sequence::join(name, '/')?,
                board.column.to_string(),
                board.row.to_string(),
            ]);
        }
        self.push_command(&fields, '\t')
    }

    /// Places a piece outside any stack, as a non-stacking piece must be, and returns its id.
    pub fn piece(&mut self, map: &str, at: Point, mut piece: Piece) -> Result<String, EncodeError> {
        let own = piece.id().filter(|id| self.taken_ids.contains(*id));
        let id = own.map(String::from).unwrap_or_else(|| self.new_id());
        piece.set_id(id.clone());
        piece.place(map, at)?;
        self.pieces.push(piece.encode()?);
        Ok(id)
    }

    /// Places a stack, bottom piece first, and gives the pieces' ids. A piece that can stack
    /// belongs in one even when it is alone.
    pub fn stack(
        &mut self,
        map: &str,
        at: Point,
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Result<Vec<String>, EncodeError> {
        let ids = self.place_all(map, at, pieces)?;
        let base = Trait::new(TraitKind::Stack).with(stack::PIECES, sequence::join(&ids, ';')?);
        self.piece(map, at, Piece::new(base))?;
        Ok(ids)
    }

    /// Places a [`TraitKind::Deck`] with its cards, bottom card first, and gives the cards' ids.
    pub fn deck(
        &mut self,
        map: &str,
        at: Point,
        definition: Trait,
        cards: impl IntoIterator<Item = Piece>,
    ) -> Result<Vec<String>, EncodeError> {
        let ids = self.place_all(map, at, cards)?;
        self.piece(map, at, Piece::new(definition.with(deck::PIECES, &ids)))?;
        Ok(ids)
    }

    fn place_all(
        &mut self,
        map: &str,
        at: Point,
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Result<Vec<String>, EncodeError> {
        pieces
            .into_iter()
            .map(|piece| self.piece(map, at, piece))
            .collect()
    }

    /// Sets a global property.
    pub fn property(&mut self, scope: &Scope, name: &str, value: &str) -> Result<(), EncodeError> {
        self.push_command(
            &["GlobalProperty\t", name, value, &scope.container_id()],
            ';',
        )
    }

    /// As [`property`](Self::property), with the command that play uses. Vassal offers that to
    /// containers and the other to each property in turn, so this loads faster if there are thousands.
    pub fn change_property(
        &mut self,
        scope: &Scope,
        name: &str,
        value: &str,
    ) -> Result<(), EncodeError> {
        self.push_command(
            &["MutableProperty", name, "", value, &scope.container_id()],
            '\t',
        )
    }

    /// Keeps Vassal from offering a side to players, by seating nobody in it.
    pub fn close_seat(&mut self, side: &str) -> Result<(), EncodeError> {
        let password = format!("{CLOSED_SEAT}{side}");
        self.push_command(&["PLAYER", &password, "-", side], '\t')
    }

    /// Sets the state of the module's turn tracker at index `tracker`. `levels` are nested,
    /// outermost first.
    pub fn turn(&mut self, tracker: usize, levels: &[TurnLevelState]) -> Result<(), EncodeError> {
        self.turn_state(tracker, &TurnLevelState::encode(levels)?)
    }

    pub(super) fn turn_state(&mut self, tracker: usize, state: &str) -> Result<(), EncodeError> {
        self.push_command(&[&format!("TURNTurnTracker{tracker}"), state], '\t')
    }

    pub(super) fn push_command(
        &mut self,
        fields: &[impl AsRef<str>],
        delimiter: char,
    ) -> Result<(), EncodeError> {
        let command = sequence::join(fields, delimiter)?;
        if command.contains('\x1b') {
            return Err(EncodeError::Character {
                character: '\x1b',
                place: "a saved game",
            });
        }
        self.components.push(command);
        Ok(())
    }

    /// The bytes of a `.vsav` file for `module`, with `description` as its comment. Its commands are
    /// plain text, which Vassal reads soonest.
    pub fn finish(self, module: &Metadata, description: &str) -> Result<Vec<u8>, EncodeError> {
        self.finish_with(module, description, String::into_bytes)
    }

    /// As [`finish`](Self::finish), with the commands put through `encode`.
    pub(super) fn finish_with(
        self,
        module: &Metadata,
        description: &str,
        encode: fn(String) -> Vec<u8>,
    ) -> Result<Vec<u8>, EncodeError> {
        let body = self
            .pieces
            .iter()
            .chain(&self.components)
            .map(String::as_str);
        let commands = ["begin_save"]
            .into_iter()
            .chain(body)
            .chain(["SETUP_STACK\t", "end_save"]);
        let game = encode(sequence::join(commands, '\x1b')?);
        let mut archive = ArchiveWriter::new();
        archive.add("savedGame", game)?;
        archive.add(
            "savedata",
            Metadata::new("", &module.version, description).to_xml()?,
        )?;
        archive.add("moduledata", module.to_xml()?)?;
        Ok(archive.to_vec())
    }
}

/// A game's commands in the obfuscated form, which every Vassal since version 3 reads.
pub(super) fn obfuscate(plain: &[u8]) -> Vec<u8> {
    let hex =
        |byte: u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
    let mut out = Vec::with_capacity(2 * plain.len() + 7);
    out.extend(b"!VCSK");
    out.extend(hex(OBFUSCATION_KEY));
    out.extend(plain.iter().flat_map(|byte| hex(byte ^ OBFUSCATION_KEY)));
    out
}

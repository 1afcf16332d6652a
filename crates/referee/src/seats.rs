//! Frees the seats of a game, and takes its players' passwords out.

use std::path::PathBuf;

use liege_vassal::module::Module;
use liege_vassal::save::{self, Recording, RosterEntry, SavedGame};
use liege_vassal::{EncodeError, Metadata};

/// The comment on a save whose seats were changed.
const DESCRIPTION: &str = "Seats changed by Liege";

/// Why the seats of a game could not be changed.
#[derive(Debug, thiserror::Error)]
pub enum SeatError {
    /// Nobody holds the side that was typed.
    #[error("nobody holds the side `{typed}`; {}", match taken.as_slice() {
        [] => "every side is free".to_owned(),
        taken => format!("the sides that are taken are {}", taken.join(", ")),
    })]
    NotTaken {
        /// The side as it was typed.
        typed: String,
        /// The sides that players hold.
        taken: Vec<String>,
    },
    /// The file at this path cannot become a save without its module.
    #[error("`{}` cannot be written as a save without its module; give that with --module", .0.display())]
    NeedsModule(PathBuf),
    /// The game cannot be read.
    #[error(transparent)]
    Unreadable(#[from] liege_vassal::Error),
    /// The game holds a text that no save can.
    #[error("cannot write the game as a save")]
    Unwritable(#[from] EncodeError),
}

/// A game's last position, whose seats can be changed.
pub struct Seating<'a> {
    saved: SavedGame,
    module: Option<&'a Module>,
    metadata: Metadata,
}

/// A save in which a seat is free.
pub struct FreedSeat {
    /// The bytes of the save.
    pub save: Vec<u8>,
    /// The side, as the game spells it.
    pub side: String,
    /// Whether the seat and its hidden pieces now belong to the new password. If not, the player
    /// owned nothing by password, and anyone can take the side.
    pub needs_password: bool,
}

impl<'a> Seating<'a> {
    /// Takes the last position of the game at `path`. A log needs its module.
    pub fn new(
        path: PathBuf,
        recording: &Recording,
        module: Option<&'a Module>,
    ) -> Result<Self, SeatError> {
        let own = module.map(|it| Metadata::new(it.name(), it.version(), ""));
        let metadata = recording.module().cloned().or(own);
        let metadata = metadata.filter(|_| module.is_some() || recording.steps() == 0);
        Ok(Self {
            metadata: metadata.ok_or(SeatError::NeedsModule(path))?,
            saved: recording.end(module).to_saved()?,
            module,
        })
    }

    /// Frees the side that was `typed`. What its player owned by password passes to `new_password`.
    pub fn free(mut self, typed: &str, new_password: &str) -> Result<FreedSeat, SeatError> {
        let seats = &self.saved.seats;
        let is_player = |it: &&RosterEntry| it.is_player();
        let find = |test: &dyn Fn(&str) -> bool| {
            seats
                .iter()
                .position(|it| it.is_player() && test(it.side()))
        };
        let index = find(&|side| side == typed)
            .or_else(|| find(&|side| side.to_lowercase() == typed.trim().to_lowercase()));
        let index = index.ok_or_else(|| SeatError::NotTaken {
            typed: typed.into(),
            taken: seats
                .iter()
                .filter(is_player)
                .map(|it| it.side().into())
                .collect(),
        })?;
        let seat = self.saved.seats[index].clone();
        let needs_password = self.saved.has_belongings(&seat);
        if !needs_password {
            self.saved.seats.remove(index);
        }
        let save = self.saved.write(&self.metadata, DESCRIPTION)?;
        Ok(FreedSeat {
            save: save::hand_over(save, self.module, &seat, new_password)?,
            side: seat.side().into(),
            needs_password,
        })
    }

    /// A save with nobody in it, fit to be a scenario. Also gives the made-up passwords that own its
    /// hidden pieces, if any does.
    pub fn free_all(mut self) -> Result<(Vec<u8>, Vec<String>), SeatError> {
        let has_owners = self
            .saved
            .seats
            .iter()
            .any(|it| self.saved.has_belongings(it));
        self.saved
            .seats
            .retain(|it| !it.is_player() && it.side() != RosterEntry::OBSERVER);
        let (save, made_up) =
            save::strip_passwords(self.saved.write(&self.metadata, DESCRIPTION)?, self.module)?;
        Ok((save, if has_owners { made_up } else { Vec::new() }))
    }
}

//! Finds each of a game's sides in the new module, so that players keep their seats and secrets.

use liege_rules::{SIDES, say};
use liege_vassal::save::RosterEntry;
use liege_vassal::{EncodeError, Piece};

use super::changes::{Changes, Section};
use super::version::Versions;

/// The owner of the cards in a face-down deck.
const NOBODY: &str = "nobody";

/// The new names of the sides. A save holds a side's name, and only the old module its id.
pub struct SideNames<'a>(pub &'a Versions<'a>);

impl SideNames<'_> {
    /// What the new module calls the side that the game calls `name`, if players can still take it.
    fn get(&self, name: &str) -> Option<String> {
        let Versions { new, old } = self.0;
        let mut sides = new
            .data
            .tables
            .get(SIDES)
            .into_iter()
            .flat_map(|it| &it.rows);
        let by_id = old.as_ref().and_then(|old| {
            let mut rows = old.data.tables.get(SIDES)?.rows.iter();
            let (id, _) = rows.find(|(_, row)| old.stored(&row.name) == name)?;
            sides.clone().find(|(new_id, _)| *new_id == id)
        });
        let row = by_id
            .or_else(|| sides.clone().find(|(_, row)| row.name.matches(name)))
            .or_else(|| sides.find(|(id, _)| id.to_lowercase() == name.to_lowercase()));
        let seat = old.as_ref().and_then(|old| {
            let mut seats = old.data.seats.iter();
            let (role, _) = seats.find(|(_, it)| old.stored(it) == name)?;
            new.data.seats.get(role)
        });
        let now = seat.or(row.map(|(_, row)| &row.name));
        let now = now.map_or(name, |it| new.stored(it));
        let can_be_taken =
            new.module.sides().contains(&now) || [RosterEntry::OBSERVER, NOBODY].contains(&now);
        can_be_taken.then(|| now.to_owned())
    }

    /// Renames each player's side. A player whose side is gone loses the seat, so that Vassal offers
    /// them another.
    pub fn carry_seats(&self, seats: &mut Vec<RosterEntry>, changes: &mut Changes<'_>) {
        seats.retain_mut(|seat| {
            let old = seat.side().to_owned();
            let Some(now) = self.get(&old) else {
                let heading = say!(
                    "Seats of sides that are gone. What those sides hid stays hidden from all. If one was only renamed, add --from:",
                    "Puestos de bandos que ya no están. Lo que ocultaron queda oculto para todos. Si uno solo cambió de nombre, añade --from:",
                );
                changes.public(Section::Lost, heading, old);
                return false;
            };
            if now != old {
                let heading = say!("Sides with a new name:", "Bandos con otro nombre:");
                changes.public(Section::Changed, heading, format!("{old} → {now}"));
            }
            seat.set_side(&now);
            true
        });
    }

    /// Renames the side that hid a piece. If that is gone the piece stays hidden, since a secret that
    /// is shown by mistake cannot be taken back.
    pub fn carry_owner(
        &self,
        piece: &mut Piece,
        changes: &mut Changes<'_>,
    ) -> Result<(), EncodeError> {
        let mut is_ownerless = false;
        piece.rename_hiding_sides(|side| {
            let now = self.get(side);
            is_ownerless |= now.is_none();
            now
        })?;
        if is_ownerless {
            let heading = say!(
                "The owner of these hidden pieces, whose side is gone, so that nobody can show them:",
                "El dueño de estas fichas ocultas, cuyo bando ya no está, así que nadie puede mostrarlas:",
            );
            changes.piece(Section::Lost, heading, piece);
        }
        Ok(())
    }
}

//! Changes the passwords in a save or a log, and nothing else in it.

use super::anonymize::Anonymizer;
use super::saved_game::{RosterEntry, SavedGame};
use crate::module::Module;
use crate::traits::{DataType, TraitKind};
use crate::{Archive, ArchiveWriter, Element, Error, sequence};

const ENTRY: &str = "game.vsav";

/// An anonymizer for one game. A password that is also one of the module's words is left in texts.
fn anonymizer(game: &[u8], module: Option<&Module>) -> Result<Anonymizer, Error> {
    let mut holder = ArchiveWriter::new();
    let bytes = holder.add(ENTRY, game).map(|()| holder.to_vec());
    let archive = Archive::open(bytes.map_err(|it| Error::Damaged(it.to_string()))?)?;
    let words = module.map_or_else(|| Element::new("none"), |it| it.build_file().clone());
    Ok(Anonymizer::of_parts(archive, words, &[ENTRY.into()]))
}

/// A save or a log with a made-up password for each real one, and those made-up passwords.
pub fn strip_passwords(
    game: Vec<u8>,
    module: Option<&Module>,
) -> Result<(Vec<u8>, Vec<String>), Error> {
    let anonymizer = anonymizer(&game, module)?;
    let made_up = anonymizer
        .placeholders()
        .into_iter()
        .map(String::from)
        .collect();
    Ok((anonymizer.anonymize_entry(ENTRY)?.unwrap_or(game), made_up))
}

/// A save in which all that belonged to the player of `seat` belongs to the password `new`.
pub fn hand_over(
    game: Vec<u8>,
    module: Option<&Module>,
    seat: &RosterEntry,
    new: &str,
) -> Result<Vec<u8>, Error> {
    let anonymizer = anonymizer(&game, module)?.replacing(&seat.0.password, new);
    Ok(anonymizer.anonymize_entry(ENTRY)?.unwrap_or(game))
}

impl SavedGame {
    /// Whether some piece or note belongs to this player's password, rather than to their side.
    pub fn has_belongings(&self, seat: &RosterEntry) -> bool {
        let password = seat.0.password.as_str();
        let owns = self.pieces().flat_map(|it| it.traits()).any(|each| {
            let is_ownable = each
                .kind()
                .all_fields()
                .any(|it| it.data_type == DataType::Owner)
                || each.kind() == TraitKind::Unknown;
            is_ownable && sequence::split(each.state_text(), ';').text() == password
        });
        let notes = self
            .verbatim
            .iter()
            .filter(|it| it.starts_with("PNOTE\t") || it.starts_with("SNOTE\t"));
        // Vassal saves a private note for every player, even an empty one.
        let mut notes = notes.map(|it| Vec::from_iter(sequence::split(it, '\t')));
        let has_note = notes.any(|it| {
            it.iter().any(|field| field == password)
                && it.last().is_some_and(|text| !text.is_empty())
        });
        !password.is_empty() && (owns || has_note)
    }
}

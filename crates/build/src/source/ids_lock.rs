//! Reads and writes `ids.lock`, which records the permanent number by which Vassal knows each
//! piece.
//!
//! A number comes from a hash of the piece's id, not from a counter, so two branches that each add a
//! piece merge cleanly, and a lost lock file costs only the record of retired numbers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;

use liege_reader::{ErrorCode, Folder, ReadError, Reader};
use liege_rules::{Finding, say};
use sha2::{Digest, Sha256};

use crate::game::Game;

/// The name of the file, in a module's folder, that records each piece's number.
pub const IDS_LOCK: &str = "ids.lock";

const FORMAT: i32 = 1;
const DESCRIPTION_JOINT: &str = " | ";
/// The largest piece number. The rest of a Java `int` is for the pieces that scripts place, and for
/// Vassal's editor.
const MAX_NUMBER: u32 = 999_999_999;

/// The number of every piece that the game has or once had.
#[derive(Debug, Default, PartialEq, Eq, Clone)]
struct LockFile {
    pieces: BTreeMap<String, u32>,
    retired: BTreeMap<String, u32>,
    /// The numbers of an imported module's new pieces, by their descriptions.
    added: BTreeMap<String, u32>,
}

/// The pieces' numbers, as the lock file records them and as the game now needs them.
#[derive(Clone, Debug, Default)]
pub struct PieceIds {
    recorded: LockFile,
    current: LockFile,
}

impl PieceIds {
    /// The numbers in a folder's lock file, and the findings on it.
    pub(super) fn read(folder: &Folder) -> (Self, Vec<Finding>) {
        let mut reader = Reader::new(folder);
        let recorded = LockFile::read(&mut reader).unwrap_or_default();
        let current = recorded.clone();
        (Self { recorded, current }, reader.findings)
    }

    /// Numbers the game's generated pieces.
    pub(super) fn update(&mut self, game: &Game) {
        let pieces = game
            .kinds
            .keys()
            .flat_map(|kind| game.table(kind).rows.keys());
        self.current = std::mem::take(&mut self.current).updated(pieces.map(String::as_str));
    }

    /// The numbers of pieces that are written in Vassal's own terms with no `gpid`. Each is described by
    /// its name, its image and where it is, and keeps its number if just one of those changes.
    pub(super) fn number_added(
        &mut self,
        pieces: &[[String; 3]],
        mut taken: HashSet<u32>,
    ) -> Vec<u32> {
        let added = &mut self.current.added;
        taken.extend(added.values());
        let mut numbers = vec![None; pieces.len()];
        for shared in [3, 2] {
            for (piece, number) in pieces
                .iter()
                .zip(&mut numbers)
                .filter(|(_, number)| number.is_none())
            {
                let is_alike = |key: &&String| {
                    key.split(DESCRIPTION_JOINT)
                        .zip(piece)
                        .filter(|(a, b)| a == b)
                        .count()
                        >= shared
                };
                *number = added
                    .keys()
                    .find(is_alike)
                    .cloned()
                    .and_then(|key| added.remove(&key));
            }
        }
        let numbered = pieces.iter().zip(numbers).map(|(piece, number)| {
            let description = piece.join(DESCRIPTION_JOINT);
            let number = number.unwrap_or_else(|| free_number(&description, &mut taken));
            let copies = (2..).map(|copy| format!("{description}{DESCRIPTION_JOINT}{copy}"));
            let key = std::iter::once(description.clone())
                .chain(copies)
                .find(|it| !added.contains_key(it));
            added.extend(key.map(|it| (it, number)));
            number
        });
        numbered.collect()
    }

    pub fn number(&self, piece: &str) -> u32 {
        self.current.pieces[piece]
    }

    /// The number of a piece that keeps all its fields in one trait: its own, counted from the other
    /// end. Refresh Counters then leaves alone a piece that keeps them apart, and loses no values.
    pub fn packed_number(&self, id: &str) -> u32 {
        MAX_NUMBER + 1 - self.number(id)
    }

    /// A warning, if the lock file at `path` is not as `build` would write it.
    pub fn stale_warning(&self, path: &str) -> Option<Finding> {
        if self.current == self.recorded {
            return None;
        }
        let only_in = |a: &LockFile, b: &LockFile| {
            let new = a.pieces.keys().filter(|id| !b.pieces.contains_key(*id));
            new.chain(a.added.keys().filter(|it| !b.added.contains_key(*it)))
                .count()
        };
        let (new, gone) = (
            only_in(&self.current, &self.recorded),
            only_in(&self.recorded, &self.current),
        );
        let message = say!(
            "{IDS_LOCK} is out of date (pieces added: {new}, removed: {gone})",
            "{IDS_LOCK} no está al día (fichas añadidas: {new}, quitadas: {gone})"
        );
        let hint = say!(
            "run `liege build`, and commit the file",
            "ejecuta `liege build` y guarda el archivo en el repositorio"
        );
        let mut finding = Finding::warning(ErrorCode::Lock.rule(), message).hint(hint);
        finding.file = Some(path.to_owned());
        Some(finding)
    }

    /// The lock file's text.
    pub fn text(&self) -> String {
        let mut text = format!(
            "# Written by `liege build`. Commit it: running games know their pieces by these numbers.\nformat = {FORMAT}\n"
        );
        for (title, numbers) in [
            ("pieces", &self.current.pieces),
            ("retired", &self.current.retired),
        ] {
            text += &format!("\n[{title}]\n");
            for (id, number) in numbers {
                let _ = writeln!(text, "{id} = {number}");
            }
        }
        if !self.current.added.is_empty() {
            text += "\n[added]\n";
        }
        for (description, number) in &self.current.added {
            let _ = writeln!(text, "{} = {number}", serde_json::json!(description));
        }
        text
    }
}

impl LockFile {
    fn read(reader: &mut Reader<'_>) -> Option<Self> {
        let file = match reader.load(IDS_LOCK) {
            Ok(file) => file,
            Err(ReadError::Missing) => return None,
            Err(error) => {
                reader.findings.push(Finding::error(
                    ErrorCode::Lock.rule(),
                    error.explain(IDS_LOCK),
                ));
                return None;
            }
        };
        let node = liege_reader::Node {
            span: file.span(0..usize::MAX),
            raw: liege_reader::RawValue::Table(reader.toml(file)?),
        };
        let top = reader.section(&node, &["format", "pieces", "retired", "added"])?;
        let format = top.require(reader, "format")?;
        reader.number(format, FORMAT..=FORMAT)?;

        let mut lock = Self::default();
        let mut first_use = HashMap::new();
        for (key, numbers) in [("pieces", &mut lock.pieces), ("retired", &mut lock.retired)] {
            for entry in reader.named(top.get(key)) {
                let Some(number) = reader.number(entry.node, 1..=MAX_NUMBER.cast_signed()) else {
                    continue;
                };
                if let Some(first) = first_use.insert(number, entry.node.span) {
                    reader.duplicate(&number.to_string(), entry.node.span, first);
                }
                numbers.insert(entry.id.to_owned(), number.unsigned_abs());
            }
        }
        for (description, entry) in top
            .get("added")
            .and_then(|it| reader.entries(it))
            .into_iter()
            .flatten()
        {
            let number = reader.number(&entry.node, 1..=MAX_NUMBER.cast_signed());
            lock.added
                .extend(number.map(|it| (description.clone(), it.unsigned_abs())));
        }
        Some(lock)
    }

    /// Returns the lock updated for a game that now has `pieces`. A retired piece that comes back
    /// takes its old number.
    fn updated<'a>(self, pieces: impl Iterator<Item = &'a str>) -> Self {
        let mut pieces: Vec<_> = pieces.collect();
        // Sorted, so that the rows' order does not decide which of two colliding ids takes the next
        // number.
        pieces.sort_unstable();
        let is_retired = |id: &&str| self.retired.contains_key(*id);
        if self.pieces.keys().eq(pieces.iter().copied()) && !pieces.iter().any(is_retired) {
            return self;
        }
        let numbers = self.retired.values().chain(self.pieces.values());
        let mut taken: HashSet<_> = numbers.copied().collect();
        let mut retired = self.retired;
        retired.extend(self.pieces);
        let pieces = pieces.into_iter().map(|id| {
            let number = retired
                .remove(id)
                .unwrap_or_else(|| free_number(id, &mut taken));
            (id.to_owned(), number)
        });
        Self {
            pieces: pieces.collect(),
            retired,
            added: self.added,
        }
    }
}

/// Takes the number that `name` hashes to, or the next that is free.
fn free_number(name: &str, taken: &mut HashSet<u32>) -> u32 {
    let hash = Sha256::digest(name);
    let mut number = u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]) % MAX_NUMBER + 1;
    while !taken.insert(number) {
        number = number % MAX_NUMBER + 1;
    }
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_retired_number_is_not_given_to_a_piece_that_hashes_to_it() {
        let wanted = LockFile::default().updated(["new"].into_iter()).pieces["new"];
        let before = LockFile {
            pieces: [("old".to_owned(), wanted)].into(),
            ..LockFile::default()
        };
        let after = before.updated(["new"].into_iter());
        assert_eq!(after.retired["old"], wanted);
        assert_eq!(after.pieces["new"], wanted + 1);
        assert_eq!(
            after.updated(["new", "old"].into_iter()).pieces["old"],
            wanted
        );
    }
}

//! The log of a campaign between six bots.
//!
//! The log has each change to a piece or a property, and each record. A log from Vassal also has
//! the chat, and a command for each changed field, which only add decoding time.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail};
use liege_rules::{Piece, Record, State};
use liege_vassal::sequence;

use crate::campaign;
use crate::games::Pieces;

const CULTURES: [&str; 6] = ["human", "orc", "dwarf", "elf", "norse", "troll"];

/// The first seed of a game that nobody wins in this many seasons. It changes with the rules.
pub fn lasting_seed(pieces: &Pieces, seasons: usize) -> Result<u64> {
    for seed in 1..=20 {
        let unlogged = Box::new(|_: &State, _: &[Record]| ());
        if campaign::play(&pieces.data, &CULTURES, seed, seasons, unlogged)?.seasons == seasons {
            return Ok(seed);
        }
    }
    bail!("every game is won in fewer than {seasons} seasons")
}

/// The commands of a game of this many seasons.
pub fn play(pieces: &Pieces, seed: u64, seasons: usize) -> Result<String> {
    let mut scribe = Scribe {
        pieces,
        instances: HashMap::new(),
        count: 0,
        properties: BTreeMap::new(),
    };
    let start = scribe.commands(&crate::table::empty_map(&pieces.data), &[])?;
    let mut log = format!("begin_save\x1b{}\x1bend_save", start.join("\x1b"));
    let mut failure = Ok(());
    let write =
        Box::new(
            |state: &State, records: &[Record]| match scribe.commands(state, records) {
                Ok(commands) if commands.is_empty() => {}
                Ok(commands) => log.extend(["\x1bLOG\t", &commands.join("\\\x1b")]),
                Err(error) => failure = Err(error),
            },
        );
    campaign::play(&pieces.data, &CULTURES, seed, seasons, write)?;
    failure.map(|()| log)
}

/// The game state that the log has recorded so far.
struct Scribe<'a> {
    pieces: &'a Pieces,
    /// By serial: Vassal's id, the piece, and its encoded state.
    instances: HashMap<String, (usize, Piece, String)>,
    count: usize,
    properties: BTreeMap<String, String>,
}

impl Scribe<'_> {
    fn commands(&mut self, state: &State, records: &[Record]) -> Result<Vec<String>> {
        let (mut commands, mut globals) = (Vec::new(), Vec::new());
        let mut gone = std::mem::take(&mut self.instances);
        for piece in &state.pieces {
            let instance = match gone.remove(piece.serial()) {
                Some(known) if known.1 == *piece => known,
                known => {
                    self.count += 1;
                    let id = known.as_ref().map_or(self.count, |known| known.0);
                    let add = self.pieces.add(id, piece)?;
                    let now = sequence::split(&add, '/')
                        .last()
                        .context("no state")?
                        .into_owned();
                    globals.extend(self.pieces.global_fields(piece));
                    commands.extend(match known {
                        Some((_, _, before)) if before == now => None,
                        Some((_, _, before)) => {
                            Some(sequence::join(["D", &id.to_string(), &now, &before], '/')?)
                        }
                        None => Some(add),
                    });
                    (id, piece.clone(), now)
                }
            };
            self.instances.insert(piece.serial().to_owned(), instance);
        }
        commands.extend(gone.into_values().map(|(id, ..)| format!("-/{id}")));

        let written = records
            .iter()
            .map(|it| (Record::PROPERTY.to_owned(), it.to_string()));
        let others = state.properties.clone().into_iter().chain(globals);
        for (name, value) in written.chain(others.filter(|(name, _)| name != Record::PROPERTY)) {
            let before = self.properties.insert(name.clone(), value.clone());
            if before.as_ref() != Some(&value) {
                let fields = [
                    "MutableProperty",
                    &name,
                    &before.unwrap_or_default(),
                    &value,
                    "Module",
                ];
                commands.push(sequence::join(fields, '\t')?);
            }
        }
        Ok(commands)
    }
}

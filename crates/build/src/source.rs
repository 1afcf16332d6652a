//! Reads a module's folder into a checked [`Game`], reporting every error in one pass.

mod audit;
mod behaviours;
mod built_in_commands;
mod charts;
mod decks;
mod declared;
mod dice;
mod dice_tables;
mod done_marks;
mod existing;
mod fields;
mod generated_scripts;
mod help;
mod ids_lock;
mod implicit_fields;
mod kinds;
mod manifest;
mod maps;
mod menu_entries;
mod native;
mod openings;
mod origins;
mod pictures;
mod piece_names;
mod rows;
mod rules;
mod rules_file;
mod scenarios;
#[cfg(test)]
mod schema;
mod scripts;
mod seats;
pub(crate) mod spreadsheet;
mod standing_choices;
mod steps;
mod symbols;
mod tables;
mod turn;
mod two_way;
mod way_kinds;

use std::sync::LazyLock;

use liege_reader::{Folder, MANIFEST, Node, ReadError, Reader, SourceFiles};
use liege_rules::{Finding, Ruleset, Severity};

use crate::game::Game;
use crate::native::{Existing, Native};

pub use ids_lock::{IDS_LOCK, PieceIds};
pub use origins::Origins;
pub use rules_file::read_rules;

/// The contents of a module's folder, with the findings from reading it.
pub struct Source {
    /// The game, which is complete only if `findings` has no error. Otherwise it holds the parts
    /// that could be read, so that its art can be checked in the same pass.
    pub game: Game,
    pub ids: PieceIds,
    pub native: Native,
    pub findings: Vec<Finding>,
    files: SourceFiles,
    origins: Origins,
}

impl Source {
    /// Reads the folder. Fails only if there is no manifest to read.
    pub fn read(folder: &Folder, rulesets: &'static [Ruleset]) -> Result<Self, ReadError> {
        let mut reader = Reader::new(folder);
        let manifest = reader.load(MANIFEST)?;
        let mut game = Game::default();
        let mut origins = Origins::default();
        let mut ids = PieceIds::default();
        let mut native = Native::default();
        if let Some(document) = manifest::document(&mut reader, manifest) {
            // A large game's lock is slow to read, and seldom needed before the end.
            let lock = LazyLock::new(|| PieceIds::read(folder));
            let mut locked = LazyLock::new(|| lock.0.clone());
            rayon::join(
                || {
                    native = native::read(&mut reader, &document, &mut locked);
                    native.existing = read_game(
                        &mut reader,
                        &document,
                        rulesets,
                        &mut game,
                        &mut origins,
                        &native,
                    );
                },
                || LazyLock::force(&lock),
            );
            reader.findings.extend_from_slice(&lock.1);
            ids = std::mem::take(&mut *locked);
            ids.update(&game);
        }
        Ok(Self {
            game,
            ids,
            native,
            findings: reader.findings,
            files: reader.files,
            origins,
        })
    }

    pub fn has_errors(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.severity == Severity::Error)
    }

    /// Adds a finding, placed in the source by its [`Cell`](liege_rules::Cell) if it has no file yet.
    pub fn report(&mut self, finding: Finding) {
        self.findings
            .extend(self.origins.place(&self.files, finding));
    }

    /// Adds the lint findings on the built module, each placed where its component was written.
    pub fn report_built(&mut self, findings: Vec<Finding>) {
        let spans = self.native.spans();
        for mut finding in findings {
            finding.file = None;
            match spans.of(finding.location.as_deref().unwrap_or_default()) {
                Some(span) => self.findings.push(self.files.place(span, finding)),
                None => self.report(finding),
            }
        }
    }
}

/// Reads each section of the document into `game`. Later sections refer to earlier ones.
fn read_game(
    reader: &mut Reader<'_>,
    document: &Node,
    rulesets: &'static [Ruleset],
    game: &mut Game,
    origins: &mut Origins,
    native: &Native,
) -> Existing {
    let Some(top) = reader.section(document, manifest::KEYS) else {
        return Existing::default();
    };
    manifest::read(reader, &top, rulesets, game, origins);
    let declared = tables::read(reader, &top, game, origins);
    seats::read(reader, top.get("seats"), game);
    maps::read(reader, top.get("maps"), game, origins);
    let decks = decks::read(reader, top.get("decks"), &declared, game, origins);
    let actions = kinds::read(reader, &declared, game, origins);
    piece_names::check(reader, game, origins);
    manifest::read_groupings(reader, &top, game);
    turn::read(reader, &top, game);
    help::read(reader, &top, game, origins);
    built_in_commands::check_turn(
        reader,
        &declared,
        top.get("turn").is_some() || top.is_misspelt("turn"),
    );
    dice::read(reader, top.get("dice"), game, origins);
    two_way::buttons(reader, &declared, game, origins);
    decks::buttons(reader, &decks, game, origins);
    let conditions = rules::declare(reader, top.get("rules"), game);
    standing_choices::read(reader, top.get("choices"), game);
    audit::read_memory(reader, &declared, game);
    scripts::read(reader, &top, &actions, game, origins);
    audit::read(reader, top.get("audit"), &declared, game, origins);
    let needs_module = ["existing", "scenarios"]
        .iter()
        .any(|key| top.get(key).is_some());
    let module = (needs_module && !native.is_extension())
        .then(|| native.to_module(false))
        .flatten();
    let mut existing = existing::read(reader, top.get("existing"), module.as_ref(), game, origins);
    rules::read(reader, &conditions, game, origins, &existing);
    charts::read(reader, top.get("charts"), game, origins);

    let errors_so_far = reader.error_count();
    let mut data_is_valid = errors_so_far == 0;
    for finding in game
        .ruleset
        .map(|rules| rules.check_data(&game.data))
        .unwrap_or_default()
    {
        data_is_valid &= finding.severity != Severity::Error;
        reader
            .findings
            .extend(origins.place(&reader.files, finding));
    }
    scenarios::read(
        reader,
        top.get("scenarios"),
        game,
        origins,
        data_is_valid,
        module.as_ref(),
        &mut existing,
    );
    existing
}

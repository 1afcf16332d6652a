//! The list of rules. Each file holds the check, messages and explanation of one rule or of a few
//! related ones.
//!
//! A new rule also needs a summary and an example in `manual/vassal.toml` of `liege-findings`, and
//! a row in `docs/designers/lint.md`.

mod board_size;
mod coverage;
mod decks;
mod destinations;
mod duplicates;
mod expressions;
mod extension_target;
mod images;
mod keys;
mod library;
mod loops;
mod markers;
mod piece_ids;
mod pieces;
mod properties;
mod prototypes;
mod scenario_fit;
mod scenarios;
mod settings;
mod sounds_and_help;
mod start_stacks;
mod unreadable_files;
mod unused_images;
pub(crate) mod xml;

use crate::rule::Rule;

impl Rule {
    /// The rules whose errors an import by the first release did not record.
    pub(crate) const LATER: &[Self] = &[
        settings::MISPLACED,
        settings::INVALID,
        settings::MISSING_CLASS,
        pieces::UNREADABLE,
        unreadable_files::UNREADABLE,
        expressions::INVALID,
        properties::UNDEFINED,
        loops::ENDLESS,
        scenario_fit::MISFIT,
    ];

    /// Every rule, in the order in which findings are reported.
    pub const ALL: &[Self] = &[
        xml::MALFORMED,
        extension_target::UNKNOWN,
        settings::MISPLACED,
        settings::INVALID,
        settings::MISSING_CLASS,
        pieces::UNREADABLE,
        prototypes::UNKNOWN,
        prototypes::CYCLE,
        prototypes::VAST,
        duplicates::NAME,
        piece_ids::DUPLICATE,
        piece_ids::MALFORMED,
        images::MISSING,
        unreadable_files::UNREADABLE,
        sounds_and_help::MISSING_SOUND,
        sounds_and_help::MISSING_HELP,
        start_stacks::UNKNOWN_BOARD,
        start_stacks::UNKNOWN_LOCATION,
        destinations::UNKNOWN,
        decks::UNKNOWN,
        markers::UNKNOWN,
        keys::UNRECEIVED,
        expressions::UNBALANCED,
        expressions::INVALID,
        properties::UNDEFINED,
        loops::ENDLESS,
        scenarios::MISSING,
        scenarios::STALE,
        scenario_fit::MISFIT,
        scenario_fit::OUTDATED,
        scenario_fit::SEAT_TAKEN,
        unused_images::UNUSED,
        board_size::LARGE,
        library::VERSION,
        library::FILE_NAME,
        coverage::CUSTOM_CODE,
        coverage::MODULE_NOT_FOUND,
    ];
}

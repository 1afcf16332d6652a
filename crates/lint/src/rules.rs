//! The list of rules. Each file holds the check, messages and explanation of one rule or of a few
//! related ones.
//!
//! A new rule also needs a summary and an example in `manual/vassal.toml` of `liege-findings`, and
//! a row in `docs/designers/lint.md`.

mod board_size;
mod coverage;
mod decks;
mod destinations;
mod expressions;
mod extension_target;
mod images;
mod keys;
mod library;
mod markers;
mod piece_ids;
mod pieces;
mod prototypes;
mod scenarios;
mod sounds_and_help;
mod start_stacks;
mod unused_images;
pub(crate) mod xml;

use crate::rule::Rule;

impl Rule {
    /// Every rule, in the order in which findings are reported.
    pub const ALL: &[Self] = &[
        xml::MALFORMED,
        extension_target::UNKNOWN,
        pieces::UNREADABLE,
        prototypes::UNKNOWN,
        prototypes::CYCLE,
        prototypes::VAST,
        piece_ids::DUPLICATE,
        piece_ids::MALFORMED,
        images::MISSING,
        sounds_and_help::MISSING_SOUND,
        sounds_and_help::MISSING_HELP,
        start_stacks::UNKNOWN_BOARD,
        start_stacks::UNKNOWN_LOCATION,
        destinations::UNKNOWN,
        decks::UNKNOWN,
        markers::UNKNOWN,
        keys::UNRECEIVED,
        expressions::UNBALANCED,
        scenarios::MISSING,
        scenarios::STALE,
        unused_images::UNUSED,
        board_size::LARGE,
        library::VERSION,
        library::FILE_NAME,
        coverage::CUSTOM_CODE,
        coverage::MODULE_NOT_FOUND,
    ];
}

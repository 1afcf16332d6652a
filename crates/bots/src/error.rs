//! The reasons why the bots cannot play a module.

use liege_rules::rule_data::RuleDataError;
use liege_rules::script::RunError;

/// Why the bots cannot play a module.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The module has no rule data.
    #[error("Liege did not build it, so it has no scripts to play")]
    Foreign,
    /// The module names built-in rules that this release lacks.
    #[error("it needs the rules `{0}`, which this Liege lacks; upgrade Liege")]
    Ruleset(String),
    /// The module has no position to start from.
    #[error("it has no scenario to start from; add one under `[scenarios]`")]
    NoScenario,
    /// The module lacks the scenario that was asked for.
    #[error("it has no scenario `{wanted}`; {hint}")]
    UnknownScenario {
        /// The id that was asked for.
        wanted: String,
        /// The nearest id, or all of them.
        hint: String,
    },
    /// Its rule data cannot be read.
    #[error(transparent)]
    RuleData(#[from] RuleDataError),
    /// Its scripts cannot be read.
    #[error(transparent)]
    Scripts(#[from] RunError),
    /// A scenario cannot be unpacked.
    #[error(transparent)]
    Archive(#[from] liege_vassal::Error),
    /// A scenario cannot be read.
    #[error("a scenario cannot be read: {0}")]
    Scenario(#[from] liege_referee::Error),
}

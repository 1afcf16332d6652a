//! The copy of a game's data inside its module, so that a game is judged by the data it is played with.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{GameData, Ruleset};

/// The entry of a module that holds its rule data.
pub const RULE_DATA: &str = "liege/rules.json";
/// The entry of a module whose hash the rule data records.
pub const BUILD_FILE: &str = "buildFile.xml";

/// The format that is written. Every earlier one is read too: format 1 lacks what a replay needs.
const FORMAT: u64 = 2;

/// The contents of [`RULE_DATA`].
#[derive(Debug, Serialize, Deserialize)]
pub struct RuleData<Data = GameData> {
    format: u64,
    /// The built-in rules that referee the game, if any do.
    pub ruleset: Option<RulesetId>,
    build_file_sha256: String,
    /// The game's tables, maps, scripts and own rules.
    pub data: Data,
}

/// The name and version of a built-in ruleset.
#[derive(Debug, Serialize, Deserialize)]
pub struct RulesetId {
    /// The name that `ruleset` gives in module.toml.
    pub name: String,
    /// The ruleset's version when the module was built.
    pub version: u32,
}

impl<Data> RuleData<Data> {
    /// The rule data for a module with this build file.
    pub fn new(data: Data, ruleset: Option<&Ruleset>, build_file: &[u8]) -> Self {
        let ruleset = ruleset.map(|rules| RulesetId {
            name: rules.name().to_owned(),
            version: rules.version(),
        });
        Self {
            format: FORMAT,
            ruleset,
            build_file_sha256: sha256(build_file),
            data,
        }
    }
}

/// Why a module's rule data cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum RuleDataError {
    /// Its entry cannot be unpacked or parsed.
    #[error("its rule data is damaged")]
    Damaged(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// A later Liege wrote it.
    #[error("its rule data is in format {0}, and this Liege reads format {FORMAT}; upgrade Liege")]
    OtherFormat(u64),
}

impl RuleData {
    /// Parses the bytes of [`RULE_DATA`].
    pub fn parse(bytes: &[u8]) -> Result<Self, RuleDataError> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let damaged = |error: serde_json::Error| RuleDataError::Damaged(error.into());
        let Header { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        if !(1..=FORMAT).contains(&format) {
            return Err(RuleDataError::OtherFormat(format));
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// Whether this is the build file that Liege wrote. Vassal's editor rewrites it.
    pub fn matches(&self, build_file: &[u8]) -> bool {
        sha256(build_file) == self.build_file_sha256
    }
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    // In parts, since a browser optimises a busy function only between its calls.
    let parts = bytes.chunks(1 << 14);
    let digest = parts.fold(Sha256::new(), Sha256::chain_update).finalize();
    let halves = digest.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    halves
        .filter_map(|half| char::from_digit(half.into(), 16))
        .collect()
}

//! The figures that travel inside a module, so that a game is judged by those it is played with.

use anyhow::{Context, Result, bail};
use liege_rules::{GameData, Ruleset};
use liege_vassal::Archive;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The entry of a module that holds its rule data.
pub const RULE_DATA: &str = "liege/rules.json";
/// The entry of a module that Vassal builds it from.
pub const BUILD_FILE: &str = "buildFile.xml";

const FORMAT: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct RuleData<Data = GameData> {
    format: u64,
    /// The built-in rules that referee the game, if any do.
    pub ruleset: Option<RulesetId>,
    build_file_sha256: String,
    pub data: Data,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RulesetId {
    pub name: String,
    /// The ruleset's version when the module was built.
    pub version: u32,
}

impl<'a> RuleData<&'a GameData> {
    pub fn new(data: &'a GameData, ruleset: Option<&Ruleset>, build_file: &[u8]) -> Self {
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

impl RuleData {
    /// The rule data of a module; `None` if Liege did not build it.
    pub fn read(module: &Archive) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        if !module.contains(RULE_DATA) {
            return Ok(None);
        }
        let damaged = "its rule data is damaged";
        let bytes = module.read(RULE_DATA).context(damaged)?;
        let Header { format } = serde_json::from_slice(&bytes).context(damaged)?;
        if format != FORMAT {
            bail!(
                "its rule data is in format {format}, and this Liege reads format {FORMAT}; upgrade Liege"
            );
        }
        serde_json::from_slice(&bytes).context(damaged)
    }

    /// Whether the module is still as Liege built it, and has not been through Vassal's editor.
    pub fn describes(&self, module: &Archive) -> bool {
        module
            .read(BUILD_FILE)
            .is_ok_and(|bytes| sha256(&bytes) == self.build_file_sha256)
    }
}

/// The SHA-256 of `bytes`, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    let digest = Sha256::digest(bytes);
    let halves = digest.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    halves
        .filter_map(|half| char::from_digit(half.into(), 16))
        .collect()
}

//! Tells dropped files apart by their content, since a mail program may have renamed them.

use std::path::Path;

use liege_referee::{GameFile, module_id_of};
use liege_rules::{ModuleId, Text};
use liege_vassal::module::{BUILD_FILES, Module};
use liege_vassal::{Archive, Error, Metadata};
use serde::{Deserialize, Serialize};

use crate::messages;

/// The endings of the files that are meant for Vassal, so that a damaged one is never passed over.
const VASSAL_ENDINGS: [&str; 4] = [".vmod", ".vmdx", ".vsav", ".vlog"];

pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Module,
    Extension,
    /// House rules for a module that Liege did not build.
    Rules,
    /// A save, a log or exported JSON.
    Game,
    Waivers,
    /// A file of a module folder.
    Source,
    /// A zip archive of other files.
    Zip,
    Unknown,
}

#[derive(Debug, Serialize)]
pub struct Identity {
    role: Role,
    /// The module that the file is, or that it was played with.
    module: Option<ModuleId>,
}

/// The files of a session, by their roles.
#[derive(Default)]
pub struct Dropped {
    pub modules: Vec<File>,
    pub extensions: Vec<File>,
    pub games: Vec<File>,
    pub source: Vec<File>,
    pub rules: Option<File>,
    pub waivers: Option<File>,
}

impl Dropped {
    pub fn add(&mut self, role: Role, file: File) {
        match role {
            Role::Module => self.modules.push(file),
            Role::Extension => self.extensions.push(file),
            Role::Game => self.games.push(file),
            Role::Source => self.source.push(file),
            Role::Rules => self.rules = Some(file),
            Role::Waivers => self.waivers = Some(file),
            Role::Zip | Role::Unknown => {}
        }
    }
}

impl File {
    pub fn into_module(self) -> Result<Module, Text> {
        Module::open(self.bytes).map_err(|why| messages::unreadable(&self.path, &why))
    }
}

pub fn identify(path: &str, bytes: Vec<u8>) -> Result<Identity, Text> {
    let (name, identity) = (path.to_lowercase(), |role, module| {
        Ok(Identity { role, module })
    });
    if !bytes.starts_with(b"PK") {
        let is_meant = VASSAL_ENDINGS.iter().any(|it| name.ends_with(it));
        return match GameFile::from_bytes(Path::new(path), bytes) {
            Ok(game) => identity(Role::Game, game.module_id()),
            Err(_) if name.contains("rules") && name.contains(".toml") => {
                identity(Role::Rules, None)
            }
            Err(_)
                if name.contains("waiver")
                    && (name.contains(".toml") || name.ends_with(".txt")) =>
            {
                identity(Role::Waivers, None)
            }
            Err(error) if is_meant || messages::is_faulty_export(&error) => {
                Err(messages::of(&error))
            }
            Err(_) => identity(Role::Unknown, None),
        };
    }
    let zip = Archive::open(bytes).map_err(|why| messages::unreadable(path, &why))?;
    let named = Metadata::of_module(&zip).filter(|it| !it.name.is_empty());
    let named = named.map(|Metadata { name, version, .. }| ModuleId { name, version });
    if zip.contains("savedGame") {
        identity(Role::Game, named)
    } else if zip.contains("extensiondata") || name.ends_with(".vmdx") {
        identity(Role::Extension, named)
    } else if BUILD_FILES.iter().any(|it| zip.contains(it)) {
        let own = || Some(module_id_of(&Module::from_archive(zip).ok()?));
        identity(Role::Module, named.or_else(own))
    } else if name.ends_with(".zip") || VASSAL_ENDINGS.iter().any(|it| name.ends_with(it)) {
        identity(Role::Zip, None)
    } else {
        identity(Role::Unknown, None)
    }
}

/// The files in `zip`, unless they come to more than `limit` bytes.
pub fn entries(zip: &Archive, limit: u32) -> Result<Vec<File>, Error> {
    let mut room = limit as usize;
    let read = |path: String| {
        let claimed = zip.fingerprint(&path).map_or(0, |(size, _)| size);
        let too_large = Error::Limit {
            limit: limit as usize >> 20,
            unit: "MiB unpacked",
        };
        let fits = |size: u64| room.checked_sub(size.try_into().ok()?);
        fits(claimed).ok_or(too_large.clone())?;
        let bytes = zip.read_start(&path, room.saturating_add(1))?;
        room = fits(bytes.len() as u64).ok_or(too_large)?;
        // Some programs for Windows write its separator.
        let path = path.replace('\\', "/");
        Ok(File { path, bytes })
    };
    zip.names().map(read).collect()
}

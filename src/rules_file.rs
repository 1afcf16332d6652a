//! Finds and reads the file of rules for a module that Liege did not build.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use liege_rules::{Finding, GameData, Lang};
use liege_vassal::module::Module;

use crate::disk_folder;

const ENDING: &str = "rules.toml";

/// The file of rules beside a module: `NAME.rules.toml` for `NAME.vmod`.
pub fn beside(module: &Path) -> Option<PathBuf> {
    Some(module.with_extension(ENDING)).filter(|it| module.is_file() && it.is_file())
}

/// The path of the module beside a file of rules.
pub fn module_of(rules: &Path) -> Option<PathBuf> {
    let stem = rules
        .file_name()?
        .to_str()?
        .strip_suffix(ENDING)?
        .strip_suffix('.')?;
    Some(rules.with_file_name(format!("{stem}.vmod")))
}

/// The rules' data, unless one of the findings is an error.
pub fn read(path: &Path, module: &Module) -> Result<(Option<GameData>, Vec<Finding>)> {
    let (shown, name) = (
        path.display().to_string(),
        path.file_name().unwrap_or_default().to_string_lossy(),
    );
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    let folder = disk_folder::open(&folder).with_context(|| format!("cannot open `{shown}`"))?;
    liege_build::read_rules(&folder, &name, module)
        .map_err(|it| anyhow!("{}", it.explain(&shown).get(Lang::En)))
}

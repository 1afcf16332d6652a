//! Checks a module's file together with the files around it that Vassal would load too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use liege_lint::Companions;
use liege_rules::Finding;
use liege_vassal::module::Module;

use crate::module_files::{extensions_folder, files_with_suffix};

/// Lints the `.vmod` or `.vmdx` at `path`, with the module and extensions that Vassal would load
/// with it.
pub fn check_file(path: &Path) -> Result<Vec<Finding>> {
    let failed = || format!("cannot open `{}`", path.display());
    let bytes = fs::read(path).with_context(failed)?;
    liege_lint::check_bytes_with(path, bytes, |module| find_companions(path, module))
        .with_context(failed)
}

/// Finds the files that Vassal would load with `checked`, skipping any that cannot be read.
///
/// Vassal loads the extensions in `NAME_ext` with `NAME.vmod`. An extension that is not installed
/// there may lie beside its module.
pub fn find_companions(path: &Path, checked: &Module) -> Companions {
    let Ok(path) = std::path::absolute(path) else {
        return Companions::default();
    };
    let (module, module_path) = if checked.is_extension() {
        match find_module(&path, checked) {
            Some((module, module_path)) => (Some(module), module_path),
            None => return Companions::default(),
        }
    } else {
        (None, path.clone())
    };
    // A copy of the checked extension may be installed, and would repeat all its pieces.
    let others = files_with_suffix(&extensions_folder(&module_path), "vmdx")
        .into_iter()
        .filter(|other| other.file_name() != path.file_name());
    let id = |module: &Module| module.build_file().get("extensionId").map(String::from);
    let extensions = others
        .filter_map(|other| open(&other))
        .filter(|other| other.is_extension() && (id(other).is_none() || id(other) != id(checked)));
    Companions {
        module,
        extensions: extensions.collect(),
    }
}

/// The module that an extension is installed for, or else the one beside it that it names.
fn find_module(path: &Path, extension: &Module) -> Option<(Module, PathBuf)> {
    let modules_in = |folder: &Path| files_with_suffix(folder, "vmod");
    let open_module = |file: PathBuf| {
        let module = open(&file).filter(|module| !module.is_extension())?;
        Some((module, file))
    };
    // An extension that is switched off lies one folder deeper, in `inactive`.
    let installed = path.ancestors().skip(1).take(2).find_map(|folder| {
        let mut modules = modules_in(folder.parent()?).into_iter();
        open_module(modules.find(|file| extensions_folder(file) == folder)?)
    });
    installed.or_else(|| {
        let wanted = extension.build_file().get_or_empty("moduleVersion");
        let beside = modules_in(path.parent()?)
            .into_iter()
            .filter_map(open_module);
        beside
            .filter(|(module, _)| module.name() == extension.name())
            .max_by_key(|(module, _)| module.version() == wanted)
    })
}

fn open(path: &Path) -> Option<Module> {
    Module::open(fs::read(path).ok()?).ok()
}

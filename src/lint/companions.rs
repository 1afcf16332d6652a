//! Finds the files that Vassal loads together, and puts them together as it does.

use std::fs;
use std::path::{Path, PathBuf};

use liege_vassal::module::{MalformedXml, Module};
use liege_vassal::{Archive, Element};

use super::Companions;

/// A module with its extensions, and what tells the checked file's part from the rest.
pub(super) struct Assembly {
    pub whole: Module,
    pub role: Role,
    /// The checked file's own archive.
    pub archive: Archive,
    /// Those of its entries that Vassal's parser refuses.
    pub malformed_xml: Vec<MalformedXml>,
}

/// What the checked file is to the whole. An extension only ever appends components.
pub(super) enum Role {
    /// It is the module, which had this tree before any extension.
    Module(Element),
    /// It is this extension, which was added to the tree `before`.
    Extension { own: Element, before: Element },
    /// It is an extension whose module was not found.
    LoneExtension,
}

impl Companions {
    /// Vassal loads the extensions in `NAME_ext` with `NAME.vmod`. An extension that is not
    /// installed there may lie beside its module. Files that cannot be read are passed over.
    pub(super) fn find(path: &Path, checked: &Module) -> Self {
        let Ok(path) = std::path::absolute(path) else {
            return Self::default();
        };
        let (module, home) = if checked.is_extension() {
            match find_module(&path, checked) {
                Some((module, home)) => (Some(module), home),
                None => return Self::default(),
            }
        } else {
            (None, path.clone())
        };
        // A copy of the checked extension may be installed, and would repeat all its pieces.
        let others = files_in(&extensions_folder(&home), "vmdx")
            .into_iter()
            .filter(|other| other.file_name() != path.file_name());
        let id = |module: &Module| module.build_file().get("extensionId").map(String::from);
        let extensions = others.filter_map(|other| open(&other)).filter(|other| {
            other.is_extension() && (id(other).is_none() || id(other) != id(checked))
        });
        Self {
            module,
            extensions: extensions.collect(),
        }
    }

    pub(super) fn assemble(self, checked: Module) -> Assembly {
        let (archive, own) = (checked.archive().clone(), checked.build_file().clone());
        let malformed_xml = checked.malformed_xml();
        let extend = |module| self.extensions.iter().fold(module, Module::with_extension);
        let (whole, role) = match (checked.is_extension(), self.module) {
            (false, _) => (extend(checked), Role::Module(own)),
            (true, None) => (checked, Role::LoneExtension),
            (true, Some(module)) => {
                let module = extend(module);
                let before = module.build_file().clone();
                (
                    module.with_extension(&checked),
                    Role::Extension { own, before },
                )
            }
        };
        Assembly {
            whole,
            role,
            archive,
            malformed_xml,
        }
    }
}

/// The module that an extension is installed for, or else the one beside it that it names.
fn find_module(path: &Path, extension: &Module) -> Option<(Module, PathBuf)> {
    let modules_in = |folder: &Path| files_in(folder, "vmod");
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
        let wanted = extension.build_file().text_at("moduleVersion");
        let beside = modules_in(path.parent()?)
            .into_iter()
            .filter_map(open_module);
        beside
            .filter(|(module, _)| module.name() == extension.name())
            .max_by_key(|(module, _)| module.version() == wanted)
    })
}

fn extensions_folder(module: &Path) -> PathBuf {
    let mut name = module.with_extension("").into_os_string();
    name.push("_ext");
    name.into()
}

fn files_in(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|file| {
            file.extension()
                .is_some_and(|found| found.eq_ignore_ascii_case(suffix))
        })
        .filter(|file| file.is_file())
        .collect();
    files.sort();
    files
}

fn open(path: &Path) -> Option<Module> {
    Module::open(fs::read(path).ok()?).ok()
}

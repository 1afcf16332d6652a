//! Merges a module and its extensions as Vassal does.

use liege_vassal::module::{MalformedXml, Module};
use liege_vassal::{Archive, Element};

/// The files that Vassal would load together with the one being checked.
#[derive(Debug, Default)]
pub struct Companions {
    /// For an extension, the module that it extends.
    pub module: Option<Module>,
    /// The module's other active extensions.
    pub extensions: Vec<Module>,
}

/// A module merged with its extensions, and the data that tells the checked file's part from the
/// rest.
pub(crate) struct MergedModule {
    pub module: Module,
    pub role: FileRole,
    /// The checked file's own archive.
    pub archive: Archive,
    /// The checked file's entries that Vassal's XML parser refuses.
    pub malformed_xml: Vec<MalformedXml>,
}

/// Whether the checked file is the module or an extension. An extension only ever appends
/// components.
pub(crate) enum FileRole {
    /// The module, with its tree from before any extension was added.
    Module(Element),
    /// An extension, with its `own` tree and the tree `before` it was added.
    Extension { own: Element, before: Element },
    /// An extension whose module was not found.
    LoneExtension,
}

impl FileRole {
    /// Whether every file that Vassal would load is present.
    pub fn is_complete(&self) -> bool {
        !matches!(self, Self::LoneExtension)
    }
}

impl Companions {
    pub(crate) fn merge_with(self, checked: Module) -> MergedModule {
        let (archive, own) = (checked.archive().clone(), checked.build_file().clone());
        let malformed_xml = checked.malformed_xml();
        let extend = |module| self.extensions.iter().fold(module, Module::with_extension);
        let (merged, role) = match (checked.is_extension(), self.module) {
            (false, _) => (extend(checked), FileRole::Module(own)),
            (true, None) => (checked, FileRole::LoneExtension),
            (true, Some(module)) => {
                let module = extend(module);
                let before = module.build_file().clone();
                (
                    module.with_extension(&checked),
                    FileRole::Extension { own, before },
                )
            }
        };
        MergedModule {
            module: merged,
            role,
            archive,
            malformed_xml,
        }
    }
}

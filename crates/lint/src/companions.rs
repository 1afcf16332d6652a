//! Puts a module and its extensions together as Vassal does.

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

/// A module with its extensions, and what tells the checked file's part from the rest.
pub(crate) struct Assembly {
    pub whole: Module,
    pub role: Role,
    /// The checked file's own archive.
    pub archive: Archive,
    /// Those of its entries that Vassal's parser refuses.
    pub malformed_xml: Vec<MalformedXml>,
}

/// What the checked file is to the whole. An extension only ever appends components.
pub(crate) enum Role {
    /// It is the module, which had this tree before any extension.
    Module(Element),
    /// It is this extension, which was added to the tree `before`.
    Extension { own: Element, before: Element },
    /// It is an extension whose module was not found.
    LoneExtension,
}

impl Companions {
    pub(crate) fn assemble(self, checked: Module) -> Assembly {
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

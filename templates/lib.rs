//! The templates built into Liege: this folder's files. A module's own file of the same path takes
//! precedence.

use include_dir::{Dir, include_dir};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR");

/// The bytes of a built-in file, by a path such as `templates/counter.svg`.
pub fn read(path: &str) -> Option<&'static [u8]> {
    let name = path.strip_prefix("templates/")?;
    let of_the_crate = ["lib.rs", "Cargo.", "LICENSE-", "README.", "."];
    let is_crate_file = of_the_crate.iter().any(|start| name.starts_with(start));
    let file = TEMPLATES.get_file(name).filter(|_| !is_crate_file)?;
    Some(file.contents())
}

/// Whether [`read`] has a file at `path`.
pub fn is_built_in(path: &str) -> bool {
    read(path).is_some()
}

/// Where a module's folder keeps its [`workflow`].
pub const WORKFLOW: &str = ".github/workflows/module.yml";

/// The GitHub workflow that builds a module's folder with this version of Liege.
pub fn workflow() -> String {
    include_str!("starter/workflow.yml")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@REPOSITORY@", env!("CARGO_PKG_REPOSITORY"))
}

//! The templates built into the binary. A module's own file of the same path takes precedence.

use include_dir::{Dir, include_dir};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

pub fn read(path: &str) -> Option<&'static [u8]> {
    Some(
        TEMPLATES
            .get_file(path.strip_prefix("templates/")?)?
            .contents(),
    )
}

pub fn is_built_in(path: &str) -> bool {
    read(path).is_some()
}

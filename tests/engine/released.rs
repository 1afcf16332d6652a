//! The modules of the first release, which `build-released` builds from the repository's history.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::project::{Run, repository};

/// The released module of a game in `module-src`. The first call in a checkout takes minutes.
#[track_caller]
pub fn released(game: &str) -> PathBuf {
    let mut build = Command::new(repository("tests/engine/build-released"));
    let folder = Run::of(build.stderr(Stdio::inherit())).exits(0).stdout;
    PathBuf::from(folder.trim_end()).join(format!("{game}.vmod"))
}

//! Expands wildcards in arguments, which the shells of Windows leave to the program.

use std::ffi::OsString;
use std::path::Path;

use glob::{MatchOptions, Pattern};

const WILDCARDS: [char; 2] = ['*', '?'];

/// The files that `argument` matches, with `turn2` before `turn10`. An argument that names a file
/// itself, or matches none, stays as it is.
pub fn expand(argument: OsString) -> Vec<OsString> {
    let pattern = argument
        .to_str()
        .filter(|text| text.contains(WILDCARDS) && !Path::new(text).exists());
    let options = MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let matches = pattern.and_then(|text| glob::glob_with(&escape(text), options).ok());
    let mut paths: Vec<_> = matches.into_iter().flatten().flatten().collect();
    if paths.is_empty() {
        return vec![argument];
    }
    alphanumeric_sort::sort_path_slice(&mut paths);
    paths.into_iter().map(OsString::from).collect()
}

/// Escapes brackets, so that they are plain text, as they are in Windows.
fn escape(pattern: &str) -> String {
    let escaped = |c: char| match WILDCARDS.contains(&c) {
        true => c.to_string(),
        false => Pattern::escape(&c.to_string()),
    };
    pattern.chars().map(escaped).collect()
}

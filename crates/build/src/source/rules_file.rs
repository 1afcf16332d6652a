//! Reads a file of rules that lies beside a module which Liege did not build.

use liege_reader::{Folder, Node, RawValue, ReadError, Reader};
use liege_rules::{Finding, GameData, Severity};
use liege_vassal::module::Module;

use super::origins::Origins;
use super::{audit, existing, manifest, rules, tables};
use crate::game::Game;

const KEYS: &[&str] = &[
    "format",
    "languages",
    "sides",
    "tables",
    "existing",
    "rules",
];

/// Reads the rules in `file` for the pieces and boards of `module`. Gives the data by which its games
/// are judged, unless one of the findings is an error.
pub fn read_rules(
    folder: &Folder,
    file: &str,
    module: &Module,
) -> Result<(Option<GameData>, Vec<Finding>), ReadError> {
    let mut reader = Reader::new(folder);
    let file = reader.load(file)?;
    let document = reader.toml(file).map(|it| Node {
        span: file.span(0..usize::MAX),
        raw: RawValue::Table(it),
    });
    let data = document.and_then(|it| data(&mut reader, &it, module));
    let is_valid = reader
        .findings
        .iter()
        .all(|it| it.severity != Severity::Error);
    Ok((data.filter(|_| is_valid), reader.findings))
}

fn data(reader: &mut Reader<'_>, document: &Node, module: &Module) -> Option<GameData> {
    let (mut game, mut origins) = (Game::default(), Origins::default());
    let top = reader.section(document, KEYS)?;
    if let Some(format) = top.get("format") {
        manifest::check_format(reader, format)?;
    }
    manifest::read_languages(reader, &top, &mut game);
    let declared = tables::read(reader, &top, &mut game, &mut origins);
    let conditions = rules::declare(reader, top.get("rules"), &mut game);
    audit::read(reader, None, &declared, &mut game, &origins);
    let section = top.require(reader, "existing");
    let existing = existing::read(reader, Some(section?), Some(module), &game, &mut origins);
    rules::read(reader, &conditions, &mut game, &origins, &existing);
    Some(existing.added_to(&game.data).into_owned())
}

//! Reads `[existing]`, which says which of a module's own pieces are a kind, and which of its boards
//! are maps.

mod kinds;
mod maps;
mod properties;
mod setups;

use liege_reader::{ErrorCode, IdEntry, Node, RawValue, Reader, Span};
use liege_rules::{Row, SIDES, Table, Value, say};
use liege_vassal::module::Module;

use super::origins::Origins;
use crate::game::Game;
use crate::names::id_from;
use crate::native::Existing;

pub use setups::{laid, rules_pieces, saved};

/// The colours of the sides that a module names without one.
const SIDE_COLORS: [&str; 6] = [
    "#1f5fa8", "#b3261e", "#2e7d32", "#b8860b", "#6a3d9a", "#00838f",
];

/// Reads the section. `module` is the imported module, or the one that a file of rules is for.
pub fn read(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    module: Option<&Module>,
    game: &Game,
    origins: &mut Origins,
) -> Existing {
    let mut existing = Existing::default();
    let Some(section) = node.and_then(|it| reader.section(it, &["kinds", "maps"])) else {
        return existing;
    };
    let errors_before = reader.error_count();
    match module {
        Some(module) => {
            add_sides_and_turn(module, game, &mut existing);
            kinds::read(reader, section.get("kinds"), module, game, origins, &mut existing);
            maps::read(reader, section.get("maps"), module, game, &mut existing);
        }
        None if errors_before > 0 => {}
        None => reader.error(
            ErrorCode::Conflict,
            section.span,
            say!("`existing` needs a module that was made in Vassal's editor", "`existing` necesita un módulo hecho con el editor de Vassal"),
            say!("use it in a folder that `liege import` wrote, or in a file of rules beside a .vmod", "úsalo en una carpeta escrita por `liege import`, o en un archivo de reglas junto a un .vmod"),
        ),
    }
    existing.is_broken = module.is_none() || reader.error_count() > errors_before;
    existing
}

/// Takes the sides and the turn tracker from the module, unless the source has its own.
fn add_sides_and_turn(module: &Module, game: &Game, existing: &mut Existing) {
    let row = |name: &str| {
        let mut row = Row::default();
        row.name = name.into();
        row
    };
    let mut sides = game.table(SIDES).clone();
    if sides.rows.is_empty() {
        for ((number, name), color) in (1..).zip(module.sides()).zip(SIDE_COLORS.iter().cycle()) {
            let mut side = row(name);
            let values = [
                ("number", Value::Number(number)),
                ("color", Value::Word((*color).into())),
                ("playable", Value::Flag(true)),
            ];
            side.values = values
                .into_iter()
                .map(|(field, value)| (field.to_owned(), value))
                .collect();
            sides.rows.insert(
                id_from(name).unwrap_or_else(|| format!("side-{number}")),
                side,
            );
        }
    }
    existing.data.tables.insert(SIDES.into(), sides);
    let levels = module
        .turn_levels()
        .into_iter()
        .filter(|it| game.turn.is_empty() && !it.property.is_empty());
    for (index, level) in levels.enumerate() {
        let steps = level.items.as_ref().map(|items| {
            let (id, mut table) = (format!("liege_turn_{index}"), Table::default());
            table.rows = items.iter().map(|it| (it.clone(), row(it))).collect();
            existing.data.tables.insert(id.clone(), table);
            id
        });
        existing.data.turn.insert(level.property.clone(), steps);
    }
}

/// The items of a list, or a single value as a list of one.
fn one_or_more(node: &Node) -> &[Node] {
    match &node.raw {
        RawValue::List(items) => items,
        _ => std::slice::from_ref(node),
    }
}

fn report_taken_id(reader: &mut Reader<'_>, IdEntry { id, key, .. }: IdEntry<'_>) {
    let message = say!("the id `{id}` is taken", "el id `{id}` ya está en uso");
    reader.error(
        ErrorCode::DuplicateId,
        key,
        message,
        say!("choose another id", "elige otro id"),
    );
}

fn report_conflict<T>(
    reader: &mut Reader<'_>,
    span: Span,
    message: liege_rules::Text,
    hint: liege_rules::Text,
) -> Option<T> {
    reader.error(ErrorCode::Conflict, span, message, hint);
    None
}

/// A text, a number or a flag, as Vassal stores it.
fn typed_text(reader: &mut Reader<'_>, node: &Node) -> Option<String> {
    match &node.raw {
        RawValue::Flag(flag) => Some(flag.to_string()),
        _ => reader.word(node),
    }
}

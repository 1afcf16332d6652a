//! Reads the keys that give a kind its built-in commands, such as flip, hide, turn, enter play and
//! eliminate.

use liege_reader::{ErrorCode, Node, RawValue, Reader};
use liege_rules::{FieldType, say};

use super::declared::{DeclaredTable, fields_where};
use super::origins::Origins;
use super::{maps, menu_entries};
use crate::game::{BuiltInCommands, BySide, Command, Game, Range, SIDES, Steps};

pub const KEYS: &[&str] = &[
    "can",
    "steps",
    "facings",
    "range",
    "hidden",
    "moved_mark",
    "trail",
    "eliminate_to",
    "wait_in",
    "menu",
];

/// Reads a kind's built-in commands. `as_card` has the commands that its decks give it.
pub fn read(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    steps: Option<Steps>,
    as_card: Vec<Command>,
    game: &Game,
    origins: &Origins,
) -> BuiltInCommands {
    let section = &kind.section;
    let what = say!(
        "something that a piece can do",
        "algo que una ficha pueda hacer"
    );
    let can = reader.list(section.get("can")).iter();
    let can: Vec<_> = can
        .filter_map(|node| {
            reader.choice(node, &what, ["clone", "delete", "flip", "hide", "rename"])
        })
        .collect();
    if can.contains(&"flip") {
        let needs = say!(
            "a kind with no \"flip\" in `can`: steps flip by themselves",
            "un tipo de ficha sin \"flip\" en `can`: los pasos ya la voltean"
        );
        section.forbid(reader, &["steps"], &needs);
    }
    if game.table(kind.id).side_field().is_none()
        && !origins.has_broken_definitions()
        && section.flag(reader, "hidden") == Some(true)
    {
        section.forbid(reader, &["hidden"], &needs_a_side());
    }
    let mut place = |key| {
        section
            .get(key)
            .and_then(|node| by_side(reader, node, kind, game, origins))
    };
    let (eliminate_to, wait_in) = (place("eliminate_to"), place("wait_in"));
    let mut built_ins = BuiltInCommands {
        facings: section
            .get("facings")
            .and_then(|node| reader.count(node, 2, 360)),
        range: section
            .get("range")
            .and_then(|node| range(reader, node, kind)),
        starts_hidden: section.flag(reader, "hidden").unwrap_or_default(),
        eliminate_to,
        wait_in,
        ..BuiltInCommands::default()
    };

    let (has, most) = (
        |key| section.get(key).is_some(),
        steps.as_ref().map_or(0, |steps| steps.most),
    );
    let offered = [
        (Command::Rename, can.contains(&"rename")),
        (Command::Enter, has("wait_in")),
        (Command::Flip, most == 2 || can.contains(&"flip")),
        (Command::LoseStep, most > 2),
        (Command::RegainStep, most > 2),
        (
            Command::Hide,
            built_ins.starts_hidden || can.contains(&"hide") || !as_card.is_empty(),
        ),
        (Command::TurnRight, has("facings")),
        (Command::TurnLeft, has("facings")),
        (Command::Range, has("range")),
        (
            Command::Moved,
            section.flag(reader, "moved_mark") == Some(true),
        ),
        (Command::Trail, section.flag(reader, "trail") == Some(true)),
        (Command::Eliminate, has("eliminate_to")),
        (Command::Clone, can.contains(&"clone")),
        (Command::Delete, can.contains(&"delete")),
    ];
    let offered = offered
        .into_iter()
        .filter_map(|(command, is)| is.then_some(command));
    let commands: Vec<_> = as_card.into_iter().chain(offered).collect();
    built_ins.entries = menu_entries::entries(
        reader,
        kind.id,
        section.get("menu"),
        &commands,
        section.span,
    );
    built_ins.steps = steps;
    built_ins
}

fn needs_a_side() -> liege_rules::Text {
    say!(
        "a field such as: side = {{ one_of = \"sides\" }}",
        "un campo como: side = {{ one_of = \"sides\" }}"
    )
}

fn range(reader: &mut Reader<'_>, node: &Node, kind: &DeclaredTable<'_>) -> Option<Range> {
    if !matches!(node.raw, RawValue::String(_)) {
        return reader.count(node, 1, 2000).map(Range::Fixed);
    }
    let numbers = fields_where(kind, |field| {
        matches!(field.holds, FieldType::Number { .. })
    });
    let what = say!("a number of this kind", "un número de este tipo de ficha");
    reader
        .choice(node, &what, numbers)
        .map(|field| Range::Field(field.to_owned()))
}

/// Reads one place, or a table with a place for each side that the kind's pieces can have.
fn by_side(
    reader: &mut Reader<'_>,
    node: &Node,
    kind: &DeclaredTable<'_>,
    game: &Game,
    origins: &Origins,
) -> Option<BySide> {
    if !matches!(node.raw, RawValue::Table(_)) {
        return maps::place(reader, node, None, game, origins).map(BySide::All);
    }
    let (id, table) = (kind.id, game.table(kind.id));
    let Some(field) = table
        .side_field()
        .filter(|field| !table.fields[*field].optional)
    else {
        let message = say!(
            "not every piece of `{id}` has a side",
            "no todas las fichas de `{id}` tienen bando"
        );
        let hint = say!(
            "give one place for all, or add {field}",
            "da un solo lugar para todas, o añade {field}",
            field = needs_a_side()
        );
        reader.error(ErrorCode::Conflict, node.span, message, hint);
        return None;
    };
    let sides: Vec<_> = game.table(SIDES).rows.keys().map(String::as_str).collect();
    let section = reader.section(node, &sides)?;
    let is_used = |side: &str| {
        table.fields[field].changes
            || table
                .rows
                .values()
                .any(|row| row.values.get(field).and_then(|value| value.word()) == Some(side))
    };
    let places = sides.iter().filter_map(|&side| {
        let node = if is_used(side) {
            section.require(reader, side)
        } else {
            section.get(side)
        };
        Some((
            side.to_owned(),
            maps::place(reader, node?, None, game, origins)?,
        ))
    });
    Some(BySide::Each {
        field: field.to_owned(),
        places: places.collect(),
    })
}

/// Forbids `wait_in` in a game with no turn tracker, since arrivals go by the tracker's first
/// level.
pub fn check_turn(reader: &mut Reader<'_>, declared: &[DeclaredTable<'_>], has_turn: bool) {
    for kind in declared.iter().filter(|kind| kind.is_kind && !has_turn) {
        kind.section.forbid(
            reader,
            &["wait_in"],
            &say!(
                "a turn tracker: `[[turn]]`",
                "un contador de turnos: `[[turn]]`"
            ),
        );
    }
}

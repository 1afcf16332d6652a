//! Reads the keys that a kind has and a table lacks: its picture, its actions, and how its pieces
//! start and move.

use indexmap::IndexMap;
use liege_reader::{IdEntry, Node, RawValue, Reader};
use liege_rules::{Lang, Value, say};

use super::declared::{DeclaredTable, expected_changing_number, fields_where, is_changing_number};
use super::origins::Origins;
use super::rows::RowIds;
use super::{behaviours, built_in_commands, decks, implicit_fields, maps, pictures, steps};
use crate::game::{Command, Game, Kind, Place};

pub const KEYS: &[&str] = &[
    "size",
    "picture",
    "back",
    "figures",
    "name_plate",
    "movable",
    "start_at",
    "actions",
    "traits",
    "numbered_by",
];

const DEFAULT_SIZE: u32 = 75;
const CARD_SIZE: [u32; 2] = [200, 280];
const MIN_SIZE: u16 = 8;
const MAX_SIZE: u16 = 4000;

/// Reads the kinds. Returns every action's source with its kind's id, for the scripts to be read
/// later.
pub fn read<'n>(
    reader: &mut Reader<'_>,
    declared: &[DeclaredTable<'n>],
    game: &mut Game,
    origins: &mut Origins,
) -> Vec<(&'n str, IdEntry<'n>)> {
    let mut all_actions = Vec::new();
    let row_ids = RowIds::of(&game.data);
    for declared in declared.iter().filter(|table| table.is_kind) {
        let section = &declared.section;
        let size = section
            .get("size")
            .and_then(|node| size(reader, node))
            .unwrap_or(if implicit_fields::has_word(section, "picture", "card") {
                CARD_SIZE
            } else {
                [DEFAULT_SIZE; 2]
            });
        let steps = steps::read(
            reader,
            declared,
            &mut game.data.tables[declared.id],
            origins,
        );
        let figures = pictures::figures(reader, declared, steps.as_ref(), game);
        let built_ins = built_in_commands::read(
            reader,
            declared,
            steps,
            decks::commands(game, declared.id),
            game,
            origins,
        );
        game.data.tables[declared.id].hides = built_ins.can(Command::Hide);
        let numbered_by = section.get("numbered_by").and_then(|node| {
            let fields = fields_where(declared, is_changing_number);
            reader.choice(node, &expected_changing_number(), fields)
        });
        game.data.tables[declared.id].numbered_by = numbered_by.map(str::to_owned);
        game.data.tables[declared.id].renames = built_ins.can(Command::Rename);
        let actions = reader.named(section.get("actions"));
        let kind = Kind {
            size,
            picture: pictures::layers(reader, declared, size, origins),
            back: pictures::back(reader, declared, &built_ins, origins),
            name_plate: pictures::name_plate(reader, declared, &built_ins, size),
            figures,
            implicit: declared
                .fields
                .iter()
                .filter(|(_, field)| field.implicit)
                .map(|(id, _)| id.clone())
                .collect(),
            built_ins,
            movable: section.flag(reader, "movable").unwrap_or(true),
            starts: section
                .get("start_at")
                .map(|node| starts(reader, node, declared, game, origins)),
            changes: behaviours::changes(reader, declared, game, origins),
            actions: behaviours::actions(reader, declared, &actions, game, &row_ids, origins),
        };
        game.data.tables[declared.id].is_unique = kind.starts.is_some();
        game.kinds.insert(declared.id.to_owned(), kind);
        all_actions.extend(actions.into_iter().map(|action| (declared.id, action)));
    }
    all_actions
}

fn size(reader: &mut Reader<'_>, node: &Node) -> Option<[u32; 2]> {
    match node.raw {
        RawValue::List(_) => Some(
            reader
                .pair(node, MIN_SIZE.into()..=MAX_SIZE.into())?
                .map(i32::unsigned_abs),
        ),
        _ => Some([reader.count(node, MIN_SIZE, MAX_SIZE)?; 2]),
    }
}

/// Reads each piece's starting place from the field that `node` names.
fn starts(
    reader: &mut Reader<'_>,
    node: &Node,
    kind: &DeclaredTable<'_>,
    game: &Game,
    origins: &Origins,
) -> IndexMap<String, Place> {
    let what = say!(
        "`id` or a field of this kind",
        "`id` ni un campo de este tipo de ficha"
    );
    let fields = [vec!["id"], fields_where(kind, |field| !field.optional)].concat();
    let Some(field) = reader.choice(node, &what, fields) else {
        return IndexMap::new();
    };
    let rows = game.table(kind.id).rows.iter();
    rows.filter_map(|(id, row)| {
        let place = match row.values.get(field) {
            _ if field == "id" => id.clone(),
            Some(Value::Text(text)) => text.get(Lang::default()).to_owned(),
            value => value?.to_string(),
        };
        let cell = Node {
            span: origins.span(kind.id, Some(id), Some(field))?,
            raw: RawValue::cell(place),
        };
        Some((id.clone(), maps::place(reader, &cell, None, game, origins)?))
    })
    .collect()
}

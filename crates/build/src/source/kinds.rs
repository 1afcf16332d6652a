//! What makes a kind more than a table: its picture, and how its pieces start and move.

use indexmap::IndexMap;
use liege_reader::{Named, Node, Raw, Reader};
use liege_rules::{Lang, Value, say};

use super::declared::{Declared, fields_where};
use super::origins::Origins;
use super::rows::Known;
use super::{behaviours, conduct, decks, implied, maps, pictures, steps};
use crate::game::{Command, Game, Kind, Place};

pub const KEYS: &[&str] = &[
    "size", "picture", "back", "figures", "movable", "start_at", "actions", "traits",
];

const DEFAULT_SIZE: u32 = 75;
const CARD_SIZE: [u32; 2] = [200, 280];
const SMALLEST: u16 = 8;
const LARGEST: u16 = 4000;

/// Gives every action as it was written, with its kind.
pub fn read<'n>(
    reader: &mut Reader<'_>,
    declared: &[Declared<'n>],
    game: &mut Game,
    origins: &mut Origins,
) -> Vec<(&'n str, Named<'n>)> {
    let mut all_actions = Vec::new();
    let known = Known::of(&game.data);
    for declared in declared.iter().filter(|table| table.is_kind) {
        let section = &declared.section;
        let size = section
            .get("size")
            .and_then(|node| size(reader, node))
            .unwrap_or(if implied::says(section, "picture", "card") {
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
        let conduct = conduct::read(
            reader,
            declared,
            steps,
            decks::commands(game, declared.id),
            game,
            origins,
        );
        game.data.tables[declared.id].hides = conduct.can(Command::Hide);
        let actions = reader.named(section.get("actions"));
        let kind = Kind {
            size,
            picture: pictures::layers(reader, declared, size, origins),
            back: pictures::back(reader, declared, &conduct, origins),
            figures,
            implied: declared
                .fields
                .iter()
                .filter(|(_, field)| field.implied)
                .map(|(id, _)| id.clone())
                .collect(),
            conduct,
            movable: section.flag(reader, "movable").unwrap_or(true),
            starts: section
                .get("start_at")
                .map(|node| starts(reader, node, declared, game, origins)),
            changes: behaviours::changes(reader, declared, game, origins),
            actions: behaviours::actions(reader, declared, &actions, game, &known, origins),
        };
        game.data.tables[declared.id].is_unique = kind.starts.is_some();
        game.kinds.insert(declared.id.to_owned(), kind);
        all_actions.extend(actions.into_iter().map(|action| (declared.id, action)));
    }
    all_actions
}

fn size(reader: &mut Reader<'_>, node: &Node) -> Option<[u32; 2]> {
    match node.raw {
        Raw::List(_) => Some(
            reader
                .pair(node, SMALLEST.into()..=LARGEST.into())?
                .map(i32::unsigned_abs),
        ),
        _ => Some([reader.count(node, SMALLEST, LARGEST)?; 2]),
    }
}

/// Where each piece starts, as the field that `node` names says.
fn starts(
    reader: &mut Reader<'_>,
    node: &Node,
    kind: &Declared<'_>,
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
            raw: Raw::cell(place),
        };
        Some((id.clone(), maps::place(reader, &cell, None, game, origins)?))
    })
    .collect()
}

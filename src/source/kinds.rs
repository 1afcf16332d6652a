//! What makes a kind more than a table: its picture, and how its pieces start and move.

use indexmap::IndexMap;
use liege_rules::{Lang, Value, say};

use super::behaviours::{self, changing_number, fields_where, is_changing_number};
use super::maps;
use super::node::{Node, Raw};
use super::origins::Origins;
use super::reader::{Named, Reader};
use super::rows::Known;
use super::tables::Declared;
use crate::game::{Game, Kind, Label, Layer, Place};

pub const KEYS: &[&str] = &[
    "size", "picture", "can", "facings", "movable", "start_at", "actions",
];

const DEFAULT_SIZE: u32 = 75;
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
            .unwrap_or([DEFAULT_SIZE; 2]);
        let what = say!(
            "something that a piece can do",
            "algo que una ficha pueda hacer"
        );
        let can = reader.list(section.get("can")).iter();
        let can: Vec<_> = can
            .filter_map(|node| reader.choice(node, &what, ["clone", "delete"]))
            .collect();
        let actions = reader.named(section.get("actions"));
        let kind = Kind {
            size,
            picture: picture(reader, declared, size, origins),
            can_clone: can.contains(&"clone"),
            can_delete: can.contains(&"delete"),
            facings: section
                .get("facings")
                .and_then(|node| reader.count(node, 2, 360)),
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

fn picture(
    reader: &mut Reader<'_>,
    kind: &Declared<'_>,
    size: [u32; 2],
    origins: &mut Origins,
) -> Vec<Layer> {
    let nodes = match kind.section.get("picture") {
        Some(
            one @ Node {
                raw: Raw::String(_),
                ..
            },
        ) => std::slice::from_ref(one),
        list => reader.list(list),
    };
    let mut layers = Vec::new();
    for node in nodes {
        let layer = match &node.raw {
            Raw::Table(_) => label(reader, node, kind, size).map(Layer::Label),
            Raw::String(path) if crate::templates::is_built_in(path) => {
                Some(Layer::Template(path.clone()))
            }
            _ => reader.path(node).map(Layer::Template),
        };
        origins.record(
            kind.id,
            None,
            Some(&Origins::layer(layers.len())),
            node.span,
        );
        layers.extend(layer);
    }
    layers
}

fn label(
    reader: &mut Reader<'_>,
    node: &Node,
    kind: &Declared<'_>,
    size: [u32; 2],
) -> Option<Label> {
    let section = reader.section(node, &["label", "at", "size", "color", "suffix"])?;
    let numbers = fields_where(kind, is_changing_number);
    let field = section
        .require(reader, "label")
        .and_then(|node| reader.choice(node, &changing_number(), numbers));
    let within = 0..=size[0].max(size[1]).cast_signed();
    let at = section
        .require(reader, "at")
        .and_then(|node| reader.pair(node, within));
    let suffix = section
        .get("suffix")
        .filter(|node| !matches!(&node.raw, Raw::String(text) if text.is_empty()));
    let size = section
        .get("size")
        .and_then(|node| reader.count(node, 6, 200))
        .unwrap_or(11);
    let color = section
        .get("color")
        .and_then(|node| reader.color(node))
        .unwrap_or_else(|| "#000000".into());
    let suffix = suffix
        .and_then(|node| reader.line(node))
        .unwrap_or_default();
    Some(Label {
        field: field?.to_owned(),
        at: at?,
        size,
        color,
        suffix,
    })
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
            raw: Raw::Cell(place),
        };
        Some((id.clone(), maps::place(reader, &cell, None, game, origins)?))
    })
    .collect()
}

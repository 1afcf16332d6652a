//! Reads `[charts]`: the tabs of the charts window.

use liege_reader::{IdEntry, Node, RawValue, Reader};
use liege_rules::{FieldType, say};

use super::origins::Origins;
use crate::game::{Chart, ChartTab, Game};

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game, origins: &mut Origins) {
    for IdEntry { id, node, .. } in reader.named(node) {
        let Some(section) = reader.section(node, &["name", "tables", "image"]) else {
            continue;
        };
        let name = section.name(reader, id);
        let image = section.get("image").and_then(|node| {
            origins.record(Origins::CHARTS, Some(id), None, node.span);
            Some((id.to_owned(), reader.path(node)?))
        });
        let tables = match section.get("image").is_some() || section.is_misspelt("image") {
            true => section.get("tables"),
            false => section.require(reader, "tables"),
        };
        let mut charts = Vec::new();
        for (number, node) in (1_usize..).zip(reader.list(tables)) {
            charts.extend(chart(reader, node, format!("{id}.{number}"), game, origins));
        }
        game.charts.push(ChartTab {
            name,
            charts,
            image,
        });
    }
}

fn chart(
    reader: &mut Reader<'_>,
    node: &Node,
    id: String,
    game: &Game,
    origins: &Origins,
) -> Option<Chart> {
    let (table, columns, name) = if matches!(node.raw, RawValue::Table(_)) {
        let section = reader.section(node, &["table", "columns", "name"])?;
        (
            section.require(reader, "table")?,
            section.get("columns"),
            section.text(reader, "name"),
        )
    } else {
        (node, None, None)
    };
    let what = say!("a table or a kind", "una tabla ni un tipo de ficha");
    let table = reader.choice(table, &what, game.data.tables.keys().map(String::as_str))?;
    let fields = &game.table(table).fields;

    let columns = if columns.is_some() {
        let what = say!("a field of `{table}`", "un campo de `{table}`");
        let nodes = reader.list(columns).iter();
        let nodes = nodes.filter(|node| !matches!(&node.raw, RawValue::String(field) if origins.is_broken(table, None, Some(field))));
        nodes
            .filter_map(|node| reader.choice(node, &what, fields.keys().map(String::as_str)))
            .map(str::to_owned)
            .collect()
    } else {
        let textual = fields
            .iter()
            .filter(|(_, field)| !matches!(field.holds, FieldType::Image | FieldType::Color))
            .filter(|(id, _)| {
                game.kinds
                    .get(table)
                    .is_none_or(|kind| !kind.implicit.contains(id))
            });
        textual.map(|(id, _)| id.clone()).collect()
    };
    Some(Chart {
        id,
        name: name.unwrap_or_else(|| game.table(table).name.clone()),
        table: table.to_owned(),
        columns,
    })
}

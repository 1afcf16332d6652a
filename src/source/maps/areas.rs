//! A map whose areas grow from the rows of a table.

use indexmap::IndexMap;
use liege_art::map::{self, AreaPlan, Point, Site, Size, Terrain};
use liege_rules::{FieldType, Row, Table, Text, Value, say};

use super::adjacency::Adjacency;
use super::trays::{self, Draft, Sheet};
use super::{LONGEST, Names, misshapen, point, size};
use crate::game::{AreaMap, Game, Legend};
use crate::source::files::Span;
use crate::source::node::Node;
use crate::source::origins::Origins;
use crate::source::reader::{Fault, Reader, Section};
use liege_rules::suggest::suggest;

pub const KEYS: &[&str] = &["areas", "size", "marker", "seas", "rivers"];

/// Where each area, sea and box was written.
type Spans = IndexMap<String, Span>;

pub fn read(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    areas: &Node,
    (seed, drafts, names): (u64, Vec<Draft>, &mut Names),
    game: &Game,
    origins: &Origins,
) -> Option<(AreaMap, Legend, Sheet)> {
    let what = say!("a table or a kind", "una tabla ni un tipo de ficha");
    let id = reader.choice(areas, &what, game.data.tables.keys().map(String::as_str))?;
    let table = game.table(id);
    let mut spans: Spans = table
        .rows
        .keys()
        .filter_map(|row| Some((row.clone(), origins.span(id, Some(row), None)?)))
        .collect();
    for (row, span) in &spans {
        names.claim(reader, row, &table.rows[row].name, *span);
    }
    let adjacency = Adjacency::read(reader, id, table, origins);
    let (terrain, legend) = terrain(reader, id, game, origins);

    let errors_before = reader.errors();
    let size_node = section.require(reader, "size");
    let whole = size_node.and_then(|node| size(reader, node, 0));
    let board = whole.unwrap_or(Size::new(1000, 1000));
    let sheet = trays::arrange(reader, drafts, board, map::FRAME.unsigned_abs());
    let mut plan = AreaPlan::new(sheet.size);
    plan.seed = seed;
    plan.marker = section
        .get("marker")
        .and_then(|node| size(reader, node, 0))
        .unwrap_or(plan.marker);
    let seas = seas(reader, section, &mut plan, &mut spans);
    plan.rivers = rivers(reader, section, &mut spans);
    for (tray, span) in sheet.trays.iter().zip(&sheet.spans) {
        plan.boxes.push(map::HoldingBox::new(&tray.id, tray.rect));
        spans.insert(tray.id.clone(), *span);
    }
    plan.areas = sites(reader, areas, id, table, origins)?;
    whole.filter(|_| reader.errors() == errors_before)?;

    let layout = plan.lay_out().map_err(|error| {
        let at_fault = error
            .places()
            .into_iter()
            .filter_map(|place| spans.get(place))
            .max();
        misshapen(
            reader,
            at_fault.copied().unwrap_or(size_node.unwrap_or(areas).span),
            &error,
        );
    });
    let layout = layout.ok()?;
    if let Some(adjacency) = adjacency {
        adjacency.compare(reader, &layout);
    }
    let names = table
        .rows
        .iter()
        .map(|(id, row)| (id.clone(), row.name.clone()))
        .collect();
    Some((
        AreaMap {
            table: id.to_owned(),
            layout,
            names,
            terrain,
            seas,
        },
        legend,
        sheet,
    ))
}

fn sites(
    reader: &mut Reader<'_>,
    node: &Node,
    id: &str,
    table: &Table,
    origins: &Origins,
) -> Option<Vec<Site>> {
    for axis in ["x", "y"] {
        if origins.is_broken(id, None, Some(axis)) {
            return None;
        }
        if !table
            .fields
            .get(axis)
            .is_some_and(|field| matches!(field.holds, FieldType::Number { .. }) && !field.optional)
        {
            reader.error(
                Fault::MissingKey,
                node.span,
                say!(
                    "`{id}` does not say where its areas are",
                    "`{id}` no dice dónde están sus áreas"
                ),
                say!(
                    "give it the field: {axis} = \"number\"",
                    "dale el campo: {axis} = \"number\""
                ),
            );
            return None;
        }
    }
    let axis = |row: &Row, axis| i32::try_from(row.values.get(axis)?.number()?).ok();
    table
        .rows
        .iter()
        .map(|(id, row)| Some(Site::new(id, Point::new(axis(row, "x")?, axis(row, "y")?))))
        .collect()
}

/// Each area's look, which the id in its `terrain` field names, and the legend.
fn terrain(
    reader: &mut Reader<'_>,
    id: &str,
    game: &Game,
    origins: &Origins,
) -> (IndexMap<String, Terrain>, Legend) {
    let table = game.table(id);
    let Some(FieldType::OneOf(terrains)) = table.fields.get("terrain").map(|field| &field.holds)
    else {
        return Default::default();
    };
    let (mut looks, mut legend) = (IndexMap::new(), Legend::new());
    for (terrain, row) in &game.table(terrains).rows {
        let has_it = |area: &Row| area.values.get("terrain").and_then(Value::word) == Some(terrain);
        let areas: Vec<_> = table
            .rows
            .iter()
            .filter(|(_, area)| has_it(area))
            .map(|(id, _)| id)
            .collect();
        match (
            Terrain::from_id(terrain),
            origins.span(terrains, Some(terrain), None),
        ) {
            _ if areas.is_empty() => {}
            (Some(look), _) => {
                looks.extend(areas.into_iter().map(|area| (area.clone(), look)));
                legend.push((look, row.name.clone()));
            }
            (None, Some(span)) => reader.error(
                Fault::DanglingReference,
                span,
                say!(
                    "`{terrain}` is not a terrain that Liege can draw",
                    "`{terrain}` no es un terreno que Liege sepa dibujar"
                ),
                suggest(terrain, Terrain::ALL.iter().map(|look| look.id())),
            ),
            (None, None) => {}
        }
    }
    (looks, legend)
}

fn seas(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    plan: &mut AreaPlan,
    spans: &mut Spans,
) -> IndexMap<String, Text> {
    let mut names = IndexMap::new();
    for (number, node) in (1_usize..).zip(reader.list(map.get("seas"))) {
        let Some(section) = reader.section(node, &["at", "name"]) else {
            continue;
        };
        // No id has a space, so this is no area's.
        let id = format!("sea {number}");
        names.extend(section.text(reader, "name").map(|name| (id.clone(), name)));
        let at = section
            .require(reader, "at")
            .and_then(|at| point(reader, at));
        plan.waters.extend(at.map(|at| Site::new(&id, at)));
        spans.insert(id, node.span);
    }
    names
}

fn rivers(reader: &mut Reader<'_>, map: &Section<'_>, spans: &mut Spans) -> Vec<Vec<Point>> {
    let mut rivers = Vec::new();
    for (number, node) in (1_usize..).zip(reader.list(map.get("rivers"))) {
        spans.insert(format!("river {number}"), node.span);
        let points = reader.list(Some(node)).iter();
        let points = points.filter_map(|point| reader.pair(point, 0..=LONGEST));
        rivers.push(points.map(|[x, y]| Point::new(x, y)).collect());
    }
    rivers
}

//! Reads a map whose areas are generated around points, one for each row of a table.

use indexmap::IndexMap;
use liege_art::map::{self, AreaPlan, Size};
use liege_reader::{Node, Reader, Section, Span};
use liege_rules::Text;

use super::adjacency::Adjacency;
use super::{MapBuilder, point, report_layout_error, sites, size, terrain, ways};
use crate::game::{AreaMap, Board};

pub const KEYS: &[&str] = &[
    "areas", "size", "seed", "marker", "seas", "rivers", "roads", "routes", "hexsides",
];

/// Where each area, sea, river and box was written.
type Spans = IndexMap<String, Span>;

pub fn read(reader: &mut Reader<'_>, builder: &mut MapBuilder<'_>, areas: &Node) -> Option<Board> {
    let section = builder.section;
    let (table, mut sites) = sites::rows(reader, builder, areas)?;
    let span =
        |site: &crate::game::Site| (site.id.clone(), builder.span_of(&table, &site.id, None));
    let mut spans: Spans = sites.iter().map(span).collect();
    let adjacency = Adjacency::read(reader, &table, builder.game.table(&table), builder.origins);
    builder.terrains = terrain::of_rows(reader, builder, &table);

    let errors_before = reader.error_count();
    let size_node = section.require(reader, "size");
    let whole = size_node.and_then(|node| size(reader, node, 0));
    builder.arrange(reader, whole.unwrap_or(Size::new(1000, 1000)));
    let mut plan = AreaPlan::new(builder.size);
    plan.seed = builder.seed;
    let marker = section.get("marker").and_then(|node| size(reader, node, 0));
    plan.marker = marker.unwrap_or(plan.marker);
    let seas = seas(reader, section, &mut plan, &mut spans);
    let rivers = reader.list(section.get("rivers")).iter();
    for (number, node) in (1_usize..).zip(rivers.filter(|river| ways::is_scenery(river))) {
        spans.insert(format!("river {number}"), node.span);
        let points = reader.list(Some(node)).iter();
        plan.rivers
            .push(points.filter_map(|node| point(reader, node)).collect());
    }
    for (tray, span) in &builder.trays {
        plan.boxes.push(map::HoldingBox::new(&tray.id, tray.rect));
        spans.insert(tray.id.clone(), *span);
    }
    plan.areas = sites
        .iter()
        .map(|site| map::Site::new(&site.id, site.at))
        .collect();
    whole.filter(|_| reader.error_count() == errors_before)?;

    let layout = plan.lay_out().map_err(|error| {
        let at_fault = error
            .places()
            .into_iter()
            .filter_map(|place| spans.get(place))
            .max();
        report_layout_error(
            reader,
            at_fault.copied().unwrap_or(size_node.unwrap_or(areas).span),
            &error,
        );
    });
    let layout = layout.ok()?;
    if let Some(adjacency) = adjacency {
        adjacency.compare(reader, &layout);
    }
    for (site, area) in sites.iter_mut().zip(layout.areas()) {
        site.at = area.marker;
        site.spots.clone_from(&area.spots);
        site.outline.clone_from(&area.outline);
        site.neighbours.clone_from(&area.neighbours);
    }
    builder.ways = ways::among_sites(reader, section, &mut sites, false);
    Some(Board::Areas(Box::new(AreaMap {
        table,
        sites,
        layout,
        seas,
    })))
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
        // The space keeps this id from clashing with an area's.
        let id = format!("sea {number}");
        names.extend(section.text(reader, "name").map(|name| (id.clone(), name)));
        let at = section
            .require(reader, "at")
            .and_then(|at| point(reader, at));
        plan.waters.extend(at.map(|at| map::Site::new(&id, at)));
        spans.insert(id, node.span);
    }
    names
}

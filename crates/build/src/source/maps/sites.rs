//! Reads maps whose places are the rows of a table: point maps, and areas on the designer's own
//! picture.

use liege_art::map::{self, FRAME, NamedPoint, Point, Rect, Size};
use liege_reader::{ErrorCode, Node, Reader, Span};
use liege_rules::{FieldType, Lang, Row, Text, Value, say};

use super::adjacency::Adjacency;
use super::{MapBuilder, size, terrain, ways};
use crate::game::{Board, Site, SiteMap};

pub const POINT_KEYS: &[&str] = &["points", "roads", "rivers", "routes", "hexsides"];
pub const AREA_KEYS: &[&str] = &["areas", "roads", "rivers", "routes", "hexsides"];

/// Room round a point for its name.
const MARGIN: i32 = 110;

/// The table that `node` names, and a site with no outline yet for each of its rows.
pub fn rows(
    reader: &mut Reader<'_>,
    builder: &mut MapBuilder<'_>,
    node: &Node,
) -> Option<(String, Vec<Site>)> {
    let (game, origins) = (builder.game, builder.origins);
    let what = say!("a table or a kind", "una tabla ni un tipo de ficha");
    let id = reader.choice(node, &what, game.data.tables.keys().map(String::as_str))?;
    let table = game.table(id);
    for (row, Row { name, .. }) in &table.rows {
        builder
            .names
            .claim(reader, row, name, builder.span_of(id, row, None));
    }
    for axis in ["x", "y"] {
        let is_number = |field: &liege_rules::Field| {
            matches!(field.holds, FieldType::Number { .. }) && !field.optional
        };
        if origins.is_broken(id, None, Some(axis)) {
            return None;
        } else if !table.fields.get(axis).is_some_and(is_number) {
            reader.error(
                ErrorCode::MissingKey,
                node.span,
                say!(
                    "`{id}` does not say where its rows are",
                    "`{id}` no dice dónde están sus filas"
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
    let site = |(id, row): (&String, &Row)| {
        Some(Site {
            id: id.clone(),
            name: row.name.clone(),
            at: Point::new(axis(row, "x")?, axis(row, "y")?),
            ..Site::default()
        })
    };
    Some((
        id.to_owned(),
        table.rows.iter().map(site).collect::<Option<_>>()?,
    ))
}

pub fn points(reader: &mut Reader<'_>, builder: &mut MapBuilder<'_>, node: &Node) -> Option<Board> {
    let (table, mut sites) = rows(reader, builder, node)?;
    builder.terrains = terrain::of_rows(reader, builder, &table);
    let radius = NamedPoint::RADIUS.cast_signed();
    let (field, allowed, spacing) = match &builder.picture {
        Some(picture) => (Rect::of(picture.size), Rect::of(picture.size).grown(-1), 2),
        None => {
            let far = Rect::bounding(sites.iter().map(|site| site.at));
            let reach = |edge: i32| {
                edge.clamp(MARGIN, 9000).unsigned_abs() + (MARGIN + FRAME).unsigned_abs()
            };
            let whole = match builder.section.get("size") {
                Some(node) => size(reader, node, 300)?,
                None => Size::new(reach(far.right()), reach(far.bottom())),
            };
            let field = Rect::of(whole).grown(-FRAME);
            (field, field.grown(-radius), 2 * radius)
        }
    };
    check_positions(reader, builder, &table, &sites, allowed, spacing)?;
    assign_voronoi_outlines(&mut sites, field);
    for index in 0..sites.len() {
        let listed = builder.game.table(&table).rows[index]
            .values
            .get("neighbours");
        for other in listed.map_or(&[][..], Value::words) {
            let other = sites.iter().position(|site| site.id == *other);
            other
                .into_iter()
                .filter(|&other| other != index)
                .for_each(|other| ways::link(&mut sites, index, other));
        }
    }
    builder.ways = ways::among_sites(reader, builder.section, &mut sites, true);
    let board = Size::new(
        (field.right() + field.x).unsigned_abs(),
        (field.bottom() + field.y).unsigned_abs(),
    );
    finish(reader, builder, board, &sites);
    if builder.picture.is_none() {
        builder.size.height +=
            map::footer_height(builder.terrains.legend.len(), builder.size.width);
    }
    Some(Board::Points(SiteMap {
        table,
        sites,
        field,
    }))
}

/// Reads the areas on a picture. Each is its `outline`, or else the part of the map nearest to its
/// point.
pub fn areas(
    reader: &mut Reader<'_>,
    builder: &mut MapBuilder<'_>,
    node: &Node,
    picture: Size,
) -> Option<Board> {
    let (table, mut sites) = rows(reader, builder, node)?;
    builder.terrains = terrain::of_rows(reader, builder, &table);
    let (field, rows) = (Rect::of(picture), builder.game.table(&table));
    check_positions(reader, builder, &table, &sites, field.grown(-1), 2)?;
    let is_listed = Adjacency::read(reader, &table, rows, builder.origins).is_some();
    let errors_before = reader.error_count();
    if rows.fields.contains_key("outline") {
        for index in 0..sites.len() {
            sites[index].outline =
                outline(reader, builder, &table, &sites[..=index]).unwrap_or_default();
        }
    } else {
        assign_voronoi_outlines(&mut sites, field);
    }
    (reader.error_count() == errors_before).then_some(())?;
    for index in 0..sites.len() {
        if is_listed {
            let listed = rows.rows[index].values.get("neighbours");
            sites[index].neighbours = listed.map_or(&[][..], Value::words).to_vec();
        }
        for other in (0..index).filter(|_| !is_listed) {
            if map::shared_border(&sites[index].outline, &sites[other].outline).is_some() {
                ways::link(&mut sites, index, other);
            }
        }
    }
    builder.ways = ways::among_sites(reader, builder.section, &mut sites, false);
    finish(reader, builder, picture, &sites);
    Some(Board::Outlines(SiteMap {
        table,
        sites,
        field,
    }))
}

fn finish(reader: &mut Reader<'_>, builder: &mut MapBuilder<'_>, board: Size, sites: &[Site]) {
    builder.arrange(reader, board);
    builder.check_uncovered(reader, sites.iter().map(|site| (site.id.clone(), site.at)));
    for river in reader
        .list(builder.section.get("rivers"))
        .iter()
        .filter(|it| ways::is_scenery(it))
    {
        let expected = say!(
            "the places that the river parts",
            "los lugares que separa el río"
        );
        reader.wrong_type::<()>(river, expected, "\"paris/reims paris/troyes\"");
    }
}

fn assign_voronoi_outlines(sites: &mut [Site], field: Rect) {
    let points: Vec<_> = sites.iter().map(|site| site.at).collect();
    for (site, outline) in sites.iter_mut().zip(map::voronoi_cells(&points, field)) {
        site.outline = outline;
    }
}

fn report_misplaced(reader: &mut Reader<'_>, span: Span, message: Text) {
    let hint = say!(
        "`x` and `y` are pixels from the map's top left corner",
        "`x` e `y` son píxeles desde la esquina superior izquierda del mapa"
    );
    reader.error(ErrorCode::MapShape, span, message, hint);
}

fn check_positions(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    table: &str,
    sites: &[Site],
    allowed: Rect,
    spacing: i32,
) -> Option<()> {
    let errors_before = reader.error_count();
    for (index, Site { id, at, .. }) in sites.iter().enumerate() {
        let span = builder.span_of(table, id, None);
        let gap = |a: i32, b: i32| i128::from(a.abs_diff(b)).pow(2);
        let is_near = |other: &&Site| {
            gap(other.at.x, at.x) + gap(other.at.y, at.y) < i128::from(spacing).pow(2)
        };
        if !allowed.contains(*at) {
            let [
                Point { x: left, y: top },
                _,
                Point {
                    x: right,
                    y: bottom,
                },
                _,
            ] = allowed.corners();
            let message = say!(
                "`{id}` is off the map: x must be from {left} to {right}, and y from {top} to {bottom}",
                "`{id}` queda fuera del mapa: x debe ir de {left} a {right}, e y de {top} a {bottom}"
            );
            report_misplaced(reader, span, message);
        } else if let Some(Site { id: other, .. }) = sites[..index].iter().find(is_near) {
            let message = say!(
                "`{id}` is less than {spacing} pixels from `{other}`",
                "`{id}` está a menos de {spacing} píxeles de `{other}`"
            );
            report_misplaced(reader, span, message);
        }
    }
    (reader.error_count() == errors_before).then_some(())
}

/// Reads the outline of the last of `sites`. Where outlines overlap, the earlier one wins.
fn outline(
    reader: &mut Reader<'_>,
    builder: &MapBuilder<'_>,
    table: &str,
    sites: &[Site],
) -> Option<Vec<Point>> {
    let (Site { id, at, .. }, earlier) = sites.split_last()?;
    let span = builder.span_of(table, id, Some("outline"));
    let text = match builder.game.table(table).rows[id].values.get("outline") {
        Some(Value::Text(text)) => text.get(Lang::default()),
        _ => "",
    };
    let words = text
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty());
    let number = |word: &str| {
        Some(
            word.parse::<f64>()
                .ok()
                .filter(|it| it.abs() <= 20_000.0)?
                .round() as i32,
        )
    };
    let numbers: Option<Vec<_>> = words.map(number).collect();
    let Some(numbers) = numbers.filter(|numbers| numbers.len() >= 6 && numbers.len() % 2 == 0)
    else {
        let message = say!(
            "the outline of `{id}` needs three corners or more, each an x and a y",
            "el contorno de `{id}` necesita tres vértices o más, cada uno con x e y"
        );
        let example = "10,10 200,15 180,140 20,120";
        reader.error(
            ErrorCode::MapShape,
            span,
            message,
            say!("for example: {example}", "por ejemplo: {example}"),
        );
        return None;
    };
    let outline: Vec<_> = numbers
        .chunks(2)
        .map(|pair| Point::new(pair[0], pair[1]))
        .collect();
    if !map::encloses(&outline, *at) {
        let message = say!(
            "the point of `{id}`, where its pieces go, is outside its outline",
            "el punto de `{id}`, donde van sus fichas, queda fuera de su contorno"
        );
        report_misplaced(reader, span, message);
    } else if let Some(Site { id: other, .. }) =
        earlier.iter().find(|it| map::encloses(&it.outline, *at))
    {
        reader.error(
            ErrorCode::MapShape,
            span,
            say!(
                "the point of `{id}` is inside `{other}`",
                "el punto de `{id}` está dentro de `{other}`"
            ),
            say!(
                "where outlines overlap the first row counts, so put `{id}` before `{other}`",
                "donde se solapan cuenta la primera fila, así que pon `{id}` antes de `{other}`"
            ),
        );
    }
    Some(outline)
}

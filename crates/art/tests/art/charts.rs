//! The layout, text and marks of charts.

use liege_art::{Align, Chart, Column, ErrorKind, Renderer, Row, Size, Svg};
use resvg::usvg::roxmltree::Document;

use crate::{Repository, texts};

fn chart(headings: &[&str], rows: &[&[&str]]) -> Chart {
    let mut chart = Chart::new("Results");
    chart.columns = headings.iter().copied().map(Column::new).collect();
    chart.rows = rows
        .iter()
        .map(|cells| Row::new(cells.iter().copied()))
        .collect();
    chart.provisional_note = "Ours".into();
    chart
}

/// Draws a chart, and checks that no text touches other text or the edge of the sheet.
fn drawn(chart: &Chart) -> (Svg, Size) {
    let renderer = Renderer::new(Repository, &[]).unwrap();
    let svg = renderer.chart(chart).unwrap();
    let size = renderer.check(&svg).unwrap();

    let mut taken: Vec<[f64; 4]> = Vec::new();
    let xml = Document::parse(svg.text()).unwrap();
    for node in xml.descendants().filter(|node| node.has_tag_name("text")) {
        let [text, family] = [node.text(), node.attribute("font-family")].map(Option::unwrap);
        let [x, y, em] = ["x", "y", "font-size"]
            .map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap());
        let mut font = liege_art::Font::named(family.trim_matches('\''));
        if node.attribute("font-weight") == Some("bold") {
            font = font.bold();
        }
        let width = renderer.text_width(text, &font, em).unwrap();
        let left = match node.attribute("text-anchor") {
            Some("start") => x,
            Some("middle") => x - width / 2.0,
            _ => x - width,
        };
        let [top, right, bottom] = [y - em * 0.9, left + width, y + em * 0.25];
        assert!(
            left > 0.0 && right < size.width.into(),
            "`{text}` leaves the sheet"
        );
        assert!(
            top > 0.0 && bottom < size.height.into(),
            "`{text}` leaves the sheet"
        );
        let apart = |it: &[f64; 4]| right < it[0] || bottom < it[1] || left > it[2] || top > it[3];
        assert!(taken.iter().all(apart), "`{text}` overlaps other text");
        taken.push([left, top, right, bottom]);
    }
    (svg, size)
}

#[test]
fn every_text_appears_as_typed() {
    let mut chart = chart(
        &["Roll", "A&B <x>"],
        &[&["1-5", "{1+1}"], &["6", "O'Neil, \"Red\""]],
    );
    chart.subtitle = Some("1D6".into());
    chart.note = Some("Roll twice.".into());
    assert_eq!(
        texts(&drawn(&chart).0),
        [
            "Results",
            "1D6",
            "Roll",
            "A&B <x>",
            "1-5",
            "{1+1}",
            "6",
            "O'Neil, \"Red\"",
            "Roll twice."
        ]
    );
}

#[test]
fn long_text_wraps_to_the_page() {
    let prose = "The county rises against its lord and must be retaken by force. ".repeat(6);
    let mut chart = chart(
        &["Roll", &prose, "Then"],
        &[&["1", &prose, &prose], &["2", "No", &prose]],
    );
    chart.columns[1].align = Align::Start;
    chart.columns[2].align = Align::End;
    (chart.title, chart.note) = (prose.clone(), Some(prose));
    assert!(drawn(&chart).1.width <= 930);
}

#[test]
fn a_large_matrix_is_laid_out() {
    let names: Vec<String> = (0..13).map(|index| format!("Cultura {index}")).collect();
    let mut chart = chart(&["Líder"], &[]);
    chart.columns.extend(names.iter().map(Column::new));
    for index in 0..60 {
        let cells = ["Sí", "No", "A veces"]
            .into_iter()
            .cycle()
            .skip(index)
            .take(13);
        let mut row = Row::new([names[index % 13].as_str()].into_iter().chain(cells));
        row.emblem = Some("templates/icons/dice.svg".into());
        chart.rows.push(row);
    }
    let (svg, size) = drawn(&chart);
    assert_eq!(texts(&svg).iter().filter(|text| *text == "Sí").count(), 260);
    assert!(size.width <= 1000, "{size:?}");
}

#[test]
fn a_matrix_of_modifiers_is_tinted_by_sign_and_size() {
    let row = ["Elves", "+30", "+10", "0", "−10", "−30", "0"];
    let tints = |row: &[&str]| {
        let (svg, _) = drawn(&chart(&[""; 7], &[row]));
        ["#8fbcd9", "#e59a80"].map(|full| svg.text().matches(full).count())
    };
    assert_eq!(tints(&row), [1, 1]);
    assert_eq!(
        tints(&row.map(|cell| if cell == "0" { "No" } else { cell })),
        [0, 0]
    );
}

#[test]
fn the_provisional_mark_goes_where_it_is_asked_for() {
    let marked = |mark: fn(&mut Chart)| {
        let mut chart = chart(&["Unit", "Cost"], &[&["Foot", "1"]]);
        mark(&mut chart);
        let texts = texts(&drawn(&chart).0)
            .into_iter()
            .filter(|text| text.contains('†'));
        texts.collect::<Vec<_>>().join(", ").replace('\u{a0}', " ")
    };
    assert_eq!(marked(|_| ()), "");
    assert_eq!(
        marked(|chart| chart.provisional = true),
        "Results †, † Ours"
    );
    assert_eq!(
        marked(|chart| chart.columns[1].provisional = true),
        "Cost †, † Ours"
    );
    assert_eq!(
        marked(|chart| chart.rows[0].provisional = true),
        "Foot †, † Ours"
    );
}

#[test]
fn an_empty_chart_still_has_its_title() {
    assert_eq!(texts(&drawn(&chart(&[], &[])).0), ["Results"]);
}

#[test]
fn a_ragged_row_is_an_error() {
    let renderer = Renderer::new(Repository, &[]).unwrap();
    let error = renderer
        .chart(&chart(&["a", "b"], &[&["1", "2"], &["3"]]))
        .unwrap_err();
    assert_eq!(
        error.kind,
        ErrorKind::RaggedChart {
            row: 2,
            cells: 1,
            columns: 2
        }
    );
}

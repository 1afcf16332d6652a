//! `liege preview`

use std::io::Read;

use base64::Engine;

use crate::project::Project;

/// A game whose faces are each one flat colour: red identifies the piece, and green the step.
fn game(pieces: u8) -> Project {
    let project = Project::empty();
    let rows: String = (1..=pieces)
        .map(|it| format!("u{it},<b>Unit & {it},{it}\n"))
        .collect();
    project
        .write(
            "module.toml",
            r#"format = 1
name = "Año <script>"
version = "1.0.0"
maps.field.hexes = { columns = 20, rows = 9 }
charts.all.tables = ["weather"]
tables.weather = { dice = "d2", rows = [{ roll = 1, name = "Rain" }, { roll = 2, name = "Sun" }] }

[kinds.unit]
rows = "units.csv"
picture = "face.svg"
steps = 2
fields.tint = "number"
"#,
        )
        .write("units.csv", format!("id,name,tint\n{rows}"))
        .write(
            "face.svg",
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="75" height="75"><rect width="75" height="75" fill="rgb({{ tint }},{{ step }},0)"/></svg>"#,
        );
    project
}

#[test]
fn the_gallery_is_one_file_with_every_face_chart_and_map() {
    let project = game(2);
    project.run(["preview", "--out", "out/all.html"]).exits(0);
    let page = project.text("out/all.html");
    let images: Vec<_> = page
        .split(" src=\"")
        .skip(1)
        .map(|rest| {
            let data = rest
                .strip_prefix("data:image/png;base64,")
                .expect("nothing to fetch");
            let png =
                base64::engine::general_purpose::STANDARD.decode(data.split('"').next().unwrap());
            image::load_from_memory(&png.unwrap()).unwrap().into_rgb8()
        })
        .collect();
    let faces: Vec<_> = images[..4]
        .iter()
        .map(|it| it.get_pixel(70, 70).0)
        .collect();
    assert_eq!(faces, [[1, 1, 0], [1, 2, 0], [2, 1, 0], [2, 2, 0]]);
    assert_eq!(images.len(), 6, "and a chart, and a map");
    assert!(page.contains("Rain"), "a search finds a chart by its cells");
    assert!(page.contains("&lt;b&gt;Unit &amp; 2") && page.contains("Año &lt;script&gt;"));
    let scripts = page.matches("<script>").count();
    assert_eq!(scripts, 2, "the search's and the map editor's");
    assert!(!project.path("ids.lock").exists() && !project.path("dist").exists());
}

/// An image on a page: its left, bottom, width and height in millimetres, and its samples.
type Placed = ([f32; 4], Vec<u8>);

/// What each page of one of our PDFs draws, and how many lines.
fn pages(pdf: &[u8]) -> Vec<(Vec<Placed>, usize)> {
    let starts = (0..pdf.len()).filter(|&at| pdf[at..].starts_with(b">>\nstream\n"));
    let streams: Vec<_> = starts
        .map(|at| {
            let mut bytes = Vec::new();
            flate2::read::ZlibDecoder::new(&pdf[at + 10..])
                .read_to_end(&mut bytes)
                .expect("a deflated stream");
            bytes
        })
        .collect();
    let count = String::from_utf8_lossy(pdf)
        .matches("/Type /Page\n")
        .count();
    let (contents, images) = streams.split_at(count);
    let page = |content: &Vec<u8>| {
        let content = String::from_utf8_lossy(content);
        let lines: Vec<_> = content.lines().collect();
        let placed = lines.windows(2).filter_map(|pair| {
            let image: usize = pair[1]
                .strip_prefix("/I")?
                .strip_suffix(" Do")?
                .parse()
                .ok()?;
            let matrix: Vec<f32> = pair[0]
                .split(' ')
                .filter_map(|it| it.parse().ok())
                .collect();
            Some((
                [matrix[4], matrix[5], matrix[0], matrix[3]],
                images[image].clone(),
            ))
        });
        (
            placed.collect(),
            lines.iter().filter(|line| **line == "S").count(),
        )
    };
    contents.iter().map(page).collect()
}

#[test]
fn each_back_is_printed_behind_its_own_front() {
    let project = game(230);
    for (paper, [width, height]) in [("a4", [210.0, 297.0]), ("letter", [215.9, 279.4])] {
        project
            .run(["preview", "--out", "all.pdf", "--paper", paper])
            .exits(0);
        let pages = pages(&project.read("all.pdf"));
        assert!(
            pages[1].0.is_empty(),
            "a blank page puts the fronts on odd ones"
        );
        let mut printed = Vec::new();
        for [(fronts, marks), (backs, _)] in pages[2..6].as_chunks().0 {
            assert!(fronts.len() == backs.len() && *marks >= 8 * fronts.len());
            for ([x, y, across, up], front) in fronts {
                assert!((across - 12.7).abs() < 0.01 && (up - 12.7).abs() < 0.01);
                assert!(x.min(*y) > 8.0 && x + across < width - 8.0 && y + up < height - 8.0);
                let is_behind = |(at, _): &&Placed| {
                    (width - at[0] - across - x).abs() + (at[1] - y).abs() < 0.01
                };
                let (_, back) = backs.iter().find(is_behind).expect("a back");
                assert_eq!([front[1], back[0], back[1]], [1, front[0], 2]);
                printed.push(front[0]);
            }
        }
        assert!(printed.into_iter().eq(1..=230), "{paper}");
    }
}

#[test]
fn a_maps_pages_join_into_the_whole_map_at_its_scale() {
    let project = game(1);
    project.run(["build"]).exits(0);
    project
        .run(["preview", "--out", "all.pdf", "--ppi", "100"])
        .exits(0);
    let module = std::fs::read_dir(project.path("dist"))
        .unwrap()
        .flatten()
        .find(|entry| entry.path().extension() == Some("vmod".as_ref()))
        .unwrap();
    let module = liege_vassal::Archive::open(std::fs::read(module.path()).unwrap()).unwrap();
    let board = module
        .names()
        .find(|name| name.starts_with("images/board."))
        .unwrap();
    let board = image::load_from_memory(&module.read(&board).unwrap()).unwrap();

    // After the cover, a blank, a sheet's two sides and the charts.
    let tiles: Vec<_> = pages(&project.read("all.pdf"))[5..]
        .iter()
        .map(|(placed, _)| placed[0].0)
        .collect();
    assert_eq!(tiles.len(), 4, "two across and two down");
    // Each row and each column has one overlap of 8 mm.
    for (side, pixels) in [(2, board.width()), (3, board.height())] {
        let joined = tiles.iter().map(|tile| tile[side]).sum::<f32>() / 2.0 - 8.0;
        assert!((joined - pixels as f32 * 0.254).abs() < 0.3, "{joined}");
    }
}

#[test]
fn nothing_is_written_for_a_faulty_source_or_an_unknown_type_of_file() {
    let project = game(1);
    project
        .run(["preview", "--out", "all.png"])
        .fails_with("must end in .html");
    let run = project
        .edit("face.svg", "tint", "tnit")
        .run(["preview", "--out", "all.pdf"])
        .exits(1);
    assert!(run.stdout.contains("tnit") && !project.path("all.pdf").exists());
}

//! A module whose map, pieces and backs are JPEG files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{Rgb, RgbImage};
use liege_vassal::Archive;

use crate::project::Project;

const MANIFEST: &str = "format = 1\nname = 'A'\nversion = '1.0.0'\nsides.red.color = '#b3261e'\n\
    [kinds.tile]\npicture = 'image'\ncan = ['hide']\nback = 'tile.jpg'\nrows = [{ id = 'a', image = 'tile.jpg' }]\n\
    [kinds.layer]\npicture = ['tile.jpg']\nrows = [{ id = 'b' }]\n\
    [maps.m]\nimage = 'map.jpg'\n";

/// Builds the module, with `map` appended to its manifest, which ends in the map's table.
fn project(map: &str) -> (Project, Archive) {
    let project = Project::empty();
    project.write("a/module.toml", format!("{MANIFEST}{map}"));
    let mut random = fastrand::Rng::with_seed(1);
    for (file, side) in [("a/map.jpg", 400), ("a/tile.jpg", 75)] {
        let grain = |x, y| Rgb([x / 2, y / 2, 99].map(|it: u32| it as u8 + random.u8(..30)));
        RgbImage::from_fn(side, side, grain)
            .save(project.path(file))
            .unwrap();
    }
    project.run(["build", "a"]).exits(0);
    let archive = Archive::open(project.read("dist/a.vmod")).unwrap();
    (project, archive)
}

fn board(archive: &Archive) -> Vec<u8> {
    let name = archive
        .names()
        .find(|it| it.starts_with("images/board.m."))
        .unwrap();
    assert!(name.ends_with(".jpg"), "{name}");
    archive.read(&name).unwrap()
}

#[test]
fn files_are_kept_under_the_names_that_saves_hold() {
    let (project, archive) = project("");
    assert!(board(&archive) == project.read("a/map.jpg"));
    for name in ["piece.tile.image.a", "back.tile", "piece.layer.tile"] {
        let image = archive.read(&format!("images/{name}.png")).unwrap();
        assert!(image == project.read("a/tile.jpg"), "{name}");
    }
}

#[test]
fn a_map_that_is_drawn_on_or_scaled_stays_near_its_size() {
    let grid = "overlay = true\nhexes = { columns = 4, rows = 3, top_left = [70, 60], bottom_right = [330, 310] }";
    for keys in [grid, "size = [380, 380]", "boxes = [{ id = 'dead' }]"] {
        let (project, archive) = project(keys);
        let (drawn, own) = (board(&archive), project.read("a/map.jpg"));
        assert!(
            drawn != own && drawn.len() < own.len() * 5 / 2,
            "{keys}: {}",
            drawn.len()
        );
    }
}

#[test]
fn previews_and_reports_show_them() {
    let start = "[scenarios.start]\npieces = [{ piece = 'a', at = [99, 99] }]";
    let (project, archive) = project(start);
    let map = STANDARD.encode(project.read("a/map.jpg"));
    project.write("a.vsav", archive.read("start.vsav").unwrap());
    project
        .run(["preview", "a", "--out", "gallery.html"])
        .exits(0);
    project
        .run([
            "report",
            "a.vsav",
            "--module",
            "dist/a.vmod",
            "--out",
            "report.html",
        ])
        .exits(0);
    for page in ["gallery.html", "report.html"] {
        assert!(
            project
                .text(page)
                .contains(&format!("data:image/jpeg;base64,{map}")),
            "{page}"
        );
    }
    project.run(["preview", "a", "--out", "a.pdf"]).exits(0);
    assert!(String::from_utf8_lossy(&project.read("a.pdf")).contains("/Width 400"));
}

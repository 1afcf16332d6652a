//! A build that uses cached pictures gives the same bytes as one that does not.

use liege_reader::fingerprint;
use serde_json::Value as Json;

use crate::project::{Project, repository};

const MANIFEST: &str = r##"
format = 1
name = "Test"
version = "1.0.0"
languages = ["en", "es"]
fonts = ["own.ttf"]
sides.Red.color = "#b3261e"
maps.field.hexes = { columns = 2, rows = 2 }

[kinds.unit]
picture = "unit.svg"
fields.side = { one_of = "sides" }
rows = [{ id = "foot", name = { en = "Foot", es = "Peones" }, side = "Red" }, { id = "guns", side = "Red" }]

[kinds.flag]
picture = "nato"
rows = [{ id = "colours" }]
"##;
const CACHE: &str = "dist/.liege/game.cache";

fn svg(inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='40' height='40'>{inside}</svg>")
}

fn font(name: &str) -> Vec<u8> {
    std::fs::read(repository("crates/art/fonts").join(name)).unwrap()
}

fn game() -> Project {
    let unit = "{% include 'part.svg' %}<image href='mark.svg' width='9' height='9'/>\
        <text y='30' fill='{{ color }}'>{{ name }}</text>";
    let project = Project::empty();
    project
        .write("game/module.toml", MANIFEST)
        .write("game/unit.svg", svg(unit))
        .write("game/part.svg", "<circle r='20' fill='gold'/>")
        .write("game/mark.svg", svg("<path d='M0 0h40v40z' fill='red'/>"))
        .write("game/own.ttf", font("Alegreya-Italic.ttf"));
    project
}

fn build(project: &Project) -> Vec<u8> {
    project.run(["build", "game"]).exits(0);
    project.read("dist/game.vmod")
}

/// The cache's index, the fingerprint of that, and its pictures.
fn parts(cache: &[u8]) -> [&[u8]; 3] {
    let mut parts = cache.splitn(3, |&byte| byte == b'\n');
    [(); 3].map(|()| parts.next().unwrap())
}

/// Changes the cache's index, and leaves it undamaged.
fn rewrite(project: &Project, change: impl Fn(&mut Json)) {
    let cache = project.read(CACHE);
    let [index, _, pictures] = parts(&cache);
    let mut index = serde_json::from_slice(index).unwrap();
    change(&mut index);
    let index = index.to_string();
    let lines = format!("{index}\n{}\n", fingerprint(index.as_bytes()));
    damage(project, [lines.as_bytes(), pictures].concat());
}

/// Overwrites the cache. Also empties the module, or the next build would have nothing to do.
fn damage(project: &Project, cache: Vec<u8>) -> &Project {
    project.write(CACHE, cache).write("dist/game.vmod", "")
}

#[test]
fn whatever_changes_the_bytes_are_those_of_a_clean_build() {
    let own_parts = std::fs::read_to_string(repository("templates/pieces/parts.svg")).unwrap();
    let changes: [&dyn Fn(&Project) -> &Project; 8] = [
        &|it| it.edit("game/module.toml", "Peones", "Infantes"),
        &|it| it.edit("game/module.toml", "#b3261e", "#1e26b3"),
        &|it| it.edit("game/module.toml", "columns = 2", "columns = 3"),
        &|it| it.edit("game/module.toml", "\"en\", \"es\"", "\"es\", \"en\""),
        &|it| it.edit("game/part.svg", "gold", "teal"),
        &|it| it.edit("game/unit.svg", "y='30'", "y='31'"),
        &|it| it.edit("game/mark.svg", "red", "blue"),
        // A file that was not there now takes the place of a built-in one.
        &|it| {
            it.write(
                "game/templates/pieces/parts.svg",
                own_parts.replace("0.65", "0.2"),
            )
        },
    ];
    let project = game();
    let mut before = build(&project);
    for (index, change) in changes.into_iter().enumerate() {
        let cached = build(change(&project));
        assert!(cached != before, "change {index} shows nowhere");
        let clean = format!("clean-{index}");
        project.run(["build", "game", "--out", &clean]).exits(0);
        assert!(
            cached == project.read(&format!("{clean}/game.vmod")),
            "change {index}"
        );
        before = cached;
    }
}

/// Gives every picture in the cache the key of another, to expose a build that uses one.
fn spoilt(project: &Project) -> &Project {
    rewrite(project, |index| {
        let images = index["images"].as_array_mut().unwrap();
        let keys = Vec::from_iter(images.iter().map(|image| image[0].clone()));
        for (image, key) in images.iter_mut().zip(keys.iter().cycle().skip(1)) {
            image[0] = key.clone();
        }
    });
    project
}

#[test]
fn it_is_used_until_a_font_or_liege_itself_changes() {
    let project = game();
    let clean = build(&project);
    assert!(build(spoilt(&project)) != clean);

    project.write("game/own.ttf", font("AlegreyaSC-Bold.ttf"));
    assert!(build(&project) == clean);

    rewrite(spoilt(&project), |index| index["program"] = "0.0.0".into());
    assert!(build(&project) == clean);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let project = game();
    let (clean, whole) = (build(&project), project.read(CACHE));
    let [index, hash, pictures] = parts(&whole);
    let mut flipped = whole.clone();
    flipped[whole.len() - pictures.len() / 2] ^= 1;
    let index = str::from_utf8(index).unwrap();
    let misfiled = index.replace("[[\"es\",", "[[\"en\",");
    assert_ne!(misfiled, index);
    let misfiled = [misfiled.as_bytes(), hash, pictures].join(&b'\n');
    let cuts = [0, 100, whole.len() - 1].map(|end| whole[..end].to_vec());
    // The first release kept a zip archive there.
    for damaged in cuts.into_iter().chain([flipped, misfiled, clean.clone()]) {
        assert!(build(damage(&project, damaged)) == clean);
        assert!(project.read(CACHE) == whole);
    }
}

#[test]
fn a_build_is_skipped_only_if_the_source_and_the_module_are_as_they_were() {
    let project = game();
    let is_skipped = || {
        let run = project.run(["build", "game"]).exits(0);
        run.stderr.contains("dist/game.vmod is up to date")
    };
    // The first build writes `ids.lock`, which is part of the source.
    assert_eq!(
        [is_skipped(), is_skipped(), is_skipped()],
        [false, false, true]
    );
    let clean = project.read("dist/game.vmod");
    for spoilt in ["dist/game.vmod", "dist/.liege/game.receipt"] {
        project.write(spoilt, "{}");
        assert_eq!([is_skipped(), is_skipped()], [false, true], "{spoilt}");
        assert!(project.read("dist/game.vmod") == clean);
    }
    // The last build took this file's picture from the cache, yet must have recorded it as an input.
    project.edit("game/mark.svg", "red", "tan");
    assert!(!is_skipped());
}

/// A JPEG of 600 by 500 pixels of noise, with `padding` comments of 60 KB before its header.
fn scan(padding: usize, last_row: u8) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(0);
    let pixel = |_, y| [if y < 499 { random.u8(..) } else { last_row }; 3].into();
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 95);
    (encoder.encode_image(&image::RgbImage::from_fn(600, 500, pixel))).unwrap();
    let comment = [
        &[0xff, 0xfe][..],
        &60_002_u16.to_be_bytes(),
        &[b' '; 60_000],
    ]
    .concat();
    [&file[..2], &comment.repeat(padding), &file[2..]].concat()
}

fn game_with_scan() -> Project {
    let project = game();
    let map = "maps.scan.image = 'scan.jpg'\nmaps.field";
    project.edit("game/module.toml", "maps.field", map);
    project.write("game/scan.jpg", scan(0, 0));
    project
}

/// The source reads only the start of a scan, where its size usually is.
#[test]
fn a_scan_counts_to_its_end() {
    let project = game_with_scan();
    let [before, _] = [build(&project), build(&project)];
    assert_eq!(scan(0, 0)[..200_000], scan(0, 255)[..200_000]);
    let after = build(project.write("game/scan.jpg", scan(0, 255)));
    project.run(["build", "game", "--out", "clean"]).exits(0);
    assert!(after != before && after == project.read("clean/game.vmod"));
    assert!(build(project.write("game/scan.jpg", scan(5, 255))) == after);
}

/// A rebuild starts to write the maps before it has read the source.
#[test]
fn a_rebuild_that_fails_late_leaves_only_the_last_module() {
    let project = game_with_scan();
    let files = || {
        std::fs::read_dir(project.path("dist"))
            .map(Iterator::count)
            .ok()
    };
    project.edit("game/unit.svg", "{{ name }}", "{{ nome }}");
    project.run(["build", "game"]).exits(1);
    assert_eq!(files(), None);
    let whole = build(project.edit("game/unit.svg", "{{ nome }}", "{{ name }}"));
    let before = files();
    project.edit("game/unit.svg", "{{ name }}", "{{ nome }}");
    project.run(["build", "game"]).exits(1);
    assert!(files() == before && project.read("dist/game.vmod") == whole);
}

#[test]
fn what_a_killed_build_left_goes_even_if_the_module_is_up_to_date() {
    let project = game();
    let _ = [build(&project), build(&project)];
    project.write("dist/.liege-abc.tmp", "PK");
    let run = project.run(["build", "game"]).exits(0);
    assert!(run.stderr.contains("is up to date"));
    assert!(!project.path("dist/.liege-abc.tmp").exists());
}

#[test]
fn a_scan_that_is_cut_short_is_said_to_be() {
    let (project, jpeg, mut png) = (game_with_scan(), scan(0, 0), Vec::new());
    let pixels = image::load_from_memory(&jpeg).unwrap();
    (pixels.write_to(std::io::Cursor::new(&mut png), image::ImageFormat::Png)).unwrap();
    for cut in [&jpeg[..100], &jpeg[..200_000], &png[..20], &png[..200_000]] {
        project.write("game/scan.jpg", cut);
        let said = project.run(["build", "game"]).exits(1).stdout;
        let is_clear =
            said.contains("`scan.jpg`: the file is cut short") && said.contains(" again ");
        assert!(is_clear, "{said}");
    }
}

#[test]
fn a_manifest_that_cannot_be_read_is_an_error_with_or_without_a_cache() {
    for broken in ["```toml\n", "format = \"1\"\n", "format\u{a0}= 1\n", "[["] {
        let project = game();
        let whole = build(&project);
        project.edit("game/module.toml", "format = 1\n", broken);
        for _ in ["with a cache", "without"] {
            let run = project.run(["build", "game"]).exits(1);
            assert!(run.stdout.contains("module.toml:2"), "{}", run.stdout);
            assert_eq!(project.read("dist/game.vmod"), whole);
            project.write(CACHE, "");
        }
    }
}

//! A build that uses cached pictures gives the same bytes as one that does not.

use liege_vassal::{Archive, ArchiveWriter};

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

/// Rewrites the cache, passing each entry through `change`.
fn rewrite(project: &Project, change: impl Fn(&str, Vec<u8>) -> Option<Vec<u8>>) {
    let (old, mut new) = (
        Archive::open(project.read(CACHE)).unwrap(),
        ArchiveWriter::new(),
    );
    for name in old.names() {
        if let Some(bytes) = change(&name, old.read(&name).unwrap()) {
            new.add(&name, bytes).unwrap();
        }
    }
    damage(project, new.to_vec());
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

/// Corrupts every picture in the cache, to expose a build that uses one.
fn spoilt(project: &Project) -> &Project {
    rewrite(project, |name, bytes| {
        Some(if name.ends_with(".png") {
            vec![0]
        } else {
            bytes
        })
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

    rewrite(spoilt(&project), |_, bytes| {
        let text = String::from_utf8(bytes).unwrap();
        Some(text.replace(env!("CARGO_PKG_VERSION"), "0.0.0").into())
    });
    assert!(build(&project) == clean);
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let project = game();
    let (clean, whole) = (build(&project), project.read(CACHE));
    let mut flipped = whole.clone();
    (flipped
        .iter_mut()
        .take(whole.len() / 2)
        .skip(2000)
        .step_by(97))
    .for_each(|byte| *byte ^= 1);
    for damaged in [Vec::new(), whole[..whole.len() / 2].to_vec(), flipped] {
        assert!(build(damage(&project, damaged)) == clean);
        assert!(project.read(CACHE) == whole);
    }
    rewrite(&project, |name, bytes| {
        (!name.ends_with(".es.png")).then_some(bytes)
    });
    assert!(build(&project) == clean);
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

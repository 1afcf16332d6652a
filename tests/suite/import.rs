//! `liege import`, and building its folder.

mod corpus;
mod editing;
mod exactness;
mod passwords;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use liege_vassal::Archive;

use crate::project::{Project, Run};
use crate::sample::Sample;

/// Every file under `folder`, by its path there.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap);
    let files = entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let inside = entry.path().strip_prefix(folder).unwrap().iter();
            let parts: Vec<_> = inside.map(|part| part.to_str().unwrap()).collect();
            (parts.join("/"), fs::read(entry.path()).unwrap())
        });
    files.collect()
}

/// Imports `module` as `game`, and checks that the round trip loses nothing.
#[track_caller]
fn round_trip(project: &Project, module: &str) -> Run {
    let import = project.run(["import", module, "game", "--all"]).exits(0);
    let folder = contents(&project.path("game"));
    project.run(["build", "game"]).exits(0);
    let built = format!("dist/game.{}", module.rsplit('.').next().unwrap());
    let diff = project.run(["diff", module, &built]).exits(0).stdout;
    assert!(diff.starts_with("No differences"), "{module}: {diff}");
    project.run(["import", &built, "again"]).exits(0);
    for name in ["game", "again"] {
        assert!(
            contents(&project.path(name)) == folder,
            "{module}: `{name}` differs"
        );
    }
    import
}

fn imported(sample: Sample) -> (Project, Run) {
    let project = Project::empty();
    let run = round_trip(project.write("old.vmod", sample.bytes()), "old.vmod");
    (project, run)
}

#[test]
fn a_folder_that_is_not_empty_is_left_alone() {
    let project = Project::empty();
    project
        .write("old.vmod", Sample::new().bytes())
        .write("game/.notes", "mine");
    project
        .run(["import", "old.vmod", "game"])
        .fails_with("`game` is not empty");
    assert_eq!(contents(&project.path("game")).len(), 1);
    project
        .run(["import", "old.vmod", "old.vmod"])
        .fails_with("as a folder");

    fs::create_dir(project.path("empty")).unwrap();
    project.run(["import", "old.vmod", "empty"]).exits(0);
}

#[test]
fn what_cannot_be_imported_leaves_nothing_behind() {
    let mut damaged = Sample::new().file("last.png", "the last picture").bytes();
    let at = damaged.windows(8).position(|it| it == b"the last").unwrap();
    damaged[at] ^= 1;
    let project = Project::empty();
    project
        .write("text.vmod", "words")
        .write("damaged.vmod", damaged);
    for (module, reason) in [
        ("text.vmod", "not a zip"),
        ("damaged.vmod", "last.png"),
        ("none.vmod", "none.vmod"),
    ] {
        project.run(["import", module, "game"]).fails_with(reason);
        assert!(!project.path("game").exists(), "{module}");
    }
}

#[test]
fn every_entry_gets_a_safe_name_and_its_own_back() {
    let long = format!("{}.txt", "ñ".repeat(200));
    let names = [
        "../out.txt",
        "a/../../out.txt",
        "/root.txt",
        "C:\\drive.txt",
        "..\\back.txt",
        "twice//slashed",
        "images/Tank.png",
        "images/tank.png",
        "Images/gun.png",
        "info",
        "INFO/page.html",
        "sounds/con.wav",
        "LPT1",
        "what?.txt",
        "dot.",
        "space ",
        "line\nbreak",
        ".git/config",
        ".gitattributes",
        "\u{e9}.txt",
        "e\u{301}.txt",
        "module.toml",
        &long,
    ];
    let sample = names
        .iter()
        .fold(Sample::new(), |sample, name| sample.file(name, *name));
    let (project, run) = imported(sample);
    assert_eq!(
        run.stdout.matches("source/renamed-file").count(),
        19,
        "{}",
        run.stdout
    );

    let mut seen = Vec::new();
    for path in contents(&project.path("")).into_keys() {
        let inside = ["game/", "again/", "dist/", "old.vmod"];
        assert!(inside.iter().any(|it| path.starts_with(it)), "{path}");
        let Some(file) = path.strip_prefix("game/files/") else {
            continue;
        };
        for part in file.to_lowercase().split('/') {
            let is_device = ["con", "lpt1"].contains(&part.split('.').next().unwrap());
            let is_odd = part.starts_with('.') || part.ends_with(['.', ' ']) || part.len() > 255;
            assert!(
                !is_device && !is_odd && !part.contains(['?', ':', '\\', '\n', '\u{301}']),
                "{path}"
            );
        }
        assert!(!seen.contains(&file.to_lowercase()), "{path}");
        seen.push(file.to_lowercase());
    }
    assert!(project.path("game/files/Images-2/gun.png").exists());
    let built = Archive::open(project.read("dist/game.vmod")).unwrap();
    for name in names {
        assert_eq!(built.read(name).unwrap(), name.as_bytes());
    }
}

#[test]
fn a_module_that_liege_built_imports_too() {
    let project = Project::empty();
    project
        .copy("tests/modules/scripted", "old")
        .run(["build", "old"])
        .exits(0);
    round_trip(&project, "dist/old.vmod");
}

//! No command destroys a file that Liege did not write.

use std::fs;

use crate::games::table;
use crate::project::Project;

fn listing(project: &Project, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(project.path(folder)).unwrap();
    let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

fn small_game() -> Project {
    let project = Project::empty();
    let manifest = "format = 1\nname = 'G'\nversion = '1.0.0'\n[maps.m]\nsize = [200, 200]\n";
    project.write("game/module.toml", manifest);
    project
}

#[test]
fn a_report_never_replaces_a_file_of_another_kind() {
    let project = table();
    project
        .write("notes", "mine")
        .write("turn1.vlog", project.read("game.vsav"));
    for out in ["turn1.vlog", "notes", "patrol.vmod"] {
        let before = project.read(out);
        project
            .run(["report", "--out", out, "game.vsav"])
            .fails_with(&format!("would overwrite `{out}`, which is no report"));
        assert!(project.read(out) == before);
    }
    project
        .run(["report", "game.vsav", "--out", "."])
        .fails_with("it is a folder");
}

#[test]
fn a_page_or_booklet_replaces_its_own_kind_and_keeps_a_copy_of_anothers() {
    let project = small_game();
    project.write("game.json", r#"{"format": 1, "pieces": []}"#);
    for (command, out) in [
        ("report game.json --module game", "report.html"),
        ("preview game", "gallery.HTM"),
        ("preview game", "rules.pdf"),
    ] {
        let path = format!("{out}.d/{out}");
        project.write(&path, "mine");
        let run = || {
            project
                .run(command.split(' ').chain(["--out", &path]))
                .exits(0)
        };
        assert!(run().stderr.contains("a copy is kept as"));
        assert!(!run().stderr.contains("a copy"));
        let copy = format!("{out}.1.bak");
        assert_eq!(listing(&project, &format!("{out}.d")), [out, &copy]);
        assert_eq!(project.text(&format!("{out}.d/{copy}")), "mine");

        let edited = [project.read(&path), b"my notes".to_vec()].concat();
        project.write(&path, &edited);
        run();
        assert!(project.read(&format!("{path}.2.bak")) == edited);
    }
}

#[test]
fn a_build_keeps_a_copy_of_a_module_that_is_not_as_it_left_it() {
    let project = small_game();
    let mut version = 0;
    let mut build = || {
        project.edit(
            "game/module.toml",
            &format!("1.0.{version}"),
            &format!("1.0.{}", version + 1),
        );
        version += 1;
        project.run(["build", "game"]).exits(0).stderr
    };
    project.write("dist/game.vmod", "made by hand");
    assert!(build().contains("a copy is kept as dist/game.vmod.1.bak"));
    assert!(!build().contains("a copy"));

    let edited = [project.read("dist/game.vmod"), b"edit".to_vec()].concat();
    for _ in ["a new copy", "the same copy"] {
        project.write("dist/game.vmod", &edited);
        assert!(build().contains("game.vmod.2.bak"));
    }
    assert_eq!(project.text("dist/game.vmod.1.bak"), "made by hand");
    assert!(project.read("dist/game.vmod.2.bak") == edited);
    assert_eq!(
        listing(&project, "dist"),
        [".liege", "game.vmod", "game.vmod.1.bak", "game.vmod.2.bak"]
    );

    // A module that is already what the source gives needs no copy, whoever built it.
    fs::remove_dir_all(project.path("dist/.liege")).unwrap();
    assert!(
        !project
            .run(["build", "game"])
            .exits(0)
            .stderr
            .contains("a copy")
    );
}

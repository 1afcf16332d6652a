//! A system failure during a run leaves no partly written file, and gives a clear message.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::project::{Project, Run};

const MODULE: &str = "dist/game.vmod";

/// The starter game, built once and then changed. Also returns the module as it was built.
fn changed() -> (Project, Vec<u8>) {
    let project = Project::empty();
    project.run(["init", "game"]).exits(0);
    project.run(["build", "game"]).exits(0);
    project.edit("game/units.csv", "Guards", "Life Guards");
    let built = project.read(MODULE);
    (project, built)
}

fn written(project: &Project) -> Vec<String> {
    let entries = fs::read_dir(project.path("dist")).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_build_killed_as_it_writes_leaves_the_module_whole_and_the_next_tidies_up() {
    let (project, built) = changed();
    // The limit on a file's size kills the process a few kilobytes into the module.
    let mut killed = project.shell("ulimit -c 0; ulimit -f 8; exec \"$0\" build game");
    assert_eq!(killed.output().unwrap().status.code(), None);
    assert!(project.read(MODULE) == built);
    assert_eq!(written(&project).len(), 3);
    project.run(["build", "game"]).exits(0);
    assert_eq!(written(&project), [".liege", "game.vmod"]);
}

#[test]
fn a_disk_that_fills_up_is_named() {
    let (project, built) = changed();
    // With its signal ignored, the same limit makes the write fail part of the way through.
    Run::of(&mut project.shell("trap '' XFSZ; ulimit -f 8; exec \"$0\" build game"))
        .fails_with("cannot write `dist/game.vmod`: File too large");
    assert!(project.read(MODULE) == built);
    assert_eq!(written(&project), [".liege", "game.vmod"]);
    Run::of(&mut project.shell("\"$0\" explain >/dev/full"))
        .fails_with("cannot write to standard output: No space left");
}

#[test]
fn a_read_only_folder_is_named() {
    const NOBODY: u32 = 65_534;
    let (project, built) = changed();
    for (folder, mode) in [("", 0o755), ("dist", 0o555)] {
        fs::set_permissions(project.path(folder), fs::Permissions::from_mode(mode)).unwrap();
    }
    let mut build = project.command(["build", "game"]);
    // No folder is read-only to root, and the program may be where only root can reach it.
    if fs::metadata(project.path("")).unwrap().uid() == 0 {
        let copied = Run::of(&mut project.shell("cp \"$0\" liege"));
        copied.exits(0);
        build = Command::new(project.path("liege"));
        build.args(["build", "game"]).env("LC_ALL", "C");
        build.current_dir(project.path("")).uid(NOBODY).gid(NOBODY);
    }
    Run::of(&mut build).fails_with("cannot write `dist/game.vmod`: Permission denied");
    assert!(project.read(MODULE) == built);
    fs::set_permissions(project.path("dist"), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn builds_at_once_all_succeed_and_agree() {
    let (project, _) = changed();
    project.edit("game/units.csv", "red-line", "red-second-line");
    project.edit("game/module.toml", "red-line", "red-second-line");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| project.run(["build", "game"]).exits(0));
        }
    });
    assert_eq!(written(&project), [".liege", "game.vmod"]);
    let alone = ["build", "game", "--locked", "--out", "alone"];
    project.run(alone).exits(0);
    assert!(project.read(MODULE) == project.read("alone/game.vmod"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (project, _) = changed();
    project.write("game.json", r#"{"format": 1, "pieces": []}"#);
    let commands = [
        "build game",
        "check game --format json",
        "export game.json",
        "validate game.json --module game",
        "diff game dist/game.vmod",
        "explain",
        "roll 3d6 --odds",
        "completions bash",
        "init other",
        "--help",
    ];
    for command in commands {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let mut liege = project.command(command.split(' '));
        let status = liege.stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(0), "{command}");
    }
}

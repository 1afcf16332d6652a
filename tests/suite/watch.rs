//! `build --watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::project::Project;

/// A timeout, only so that a watcher that hangs fails the test.
const GIVE_UP: Duration = Duration::from_secs(300);

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(project: &Project) -> Self {
        let (reader, writer) = std::io::pipe().expect("a pipe");
        let mut command = project.command(["build", "game", "--watch"]);
        command.stdin(Stdio::null());
        command
            .stdout(writer.try_clone().expect("a pipe"))
            .stderr(writer);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        let child = command.spawn().expect("liege starts");
        Self { child, lines }
    }

    /// The watcher's output up to the next time that it waits.
    fn round(&self) -> String {
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(GIVE_UP).expect("a line"));
        let lines: Vec<_> = lines
            .take_while(|line| !line.starts_with("Watching"))
            .collect();
        lines.join("\n")
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn it_rebuilds_on_each_save_and_outlives_errors() {
    let project = Project::empty();
    project.copy("tests/spreadsheets", "game");
    let watcher = Watcher::start(&project);
    assert!(watcher.round().contains("Built dist"));
    let first = project.read("dist/game.vmod");

    project.edit("game/units.csv", "Blue", "Mauve");
    assert!(watcher.round().contains("`Mauve` is not a row of `sides`"));
    assert!(project.read("dist/game.vmod") == first);

    let manifest = project.read("game/module.toml");
    std::fs::remove_file(project.path("game/module.toml")).unwrap();
    assert!(watcher.round().contains("it has no module.toml"));
    project.write("game/module.toml", manifest);
    assert!(watcher.round().contains("`Mauve`"));

    project.edit(
        "game/units.csv",
        "rifles,Rifles,,Mauve",
        "scouts,Scouts,,Blue",
    );
    let round = watcher.round();
    assert!(
        round.contains("Built dist") && !round.contains(['\r', '\x1b']),
        "{round}"
    );
    assert!(project.read("dist/game.vmod") != first);
    assert!(project.text("game/ids.lock").contains("scouts"));
}

#[test]
fn it_does_not_wait_on_a_folder_that_is_not_there() {
    Project::empty()
        .run(["build", "gone", "--watch"])
        .fails_with("cannot open `gone`");
}

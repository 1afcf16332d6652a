//! A scratch folder in which to run `liege`, and the result of a run.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use serde_json::Value;
use tempfile::TempDir;

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The module of a game in `module-src`. All tests share one build of it, which `.ci/run` makes.
pub fn shipped(game: &str) -> PathBuf {
    // Build one at a time, so that the next test finds the module up to date.
    static BUILDING: Mutex<()> = Mutex::new(());
    let _turn = BUILDING.lock();
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dist");
    let mut build = Project::empty().command(["build", "--locked", "--out"]);
    build.arg(&out).arg(format!("module-src/{game}"));
    Run::of(build.current_dir(repository(""))).exits(0);
    out.join(format!("{game}.vmod"))
}

pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(TempDir::new().expect("a scratch folder"))
    }

    /// Copies a folder of the repository to `to`.
    pub fn copy(&self, folder: &str, to: &str) -> &Self {
        let folder = repository(folder);
        for entry in walkdir::WalkDir::new(&folder) {
            let entry = entry.expect("a readable folder");
            if entry.file_type().is_file() {
                let inside = entry.path().strip_prefix(&folder).expect("a path inside");
                self.write(
                    Path::new(to).join(inside),
                    fs::read(entry.path()).expect("a readable file"),
                );
            }
        }
        self
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(file);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a writable folder");
        fs::write(path, contents).expect("a writable file");
        self
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    #[track_caller]
    pub fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).expect("UTF-8")
    }

    /// Replaces the first `old` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) -> &Self {
        let text = self.text(file);
        assert!(text.contains(old), "{file} has no {old:?}");
        self.write(file, text.replacen(old, new, 1))
    }

    /// `liege`, ready to run here, in English.
    pub fn command(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_liege"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// A shell that runs `script` here, in which `$0` is `liege`.
    pub fn shell(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_liege")]);
        shell.current_dir(self.0.path()).env("LC_ALL", "C");
        shell
    }

    #[track_caller]
    pub fn run(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Run {
        Run::of(&mut self.command(args))
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs a command, which must not panic.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("liege starts");
        let text = |bytes| String::from_utf8(bytes).expect("UTF-8 output");
        let run = Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!(
            (0..=2).contains(&run.code),
            "exit {}: {}",
            run.code,
            run.stderr
        );
        run
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that the command could not run, and that its message has `reason`.
    #[track_caller]
    pub fn fails_with(self, reason: &str) -> Self {
        assert!(
            self.stderr.contains(reason),
            "no {reason:?} in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self.exits(2)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// The findings of a run with `--format json`.
    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        self.json()["findings"]
            .as_array()
            .expect("a list of findings")
            .clone()
    }

    /// The rule ids of the findings.
    #[track_caller]
    pub fn rules(&self) -> Vec<String> {
        self.findings()
            .iter()
            .map(|finding| finding["rule"].as_str().expect("a rule id").to_owned())
            .collect()
    }
}

//! Runs the driver's JVM, and exchanges lines with it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;

/// Longer than the driver's own timeout, whose report says where Vassal is stuck.
const TIMEOUT: Duration = Duration::from_secs(540);

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    ok: Value,
    error: Option<String>,
    #[serde(default)]
    problems: Vec<Problem>,
}

#[derive(Deserialize)]
struct Problem {
    kind: String,
    text: String,
}

pub struct Session {
    jvm: Child,
    commands: ChildStdin,
    replies: Receiver<String>,
    /// While this is set, problems are kept here instead of failing the test.
    pub expected: Option<Vec<String>>,
    _home: Option<TempDir>,
}

/// A script of `tests/engine` that needs the environment that `run` prepares.
fn script(name: &str) -> Command {
    assert!(
        env::var_os("LIEGE_ENGINE_CLASSPATH").is_some(),
        "start the engine tests with tests/engine/run"
    );
    Command::new(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/engine")
            .join(name),
    )
}

impl Session {
    /// Starts a Vassal, with no network or in the network of a server.
    pub fn start(module: &Path, language: &str, server: Option<&Self>) -> Self {
        let home = TempDir::new().expect("a scratch home for Vassal");
        let mut command = script("session");
        command.arg(module).arg(language).arg(home.path());
        command.envs(server.map(|it| ("LIEGE_ENGINE_SERVER", it.jvm.id().to_string())));
        Self::spawn(command, Some(home))
    }

    /// Starts Vassal's server and the relay, in a network namespace of their own.
    pub fn start_server() -> Self {
        let command = script("server");
        assert!(
            env::var_os("LIEGE_ENGINE_UNSHARE").is_some(),
            "online play is tested only in a network namespace, and this system allows \
             neither `unshare -n` nor `unshare -rn`"
        );
        Self::spawn(command, None)
    }

    fn spawn(mut command: Command, home: Option<TempDir>) -> Self {
        let mut jvm = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("the script starts");
        let commands = jvm.stdin.take().expect("stdin is piped");
        let output = BufReader::new(jvm.stdout.take().expect("stdout is piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self {
            jvm,
            commands,
            replies,
            expected: None,
            _home: home,
        }
    }

    #[track_caller]
    pub fn ask<T: DeserializeOwned>(&mut self, words: &[&str]) -> T {
        let quoted: Vec<String> = words
            .iter()
            .map(|&word| Value::from(word).to_string())
            .collect();
        let line = quoted.join(" ");
        if let Err(error) = writeln!(self.commands, "{line}") {
            panic!("{line}: Vassal has gone: {error}");
        }
        self.reply(&line)
    }

    #[track_caller]
    pub fn reply<T: DeserializeOwned>(&mut self, command: &str) -> T {
        let line = match self.replies.recv_timeout(TIMEOUT) {
            Ok(line) => line,
            Err(error) => panic!("{command}: no reply from Vassal: {error}"),
        };
        let Ok(reply) = serde_json::from_str::<Reply>(&line) else {
            panic!("{command}: not a reply: {line}");
        };
        let problems = reply
            .problems
            .iter()
            .map(|problem| format!("{}: {}", problem.kind, problem.text));
        let mut failures: Vec<String> = reply.error.into_iter().collect();
        self.expected
            .as_mut()
            .unwrap_or(&mut failures)
            .extend(problems);
        assert!(failures.is_empty(), "{command}:\n{}", failures.join("\n"));
        match serde_json::from_value(reply.ok) {
            Ok(value) => value,
            Err(error) => panic!("{command}: {error} in {line}"),
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Send one more request, to collect any problem raised by the last repaint.
        if !thread::panicking() {
            self.ask::<Value>(&["about"]);
        }
        // These fail only if the JVM has already gone.
        let _ = self.jvm.kill();
        let _ = self.jvm.wait();
    }
}

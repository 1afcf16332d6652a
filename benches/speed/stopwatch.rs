//! Runs whole commands in a scratch folder, and measures them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: u64,
}

pub struct Stopwatch {
    folder: PathBuf,
    runs: usize,
}

impl Stopwatch {
    /// Empties `folder`. What is made there stays, to be looked at.
    pub fn new(folder: &Path, runs: usize) -> Result<Self> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir_all(folder)?;
        let folder = folder.to_owned();
        Ok(Self { folder, runs })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn run(&self, command: &[&str]) -> Result<Cost> {
        let start = Instant::now();
        let run = Command::new("time")
            .args(["--format=%M", "--output=peak"])
            .args(command)
            .current_dir(&self.folder)
            .stdout(Stdio::null())
            .output()
            .context("cannot run GNU time, which reads the peak memory")?;
        let seconds = start.elapsed().as_secs_f64();
        let said = String::from_utf8_lossy(&run.stderr);
        ensure!(run.status.success(), "{command:?} failed: {said}");
        let kibibytes: u64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        let mebibytes = kibibytes.div_ceil(1024);
        Ok(Cost { seconds, mebibytes })
    }

    pub fn time(&self, command: &[&str]) -> Result<Cost> {
        self.time_after(|_| Ok(()), command)
    }

    /// The least time and the most memory of several runs, each after `prepare` is given its number.
    pub fn time_after(
        &self,
        prepare: impl Fn(usize) -> Result<()>,
        command: &[&str],
    ) -> Result<Cost> {
        let (mut seconds, mut mebibytes) = (f64::INFINITY, 0);
        for run in 0..self.runs {
            prepare(run)?;
            let cost = self.run(command)?;
            (seconds, mebibytes) = (seconds.min(cost.seconds), mebibytes.max(cost.mebibytes));
        }
        Ok(Cost { seconds, mebibytes })
    }
}

//! Runs whole commands in a scratch folder, and measures them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// The word of a command that stands for the Liege being measured.
pub const LIEGE: &str = "liege";

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: u64,
}

impl Cost {
    const UNKNOWN: Self = Self {
        seconds: f64::INFINITY,
        mebibytes: 0,
    };

    /// Adds a run, keeping the shortest time and the highest memory use.
    fn add_run(&mut self, run: Self) {
        self.seconds = self.seconds.min(run.seconds);
        self.mebibytes = self.mebibytes.max(run.mebibytes);
    }
}

pub struct Stopwatch {
    folder: PathBuf,
    runs: usize,
    /// The program that stands for [`LIEGE`].
    liege: String,
}

impl Stopwatch {
    /// Empties `folder`. Files made there are left afterwards, for inspection.
    pub fn new(folder: &Path, runs: usize, liege: String) -> Result<Self> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir_all(folder)?;
        let folder = folder.to_owned();
        Ok(Self {
            folder,
            runs,
            liege,
        })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn run(&self, command: &[&str]) -> Result<Cost> {
        self.run_allowing(&[0], command)
    }

    fn run_allowing(&self, statuses: &[i32], command: &[&str]) -> Result<Cost> {
        let start = Instant::now();
        let run = Command::new("time")
            .args(["--quiet", "--format=%M", "--output=peak"])
            .args(
                command
                    .iter()
                    .map(|&it| if it == LIEGE { &self.liege } else { it }),
            )
            .current_dir(&self.folder)
            .stdout(Stdio::null())
            .output()
            .context("cannot run GNU time, which reads the peak memory")?;
        let seconds = start.elapsed().as_secs_f64();
        let said = String::from_utf8_lossy(&run.stderr);
        let is_allowed = run.status.code().is_some_and(|it| statuses.contains(&it));
        ensure!(is_allowed, "{command:?} failed: {said}");
        let kibibytes: u64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        let mebibytes = kibibytes.div_ceil(1024);
        Ok(Cost { seconds, mebibytes })
    }

    pub fn time(&self, command: &[&str]) -> Result<Cost> {
        let [cost] = self.time_in_turn([&|_| self.run(command)])?;
        Ok(cost)
    }

    /// Times two commands in turn. They may find errors in a game.
    pub fn time_both(&self, [first, second]: [&[&str]; 2]) -> Result<[Cost; 2]> {
        let run = |command| self.run_allowing(&[0, 1], command);
        self.time_in_turn([&|_| run(first), &|_| run(second)])
    }

    /// Does several works in turn, so that a slow spell of the machine affects them all. Each is done
    /// twice running, since the first time may find the machine cold, and is given the number of times so far.
    pub fn time_in_turn<const N: usize>(
        &self,
        works: [&dyn Fn(usize) -> Result<Cost>; N],
    ) -> Result<[Cost; N]> {
        let mut costs = [Cost::UNKNOWN; N];
        for run in 0..self.runs {
            for (cost, work) in costs.iter_mut().zip(works) {
                cost.add_run(work(2 * run)?);
                cost.add_run(work(2 * run + 1)?);
            }
        }
        Ok(costs)
    }
}

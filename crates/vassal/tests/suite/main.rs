//! Tests of the crate's public API. The tests against the real Vassal engine are in the root's
//! `tests/engine`.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod damage;
mod files;
mod replay;
mod round_trips;

use liege_vassal::save::Recording;
use liege_vassal::sequence;
use proptest::test_runner::{Config, RngSeed};

/// A proptest configuration with a fixed seed, so that every run has the same cases.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1066),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The plain text of a log: the commands of its start, and then those of each step.
fn log_text(start: &[&str], steps: &[&[&str]]) -> String {
    let start = ["begin_save"]
        .iter()
        .chain(start)
        .chain(&["end_save"])
        .map(|&command| command.to_owned());
    let steps = steps
        .iter()
        .map(|step| format!("LOG\t{}", sequence::join(*step, '\x1b').unwrap()));
    sequence::join(start.chain(steps), '\x1b').unwrap()
}

fn log(start: &[&str], steps: &[&[&str]]) -> Recording {
    Recording::open(log_text(start, steps).into_bytes()).unwrap()
}

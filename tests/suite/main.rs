//! Tests that run `liege` as its users do. They need nothing but Rust.

#![allow(
    clippy::unwrap_used,
    reason = "a helper that panics fails its test, as it should"
)]

mod build;
mod cli;
mod confinement;
mod corlud;
mod corpus;
mod diff;
mod drawing;
mod explain;
mod export;
mod games;
mod lint;
mod logs;
mod maps;
mod patrol;
mod preview;
mod project;
mod recorded;
mod relay;
mod report;
mod roll;
mod sample;
mod seen;
mod source;
mod spreadsheets;
mod starter;
mod validate;
mod watch;

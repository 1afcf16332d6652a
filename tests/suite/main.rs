//! Tests that run `liege` as its users do. They need nothing but Rust.

#![allow(
    clippy::unwrap_used,
    reason = "a helper that panics fails its test, as it should"
)]

mod build;
mod cache;
mod cli;
mod combate;
mod confinement;
mod confrontation;
mod corlud;
mod corpus;
mod cut;
mod diff;
mod digest;
mod docs;
mod drawing;
mod existing;
mod explain;
mod export;
mod expressions;
mod fair_games;
mod fair_play;
mod folding;
mod formats;
mod games;
mod go;
mod help;
mod house_rules;
mod import;
mod io_failures;
mod leaks;
mod light;
mod limits;
mod lint;
mod logs;
mod maps;
mod native;
mod overwriting;
mod paths_and_typos;
mod patrol;
mod photos;
mod poniente;
mod preview;
mod project;
mod recipes;
mod recorded;
mod relay;
mod replay;
mod report;
mod roll;
mod sample;
mod save_text;
mod scans;
mod scenario_export;
mod secrecy;
mod seen;
mod simulate;
mod skirmish;
mod source;
mod spreadsheets;
mod starter;
mod structure;
mod tabletop;
mod tutorial;
mod upgrade;
mod validate;
mod watch;
mod workbooks;
mod workflow;

//! Tests that run `liege` as its users do. They need nothing but Rust.

mod build;
mod cli;
mod project;
mod source;

//! Tests that run `liege` as its users do. They need nothing but Rust.

mod cli;
mod project;

//! The `liege` command.

fn main() {}

//! The `liege` command.

fn main() -> std::process::ExitCode {
    liege::run()
}

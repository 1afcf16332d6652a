//! The `liege` command.

// A large build is mostly small allocations. docs/contributors/speed.md says what this gains.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    liege::run()
}

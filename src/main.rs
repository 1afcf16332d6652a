//! The `liege` command.

// A large build is mostly small allocations, and takes a fifth longer with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    liege::run()
}

//! The `slca` command.

/// Three threads pass small allocations to each other, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    slca::command_line()
}

/// A lab is mostly small allocations and a sweep mostly fresh pages, and this is quicker at both.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    knnlab::main()
}

/// A lab is mostly small allocations and a sweep mostly fresh pages, and this is quicker at both.
#[global_allocator]
static ALLOCATOR: knnlab::Allocator<mimalloc::MiMalloc> = knnlab::Allocator(mimalloc::MiMalloc);

fn main() -> std::process::ExitCode {
    knnlab::main()
}

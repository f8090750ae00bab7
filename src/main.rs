fn main() -> std::process::ExitCode {
    knnlab::main()
}

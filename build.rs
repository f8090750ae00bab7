fn main() {
    // `include_dir!` does not tell cargo which files it reads.
    println!("cargo::rerun-if-changed=templates");
}

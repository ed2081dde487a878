//! Builds the naive C model.

fn main() {
    println!("cargo::rerun-if-changed=model");
    let files = ["field", "polynomial", "system", "keccak", "gemss"];
    cc::Build::new()
        .files(files.map(|name| format!("model/{name}.c")))
        .std("c11")
        .opt_level(2)
        .compile("model");
}

//! Sets `cfg(optimised)`. Without optimisation, inlined functions share no stack slots, and a whole
//! kernel in one frame would overflow a small stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var_os("OPT_LEVEL").is_none_or(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
